"""The points and their numbers as CSV or LIBSVM text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.points import Points
from margin_gui.core.scene import Scene
from margin_gui.core.steps import Steps
from margin_gui.files.tables.cells import is_number
from margin_gui.models.columns import columns
from margin_gui.models.multiclass import AnyFit

BLOCK_ROWS = 4096  # Small blocks bound the memory, and let the window's thread run in between.

_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]")


def write_csv(scene: Scene, fit: AnyFit) -> Steps[bytes]:
    """A row for each point. The byte-order mark makes Excel read it as UTF-8."""
    table, names, points = columns(fit), scene.names, fit.points
    titles = {"x1": names.x1 or "x1", "x2": names.x2 or "x2", "y": "label"}
    header = [titles.get(column.key, column.key) for column in table]
    arrays = [column.values for column in table]
    if points.any_held_out:
        header.append("held_out")
        arrays.append(points.held_out.astype(float))
    endings = ["\r\n"] * points.class_count
    class_names = scene.class_names if points.has_many_classes else names.given(2)
    if any(class_names):
        header.append("class_name")
        endings = [_csv_row(["", name]) for name in class_names]
    parts = [_csv_row(header).encode("utf-8-sig")]
    for cells, classes in _blocks(arrays, points):
        rows = (",".join(row) + endings[k] for row, k in zip(cells, classes, strict=True))
        parts.append("".join(rows).encode())
        yield min(len(parts) * BLOCK_ROWS / fit.n, 1)
    return b"".join(parts)


def write_libsvm(scene: Scene, fit: AnyFit) -> Steps[bytes]:
    """Zeros are written too, so that every reader finds two features. The format has no place for weights."""
    parts, labels = [], fit.points.labels.tolist() if fit.points.has_many_classes else ["-1", "+1"]
    for cells, classes in _blocks(list(fit.points.X.T), fit.points):
        rows = (f"{labels[k]} 1:{x1} 2:{x2}\n" for (x1, x2), k in zip(cells, classes, strict=True))
        parts.append("".join(rows).encode())
        yield min(len(parts) * BLOCK_ROWS / fit.n, 1)
    return b"".join(parts)


def _blocks(arrays: Sequence[Floats], points: Points) -> Iterator[tuple[Iterator[tuple[str, ...]], list[int]]]:
    """Rows of numbers that read back exactly, and the class of each."""
    for start in range(0, len(points), BLOCK_ROWS):
        rows = slice(start, start + BLOCK_ROWS)
        yield zip(*(_texts(array[rows]) for array in arrays), strict=True), points.class_numbers[rows].tolist()


def _texts(numbers: Floats) -> Iterator[str]:
    whole = np.abs(numbers).max() < 2**53 and not (numbers % 1).any()
    return map(repr, (numbers.astype(np.int64) if whole else numbers + 0.0).tolist())


def _csv_row(texts: list[str]) -> str:
    """A leading apostrophe keeps a spreadsheet from running text that looks like a formula."""
    stream = io.StringIO()
    csv.writer(stream).writerow(
        "'" + text if _FORMULA_START.match(text) and not is_number(text) else text for text in texts
    )
    return stream.getvalue()
