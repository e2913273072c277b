"""The cells of the Points table and of the Compare table: their text, their order, and what typing in one does."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from margin_gui.core import edits
from margin_gui.core.arrays import Mask, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.measurement import TOUCHING_TOLERANCE
from margin_gui.core.numbers import MISSING, fixed, parse_number, plain, short
from margin_gui.core.points import Points
from margin_gui.core.scene import MAX_PINS, Names, Pin, Scene
from margin_gui.core.steps import Steps
from margin_gui.explain.maths.point import class_name
from margin_gui.figures.answer import Answer
from margin_gui.figures.canvas.notices import notice_for
from margin_gui.figures.stage import Stage
from margin_gui.models.columns import columns
from margin_gui.models.fitting import check_size
from margin_gui.models.losses import hinge_loss, log_loss
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit, Status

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


class Heading(NamedTuple):
    title: str  # translatable
    hint: str  # translatable


COLUMNS = (
    Heading(translatable("Errors"), translatable("Training points on the wrong side")),
    Heading(translatable("Margin"), translatable("The geometric margin, negative when a point is on the wrong side")),
    Heading(translatable("Hinge loss"), translatable("The mean of max(0, 1 − γ̂) over the training points")),
    Heading(translatable("Log loss"), translatable("The mean of log(1 + e^−γ̂) over the training points")),
    Heading(translatable("Support"), translatable("The number of support vectors")),
    Heading(translatable("Test"), translatable("Accuracy on the held-out points")),
)


def percent(share: float | None) -> str:
    """Only none and all come out as 0% and 100%."""
    if share is None:
        return MISSING
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"


@lru_cache(maxsize=MAX_PINS + 2)
def cells(fit: Fit) -> list[str]:
    """One for each of the columns, or none where the fit has no answer."""
    measured = fit.measured
    if measured is None or not len(fit.points.training):
        return []
    return [
        f"{measured.errors:,}",
        fixed(measured.margin),
        *(fixed(float(np.mean(loss(measured.training_margins)))) for loss in (hinge_loss, log_loss)),
        MISSING if fit.support is None else f"{len(fit.support):,}",
        percent(measured.confusion(held_out=True).accuracy),
    ]


def why_no_answer(stage: Stage, pin: Pin, fit: Fit | None) -> str:
    """In the canvas's own words for a fit that ended this way."""
    if stage.concealed and not pin.line:
        return tr("Hidden for now")
    if fit is None or stage.answer is None:
        return tr("Solving…")
    if fit.status is Status.STOPPED:
        model = MODELS[fit.choice.name]
        try:
            check_size(fit.points, model.title, model.max_points)
        except InputError as error:
            return str(error)
    scene = replace(stage.scene, choice=fit.choice, line=None)
    notice = notice_for(Stage(scene, answer=Answer(stage.answer.question, (fit,), {})))
    return notice.headline if notice else ""
