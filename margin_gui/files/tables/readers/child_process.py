"""Copies a workbook's sheet into tab-separated text, or a MATLAB file into npz, as the process that `isolated` starts.

It imports nothing of Margin's, so that it starts at once, and answers in codes that its callers put into words.
"""

import contextlib
import csv
import json
import math
import re
import sys
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

FLAG = "--child-process"
REQUEST, INPUT, OUTPUT, ANSWER = "request.json", "input", "output", "answer.json"
_MEMORY_CAP = 768 * 2**20
_ROWS_SEARCHED = 200
_BLOCK_BYTES, _OVERLAP_BYTES = 2**16, 32
# With t="str", an empty value is a result: the empty text.
_BARE_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_ROW_SPAN = re.compile(rb'number-rows-spanned="(?:[2-9]|1\d)')


def main(folder: Path) -> None:
    _cap_memory()
    job, options = json.loads((folder / REQUEST).read_text())
    answer = _copy_arrays(folder, **options) if job == "matlab" else _copy_sheet(folder, **options)
    (folder / ANSWER).write_text(json.dumps(answer))


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        for kind, limit in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, _MEMORY_CAP)):
            with contextlib.suppress(ValueError, OSError):  # macOS may refuse, and a lower cap may be in force.
                resource.setrlimit(kind, (limit, limit))


def _copy_arrays(folder: Path, max_cells: int, max_bytes: int) -> dict[str, Any]:
    import numpy as np
    from scipy import io, sparse

    with (folder / INPUT).open("rb") as stream:
        if sum(math.prod(shape) for _, shape, _ in io.whosmat(stream)) > max_cells:
            return {"fault": "size"}
        variables = list(io.loadmat(stream, simplify_cells=True).items())
    arrays = {}
    for name, value in variables:
        if isinstance(value, dict):  # a struct, whose fields join the list
            variables += [(field if field not in arrays else f"{name}.{field}", part) for field, part in value.items()]
        elif sparse.issparse(value):
            arrays[name] = value.toarray()
        elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
            arrays[name] = value
        elif isinstance(value, np.ndarray) and all(isinstance(cell, str) or np.size(cell) < 2 for cell in value.flat):
            cells = [str(cell) if np.size(cell) else "" for cell in value.flat]  # of a cell array
            arrays[name] = np.reshape(cells, value.shape)
    if sum(array.nbytes for array in arrays.values()) > max_bytes:
        return {"fault": "size"}
    with zipfile.ZipFile(folder / OUTPUT, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as entry:
                np.save(entry, array)
    return {}


def _copy_sheet(folder: Path, wanted: str | None, max_cells: int, max_length: int) -> dict[str, Any]:
    from python_calamine import CalamineWorkbook, PasswordError

    try:
        with (folder / INPUT).open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
    except PasswordError:
        return {"fault": "password"}
    names = book.sheet_names
    name, sheet = _first_with_numbers(book) if wanted is None else _named(book, wanted)
    if sheet is None:
        return {"fault": "no_sheet", "sheets": names}
    if sheet.height * sheet.width > max_cells:
        return {"fault": "size"}
    with (folder / OUTPUT).open("w", encoding="utf-8", errors="replace", newline="") as stream:
        writer, length = csv.writer(stream, delimiter="\t", lineterminator="\n"), 0
        for row in _rows(sheet) if sheet.height else ():
            length += writer.writerow(map(_text, row))
            if length > max_length:
                return {"fault": "size"}
    # The library reads two things as empty cells, without a word: a formula with no stored value, as programs leave
    # them in xlsx, and the lower rows of a merged cell in ods.
    formula = _search(folder / INPUT, "xl/worksheets/", _BARE_FORMULA, most_blocks=1)
    return {
        "sheet": name,
        "sheets": names,
        "bare_formula": formula[1].decode() if formula else "",
        "unfilled_merges": bool(_search(folder / INPUT, "content.xml", _ROW_SPAN)),
    }


def _rows(sheet: Any) -> Iterator[list[Any]]:
    """A cell that is merged down several rows belongs to each of them."""
    from python_calamine import MergedCellsNotSupported

    ends: dict[int, dict[int, int]] = {}  # by first row and column, the last row
    with contextlib.suppress(MergedCellsNotSupported):
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            ends.setdefault(top, {})[left - sheet.start[1]] = bottom
    merged: dict[int, tuple[int, Any]] = {}
    for number, row in enumerate(sheet.iter_rows()):
        merged |= {i: (bottom, row[i]) for i, bottom in ends.get(number, {}).items() if 0 <= i < len(row)}
        for i, (bottom, value) in merged.items():
            if number <= bottom:
                row[i] = value
        yield row


def _search(
    path: Path, part: str, pattern: re.Pattern[bytes], most_blocks: int | None = None
) -> re.Match[bytes] | None:
    """In those files of a zipped workbook whose names start with `part`."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            for name in (name for name in archive.namelist() if name.startswith(part)):
                with archive.open(name) as stream:
                    text = b""
                    for block in islice(iter(partial(stream.read, _BLOCK_BYTES), b""), most_blocks):
                        if found := pattern.search(text := text[-_OVERLAP_BYTES:] + block):
                            return found
    return None


def _sheet(book: Any, name: str) -> Any:
    from python_calamine import MergedCellsNotSupported

    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # in ods
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _named(book: Any, wanted: str) -> tuple[str, Any]:
    by_position = {str(position): name for position, name in enumerate(book.sheet_names, 1)}
    by_name = {name.strip().casefold(): name for name in book.sheet_names}
    name = (by_position | by_name).get(wanted.strip().casefold())
    return name or "", name and _sheet(book, name)


def _first_with_numbers(book: Any) -> tuple[str, Any]:
    """Passes over covers, notes and hidden sheets."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    for entry in book.sheets_metadata:
        if entry.typ == SheetTypeEnum.WorkSheet and entry.visible == SheetVisibleEnum.Visible:
            sheet = _sheet(book, entry.name)
            rows = islice(sheet.iter_rows(), sheet.start[0], sheet.start[0] + _ROWS_SEARCHED) if sheet.height else ()
            if sum(sum(map(_looks_numeric, row)) >= 2 for row in rows) >= 2:
                return entry.name, sheet
    return _named(book, "1")


def _looks_numeric(cell: object) -> bool:
    return str(cell).strip("+- ").replace(",", "").replace(".", "").isdigit() or isinstance(cell, float)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # A fourth decimal keeps a true 1.234 from being taken for a number with grouped thousands.
        text = repr(cell).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    return " ".join(str(cell).split())  # One line a row, so that line numbers are the sheet's row numbers.


if __name__ == "__main__":
    main(Path(sys.argv[1]))
