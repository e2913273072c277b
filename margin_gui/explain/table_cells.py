"""The cells of the Points table and of the Compare table: their text, their order, and what typing in one does."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from margin_gui.core import edits
from margin_gui.core.arrays import Floats, Mask, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.measurement import TOUCHING_TOLERANCE
from margin_gui.core.numbers import MISSING, fixed, parse_number, percent, plain, short
from margin_gui.core.points import Machine, Points
from margin_gui.core.scene import MAX_PINS, Names, Pin, Scene
from margin_gui.core.steps import Steps
from margin_gui.explain.maths.point import class_name
from margin_gui.figures.answer import Answer
from margin_gui.figures.canvas.notices import notice_for
from margin_gui.figures.stage import Stage
from margin_gui.models.columns import columns
from margin_gui.models.fitting import check_size, mean_loss
from margin_gui.models.kernel.unlabelled import UnlabelledFit
from margin_gui.models.losses import hinge_loss, log_loss
from margin_gui.models.multiclass import AnyFit
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit, Status

NUMBER = "number"  # the key of the first column
WEIGHT = "point_weight"
EDITABLE = ("x1", "x2", "y", WEIGHT)
LABELS = ("y", "predicted")
_COPY_BLOCK = 2048  # rows


class RowText(NamedTuple):
    cells: dict[str, str]  # by the columns' keys
    values: dict[str, float]
    held_out: bool
    smallest: bool  # it has the smallest margin


def row_texts(fit: AnyFit, rows: Rows, stage: Stage | None = None) -> list[RowText]:
    """The `stage` names many classes, and numbers a machine's points as the whole scene does."""
    part = _part(fit, rows)
    values = {key: array.tolist() for key, array in _values(fit, part).items()}
    smallest, texts = has_smallest_margin(fit, rows), []
    digits = _coordinate_digits(fit.points)
    names = (stage.scene.names if stage else Names()).shown(fit.points.class_count)
    is_current = stage and len(stage.scene.points) == fit.n
    for index, row in enumerate((stage.whole_rows(rows) if stage and is_current else rows).tolist()):
        numbers = {key: each[index] for key, each in values.items()}
        cells = {key: short(value, digits) if _is_plain(key) else fixed(value) for key, value in numbers.items()}
        for key in numbers.keys() & LABELS:
            cells[key] = names[int(numbers[key])] if fit.points.has_many_classes else class_name(numbers[key])
        held_out = bool(part.points.held_out[index])
        texts.append(RowText(cells | {NUMBER: str(row + 1)}, numbers, held_out, bool(smallest[index])))
    return texts


def _is_plain(key: str) -> bool:
    """Typed or counted, so that it needs no trailing zeros."""
    return key in EDITABLE or key.startswith("votes")


def has_scores(fit: AnyFit) -> bool:
    return fit.f is not None and fit.classifier is not None if isinstance(fit, Fit) else fit.can_predict


def has_smallest_margin(fit: AnyFit, rows: Rows) -> Mask:
    """Ties all count. Held-out points never do, and among many classes only a machine has margins."""
    if not isinstance(fit, Fit) or fit.f is None or (smallest := fit.functional_margin) is None:
        return np.zeros(len(rows), bool)
    margins = fit.points.y[rows] * fit.f[rows]
    return (margins <= smallest + TOUCHING_TOLERANCE * abs(smallest)) & ~fit.points.held_out[rows]


def sorted_rows(fit: AnyFit, key: str, descending: bool) -> Rows:
    """Equal values keep the scene's order."""
    rows = np.arange(fit.n)
    if key == NUMBER:
        return rows[::-1] if descending else rows
    values = next(column.values for column in columns(fit) if column.key == key)
    return np.argsort(-values if descending else values, kind="stable")


def copied(fit: AnyFit, rows: Rows) -> Steps[str]:
    """Tab-separated under a heading, with every digit."""
    held_out = fit.points.any_held_out
    keys = ["label" if column.key == "y" else column.key for column in columns(fit)] + ["held_out"] * held_out
    blocks = ["\t".join(keys) + "\n"]
    for start in range(0, len(rows), _COPY_BLOCK):
        part = _part(fit, rows[start : start + _COPY_BLOCK])
        arrays = [*_values(fit, part).values()] + [1.0 * part.points.held_out] * held_out
        blocks.append("".join("\t".join(map(in_full, row)) + "\n" for row in np.transpose(arrays).tolist()))
        yield start / len(rows)
    return "".join(blocks)


def in_full(value: float) -> str:
    """Text that reads back as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def with_cell(scene: Scene, row: int, key: str, text: str, machine: Machine | None = None) -> Scene:
    rows = np.array([row])
    if key == "y":
        return edits.relabel(scene, rows, parse_label(text, scene, machine))
    if key == WEIGHT:
        return edits.set_weights(scene, rows, parse_number(text))
    place = scene.points.X[row].copy()
    place[EDITABLE.index(key)] = parse_number(text)
    return edits.move_points(scene, rows, place)


def parse_label(text: str, scene: Scene, machine: Machine | None = None) -> float:
    """A class's name. Of two classes or a machine also +1, −1 or a sign alone, and else a class's number."""
    points = scene.points
    labels = {plain(name): int(label) for name, label in zip(scene.class_names, points.labels, strict=True)}
    if points.has_many_classes and text in scene.class_names:  # two names may differ only in case
        return scene.class_names.index(text)
    if points.has_many_classes and machine is None:
        labels = {str(number): number for number in range(points.class_count)} | labels
    else:
        positive, negative = machine or (1, -1)
        signs = dict.fromkeys(("1", "+1", "+"), positive) | (
            {} if negative is None else dict.fromkeys(("-1", "-"), negative)
        )
        labels |= signs
    if plain(text) and plain(text) in labels:
        return labels[plain(text)]
    if points.has_many_classes:
        raise InputError(
            tr("“{text}” is no class. Type one of: {names}.", text=text[:40], names=", ".join(scene.class_names))
        )
    raise InputError(tr("“{text}” is not a label. Type +1 or −1.", text=text[:40]))


def _coordinate_digits(points: Points) -> int:
    """Six, and more where the points share their leading digits."""
    low, high = points.extent
    shared = np.maximum(-low, high) / np.where(high > low, high - low, np.inf)
    return min(6 + int(np.log10(max(shared.max(), 1))), 15)


def _values(fit: AnyFit, part: AnyFit) -> dict[str, Floats]:
    """A part lacks a column of weights or labels where its own are all alike."""
    found = {WEIGHT: part.points.own_weights, "y": part.points.y} | {
        column.key: column.values for column in columns(part)
    }
    return {column.key: found[column.key] for column in columns(fit)}


def _part(fit: AnyFit, rows: Rows) -> AnyFit:
    """The fit's numbers for some of its points."""
    if not isinstance(fit, Fit):
        return replace(fit, points=fit.points.take(rows))
    f, alpha = (None if values is None else values[rows] for values in (fit.f, fit.alpha))
    return (type(fit) if isinstance(fit, UnlabelledFit) else Fit)(
        fit.points.take(rows), fit.status, fit.classifier, f, alpha=alpha, choice=fit.choice, threshold=fit.threshold
    )


class Heading(NamedTuple):
    title: str  # translatable
    hint: str  # translatable


COLUMNS = (
    Heading(translatable("Errors"), translatable("Training points on the wrong side")),
    Heading(translatable("Margin"), translatable("The geometric margin, negative when a point is on the wrong side")),
    Heading(translatable("Hinge loss"), translatable("The mean of max(0, 1 − γ̂) over the training points, by weight")),
    Heading(translatable("Log loss"), translatable("The mean of log(1 + e^−γ̂) over the training points, by weight")),
    Heading(translatable("Support"), translatable("The number of support vectors")),
    Heading(translatable("Test"), translatable("Accuracy on the held-out points")),
)


@lru_cache(maxsize=MAX_PINS + 2)
def cells(fit: AnyFit) -> list[str]:
    """One for each of the columns, or none where the fit has no answer. Many classes have no one margin or loss."""
    if not isinstance(fit, Fit):
        if not fit.can_predict:
            return []
        tested = fit.confusion(held_out=True)
        support = MISSING if fit.support is None else f"{len(fit.support):,}"
        return [
            f"{fit.errors:,}",
            *[MISSING] * 3,
            support,
            percent(tested.trace() / tested.sum() if tested.any() else None),
        ]
    if isinstance(fit, UnlabelledFit) and fit.support is not None:
        return [*[MISSING] * 4, f"{len(fit.support):,}", MISSING]
    measured = fit.measured
    if measured is None or not len(fit.points.training):
        return []
    return [
        f"{measured.errors:,}",
        fixed(measured.margin),
        *(fixed(mean_loss(fit, loss)) for loss in (hinge_loss, log_loss)),
        MISSING if fit.support is None else f"{len(fit.support):,}",
        percent(measured.confusion(held_out=True).accuracy),
    ]


def why_no_answer(stage: Stage, pin: Pin, fit: AnyFit | None) -> str:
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
