"""Sums as LaTeX, to paste into maths mode. They need no package, and carry every digit that the boundary needs."""

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.equation import FLOAT_DIGITS, is_same_classifier, number_writer, write_sum
from margin_gui.core.line import Line
from margin_gui.core.numbers import MINUS, exact, parse_number
from margin_gui.core.points import Points

LEAST_DIGITS = 6

Rounding: TypeAlias = Callable[[float], float]


def latex_sum(terms: Sequence[tuple[float, str]], digits: int) -> str:
    return write_sum(terms, lambda value: latex_number(exact(float(value), digits))).replace(MINUS, "-")


def latex_number(text: str) -> str:
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text.replace(MINUS, "-"))
    return re.sub(r"e\+?(-?\d+)", r" \\times 10^{\1}", text)


def line_latex(line: Line, points: Points) -> str:
    number = number_writer(line, points, LEAST_DIGITS, usual=exact)
    terms = [(line.w1, "x_1"), (line.w2, "x_2"), (line.b, "")]
    return write_sum(terms, lambda value: latex_number(number(value))).replace(MINUS, "-") + " = 0"


def digits_for(f: Floats, scores: Callable[[Rounding], Floats]) -> int | None:
    """The fewest digits that keep the points' f, if any do. `scores` works f out from numbers rounded as it is told."""
    for digits in range(LEAST_DIGITS, FLOAT_DIGITS + 1):
        if keeps_scores(scores(lambda value: parse_number(exact(float(value), digits))), f):  # noqa: B023
            return digits
    return None


def keeps_scores(written: Floats, f: Floats) -> bool:
    """A point on a curve may miss it by the computer's own rounding."""
    on_curve = (f == 0) & (np.abs(written) <= 1e-12 * np.abs(f).max())
    return is_same_classifier(np.where(on_curve, 0.0, written), f)
