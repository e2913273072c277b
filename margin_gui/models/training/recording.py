"""A run that remembers its steps, so that it can be played, stepped either way and scrubbed."""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.numbers import short
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, ModelChoice
from margin_gui.core.steps import Steps, finish
from margin_gui.models.fitting import NEEDS_TWO_CLASSES, WEIGHTLESS, assess, check_size, seen_by, solve
from margin_gui.models.linear.perceptron import describe_bound
from margin_gui.models.model import Model, one_of
from margin_gui.models.registry import MODELS, resolved
from margin_gui.models.result import Fit, Status
from margin_gui.models.training.descent import NEAR, lowest_loss
from margin_gui.models.training.methods import LOSS, METHODS, RATE, SEED, Method
from margin_gui.models.training.records import MAX_STEPS, Ending, PairUpdate, Settings, TrainingStep
from margin_gui.models.training.surface import LOSSES

_USUAL = Settings()
_ABOVE_BEST = translatable("The objective is {reached}, where the best is {best}.")
_ABOVE_MINIMUM = translatable("The loss is {reached}, where Newton's method would go on to {best}.")


class Curves(NamedTuple):
    numbers: Rows  # of the steps
    loss: Floats
    norm: Floats
    theta: Floats  # (len(numbers), 3): b, w₁ and w₂, the path over the loss landscape
    ending: Ending | None = None  # where these steps are the whole run


def checked_method(points: Points, model: Model, name: str) -> Method:
    """The method of this name, or without one the model's usual one, if it can train on these points."""
    if not model.trainers:
        raise InputError(tr("{model} has no training steps to show.", model=tr(model.title)))
    method = METHODS[one_of("method", model.trainers, name or model.trainers[0])]
    if not points.has_both_classes:
        raise InputError(tr("Training needs a point of each class."))
    if points.has_many_classes:
        raise InputError(tr(NEEDS_TWO_CLASSES))
    check_size(points, method.title, method.max_points)
    return method


class Recording:
    """Steps are computed when first asked for, in O(n) each. A run has at most `MAX_STEPS`, and no step holds an
    array, so a recording stays under 50 MB whatever the number of points.

    `method` defaults to the model's usual one. Points or settings that it cannot train with raise `InputError`.
    """

    def __init__(self, points: Points, choice: ModelChoice, method: str = "", settings: Settings = _USUAL) -> None:
        self.method = checked_method(points, MODELS[choice.name], method)
        self.points, self.choice = points, resolved(choice)
        if not seen_by(points, choice).has_both_classes:
            raise InputError(tr(WEIGHTLESS))
        rate = self.method.default_rate(points, choice) if settings.rate is None else RATE.checked(settings.rate)
        self.settings = Settings(rate, LOSS.checked(settings.loss), settings.start, SEED.checked(settings.seed))
        self.ending: Ending | None = None  # set once the last step is recorded

        self._C = self.choice.options.get("C", math.inf)
        self._scene_rows = np.flatnonzero(~points.held_out)
        self._run = self.method.run(points.training, self._C, rate, self.settings)
        self._steps: list[TrainingStep] = []
        self._table = np.empty((MAX_STEPS + 1, 4))  # loss, b, w₁, w₂
        self._pairs, self._pair_alphas = np.empty((MAX_STEPS + 1, 2), np.intp), np.empty((MAX_STEPS + 1, 2))
        self._upcoming = next(self._run)
        self._record()

    @property
    def last(self) -> int:
        """The number of the latest step so far."""
        return len(self._steps) - 1

    @property
    def loss_title(self) -> str:
        """What `TrainingStep.loss` is; translatable."""
        return self.method.loss_title or LOSSES[self.settings.loss].title_at(self._C)

    def advance(self, number: int = MAX_STEPS) -> Steps[None]:
        """Records up to this step, or to the end. Yields after each step, and can be dropped at any time."""
        while self.last < number and self.ending is None:
            self._record()
            yield self.last / number

    def step(self, number: int) -> TrainingStep:
        """This step, or the nearest that the run has."""
        finish(self.advance(number))
        return self._steps[min(max(number, 0), self.last)]

    def fit(self, number: int) -> Fit:
        """The line after this step as the model would judge it, with its α where the method has them."""
        judged, alpha = assess(self.points, self.choice, self.step(number).after), self.alpha(number)
        return (
            judged
            if alpha is None
            else replace(
                judged, alpha=alpha, at_bound=np.flatnonzero((alpha == self.points.bounds(self._C)) & (alpha > 0))
            )
        )

    def alpha(self, number: int) -> Floats | None:
        """Each point's α after this step, for a model that has them."""
        if Layer.SUPPORT not in MODELS[self.choice.name].layers:
            return None
        alpha = np.zeros(len(self.points))
        changes = slice(1, self.step(number).number + 1)
        alpha[self._pairs[changes].ravel()] = self._pair_alphas[changes].ravel()  # the latest value of each stays
        return alpha

    def trail(self, number: int, length: int = 12) -> list[Line]:
        """The last few lines before this step's, oldest first, leaving out those with w = 0."""
        end = self.step(number).number
        return [step.after for step in self._steps[max(end - length, 0) : end] if step.after.exists]

    def curves(self, number: int | None = None, most: int = 2000) -> Curves:
        """The steps up to this one, or all so far. A long run is thinned to about `most` steps, keeping the highest
        and lowest loss of each stretch, so that an oscillation still looks like one.
        """
        table = self._table[: (self.last if number is None else self.step(number).number) + 1]
        numbers = np.arange(len(table))
        if len(table) > most:
            size = math.ceil(2 * len(table) / most)
            stretches = table[: len(table) // size * size, 0].reshape(-1, size)
            starts = numbers[: stretches.size : size]
            extremes = (starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1), numbers[[0, -1]])
            numbers = np.unique(np.concatenate(extremes))
        kept = table[numbers]
        ending = self.ending if len(table) > self.last else None
        return Curves(numbers, kept[:, 0], np.hypot(kept[:, 2], kept[:, 3]), kept[:, 1:], ending)

    def with_shortfall(self, ending: Ending) -> Ending:
        """The ending, with how far the latest step is from the best, where that is more than 0.1%."""
        if ending.status is not Status.STOPPED:
            return ending
        if self.method.name == "perceptron":  # its objective is 0 at w = 0, so it measures nothing
            return replace(ending, shortfall=partial(describe_bound, self.points))
        latest, best = self._steps[-1], finish(solve(self.points, self.choice)).objective
        message, reached = _ABOVE_BEST, self.fit(self.last).objective
        if best is None or reached is None or not LOSSES[self.settings.loss].convex:
            message, reached = _ABOVE_MINIMUM, latest.loss
            best = lowest_loss(self.points.training, self._C, self.settings, latest.after)
        if reached <= NEAR * best:
            return ending
        return replace(ending, shortfall=partial(tr, message, reached=short(reached), best=short(best)))

    def _record(self) -> None:
        """The run is kept one move ahead, so that its last step and its ending are known together."""
        move, number = self._upcoming, self.last + 1
        rows = tuple(int(self._scene_rows[row]) for row in move.rows)
        self._table[number] = (move.loss, move.line.b, move.line.w1, move.line.w2)
        if isinstance(move.update, PairUpdate):
            self._pairs[number], self._pair_alphas[number] = rows, move.update.alpha_after
        before = self._steps[-1].after if self._steps else move.line
        self._steps.append(TrainingStep(number, before, move.line, rows, move.update, move.loss))
        try:
            self._upcoming = next(self._run)
        except StopIteration as end:
            self.ending = self.with_shortfall(end.value)
