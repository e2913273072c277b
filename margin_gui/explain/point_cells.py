"""The Points table: the text of its cells, their order, and what typing in one does."""

from typing import NamedTuple

import numpy as np

from margin_gui.core import edits
from margin_gui.core.arrays import Mask, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.measurement import TOUCHING_TOLERANCE
from margin_gui.core.numbers import fixed, parse_number, plain, short
from margin_gui.core.points import Points
from margin_gui.core.scene import Names, Scene
from margin_gui.core.steps import Steps
from margin_gui.explain.maths.point import class_name
from margin_gui.models.columns import columns
from margin_gui.models.result import Fit

NUMBER, NOTE = "number", "note"  # the keys of the first and the last column
EDITABLE = ("x1", "x2", "y")
_COPY_BLOCK = 2048  # rows


class RowText(NamedTuple):
    cells: dict[str, str]  # by the columns' keys
    values: dict[str, float]
    held_out: bool
    smallest: bool  # it has the smallest margin


def row_texts(fit: Fit, rows: Rows) -> list[RowText]:
    part = _part(fit, rows)
    values = {column.key: column.values.tolist() for column in columns(part)}
    smallest, texts = has_smallest_margin(fit, rows), []
    digits = _coordinate_digits(fit.points)
    for index, row in enumerate(rows.tolist()):
        numbers = {key: each[index] for key, each in values.items()}
        cells = {key: short(value, digits) if key in EDITABLE else fixed(value) for key, value in numbers.items()}
        held_out = bool(part.points.held_out[index])
        note = tr("held out") if held_out else tr("smallest margin") if smallest[index] else ""
        cells |= {NUMBER: str(row + 1), "y": class_name(numbers["y"]), NOTE: note}
        texts.append(RowText(cells, numbers, held_out, bool(smallest[index])))
    return texts


def has_smallest_margin(fit: Fit, rows: Rows) -> Mask:
    """Ties all count. Held-out points never do."""
    smallest = fit.functional_margin
    if fit.f is None or smallest is None:
        return np.zeros(len(rows), bool)
    margins = fit.points.y[rows] * fit.f[rows]
    return (margins <= smallest + TOUCHING_TOLERANCE * abs(smallest)) & ~fit.points.held_out[rows]


def sorted_rows(fit: Fit, key: str, descending: bool) -> Rows:
    """Equal values keep the scene's order."""
    rows = np.arange(fit.n)
    if key == NUMBER:
        return rows[::-1] if descending else rows
    if key == NOTE:
        values = fit.points.held_out - 1.0 * has_smallest_margin(fit, rows)
    else:
        values = next(column.values for column in columns(fit) if column.key == key)
    return np.argsort(-values if descending else values, kind="stable")


def copied(fit: Fit, rows: Rows) -> Steps[str]:
    """Tab-separated under a heading, with every digit."""
    held_out = fit.points.any_held_out
    keys = ["label" if column.key == "y" else column.key for column in columns(fit)] + ["held_out"] * held_out
    blocks = ["\t".join(keys) + "\n"]
    for start in range(0, len(rows), _COPY_BLOCK):
        part = _part(fit, rows[start : start + _COPY_BLOCK])
        arrays = [column.values for column in columns(part)] + [1.0 * part.points.held_out] * held_out
        blocks.append("".join("\t".join(map(in_full, row)) + "\n" for row in np.transpose(arrays).tolist()))
        yield start / len(rows)
    return "".join(blocks)


def in_full(value: float) -> str:
    """Text that reads back as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def with_cell(scene: Scene, row: int, key: str, text: str) -> Scene:
    rows = np.array([row])
    if key == "y":
        return scene if parse_label(text, scene.names) == scene.points.y[row] else edits.flip_labels(scene, rows)
    place = scene.points.X[row].copy()
    place[EDITABLE.index(key)] = parse_number(text)
    return edits.move_points(scene, rows, place)


def parse_label(text: str, names: Names) -> float:
    """+1, −1, a sign alone, or a class's name."""
    labels = {plain(names.positive): 1.0, plain(names.negative): -1.0, "1": 1.0, "+1": 1.0, "+": 1.0}
    labels |= {"-1": -1.0, "-": -1.0}
    if not plain(text) or plain(text) not in labels:
        raise InputError(tr("“{text}” is not a label. Type +1 or −1.", text=text[:40]))
    return labels[plain(text)]


def _coordinate_digits(points: Points) -> int:
    """Six, and more where the points share their leading digits."""
    low, high = points.extent
    shared = np.maximum(-low, high) / np.where(high > low, high - low, np.inf)
    return min(6 + int(np.log10(max(shared.max(), 1))), 15)


def _part(fit: Fit, rows: Rows) -> Fit:
    """The fit's numbers for some of its points."""
    f, alpha = (None if values is None else values[rows] for values in (fit.f, fit.alpha))
    return Fit(fit.points.take(rows), fit.status, fit.classifier, f, alpha=alpha, choice=fit.choice)
