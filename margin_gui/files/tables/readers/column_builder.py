"""Gathers a column's cells block by block, and keeps them as compact arrays."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.arrays import Floats, Rows
from margin_gui.files.tables.cells import is_code, is_missing, read_number, tidy, word_key
from margin_gui.files.tables.table import MAX_WORDS, NO_WORD, Column, number_text

# Until the whole file has been seen, numbers such as 1.234 and 1,234 wait under these codes.
_AMBIGUOUS = {".": -2, ",": -3}
_PERCENT = -4


class ColumnBuilder:
    def __init__(self, name: str, case: bool | None = None) -> None:
        """`case` is whether letter case tells words apart. By default it does so only for codes."""
        self.name, self._case = name, case
        self.marks: set[str] = set()  # the decimal marks that its numbers prove
        self.ambiguous_marks: set[str] = set()  # those that may be decimal, or may group thousands
        self.all_numbers = True  # in the latest block
        self._largest_whole = self._largest_ambiguous = 0.0  # by size; a whole one counts if it has two or three digits
        self._numbers: list[Floats] = [np.empty(0)]
        self._codes: list[NDArray[np.int16]] = [np.empty(0, np.int16)]
        self._words: list[str] = []
        self._code_of: dict[str, int] = {}
        self._merged: tuple[str, str] | None = None

    def needs_spelling(self, numbers: Floats) -> bool:
        """How these numbers are written may bear on what the column's mark means."""
        if self.marks:
            return False
        if self.ambiguous_marks:
            return bool((np.abs(numbers) > 2 * self._largest_ambiguous).any())
        return bool((np.floor(numbers) < numbers).any())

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

    def finish(self, mark: str | None, lines: Rows, certain: bool = True) -> Column:
        """`mark` is the decimal mark, or None if nothing settles it. Unless `certain`, the column may dispute it."""
        numbers, codes = np.concatenate(self._numbers), np.concatenate(self._codes)
        self._numbers, self._codes = [], []
        numbers[np.isinf(numbers)] = math.nan
        doubt = grouped = None
        for written, code in _AMBIGUOUS.items():
            rows = np.flatnonzero(codes == code)
            codes[rows] = NO_WORD
            if not len(rows) or (written == mark and (certain or not self._looks_grouped(numbers[rows]))):
                continue
            example = int(lines[rows[0]]), f"{numbers[rows[0]]:.3f}".replace(".", written)
            if mark and mark != written:
                numbers[rows], grouped = np.round(1000 * numbers[rows]), example
            else:
                doubt = example
        unscaled = None
        if (percent := codes == _PERCENT).any():
            codes[percent] = NO_WORD
            for row in np.flatnonzero(~percent & (np.abs(numbers) > 0))[:1]:
                unscaled = int(lines[row]), number_text(numbers[row])
        return Column(self.name, numbers, codes, tuple(self._words), doubt, grouped, unscaled, self._merged)

    def _looks_grouped(self, ambiguous: Floats) -> bool:
        """As 1.200 does beside 950: whatever drops the zeros of 950.000 would drop its own, and the sizes disagree."""
        if self.marks or not self._largest_whole:
            return False
        return bool((np.round(1000 * ambiguous) % 10 == 0).any() or self._largest_whole > 2 * np.abs(ambiguous).min())

    def _read(self, cell: str) -> tuple[float, int]:
        if number := read_number(cell):
            size = abs(number.value)
            if number.ambiguous:
                self._largest_ambiguous = max(self._largest_ambiguous, size)
                self.ambiguous_marks.add(number.mark)
                return number.value, _AMBIGUOUS[number.mark]
            self.marks.update(number.mark)
            if not number.mark and 10 <= size < 1000:
                self._largest_whole = max(self._largest_whole, size)
            return number.value, _PERCENT if number.percent else NO_WORD
        if is_missing(cell):
            return math.nan, NO_WORD
        word = tidy(cell)
        keeps_case = is_code(word) if self._case is None else self._case
        key = word if keeps_case and word.lower() != word.upper() else word_key(word)
        if key not in self._code_of and len(self._words) < MAX_WORDS:
            self._code_of[key] = len(self._words)
            self._words.append(word)
        code = self._code_of.get(key, MAX_WORDS)
        if code < MAX_WORDS and word != self._words[code] and word.casefold() == self._words[code].casefold():
            self._merged = self._merged or (self._words[code], word)
        return math.nan, code
