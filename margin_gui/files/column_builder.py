"""Gathers a column's cells block by block, and keeps them as compact arrays."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.arrays import Floats, Rows
from margin_gui.files.cells import is_missing, read_number, tidy, word_key
from margin_gui.files.table import MAX_WORDS, NO_WORD, Column

# Until the whole file has been seen, numbers such as 1.234 and 1,234 wait under these codes.
_AMBIGUOUS = {".": -2, ",": -3}


class ColumnBuilder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.marks: set[str] = set()  # the decimal marks that its numbers prove
        self.ambiguous_marks: set[str] = set()  # those that may be decimal, or may group thousands
        self.all_numbers = True  # in the latest block
        self._numbers: list[Floats] = [np.empty(0)]
        self._codes: list[NDArray[np.int16]] = [np.empty(0, np.int16)]
        self._words: list[str] = []
        self._code_of: dict[str, int] = {}

    def add_numbers(self, numbers: Floats) -> None:
        self._numbers.append(numbers.copy())
        self._codes.append(np.full(len(numbers), NO_WORD, np.int16))

    def add_cells(self, cells: Sequence[str]) -> None:
        """Each distinct text is read once, which makes a column of labels cheap."""
        if not cells:
            return
        distinct = {cell: position for position, cell in enumerate(dict.fromkeys(cells))}
        numbers, codes = zip(*map(self._read, distinct), strict=True)
        positions = np.fromiter(map(distinct.__getitem__, cells), np.intp, len(cells))
        self._numbers.append(np.array(numbers)[positions])
        self._codes.append(np.array(codes, np.int16)[positions])
        self.all_numbers = not np.isnan(self._numbers[-1]).any()

    def finish(self, mark: str | None, lines: Rows) -> Column:
        """`mark` is the decimal mark, or None if nothing settles it."""
        numbers, codes = np.concatenate(self._numbers), np.concatenate(self._codes)
        self._numbers, self._codes = [], []
        numbers[np.isinf(numbers)] = math.nan
        doubt = grouped = None
        for written, code in _AMBIGUOUS.items():
            rows = np.flatnonzero(codes == code)
            codes[rows] = NO_WORD
            if not len(rows) or written == mark:
                continue
            example = int(lines[rows[0]]), f"{numbers[rows[0]]:.3f}".replace(".", written)
            if mark:
                numbers[rows], grouped = np.round(1000 * numbers[rows]), example
            else:
                doubt = example
        return Column(self.name, numbers, codes, tuple(self._words), doubt, grouped)

    def _read(self, cell: str) -> tuple[float, int]:
        if number := read_number(cell):
            if number.ambiguous:
                self.ambiguous_marks.add(number.mark)
                return number.value, _AMBIGUOUS[number.mark]
            self.marks.update(number.mark)
            return number.value, NO_WORD
        if is_missing(cell):
            return math.nan, NO_WORD
        key = word_key(cell)
        if key not in self._code_of and len(self._words) < MAX_WORDS:
            self._code_of[key] = len(self._words)
            self._words.append(tidy(cell))
        return math.nan, self._code_of.get(key, MAX_WORDS)
