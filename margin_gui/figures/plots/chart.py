"""What the side plots share: a chart, the layout of several, and their drag handles."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.geometry.line import Line
from margin_gui.core.numbers import SUPERSCRIPTS, short
from margin_gui.core.scene import Bounds, Options
from margin_gui.figures.canvas.notices import NothingToPlot
from margin_gui.figures.marks import axes
from margin_gui.figures.marks.legend import ROW_HEIGHT, Key, legend_marks
from margin_gui.figures.marks.primitives import (
    Colour,
    Figure,
    Mark,
    PaintLayer,
    Path,
    Rect,
    Shape,
    Spot,
    Stroke,
    Symbol,
    Symbols,
    Text,
)
from margin_gui.figures.marks.text import NORMAL, SMALL, label_size, text_width
from margin_gui.figures.marks.theme import Theme
from margin_gui.figures.marks.viewport import Viewport

_HEADING_HEIGHT = 26
_TITLE_ROOM = 24  # of the left margin, which a chart without an upright title does not need
_GUTTER = 6  # beside an axis that has no numbers
_TRACE_STEP, _LABEL_GAP = 4, 3
_FAR = 1e4  # figure units; Qt draws nothing, or slowly, far beyond the screen


class Change(NamedTuple):
    """What a drag asks for."""

    line: Line | None = None
    shift: tuple[float, float] | None = None  # of the softmax vectors
    threshold: float | None = None
    options: Options | None = None  # of the model


class Handle(NamedTuple):
    spot: Spot
    drag: Callable[[Spot], Change]
    area: Rect | None = None  # a press anywhere in here takes the handle
    step: Callable[[int, int], Change] | None = None  # for an arrow key, right and up; else that is a short drag


class Scale(Enum):
    """How an axis is numbered."""

    LINEAR = auto()
    WHOLE = auto()
    PERCENT = auto()
    POWERS = auto()  # its coordinate is log₁₀ of the number


class _Percents(axes.Ticks):
    def label(self, value: float) -> str:
        return f"{short(100 * value)}%"


class _Powers(axes.Ticks):
    def label(self, value: float) -> str:
        power = round(value)
        return short(10.0**power) if abs(power) <= 3 else "10" + short(power).translate(SUPERSCRIPTS)


class Dots(NamedTuple):
    """Where a chart shows which rows of the scene."""

    spots: Floats
    rows: Rows


@dataclass(frozen=True)
class PlotFigure(Figure):
    handles: Sequence[Handle] = ()
    dots: Sequence[Dots] = ()
    bounds: Bounds | None = None  # to hold during a drag
    refusal: NothingToPlot | None = None  # the figure then only says why


class Chart:
    """Axes in a `cell`. With None for a title, that axis has no numbers either: a neighbour shows them for both."""

    def __init__(
        self,
        cell: Rect,
        bounds: Bounds,
        theme: Theme,
        heading: str,
        x_title: str | None,
        y_title: str | None = "",
        scales: tuple[Scale, Scale] = (Scale.LINEAR, Scale.LINEAR),
    ) -> None:
        self.theme, self._scales = theme, scales
        area = chart_area(cell, bool(heading), bool(y_title))
        if x_title is None:
            area = area._replace(bottom=max(cell.bottom - _GUTTER, area.bottom))
        if y_title is None:
            area = area._replace(left=cell.left + _GUTTER)
        elif not y_title and scales[0] is Scale.LINEAR:  # long tick labels need some of the title's room back
            area = area._replace(left=max(area.left, cell.left + 8 + _tick_width(Viewport(area, bounds))))
        self.area, self.viewport = area, Viewport(area, bounds)
        self.backdrop: Sequence[Mark] = ()  # its picture is kept for as long as it is the same object
        self.marks: list[Mark] = []
        self.in_front: list[Mark] = []  # may overhang the frame
        self.taken: list[Rect] = []  # by text
        self._cell, self._heading, self._titles = cell, heading, (x_title, y_title)

    def align_with(self, other: Self) -> None:
        """Gives two charts that stand one above the other the same left edge."""
        left = max(self.area.left, other.area.left)
        for chart in (self, other):
            chart.area = chart.area._replace(left=left)
            chart.viewport = Viewport(chart.area, chart.viewport.bounds)

    def spots(self, xs: Floats, ys: Floats) -> Floats:
        return np.clip(self.viewport.spots(np.column_stack([xs, ys]).astype(float)), -_FAR, _FAR)

    def curve(self, xs: Floats, ys: Floats, stroke: Stroke) -> Floats:
        spots = self.spots(xs, ys)
        self.marks.append(Path(spots, stroke))
        return spots

    def mark(self, point: Sequence[float] | Floats, symbol: Symbol) -> None:
        self.in_front.append(Symbols([self.area.nearest(self.viewport.spot(point))], symbol))

    def label(self, text: str, colour: Colour, places: Iterable[tuple[Spot, Spot]], size: float = NORMAL) -> None:
        """Takes the first place that is clear of all that is drawn so far, if there is one.

        A place is a spot, and the unit direction in which the label stands off it.
        """
        drawn = [*self.marks, *self.in_front]
        lines = np.vstack([_traced(np.asarray(mark.spots)) for mark in drawn if isinstance(mark, Path)])
        symbols = [mark for mark in drawn if isinstance(mark, Symbols)]
        width, height = label_size(text, size, True)
        for (x, y), (dx, dy) in places:
            reach = abs(dx) * width / 2 + abs(dy) * height / 2 + _LABEL_GAP
            rect = Rect.around((x + dx * reach, y + dy * reach), width, height)
            if self.area.overlap(rect) != rect or rect.covers(lines).any() or any(map(rect.overlap, self.taken)):
                continue
            if not any(rect.grown(mark.symbol.radius).covers(np.asarray(mark.spots)).any() for mark in symbols):
                self.taken.append(rect)
                self.marks.append(Text(rect.centre, text, colour, size, bold=True))
                return

    def layers(self) -> list[PaintLayer]:
        heading = axes.heading_mark(self._heading, self._cell, self.area, self.theme)
        return [
            PaintLayer(_axes_marks(self.viewport, *self._titles, self.theme, self._scales), self._cell, steady=True),
            PaintLayer(self.backdrop, self.area, steady=True),
            PaintLayer(self.marks, self.area),
            PaintLayer([heading, *self.in_front], self._cell),
        ]


_legend_marks = lru_cache(maxsize=2)(legend_marks)


@lru_cache(maxsize=12)
def _axes_marks(
    viewport: Viewport, x_title: str | None, y_title: str | None, theme: Theme, scales: tuple[Scale, Scale]
) -> list[Mark]:
    def is_wanted(text: Text) -> bool:
        return (x_title if text.spot[1] > viewport.area.bottom + 1 else y_title) is not None

    across, upright = map(_numbered, axes.ticks_of(viewport), scales)
    marks = axes.axes_marks(viewport, x_title or "", y_title or "", theme, not theme.plain, ticks=(across, upright))
    return [mark for mark in marks if not isinstance(mark, Text) or is_wanted(mark)]


def _numbered(ticks: axes.Ticks, scale: Scale) -> axes.Ticks:
    if scale in (Scale.WHOLE, Scale.POWERS):
        whole = [value for value in ticks.values if math.isclose(value, round(value), abs_tol=1e-9)]
        ticks = axes.Ticks(max(ticks.step, 1), whole, 0)
    return {Scale.PERCENT: _Percents, Scale.POWERS: _Powers}.get(scale, axes.Ticks)(*ticks)


@lru_cache(maxsize=12)
def _tick_width(viewport: Viewport) -> float:
    ticks = axes.ticks_of(viewport)[1]
    widest = max((text_width(ticks.label(value), SMALL) for value in ticks.values), default=0)
    return min(widest, viewport.area.width / 2 + _TITLE_ROOM)


def _traced(path: Floats) -> Floats:
    """Closely spaced spots along a path."""
    lengths = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
    at = np.arange(0, min(lengths[-1], _FAR), _TRACE_STEP)
    return np.column_stack([np.interp(at, lengths, part) for part in path.T])


def chart_area(cell: Rect, has_heading: bool, has_y_title: bool) -> Rect:
    outer = cell._replace(left=cell.left - (0 if has_y_title else _TITLE_ROOM))
    return axes.plot_area(outer, _HEADING_HEIGHT if has_heading else 8)


def is_wide(cell: Rect) -> bool:
    """Whether two charts go side by side in it, not one above the other."""
    return cell.width > max(1.7 * cell.height, 520)


def below_legend(width: float, height: float, rows: int) -> Rect:
    return Rect(0, rows * ROW_HEIGHT + 4, width, height)


def side_by_side(cell: Rect, share: float) -> tuple[Rect, Rect]:
    """The first has this share of the width."""
    split = cell.left + share * cell.width
    return cell._replace(right=split), cell._replace(left=split)


def stacked(cell: Rect, share: float) -> tuple[Rect, Rect]:
    split = cell.top + share * cell.height
    return cell._replace(bottom=split), cell._replace(top=split)


def layers_of(charts: Sequence[Chart], keys: Sequence[Key], room: Rect) -> list[PaintLayer]:
    """The legend goes above the charts' `room`."""
    strip = Rect(charts[0].area.left if room.width > 600 else 10, 4, room.right - 4, room.top)
    legend = PaintLayer(_legend_marks(tuple(keys), strip, charts[0].theme), strip.grown(4), steady=True)
    return [*(layer for chart in charts for layer in chart.layers()), legend]


def swatch(colour: Colour) -> Symbol:
    """Stands for a shade in the legend."""
    return Symbol(Shape.SQUARE, 7, fill=colour)


def axis_span(low: float, high: float) -> float:
    """1 where the values differ too little to scale an axis by."""
    return high - low if high - low > 1e-200 else 1.0


def rounded_up(value: float) -> float:
    """Axes grow in steps of √2, so that they stand still through most of a drag."""
    return float(2 ** (math.ceil(2 * math.log2(value)) / 2))
