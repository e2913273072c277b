"""The size of text and of its $…$ formulas, for laying it out."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from margin_gui.core.notes import MAX_FORMULAS, Span, spans
from margin_gui.figures.marks.primitives import Rect

SMALL, NORMAL, LARGE = 13.0, 15.0, 19.0
LINE_HEIGHT = 1.35
MIDDLE = 0.35  # of a digit, above the baseline, in ems
NO_VARIABLE = "\u2060"  # keeps the next letter upright, and is never printed


class Lettering(NamedTuple):
    """How an export sets its text. The screen has the default."""

    serif: bool = False
    least_size: float = 0.0  # smaller text is measured and printed at this size
    mark_scale: float = 1.0  # of the points, which their numbers stand close to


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


def upright(name: str) -> str:
    """The serif face sets a lone letter as a variable, but that of a class named C is none."""
    if not lettering().serif:
        return name
    return "".join(
        span.source if span.is_formula else re.sub(r"(?<![^\W\d_])(?=[^\W\d_])", NO_VARIABLE, span.source)
        for span in spans(name)
    )


def _estimate(text: str, size: float, bold: bool) -> float:
    return size * sum(1 if unicodedata.east_asian_width(letter) == "W" else 0.58 for letter in text)


_measure: Callable[[str, float, bool], float] = _estimate
_formula_box: Callable[[str], Rect | None] | None = None  # without Qt, none can be set


def use_font_metrics(measure: Callable[[str, float, bool], float], formula: Callable[[str], Rect | None]) -> None:
    """Replaces the estimates by the real font's widths and the formulas' boxes, once Qt has started."""
    global _measure, _formula_box
    _measure, _formula_box = measure, formula


def pieces(text: str) -> Iterator[tuple[str, Rect | None]]:
    """Words, and formulas with their boxes in ems from the baseline. A formula that cannot be set stays as typed."""
    formulas = 0
    for span in spans(text):
        formulas += span.is_formula
        box = _formula_box(span.text) if span.is_formula and _formula_box and formulas <= MAX_FORMULAS else None
        if span.text:
            yield span.source if span.is_formula and not box else span.text, box


def text_width(text: str, size: float, bold: bool = False) -> float:
    size = legible(size)
    if "$" not in text:
        return _measure(text, size, bold)
    return sum(box.width * size if box else _measure(piece, size, bold) for piece, box in pieces(text))


def text_height(text: str, size: float) -> float:
    """Of a line that is centred on its digits. A tall formula adds to it."""
    boxes = [box for _, box in pieces(text) if box] if "$" in text else ()
    return legible(size) * max([LINE_HEIGHT, *(2 * max(-box.top - MIDDLE, box.bottom + MIDDLE) for box in boxes)])


def label_size(text: str, size: float, bold: bool) -> tuple[float, float]:
    """Of the backing behind a label."""
    return text_width(text, size, bold) + 6, text_height(text, size)


def letters(text: str) -> list[str]:
    """The pieces between which a text may be cut. A formula is one."""
    if "$" not in text:
        return list(text)
    found: list[str] = []
    for span in spans(text):
        found += [span.source] if span.is_formula else [Span(letter).source for letter in span.text]
    return found


def elided(text: str, size: float, room: float, bold: bool = False) -> str:
    """`text` on one line, cut short with an ellipsis if it is wider than `room`."""
    text = " ".join(text[:300].split())
    while (width := text_width(text, size, bold)) > room and len(parts := letters(text)) > 1:
        text = "".join(parts[: max(0, min(len(parts) - 2, int(len(parts) * room / width)))]) + "…"
    return text


def wrapped(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """Lines no wider than `room`, broken at spaces, or anywhere in text that has none."""
    lines: list[list[str]] = [[]]
    for letter in letters(text):
        line = lines[-1]
        line.append(letter)
        if len(line) > 1 and letter not in " ，。：；、" and text_width("".join(line), size, bold) > room:
            cut = len(line) - (line[::-1].index(" ") if letter.isascii() and " " in line else 1)
            lines[-1:] = [line[:cut], line[cut:]]
    return ["".join(line).rstrip() for line in lines]
