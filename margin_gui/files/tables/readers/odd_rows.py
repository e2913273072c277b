"""Rows that may be no points: comments, totals at the foot, and the names of a second table."""

import re
from collections import Counter

import numpy as np

from margin_gui.core.errors import InputError, list_words
from margin_gui.core.i18n import tr
from margin_gui.files.tables.cells import is_comment, is_missing, read_number, word_key
from margin_gui.files.tables.classes import list_classes
from margin_gui.files.tables.column_roles import guess_roles
from margin_gui.files.tables.readers.rows import Row
from margin_gui.files.tables.table import NO_WORD, ImportChoices, Table

_MOST_EXAMINED = 1000
_FOOT_ROWS = 30
_FOOT_LENGTH = 4000
_SUMMARY = re.compile(
    r"\b(?:(?:grand |sub ?|class |overall )?(?:total|sum|mean|average|avg|median)s?|max(?:imum)?|min(?:imum)?|count"
    r"|sd|std?\.? ?dev|std|standard deviation|variance|summe|gesamt|mittelwert|durchschnitt|moyenne|promedio|média"
    r"|[合总小共]计|总和|平均[值分数]?|均值|中位数|最[大小高低][值分]?|标准差|方差)\b\W*",
    re.IGNORECASE,
)


def may_end_in_summaries(text: str) -> bool:
    return _SUMMARY.search(text[-_FOOT_LENGTH:]) is not None


def summary_rows(rows: list[Row]) -> list[Row]:
    """A word that starts several rows, as "average" may, is a class."""
    starts = [word_key(next(filter(str.strip, row.cells))) for row in rows]
    counts = Counter(starts)
    foot = zip(rows[-_FOOT_ROWS:], starts[-_FOOT_ROWS:], strict=True)
    return [row for row, word in foot if counts[word] == 1 and _SUMMARY.fullmatch(word)]


def lines_of_data(odd: list[Row], table: Table, choices: ImportChoices) -> set[int]:
    """A row with two numbers and a label that other rows also use is data, whatever else it says.

    `odd` are the rows that look like comments or totals, and `table` holds the others.
    """
    odd = [row for row in odd if len(row.cells) >= len(table.columns)]
    if choices.labels:  # Their number will tell if this is wrong.
        return {row.line for row in odd if row.holds_a_point}
    if not odd or (label := guess_roles(table, choices)[2]) is None:
        return set()
    odd = [row for row in odd if Row(0, row.cells[:label] + row.cells[label + 1 :]).holds_a_point]
    odd = [row for row in odd if not is_missing(row.cells[label])]
    used = {_label_key(value.name) for value in list_classes(table.columns[label])}
    # Two rows with ids such as #1 and #2 make their label a class. A mean and a median do not.
    marked = Counter(_label_key(row.cells[label]) for row in odd if is_comment(row.cells[0]))
    used.update(key for key, count in marked.items() if count > 1)
    # Max and Min are also people, and a true maximum or minimum would have no label of its own.
    return {row.line for row in odd if _label_key(row.cells[label]) in used or word_key(row.cells[0]) in ("max", "min")}


def _label_key(cell: str) -> float | str:
    return number.value if (number := read_number(cell)) else word_key(cell)


def check_single(table: Table) -> None:
    """A second row of names stands between points, and either reuses the first one's names or follows a gap."""
    columns, lines = table.columns, table.lines
    if not any(column.words and column.has_number.any() for column in columns):
        return
    numbers, words = np.zeros((2, len(table)), np.int16)
    for column in columns:
        numbers += column.has_number
        words += column.codes != NO_WORD
    points = np.flatnonzero(numbers >= 2)
    if not len(points):
        return
    rows = np.flatnonzero((numbers == 0) & (words >= 3))
    names = [word_key(column.name) for column in columns]
    for row in rows[(points[0] < rows) & (rows < points[-1])][:_MOST_EXAMINED]:
        cells = [column.cell(row) for column in columns]
        keys = [word_key(cell) for cell in cells]
        distinct = set(keys) - {""}
        follows_gap = lines[row] - lines[row - 1] > lines[row + 1] - lines[row] or numbers[row - 1] + words[row - 1] < 2
        if keys != names and len(distinct) == words[row] and (follows_gap or len(distinct.intersection(names)) >= 2):
            message = tr(
                "Line {line} starts a second table, with the columns {names}. "
                "Save it as a file of its own, or give both tables the same columns in the same order.",
                line=lines[row],
                names=list_words([f"“{cell}”" for cell in cells if cell]),
            )
            raise InputError(message)
