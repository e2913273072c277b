"""Reads CSV and other delimited text. numpy reads each block that is clean; any other block is read cell by cell."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from margin_gui.core.arrays import NO_ROWS, Rows
from margin_gui.core.errors import InputError, list_lines
from margin_gui.core.i18n import plural, tr
from margin_gui.core.steps import Steps
from margin_gui.files.tables.cells import is_comment, is_number, tidy
from margin_gui.files.tables.readers.column_builder import ColumnBuilder
from margin_gui.files.tables.readers.decoding import Block, blocks
from margin_gui.files.tables.readers.heading import Heading, find_heading
from margin_gui.files.tables.readers.odd_rows import check_single, lines_of_data, may_end_in_summaries, summary_rows
from margin_gui.files.tables.readers.rows import SPACES, Row, find_separator, named_separator, split_rows
from margin_gui.files.tables.table import ImportChoices, NeedsChoice, Table, check_size

_HEADING_ROWS = 1000
_TRIAL_LINES = 200  # read cell by cell at the start, to learn the columns' kinds and the decimal mark
_SWAP_MARKS = str.maketrans(".,", ",.")


def read_delimited(text: str, choices: ImportChoices) -> Steps[Table]:
    if choices.decimal not in (None, ".", ","):
        raise InputError(tr("The decimal mark must be a point or a comma."))
    start = next(blocks(text)).text
    columns = 2 if choices.labels else 3
    separator = find_separator(start, columns) if choices.separator is None else named_separator(choices.separator)
    heading = find_heading(list(islice(split_rows(start, separator), _HEADING_ROWS)), separator, choices.header)
    return (yield from read_body(text, heading, separator, choices))


def read_body(text: str, heading: Heading, separator: str, choices: ImportChoices) -> Steps[Table]:
    """Rows that look like comments or totals are set aside. If the others show some to be data, it is read again."""
    body = _Body(heading, separator, choices, set())
    table = yield from body.read(text)
    odd = body.commented + body.summaries
    if kept := lines_of_data(odd, table, choices) if len(table) else {row.line for row in odd}:
        table = yield from _Body(heading, separator, choices, kept).read(text)
    check_single(table)
    return replace(table, depends_on_label=bool(odd))


def _after_heading(block: Block, body_line: int, whole: bool) -> list[Block]:
    """The first block's data, with a short trial run split off unless it is wanted `whole`."""
    lines = block.text.split("\n")[body_line - 1 :]
    trial, rest = "\n".join(lines[:_TRIAL_LINES]), "\n".join(lines[_TRIAL_LINES:])
    if whole or trial.count('"') % 2 or not rest:
        return [Block("\n".join(lines), body_line, block.progress)]
    return [Block(trial, body_line, block.progress), Block(rest, body_line + _TRIAL_LINES, block.progress)]


class _Body:
    """The rows under the heading."""

    def __init__(self, heading: Heading, separator: str, choices: ImportChoices, kept: set[int]) -> None:
        """The lines in `kept` are data, whatever they look like."""
        self.count = 0
        self._heading, self._separator, self._decimal = heading, separator, choices.decimal
        self._kept = kept
        self._columns = [ColumnBuilder(name, choices.case) for name in heading.names]
        self._lines: list[Rows] = [NO_ROWS]
        self.commented: list[Row] = []
        self.summaries: list[Row] = []

    def read(self, text: str) -> Steps[Table]:
        for block in blocks(text):
            yield block.progress
            is_foot = block.progress == 1 and may_end_in_summaries(block.text)
            for part in _after_heading(block, self._heading.body_line, is_foot) if block.first_line == 1 else [block]:
                if is_foot or not self.add_clean(part):
                    self.add_by_cell(part, is_foot)
            check_size(self.count + len(self.commented), len(self._columns))
        return self._finish()

    def add_clean(self, block: Block) -> bool:
        """Adds the block if each line is one row, and the columns that held only numbers still do."""
        text, mark = block.text, self._mark()
        if not self.count or not text.strip() or (mark is None and ("." in text or "," in text)):
            return False
        swapped = mark == ","
        lines = (text.translate(_SWAP_MARKS) if swapped else text).split("\n")
        separator = self._separator.translate(_SWAP_MARKS) if swapped else self._separator
        try:
            rows = np.loadtxt(
                lines,
                dtype=[("", float if column.all_numbers else object) for column in self._columns],
                delimiter=None if separator == SPACES else separator,
                comments=None,
                quotechar='"',
                ndmin=1,
            )
        except ValueError:
            return False
        fields = [rows[name] for name in rows.dtype.names or ()]
        words = {i: field.tolist() for i, field in enumerate(fields) if field.dtype == object}
        if len(rows) != len(lines) or not self._are_plain(words):
            return False
        pairs = list(zip(self._columns, fields, strict=True))
        if any(column.all_numbers and column.needs_spelling(field) for column, field in pairs):
            return False
        for position, (column, field) in enumerate(pairs):
            if position not in words:
                column.add_numbers(field)
            else:
                cells = words[position]
                column.add_cells([cell.translate(_SWAP_MARKS) for cell in cells] if swapped else cells)
        self._add_lines(np.arange(block.first_line, block.first_line + len(lines)))
        return True

    def _are_plain(self, words: dict[int, list[str]]) -> bool:
        """None of these cells shows a row or a quotation that reading by cell would treat otherwise."""
        if len(words) == len(self._columns) or (0 in words and any(map(is_comment, set(words[0])))):
            return False
        return not any('"' in "".join(cells) for cells in words.values())

    def add_by_cell(self, block: Block, is_foot: bool) -> None:
        width = len(self._columns)
        rows = [row for row in split_rows(block.text, self._separator, block.first_line) if self._is_data(row)]
        if is_foot:
            self.summaries = [row for row in summary_rows(rows) if row.line not in self._kept]
            rows = [row for row in rows if row not in self.summaries]
        check_size(self.count + len(rows), width)
        cells = [row.cells if len(row.cells) == width else self._fitted(row) for row in rows]
        for column, column_cells in zip(self._columns, zip(*cells, strict=True), strict=False):
            column.add_cells(column_cells)
        self._add_lines(np.array([row.line for row in rows], np.intp))

    def _is_data(self, row: Row) -> bool:
        if is_comment(row.cells[0]) and row.line not in self._kept:
            if len(row.cells) >= len(self._columns) and any(map(is_number, row.cells[1:])):
                self.commented.append(row)
            return False
        # Files that were joined repeat their names.
        names = self._heading.names
        return not (names[-1] in row.cells[-1] and any(names) and [tidy(cell) for cell in row.cells] == names)

    def _fitted(self, row: Row) -> list[str]:
        width = len(self._columns)
        surplus = [cell for cell in row.cells[width:] if cell.strip()]
        if surplus and not is_comment(surplus[0]) and row.holds_a_point:
            question = tr(
                "Line {line} has {found} cells where the table has {width} columns, so its values cannot be placed.",
                line=row.line,
                found=len(row.cells),
                width=width,
            )
            advice = tr("Put quotation marks around cells that hold the separator, or name it with --separator.")
            raise NeedsChoice(question, advice)
        # Between spaces an empty cell leaves no trace, so nothing tells which of a short row's values is missing.
        if len(row.cells) < width and self._separator == SPACES:
            return [""] * width
        return row.cells[:width] + [""] * (width - len(row.cells))

    def _add_lines(self, lines: Rows) -> None:
        self._lines.append(lines)
        self.count += len(lines)

    def _mark(self, column: ColumnBuilder | None = None) -> str | None:
        """The decimal mark: the user's, or the one that the column proves, or else the one that the table does."""
        if self._decimal:
            return self._decimal
        marks = (column and column.marks) or set().union(*(other.marks for other in self._columns))
        if marks:
            return next(iter(marks)) if len(marks) == 1 else None
        if column and "," in column.ambiguous_marks:
            return None
        # Spreadsheets write semicolons and tabs in countries where 1.234 is a whole number. But between tabs, three
        # decimals in several columns are a program's fixed format.
        if self._separator == "\t":
            return "." if sum("." in other.ambiguous_marks for other in self._columns) > 1 else None
        return None if self._separator == ";" else "."

    def _finish(self) -> Table:
        lines = np.concatenate(self._lines)
        columns = tuple(column.finish(self._mark(column), lines, bool(self._decimal)) for column in self._columns)
        heading = self._heading
        return Table(columns, lines, tuple(self._notes()), heading.label, heading.ignored, separator=self._separator)

    def _notes(self) -> Iterator[str]:
        if lines := self._heading.titles:
            yield plural(
                "Skipped {n} line above the table: line {lines}.",
                "Skipped {n} lines above the table: lines {lines}.",
                len(lines),
                lines=list_lines(lines),
            )
        if lines := [row.line for row in self.commented]:
            yield plural(
                "Left out {n} row that is marked as a comment: line {lines}.",
                "Left out {n} rows that are marked as comments: lines {lines}.",
                len(lines),
                lines=list_lines(lines),
            )
        if lines := [row.line for row in self.summaries]:
            yield plural(
                "Left out {n} row that sums up the others: line {lines}.",
                "Left out {n} rows that sum up the others: lines {lines}.",
                len(lines),
                lines=list_lines(lines),
            )
        if lines := sorted(self._kept):
            yield plural(
                "Read {n} row as a point, though it starts like a comment or a total: line {lines}.",
                "Read {n} rows as points, though they start like comments or totals: lines {lines}.",
                len(lines),
                lines=list_lines(lines),
            )
