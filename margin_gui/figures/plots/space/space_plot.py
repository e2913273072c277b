"""The space view of a stage, and its film."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from margin_gui.core.scene import Camera, Layer
from margin_gui.figures.canvas.notices import NothingToPlot, require_two_classes
from margin_gui.figures.marks.legend import legend_marks
from margin_gui.figures.marks.primitives import (
    Mark,
    PaintLayer,
    Rect,
    Region,
)
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Dots, PlotFigure
from margin_gui.figures.plots.space.box import floor_marks, height_marks
from margin_gui.figures.plots.space.depth_order import back_to_front, dropped
from margin_gui.figures.plots.space.in_front import errors, gap, legend_keys, name_planes, own_bump, probe, selection
from margin_gui.figures.plots.space.sight import Sight
from margin_gui.figures.plots.space.slabs import sliced
from margin_gui.figures.stage import Stage

_LIFT_FRAMES, _TURN_FRAMES = 24, 72
_legend_marks = lru_cache(maxsize=1)(legend_marks)


@dataclass(frozen=True)
class SpaceFigure(PlotFigure):
    camera: Camera = field(default_factory=Camera)  # with the angles that it really has


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> SpaceFigure:
    sight = Sight(require_two_classes(stage), width, height)
    fit, surface, theme, view = sight.fit, sight.surface, sight.theme, sight.view
    levels = tuple(sorted({fit.threshold, *((-1.0, 1.0) if sight.has_margins else ())})) if fit else ()
    opacity = 0.3 if sight.bump else 0.42 if sight.lift else 0.6
    slabs, sections, sides = sliced(surface, fit, levels, theme, opacity, sight.shows(Layer.SIDES))

    front = [*gap(sight, sections), *own_bump(sight), *errors(sight), *probe(sight), *selection(sight)]
    name_planes(sight, sections)
    marks: list[Mark] = []
    if sight.shows(Layer.SIDES):
        marks += [Region([*map(view.spots, outlines)], theme.side(side)) for side, outlines in sides.items()]
    marks += height_marks(surface, view, sight.words, theme)
    marks += floor_marks(surface, view, sight.words, sight.stage.scene.names, theme, sight.shows(Layer.GRID))
    marks += dropped(sight, sections)
    marks += back_to_front(sight, slabs, sections)

    strip = Rect(12, 4, sight.area.right - 4, sight.area.top)
    legend = _legend_marks(tuple(legend_keys(sight)), strip, theme) if sight.has_legend else []
    layers = [
        PaintLayer([*marks, *front, *sight.words.marks], sight.area),
        PaintLayer(legend, strip.grown(4), steady=True),
    ]
    seen = np.flatnonzero(sight.area.covers(sight.spots))
    dots = [Dots(sight.spots[seen], seen)] if len(seen) else []
    return SpaceFigure(width, height, layers, dots=dots, camera=sight.camera)


def lift_and_turn(stage: Stage) -> list[Stage]:
    """The frames of a film: the points rise, and then the camera goes once around them."""
    try:
        draw(stage, 600, 400, PanelSettings())
    except NothingToPlot as reason:
        raise reason.for_export() from None
    start = replace(stage.view.camera, edge_on=False, lift=1.0)
    cameras = [replace(start, lift=share) for share in _eased(_LIFT_FRAMES)]
    cameras += [replace(start, azimuth=start.azimuth + 360 * share) for share in _eased(_TURN_FRAMES)]
    return [replace(stage, view=replace(stage.view, camera=camera)) for camera in cameras]


def _eased(count: int) -> list[float]:
    return [(1 - math.cos(math.pi * number / (count - 1))) / 2 for number in range(count)]
