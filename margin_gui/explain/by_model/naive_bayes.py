"""Naive Bayes: what it learnt of each class, and Bayes' rule at one place."""

from dataclasses import astuple

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.equation import FLOAT_DIGITS
from margin_gui.core.i18n import tr
from margin_gui.explain.explanation import Explanation, Working
from margin_gui.explain.latex import Rounding, digits_for, latex_sum
from margin_gui.explain.maths.expression import Expression, Printer, normal_density
from margin_gui.explain.maths.point import LOG_LOSS, Subject, probability
from margin_gui.explain.maths.writing import Entry, Equality, Section, worked
from margin_gui.explain.script import Recipe
from margin_gui.models.gaussians import Gaussians
from margin_gui.models.result import Fit

_CLASSES = ("+1", "−1")
_LARGEST_LOG = 300.0
_RECIPE = Recipe(
    "naive_bayes",
    "GaussianNB",
    "model = GaussianNB().fit((X[train] - centre) / scale, y[train])",
    """\
# GaussianNB smooths both coordinates by a share of the larger variance, so they are given the same.
centre = X[train].mean(axis=0)
scale = np.where(np.ptp(X[train], axis=0) > 0, X[train].std(axis=0), 1)""",
    "model.predict_joint_log_proba((points - centre) / scale) @ [-1, 1]",
)


def _working(fit: Fit, best: Fit | None, subject: Subject | None) -> Working:
    assert fit.gaussians
    return Working([_class_section(fit.gaussians)], [_rule_section(fit.gaussians, subject)])


def _class_section(gaussians: Gaussians) -> Section:
    entries = []
    for index, name in enumerate(_CLASSES):
        entries += [
            worked(f"p({name})", "", gaussians.priors[index], remark=tr("its share of the points")),
            worked("μ", "", gaussians.means[index]),
            worked("σ²", "", gaussians.variances[index]),
        ]
    return Section(tr("The two classes"), entries)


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
        entries += [_log_joint(gaussians, subject, index) for index in range(2)]
        return Section(title, [*entries, probability("p(+1|x)", subject.f)])
    positive, negative = np.exp(gaussians.log_joint(subject.x))
    posterior = positive / (positive + negative)
    entries = [*_joint(gaussians, subject, 0), *_joint(gaussians, subject, 1)]
    entries.append(worked("p(+1|x)", rule, posterior, lambda n: n(positive) / (n(positive) + n(negative))))
    return Section(title, entries)


def _joint(gaussians: Gaussians, subject: Subject, index: int) -> list[Entry]:
    name, prior = _CLASSES[index], gaussians.priors[index]
    densities = np.exp(gaussians.log_densities(subject.x)[index])

    def density(axis: int) -> Equality:
        numbers = subject.x[axis], gaussians.means[index, axis], gaussians.variances[index, axis]
        return worked(f"p(x{'₁₂'[axis]}|{name})", "", densities[axis], lambda n: normal_density(*map(n, numbers)))

    def product(n: Printer) -> Expression:
        return n(prior) * n(densities[0]) * n(densities[1])

    return [density(0), density(1), worked(f"p(x, {name})", "", prior * densities.prod(), product)]


def _log_joint(gaussians: Gaussians, subject: Subject, index: int) -> Equality:
    first, second = gaussians.log_densities(subject.x)[index]
    name, total = f"log p(x, {_CLASSES[index]})", gaussians.log_joint(subject.x)[index]
    return worked(name, "", total, lambda n: n(gaussians.priors[index]).log() + n(first) + n(second))


def _latex(fit: Fit) -> str:
    """The log-odds, with the squares left unexpanded so that the classes' means can be read off."""
    assert fit.gaussians and fit.f is not None
    priors, means, variances = astuple(fit.gaussians)
    log_scales = np.log(priors) - np.log(variances).sum(axis=1) / 2
    constant = log_scales[0] - log_scales[1]
    factors = np.array([[-1], [1]]) / (2 * variances)
    squares = [(factors[row, axis], axis, means[row, axis]) for row in (0, 1) for axis in (0, 1)]

    def scores(rounded: Rounding) -> Floats:
        terms = [rounded(factor) * (fit.points.X[:, axis] - rounded(mean)) ** 2 for factor, axis, mean in squares]
        return np.sum(terms, axis=0) + rounded(constant)

    digits = digits_for(fit.f, scores) or FLOAT_DIGITS
    terms = [
        (factor, f"({latex_sum([(1, f'x_{axis + 1}'), (-mean, '')], digits)})^2") for factor, axis, mean in squares
    ]
    return latex_sum([*terms, (constant, "")], digits) + " = 0"


EXPLANATION = Explanation(_log_odds, LOG_LOSS, _working, _latex, lambda fit: _RECIPE)
