"""Splits lines into cells, and finds the separator that does it best."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.files.tables.cells import is_comment, is_number, is_word

SPACES = " "  # stands for any run of spaces and tabs
SEPARATORS = ("\t", ";", ",", "|", "，", "；", SPACES)
_NAMED_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}
_EXCEL_HINT = re.compile(r'"?sep=(.)')
_SAMPLE_ROWS = 100


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def holds_a_point(self) -> bool:
        """It has at least two numbers."""
        return len(list(islice(filter(is_number, self.cells), 2))) == 2

    @property
    def is_remark(self) -> bool:
        """A comment, and not a point whose id starts as comments do."""
        first = self.cells[0]
        return is_comment(first) and not (first.strip("#%/ ") and self.holds_a_point)


def split_rows(text: str, separator: str, first_line: int = 1) -> Iterator[Row]:
    """Leaves blank rows out."""
    lines = text.split("\n")
    if separator == SPACES:
        lines = [" ".join(line.split()) for line in lines]
    if '"' in text:
        lines = [_without_stray_quote(line, separator) if line.count('"') % 2 else line for line in lines]
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1 and _is_unclosed(cells, separator):
                raise InputError(tr("The quotation mark on line {line} is not closed.", line=first_line + done))
            if any(map(str.strip, cells)):
                yield Row(first_line + done, cells)
            done = reader.line_num
    except csv.Error as error:
        raise InputError(tr("Line {line} cannot be read: {cause}.", line=first_line + done, cause=error)) from error


def _without_stray_quote(line: str, separator: str) -> str:
    """In a comment, a lone quotation mark must not swallow the lines that follow."""
    return line.replace('"', "") if is_comment(line.partition(separator)[0]) else line


def _is_unclosed(cells: list[str], separator: str) -> bool:
    """A cell may hold line breaks, but not the rows that follow it."""
    inner_lines = (line for cell in cells for line in cell.split("\n")[1:])
    return any(Row(0, line.split(separator)).holds_a_point for line in inner_lines)


def named_separator(name: str) -> str:
    separator = _NAMED_SEPARATORS.get(name.lower(), name)
    if len(separator) != 1 or separator in '"\r\n\0':
        raise InputError(tr("The separator must be one character, or tab, space, comma or semicolon."))
    return separator


def find_separator(text: str, columns: int = 3) -> str:
    """The one that gives the most rows of one width with two numbers in them, and enough `columns`."""
    if hint := _EXCEL_HINT.match(text):
        return named_separator(hint[1])
    present = [separator for separator in SEPARATORS if separator in text or separator == SPACES]
    return max(present, key=lambda separator: _score(text, separator, columns))


def usual_width(rows: Sequence[Row]) -> tuple[int, int]:
    """The commonest number of cells, and how many rows have it."""
    counts = Counter(len(row.cells) for row in rows)
    return max(counts.items(), key=lambda item: (item[1], item[0]), default=(0, 0))


def _score(text: str, separator: str, columns: int) -> tuple[int, bool, int]:
    try:
        rows = (row for row in split_rows(text, separator) if not row.is_remark)
        sample = list(islice(rows, _SAMPLE_ROWS))
    except InputError:
        # Without its quotation marks the text still shows its separator, and reading it then names the fault.
        return _score(text.replace('"', ""), separator, columns) if '"' in text else (0, False, 0)
    width, count = usual_width([row for row in sample if row.holds_a_point])
    # Split at its commas, 1,5 2,5 also has two numbers, but a word between them.
    words = sum(is_word(cell) for row in sample for cell in row.cells) if columns < 3 else 0
    return count * min(width, columns), usual_width(sample)[0] > 1, -words
