"""The values in a label column, and which of them is +1."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Mask
from margin_gui.files.tables.cells import read_number, tidy, word_key
from margin_gui.files.tables.table import MAX_WORDS, NO_WORD, Column, number_text

_YES = {"yes", "y", "true", "t", "+", "positive", "pos", "是", "真", "正", "正例", "正类", "有", "对", "阳性"}
_YES |= {"ja", "j", "wahr", "oui", "vrai", "si", "sí", "sì", "sim", "verdadero", "да"}
_YES |= {"✓", "✔", "☑", "√", "✅", "pass", "passed", "admitted", "accepted", "approved"}
_NO = {"no", "n", "false", "f", "-", "negative", "neg", "否", "假", "负", "反例", "负类", "无", "错", "阴性"}
_NO |= {"nein", "falsch", "non", "faux", "não", "falso", "нет"}
_NO |= {"✗", "✘", "✕", "✖", "×", "☒", "❌", "none", "fail", "failed", "rejected"}
_DENIAL = re.compile(r"(?<![a-z])(?:not|nicht)[ _-]|n['’]t |^(?:no|non)[ _-]")
_DENYING_PREFIXES = {"un", "in", "im", "dis", "ab", "non", "not", "no", "不", "未", "非", "无", "没", "没有"}


class LabelClass(NamedTuple):
    name: str
    size: int  # how many rows have it
    number: float | None = None


def list_classes(column: Column, among: Mask | None = None) -> list[LabelClass]:
    """The values in these rows, or in all: numbers in ascending order, then words in sort order.

    Of either, no more than MAX_WORDS.
    """
    rows = column.filled if among is None else among
    numbers, counts = np.unique(column.numbers[rows & column.has_number], return_counts=True)
    classes = [
        LabelClass(number_text(number), count, number)
        for number, count in zip(numbers[:MAX_WORDS].tolist(), counts[:MAX_WORDS].tolist(), strict=True)
    ]
    sizes = np.bincount(column.codes[rows & (column.codes != NO_WORD)]).tolist()
    words = [LabelClass(word, size) for word, size in zip(column.words, sizes, strict=False) if size]
    return classes + sorted(words, key=lambda word: (word_key(word.name), word.name.swapcase()))


def count_values(column: Column) -> int:
    """How many different values the column has, counting no further than 3."""
    count, uncounted = len(column.words), column.has_number
    while count < 3 and uncounted.any():
        count, uncounted = count + 1, uncounted & (column.numbers != column.numbers[uncounted.argmax()])
    return min(count, 3)


def find_class(classes: list[LabelClass], text: str) -> LabelClass | None:
    """+1 finds 1.0, and "yes" finds "Yes"."""
    if number := read_number(text):
        return next((found for found in classes if found.number == number.value), None)
    alike = [found for found in classes if word_key(found.name) == word_key(text)]
    return alike[0] if len(alike) == 1 else next((found for found in alike if found.name == tidy(text)), None)


def case_twins(classes: list[LabelClass]) -> list[tuple[LabelClass, LabelClass]]:
    """Classes whose names differ only in letter case. `list_classes` puts them side by side."""
    return [(one, other) for one, other in pairwise(classes) if word_key(one.name) == word_key(other.name)]


def rows_of(column: Column, chosen: LabelClass) -> Mask:
    return column.codes == column.words.index(chosen.name) if chosen.number is None else column.numbers == chosen.number


def usual_positive(classes: list[LabelClass]) -> LabelClass | None:
    """Of two: the larger number, the word that means yes, the one that does not say no, or the last sorted.

    A class that stands alone is +1 unless it plainly means the opposite.
    """
    if len(classes) == 1:
        (only,) = classes
        return None if _means_no(word_key(only.name)) or (only.number is not None and only.number <= 0) else only
    keys = {value: word_key(value.name).removesuffix("\ufe0f") for value in classes}  # which makes a tick an emoji
    denials = {prefix + key for prefix in _DENYING_PREFIXES for key in keys.values()}

    def merit(value: LabelClass) -> tuple[bool, bool]:
        key = keys[value]
        # F and N mean no only beside T and Y.
        return key in _YES, key in ("f", "n") or not (_means_no(key) or key in denials)

    return max(reversed(classes), key=merit)


def _means_no(key: str) -> bool:
    return key in _NO or _DENIAL.search(key) is not None
