"""The size of text, for laying it out."""

import unicodedata
from collections.abc import Callable

SMALL, NORMAL, LARGE = 13.0, 15.0, 19.0
LINE_HEIGHT = 1.35


def _estimate(text: str, size: float, bold: bool) -> float:
    return size * sum(1 if unicodedata.east_asian_width(letter) == "W" else 0.58 for letter in text)


_measure: Callable[[str, float, bool], float] = _estimate


def use_font_metrics(measure: Callable[[str, float, bool], float]) -> None:
    """Replaces the estimate by the real font's widths, once Qt has started."""
    global _measure
    _measure = measure


def text_width(text: str, size: float, bold: bool = False) -> float:
    return _measure(text, size, bold)


def label_size(text: str, size: float, bold: bool) -> tuple[float, float]:
    """Of the backing behind a label."""
    return _measure(text, size, bold) + 6, size * LINE_HEIGHT


def elided(text: str, size: float, room: float, bold: bool = False) -> str:
    """`text` on one line, cut short with an ellipsis if it is wider than `room`."""
    text = " ".join(text[:300].split())
    while len(text) > 1 and (width := text_width(text, size, bold)) > room:
        text = text[: max(0, min(len(text) - 2, int(len(text) * room / width)))] + "…"
    return text


def wrapped(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """Lines no wider than `room`, broken at spaces, or anywhere in text that has none."""
    lines = [""]
    for letter in text:
        line = lines[-1] + letter
        if letter in " ，。：；、" or text_width(line, size, bold) <= room:
            lines[-1] = line
        else:
            cut = line.rfind(" ") + 1 if letter.isascii() and " " in line else len(line) - 1
            lines[-1:] = [line[:cut].rstrip(), line[cut:]]
    return lines
