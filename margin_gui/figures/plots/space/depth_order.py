"""The things that hide one another, from the farthest to the nearest: the floor, the slabs and the planes."""

from dataclasses import replace
from itertools import chain

import numpy as np

from margin_gui.core.arrays import Floats, Mask
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.hyperplane import BOUNDARY_WIDTH
from margin_gui.figures.canvas.scatter import scatter_marks
from margin_gui.figures.marks.primitives import (
    DASHED,
    DOTTED,
    Facets,
    Mark,
    Path,
    Segments,
    Stroke,
    Symbols,
)
from margin_gui.figures.marks.theme import faded
from margin_gui.figures.plots.space.projection import on_floor
from margin_gui.figures.plots.space.sight import MOST_STEMS, Sight
from margin_gui.figures.plots.space.slabs import Section, Slab, mixed

_MOST_SHADOWS = 300
_DROPS = 12  # lines from the cut down to the floor
_DEPTH_STEPS = 5  # in each slab, so that nearer facets veil farther wires


def dropped(sight: Sight, sections: list[Section]) -> list[Mark]:
    """The canvas's own picture on the floor, and the lines that tie it to the surface."""
    if sight.camera.edge_on:
        return []
    theme, view, vertices = sight.theme, sight.view, sight.surface.points
    marks: list[Mark] = []
    if len(vertices) <= _MOST_SHADOWS and sight.camera.lift > 0:
        shadows = view.spots(on_floor(vertices[:, 3:]))
        aloft = vertices[:, 2] > 0
        pale = replace(theme, positive=faded(theme.positive, 0.7), negative=faded(theme.negative, 0.7))
        marks += scatter_marks(shadows, sight.points, sight.area, pale, aloft, 0.55 * sight.radius)
        if len(vertices) <= MOST_STEMS and not (sight.fit and sight.fit.has_probability):
            marks.append(Segments(np.stack([shadows, sight.spots], axis=1), Stroke(faded(theme.muted, 0.5))))
    for section in filter(sight.is_boundary, sections if sight.shows(Layer.BOUNDARY) else ()):
        marks += [Path(view.spots(curve), Stroke(sight.ink, 0.75 * BOUNDARY_WIDTH)) for curve in section.dropped]
        if section.curves and sight.presence and not sight.surface.axes:
            cut = np.vstack(section.curves)
            tops = cut[np.linspace(0, len(cut) - 1, _DROPS + 1).astype(int)]
            drops = view.spots(np.stack([tops, on_floor(tops[:, 3:])], axis=1))
            marks.append(Segments(drops, Stroke(faded(sight.ink, 0.55 * sight.presence), 1, DOTTED)))
    return marks


def back_to_front(sight: Sight, slabs: list[Slab], sections: list[Section]) -> list[Mark]:
    surface = sight.surface
    way = 1 if surface.normal[:3] @ sight.view.towards >= 0 else -1
    skins, planes = [_skin(sight, slab) for slab in slabs[::way]], [_plane(sight, each) for each in sections[::way]]
    if sight.camera.edge_on or not (sight.presence and sight.shows(Layer.BOUNDARY)):  # no plane is in front of anything
        return [*chain(*skins, *planes), *_dots(sight, np.ones(len(sight.spots), bool))]
    # A point on a plane, as support vectors are, counts as in front of it.
    positions = [way * surface.position(section.level) for section in sections[::way]]
    homes = np.searchsorted(positions, way * (surface.points @ surface.normal) + 1e-6)
    dots = [_dots(sight, homes == number) for number in range(len(slabs))]
    return [*chain.from_iterable(chain(*zip(skins, dots, [*planes, []], strict=True)))]


def _skin(sight: Sight, slab: Slab) -> list[Mark]:
    view, theme = sight.view, sight.theme
    colour = theme.of_class(slab.side) if slab.side else theme.muted
    if sight.camera.edge_on and sight.fit and sight.fit.line:  # the whole surface is then one curve
        return [Segments(view.spots(slab.wires), Stroke(colour, BOUNDARY_WIDTH))]
    stroke = Stroke(faded(colour, 0.14 if sight.bump else 0.3))
    nearness, wire_nearness = view.nearness(slab.middles), view.nearness(slab.wires).max(axis=1) + 0.06
    if not len(nearness):
        return []
    corners, wires, order = view.spots(slab.facets), view.spots(slab.wires), np.argsort(nearness)
    steps = np.array_split(order, _DEPTH_STEPS if len(order) > 100 else 1)
    turns = np.searchsorted([nearness[rows[-1]] for rows in steps[:-1]], wire_nearness)
    marks: list[Mark] = []
    for turn, rows in enumerate(steps):
        marks += [Facets(corners[rows], slab.colours[rows].tolist()), Segments(wires[turns == turn], stroke)]
    return marks


def _plane(sight: Sight, section: Section) -> list[Mark]:
    """It veils what lies behind it, and carries the curve in which it cuts the surface."""
    theme, presence, is_boundary = sight.theme, sight.presence, sight.is_boundary(section)
    if not presence or (is_boundary and not sight.shows(Layer.BOUNDARY)):
        return []
    colour = sight.ink if is_boundary else theme.of_class(section.level)
    stroke = Stroke(colour, BOUNDARY_WIDTH) if is_boundary else Stroke(colour, 1.6, DASHED)
    stroke = stroke if presence > 0.999 else stroke._replace(colour=faded(colour, presence))
    corners = sight.view.spots(section.plane)
    if sight.camera.edge_on:
        stroke = stroke if sight.lift else stroke._replace(width=1.2)
        return [Path(ends_of(corners), stroke)] if len(corners) else []
    marks: list[Mark] = []
    if len(corners) and (is_boundary or sight.lift):
        veil = mixed(theme.ground, theme.muted, 0.3, 0.42 * presence)
        rim = Stroke(faded(colour, (0.75 if is_boundary else 0.55) * presence), 1, () if is_boundary else DASHED)
        marks.append(Facets(corners[None], [veil if is_boundary else faded(colour, 0.045 * presence)]))
        marks.append(Path(np.vstack([corners, corners[:1]]), rim))
    return [*marks, *(Path(sight.view.spots(curve), stroke) for curve in section.curves)]


def _dots(sight: Sight, shown: Mask) -> list[Mark]:
    outlines = [Symbols(sight.spots[shown & rows], symbol) for _, rows, symbol in sight.roles if (shown & rows).any()]
    return [*outlines, *scatter_marks(sight.spots, sight.points, sight.area, sight.theme, shown, sight.radius)]


def ends_of(corners: Floats) -> Floats:
    """Of the line that a plane's corners make when it is seen edge-on."""
    along = corners[:, np.ptp(corners, axis=0).argmax()]
    return corners[[along.argmin(), along.argmax()]]
