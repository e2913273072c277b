"""What the user can say about a data file, and the error that asks for it."""

from dataclasses import dataclass
from pathlib import Path

from margin_gui.core.errors import InputError
from margin_gui.files.tables.table import Table


@dataclass(frozen=True)
class ImportChoices:
    """None leaves the matter to Margin. Each field is also the command line's flag of the same name."""

    # These select from a table that has been read.
    x: str | None = None  # a column's name, or its position from 1
    y: str | None = None
    label: str | None = None
    positive: str | None = None
    negative: str | None = None  # None is all the rest

    # Changing one of these means reading the file again.
    labels: Path | None = None  # a file of their own
    sheet: str | None = None  # a name, or a position from 1
    encoding: str | None = None
    separator: str | None = None  # one character, or tab, space, comma or semicolon
    decimal: str | None = None  # "." or ","
    header: bool | None = None  # whether the table starts with the columns' names
    case: bool | None = None  # whether labels that differ only in letter case are different classes


NO_CHOICES = ImportChoices()


class NeedsChoice(InputError):
    """The user must choose. The message is `question` and then the flags that answer it.

    `table` is what was read, if reading got that far, so that a dialog need not read it again.
    """

    def __init__(self, question: str, advice: str, table: Table | None = None) -> None:
        super().__init__(f"{question} {advice}")
        self.question = question
        self.table = table
