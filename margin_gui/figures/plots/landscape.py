"""The loss landscape: cross-entropy beside squared error, with the path of training and a cut through the marker."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.geometry.hulls import convex_hull
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.numbers import short
from margin_gui.core.scene import Bounds, Layer
from margin_gui.figures.canvas.notices import NothingToPlot, require_own, require_revealed
from margin_gui.figures.canvas.pointer import dot, marker, reference_marker
from margin_gui.figures.field import Contours
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import DASHED, DOTTED, Colour, Mark, Path, Rect, Region, Spot, Stroke
from margin_gui.figures.marks.text import NORMAL, text_width
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.marks.viewport import Viewport
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import (
    Change,
    Chart,
    Handle,
    PlotFigure,
    below_legend,
    layers_of,
    rounded_up,
    side_by_side,
    stacked,
    swatch,
)
from margin_gui.figures.stage import Stage
from margin_gui.models.registry import resolved
from margin_gui.models.training import LOSSES
from margin_gui.models.training.records import ZERO
from margin_gui.models.training.surface import MOST_POINTS, Slice, Terrain

SLICES = {
    "w1-w2": (translatable("Over w₁ and w₂"), (0, 1)),
    "w1-b": (translatable("Over w₁ and b"), (0, 2)),
    "w2-b": (translatable("Over w₂ and b"), (1, 2)),
}
_NAMES = ("w₁", "w₂", "b")
_SHARES = np.linspace(0, 1, 12)[1:-1] ** 2  # of the map that lies below each contour: close together in the valleys
_terrain = lru_cache(maxsize=1)(Terrain)


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    require_revealed(stage)
    require_own("landscape", stage)
    if not stage.scene.points.has_both_classes:
        raise NothingToPlot(tr("The landscape needs a point of each class."))
    terrain = _terrain(stage.scene.points, resolved(stage.scene.choice).options.get("C", math.inf))
    line = (stage.focus and stage.focus.line) or ZERO
    _, axes = SLICES[settings.slice]
    plane = Slice.through(line, axes, terrain.mean)
    bounds = settings.held_bounds or _bounds(stage, terrain, plane, line)

    room = below_legend(width, height, 1 if width >= 1000 else 2 if width >= 500 else 3)
    maps, cuts = _cells(room)
    is_shared = maps[0].top == maps[1].top  # side by side, the maps have one upright axis
    is_cramped = maps[1].width < 185  # for "+ penalty" in a heading, so the legend says it
    charts: list[Chart] = []
    handles = []
    for cell, loss in zip(maps, LOSSES, strict=True):
        y_title = None if charts and is_shared else _NAMES[axes[1]]
        heading = tr(LOSSES[loss].title if is_cramped else LOSSES[loss].title_at(terrain.C))
        chart = Chart(cell, bounds, stage.theme, heading, _NAMES[axes[0]], y_title)
        chart.backdrop = _contours(terrain, plane, chart.viewport, loss, stage.theme)
        handles.append(_mark_lines(chart, stage, plane, line, loss in cuts))
        charts.append(chart)
    charts += [_cut(cell, stage, terrain, plane, bounds, line, loss) for loss, cell in cuts.items()]
    keys = _keys(stage, terrain, plane, has_cut=bool(cuts), names_penalty=is_cramped and bool(terrain.decay))
    return PlotFigure(width, height, layers_of(charts, keys, room), handles, bounds=bounds)


def _cells(room: Rect) -> tuple[tuple[Rect, Rect], dict[str, Rect]]:
    """For the two maps, and for the cuts that there is room for. That of the loss which is not convex comes first."""
    convex, other = sorted(LOSSES, key=lambda name: not LOSSES[name].convex)

    def pair(cell: Rect) -> tuple[Rect, Rect]:
        return side_by_side(cell, 0.5 + 31 / cell.width)  # the first also holds the upright axis

    if room.height < 310:
        if room.width < 700:
            return pair(room), {}
        maps, cut = side_by_side(room, 0.64)
        return pair(maps), {other: cut}
    if room.height > 1.5 * room.width:
        maps, cut = stacked(room, 0.72)
        return stacked(maps, 0.5), {other: cut}
    maps, cut = stacked(room, 0.6)
    if room.width < 560:
        return pair(maps), {other: cut}
    return pair(maps), dict(zip((convex, other), side_by_side(cut, 0.5), strict=True))


def _keys(stage: Stage, terrain: Terrain, plane: Slice, has_cut: bool, names_penalty: bool) -> list[Key]:
    theme = stage.theme
    keys = [Key(*marker(stage))] if stage.focus and stage.focus.line else []
    if _reference(stage):
        keys.append(Key(*reference_marker(theme)))
    if len(_path(stage, plane)):
        keys.append(Key(tr("path"), Stroke(theme.yours, 1.8)))
    if has_cut:
        keys += [Key(tr("the cut"), Stroke(theme.ink, 1.2, DOTTED)), Key(tr("above a chord"), swatch(_hump(theme)))]
    name = {(0, 1): tr("f at the mean"), (0, 2): "w₂", (1, 2): "w₁"}[plane.axes]
    keys.append(Key(tr("equal loss + penalty") if names_penalty else tr("equal loss"), _contour_stroke(theme)))
    terms = [tr("low loss, holding {name} = {value}", name=name, value=short(plane.held, 3))]
    if terrain.m > MOST_POINTS:
        terms.append(tr("a sample of {n} points", n=MOST_POINTS))
    return [*keys, Key(" · ".join(terms), swatch(faded(theme.measure, 0.6)))]


def _contour_stroke(theme: Theme) -> Stroke:
    return Stroke(faded(theme.measure, 0.5), 0.8)


def _hump(theme: Theme) -> Colour:
    return faded(theme.warning, 0.7)


def _place(line: Line, plane: Slice) -> Floats:
    return np.array([line.w1, line.w2, line.b])[list(plane.axes)]


def _reference(stage: Stage) -> Line | None:
    return stage.best.line if stage.yours and stage.best and stage.shows(Layer.OPTIMUM) else None


def _path(stage: Stage, plane: Slice) -> Floats:
    path = stage.playback.path if stage.playback else None
    return np.empty((0, 2)) if path is None else path[:, plane.axes]


def _bounds(stage: Stage, terrain: Terrain, plane: Slice, line: Line) -> Bounds:
    """Wide enough for the sigmoid to saturate, and for every line that is marked."""
    usual = np.append(6 / terrain.spread, 6)[list(plane.axes)]
    marked = np.vstack([_path(stage, plane), _place(line, plane), _place(_reference(stage) or line, plane)])
    x, y = (unit * rounded_up(max(1, 1.3 * far / unit)) for unit, far in zip(usual, abs(marked).max(0), strict=True))
    return Bounds(-x, x, -y, y)


@lru_cache(maxsize=4)
def _contours(terrain: Terrain, plane: Slice, viewport: Viewport, loss: str, theme: Theme) -> list[Mark]:
    bounds, count = viewport.bounds, 121 if viewport.area.height > 230 else 61 if terrain.m <= 60 else 35
    xs, ys = np.meshgrid(np.linspace(bounds.left, bounds.right, count), np.linspace(bounds.bottom, bounds.top, count))
    places = np.column_stack([xs.ravel(), ys.ravel()])
    heights = terrain.heights(plane.lines(places), loss).reshape(count, count)
    across, upright = viewport.spots(places).T.reshape(2, count, count)
    contours = Contours(across, upright, heights)
    levels = np.quantile(heights, _SHARES).tolist()
    marks: list[Mark] = []
    for number, (low, high) in enumerate(pairwise([-math.inf, *levels])):
        if low < high:
            tint = faded(theme.measure, 0.62 * (1 - number / len(levels)) ** 1.4)
            marks.append(Region(contours.band(low, high).pieces(), tint))
    stroke = _contour_stroke(theme)
    return marks + [Path(curve, stroke) for level in levels for curve in contours.curves(level).pieces()]


def _mark_lines(chart: Chart, stage: Stage, plane: Slice, line: Line, is_cut: bool) -> Handle:
    theme, area, path = stage.theme, chart.area, _path(stage, plane)
    spot = chart.area.nearest(chart.viewport.spot(_place(line, plane)))
    if is_cut:
        chart.marks.append(Path([(area.left, spot[1]), (area.right, spot[1])], Stroke(theme.ink, 1.2, DOTTED)))
    if len(path):
        chart.curve(path[:, 0], path[:, 1], Stroke(theme.yours, 1.8))
        chart.mark(path[0], dot(theme.yours, theme, 4))
    if reference := _reference(stage):
        chart.mark(_place(reference, plane), reference_marker(theme).symbol)
    if stage.focus and stage.focus.line:
        chart.mark(_place(line, plane), marker(stage).symbol)

    def move(to: Spot) -> Change:
        w1, w2, b = plane.lines(np.array([chart.viewport.point(chart.area.nearest(to))]))[0]
        return Change(Line.of((w1, w2), b))

    return Handle(spot, move, area)


def _cut(box: Rect, stage: Stage, terrain: Terrain, plane: Slice, bounds: Bounds, line: Line, loss: str) -> Chart:
    """The loss along the map's dotted line. A convex loss never rises above a chord."""
    theme, (x, y) = stage.theme, _place(line, plane)
    xs = np.sort(np.append(np.linspace(bounds.left, bounds.right, 121), x))
    heights = terrain.heights(plane.lines(np.column_stack([xs, np.full_like(xs, y)])), loss)
    here = float(np.interp(x, xs, heights))
    low, span = float(heights.min()), max(float(np.ptp(heights)), 1e-3 * float(heights.max()), 1e-6)
    rise, start, end = _highest_chord(xs, heights - low)
    is_convex = rise <= 1e-9 * span
    # Between two valleys the ridge is what matters, so the walls beyond them may leave the frame.
    ridges = heights[1:-1][(heights[1:-1] > heights[:-2] + 1e-12) & (heights[1:-1] > heights[2:] + 1e-12)]
    if len(ridges):
        span = min(span, max(1.8 * (float(ridges.max()) - low), 1.1 * (here - low), span / 10))
    if is_convex:
        heading = tr("The cut: convex")
    else:
        heading = tr("The cut: not convex") if rise > span / 50 else tr("The cut: nearly convex")
    frame = Bounds(bounds.left, bounds.right, low - 0.12 * span, low + 1.06 * span)
    name = tr(LOSSES[loss].title)
    if text_width(name, NORMAL) > box.height - 50:  # too long to stand beside the axis
        heading, name = f"{name} · {heading}", ""
    chart = Chart(box, frame, theme, heading, _NAMES[plane.axes[0]], name)
    spots = chart.curve(xs, heights, Stroke(theme.measure, 2.2))
    if not is_convex:
        hump = spots[start : end + 1]
        chart.marks.insert(0, Region([hump], _hump(theme)))
        chart.marks.append(Path(hump[[0, -1]], Stroke(theme.ink, 1.4, DASHED)))
    if stage.focus and stage.focus.line:
        chart.mark((x, here), dot(theme.yours if stage.yours else theme.ink, theme, 5.5))
    return chart


def _highest_chord(xs: Floats, heights: Floats) -> tuple[float, int, int]:
    """The most that the curve rises above a chord, and that chord's ends."""
    corners = convex_hull(np.column_stack([xs / np.ptp(xs), heights]))  # xs times heights could overflow
    floor = corners[: corners.argmax() + 1]
    rise = heights - np.interp(xs, xs[floor], heights[floor])
    end = int(np.searchsorted(floor, rise.argmax()))
    return float(rise.max()), int(floor[end - 1]), int(floor[end])
