"""A data file as columns, and what the user can say about them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.arrays import Floats, Mask, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.points import MAX_POINTS, check_count

MAX_COLUMNS = 1000
MAX_CELLS = 20_000_000
MAX_WORDS = 1000  # kept for each column; any further ones share the code MAX_WORDS
NO_WORD = -1
LABEL_NAMES = ("label", "class", "target")
NO_LABEL = ""  # as a choice of the label column


@dataclass(frozen=True)
class ImportChoices:
    """None leaves the matter to Margin. Each field but the last is the command line's flag of the same name."""

    # These select from a table that has been read.
    x: str | None = None  # a column's name, or its position from 1
    y: str | None = None
    label: str | None = None  # NO_LABEL takes the points without labels
    positive: str | None = None
    negative: str | None = None  # None is all the rest
    classes: tuple[str, ...] | None = None  # these only; None is all
    weight: str | None = None  # a column

    # Changing one of these means reading the file again.
    labels: Path | None = None  # a file of their own
    sheet: str | None = None  # a name, or a position from 1
    encoding: str | None = None
    separator: str | None = None  # one character, or tab, space, comma or semicolon
    decimal: str | None = None  # "." or ","
    header: bool | None = None  # whether the table starts with the columns' names
    case: bool | None = None  # whether labels that differ only in letter case are different classes

    labels_optional: bool = False  # no flag: the model ignores labels, so a table may lack them


NO_CHOICES = ImportChoices()


class NeedsChoice(InputError):
    """The user must choose. The message is `question` and then the flags that answer it.

    `table` is what was read, if reading got that far, so that a dialog need not read it again.
    """

    def __init__(self, question: str, advice: str, table: "Table | None" = None) -> None:
        super().__init__(f"{question} {advice}")
        self.question = question
        self.table = table


@dataclass(frozen=True, eq=False)
class Column:
    """Each cell is a number, a word or missing."""

    name: str  # empty where the file gives none
    numbers: Floats  # NaN where the cell is no number
    codes: NDArray[np.int16]  # the cell's position in `words`, or NO_WORD
    words: tuple[str, ...] = ()  # in their first spelling
    doubt: tuple[int, str] | None = None  # the line and text of a number that can be read in two ways
    grouped: tuple[int, str] | None = None  # the same, where the other numbers show that its mark groups thousands
    unscaled: tuple[int, str] | None = None  # the same for a number without %, where others have it
    merged: tuple[str, str] | None = None  # two spellings, in different letter case, that count as one word

    @cached_property
    def has_number(self) -> Mask:
        return ~np.isnan(self.numbers)

    @cached_property
    def filled(self) -> Mask:
        return self.has_number | (self.codes != NO_WORD)

    @cached_property
    def is_numeric(self) -> bool:
        """Most of its filled cells are numbers."""
        return bool(2 * np.count_nonzero(self.has_number) > np.count_nonzero(self.filled))

    @property
    def may_be_ids(self) -> bool:
        """Its numbers are whole, and all different."""
        numbers = self.numbers[self.has_number]
        return bool((numbers % 1 == 0).all()) and len(np.unique(numbers)) == len(numbers)

    def cell(self, row: int) -> str:
        code = self.codes[row]
        if code != NO_WORD:
            return self.words[code] if code < MAX_WORDS else "…"
        return number_text(self.numbers[row]) if self.has_number[row] else ""


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Rows  # each row's line in the file, or its row in the sheet, from 1
    notes: tuple[str, ...] = ()
    label: int | None = None  # the column that the file itself declares to be the label
    ignored: frozenset[int] = frozenset()  # the columns that the file declares not to be data
    depends_on_label: bool = False  # it has rows that are data or remarks according to their label
    unfilled_merges: bool = False  # some empty cells may be the lower rows of merged ones

    # How it was read, for a dialog to show. Empty where the format has no such thing.
    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    is_typed: bool = False  # the format itself says what is a name and what a number

    def __len__(self) -> int:
        return len(self.lines)

    def title(self, column: int) -> str:
        return self.columns[column].name or tr("column {position}", position=column + 1)

    def complete_rows(self, x: int | None, y: int | None, label: int) -> Mask:
        """Those with a label, and a number in each coordinate that has been chosen."""
        rows = self.columns[label].filled
        for position in (x, y):
            if position is not None:
                rows = rows & self.columns[position].has_number
        return rows

    def reference(self, column: int) -> str:
        """Selects exactly this column in ImportChoices: its name if that is its own, else its position."""
        names = [other.name for other in self.columns]
        if names[column] and names.count(names[column]) == 1:
            return names[column]
        position = str(column + 1)
        while position in names:
            position = "0" + position
        return position


def number_text(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def check_size(rows: int, columns: int) -> None:
    """Leaves room for rows that are no points; the points themselves are counted when they are made."""
    check_count(rows - MAX_POINTS // 100)
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise too_large()


def too_large() -> InputError:
    message = translatable("The table is too large: Margin reads at most {columns} columns and {cells} cells.")
    return InputError(tr(message, columns=f"{MAX_COLUMNS:,}", cells=f"{MAX_CELLS:,}"))
