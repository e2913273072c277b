"""A line as an equation, written and read. Typed text is parsed, never evaluated."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import MINUS, NUMBER_PATTERN, exact, parse_number, plain, short
from margin_gui.core.points import Points

MAX_LENGTH = 200
FLOAT_DIGITS = 17  # enough to write any float exactly
_BRACKETED = re.compile(r"\((\d+/\d+)\)")
_TERM = re.compile(
    rf"\s*(?P<signs>[+-]?\s*[+-]?)\s*"
    rf"(?P<factor>{NUMBER_PATTERN}(?:\s*/\s*{NUMBER_PATTERN})?)?\s*(?P<times>[*·×])?\s*"
    rf"(?:(?P<variable>x_?[12]|x|y)(?![\d.])\s*(?:/\s*(?P<divisor>{NUMBER_PATTERN}))?)?\s*"
)
_POSITION = {"x": 0, "x1": 0, "x_1": 0, "y": 1, "x2": 1, "x_2": 1, None: 2}


def write_sum(terms: Sequence[tuple[Any, str]], number: Callable[[Any], str] = short) -> str:
    """Terms such as (−1, "x₂") joined with their signs, leaving out zero terms and factors of 1."""
    text = ""
    for factor, symbol in terms:
        if factor == 0:
            continue
        size = number(abs(factor))
        if symbol and "/" in size:
            size = f"({size})"
        sign = MINUS if factor < 0 else "+"
        text += f" {sign} " if text else sign.strip("+")
        text += symbol if symbol and size == "1" else size + symbol
    return text or "0"


def write_equation(line: Line, points: Points, digits: int = 4, level: float = 0.0) -> str:
    """Of the line f = `level`."""
    terms = [(line.w1, "x₁"), (line.w2, "x₂"), (line.b, "")]
    number = number_writer(line, points, digits, level=level)
    return f"{write_sum(terms, number)} = {number(level)}"


def number_writer(
    line: Line, points: Points, digits: int = 4, usual: Callable[..., str] = short, level: float = 0.0
) -> Callable[[float], str]:
    """Writes w₁, w₂, b and `level` with the fewest digits, from `digits` up, that read back as this boundary."""
    if not len(points):
        return partial(usual, digits=digits)
    # Rounding changes f most at a corner of the points' box, and can change the class only of a point near the line.
    (left, bottom), (right, top) = points.extent
    corners = np.array([(left, bottom), (left, top), (right, bottom), (right, top)])
    near = np.abs(line.decision(points.X, points.reach) - level) <= _allowed_error(line.decision(corners) - level).max()
    places = np.vstack([corners, points.X[near.nonzero()[0]]])
    rounding = line.rounding_at(level, points.extent)
    f = line.decision(places) - level + rounding

    def keeps_line(number: Callable[[float], str]) -> bool:
        w1, w2, b, written_level = (parse_number(number(value)) for value in (line.w1, line.w2, line.b, level))
        return is_same_classifier(Line(w1, w2, b).decision(places) - written_level + rounding, f)

    if keeps_line(shortest := partial(usual, digits=digits)):
        return shortest
    # Fractions next: no decimals of 2/3 keep a point exactly on the line.
    longer = (partial(exact, digits=count) for count in range(digits, FLOAT_DIGITS))
    return next(filter(keeps_line, longer), partial(short, digits=FLOAT_DIGITS))


def is_same_classifier(written: Floats, f: Floats) -> bool:
    """Whether the scores from a rounded equation give every point its class, and its f as closely as it is drawn."""
    return bool((((written >= 0) == (f >= 0)) & (np.abs(written - f) <= _allowed_error(f))).all())


def _allowed_error(f: Floats) -> Floats:
    """Under a pixel of the picture, and little beside the margins at f = ±1."""
    return min(2e-3 * float(np.abs(f).max()), 0.02) + 1e-5 * np.abs(f)


def wrapped_equation(equation: str, fits: Callable[[str], bool]) -> list[str]:
    """Lines break between terms only."""
    first, *terms = re.split(f" (?=[+{MINUS}] )", equation)
    lines = [first]
    for term in terms:
        if fits(f"{lines[-1]} {term}"):
            lines[-1] += f" {term}"
        else:
            lines.append(term)
    return lines


def parse_equation(text: str) -> Line:
    """`4x+7y=28`, `x1 = 3` or `y = x/2 + 1`. f is the left side minus the right; without "=", the right is 0."""
    if len(text) > MAX_LENGTH:
        raise InputError(tr("An equation can be at most {limit} characters long.", limit=MAX_LENGTH))
    left, equals, right = _BRACKETED.sub(r" \1 ", plain(text)).partition("=")
    w1, w2, b = (a - b for a, b in zip(_parse_side(left), _parse_side(right if equals else "0"), strict=True))
    return drawable(Line.of((w1, w2), b))


def drawable(line: Line) -> Line:
    if not line.exists:
        raise InputError(tr("With w₁ = w₂ = 0 there is no line."))
    return line


def _parse_side(side: str) -> list[float]:
    totals = [0.0, 0.0, 0.0]
    position = 0
    while True:
        term = _TERM.match(side, position)
        if (
            term is None
            or not (term["factor"] or term["variable"])
            or (term["times"] and not (term["factor"] and term["variable"]))
            or (position > 0 and not term["signs"].strip())
        ):
            raise InputError(tr("Type a straight line, such as 4x + 7y = 28 or x1 = 3."))
        factor = parse_number("".join((term["factor"] or "1").split()))
        factor *= parse_number(f"1/{term['divisor']}") if term["divisor"] else 1
        totals[_POSITION[term["variable"]]] += math.copysign(factor, (-1) ** term["signs"].count("-"))
        position = term.end()
        if position == len(side):
            return totals
