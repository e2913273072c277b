"""The legend: a strip above the plot, where it can never cover a point."""

from collections.abc import Sequence
from typing import NamedTuple

from margin_gui.figures.marks.primitives import Box, Colour, Mark, Path, Rect, Stroke, Symbol, Symbols, Text
from margin_gui.figures.marks.text import text_width
from margin_gui.figures.marks.theme import Theme

ROW_HEIGHT = 22
_SIZES = (14.0, 13.0, 12.0, 11.0, 10.0, 9.0, 8.0)
_BAR_WIDTH = 110


class Key(NamedTuple):
    """An entry of the legend."""

    text: str
    sample: Symbol | Stroke | tuple[Colour, ...]  # the last is a colour bar from 0 to 1


def legend_height(width: float) -> float:
    """It depends on the width alone, so that the plot stays still as entries come and go."""
    return ROW_HEIGHT * (1 if width >= 800 else 2)


def legend_marks(keys: Sequence[Key], strip: Rect, theme: Theme) -> list[Mark]:
    """Uses the largest type with which every entry fits."""
    for size in _SIZES:
        rows = _rows(keys, size, strip.width)
        if len(rows) * size * 1.5 <= strip.height:
            break
    row_height = min(ROW_HEIGHT, strip.height / len(rows))
    marks: list[Mark] = []
    for number, row in enumerate(rows):
        y = strip.bottom - (len(rows) - number - 0.5) * row_height
        for key, x in row:
            marks += _entry(key, strip.left + x, y, size, theme)
    return marks


def _rows(keys: Sequence[Key], size: float, room: float) -> list[list[tuple[Key, float]]]:
    rows: list[list[tuple[Key, float]]] = [[]]
    x = 0.0
    for key in keys:
        width = _sample_width(key) + text_width(key.text, size)
        if x + width > room and rows[-1]:
            rows.append([])
            x = 0
        rows[-1].append((key, x))
        x += width + size * 1.15
    return rows


def _sample_width(key: Key) -> float:
    return 21 if isinstance(key.sample, Symbol) else 28 if isinstance(key.sample, Stroke) else _BAR_WIDTH + 34


def _entry(key: Key, x: float, y: float, size: float, theme: Theme) -> list[Mark]:
    sample = key.sample
    name = Text((x + _sample_width(key), y), key.text, theme.ink, size, anchor=0)
    if isinstance(sample, Symbol):
        return [Symbols([(x + 8, y)], sample._replace(radius=min(sample.radius, 7))), name]
    if isinstance(sample, Stroke):
        return [Path([(x, y), (x + 22, y)], sample), name]
    left = x + text_width(key.text, size) + 21
    bar, step = Rect(left, y - 6, left + _BAR_WIDTH, y + 6), _BAR_WIDTH / len(sample)
    return [
        name._replace(spot=(x, y)),
        *(Box(bar._replace(left=left + i * step, right=left + (i + 1) * step), tint) for i, tint in enumerate(sample)),
        Box(bar, stroke=Stroke(theme.rule)),
        Text((bar.left - 4, y), "0", theme.muted, size, anchor=1),
        Text((bar.right + 4, y), "1", theme.muted, size, anchor=0),
    ]
