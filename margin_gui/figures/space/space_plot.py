"""The space view of a stage: the floor, then slab after slab towards the eye, with a plane between each two."""

import math
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from margin_gui.core.arrays import Floats, Mask
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import fixed, short
from margin_gui.core.scene import Camera, Layer
from margin_gui.figures.canvas.hyperplane import BOUNDARY_WIDTH, boundary_key
from margin_gui.figures.canvas.notices import NothingToPlot, notice_for, require_two_classes, scores_of
from margin_gui.figures.canvas.scatter import class_keys, point_radius, scatter_marks
from margin_gui.figures.marks.legend import Key, legend_height, legend_marks
from margin_gui.figures.marks.primitives import (
    DASHED,
    DOTTED,
    Facets,
    Mark,
    PaintLayer,
    Path,
    Rect,
    Region,
    Segments,
    Shape,
    Stroke,
    Symbol,
    Symbols,
    arrow,
)
from margin_gui.figures.marks.text import NORMAL
from margin_gui.figures.marks.theme import faded
from margin_gui.figures.marks.viewport import framed
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Dots, PlotFigure
from margin_gui.figures.space import mesh
from margin_gui.figures.space.box import RIGHT, UP, Words, floor_marks, height_marks, unit
from margin_gui.figures.space.projection import Projection, aimed, on_floor, upright
from margin_gui.figures.space.slabs import Section, Slab, mixed, sliced
from margin_gui.figures.space.surfaces import lifted, scored
from margin_gui.figures.stage import Stage
from margin_gui.models.kernel import lift_of
from margin_gui.models.registry import resolved
from margin_gui.models.result import Fit, in_numbers
from margin_gui.solvers.kernel.lifts import Lift
from margin_gui.solvers.kernel.solution import KernelClassifier

_MOST_STEMS, _MOST_SHADOWS, _MANY_RINGS, _MOST_RINGS = 40, 300, 30, 2000
_LIFT_FRAMES, _TURN_FRAMES = 24, 72
_DROPS = 12  # lines from the cut down to the floor
_PLANES_APPEAR = 0.7  # at this much of the lift
_DEPTH_STEPS = 5  # in each slab, so that nearer facets veil farther wires
_BUMP_REACH = 2.2  # in units of 1/√γ, where the bump is below 1% of its peak


@dataclass(frozen=True)
class SpaceFigure(PlotFigure):
    camera: Camera = field(default_factory=Camera)  # with the angles that it really has


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> SpaceFigure:
    return _Space(require_two_classes(stage), width, height).figure()


def lift_and_turn(stage: Stage) -> list[Stage]:
    """The frames of a film: the points rise, and then the camera goes once around them."""
    try:
        draw(stage, 600, 400, PanelSettings())
    except NothingToPlot as reason:
        raise InputError(str(reason)) from None
    start = replace(stage.view.camera, edge_on=False, lift=1.0)
    cameras = [replace(start, lift=share) for share in _eased(_LIFT_FRAMES)]
    cameras += [replace(start, azimuth=start.azimuth + 360 * share) for share in _eased(_TURN_FRAMES)]
    return [replace(stage, view=replace(stage.view, camera=camera)) for camera in cameras]


def _eased(count: int) -> list[float]:
    return [(1 - math.cos(math.pi * number / (count - 1))) / 2 for number in range(count)]


def _lift(stage: Stage) -> Lift | None:
    options = stage.best.options if stage.best else in_numbers(resolved(stage.scene.choice).options, stage.scene.points)
    return lift_of(options) if len(stage.scene.points) and not stage.concealed else None


def _bump(stage: Stage, fit: Fit) -> tuple[int, float] | None:
    """The row and the αy of the one selected point, if it is a support vector of the RBF kernel."""
    if fit.options.get("kernel") != "rbf" or not isinstance(fit.classifier, KernelClassifier) or fit.support is None:
        return None
    peaks = fit.classifier.coefficients[np.isin(fit.support, stage.selection)]
    return (int(stage.selection[0]), float(peaks[0])) if len(peaks) == len(stage.selection) == 1 else None


class _Space:
    def __init__(self, stage: Stage, width: float, height: float) -> None:
        self.stage, self.theme, self.lift = stage, stage.theme, _lift(stage)
        if not self.lift:  # lifted points are worth seeing even where no plane parts them
            scores_of(stage)
        self.fit = fit = stage.focus if stage.focus and stage.focus.measured else None
        self.points = fit.points if fit else stage.scene.points
        self.bump = _bump(stage, fit) if fit else None
        equal_axes = bool(framed(stage.view, self.points).equal_axes)
        if self.lift:
            self.surface = lifted(self.lift, self.points, fit, equal_axes)
        else:
            self.surface = scored(fit, equal_axes, self.bump[1] if self.bump else 0.0)
        self.camera = aimed(stage.view.camera, self.surface.slope)
        self.presence = max((self.camera.lift - _PLANES_APPEAR) / (1 - _PLANES_APPEAR), 0)  # of the planes

        self.area = Rect(0, legend_height(width) + 4 if self.shows(Layer.LEGEND) else 0, width, height)
        room = Rect(44, self.area.top + 16, width - 44, height - 30)
        self.view = Projection(self.camera, room, self.surface.top, self.surface.is_round)
        self.spots = self.view.spots(self.surface.points)
        self.radius = point_radius(len(self.points)) * min(max(self.view.scale / 200, 0.6), 1)
        self.words = Words(self.area, self.spots, self.theme)
        self.ink = self.theme.yours if stage.yours else self.theme.ink
        self.roles = self._roles()

    def shows(self, layer: Layer) -> bool:
        return layer not in self.stage.view.hidden

    def figure(self) -> SpaceFigure:
        fit, surface, theme, view = self.fit, self.surface, self.theme, self.view
        has_margins = fit and not fit.has_probability and self.shows(Layer.MARGINS)
        levels = tuple(sorted({fit.threshold, *((-1.0, 1.0) if has_margins else ())})) if fit else ()
        opacity = 0.3 if self.bump else 0.42 if self.lift else 0.6
        slabs, sections, sides = sliced(surface, fit, levels, theme, opacity)

        front = [*self._gap(sections), *self._own_bump(), *self._selection()]
        self._name(sections)
        marks: list[Mark] = []
        if self.shows(Layer.SIDES):
            marks += [Region([*map(view.spots, outlines)], theme.side(side)) for side, outlines in sides.items()]
        marks += height_marks(surface, view, self.words, theme)
        marks += floor_marks(surface, view, self.words, self.stage.scene.names, theme, self.shows(Layer.GRID))
        marks += self._dropped(sections)

        marks += self._back_to_front(slabs, sections)

        strip = Rect(12, 4, self.area.right - 4, self.area.top)
        legend = legend_marks(self._keys(levels), strip, theme) if self.shows(Layer.LEGEND) else []
        layers = [PaintLayer([*marks, *front, *self.words.marks], self.area), PaintLayer(legend)]
        seen = np.flatnonzero(self.area.covers(self.spots))
        dots = [Dots(self.spots[seen], seen)] if len(seen) else []
        return SpaceFigure(self.area.right, self.area.bottom, layers, dots=dots, camera=self.camera)

    def _back_to_front(self, slabs: list[Slab], sections: list[Section]) -> list[Mark]:
        surface = self.surface
        way = 1 if surface.normal[:3] @ self.view.towards >= 0 else -1
        skins, planes = [*map(self._skin, slabs[::way])], [*map(self._plane, sections[::way])]
        if self.camera.edge_on or not self.presence:  # no plane is in front of anything
            return [*chain(*skins, *planes), *self._dots(np.ones(len(self.spots), bool))]
        # A point on a plane, as support vectors are, counts as in front of it.
        positions = [way * surface.position(section.level) for section in sections[::way]]
        homes = np.searchsorted(positions, way * (surface.points @ surface.normal) + 1e-6)
        dots = [self._dots(homes == number) for number in range(len(slabs))]
        return [*chain.from_iterable(chain(*zip(skins, dots, [*planes, []], strict=True)))]

    def _is_boundary(self, section: Section) -> bool:
        return self.fit is not None and section.level == self.fit.threshold

    def _dropped(self, sections: list[Section]) -> list[Mark]:
        """The canvas's own picture on the floor, and the lines that tie it to the surface."""
        theme, view, vertices = self.theme, self.view, self.surface.points
        marks: list[Mark] = []
        if len(vertices) <= _MOST_SHADOWS and self.camera.lift > 0 and not self.camera.edge_on:
            shadows = view.spots(on_floor(vertices[:, 3:]))
            aloft = vertices[:, 2] > 0
            pale = replace(theme, positive=faded(theme.positive, 0.4), negative=faded(theme.negative, 0.4))
            marks += scatter_marks(shadows, self.points, self.area, pale, aloft, 0.55 * self.radius)
            if len(vertices) <= _MOST_STEMS:
                is_sheet = self.fit and self.fit.has_probability  # then a stem is the point's error, t − p
                feet = view.spots(self.surface.raised(vertices[:, 3:])) if is_sheet else shadows
                marks.append(Segments(np.stack([feet, self.spots], axis=1), Stroke(faded(theme.muted, 0.5))))
        for section in filter(self._is_boundary, sections if self.shows(Layer.BOUNDARY) else ()):
            if self.camera.edge_on:
                break
            marks += [Path(view.spots(curve), Stroke(self.ink, 0.75 * BOUNDARY_WIDTH)) for curve in section.dropped]
            if section.curves and self.presence and not self.surface.axes:
                cut = np.vstack(section.curves)
                tops = cut[np.linspace(0, len(cut) - 1, _DROPS + 1).astype(int)]
                drops = view.spots(np.stack([tops, on_floor(tops[:, 3:])], axis=1))
                marks.append(Segments(drops, Stroke(faded(self.ink, 0.55 * self.presence), 1, DOTTED)))
        return marks

    def _skin(self, slab: Slab) -> list[Mark]:
        view, theme = self.view, self.theme
        stroke = Stroke(faded(theme.of_class(slab.side) if slab.side else theme.muted, 0.14 if self.bump else 0.3))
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

    def _plane(self, section: Section) -> list[Mark]:
        """It veils what lies behind it, and carries the curve in which it cuts the surface."""
        theme, presence, is_boundary = self.theme, self.presence, self._is_boundary(section)
        if not presence or (is_boundary and not self.shows(Layer.BOUNDARY)):
            return []
        colour = self.ink if is_boundary else theme.of_class(section.level)
        stroke = Stroke(colour, BOUNDARY_WIDTH) if is_boundary else Stroke(colour, 1.6, DASHED)
        stroke = stroke if presence > 0.999 else stroke._replace(colour=faded(colour, presence))
        corners = self.view.spots(section.plane)
        if self.camera.edge_on:
            return [Path(_ends(corners), stroke)] if len(corners) else []
        marks: list[Mark] = []
        if len(corners) and (is_boundary or self.lift):
            veil = mixed(theme.ground, theme.muted, 0.3, 0.42 * presence)
            rim = Stroke(faded(colour, (0.75 if is_boundary else 0.55) * presence), 1, () if is_boundary else DASHED)
            marks.append(Facets(corners[None], [veil if is_boundary else faded(colour, 0.045 * presence)]))
            marks.append(Path(np.vstack([corners, corners[:1]]), rim))
        return [*marks, *(Path(self.view.spots(curve), stroke) for curve in section.curves)]

    def _roles(self) -> list[tuple[str, Mask, Symbol]]:
        """The outlines that tell a point's part in the fit, as on the canvas."""
        fit, theme, radius = self.fit, self.theme, self.radius
        if fit is None or fit.support is None or not self.shows(Layer.SUPPORT) or len(fit.support) > _MOST_RINGS:
            return []
        is_bound, is_support = np.zeros((2, fit.n), bool)
        is_bound[fit.at_bound], is_support[fit.support] = True, True
        width, strength = 0.3 * radius + 0.2, 0.5 if len(fit.support) - len(fit.at_bound) > _MANY_RINGS else 1
        square = Symbol(Shape.SQUARE, 1.2 * radius + 1, Stroke(faded(theme.ink, 0.4), 0.55 * width))
        ring = Symbol(Shape.CIRCLE, 1.6 * radius + 0.8, Stroke(faded(theme.ink, strength), width))
        roles = [(tr("support, α = C"), is_bound, square), (tr("support vector"), is_support & ~is_bound, ring)]
        return [role for role in roles if role[1].any() and self.presence]

    def _dots(self, shown: Mask) -> list[Mark]:
        outlines = [Symbols(self.spots[shown & rows], symbol) for _, rows, symbol in self.roles if (shown & rows).any()]
        return [*outlines, *scatter_marks(self.spots, self.points, self.area, self.theme, shown, self.radius)]

    def _selection(self) -> list[Mark]:
        rows = self.stage.selection[self.stage.selection < len(self.spots)][:_MOST_RINGS]
        if self.stage.pointer is None or not len(rows):
            return []
        accent = self.theme.accent
        ring = Symbols(self.spots[rows], Symbol(Shape.CIRCLE, 1.6 * self.radius + 4, Stroke(accent, 2.2)))
        feet = self.view.spots(on_floor(self.surface.points[rows[:_MOST_STEMS], 3:]))
        stems = Segments(np.stack([feet, self.spots[rows[:_MOST_STEMS]]], axis=1), Stroke(accent, 1.4))
        return [stems, Symbols(feet, Symbol(Shape.CIRCLE, 2.5, fill=accent)), ring]

    def _own_bump(self) -> list[Mark]:
        """One term of f, αyK(xᵢ, x), standing on the plane f = 0."""
        if not (self.bump and self.fit and self.surface.scale):
            return []
        (row, peak), disc, surface = self.bump, _BUMP_REACH * mesh.disc_grid(18, 36), self.surface
        assert surface.scale
        places = surface.floor.places(self.points.X[row] + disc / math.sqrt(self.fit.options["gamma"]))
        z = surface.scale.z(peak * np.exp(-np.square(disc).sum(axis=-1)))
        nodes = upright(np.dstack([places, z]))
        facets, wires = mesh.quads(nodes), mesh.wires(nodes, (3, 3))
        for axis in np.eye(5)[:2]:
            facets, wires = mesh.between(facets, axis, -1, 1), mesh.between(wires, axis, -1, 1)
        fills = [faded(self.theme.measure, 0.16)] * len(facets)
        return [Facets(self.view.spots(facets), fills), Segments(self.view.spots(wires), Stroke(self.theme.measure))]

    def _gap(self, sections: list[Section]) -> list[Mark]:
        """Edge-on, between the margin planes of a feature space."""
        margins = [self.view.spots(each.plane) for each in sections if abs(each.level) == 1 and len(each.plane)]
        norm = self.fit.measured.norm if self.fit and self.fit.measured else None
        is_wanted = self.lift and self.camera.edge_on and self.presence > 0.999 and self.shows(Layer.GAP)
        if not (is_wanted and norm and len(margins) == 2):
            return []
        (start, end), (other, _) = _ends(margins[0]), _ends(margins[1])
        along = unit(end - start)
        across = other - start - ((other - start) @ along) * along
        tails = start + np.outer([0.14, 0.86, 0.5, 0.3, 0.7], end - start)
        is_clear = [not Rect.spanning(tail, tail + across).grown(10).covers(self.spots).any() for tail in tails]
        tail, way = tails[np.argmax(is_clear)], unit(across)
        places = [(tail + across + 4 * way, way), (tail - 4 * way, -way), (tail - 24 * way, -way)]
        self.words.put(tr("Gap {gap}", gap=fixed(2 / norm)), self.theme.measure, places, NORMAL, bold=True)
        return arrow(tuple(tail), tuple(tail + across), Stroke(self.theme.measure, 2), both_ends=True)

    def _name(self, sections: list[Section]) -> None:
        """Each plane, at its corner farthest to the right."""
        for section in sorted(sections, key=self._is_boundary, reverse=True) if self.presence > 0.999 else ():
            is_boundary, level = self._is_boundary(section), section.level
            is_drawn = self.shows(Layer.BOUNDARY) if is_boundary else self.lift or self.camera.edge_on
            if is_drawn and len(corners := self.view.spots(section.plane)):
                spot, colour = corners[corners[:, 0].argmax()], self.ink if is_boundary else self.theme.of_class(level)
                outwards = UP if (level > 0) == (self.surface.normal[:3] @ self.view.up > 0) else -UP
                places = [(spot, RIGHT), (spot + 14 * outwards, RIGHT), (spot - 30 * RIGHT, outwards)]
                self.words.put(self._level_name(level, is_boundary), colour, places, NORMAL, bold=True)

    def _level_name(self, level: float, is_boundary: bool) -> str:
        if self.fit and self.fit.has_probability:
            return f"p = {short((1 + math.tanh(level / 2)) / 2, 3)}"
        if is_boundary:
            return f"f = {short(level, 3)}"
        line, score = ("L1", "f = +1") if level > 0 else ("L2", "f = −1")
        return f"{line}: {score}" if self.lift else score

    def _keys(self, levels: tuple[float, ...]) -> list[Key]:
        theme, surface = self.theme, self.surface
        keys = class_keys(self.points, self.stage.scene.names, theme)
        if self.fit and self.shows(Layer.BOUNDARY):
            keys.append(boundary_key(self.stage))
        if len(levels) > 1 and self.presence:
            keys.append(Key("f = ±1", Stroke(theme.muted, 1.6, DASHED)))
        keys += [Key(name, symbol) for name, _, symbol in self.roles]
        if self.bump:
            name = tr("its own bump, αy = {peak}", peak=short(self.bump[1], 3))
            keys.append(Key(name, Stroke(theme.measure, 2)))
        if self.lift:
            keys.append(Key(f"φ(x) = ({', '.join(self.lift.names)})"))
        if surface.stretch != 1 and self.camera.edge_on:
            keys.append(Key(tr("height drawn at {factor}× scale", factor=short(surface.stretch, 2))))
        if not self.fit and (notice := notice_for(self.stage)):
            keys.append(Key(notice.headline))
        return keys


def _ends(corners: Floats) -> Floats:
    """Of the line that a plane's corners make when it is seen edge-on."""
    along = corners[:, np.ptp(corners, axis=0).argmax()]
    return corners[[along.argmin(), along.argmax()]]
