"""One place among many classes: each class's score, the votes, and the class that wins."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from typing import NamedTuple, Self

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.errors import list_words
from margin_gui.core.i18n import tr
from margin_gui.explain.maths.expression import Expression, Printer, printed
from margin_gui.explain.maths.point import Subject, own_weight
from margin_gui.explain.maths.writing import Entry, Equality, Section, point_name, worked
from margin_gui.figures.marks.primitives import Spot
from margin_gui.figures.stage import Stage
from margin_gui.models.losses import sigmoid
from margin_gui.models.multiclass import MulticlassFit, Verdict
from margin_gui.models.result import Fit

Score = Callable[[Fit, Subject], list[Entry]]


class Place(NamedTuple):
    """A point or the probe, and what the fit says of it. Arrays have an entry for each class."""

    x: Spot
    row: int | None  # None for the probe
    verdict: Verdict

    @classmethod
    def of(cls, stage: Stage, fit: MulticlassFit) -> Self | None:
        if len(stage.selection) != 1:
            return cls.at(fit, stage.subject) if stage.subject else None
        return cls.at_row(fit, int(stage.selection[0])) if fit.n == len(stage.scene.points) else None

    @classmethod
    def at_row(cls, fit: MulticlassFit, row: int) -> Self | None:
        x1, x2 = fit.points.X[row].tolist()
        return cls.at(fit, (x1, x2), row)

    @classmethod
    def at(cls, fit: MulticlassFit, x: Spot, row: int | None = None) -> Self | None:
        verdict = fit.verdict([x])
        return cls(x, row, verdict) if np.isfinite(verdict.scores[list(fit.fitted)]).all() else None

    @property
    def scores(self) -> Floats:
        return self.verdict.scores[:, 0]

    @property
    def winner(self) -> int:
        return int(self.verdict.winner[0])


def of_class(symbol: str, number: int) -> str:
    """As the Points table heads its columns."""
    return symbol + "₀₁₂₃₄₅₆₇"[number]


def closest_call(fit: MulticlassFit) -> int:
    """The training row whose own class leads the others by least, in votes where there are any and then in score."""
    assert fit.own_verdict
    verdict, points = fit.own_verdict, fit.points
    is_own = np.arange(points.class_count)[:, None] == points.class_numbers

    def lead(values: Floats) -> Floats:
        return values[points.class_numbers, np.arange(fit.n)] - np.where(is_own, -np.inf, values).max(axis=0)

    rows = np.flatnonzero(~points.held_out)
    if verdict.is_ovo and verdict.votes is not None:
        leads = lead(verdict.votes.astype(float))[rows]
        rows = rows[leads == leads.min()]
    return int(rows[lead(verdict.scores)[rows].round(9).argmin()])


def place_section(fit: MulticlassFit, place: Place, names: Sequence[str], working: list[Entry]) -> Section:
    where, predicted = printed(place.x).text, names[place.winner]
    if place.row is None:
        return Section(tr("The probe at {place}", place=where), [*working, tr("Predicted {label}.", label=predicted)])
    own = fit.points.class_numbers[place.row]
    entries = [*working, *own_weight(fit.points, fit.choice, place.row)]
    if own == place.winner:
        entries.append(tr("Predicted {label}, which is right.", label=predicted))
    else:
        entries.append(tr("Predicted {label}, which is wrong.", label=predicted))
    if fit.points.held_out[place.row]:
        entries.append(tr("It is held out, so it has no part in the fit."))
    title = tr("Point {name} at {place}, y = {y}", name=point_name(place.row), place=where, y=names[own])
    return Section(title, entries)


def one_against_one(fit: MulticlassFit, place: Place, names: Sequence[str], score: Score) -> list[Entry]:
    assert place.verdict.votes is not None
    votes, signed = place.verdict.votes[:, 0], {number: list[float]() for number in fit.fitted}
    entries: list[Entry] = []
    for (positive, negative), machine in fit.machines.items():
        assert negative is not None
        f = float(machine.decision([place.x])[0])
        signed[positive].append(f)
        signed[negative].append(-f)
        pair = {"positive": names[positive], "negative": names[negative]}
        entries += [
            tr(
                "{positive} against {negative}: a vote for {winner}",
                **pair,
                winner=names[positive if f >= 0 else negative],
            ),
            _machine_score("f", machine, place.x, f, score),
        ]
    entries.append(tr("The votes:"))
    entries += [worked(of_class("v", number), "", votes[number], remark=names[number]) for number in fit.fitted]
    if len(leaders := np.flatnonzero(votes == votes.max()).tolist()) > 1:
        entries.append(tr("A tie, so the largest sum of signed f wins. The other class's f counts as negative."))
        entries += [
            worked(of_class("f", k), "Σ ±f", place.scores[k], _sum(signed[k]), remark=names[k]) for k in leaders
        ]
        entries += level_scores(place, leaders)
    return entries


def one_against_the_rest(fit: MulticlassFit, place: Place, names: Sequence[str], score: Score) -> list[Entry]:
    entries: list[Entry] = [
        _machine_score(of_class("f", number), machine, place.x, place.scores[number], score)._replace(
            remark=names[number]
        )
        for (number, _), machine in fit.machines.items()
    ]
    claimants = [names[number] for number in fit.fitted if place.scores[number] >= 0]
    if not claimants:
        entries.append(tr("No class has f ≥ 0 here. The largest f wins all the same."))
    elif len(claimants) == 1:
        entries.append(tr("Only {name} has f ≥ 0 here.", name=claimants[0]))
    else:
        entries.append(tr("Several classes have f ≥ 0 here: {names}. The largest f wins.", names=list_words(claimants)))
    entries += level_scores(place, fit.fitted)
    if fit.has_probability:
        entries.append(tr("The machines' σ(f) need not add up to 1, so each is divided by their sum."))
        entries += shares(fit, place, names, "σ(f{k})/Σ σ(f)", sigmoid(place.scores))
    return entries


def shares(fit: MulticlassFit, place: Place, names: Sequence[str], rule: str, parts: Floats) -> list[Entry]:
    """Each class's probability, as its part over the sum of the `parts`.

    In the rule, {n} is the class's number, and {k} the same as a subscript.
    """
    p, total = fit.probabilities(place.verdict)[:, 0], float(parts.sum())

    def share(k: int) -> Equality:
        stages = [lambda n: n(parts[k]) / n(total)] if np.isfinite(total) else []
        text = worked(
            of_class("p", k),
            rule.replace("{k}", of_class("", k)).replace("{n}", str(k)),
            p[k],
            *stages,
            remark=names[k],
        )
        return text._replace(text=text.text.replace(" = ", " ≈ ")) if p[k] in (0, 1) else text  # it is never quite so

    return [share(k) for k in fit.fitted]


def level_scores(place: Place, among: Sequence[int]) -> list[Entry]:
    is_level = np.count_nonzero(place.scores[list(among)] >= place.scores[place.winner] - place.verdict.noise) > 1
    return [tr("Of equal scores, the first class wins.")] if is_level else []


def _machine_score(name: str, machine: Fit, x: Spot, f: float, score: Score) -> Equality:
    """Worked out where that takes one line."""
    first, *more = score(machine, Subject(x, 1.0, f)) if machine.line else [worked(name, "", f)]
    return first._replace(name=name) if isinstance(first, Equality) and not more else worked(name, "", f)


def _sum(terms: Sequence[float]) -> Callable[[Printer], Expression]:
    return lambda n: reduce(add, map(n, terms))
