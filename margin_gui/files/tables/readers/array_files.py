"""Reads the arrays of NumPy and MATLAB. Arrays of one length stand side by side, as the columns of a table."""

import io
import math
from dataclasses import replace

import numpy as np

from margin_gui.core.errors import InputError, excerpt, list_words
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.files.tables.cells import tidy, word_key
from margin_gui.files.tables.readers.column_builder import ColumnBuilder
from margin_gui.files.tables.readers.isolated import archive_fits, run_isolated
from margin_gui.files.tables.table import (
    LABEL_NAMES,
    MAX_CELLS,
    ImportChoices,
    NeedsChoice,
    Table,
    check_size,
    too_large,
)

Arrays = dict[str, np.ndarray]

_MAX_UNPACKED_BYTES = 256 * 2**20
_BLOCK_CELLS = 50_000


def read_matlab(data: bytes, choices: ImportChoices) -> Steps[Table]:
    answer, arrays = yield from run_isolated("matlab", data, max_cells=MAX_CELLS, max_bytes=_MAX_UNPACKED_BYTES)
    if answer.get("fault") == "size":
        raise too_large()
    if "fault" in answer:
        raise InputError(tr("The MATLAB file is damaged, or does not fit in memory."))
    return (yield from _table_of((yield from _load(arrays)), choices))


def read_numpy(data: bytes, choices: ImportChoices) -> Steps[Table]:
    if data.startswith(b"PK") and not archive_fits(data, _MAX_UNPACKED_BYTES):
        raise too_large()
    return (yield from _table_of((yield from _load(data)), choices))


def _load(data: bytes) -> Steps[Arrays]:
    arrays: Arrays = {}
    try:
        loaded = np.load(io.BytesIO(data), allow_pickle=False)
        for name, array in [("", loaded)] if isinstance(loaded, np.ndarray) else loaded.items():
            yield None
            if isinstance(array, np.ndarray):
                arrays |= {field: array[field] for field in array.dtype.names} if array.dtype.names else {name: array}
    except Exception as error:  # of many kinds, from numpy, zipfile and zlib
        if "allow_pickle" in str(error):
            message = tr(
                "It holds pickled Python objects, which could run code, so Margin does not load them. "
                "Save arrays of numbers or text, as astype(float) and astype(str) give."
            )
            raise InputError(message) from error
        raise InputError(tr("The file is damaged: {cause}.", cause=excerpt(str(error), 200))) from error
    return arrays


def _table_of(arrays: Arrays, choices: ImportChoices) -> Steps[Table]:
    """Each length of array makes a table, and one is chosen as a workbook's sheet is."""
    arrays = {tidy(name): array.squeeze() for name, array in arrays.items() if array.dtype.kind in "biufSU"}
    lengths = {len(array) for array in arrays.values() if array.ndim == 1}
    groups: dict[int, Arrays] = {}
    turned = set()
    for name, array in sorted(arrays.items(), key=lambda item: -item[1].ndim):
        if array.ndim == 2 and _has_points_in_columns(array, lengths):
            array = array.T
            turned.add(name)
        if array.ndim in (1, 2) and array.size:
            groups.setdefault(len(array), {})[name] = array
    if not groups:
        raise InputError(tr("It holds no matrix or vector of numbers. Save the points as X, and their labels as y."))
    sheets = {", ".join(group): group for group in groups.values()}
    sheet = _chosen_sheet(sheets, choices.sheet)
    group = sheets[sheet]
    check_size(_length(group), _width(group))
    lines = np.arange(1, _length(group) + 1)

    columns = []
    for name, array in group.items():
        for position, values in enumerate(array.reshape(len(array), -1).T, 1):
            column = ColumnBuilder(f"{name}{position}" if name and array.ndim == 2 else name, choices.case)
            yield from _fill(column, values)
            columns.append(column.finish(".", lines))
    table = Table(tuple(columns), lines, label=_label_position(group), is_typed=True)
    if turned.intersection(group):
        table = replace(table, notes=(tr("Each column of the matrix is read as a point."),))
    if len(sheets) == 1:
        return table
    others = list_words([f"“{other}”" for other in sheets if other != sheet])
    note = tr("Read the arrays “{name}”. Those of other lengths are left out: {others}.", name=sheet, others=others)
    return replace(table, notes=(note, *table.notes), sheet=sheet, sheets=tuple(sheets))


def _has_points_in_columns(matrix: np.ndarray, vector_lengths: set[int]) -> bool:
    rows, columns = matrix.shape
    return rows not in vector_lengths and (columns in vector_lengths or rows <= 3 < columns) and columns > rows


def _width(group: Arrays) -> int:
    return sum(math.prod(array.shape[1:]) for array in group.values())


def _length(group: Arrays) -> int:
    return len(next(iter(group.values())))


def _chosen_sheet(sheets: dict[str, Arrays], wanted: str | None) -> str:
    """By its position or any of its arrays' names. Else the longest that is wide enough, with X before all."""
    if wanted is None:
        return max(sheets, key=lambda name: (_width(sheets[name]) >= 3, "X" in sheets[name], _length(sheets[name])))
    for position, (name, group) in enumerate(sheets.items(), 1):
        if wanted in (name, str(position), *group):
            return name
    advice = tr("Choose one with --sheet: {sheets}.", sheets=list_words([f"“{name}”" for name in sheets]))
    raise NeedsChoice(tr("There is no sheet “{name}”.", name=wanted), advice)


def _label_position(group: Arrays) -> int | None:
    """Beside a matrix of coordinates: the vector that is named as labels are, or the only one."""
    vectors = [name for name, array in group.items() if array.ndim == 1]
    named = [name for name in vectors if word_key(name).removesuffix("s") in ("y", *LABEL_NAMES)] or vectors
    if len(vectors) == len(group) or len(named) != 1:
        return None
    return _width(group) - len(vectors) + vectors.index(named[0])


def _fill(column: ColumnBuilder, values: np.ndarray) -> Steps[None]:
    for start in range(0, len(values), _BLOCK_CELLS):
        yield None
        block = values[start : start + _BLOCK_CELLS]
        if block.dtype.kind in "SU":
            column.add_cells((np.char.decode(block, "utf-8", "replace") if block.dtype.kind == "S" else block).tolist())
        else:
            with np.errstate(invalid="ignore", over="ignore"):
                column.add_numbers(block.astype(float))
