"""The values in a label column, and which of them is +1."""

from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Mask
from margin_gui.files.cells import read_number, word_key
from margin_gui.files.table import MAX_WORDS, NO_WORD, Column, number_text

_YES = {"yes", "y", "true", "t", "+", "positive", "pos", "是", "真", "正", "正例", "正类", "有", "对", "阳性"}
_YES |= {"ja", "j", "wahr", "oui", "vrai", "si", "sí", "sì", "sim", "verdadero", "да"}
_NO = {"no", "n", "false", "f", "-", "negative", "neg", "否", "假", "负", "反例", "负类", "无", "错", "阴性"}
_NO |= {"nein", "falsch", "non", "faux", "não", "falso", "нет"}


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
    return classes + sorted(words, key=lambda word: word_key(word.name))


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
    return next((found for found in classes if word_key(found.name) == word_key(text)), None)


def rows_of(column: Column, chosen: LabelClass) -> Mask:
    return column.codes == column.words.index(chosen.name) if chosen.number is None else column.numbers == chosen.number


def usual_positive(classes: list[LabelClass]) -> LabelClass | None:
    """Of two classes: the larger number, the word that means yes, or the last in sort order.

    A class that stands alone is +1 unless it plainly means the opposite.
    """
    if len(classes) == 1:
        (only,) = classes
        return None if word_key(only.name) in _NO or (only.number is not None and only.number <= 0) else only
    return max(reversed(classes), key=lambda candidate: word_key(candidate.name) in _YES)
