"""Opens any file that Margin reads, telling its kind by its content.

An import dialog uses the stages one by one: `read_table` once, then `suggest_choices` and `open_table` as often as the
user changes their mind.
"""

import contextlib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.files.disk import naming
from margin_gui.files.scenes import scene_file
from margin_gui.files.tables.readers.arff import is_arff, read_arff
from margin_gui.files.tables.readers.array_files import read_matlab, read_numpy
from margin_gui.files.tables.readers.decoding import ENCODING_TITLES, decode
from margin_gui.files.tables.readers.delimited import read_delimited
from margin_gui.files.tables.readers.label_file import holds_labels, join_labels, read_labels
from margin_gui.files.tables.readers.libsvm import is_libsvm, read_libsvm
from margin_gui.files.tables.readers.workbook import read_workbook
from margin_gui.files.tables.selection import Opened, open_table
from margin_gui.files.tables.table import NO_CHOICES, ImportChoices, Table

MAX_FILE_BYTES = 128 * 2**20
_NUMPY_START = re.compile(rb"\x93NUMPY|PK\x03\x04.{26}[^\0]{1,200}?\.npy", re.DOTALL)  # npy, or a zip archive of them
_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')
_CONTENT = re.compile(r"[^\s\ufeff\x1a]")

_FLAGS = [name for name in vars(NO_CHOICES) if name != "labels_optional"]

_R = 'write.csv(data, "data.csv")'
_PANDAS = 'pandas.read_{}(path).to_csv("data.csv")'
_MATLAB = "csvwrite('data.csv', [X y])"

# Files that Margin does not read: the name, the first bytes, the endings when compressed, and how to save one as CSV.
_UNREAD_KINDS = (
    ("RData", rb"RD[ABX][23]\n", (".rda", ".rdata"), "R", f"load(path); {_R}"),
    ("RDS", rb"X\n\0\0\0[\x02\x03]", (".rds",), "R", f"data <- readRDS(path); {_R}"),
    ("Parquet", rb"PAR1\x15", (), "Python", _PANDAS.format("parquet")),
    ("Feather", rb"ARROW1\0|FEA1\0", (), "Python", _PANDAS.format("feather")),
    ("MATLAB 7.3", rb"MATLAB 7\.3", (), "MATLAB", f"load(path); {_MATLAB}"),
    ("Octave", rb"Octave-1-[LB]|# Created by Octave(?s:.*?\n# name: ){2}", (), "Octave", f"load(path); {_MATLAB}"),
    ("HDF5", rb"\x89HDF\r\n", (), "Python", _PANDAS.format("hdf")),
    ("SPSS", rb"\$FL[23]@", (), "Python", _PANDAS.format("spss")),
    ("Stata", rb"<stata_dta>|[\x71-\x73][\x01\x02]\x01\0", (), "Python", _PANDAS.format("stata")),
    ("SAS", rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", (), "Python", _PANDAS.format("sas")),
    ("SQLite", rb"SQLite format 3\0", (), "SQLite", 'sqlite3 -header -csv path "SELECT * FROM t" > data.csv'),
    ("pickle", rb"\x80[\x02-\x05]", (), "Python", _PANDAS.format("pickle")),
)
_COMPRESSED = re.compile(rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd")


def open_file(path: Path | str, choices: ImportChoices = NO_CHOICES) -> Steps[Opened]:
    """A scene, a picture that carries one, or a table. Every InputError names the file."""
    with naming(path):
        data = _read_bytes(path)
        yield None
        if data.startswith(scene_file.PNG_SIGNATURE):
            return _note_unused(Opened((yield from scene_file.extract_scene(data))), choices, _FLAGS)
        is_scene_file = Path(path).suffix.lower() == scene_file.SUFFIX
        if is_scene_file or _JSON_START.match(data):
            document = yield from scene_file.read_document(data)
            return _note_unused(Opened(document, is_scene_file), choices, _FLAGS)
        table = yield from _labelled_table(path, data, choices)
        yield None
        opened = _note_unused(open_table(table, choices), choices, _unused_choices(table))
        is_guess = choices.encoding is None and table.encoding and not table.encoding.startswith("utf")
        return replace(opened, guessed_encoding=ENCODING_TITLES[table.encoding]) if is_guess else opened


def pair_files(paths: Sequence[Path]) -> Steps[tuple[Path, Path | None]]:
    """Of files that come together, the one to open, and the other if it holds its labels."""
    if len(paths) == 2 and not any(path.suffix.lower().startswith((scene_file.SUFFIX, ".png")) for path in paths):
        with contextlib.suppress(OSError):
            small, large = sorted(paths, key=lambda path: path.stat().st_size)
            for path, labels in ((large, small), (small, large)):
                with contextlib.suppress(InputError):
                    if holds_labels((yield from _table_of(labels, _read_bytes(labels), NO_CHOICES, read_labels))):
                        return path, labels
    return paths[0], None


def open_text(text: str, choices: ImportChoices = NO_CHOICES) -> Steps[Opened]:
    """Cells pasted from a spreadsheet, or any other table as text."""
    return open_table((yield from read_text_table(text, choices)), choices)


def read_table(path: Path | str, choices: ImportChoices = NO_CHOICES) -> Steps[Table]:
    with naming(path):
        return (yield from _labelled_table(path, _read_bytes(path), choices))


def read_text_table(text: str, choices: ImportChoices = NO_CHOICES) -> Steps[Table]:
    if not _CONTENT.search(text):
        raise InputError(tr("There is no data in it."))
    if is_arff(text):
        return (yield from read_arff(text, choices))
    if choices.separator is None and is_libsvm(text):
        return (yield from read_libsvm(text, choices))
    return (yield from read_delimited(text, choices))


def _read_bytes(path: Path | str) -> bytes:
    """The whole file, unless it is too large. A pipe has no size to ask for, so the reading is bounded too."""
    if Path(path).stat().st_size <= MAX_FILE_BYTES:
        with Path(path).open("rb") as stream:
            if len(data := stream.read(MAX_FILE_BYTES + 1)) <= MAX_FILE_BYTES:
                return data
    raise InputError(tr("The file is larger than {limit} MB.", limit=MAX_FILE_BYTES >> 20))


def _labelled_table(path: Path | str, data: bytes, choices: ImportChoices) -> Steps[Table]:
    table = yield from _table_of(Path(path), data, choices, read_text_table)
    if choices.labels is None:
        return table
    with naming(choices.labels.name):
        own = ImportChoices(encoding=choices.encoding, case=choices.case)
        return join_labels(table, (yield from _table_of(choices.labels, _read_bytes(choices.labels), own, read_labels)))


def _table_of(
    path: Path, data: bytes, choices: ImportChoices, read_text: Callable[[str, ImportChoices], Steps[Table]]
) -> Steps[Table]:
    suffix = path.suffix.lower()
    _refuse_unread_kinds(data, suffix)
    if _NUMPY_START.match(data):
        return (yield from read_numpy(data, choices))
    if data.startswith(b"MATLAB 5.0") or (suffix == ".mat" and b"\0" in data[:4]):  # Version 4 has no signature.
        return (yield from read_matlab(data, choices))
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        return (yield from read_workbook(data, choices, read_text))
    text, encoding = decode(data, choices.encoding)
    return replace((yield from read_text(text, choices)), encoding=encoding)


def _refuse_unread_kinds(data: bytes, suffix: str) -> None:
    is_compressed = _COMPRESSED.match(data)
    for kind, start, suffixes, program, command in _UNREAD_KINDS:
        if re.match(start, data) or (is_compressed and suffix in suffixes):
            message = tr(
                "Margin does not read {kind} files. Save the data as CSV, in {program} with: {command}",
                kind=kind,
                program=program,
                command=command,
            )
            raise InputError(message)
    if is_compressed:
        raise InputError(tr("This is a compressed archive. Unpack it, and open the file inside."))


def _note_unused(opened: Opened, choices: ImportChoices, unused: Iterable[str]) -> Opened:
    """Only the command line can make a choice that a file has no use for."""
    given = [name for name in unused if getattr(choices, name) is not None]
    notes = (tr("{flag} has no effect on this kind of file.", flag=f"--{name}") for name in given)
    return replace(opened, notes=(*opened.notes, *notes))


def _unused_choices(table: Table) -> list[str]:
    applies = {"sheet": table.sheets, "encoding": table.encoding, "separator": table.separator}
    return [name for name, value in applies.items() if not value] + (["decimal", "header"] if table.is_typed else [])
