"""Naive Bayes: what it learnt of each class, and Bayes' rule at one place."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.geometry.equation import FLOAT_DIGITS
from margin_gui.core.i18n import tr
from margin_gui.core.points import Points
from margin_gui.explain.explanation import Explanation, JointExplanation, Working
from margin_gui.explain.latex import Rounding, digits_for, fewest_digits, in_full, keeps_classes, latex_sum
from margin_gui.explain.maths.classes import Place, level_scores, shares
from margin_gui.explain.maths.expression import Expression, Printer, normal_density
from margin_gui.explain.maths.point import LOG_LOSS, Subject, probability
from margin_gui.explain.maths.writing import Entry, Equality, Section, worked
from margin_gui.explain.script import Recipe
from margin_gui.figures.marks.primitives import Spot
from margin_gui.models.gaussians import Gaussians
from margin_gui.models.multiclass import MulticlassFit
from margin_gui.models.result import Fit

_CLASSES = ("+1", "−1")
_LARGEST_LOG = 300.0
_RECIPE = Recipe(
    "naive_bayes",
    "GaussianNB",
    """\
Z = (X[seen] - centre) / scale
model = GaussianNB(var_smoothing=1e-9 / (Z.var(axis=0).max() or 1)).fit(Z, y[seen], sample_weight=s[seen])""",
    """\
# GaussianNB smooths both coordinates by a share of the larger variance, so they are given the same.
centre = np.average(X[seen], axis=0, weights=s[seen])
variances = np.average((X[seen] - centre) ** 2, axis=0, weights=s[seen])
scale = np.where(np.ptp(X[seen], axis=0) > 0, np.sqrt(variances), 1)""",
    "model.predict_joint_log_proba((points - centre) / scale) @ [-1, 1]",
)


def _working(fit: Fit, best: Fit | None, subject: Subject | None) -> Working:
    assert fit.gaussians
    classes = _class_section(tr("The two classes"), fit.gaussians, fit.points, _CLASSES)
    return Working([classes], [_rule_section(fit.gaussians, subject)])


def _class_section(
    title: str, gaussians: Gaussians, points: Points, symbols: Sequence[str], names: Sequence[str] = ()
) -> Section:
    share = tr("its share of the weight") if points.is_weighted else tr("its share of the points")
    entries = []
    for index, symbol in enumerate(symbols):
        entries += [
            worked(f"p({symbol})", "", gaussians.priors[index], remark=share),
            worked("μ", "", gaussians.means[index], remark=names[index] if names else ""),
            worked("σ²", "", gaussians.variances[index]),
        ]
    return Section(title, entries)


def _many_classes(fit: MulticlassFit, names: Sequence[str]) -> Working:
    assert fit.gaussians
    symbols, fitted = [str(k) for k in fit.fitted], [names[k] for k in fit.fitted]
    return Working(answer=[_class_section(tr("The classes"), fit.gaussians, fit.points, symbols, fitted)])


def _rule_of_many(fit: MulticlassFit, place: Place, names: Sequence[str]) -> list[Entry]:
    assert fit.gaussians
    gaussians, logs = fit.gaussians, np.full(len(names), -np.inf)
    logs[list(fit.fitted)] = gaussians.log_joint(place.x)
    entries: list[Entry] = []
    if np.abs(gaussians.log_densities(place.x)).max() > _LARGEST_LOG:
        entries.append(tr("The densities here are too small to write, so these are their logarithms."))
        entries += [_log_joint(gaussians, place.x, index, str(k)) for index, k in enumerate(fit.fitted)]
        parts = np.exp(place.scores - place.scores.max())
        return [*entries, *shares(fit, place, names, "p(x, {n})/p(x)", parts), *level_scores(place, fit.fitted)]
    for index, k in enumerate(fit.fitted):
        entries += [names[k], *_joint(gaussians, place.x, index, str(k))]
    joints = np.exp(logs)
    total = worked("p(x)", "Σ p(x, k)", joints.sum(), lambda n: reduce(add, (n(joints[k]) for k in fit.fitted)))
    rule = shares(fit, place, names, "p(x, {n})/p(x)", joints)
    return [*entries, tr("Bayes' rule"), total, *rule, *level_scores(place, fit.fitted)]


def _log_odds(fit: Fit, subject: Subject) -> list[Entry]:
    assert fit.gaussians
    positive, negative = fit.gaussians.log_joint(subject.x)
    return [worked("f", "log p(x, +1) − log p(x, −1)", subject.f, lambda n: n(positive) - n(negative))]


def _rule_section(gaussians: Gaussians, subject: Subject | None) -> Section:
    title, rule = tr("Bayes' rule"), "p(x, +1)/(p(x, +1) + p(x, −1))"
    if subject is None:
        return Section(title, [Equality("p(x, y)", "= p(y)·p(x₁|y)·p(x₂|y)"), Equality("p(+1|x)", f"= {rule}")])
    if np.abs(gaussians.log_densities(subject.x)).max() > _LARGEST_LOG:
        entries: list[Entry] = [tr("The densities here are too small to write, so these are their logarithms.")]
        entries += [_log_joint(gaussians, subject.x, index, name) for index, name in enumerate(_CLASSES)]
        return Section(title, [*entries, probability("p(+1|x)", subject.f)])
    positive, negative = np.exp(gaussians.log_joint(subject.x))
    posterior = positive / (positive + negative)
    entries = [*_joint(gaussians, subject.x, 0, _CLASSES[0]), *_joint(gaussians, subject.x, 1, _CLASSES[1])]
    entries.append(worked("p(+1|x)", rule, posterior, lambda n: n(positive) / (n(positive) + n(negative))))
    return Section(title, entries)


def _joint(gaussians: Gaussians, x: Spot, index: int, name: str) -> list[Entry]:
    prior = gaussians.priors[index]
    densities = np.exp(gaussians.log_densities(x)[index])

    def density(axis: int) -> Equality:
        numbers = x[axis], gaussians.means[index, axis], gaussians.variances[index, axis]
        return worked(f"p(x{'₁₂'[axis]}|{name})", "", densities[axis], lambda n: normal_density(*map(n, numbers)))

    def product(n: Printer) -> Expression:
        return n(prior) * n(densities[0]) * n(densities[1])

    return [density(0), density(1), worked(f"p(x, {name})", "", prior * densities.prod(), product)]


def _log_joint(gaussians: Gaussians, x: Spot, index: int, name: str) -> Equality:
    first, second = gaussians.log_densities(x)[index]
    total = gaussians.log_joint(x)[index]
    return worked(f"log p(x, {name})", "", total, lambda n: n(gaussians.priors[index]).log() + n(first) + n(second))


def _latex(fit: Fit) -> str:
    """The log-odds, with the squares left unexpanded so that the classes' means can be read off."""
    assert fit.gaussians and fit.f is not None
    (first, positive), (second, negative) = _quadratics(fit.gaussians)
    log_odds = _Quadratic(first - second, positive + [(-factor, axis, mean) for factor, axis, mean in negative])
    digits = digits_for(fit.f, lambda rounded: log_odds.at(fit.points.X, rounded), fit.threshold)
    return f"{log_odds.latex(digits or FLOAT_DIGITS)} = {in_full(fit.threshold)}"


def _latex_of_many(fit: MulticlassFit) -> list[str]:
    assert fit.gaussians
    X, scores = fit.points.X, _quadratics(fit.gaussians)
    digits = fewest_digits(lambda rounded: keeps_classes(fit, np.array([score.at(X, rounded) for score in scores])))
    return [score.latex(digits or FLOAT_DIGITS) for score in scores]


class _Quadratic(NamedTuple):
    constant: float
    squares: list[tuple[float, int, float]]  # each factor·(x[axis] − mean)²

    def at(self, X: Floats, rounded: Rounding) -> Floats:
        terms = [rounded(factor) * (X[:, axis] - rounded(mean)) ** 2 for factor, axis, mean in self.squares]
        return np.sum(terms, axis=0) + rounded(self.constant)

    def latex(self, digits: int) -> str:
        def square(axis: int, mean: float) -> str:
            return f"({latex_sum([(1, f'x_{axis + 1}'), (-mean, '')], digits)})^2"

        terms = [(factor, square(axis, mean)) for factor, axis, mean in self.squares]
        return latex_sum([*terms, (self.constant, "")], digits)


def _quadratics(gaussians: Gaussians) -> list[_Quadratic]:
    """Each class's log p(x, class), but for the −log 2π that all share."""
    priors, means, variances = astuple(gaussians)
    constants = np.log(priors) - np.log(variances).sum(axis=1) / 2
    return [
        _Quadratic(constant, [(-1 / (2 * variances[row, axis]), axis, means[row, axis]) for axis in (0, 1)])
        for row, constant in enumerate(constants)
    ]


EXPLANATION = Explanation(
    _log_odds,
    LOG_LOSS,
    _working,
    _latex,
    lambda fit: _RECIPE,
    weighting=(r"p(y_i)\,p(x_i|y_i)", r"[p(y_i)\,p(x_i|y_i)]^{s_i}"),
    joint=JointExplanation(
        _rule_of_many,
        _many_classes,
        latex=_latex_of_many,
        recipe=lambda fit: _RECIPE._replace(decision="model.predict_log_proba((points - centre) / scale)"),
    ),
)
