"""The size of text, for laying it out."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

SMALL, NORMAL, LARGE = 13.0, 15.0, 19.0
LINE_HEIGHT = 1.35


class Lettering(NamedTuple):
    """How an export sets its text. The screen has the default."""

    serif: bool = False
    least_size: float = 0.0  # smaller text is measured and printed at this size


SCREEN_LETTERING = Lettering()
_lettering = ContextVar("lettering", default=SCREEN_LETTERING)
lettering = _lettering.get


@contextmanager
def lettered(chosen: Lettering) -> Iterator[None]:
    """For measuring and painting in this thread. A generator must not yield inside it."""
    token = _lettering.set(chosen)
    try:
        yield
    finally:
        _lettering.reset(token)


def legible(size: float) -> float:
    return max(size, lettering().least_size)


def _estimate(text: str, size: float, bold: bool) -> float:
    return size * sum(1 if unicodedata.east_asian_width(letter) == "W" else 0.58 for letter in text)


_measure: Callable[[str, float, bool], float] = _estimate


def use_font_metrics(measure: Callable[[str, float, bool], float]) -> None:
    """Replaces the estimate by the real font's widths, once Qt has started."""
    global _measure
    _measure = measure


def text_width(text: str, size: float, bold: bool = False) -> float:
    return _measure(text, legible(size), bold)


def label_size(text: str, size: float, bold: bool) -> tuple[float, float]:
    """Of the backing behind a label."""
    return text_width(text, size, bold) + 6, legible(size) * LINE_HEIGHT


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
