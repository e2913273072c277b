"""The error of cross-validation: a curve over one parameter, or a heat map over two."""

import math
from collections.abc import Sequence

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import MISSING, percent
from margin_gui.core.scene import Bounds
from margin_gui.figures.marks.legend import Key, Shades
from margin_gui.figures.marks.primitives import Box, Colour, Rect, Shape, Stroke, Symbol, Text
from margin_gui.figures.marks.text import SMALL
from margin_gui.figures.marks.theme import Theme
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Chart, PlotFigure, Scale, below_legend, layers_of
from margin_gui.figures.plots.sweep_plot import (
    Series,
    as_stale,
    option_handle,
    parameter_chart,
    shown_study,
    training_series,
    unseen_stroke,
    with_value,
)
from margin_gui.figures.stage import Stage
from margin_gui.figures.study import VALIDATION, present_values
from margin_gui.figures.sweep import value_caption
from margin_gui.models.registry import PARAMETERS
from margin_gui.models.validation import Search

_SHADES = 12
_PALEST, _DARKEST, _DARKEST_GREY = (247, 250, 253), (16, 58, 112), (40, 40, 40)
_WHITE, _BLACK = "#ffffff", "#000000"  # on the map, whose shades are the same in every theme
_SMALLEST_NUMBER = 9


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    stage = stage.whole or stage
    study, is_current = shown_study(VALIDATION, stage, settings)
    found = study.found
    assert isinstance(found, Search)
    present, room = present_values(stage.scene, list(found.grid)), below_legend(width, height, 1 if width > 800 else 2)
    heading = tr("{n}-fold cross-validation", n=found.fold_errors.shape[-1])
    if not found.done.all():
        heading = tr("{name}: {done} of {total} done", name=heading, done=int(found.done.sum()), total=found.done.size)
    chart, keys = (_curve if len(present) == 1 else _heat_map)(found, present, room, heading, stage.theme)
    handle = option_handle(chart, dict(found.grid), present)
    figure = PlotFigure(width, height, layers_of([chart], keys, room), [handle])
    return figure if is_current else as_stale(figure, stage.theme)


def present_error(found: Search, present: Sequence[float]) -> float | None:
    """None unless the present model is one that the search has tried."""
    axes = list(zip(found.grid.values(), present, strict=True))
    if not all(value in values for values, value in axes):
        return None
    error = float(found.error[tuple(values.index(value) for values, value in axes)])
    return None if math.isnan(error) else error


def _curve(found: Search, present: list[float], room: Rect, heading: str, theme: Theme) -> tuple[Chart, list[Key]]:
    ((name, grid),) = found.grid.items()
    shown = found.done.copy()
    shown[[0, -1]] = True  # so that the axis has its full length from the start
    values = np.array(grid)[shown].tolist()
    series = [
        training_series(found.training_error[shown], theme)._replace(name=tr("Mean training error")),
        Series(tr("Validation error"), found.error[shown], unseen_stroke(theme)),
    ]
    chart = parameter_chart(room, values, series, present[0], theme, (heading, tr(PARAMETERS[name].symbol)))
    keys = [Key(with_value(each, values, present[0]), each.stroke) for each in series]
    if (cell := found.best_cell) is not None:
        ring = Symbol(Shape.CIRCLE, 10, Stroke(theme.measure, 2.6))
        chart.mark((math.log10(grid[cell[0]]), float(found.error[cell])), ring)
        keys.append(Key(_best_words(found), ring))
    return chart, keys


def _heat_map(found: Search, present: list[float], room: Rect, heading: str, theme: Theme) -> tuple[Chart, list[Key]]:
    xs, ys = (_edges(values) for values in found.grid.values())
    across, upright = (tr(PARAMETERS[name].symbol) for name in found.grid)
    bounds = Bounds(xs[0], xs[-1], ys[0], ys[-1])
    chart = Chart(room, bounds, theme, heading, across, upright, scales=(Scale.POWERS, Scale.POWERS))
    known = found.error[np.isfinite(found.error)].tolist() or [0.0]
    low, high = min(known), max(known)

    def rect_of(i: int, j: int) -> Rect:
        return Rect.spanning(chart.viewport.spot((xs[i], ys[j])), chart.viewport.spot((xs[i + 1], ys[j + 1])))

    size = min(SMALL + 2, rect_of(0, 0).width / 2.7, rect_of(0, 0).height / 1.5)
    numbers = []
    for i, j in np.ndindex(found.error.shape):
        # Until its turn comes, a cell has the shade of a coarser neighbour, and no number.
        coarser = [(i // step * step, j // step * step) for step in (1, 2, 4)]
        error = next((float(found.error[cell]) for cell in coarser if found.done[cell]), math.nan)
        share = (error - low) / (high - low or 1)
        if math.isnan(error):
            words, colour = MISSING, theme.muted
        else:
            chart.marks.append(Box(rect_of(i, j).grown(0.3), _shade(share, theme)))
            words, colour = _in_percent(error), _WHITE if _darkness(share) > 0.55 else _BLACK
        if found.done[i, j] and size >= _SMALLEST_NUMBER:
            numbers.append(Text(rect_of(i, j).centre, words, colour, size, bold=error == low))
    chart.marks += numbers

    tints = tuple(_shade(step / (_SHADES - 1), theme) for step in range(_SHADES))
    keys = [Key(tr("Error"), Shades(tints, percent(low), percent(high)))]
    if (cell := found.best_cell) is not None:
        chart.in_front += _outline(rect_of(*cell), _BLACK, 0)
        keys.append(Key(_best_words(found), Symbol(Shape.SQUARE, 7, Stroke(theme.ink, 2.2))))
    if theme.plain:  # a printed map has no "now"
        return chart, keys
    words = tr("Now: {model}", model=_values_words(found, present))
    if (now := present_error(found, present)) is not None:
        words = tr("{name} ({share})", name=words, share=percent(now))
    x, y = np.log10(present).tolist()
    if not (xs[0] <= x <= xs[-1] and ys[0] <= y <= ys[-1]):
        return chart, [*keys, Key(tr("{name}, off the map", name=words))]
    colour, centre = _BLACK if theme.colourless else "#d55e00", chart.viewport.spot((x, y))
    if now is None:  # between cells, where a ring would pick out a number that is not this model's
        spot = Symbol(Shape.CIRCLE, 5, Stroke(_WHITE, 1.5), colour)
        chart.mark((x, y), spot)
        return chart, [*keys, Key(words, spot)]
    ring = Rect.around(centre, rect_of(0, 0).width, rect_of(0, 0).height).grown(-1.5)
    chart.in_front += _outline(ring, colour, min(ring.width, ring.height) / 2)
    return chart, [*keys, Key(words, Symbol(Shape.CIRCLE, 7, Stroke(colour, 2.2)))]


def _edges(values: Sequence[float]) -> Floats:
    """Of the cells along one axis, as powers of ten."""
    first, last = math.log10(values[0]), math.log10(values[-1])
    half = (last - first) / (len(values) - 1) / 2
    return np.linspace(first - half, last + half, len(values) + 1)


def _darkness(share: float) -> float:
    """The root spreads out the low errors, among which the choice is made."""
    return math.sqrt(share)


def _shade(share: float, theme: Theme) -> Colour:
    """From pale to dark in one hue, so that it reads the same without colour."""
    ends = ((250, 250, 250), _DARKEST_GREY) if theme.colourless else (_PALEST, _DARKEST)
    return "#" + "".join(f"{round(a + (b - a) * _darkness(share)):02x}" for a, b in zip(*ends, strict=True))


def _outline(rect: Rect, colour: Colour, rounding: float) -> list[Box]:
    """With a white edge, to show on any shade."""
    return [Box(rect, None, Stroke(_WHITE, 5), rounding), Box(rect, None, Stroke(colour, 2.6), rounding)]


def _in_percent(error: float) -> str:
    return f"{100 * error:.1f}" if 0 < error < 0.0995 else f"{100 * error:.0f}"


def _values_words(found: Search, values: Sequence[float]) -> str:
    return ", ".join(value_caption(PARAMETERS[name], value) for name, value in zip(found.grid, values, strict=True))


def _best_words(found: Search) -> str:
    model = _values_words(found, list((found.best or {}).values()))
    words = tr("Best: {model}", model=model) if found.done.all() else tr("Best so far: {model}", model=model)
    return tr("{name} ({share})", name=words, share=percent(float(np.nanmin(found.error))))
