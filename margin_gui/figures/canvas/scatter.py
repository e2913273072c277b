"""The points: circles for +1, crosses for −1, hollow when held out, and the marks that show their roles."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.arrays import NO_ROWS, Floats, Mask, Rows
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
_ROOMY_SPACING = 48  # between neighbours, in figure units
_LEAST_SPREAD = 30
_SMALLEST_SYMBOL = 2.4
_MANY_RINGS = 30
# In radii, so that all shapes look equally heavy.
_REACH = {Shape.TRIANGLE: 1.32, Shape.WEDGE: 1.32, Shape.SQUARE: 0.88, Shape.DIAMOND: 1.22, Shape.STAR: 1.38}


def point_radius(count: int) -> float:
    """The most that so many points can have."""
    for most, radius in ((100, FULL_RADIUS), (250, 5.0), (1000, 3.8), (MOST_SYMBOLS, 2.8), (40_000, 1.6)):
        if count <= most:
            return radius
    return 1.0


def fitting_radius(spots: Floats, area: Rect) -> float:
    """Points shrink as they crowd. Their spread tells the room that each has, and is steady in a pan or a drag."""
    visible = area.covers(spots)
    count = int(np.count_nonzero(visible))
    if not 1 < count <= MOST_SYMBOLS:
        return point_radius(count)
    (xx, xy), (_, yy) = np.cov(spots[visible].T) + _LEAST_SPREAD**2 * np.eye(2)
    spacing = math.sqrt(4 * math.pi * math.sqrt(xx * yy - xy**2) / count)  # as in a Gaussian cloud
    radius = round(4 * FULL_RADIUS * math.sqrt(spacing / _ROOMY_SPACING)) / 4
    return min(max(radius, _SMALLEST_SYMBOL), point_radius(count))


def class_symbols(label: float, radius: float, theme: Theme, hollow: bool = False) -> list[Symbol]:
    """What one point of the class +1 or −1 is drawn with."""
    return point_symbols(int(label > 0), radius, theme, hollow)


def point_symbols(number: int, radius: float, theme: Theme, hollow: bool = False) -> list[Symbol]:
    """What one point of the class with this number is drawn with, from the back to the front."""
    colour, shape = theme.classes[number], theme.shapes[number]
    reach = radius * _REACH.get(shape, 1)
    if shape not in (Shape.CROSS, Shape.PLUS):
        if hollow:
            return [Symbol(shape, reach * 0.9, Stroke(colour, radius * 0.26), theme.ground)]
        return [Symbol(shape, reach, Stroke(theme.ground, radius * 0.15), colour)]
    if hollow:
        outer, inner = Stroke(colour, radius * 0.8), Stroke(theme.ground, radius * 0.4)
        return [Symbol(shape, reach, outer), Symbol(shape, reach, inner)]
    return [Symbol(shape, reach, Stroke(colour, radius * 0.42))]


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
    """One close outline for each point: its shape tells the point's part in the fit, and it is filled for an error."""
    stage, theme, points = drawing.stage, drawing.theme, fit.points
    radius, width = 1.6 * point_radius + 0.8, 0.3 * point_radius + 0.2
    at_bound = fit.at_bound if stage.shows(Layer.SUPPORT) and fit.support is not None else NO_ROWS
    is_bound = np.zeros(fit.n, bool)
    is_bound[at_bound] = True

    # Points at the bound are many and lie close together, so theirs is the lightest mark.
    half_side, is_many = 1.2 * point_radius + 1, len(at_bound) > _MANY_RINGS
    square = Symbol(Shape.SQUARE, half_side, Stroke(faded(theme.ink, 0.3 if is_many else 0.5), 0.55 * width))
    drawing.mark_points(points, at_bound, square, tr("support, α = C"))
    if stage.shows(Layer.ERRORS):
        rim = Stroke(theme.ink, 0.55 * width) if theme.colourless else Stroke(theme.warning, 0.8 * width)
        halo = Symbol(Shape.CIRCLE, radius - 1, rim, faded(theme.warning, 0.25 if theme.dark else 0.55))
        if len(at_bound) and is_bound[measured.wrong].all():  # as training errors are; it then fills their squares
            halo = halo._replace(shape=Shape.SQUARE, radius=half_side)
        drawing.mark_points(points, measured.wrong, halo, tr("misclassified"))
    if not stage.shows(Layer.SUPPORT):
        return

    # Where most points are support vectors, rings at full strength would pass for a curved boundary.
    is_crowded = fit.support is not None and len(fit.support) > max(fit.n / 2, _MANY_RINGS)
    ring = Symbol(Shape.CIRCLE, radius, Stroke(faded(theme.ink, 0.45 if is_crowded and not fit.line else 1), width))
    if fit.support is not None:
        drawing.mark_points(points, fit.support[~is_bound[fit.support]], ring, tr("support vector"))
        if fit.touching is not None and fit.alpha is not None:
            dotted = ring._replace(stroke=Stroke(theme.ink, width * 0.8, (1.6, 2.0)))
            drawing.mark_points(points, fit.touching[fit.alpha[fit.touching] == 0], dotted, tr("touching, α = 0"))
    elif fit is stage.yours and stage.playback and stage.playback.alpha is not None:
        drawing.mark_points(points, stage.playback.alpha > 0, ring, "α > 0")
    elif fit is stage.yours:
        dotted = ring._replace(stroke=Stroke(theme.yours, width, (1.6, 1.6)))
        drawing.mark_points(points, measured.touching, dotted, tr("touching"))
