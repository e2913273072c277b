"""Opens any file that Margin reads, telling its kind by its content.

An import dialog uses the stages one by one: `read_table` once, then `suggest_choices` and `open_table` as often as the
user changes their mind.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.files.failures import naming
from margin_gui.files.scenes import png_scene
from margin_gui.files.scenes import scene_file as scenes
from margin_gui.files.tables.choices import NO_CHOICES, ImportChoices
from margin_gui.files.tables.readers.decoding import ENCODING_TITLES, decode
from margin_gui.files.tables.readers.delimited import read_delimited
from margin_gui.files.tables.readers.libsvm import is_libsvm, read_libsvm
from margin_gui.files.tables.selection import Opened, open_table
from margin_gui.files.tables.table import Table

MAX_FILE_BYTES = 128 * 2**20
_WORKBOOK_SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')
_CONTENT = re.compile(r"[^\s\ufeff\x1a]")


def open_file(path: Path | str, choices: ImportChoices = NO_CHOICES) -> Steps[Opened]:
    """A scene, a picture that carries one, or a table. Every InputError names the file."""
    with naming(path):
        data = _read_bytes(path)
        yield None
        if data.startswith(png_scene.SIGNATURE):
            return _noting_idle(Opened((yield from png_scene.extract_scene(data))), choices, vars(choices))
        is_scene_file = Path(path).suffix.lower() == scenes.SUFFIX
        if is_scene_file or _JSON_START.match(data):
            return _noting_idle(Opened((yield from scenes.read_document(data)), is_scene_file), choices, vars(choices))
        table = yield from _table_of(data, choices)
        yield None
        opened = _noting_idle(open_table(table, choices), choices, _idle_choices(table))
        is_guess = choices.encoding is None and table.encoding and not table.encoding.startswith("utf")
        return replace(opened, guessed_encoding=ENCODING_TITLES[table.encoding]) if is_guess else opened


def open_text(text: str, choices: ImportChoices = NO_CHOICES) -> Steps[Opened]:
    """Cells pasted from a spreadsheet, or any other table as text."""
    return open_table((yield from read_text_table(text, choices)), choices)


def read_table(path: Path | str, choices: ImportChoices = NO_CHOICES) -> Steps[Table]:
    with naming(path):
        return (yield from _table_of(_read_bytes(path), choices))


def read_text_table(text: str, choices: ImportChoices = NO_CHOICES) -> Steps[Table]:
    if not _CONTENT.search(text):
        raise InputError(tr("There is no data in it."))
    if choices.separator is None and is_libsvm(text):
        return (yield from read_libsvm(text))
    return (yield from read_delimited(text, choices))


def _read_bytes(path: Path | str) -> bytes:
    """The whole file, unless it is too large. A pipe has no size to ask for, so the reading is bounded too."""
    with Path(path).open("rb") as stream:
        if (
            Path(path).stat().st_size <= MAX_FILE_BYTES
            and len(data := stream.read(MAX_FILE_BYTES + 1)) <= MAX_FILE_BYTES
        ):
            return data
    raise InputError(tr("The file is larger than {limit} MB.", limit=MAX_FILE_BYTES >> 20))


def _table_of(data: bytes, choices: ImportChoices) -> Steps[Table]:
    if data.startswith(_WORKBOOK_SIGNATURES):
        from margin_gui.files.tables.readers.workbook import read_workbook

        return (yield from read_workbook(data, choices))
    text, encoding = decode(data, choices.encoding)
    table = yield from read_text_table(text, choices)
    return replace(table, encoding=encoding)


def _noting_idle(opened: Opened, choices: ImportChoices, idle: Iterable[str]) -> Opened:
    """Only the command line can make a choice that a file has no use for."""
    given = [name for name in idle if getattr(choices, name) is not None]
    notes = (tr("{flag} has no effect on this kind of file.", flag=f"--{name}") for name in given)
    return replace(opened, notes=(*opened.notes, *notes))


def _idle_choices(table: Table) -> list[str]:
    if table.sheets:
        return ["encoding", "separator"]
    return ["sheet"] if table.separator else ["sheet", "decimal", "header"]
