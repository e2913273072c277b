"""Reads xlsx, xls and ods: a child process turns the sheet into tab-separated text."""

from collections.abc import Callable
from dataclasses import replace

from margin_gui.core.errors import InputError, list_words
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.steps import Steps
from margin_gui.files.tables.readers.isolated import archive_fits, run_isolated
from margin_gui.files.tables.table import MAX_CELLS, ImportChoices, NeedsChoice, Table

_MAX_UNPACKED_BYTES = 512 * 2**20
_MAX_TEXT_LENGTH = 128 * 2**20
_FAULTS = {
    "password": translatable("The workbook is locked by a password."),
    "size": translatable("The workbook is too large. Save the columns that you need as CSV."),
    "crash": translatable("This is no workbook, or it is damaged, or its cells lie too far apart to fit in memory."),
}


def read_workbook(
    data: bytes, choices: ImportChoices, read_text: Callable[[str, ImportChoices], Steps[Table]]
) -> Steps[Table]:
    if data.startswith(b"PK") and not archive_fits(data, _MAX_UNPACKED_BYTES):
        raise InputError(tr(_FAULTS["size"]))
    answer, output = yield from run_isolated(
        "workbook", data, wanted=choices.sheet, max_cells=MAX_CELLS, max_length=_MAX_TEXT_LENGTH
    )
    fault, sheets, text = answer.get("fault"), tuple(answer.get("sheets", ())), output.decode()
    if fault == "no_sheet":
        question = tr("There is no sheet “{name}”.", name=choices.sheet or 1)
        raise NeedsChoice(question, tr("Choose one with --sheet: {sheets}.", sheets=list_words(sheets)))
    if fault:
        raise InputError(tr(_FAULTS[fault]))

    sheet, cell = answer["sheet"], answer["bare_formula"]
    uncalculated = tr(
        "The workbook has formulas without stored values, as in cell {cell}. "
        "Open it in a spreadsheet program and save it again.",
        cell=cell,
    )
    try:
        if not text.strip():
            raise InputError(tr("The sheet “{name}” is empty.", name=sheet))
        table = yield from read_text(text, replace(choices, separator="\t"))
    except InputError as error:
        if cell:
            raise InputError(uncalculated) from error
        raise
    if cell and sum(bool(column.filled.any()) for column in table.columns) < 3:
        raise InputError(uncalculated)
    notes = (uncalculated, *table.notes) if cell else table.notes
    if len(sheets) > 1 and choices.sheet is None:
        note = tr("Read the sheet “{name}”. The workbook has: {sheets}.", name=sheet, sheets=list_words(sheets))
        notes = (note, *notes)
    unfilled_merges = answer["unfilled_merges"]
    return replace(table, notes=notes, unfilled_merges=unfilled_merges, separator="", sheet=sheet, sheets=sheets)
