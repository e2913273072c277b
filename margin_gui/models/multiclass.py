"""Three to eight classes: two-class machines that vote or compete, or one model of them all."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from margin_gui.core.arrays import Floats, Mask, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.points import Machine, Points, as_finite
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import Steps
from margin_gui.models.fitting import WEIGHTLESS, check_size, seen_by, solve
from margin_gui.models.gaussians import Gaussians
from margin_gui.models.losses import log_loss, softmax
from margin_gui.models.model import WarmStart
from margin_gui.models.registry import MODELS, resolved, strategy, uses_weights
from margin_gui.models.result import NO_PROBABILITY, CallersFit, Fit, Scorer, Status, in_numbers, no_answer, summary
from margin_gui.solvers.linear.softmax import Planes

_MOST_KEPT = 10_000_000  # values of all the machines' f on a grid: 80 MB


class Verdict(NamedTuple):
    """What a fit says of some places. The first axis is the class, and the others have the places' shape."""

    scores: Floats  # the largest wins, after the votes in ovo, where it is the sum of signed f. −∞ for an empty class
    votes: NDArray[np.int8] | None = None  # ovo: the pairs won. ovr: 1 where f ≥ 0. None for one joint model
    is_ovo: bool = False
    noise: float = 0.0  # scores that are only this far apart are equal

    @property
    def winner(self) -> Rows:
        """The number of the class that is predicted: of equals, the first."""
        best = np.full(self.scores.shape[1:], -np.inf)
        winner = np.zeros(best.shape, np.int8)
        for number, (scores, is_leading) in enumerate(zip(self.scores, self._leading, strict=True)):
            is_better = (scores > best) & is_leading
            np.add(scores, self.noise, out=best, where=is_better)
            np.copyto(winner, number, where=is_better)
        return winner.astype(np.intp)

    @property
    def claims(self) -> Rows:
        """How many classes claim each place: those with the most votes in ovo, and those with f ≥ 0 in ovr."""
        if self.votes is None:
            return np.ones(self.scores.shape[1:], np.intp)
        return (self._leading if self.is_ovo else self.votes).sum(axis=0, dtype=np.intp)

    @property
    def _leading(self) -> Mask:
        if self.is_ovo and self.votes is not None:
            return self.votes == self.votes.max(axis=0)
        return np.ones(len(self.scores), bool)


@dataclass(frozen=True, eq=False, repr=False)
class MulticlassFit(CallersFit):
    """A model's answer for points of more than two classes. What the model or the status does not have is None."""

    points: Points
    status: Status  # with machines, that of the one that did worst
    choice: ModelChoice
    fitted: tuple[int, ...] = ()  # the classes that have a point to learn from. No other is ever predicted
    machines: dict[Machine, Fit] = field(default_factory=dict)  # each a fit of `points.machine(key)`
    scorer: Scorer | None = None  # softmax or naive Bayes, with a row for each of `fitted`
    objective: float | None = None  # of softmax
    reason: str = ""  # a `translatable` sentence

    def __repr__(self) -> str:
        return summary(self, "classes", "multiclass", "errors")

    @property
    def n(self) -> int:
        return len(self.points)

    @property
    def classes(self) -> NDArray[Any]:
        return self.points.labels if self.labels is None else self.labels

    @property
    def multiclass(self) -> str | None:
        return strategy(self.choice) or None

    @property
    def can_predict(self) -> bool:
        return bool(self.scorer or (self.machines and all(fit.classifier for fit in self.machines.values())))

    @property
    def has_probability(self) -> bool:
        return MODELS[self.choice.name].has_probability and self.multiclass != "ovo"

    @property
    def gaussians(self) -> Gaussians | None:
        return self.scorer if isinstance(self.scorer, Gaussians) else None

    @property
    def w(self) -> Floats | None:
        """Of softmax: a row for each of `fitted`."""
        return self.scorer.w if isinstance(self.scorer, Planes) else None

    @property
    def b(self) -> Floats | None:
        return self.scorer.b if isinstance(self.scorer, Planes) else None

    @cached_property
    def support(self) -> Rows | None:
        """The rows that support any machine."""
        rows = [self.points.machine_rows(m)[fit.support] for m, fit in self.machines.items() if fit.support is not None]
        return np.unique(np.concatenate(rows)) if rows else None

    @cached_property
    def own_verdict(self) -> Verdict | None:
        """On the fit's own points, held-out ones too."""
        return self.verdict(self.points.X) if self.can_predict else None

    @cached_property
    def predicted(self) -> NDArray[Any] | None:
        return self.classes[self.own_verdict.winner] if self.own_verdict else None

    @cached_property
    def wrong(self) -> Mask | None:
        return self.own_verdict.winner != self.points.class_numbers if self.own_verdict else None

    @property
    def errors(self) -> int | None:
        return None if self.wrong is None else int(np.count_nonzero(self.wrong & ~self.points.held_out))

    def confusion(self, held_out: bool) -> Rows:
        """(K, K) counts of the training or the test points: a row is the true class, and a column the predicted."""
        count, chosen = self.points.class_count, self.points.held_out == held_out
        cells = count * self.points.class_numbers + (self.own_verdict or self.verdict(self.points.X)).winner
        return np.bincount(cells[chosen], minlength=count * count).reshape(count, count)

    def verdict(self, points: ArrayLike) -> Verdict:
        X = self._places(points)
        if self.scorer:
            return self._joint(self.scorer.scores(X))
        return self.combined(
            (len(X),), (fit.classifier.decision(X) for fit in self.machines.values() if fit.classifier)
        )

    def verdict_grid(self, xs: ArrayLike, ys: ArrayLike) -> Verdict:
        """The places have the shape (len(ys), len(xs))."""
        xs, ys = as_finite(xs, "xs").ravel(), as_finite(ys, "ys").ravel()
        if self.scorer:
            return self._joint(self.scorer.scores_grid(xs, ys))
        return self.combined((len(ys), len(xs)), (fit.decision_grid(xs, ys) for fit in self.machines.values()))

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """One of `classes` for each of `points`, (m, 2)."""
        return self.classes[self.verdict(points).winner]

    def predict_grid(self, xs: ArrayLike, ys: ArrayLike) -> NDArray[Any]:
        xs, ys = as_finite(xs, "xs").ravel(), as_finite(ys, "ys").ravel()
        if self.multiclass != "ovo" or not self.can_predict or len(self.machines) * len(xs) * len(ys) > _MOST_KEPT:
            return self.classes[self.verdict_grid(xs, ys).winner]
        # The votes settle most places, so the scores are summed only where they tie.
        each_f = np.empty((len(self.machines), len(ys), len(xs)))
        votes = np.zeros((self.points.class_count, len(ys), len(xs)), np.int8)
        for (machine, fit), f in zip(self.machines.items(), each_f, strict=True):
            f[:] = fit.decision_grid(xs, ys)
            _vote(votes, machine, f)
        leading = (votes == votes.max(axis=0)).view(np.int8)
        winner = reduce(np.add, (number * leading[number] for number in self.fitted))
        if len(ties := np.flatnonzero(reduce(np.add, leading) > 1)):
            winner.put(ties, self.combined(ties.shape, (f.take(ties) for f in each_f)).winner)
        return self.classes.take(winner)

    def decision(self, points: ArrayLike) -> Floats:
        """Each class's score, (m, K). One against one, that is its sum of signed f, which only breaks ties."""
        return self.verdict(points).scores.T

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """(len(ys), len(xs), K)."""
        return np.moveaxis(self.verdict_grid(xs, ys).scores, 0, -1)

    def probability(self, points: ArrayLike) -> Floats:
        """(m, K), in the order of `classes`."""
        return self.probabilities(self.verdict(points)).T

    def probabilities(self, verdict: Verdict) -> Floats:
        """In the shape of its scores. One against the rest, each machine's σ(f) is divided by their sum."""
        if not self.has_probability:
            raise InputError(tr(NO_PROBABILITY))
        return softmax(verdict.scores if self.scorer else -log_loss(verdict.scores))

    def _joint(self, fitted_scores: Floats) -> Verdict:
        scores = np.full((self.points.class_count, *fitted_scores.shape[1:]), -np.inf)
        scores[list(self.fitted)] = fitted_scores
        return Verdict(scores)

    def combined(self, shape: tuple[int, ...], each_f: Iterable[Floats]) -> Verdict:
        """From the f of each of `machines`, at places of this shape."""
        if not self.can_predict:
            raise no_answer(self)
        scores = np.zeros((self.points.class_count, *shape))
        scores[[number not in self.fitted for number in range(len(scores))]] = -np.inf
        votes = np.zeros(scores.shape, np.int8)
        for machine, f in zip(self.machines, each_f, strict=True):
            _vote(votes, machine, f)
            scores[machine.positive] += f
            if machine.negative is not None:
                scores[machine.negative] -= f
        return Verdict(scores, votes, self.multiclass == "ovo", sum(fit.noise for fit in self.machines.values()))


def _vote(votes: NDArray[np.int8], machine: Machine, f: Floats) -> None:
    wins = (f >= 0).view(np.int8)
    votes[machine.positive] += wins
    if machine.negative is not None:
        votes[machine.negative] += 1 - wins


AnyFit: TypeAlias = Fit | MulticlassFit


def solve_any(points: Points, choice: ModelChoice, earlier: AnyFit | None = None) -> Steps[AnyFit]:
    """Two classes always get the two-class model. A machine of `earlier` is kept where its problem is the same."""
    if not (points.has_many_classes and MODELS[choice.name].uses_labels):
        return (yield from solve(points, choice))
    return (yield from solve_many(points, choice, known=earlier.machines if isinstance(earlier, MulticlassFit) else {}))


def machines_of(points: Points, choice: ModelChoice) -> list[Machine]:
    """Those that a fit will have. Of a pair the later class is +1, as it is where there are only two."""
    fitted = np.flatnonzero((points.counted if uses_weights(choice) else points).class_sizes).tolist()
    if not points.has_many_classes or len(fitted) < 2:
        return []
    if strategy(choice) == "ovo":
        return [Machine(later, earlier) for earlier, later in combinations(fitted, 2)]
    return [Machine(number) for number in fitted] if strategy(choice) == "ovr" else []


def solve_many(
    points: Points,
    choice: ModelChoice,
    starts: Mapping[Machine, WarmStart] | None = None,
    known: Mapping[Machine, Fit] | None = None,
) -> Steps[MulticlassFit]:
    model, choice = MODELS[choice.name], resolved(choice)
    seen = seen_by(points, choice)
    fitted = tuple(np.flatnonzero(seen.class_sizes).tolist())
    if len(fitted) < 2:
        reason = WEIGHTLESS if np.count_nonzero(points.class_sizes) > 1 else ""
        return MulticlassFit(points, Status.NEEDS_BOTH_CLASSES, choice, reason=reason)
    check_size(points, model.title, model.max_points)

    wanted = machines_of(points, choice)
    if not wanted and model.solve_jointly:
        status, scorer, objective, reason = yield from model.solve_jointly(seen, choice.options)
        return MulticlassFit(points, status, choice, fitted, {}, scorer, objective, reason)
    shared = replace(choice, options=in_numbers(choice.options, points))  # one γ for all machines
    machines = {}
    for machine in wanted:
        own, old = points.machine(machine), (known or {}).get(machine)
        if old and old.choice == shared and old.points.equals(own):  # moving a point changes few of the pairs
            machines[machine] = replace(old, points=own)
        else:
            machines[machine] = yield from solve(own, shared, (starts or {}).get(machine))
        yield len(machines) / len(wanted)
    worst = max(machines.values(), key=lambda fit: (fit.classifier is None, fit.status is not Status.OPTIMAL))
    return MulticlassFit(points, worst.status, choice, fitted, machines, reason=worst.reason)
