"""Refuses a table that has another under it, whose columns would be taken for its own."""

import numpy as np

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.files.tables.cells import word_key
from margin_gui.files.tables.listing import list_words
from margin_gui.files.tables.table import NO_WORD, Table

_MOST_EXAMINED = 1000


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
