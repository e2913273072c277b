"""What the side plots share: a chart, the layout of several, and their drag handles."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.line import Line
from margin_gui.core.scene import Bounds
from margin_gui.figures.marks import axes
from margin_gui.figures.marks.legend import ROW_HEIGHT, Key, legend_marks
from margin_gui.figures.marks.primitives import Figure, Mark, PaintLayer, Path, Rect, Spot, Stroke, Symbol, Symbols
from margin_gui.figures.marks.text import SMALL, text_width
from margin_gui.figures.marks.theme import Theme
from margin_gui.figures.marks.viewport import Viewport

_HEADING_HEIGHT = 26
_TITLE_ROOM = 24  # of the left margin, which a chart without an upright title does not need
_FAR = 1e4  # figure units; Qt draws nothing, or slowly, far beyond the screen


class Change(NamedTuple):
    """What a drag asks for."""

    line: Line | None = None
    shift: tuple[float, float] | None = None  # of the softmax vectors


class Handle(NamedTuple):
    spot: Spot
    drag: Callable[[Spot], Change]
    area: Rect | None = None  # a press anywhere in here takes the handle


class Dots(NamedTuple):
    """Where a chart shows which rows of the scene."""

    spots: Floats
    rows: Rows


@dataclass(frozen=True)
class PlotFigure(Figure):
    handles: Sequence[Handle] = ()
    dots: Sequence[Dots] = ()
    bounds: Bounds | None = None  # to hold during a drag
    better_model: str = ""  # one that has something to plot


class Chart:
    def __init__(self, cell: Rect, bounds: Bounds, theme: Theme, heading: str, x_title: str, y_title: str = "") -> None:
        self.theme = theme
        self.area = area = chart_area(cell, bool(heading), bool(y_title))
        if not y_title:  # long tick labels need some of the title's room back
            self.area = area._replace(left=max(area.left, cell.left + 8 + _tick_width(Viewport(area, bounds))))
        self.viewport = Viewport(self.area, bounds)
        self.backdrop: Sequence[Mark] = ()  # its picture is kept for as long as it is the same object
        self.marks: list[Mark] = []
        self.in_front: list[Mark] = []  # may overhang the frame
        self._cell, self._heading, self._titles = cell, heading, (x_title, y_title)

    def spots(self, xs: Floats, ys: Floats) -> Floats:
        return np.clip(self.viewport.spots(np.column_stack([xs, ys]).astype(float)), -_FAR, _FAR)

    def curve(self, xs: Floats, ys: Floats, stroke: Stroke) -> Floats:
        spots = self.spots(xs, ys)
        self.marks.append(Path(spots, stroke))
        return spots

    def mark(self, point: Sequence[float] | Floats, symbol: Symbol) -> None:
        self.in_front.append(Symbols([self.area.nearest(self.viewport.spot(point))], symbol))

    def layers(self) -> list[PaintLayer]:
        heading = axes.heading_mark(self._heading, self._cell, self.area, self.theme)
        return [
            PaintLayer(_axes_marks(self.viewport, *self._titles, self.theme), self._cell, steady=True),
            PaintLayer(self.backdrop, self.area, steady=True),
            PaintLayer(self.marks, self.area),
            PaintLayer([heading, *self.in_front], self._cell),
        ]


_axes_marks = lru_cache(maxsize=12)(axes.axes_marks)
_legend_marks = lru_cache(maxsize=2)(legend_marks)


@lru_cache(maxsize=12)
def _tick_width(viewport: Viewport) -> float:
    ticks = axes.ticks_of(viewport)[1]
    widest = max((text_width(ticks.label(value), SMALL) for value in ticks.values), default=0)
    return min(widest, viewport.area.width / 2 + _TITLE_ROOM)


def chart_area(cell: Rect, has_heading: bool, has_y_title: bool) -> Rect:
    outer = cell._replace(left=cell.left - (0 if has_y_title else _TITLE_ROOM))
    return axes.plot_area(outer, _HEADING_HEIGHT if has_heading else 8)


def is_low(width: float, height: float) -> bool:
    """As in the drawer, where charts go side by side."""
    return height < 380 or width > 2.4 * height


def cells(width: float, height: float, columns: int, rows: int = 1, legend: bool = True) -> list[Rect]:
    """Row by row, below the legend."""
    top = ROW_HEIGHT + 4 if legend else 2
    xs, ys = np.linspace(0, width, columns + 1).tolist(), np.linspace(top, height, rows + 1).tolist()
    return [Rect(xs[i], ys[j], xs[i + 1], ys[j + 1]) for j in range(rows) for i in range(columns)]


def two_cells(width: float, height: float, share: float, legend: bool = True) -> list[Rect]:
    """One above the other, or side by side with this share of the width for the first."""
    if not is_low(width, height):
        return cells(width, height, 1, 2, legend)
    whole = cells(width, height, 1, 1, legend)[0]
    return [whole._replace(right=share * width), whole._replace(left=share * width)]


def layers_of(charts: Sequence[Chart], keys: Sequence[Key], width: float) -> list[PaintLayer]:
    strip = Rect(charts[0].area.left, 4, width - 4, 4 + ROW_HEIGHT)
    legend = PaintLayer(_legend_marks(tuple(keys), strip, charts[0].theme), strip.grown(4), steady=True)
    return [*(layer for chart in charts for layer in chart.layers()), legend]


def axis_span(low: float, high: float) -> float:
    """1 where the values differ too little to scale an axis by."""
    return high - low if high - low > 1e-200 else 1.0


def rounded_up(value: float) -> float:
    """Axes grow in steps of √2, so that they stand still through most of a drag."""
    return float(2 ** (math.ceil(2 * math.log2(value)) / 2))
