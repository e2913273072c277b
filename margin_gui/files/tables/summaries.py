"""Finds the rows of totals and averages at the foot of a table."""

import re
from collections import Counter

from margin_gui.files.tables.cells import read_number, word_key
from margin_gui.files.tables.readers.rows import Row

_FOOT_ROWS = 30
_FOOT_LENGTH = 4000
_SUMMARY = re.compile(
    r"\b(?:(?:grand |sub ?|class |overall )?(?:total|sum|mean|average|avg|median)s?|max(?:imum)?|min(?:imum)?|count"
    r"|sd|std?\.? ?dev|std|standard deviation|variance|summe|gesamt|mittelwert|durchschnitt|moyenne|promedio|média"
    r"|[合总小共]计|总和|平均[值分数]?|均值|中位数|最[大小高低][值分]?|标准差|方差)\b\W*",
    re.IGNORECASE,
)
_ALSO_NAMES = {"max": max, "min": min}


def may_end_in_summaries(text: str) -> bool:
    return _SUMMARY.search(text[-_FOOT_LENGTH:]) is not None


def summary_lines(rows: list[Row]) -> list[int]:
    """A word that starts several rows, as "average" may, is a class."""
    starts = [word_key(next(filter(str.strip, row.cells))) for row in rows]
    counts = Counter(starts)
    foot = zip(rows[-_FOOT_ROWS:], starts[-_FOOT_ROWS:], strict=True)
    found = [(row, word) for row, word in foot if counts[word] == 1 and _SUMMARY.fullmatch(word)]
    above = [row for row in rows if found and row.line < found[0][0].line]
    return [row.line for row, word in found if word not in _ALSO_NAMES or _is_extreme(row, word, above)]


def _is_extreme(row: Row, word: str, above: list[Row]) -> bool:
    """Max and Min are also people, unless their numbers are what the word says."""
    for position, cell in enumerate(row.cells):
        if own := read_number(cell):
            others = (read_number(other.cells[position]) for other in above if position < len(other.cells))
            if _ALSO_NAMES[word]([own.value, *(number.value for number in others if number)]) != own.value:
                return False
    return bool(above)
