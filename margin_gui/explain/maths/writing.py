"""Lines of working. "=" is written only where it is true of the printed numbers, and "≈" elsewhere."""

import math
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from operator import add
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.errors import excerpt
from margin_gui.core.i18n import language, plural, tr
from margin_gui.explain.maths.expression import DIGITS, Expression, Printer, printed

MOST_TERMS = 5
SUM = r"{\textstyle\sum}_i\,"  # in a Formula
POINT_NAME = re.compile(r"#(\d+)")
_MORE_DIGITS = (DIGITS, 5, 6, 8, 10, 12, 15)
_AGREEMENT = 1e-3
_LONGEST_NAME = 30

Arithmetic: TypeAlias = Callable[[Printer], Expression]


class Equality(NamedTuple):
    name: str  # left of the relation sign; empty where the line above goes on
    text: str
    remark: str = ""


class Formula(NamedTuple):
    latex: str


Entry: TypeAlias = Equality | Formula | str  # a string is a sentence


class Section(NamedTuple):
    title: str
    entries: Sequence[Entry]


def remembered(write: Callable[..., Section]) -> Callable[..., Section]:
    """For a section that reads every point: it is written again only for other arguments or another language."""
    recent = lru_cache(maxsize=1)(lambda language, *arguments: write(*arguments))
    return lambda *arguments: recent(language(), *arguments)


def equals(value: Any) -> str:
    """Such as "= 2/3" or "≈ 0.7071"."""
    number = printed(value)
    return _related(number.faithful, number.text)


def worked(name: str, rule: str, result: Any, *stages: Arithmetic, remark: str = "") -> Equality:
    """name = rule = each stage = result. A stage that no number of digits makes true is left out."""
    pieces, last = [f"= {rule}"] if rule else [], None
    for stage in stages:
        if (found := _enough_digits(stage, result)) is None:
            continue
        _, shown = found
        if last is None or shown.text != last.text:
            pieces.append(_related(shown.faithful and (last is None or last.faithful), shown.text))
        last = shown
    if np.isfinite(result).all() and (last is None or last.text != printed(result).text):
        pieces.append(_conclusion(last, result))
    return Equality(name, " ".join(pieces), remark)


def summed(
    name: str, rule: str, result: Any, terms: Callable[[Printer], list[Expression]], remarks: Sequence[str]
) -> list[Entry]:
    """A sum with a line for each term."""
    if (found := _enough_digits(lambda n: reduce(add, terms(n)), result)) is None:
        return [worked(name, rule, result), tr("Its terms cancel too closely to be written out.")]
    printer, total = found
    first, *others = terms(printer)
    texts = [_related(total.faithful, first.text), *(term.signed for term in others)]
    lines = [Equality("", text, remark) for text, remark in zip(texts, remarks, strict=True)]
    return [Equality(name, f"= {rule}"), *lines, Equality("", _conclusion(total, result))]


def largest(sizes: Floats, most: int = MOST_TERMS) -> Rows:
    """The positions of the terms to write out, the largest first. One term alone is never left over. O(n)."""
    count = len(sizes)
    chosen = np.arange(count) if count <= most else np.sort(np.argpartition(sizes, 1 - most)[1 - most :])
    return chosen[np.argsort(-sizes[chosen], kind="stable")]


def the_rest(terms: Floats, shown: Rows) -> Any:
    return np.delete(terms, shown, axis=0).sum(axis=0)


def others(count: int) -> str:
    return plural("{n} other", "{n} others", count)


def point_name(row: int) -> str:
    """As the Points table numbers it."""
    return f"#{row + 1}"


def as_text(name: str) -> str:
    """A user's name, short enough for a line, in which ^{…} raises nothing."""
    return excerpt(name, _LONGEST_NAME).replace("^{", "^\u2060{")


def _related(exactly: bool, text: str) -> str:
    return f"{'=' if exactly else '≈'} {text}"


def _conclusion(last: Expression | None, result: Any) -> str:
    if last is None:
        return equals(result)
    number = printed(result)
    pairs = zip(np.ravel(last.value), np.ravel(number.value), strict=True)
    return _related(all(isinstance(left, Fraction) and left == right for left, right in pairs), number.text)


def _enough_digits(stage: Arithmetic, result: Any) -> tuple[Printer, Expression] | None:
    """Where terms cancel, four digits of each would not give the result. Also gives the stage in those digits."""
    goal = np.ravel(result).tolist()
    tolerance = _AGREEMENT * (max(map(abs, goal)) or 1) if math.isfinite(sum(goal)) else 0
    for digits in _MORE_DIGITS:
        printer = partial(printed, digits=digits)
        try:
            shown = stage(printer)
            pairs = zip(np.ravel(shown.value), goal, strict=True)
            if all(math.isclose(value, wanted, abs_tol=tolerance) for value, wanted in pairs):
                return printer, shown
        except (ArithmeticError, ValueError):  # such as log 0, after rounding
            continue
    return None
