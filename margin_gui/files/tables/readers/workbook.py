"""Reads xlsx, xls and ods.

The library builds a whole sheet in one call that cannot be stopped, and aborts the process if a far-flung cell makes
it ask for too much memory. So a child process, under a cap on memory, turns the sheet into text for `delimited`.
"""

import io
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import replace
from pathlib import Path

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.files.tables.choices import ImportChoices, NeedsChoice
from margin_gui.files.tables.listing import list_words
from margin_gui.files.tables.readers import sheet_process
from margin_gui.files.tables.readers.delimited import read_delimited
from margin_gui.files.tables.table import MAX_CELLS, Table

_MAX_UNPACKED_BYTES = 512 * 2**20
_MAX_TEXT_LENGTH = 128 * 2**20
_MAX_PACKING_RATIO = 200
_MAX_SECONDS = 120


def read_workbook(data: bytes, choices: ImportChoices) -> Steps[Table]:
    if data.startswith(b"PK"):
        _check_archive(data)
    with tempfile.TemporaryDirectory(prefix="margin-") as name:
        folder = Path(name)
        request = {"wanted": choices.sheet, "max_cells": MAX_CELLS, "max_length": _MAX_TEXT_LENGTH}
        (folder / sheet_process.REQUEST).write_text(json.dumps(request))
        (folder / sheet_process.BOOK).write_bytes(data)
        if not (yield from _run_child(folder)):
            raise _unreadable()
        answer = json.loads((folder / sheet_process.ANSWER).read_text())
        fault, sheets = answer.get("fault"), tuple(answer.get("sheets", ()))
        if fault == "no_sheet":
            question = tr("There is no sheet “{name}”.", name=choices.sheet or 1)
            raise NeedsChoice(question, tr("Choose one with --sheet: {sheets}.", sheets=list_words(sheets)))
        if fault:
            raise InputError(tr("The workbook is locked by a password.")) if fault == "password" else _too_large()
        text = (folder / sheet_process.TEXT).read_text(encoding="utf-8")

    notes: tuple[str, ...] = ()
    if len(sheets) > 1 and choices.sheet is None:
        notes = (
            tr("Read the sheet “{name}”. The workbook has: {sheets}.", name=answer["sheet"], sheets=list_words(sheets)),
        )
    cell = answer["bare_formula"]
    uncalculated = tr(
        "The workbook has formulas without stored values, as in cell {cell}. "
        "Open it in a spreadsheet program and save it again.",
        cell=cell,
    )
    try:
        if not text.strip():
            raise InputError(tr("The sheet “{name}” is empty.", name=answer["sheet"]))
        table = yield from read_delimited(text, replace(choices, separator="\t"))
    except InputError as error:
        if cell:
            raise InputError(uncalculated) from error
        raise
    if cell and sum(bool(column.filled.any()) for column in table.columns) < 3:
        raise InputError(uncalculated)
    notes += (uncalculated,) if cell else ()
    return replace(
        table,
        notes=notes + table.notes,
        unfilled_merges=answer["unfilled_merges"],
        separator="",
        sheet=answer["sheet"],
        sheets=sheets,
    )


def _check_archive(data: bytes) -> None:
    if data.count(b"PK\1\2") > 10_000:  # Listing an archive builds an object for each of these entries.
        raise _too_large()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise _unreadable() from error
    if unpacked > min(_MAX_UNPACKED_BYTES, 32 * 2**20 + _MAX_PACKING_RATIO * len(data)):
        raise _too_large()


def _run_child(folder: Path) -> Steps[bool]:
    """Whether it ended well. Closing the generator ends the child."""
    # A stand-alone build has no interpreter to call, so the program calls itself.
    script = [sheet_process.FLAG] if getattr(sys, "frozen", False) else ["-P", sheet_process.__file__]
    deadline = time.monotonic() + _MAX_SECONDS
    with subprocess.Popen(
        [sys.executable, *script, str(folder)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        try:
            while child.poll() is None and time.monotonic() < deadline:
                yield None
                time.sleep(0.005)
            return child.poll() == 0
        finally:
            child.kill()


def _unreadable() -> InputError:
    return InputError(tr("This is no workbook, or it is damaged, or its cells lie too far apart to fit in memory."))


def _too_large() -> InputError:
    return InputError(tr("The workbook is too large. Save the columns that you need as CSV."))
