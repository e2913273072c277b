"""Labels that stand in a file of their own, one for each row of the coordinates."""

from dataclasses import replace

import numpy as np

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.files.tables.cells import is_comment
from margin_gui.files.tables.classes import list_classes
from margin_gui.files.tables.readers.column_builder import ColumnBuilder
from margin_gui.files.tables.readers.decoding import blocks
from margin_gui.files.tables.readers.rows import SPACES, Row, split_rows
from margin_gui.files.tables.table import MAX_WORDS, NO_WORD, Column, ImportChoices, Table, check_size


def read_labels(text: str, choices: ImportChoices) -> Steps[Table]:
    """One label a line, perhaps after an id, or all on one line. Any row of names is left to `join_labels`."""
    columns, lines, separator = [ColumnBuilder("", choices.case) for _ in range(2)], [], ""
    for block in blocks(text):
        yield block.progress
        is_one_line = block.first_line == 1 and block.progress == 1 and "\n" not in block.text.strip()
        separator = separator or _separator(block.text, is_one_line)
        rows = list(split_rows(block.text, separator, block.first_line))
        if is_one_line and rows:
            rows = [rows[0]._replace(cells=[cell]) for cell in rows[0].cells]
        rows = [row for row in rows if not is_comment(row.cells[0])]
        if any(cell.strip() for row in rows for cell in row.cells[2:]):
            raise _not_labels()
        for position, column in enumerate(columns):
            column.add_cells([[*row.cells, ""][position] for row in rows])
        lines += [row.line for row in rows]
        check_size(len(lines), 2)
    numbers = np.array(lines, np.intp)
    first, second = (column.finish(".", numbers) for column in columns)
    return Table((first, second) if second.filled.any() else (first,), numbers)


def _separator(text: str, is_one_line: bool) -> str:
    """Spaces may be part of a label, unless they stand between numbers."""
    is_spaced = is_one_line or Row(0, text.strip().rpartition("\n")[2].split()).holds_a_point
    return next((mark for mark in "\t;," if mark in text), SPACES if is_spaced else ",")


def holds_labels(table: Table) -> bool:
    """One column, or ids and a column of few values. Two columns of coordinates are neither."""
    *ids, last = table.columns
    if len(ids) != 1:
        return not ids
    return ids[0].may_be_ids and 2 * len(list_classes(last)) <= len(table) + 2


def join_labels(table: Table, labels: Table) -> Table:
    if len(labels.columns) > 2:
        raise _not_labels()
    table, last = _without_footnotes(table), labels.columns[-1]
    name = last.name or "label"
    if len(labels) == len(table) + 1 and _starts_with_name(labels):
        name, labels = last.cell(0), _take(labels, slice(1, None))
    if len(labels) != len(table):
        message = tr(
            "It has {labels} labels, but there are {rows} rows of coordinates. Each row needs one label.",
            labels=f"{len(labels):,}",
            rows=f"{len(table):,}",
        )
        raise InputError(message)
    *ids, last = labels.columns
    if ids and not _are_equal(ids[0], table.columns[0]):
        raise _not_labels()
    # The ids pair the rows, and are no coordinate.
    ignored = table.ignored | {0} if ids else table.ignored
    return replace(table, columns=(*table.columns, replace(last, name=name)), label=len(table.columns), ignored=ignored)


def _starts_with_name(labels: Table) -> bool:
    """The first label is a word that no other row has, or pandas' 0 beside its unnamed index."""
    codes = labels.columns[-1].codes
    return bool((codes[0] != NO_WORD and codes[0] not in codes[1:]) or not labels.columns[0].filled[0])


def _without_footnotes(table: Table) -> Table:
    """Last rows with words and no number have no label."""
    has_number = np.any([column.has_number for column in table.columns], axis=0)
    is_filled = np.any([column.filled for column in table.columns], axis=0)
    return _take(table, slice(np.flatnonzero(has_number | ~is_filled).max(initial=-1) + 1))


def _take(table: Table, rows: slice) -> Table:
    columns = (replace(column, numbers=column.numbers[rows], codes=column.codes[rows]) for column in table.columns)
    return replace(table, columns=tuple(columns), lines=table.lines[rows])


def _are_equal(ids: Column, others: Column) -> bool:
    worded = np.flatnonzero(~ids.has_number)[: MAX_WORDS - 1]
    same_words = all(ids.cell(row) == others.cell(row) for row in worded)
    return same_words and np.array_equal(ids.numbers, others.numbers, equal_nan=True)


def _not_labels() -> InputError:
    return InputError(
        tr("A file of labels has one column, or two if the first repeats the first column of the coordinates.")
    )
