"""Naive Bayes' working: what it learnt of each class, and Bayes' rule at one place."""

from __future__ import annotations

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.explain.maths.expression import Expression, Printer, normal_density
from margin_gui.explain.maths.likelihood import probability
from margin_gui.explain.maths.subject import Subject
from margin_gui.explain.maths.writing import Entry, Section, Step, worked
from margin_gui.models.gaussians import Gaussians

_CLASSES = ("+1", "−1")
_LARGEST_LOG = 300.0


def class_section(gaussians: Gaussians) -> Section:
    entries = []
    for index, name in enumerate(_CLASSES):
        entries += [
            worked(f"p({name})", "", gaussians.priors[index], remark=tr("its share of the points")),
            worked("μ", "", gaussians.means[index]),
            worked("σ²", "", gaussians.variances[index]),
        ]
    return Section(tr("The two classes"), entries)


def log_odds(gaussians: Gaussians, subject: Subject) -> Step:
    positive, negative = gaussians.log_joint(subject.x)
    return worked("f", "log p(x, +1) − log p(x, −1)", subject.f, lambda n: n(positive) - n(negative))


def rule_section(gaussians: Gaussians, subject: Subject | None) -> Section:
    title, rule = tr("Bayes' rule"), "p(x, +1)/(p(x, +1) + p(x, −1))"
    if subject is None:
        return Section(title, [Step("p(x, y)", "= p(y)·p(x₁|y)·p(x₂|y)"), Step("p(+1|x)", f"= {rule}")])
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

    def density(axis: int) -> Step:
        numbers = subject.x[axis], gaussians.means[index, axis], gaussians.variances[index, axis]
        return worked(f"p(x{'₁₂'[axis]}|{name})", "", densities[axis], lambda n: normal_density(*map(n, numbers)))

    def product(n: Printer) -> Expression:
        return n(prior) * n(densities[0]) * n(densities[1])

    return [density(0), density(1), worked(f"p(x, {name})", "", prior * densities.prod(), product)]


def _log_joint(gaussians: Gaussians, subject: Subject, index: int) -> Step:
    first, second = gaussians.log_densities(subject.x)[index]
    name, total = f"log p(x, {_CLASSES[index]})", gaussians.log_joint(subject.x)[index]
    return worked(name, "", total, lambda n: n(gaussians.priors[index]).log() + n(first) + n(second))
