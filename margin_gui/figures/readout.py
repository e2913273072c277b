"""The key numbers of a fit in words, for the side column, or for the canvas when that is hidden."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.geometry.equation import FLOAT_DIGITS, write_equation
from margin_gui.core.i18n import plural, tr, translatable
from margin_gui.core.measurement import Measurement
from margin_gui.core.numbers import fixed, parse_number, short
from margin_gui.core.scene import Layer
from margin_gui.figures.stage import Stage
from margin_gui.models.kernel.nu import shares
from margin_gui.models.kernel.svr import RegressionFit
from margin_gui.models.kernel.unlabelled import UnlabelledFit
from margin_gui.models.multiclass import AnyFit, MulticlassFit
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit, Status

_SCORE_ERROR = 0.02  # it moves no probability by more than 0.01


class Readout(NamedTuple):
    equation: str  # empty where the boundary is no line
    numbers: list[tuple[str, str]]  # each name with its value
    counts: str


class Score(NamedTuple):
    text: str
    share: float | None = None  # of the best margin, from 0 to 1


def _width(measured: Measurement, fit: Fit) -> str:
    return fixed(2 / measured.norm if measured.norm else None)


KEY_NUMBERS: dict[str, tuple[str, Callable[[Measurement, Fit], str]]] = {
    "margin": (translatable("Margin"), lambda measured, fit: fixed(measured.margin)),
    "geometric": (translatable("Margin γ̃"), lambda measured, fit: fixed(measured.margin)),
    "functional": (translatable("Functional γ̂"), lambda measured, fit: fixed(measured.functional_margin)),
    "gap": (translatable("Gap"), lambda measured, fit: fixed(measured.gap)),
    "width": (translatable("Width 2/‖w‖"), _width),
    "band": ("2/‖w‖", _width),  # short enough to be one of three
    "objective": (translatable("Objective"), lambda measured, fit: fixed(fit.objective)),
    "accuracy": (
        translatable("Accuracy"),
        lambda measured, fit: _accuracy(measured.errors, fit),
    ),
    "margin_errors": (translatable("Margin errors"), lambda measured, fit: _percent(shares(fit)[0])),
    "supporting": (translatable("Support vectors"), lambda measured, fit: _percent(shares(fit)[1])),
    "prior": (
        translatable("Prior p(+1)"),
        lambda measured, fit: fixed(float(fit.gaussians.priors[0]) if fit.gaussians else None),
    ),
}


def read_out(fit: AnyFit) -> Readout:
    if isinstance(fit, MulticlassFit):
        return _read_out_many(fit)
    if isinstance(fit, UnlabelledFit):
        return _read_out_unlabelled(fit)
    model, measured = MODELS[fit.choice.name], fit.measured
    if measured is None:
        return Readout("", [], "")
    band = "band" if Layer.SLACK in model.layers else "gap"
    names = ("geometric", "functional", band) if fit.status is Status.GIVEN else model.key_numbers
    numbers = [(tr(title), value(measured, fit)) for title, value in (KEY_NUMBERS[name] for name in names)]
    line = fit.line
    equation = write_equation(line, fit.points, level=fit.threshold) if line and line.exists else ""
    return Readout(equation, numbers, _counts(fit, measured.errors, measured.test_errors))


def _read_out_many(fit: MulticlassFit) -> Readout:
    if fit.wrong is None or fit.errors is None:
        return Readout("", [], "")
    numbers = [(tr("Accuracy"), _accuracy(fit.errors, fit))]
    if fit.machines:
        numbers.append((tr("Machines"), str(len(fit.machines))))
    elif fit.objective is not None:
        numbers.append((tr("Objective"), fixed(fit.objective)))
    return Readout("", numbers, _counts(fit, fit.errors, int(fit.wrong.sum()) - fit.errors))


@lru_cache(maxsize=1)
def written_planes(fit: MulticlassFit) -> list[list[str]]:
    """Softmax's w₁, w₂ and b for each class, with the fewest decimals that keep the points' scores and classes."""
    assert fit.w is not None and fit.b is not None
    planes, X = np.column_stack([fit.w, fit.b]), fit.points.X
    reach = np.append(np.abs(fit.points.extent).max(axis=0), 1)

    def rounded(values: Floats, allowed: float) -> list[str]:
        for decimals in range(3, FLOAT_DIGITS + 1):
            texts = [fixed(value, decimals) for value in values]
            if np.abs(_numbers(texts) - values).max() <= allowed:
                break
        return texts

    def winners(planes: Floats) -> Rows:
        return np.argmax(X @ planes[:, :2].T + planes[:, 2], axis=1)

    for allowed in _SCORE_ERROR / 3 / 10.0 ** np.arange(FLOAT_DIGITS):
        written = [rounded(values, allowed / (size or 1)) for values, size in zip(planes.T, reach, strict=True)]
        if np.array_equal(winners(np.column_stack([_numbers(texts) for texts in written])), winners(planes)):
            break
    return [list(plane) for plane in zip(*written, strict=True)]


def _numbers(texts: list[str]) -> Floats:
    return np.array([parse_number(text) for text in texts])


def _read_out_unlabelled(fit: UnlabelledFit) -> Readout:
    outside = fit.count_outside()
    if isinstance(fit, RegressionFit):
        numbers = [(tr("RMS residual"), fixed(fit.root_mean_square())), (tr("Objective"), fixed(fit.objective))]
        counts = tr("{n} outside the tube", n=f"{outside:,}")
    else:
        numbers = list(zip((tr("Outliers"), tr("Support vectors")), map(_percent, shares(fit)), strict=True))
        counts = plural("{n} outlier", "{n} outliers", outside)
    return Readout("", numbers, _with_support(fit, counts, fit.count_outside(held_out=True)))


def _percent(share: float) -> str:
    return f"{short(100 * share, 3)}%"


def _accuracy(errors: int, fit: AnyFit) -> str:
    return _percent(1 - errors / len(fit.points.training))


def _counts(fit: AnyFit, errors: int, test_errors: int) -> str:
    return _with_support(fit, plural("{n} error", "{n} errors", errors), test_errors)


def _with_support(fit: AnyFit, counts: str, test_errors: int) -> str:
    if fit.points.any_held_out:
        counts = tr("{errors} (test: {n})", errors=counts, n=f"{test_errors:,}")
    if fit.support is not None:
        n = len(fit.support)
        counts = plural("{n} support vector, {errors}", "{n} support vectors, {errors}", n, errors=counts)
    return counts


def uniqueness_remark(fit: Fit) -> str:
    """What about the optimum is not unique, on one line."""
    if not fit.b_interval:
        return "" if fit.alpha_is_unique else tr("α is not unique, though the boundary is")
    for digits in range(3, 8):
        low, high = (short(end, digits) for end in fit.b_interval)
        if low != high:
            break
    if fit.alpha_is_unique:
        return tr("b is not unique: middle of {low} to {high}", low=low, high=high)
    return tr("α and b are not unique: b from {low} to {high}", low=low, high=high)


def score(stage: Stage) -> Score:
    """Your line against the optimum."""
    yours, best = stage.yours, stage.best
    if yours is None or best is None or best.status is not Status.OPTIMAL:
        return Score("")
    if not stage.model.scored_by_margin:
        if yours.objective == math.inf:
            return Score(tr("With C = ∞, every point needs γ̂ ≥ 1."))
        return Score(tr("Objective {yours} (best {best})", yours=fixed(yours.objective), best=fixed(best.objective)))
    if yours.margin is None or not best.margin:
        return Score("")
    if yours.margin <= 0:
        return Score(tr("It does not separate the classes yet"), 0.0)
    share = min(yours.margin / best.margin, 1.0)
    # Only the optimum itself gets 100%.
    return Score(tr("{percent}% of the best margin", percent=min(round(100 * share), 99 + (share > 1 - 1e-6))), share)
