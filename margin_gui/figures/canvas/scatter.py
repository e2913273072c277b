"""The points: circles for +1, crosses for −1, hollow when held out, and the marks that show their roles."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.arrays import Floats, Mask, Rows
from margin_gui.core.i18n import tr
from margin_gui.core.measurement import Measurement
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, Names
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import Cloud, Mark, Rect, Shape, Stroke, Symbol, Symbols
from margin_gui.figures.marks.text import NORMAL, elided
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.models.result import Fit

MOST_SYMBOLS = 4000
FULL_RADIUS = 6.5
_USUAL_SIDE = 460
_MANY_RINGS = 30


def point_radius(count: int, area: Rect | None = None) -> float:
    """Points shrink as they crowd, and in a plot smaller than usual they crowd sooner."""
    crowding = count * max(_USUAL_SIDE / min(area.width, area.height), 1) ** 2 if area else count
    for most, radius in ((60, FULL_RADIUS), (250, 5.0), (1000, 3.8), (MOST_SYMBOLS, 2.8), (40_000, 1.6)):
        if crowding <= most:
            return radius
    return 1.0


def class_symbols(label: float, radius: float, theme: Theme, hollow: bool = False) -> list[Symbol]:
    """What one point is drawn with, from the back to the front."""
    colour = theme.of_class(label)
    if label > 0:
        if hollow:
            return [Symbol(Shape.CIRCLE, radius * 0.9, Stroke(colour, radius * 0.26), theme.ground)]
        return [Symbol(Shape.CIRCLE, radius, Stroke(theme.ground, radius * 0.15), colour)]
    if hollow:
        outer, inner = Stroke(colour, radius * 0.8), Stroke(theme.ground, radius * 0.4)
        return [Symbol(Shape.CROSS, radius, outer), Symbol(Shape.CROSS, radius, inner)]
    return [Symbol(Shape.CROSS, radius, Stroke(colour, radius * 0.42))]


def scatter_marks(
    spots: Floats, points: Points, area: Rect, theme: Theme, shown: Mask | None = None, radius: float | None = None
) -> list[Mark]:
    """Draws `points` at `spots`, which a side plot can choose freely."""
    visible = area.grown(FULL_RADIUS).covers(spots)
    radius = radius or point_radius(int(np.count_nonzero(visible)))
    if shown is not None:
        visible &= shown
    if np.count_nonzero(visible) > MOST_SYMBOLS:
        rows = uncovered_rows(spots, visible, area.grown(FULL_RADIUS))
        drawn = np.column_stack([spots[:, 0][rows], spots[:, 1][rows]])
        return [Cloud(drawn, points.y[rows] > 0, min(radius, 1.6), theme.positive, theme.negative)]
    rows = np.flatnonzero(visible)
    marks: list[Mark] = []
    for hollow in (True, False):
        for label in (1, -1):
            chosen = rows[(points.y[rows] == label) & (points.held_out[rows] == hollow)]
            if len(chosen):
                marks += [Symbols(spots[chosen], symbol) for symbol in class_symbols(label, radius, theme, hollow)]
    return marks


def class_name(label: float, names: Names) -> str:
    sign, name = ("+1", names.positive) if label > 0 else ("−1", names.negative)
    return f"{elided(name, NORMAL, 240)} ({sign})" if name else sign


def class_keys(points: Points, names: Names, theme: Theme) -> list[Key]:
    keys = [Key(class_name(label, names), class_symbols(label, 5.5, theme)[0]) for label in (1, -1)]
    if points.any_held_out:
        keys.append(Key(tr("test point"), Symbol(Shape.CIRCLE, 5, Stroke(theme.muted, 1.5), theme.ground)))
    return keys


def uncovered_rows(spots: Floats, visible: Mask, area: Rect) -> Rows:
    """One point for each square unit of the figure, since it hides the others, in the order of drawing."""
    columns = int(area.width) + 1
    with np.errstate(invalid="ignore"):  # points far out of sight overflow, and are masked below
        cells = (spots[:, 1] - area.top).astype(np.int32) * columns + (spots[:, 0] - area.left).astype(np.int32)
    turns, order = _shuffled(len(spots))
    latest = np.full(columns * (int(area.height) + 1) + 1, -1, np.int32)
    np.maximum.at(latest, (cells + 1) * visible, turns)
    return order[np.sort(latest[1:][latest[1:] >= 0])]


@lru_cache(maxsize=2)
def _shuffled(count: int) -> tuple[NDArray[np.int32], Rows]:
    """Each row's turn, and each turn's row. Files are often sorted by class, and the later would hide the earlier."""
    order = np.random.default_rng(0).permutation(count)
    turns = np.empty(count, np.int32)
    turns[order] = np.arange(count, dtype=np.int32)
    return turns, order


def draw_roles(drawing: Drawing, fit: Fit, measured: Measurement, point_radius: float) -> None:
    """Support vectors, touching points and errors. Each has a shape of its own."""
    stage, theme, points = drawing.stage, drawing.theme, fit.points
    radius, width = 1.5 * point_radius + 2.5, 0.8 + 0.18 * point_radius
    if stage.shows(Layer.ERRORS):
        fill = faded(theme.warning, 0.28 if theme.dark else 0.8)
        halo = Symbol(Shape.CIRCLE, radius - 1, Stroke(theme.warning, 1), fill)
        drawing.mark_points(points, measured.wrong, halo, tr("misclassified"))
    if not stage.shows(Layer.SUPPORT):
        return
    # Where most points are support vectors, rings at full strength would pass for a curved boundary.
    is_crowded = fit.support is not None and len(fit.support) > max(fit.n / 2, _MANY_RINGS)
    strength = 0.45 if is_crowded and not fit.line else 1.0
    ring = Symbol(Shape.CIRCLE, radius, Stroke(faded(theme.ink, strength), width))
    if fit.support is not None:
        is_free = np.zeros(fit.n, bool)
        is_free[fit.support] = True
        is_free[fit.at_bound] = False
        drawing.mark_points(points, is_free, ring, tr("support vector"))
        square = Symbol(Shape.SQUARE, radius - 1.5, Stroke(faded(theme.ink, 0.75 * strength), width * 0.7))
        drawing.mark_points(points, fit.at_bound, square, tr("support, α = C"))
        if fit.touching is not None and fit.alpha is not None:
            dotted = ring._replace(stroke=Stroke(theme.ink, width * 0.8, (1.6, 2.0)))
            drawing.mark_points(points, fit.touching[fit.alpha[fit.touching] == 0], dotted, tr("touching, α = 0"))
    elif fit is stage.yours and stage.playback and stage.playback.alpha is not None:
        drawing.mark_points(points, stage.playback.alpha > 0, ring, "α > 0")
    elif fit is stage.yours:
        dotted = ring._replace(stroke=Stroke(theme.yours, width, (1.6, 1.6)))
        drawing.mark_points(points, measured.touching, dotted, tr("touching"))
