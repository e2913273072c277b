"""Sums as LaTeX, to paste into maths mode. They need no package, and carry every digit that the boundary needs."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.geometry.equation import FLOAT_DIGITS, is_same_classifier, number_writer, write_sum
from margin_gui.core.geometry.line import Line
from margin_gui.core.numbers import MINUS, exact, parse_number
from margin_gui.core.points import Points
from margin_gui.models.losses import softmax
from margin_gui.models.multiclass import MulticlassFit

LEAST_DIGITS = 6
_ROW_LETTERS = 68  # about the width of an article's text
_BETWEEN_TERMS = re.compile(r" (?=[-+] |\\quad K)(?![^(]*\))")  # and not within brackets
_UNPRINTED = re.compile(r"\\[a-z]+|[{}_^]")
_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)

Rounding: TypeAlias = Callable[[float], float]


def latex_sum(terms: Sequence[tuple[float, str]], digits: int) -> str:
    return write_sum(terms, lambda value: latex_number(exact(float(value), digits))).replace(MINUS, "-")


def latex_number(text: str) -> str:
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text.replace(MINUS, "-"))
    return re.sub(r"e\+?(-?\d+)", r" \\times 10^{\1}", text)


def in_full(value: float) -> str:
    return latex_number(repr(float(value) + 0.0).removesuffix(".0"))


def line_latex(line: Line, points: Points, threshold: float = 0.0) -> str:
    number = number_writer(line, points, LEAST_DIGITS, usual=exact, level=threshold)
    left = write_sum(line_terms(line), lambda value: latex_number(number(value))).replace(MINUS, "-")
    return f"{left} = {latex_number(number(threshold))}"


def line_terms(line: Line) -> list[tuple[float, str]]:
    return [(line.w1, "x_1"), (line.w2, "x_2"), (line.b, "")]


def rounded_line(line: Line, rounded: Rounding) -> Line:
    return Line(rounded(line.w1), rounded(line.w2), rounded(line.b))


def fewest_digits(are_enough: Callable[[Rounding], bool]) -> int | None:
    for digits in range(LEAST_DIGITS, FLOAT_DIGITS + 1):
        if are_enough(lambda value: parse_number(exact(float(value), digits))):  # noqa: B023
            return digits
    return None


def digits_for(f: Floats, scores: Callable[[Rounding], Floats], threshold: float = 0.0) -> int | None:
    """The fewest digits that keep the points' f, if any do. `scores` works f out from numbers rounded as it is told."""
    return fewest_digits(lambda rounded: keeps_scores(scores(rounded) - threshold, f - threshold))


def keeps_classes(fit: MulticlassFit, written: Floats) -> bool:
    """Whether these scores, a row for each fitted class, give the points their classes and probabilities."""
    assert fit.own_verdict
    scores = fit.own_verdict.scores[list(fit.fitted)]
    is_close = np.abs(softmax(written) - softmax(scores)).max() <= 1e-4
    return bool(is_close and (written.argmax(axis=0) == scores.argmax(axis=0)).all())


def machine_lines(fit: MulticlassFit) -> list[str]:
    """The f of each straight machine. The machines' f are compared, so they share the digits that keep the winners."""
    assert fit.own_verdict
    X, winner = fit.points.X, fit.own_verdict.winner
    lines = {machine: each.line for machine, each in fit.machines.items() if each.line}

    def are_enough(rounded: Rounding) -> bool:
        read = {machine: rounded_line(line, rounded) for machine, line in lines.items()}
        if not all(keeps_scores(read[machine].decision(X), line.decision(X)) for machine, line in lines.items()):
            return False
        machines = {machine: replace(fit.machines[machine], classifier=line) for machine, line in read.items()}
        return bool((replace(fit, machines=machines).verdict(X).winner == winner).all())

    digits = fewest_digits(are_enough) or FLOAT_DIGITS
    return [latex_sum(line_terms(line), digits) for line in lines.values()]


def in_rows(equation: str) -> list[str]:
    """LaTeX never breaks a displayed sum, and a long one would run off the page."""
    first, *terms = _BETWEEN_TERMS.split(equation)
    rows = [first]
    for term in terms:
        if len(_UNPRINTED.sub("", f"{rows[-1]} {term}")) <= _ROW_LETTERS:
            rows[-1] += f" {term}"
        else:
            rows.append(term if term.startswith(r"\quad") else rf"\quad {{}} {term}")
    return rows


def stacked(rows: Sequence[str]) -> str:
    """With room for fractions between the rows."""
    return rows[0] if len(rows) == 1 else "\\begin{array}{l}\n" + " \\\\[3pt]\n".join(rows) + "\n\\end{array}"


def latex_text(text: str) -> str:
    """A user's words, which then are no commands."""
    return r"\textrm{" + " ".join(text.split()).translate(_ESCAPES) + "}"


def keeps_scores(written: Floats, f: Floats) -> bool:
    """A point on a curve may miss it by the computer's own rounding."""
    on_curve = (f == 0) & (np.abs(written) <= 1e-12 * np.abs(f).max())
    return is_same_classifier(np.where(on_curve, 0.0, written), f)
