"""The legend: a strip above the plot, where it can never cover a point."""

from collections.abc import Sequence
from typing import NamedTuple

from margin_gui.core.i18n import untranslated
from margin_gui.figures.marks.primitives import Box, Colour, Mark, Path, Rect, Spot, Stroke, Symbol, Symbols, Text
from margin_gui.figures.marks.text import legible, text_width
from margin_gui.figures.marks.theme import Theme

ROW_HEIGHT = 22
_SIZES = (14.0, 13.0, 12.0, 11.0, 10.0, 9.0, 8.0)
_WIDEST_BAR, _WIDEST_SHADE = 5.7, 1.3  # in sizes of the type


class Shades(NamedTuple):
    """A bar of tints, with the values at its ends."""

    tints: tuple[Colour, ...]
    low: str
    high: str


class TrueSize(NamedTuple):
    """A symbol whose size is the message, so that it does not shrink with the type."""

    symbol: Symbol


class Key(NamedTuple):
    """An entry of the legend."""

    text: str
    sample: Symbol | Stroke | Shades | TrueSize | None = None
    role: str = ""  # what a scene file knows it by, if its text changes

    @property
    def name(self) -> str:
        return self.role or untranslated(self.text)

    def width(self, size: float) -> float:
        return _sample_width(self, size) + text_width(self.text, size)


def legend_height(width: float) -> float:
    """It depends on the width alone, so that the plot stays still as entries come and go."""
    return ROW_HEIGHT * (1 if width >= 1100 else 2)


def legend_marks(keys: Sequence[Key], strip: Rect, theme: Theme) -> list[Mark]:
    return laid_out_legend(keys, strip, theme)[0]


def laid_out_legend(keys: Sequence[Key], strip: Rect, theme: Theme) -> tuple[list[Mark], dict[str, Rect]]:
    """The marks, in the largest type with which every entry fits, and the entries' places by their names.

    Where type may not shrink so far, it rises above the strip.
    """
    keys = sorted(keys, key=lambda key: isinstance(key.sample, Shades))
    for size in map(legible, _SIZES):
        rows = _rows(keys, size, strip.width)
        if len(rows) * size * 1.5 <= strip.height:
            break
    row_height = min(ROW_HEIGHT, max(strip.height / len(rows), 1.45 * legible(0)))
    marks: list[Mark] = []
    places = {}
    for number, row in enumerate(rows):
        y = strip.bottom - (len(rows) - number - 0.5) * row_height
        for key, x in row:
            left = strip.left + x
            marks += entry_marks(key, left, y, size, theme)
            places[key.name] = Rect(left - 3, y - row_height / 2, left + key.width(size) + 3, y + row_height / 2)
    return marks, places


def legend_block(keys: Sequence[Key], corner: Spot, right: float, theme: Theme) -> tuple[list[Mark], float]:
    """Takes as many rows as it needs under `corner`, without shrinking its type. Gives its height too."""
    if not keys:
        return [], 0
    keys, (left, top) = sorted(keys, key=lambda key: isinstance(key.sample, Shades)), corner
    size = legible(_SIZES[1])
    height = (1.5 * size + 0.5) * len(_rows(keys, size, right - left))
    return legend_marks(keys, Rect(left, top, right, top + height), theme), height


def _rows(keys: Sequence[Key], size: float, room: float) -> list[list[tuple[Key, float]]]:
    rows: list[list[tuple[Key, float]]] = [[]]
    x = 0.0
    for key in keys:
        width = key.width(size)
        if x + width > room and rows[-1]:
            rows.append([])
            x = 0
        rows[-1].append((key, x))
        x += width + size
    return rows


def _sample_width(key: Key, size: float) -> float:
    sample = key.sample
    if sample is None:
        return 0
    if isinstance(sample, Shades):
        return _bar_width(sample, size) + text_width(sample.low + sample.high, size) + size * 1.1
    if isinstance(sample, TrueSize):
        return 2 * sample.symbol.radius + 0.4 * size
    return size * (1.4 if isinstance(sample, Symbol) else 2)


def _bar_width(shades: Shades, size: float) -> float:
    return size * min(_WIDEST_BAR, _WIDEST_SHADE * len(shades.tints))


def entry_marks(key: Key, x: float, y: float, size: float, theme: Theme) -> list[Mark]:
    sample = key.sample
    name = Text((x + _sample_width(key, size), y), key.text, theme.ink, size, anchor=0)
    if sample is None:
        return [name]
    if isinstance(sample, Symbol):
        return [Symbols([(x + size / 2, y)], sample._replace(radius=min(sample.radius, size / 2))), name]
    if isinstance(sample, TrueSize):
        return [Symbols([(x + sample.symbol.radius, y)], sample.symbol), name]
    if isinstance(sample, Stroke):
        return [Path([(x, y), (x + 1.6 * size, y)], sample), name]
    left = x + text_width(key.text + sample.low, size) + size * 0.8
    bar = Rect(left, y - size / 2, left + _bar_width(sample, size), y + size / 2)
    step = bar.width / len(sample.tints)
    cells = [bar._replace(left=left + i * step, right=left + (i + 1) * step) for i in range(len(sample.tints))]
    return [
        name._replace(spot=(x, y)),
        *map(Box, cells, sample.tints),
        Box(bar, stroke=Stroke(theme.rule)),
        Text((bar.left - size * 0.3, y), sample.low, theme.muted, size, anchor=1),
        Text((bar.right + size * 0.3, y), sample.high, theme.muted, size, anchor=0),
    ]
