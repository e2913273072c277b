"""The points: a shape for each class, hollow when held out, sized by weight, and the marks that show their roles."""

import math
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.arrays import NO_ROWS, Floats, Mask, Rows
from margin_gui.core.i18n import tr
from margin_gui.core.measurement import Measurement
from margin_gui.core.numbers import short
from margin_gui.core.points import Machine, Points
from margin_gui.core.scene import Layer, Names
from margin_gui.figures.canvas.drawing import Drawing, by_size
from margin_gui.figures.marks.legend import Key, TrueSize
from margin_gui.figures.marks.primitives import Cloud, Mark, Rect, Shape, Stroke, Symbol, Symbols
from margin_gui.figures.marks.text import NORMAL, elided, upright
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.models.multiclass import MulticlassFit
from margin_gui.models.result import Fit

MOST_SYMBOLS = 4000
FULL_RADIUS = 6.5
_ROOMY_SPACING = 48  # between neighbours, in figure units
_LEAST_SPREAD = 30
_SMALLEST_SYMBOL = 2.4
_MANY_RINGS = 30
_LARGEST_WEIGHED = 12.0
_SMALLEST_SHARE, _WEIGHTLESS_SHARE = 0.55, 0.4  # of the usual radius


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


def weighed_radii(points: Points, radius: float, weights: Floats) -> Floats:
    """The radii for these weights. Area is in proportion to weight, unless those of `points` differ too much."""
    own = points.own_weights[points.own_weights > 0]
    low, high = (float(own.min()), float(own.max())) if len(own) else (1.0, 1.0)
    usual = 1.0 if low <= 1 <= high else math.sqrt(low * high)
    ends = ((min(_LARGEST_WEIGHED / radius, 3), high / usual), (_SMALLEST_SHARE, low / usual))
    power = min([0.5, *(math.log(share) / math.log(ratio) for share, ratio in ends if ratio != 1)])
    shares = np.where(weights > 0, (weights / usual) ** power, _WEIGHTLESS_SHARE)
    return np.round(4 * radius * shares) / 4  # few sizes, so that each can be a sprite


def point_radii(points: Points, radius: float) -> Floats | None:
    """None where all have `radius`."""
    return None if points.point_weights is None else weighed_radii(points, radius, points.point_weights)


def point_symbols(number: int, radius: float, theme: Theme, hollow: bool = False) -> list[Symbol]:
    """What one point of the class with this number is drawn with, from the back to the front."""
    colour, shape = theme.classes[number], theme.shapes[number]
    reach = radius * shape.reach
    if not shape.is_open:
        if hollow:
            return [Symbol(shape, reach * 0.9, Stroke(colour, radius * 0.26), theme.ground)]
        is_pale = theme.colourless and colour > "#707070" and number not in theme.faint
        return [Symbol(shape, reach, Stroke(theme.ink if is_pale else theme.ground, radius * 0.15), colour)]
    if hollow:
        outer, inner = Stroke(colour, radius * 0.8), Stroke(theme.ground, radius * 0.4)
        return [Symbol(shape, reach, outer), Symbol(shape, reach, inner)]
    return [Symbol(shape, reach, Stroke(colour, radius * 0.42))]


def scatter_marks(
    spots: Floats,
    points: Points,
    area: Rect,
    theme: Theme,
    shown: Mask | None = None,
    radius: float | None = None,
    radii: Floats | None = None,
) -> list[Mark]:
    """Draws `points` at `spots`, which a side plot can choose freely. `radii` gives each its own size."""
    visible = area.grown(FULL_RADIUS).covers(spots)
    radius = radius or point_radius(int(np.count_nonzero(visible)))
    if shown is not None:
        visible &= shown
    if np.count_nonzero(visible) > MOST_SYMBOLS:
        rows = uncovered_rows(spots, visible, area.grown(FULL_RADIUS))
        drawn = np.column_stack([spots[:, 0][rows], spots[:, 1][rows]])
        colours, shapes = theme.classes[: points.class_count], theme.shapes[: points.class_count]
        return [Cloud(drawn, points.class_numbers[rows], min(radius, 1.6), colours, shapes)]
    rows = np.flatnonzero(visible)
    numbers, held_out = points.class_numbers[rows], points.held_out[rows]
    order = product(reversed(range(points.class_count)), (True, False))
    groups = [
        (size, hollow, number, chosen)
        for number, hollow in order
        for size, chosen in by_size(rows[(numbers == number) & (held_out == hollow)], radius, radii)
    ]
    groups.sort(key=lambda group: (group[2] not in theme.faint, -group[0], not group[1]))  # small points lie on top
    return [
        Symbols(spots[chosen], symbol)
        for size, hollow, number, chosen in groups
        for symbol in point_symbols(number, size, theme, hollow)
    ]


def class_name(label: float, names: Names) -> str:
    sign, name = ("+1", names.positive) if label > 0 else ("−1", names.negative)
    return f"{upright(elided(name, NORMAL, 240))} ({sign})" if name else sign


def class_keys(points: Points, names: Names | None, theme: Theme, machine: Machine | None = None) -> list[Key]:
    """With a machine, `theme` is the one around it. Points without labels have no `names`."""
    titles = {1: class_name(1, names), 0: class_name(-1, names)} if names else {1: tr("point")}
    if names and points.has_many_classes:
        titles = dict(enumerate(upright(elided(name, NORMAL, 140)) for name in names.shown(points.class_count)))
    if machine:
        rest = [number for number in titles if number != machine.positive and number not in theme.faint]
        signed = {machine.positive: f"{titles[machine.positive]} (+1)"} | {k: f"{titles[k]} (−1)" for k in rest}
        titles = signed | {number: title for number, title in titles.items() if number not in signed}
    keys = [Key(title, point_symbols(number, 5.5, theme)[0], f"class {number}") for number, title in titles.items()]
    if points.any_held_out:
        keys.append(Key(tr("test point"), Symbol(Shape.CIRCLE, 5, Stroke(theme.muted, 1.5), theme.ground)))
    return keys


@lru_cache(maxsize=1)
def weight_keys(points: Points, radius: float, theme: Theme, is_cloud: bool) -> tuple[Key, ...]:
    """The lightest and the heaviest point, and any of weight 0 or 1, as large as they are drawn."""
    if (weights := points.point_weights) is None:
        return ()
    if is_cloud:
        return (Key(tr("too many points to show weights")),)
    lightest = weights[weights > 0].min(initial=weights.max())
    shown = np.unique([weights.min(), lightest, *weights[weights == 1][:1], weights.max()])
    sizes = weighed_radii(points, radius, shown).tolist()
    return tuple(
        Key(
            tr("weight {value}", value=short(weight, 3)),
            TrueSize(Symbol(Shape.CIRCLE, size, fill=theme.rule)),
            f"weight {weight:.3g}",
        )
        for weight, size in zip(shown.tolist(), sizes, strict=True)
    )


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


def _ring_size(point_radius: float) -> tuple[float, float]:
    """Its radius, and the width of its stroke."""
    return 1.6 * point_radius + 0.8, 0.3 * point_radius + 0.2


def _light_stroke(theme: Theme, opacity: float, ring_width: float) -> Stroke:
    """A press breaks a fine pale line into dots, so for print it is solid."""
    return Stroke(theme.ink if theme.is_for_print else faded(theme.ink, opacity), 0.55 * ring_width)


def _error_halo(theme: Theme, point_radius: float) -> Symbol:
    radius, width = _ring_size(point_radius)
    rim = Stroke(theme.ink, 0.55 * width) if theme.colourless else Stroke(theme.warning, 0.8 * width)
    return Symbol(Shape.CIRCLE, radius - 1, rim, faded(theme.warning, 0.25 if theme.dark else 0.55))


def draw_roles_among_many(drawing: Drawing, fit: MulticlassFit, point_radius: float) -> None:
    """A point has a role in each of its machines, so here it is only ringed if it supports any."""
    stage, theme = drawing.stage, drawing.theme
    if stage.shows(Layer.SUPPORT) and fit.can_predict and fit.support is not None:
        radius, width = _ring_size(point_radius)
        is_many = len(fit.support) > _MANY_RINGS
        stroke = _light_stroke(theme, 0.65, width) if is_many else Stroke(theme.ink, 0.8 * width)
        drawing.mark_points(fit.points, fit.support, Symbol(Shape.CIRCLE, radius, stroke), tr("support vector"))
    if stage.shows(Layer.ERRORS) and fit.wrong is not None:
        drawing.mark_points(fit.points, fit.wrong, _error_halo(theme, point_radius), tr("misclassified"))


def draw_roles(drawing: Drawing, fit: Fit, measured: Measurement, point_radius: float) -> None:
    stage, points = drawing.stage, fit.points
    bound_name = tr("support, α = sᵢC") if points.is_weighted else tr("support, α = C")
    wrong = measured.wrong if stage.shows(Layer.ERRORS) else None
    draw_support(drawing, fit, point_radius, bound_name, wrong, tr("misclassified"))
    if fit is not stage.yours or fit.support is not None or not stage.shows(Layer.SUPPORT):
        return
    radius, width = _ring_size(point_radius)
    if stage.playback and stage.playback.alpha is not None:
        ring = Symbol(Shape.CIRCLE, radius, Stroke(drawing.theme.ink, width))
        drawing.mark_points(points, stage.playback.alpha > 0, ring, "α > 0")
    elif Layer.SLACK not in stage.model.layers:  # else L1 and L2 do not pass through the nearest points
        dotted = Symbol(Shape.CIRCLE, radius, Stroke(drawing.theme.yours, width, (1.6, 1.6)))
        drawing.mark_points(points, measured.touching, dotted, tr("touching"))


def draw_support(
    drawing: Drawing, fit: Fit, point_radius: float, bound_name: str, wrong: Mask | None, wrong_name: str
) -> None:
    """One close outline for each point: its shape tells the point's part in the fit, and it is filled if `wrong`."""
    stage, theme, points = drawing.stage, drawing.theme, fit.points
    radius, width = _ring_size(point_radius)
    at_bound = fit.at_bound if stage.shows(Layer.SUPPORT) and fit.support is not None else NO_ROWS
    is_bound = np.zeros(fit.n, bool)
    is_bound[at_bound] = True

    # Points at the bound are many and lie close together, so theirs is the lightest mark.
    half_side, is_many = 1.2 * point_radius + 1, len(at_bound) > _MANY_RINGS
    square = Symbol(Shape.SQUARE, half_side, _light_stroke(theme, 0.45 if is_many else 0.6, width))
    drawing.mark_points(points, at_bound, square, bound_name)
    if wrong is not None:
        halo = _error_halo(theme, point_radius)
        if len(at_bound) and is_bound[wrong].all():  # as training errors are; it then fills their squares
            halo = halo._replace(shape=Shape.SQUARE, radius=half_side)
        drawing.mark_points(points, wrong, halo, wrong_name)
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
