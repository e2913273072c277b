"""The points that a player takes for support vectors, and the verdict on each."""

from __future__ import annotations

from margin_gui.core.points import Points
from margin_gui.core.words import tr
from margin_gui.figures.marks import Box, Figure, Mark, Rect, Shape, Sheet, Stroke, Symbol, Symbols, Text
from margin_gui.figures.text import SMALL, text_width
from margin_gui.figures.theme import Theme, faded
from margin_gui.figures.viewport import Viewport


def picks_figure(
    points: Points, picks: frozenset[int], answer: frozenset[int] | None, viewport: Viewport, theme: Theme
) -> Figure:
    diamond = Symbol(Shape.DIAMOND, 20, Stroke(theme.yours, 2.2), faded(theme.yours, 0.1))
    marks: list[Mark] = [Symbols([viewport.spot(points.X[row])], diamond) for row in picks]
    for row in () if answer is None else picks | answer:
        assert answer is not None
        word = tr("missed") if row not in picks else tr("right") if row in answer else tr("wrong")
        x, y = viewport.spot(points.X[row])
        tag = Rect.around((x, y - (31 if row in picks else 25)), text_width(word, SMALL, bold=True) + 14, 19)
        marks.append(Box(tag, theme.measure if row in picks & answer else theme.ink, rounding=9))
        marks.append(Text(tag.centre, word, theme.ground, SMALL, bold=True))
    return Figure(viewport.area.right, viewport.area.bottom, [Sheet(marks, viewport.area)])
