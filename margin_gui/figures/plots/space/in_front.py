"""What nothing may hide in the space view: the Gap, the names, the selection and its bump, and the legend."""

import math

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.core.numbers import fixed, short
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.hyperplane import boundary_key
from margin_gui.figures.canvas.notices import notice_for
from margin_gui.figures.canvas.scatter import class_keys
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import (
    DASHED,
    Facets,
    Mark,
    Path,
    Rect,
    Segments,
    Shape,
    Stroke,
    Symbol,
    Symbols,
    arrow,
)
from margin_gui.figures.marks.text import NORMAL
from margin_gui.figures.marks.theme import faded
from margin_gui.figures.plots.space import mesh
from margin_gui.figures.plots.space.box import RIGHT, UP, unit
from margin_gui.figures.plots.space.depth_order import ends_of
from margin_gui.figures.plots.space.projection import on_floor, upright
from margin_gui.figures.plots.space.sight import MOST_STEMS, Sight
from margin_gui.figures.plots.space.slabs import Section

_MOST_SELECTED = 2000
_FAR = 1e4  # figure units
_BUMP_REACH = 2.2  # in units of 1/√γ, where the bump is below 1% of its peak


def gap(sight: Sight, sections: list[Section]) -> list[Mark]:
    """Edge-on, between the margin planes of a feature space."""
    margins = [sight.view.spots(each.plane) for each in sections if abs(each.level) == 1 and len(each.plane)]
    norm = sight.fit.measured.norm if sight.fit and sight.fit.measured else None
    is_wanted = sight.lift and sight.camera.edge_on and sight.presence > 0.999 and sight.shows(Layer.GAP)
    if not (is_wanted and norm and len(margins) == 2):
        return []
    (start, end), (other, _) = ends_of(margins[0]), ends_of(margins[1])
    along = unit(end - start)
    across = other - start - ((other - start) @ along) * along
    tails = start + np.outer([0.14, 0.86, 0.5, 0.3, 0.7], end - start)
    is_clear = [not Rect.spanning(tail, tail + across).grown(10).covers(sight.spots).any() for tail in tails]
    tail, way = tails[np.argmax(is_clear)], unit(across)
    places = [(tail + across + 4 * way, way), (tail - 4 * way, -way), (tail - 24 * way, -way)]
    sight.words.put(tr("Gap {gap}", gap=fixed(2 / norm)), sight.theme.measure, places, NORMAL, bold=True)
    return arrow(tuple(tail), tuple(tail + across), Stroke(sight.theme.measure, 2), both_ends=True)


def name_planes(sight: Sight, sections: list[Section]) -> None:
    """Each plane, at its corner farthest to the right."""
    for section in sorted(sections, key=sight.is_boundary, reverse=True) if sight.presence > 0.999 else ():
        is_boundary, level = sight.is_boundary(section), section.level
        is_drawn = sight.shows(Layer.BOUNDARY) if is_boundary else sight.lift or sight.camera.edge_on
        if is_drawn and len(corners := sight.view.spots(section.plane)):
            spot, colour = corners[corners[:, 0].argmax()], sight.ink if is_boundary else sight.theme.of_class(level)
            outwards = UP if (level > 0) == (sight.surface.normal[:3] @ sight.view.up > 0) else -UP
            places = [(spot, RIGHT), (spot + 14 * outwards, RIGHT)]
            places += [(spot - back * RIGHT + out * outwards, outwards) for out in (0, 14) for back in (15, 35)]
            sight.words.put(_level_name(sight, level, is_boundary), colour, places, NORMAL, bold=True)


def _level_name(sight: Sight, level: float, is_boundary: bool) -> str:
    if sight.fit and sight.fit.has_probability:
        return f"p = {short((1 + math.tanh(level / 2)) / 2, 3)}"
    if is_boundary:
        return f"f = {short(level, 3)}"
    line, score = ("L1", "f = +1") if level > 0 else ("L2", "f = −1")
    return f"{line}: {score}" if sight.lift else score


def errors(sight: Sight) -> list[Mark]:
    """From each point, at t = 0 or 1, to the sheet of p."""
    if not (sight.fit and sight.fit.has_probability) or len(sight.spots) > MOST_STEMS:
        return []
    on_sheet = sight.view.spots(sight.surface.raised(sight.surface.points[:, 3:]))
    ends, y, marks = np.stack([on_sheet, sight.spots], axis=1), sight.points.y, list[Mark]()
    for label in (1, -1):
        colour = sight.theme.of_class(label)
        dot = Symbol(Shape.CIRCLE, 2, fill=colour)
        marks += [Segments(ends[y == label], Stroke(colour, 1.5)), Symbols(on_sheet[y == label], dot)]
    return marks


def probe(sight: Sight) -> list[Mark]:
    """On the surface, over its place on the floor."""
    if sight.stage.view.probe is None:
        return []
    place = sight.surface.floor.places(np.array([sight.stage.view.probe]))
    if np.abs(place).max() > 1:
        return []
    ends, accent = sight.view.spots(np.vstack([on_floor(place), sight.surface.raised(place)])), sight.theme.accent
    ring = Symbol(Shape.CIRCLE, 6, Stroke(accent, 2.2), sight.theme.ground)
    return [Path(ends.clip(-_FAR, _FAR), Stroke(accent, 1.4)), Symbols(ends[1:], ring)]


def selection(sight: Sight) -> list[Mark]:
    rows = sight.stage.selection[sight.stage.selection < len(sight.spots)][:_MOST_SELECTED]
    if sight.stage.pointer is None or not len(rows):
        return []
    accent = sight.theme.accent
    ring = Symbols(sight.spots[rows], Symbol(Shape.CIRCLE, 1.6 * sight.radius + 4, Stroke(accent, 2.2)))
    feet = sight.view.spots(on_floor(sight.surface.points[rows[:MOST_STEMS], 3:]))
    stems = Segments(np.stack([feet, sight.spots[rows[:MOST_STEMS]]], axis=1), Stroke(accent, 1.4))
    return [stems, Symbols(feet, Symbol(Shape.CIRCLE, 2.5, fill=accent)), ring]


def own_bump(sight: Sight) -> list[Mark]:
    """One term of f, αyK(xᵢ, x), standing on the plane f = 0."""
    if not (sight.bump and sight.fit and sight.surface.scale):
        return []
    (row, peak), disc, surface = sight.bump, _BUMP_REACH * mesh.disc_grid(18, 36), sight.surface
    assert surface.scale
    places = surface.floor.places(sight.points.X[row] + disc / math.sqrt(sight.fit.options["gamma"]))
    z = surface.scale.z(peak * np.exp(-np.square(disc).sum(axis=-1)))
    nodes = upright(np.dstack([places, z]))
    facets, wires = mesh.quads(nodes), mesh.wires(nodes, (3, 3))
    for axis in np.eye(5)[:2]:
        facets, wires = mesh.between(facets, axis, -1, 1), mesh.between(wires, axis, -1, 1)
    fills = [faded(sight.theme.measure, 0.16)] * len(facets)
    return [
        Facets(sight.view.spots(facets), fills),
        Segments(sight.view.spots(wires), Stroke(faded(sight.theme.measure, 0.7))),
    ]


def legend_keys(sight: Sight) -> list[Key]:
    theme, surface = sight.theme, sight.surface
    keys = class_keys(sight.points, sight.stage.scene.names if sight.stage.model.uses_labels else None, theme)
    if sight.fit and sight.shows(Layer.BOUNDARY):
        keys.append(boundary_key(sight.stage))
    if sight.has_margins and sight.presence:
        keys.append(Key("f = ±1", Stroke(theme.muted, 1.6, DASHED)))
    keys += [Key(name, symbol) for name, _, symbol in sight.roles]
    if sight.bump:
        name = tr("its own bump, of height {peak}", peak=short(sight.bump[1], 3))
        keys.append(Key(name, Stroke(theme.measure, 2)))
    if sight.lift:
        keys.append(Key(f"φ(x) = ({', '.join(sight.lift.names)})"))
    if surface.stretch != 1 and sight.camera.edge_on:
        keys.append(Key(tr("height drawn at {factor}× scale", factor=short(surface.stretch, 2))))
    if not sight.fit and (notice := notice_for(sight.stage)):
        keys.append(Key(notice.headline))
    return keys
