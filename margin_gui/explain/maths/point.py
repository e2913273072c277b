"""One place, from its score f to its loss."""

import math
from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice
from margin_gui.explain.maths.expression import ONE, Expression, Printer, printed
from margin_gui.explain.maths.margins import condition, length
from margin_gui.explain.maths.writing import Entry, Equality, Section, point_name, worked
from margin_gui.figures.marks.primitives import Spot
from margin_gui.figures.stage import Stage
from margin_gui.models.losses import exponential, sigmoid
from margin_gui.models.registry import MODELS, uses_weights
from margin_gui.models.result import Fit


class Subject(NamedTuple):
    """The place that is worked through: a point, or the probe."""

    x: Spot
    y: float  # a probe counts as +1
    f: float
    row: int | None = None  # None for the probe

    @classmethod
    def of(cls, stage: Stage, fit: Fit) -> Self | None:
        if len(stage.selection) != 1:
            probe = stage.subject
            return cls(probe, 1.0, f) if probe and math.isfinite(f := float(fit.decision([probe])[0])) else None
        if fit.f is None or fit.n != len(stage.scene.points):
            return None
        return cls.at_row(fit, int(stage.selection[0]))

    @classmethod
    def at_row(cls, fit: Fit, row: int) -> Self:
        """In a drag the fit can be a moment behind, so the place is the fit's too."""
        assert fit.f is not None
        x1, x2 = fit.points.X[row].tolist()
        return cls((x1, x2), float(fit.points.y[row]), float(fit.f[row]), row)

    @property
    def margin(self) -> float:
        return self.y * self.f

    @property
    def title(self) -> str:
        place = printed(self.x).text
        if self.row is None:
            return tr("The probe at {place}", place=place)
        return tr("Point {name} at {place}, y = {y}", name=point_name(self.row), place=place, y=class_name(self.y))


def class_name(y: float) -> str:
    return "+1" if y > 0 else "−1"


class LossRule(NamedTuple):
    text: str
    arithmetic: Callable[[Expression], Expression]  # on γ̂


LOG_LOSS = LossRule("log(1 + e^{−y f})", lambda margin: (-margin).softplus())


def point_section(fit: Fit, subject: Subject, score: list[Entry], loss: LossRule | None) -> Section:
    model, margin = MODELS[fit.choice.name], subject.margin
    entries = [*score, worked("γ̂", "y f", margin, lambda n: n(subject.y) * n(subject.f))]
    if fit.measured and fit.measured.norm:
        entries += _distance(fit.line, fit.measured.norm, margin)
    if model.has_probability:
        entries += _odds(subject.f)
    if model.loss and loss:
        value = model.loss(np.array([margin]))[0]
        entries.append(worked(tr("loss"), loss.text, value, lambda n: loss.arithmetic(n(margin))))
    entries += own_weight(fit.points, fit.choice, subject.row)
    if fit.line and fit.line.exists:
        entries += _projection(fit.line, subject)
    return Section(subject.title, [*entries, *_threshold(fit), *_verdict(fit, subject)])


def own_weight(points: Points, choice: ModelChoice, row: int | None) -> list[Entry]:
    """s, for a training point of a model that uses weights."""
    if row is None or points.held_out[row] or not (points.is_weighted and uses_weights(choice)):
        return []
    if points.point_weights is None or points.class_weight is None:
        return [worked("s", "", points.weights[row], remark=tr("its weight"))]
    own, shared = points.own_weights[row], points.class_weights[points.class_numbers[row]]
    remark = tr("its own weight times its class's")
    return [worked("s", "", points.weights[row], lambda n: n(own) * n(shared), remark=remark)]


def line_score(fit: Fit, subject: Subject) -> list[Entry]:
    assert fit.line
    line, (x1, x2) = fit.line, subject.x
    return [worked("f", "w·x + b", subject.f, lambda n: n(line.w1) * n(x1) + n(line.w2) * n(x2) + n(line.b))]


def probability(name: str, f: float) -> Equality:
    return worked(name, "σ(f)", float(sigmoid(np.array(f))), lambda n: ONE / (ONE + (-n(f)).exp()))


def _distance(line: Line | None, norm: float, margin: float) -> list[Entry]:
    if line is None:
        size = worked("‖w‖", "", norm, remark=tr("in feature space"))
    else:
        stages = (lambda n: (n(line.w1).squared() + n(line.w2).squared()).root(), lambda n: length(n, norm))
        size = worked("‖w‖", "", norm, *stages)
    return [size, worked("γ̃", "γ̂/‖w‖", margin / norm, lambda n: n(margin) / length(n, norm))]


def _odds(f: float) -> list[Entry]:
    odds = exponential(f)
    logit = [lambda n: n(odds).log()] if 0 < odds < math.inf else []
    return [
        probability("p", f),
        worked(tr("odds"), "p/(1 − p)", odds, lambda n: n(f).exp()),
        worked("logit", tr("log odds"), f, *logit),
    ]


def _projection(line: Line, subject: Subject) -> list[Entry]:
    distance = subject.f / line.norm
    foot = np.array(subject.x) - distance * line.w / line.norm

    def arithmetic(n: Printer) -> Expression:
        return n(subject.x) - n(distance / line.norm) * n(line.w)

    foot[np.abs(foot) <= 1e-14 * np.abs(subject.x)] = 0
    return [
        worked("γ", "f/‖w‖", distance, lambda n: n(subject.f) / length(n, line.norm)),
        worked("x₀", "x − γ w/‖w‖", foot, arithmetic),
    ]


def _threshold(fit: Fit) -> list[Entry]:
    if not fit.threshold:
        return []
    entries: list[Entry] = [worked(tr("threshold"), "", fit.threshold, remark=tr("predicted +1 when f ≥ this"))]
    if MODELS[fit.choice.name].has_probability:
        entries.append(tr("That is, when p ≥ {p}.", p=printed(sigmoid(np.array(fit.threshold))).text))
    return entries


def _verdict(fit: Fit, subject: Subject) -> list[Entry]:
    predicted = class_name(1 if subject.f >= fit.cutoff else -1)
    if subject.row is None:
        return [tr("Predicted {label}. A probe has no label, so y = +1 is taken.", label=predicted)]
    if predicted == class_name(subject.y):
        verdict = tr("Predicted {label}, which is right.", label=predicted)
    else:
        verdict = tr("Predicted {label}, which is wrong.", label=predicted)
    if fit.points.held_out[subject.row]:
        return [verdict, tr("It is held out, so it has no part in the fit.")]
    if fit.alpha is None:
        return [verdict]
    _, demand, mark = condition(fit, subject.row)
    return [Equality("α", demand.removeprefix("α "), mark), verdict]
