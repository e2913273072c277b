"""A line as an equation, written and read. Typed text is parsed, never evaluated."""

import math
import re
from collections.abc import Callable, Sequence

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.line import Line
from margin_gui.core.numbers import MINUS, NUMBER_PATTERN, parse_number, plain, short

MAX_LENGTH = 200
_TERM = re.compile(
    rf"\s*(?P<signs>[+-]?\s*[+-]?)\s*"
    rf"(?P<factor>{NUMBER_PATTERN}(?:\s*/\s*{NUMBER_PATTERN})?)?\s*(?P<times>[*·×])?\s*"
    rf"(?:(?P<variable>x_?[12]|x|y)(?![\d.])\s*(?:/\s*(?P<divisor>{NUMBER_PATTERN}))?)?\s*"
)
_POSITION = {"x": 0, "x1": 0, "x_1": 0, "y": 1, "x2": 1, "x_2": 1, None: 2}


def write_sum(terms: Sequence[tuple[float, str]], number: Callable[[float], str] = short) -> str:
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


def write_equation(line: Line, digits: int = 4) -> str:
    terms = [(line.w1, "x₁"), (line.w2, "x₂"), (line.b, "")]
    return write_sum(terms, lambda value: short(value, digits)) + " = 0"


def parse_equation(text: str) -> Line:
    """`4x+7y=28`, `x1 = 3` or `y = x/2 + 1`. f is the left side minus the right; without "=", the right is 0."""
    if len(text) > MAX_LENGTH:
        raise InputError(tr("An equation can be at most {limit} characters long.", limit=MAX_LENGTH))
    left, equals, right = plain(text).partition("=")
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
