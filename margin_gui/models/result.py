"""What a solver returns. "Not separable" and its kin are results, not exceptions."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from os import PathLike
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from margin_gui.core.arrays import NO_ROWS, Floats, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.measurement import Measurement, checked_threshold
from margin_gui.core.points import Points, as_coordinates, as_finite, column_names
from margin_gui.core.scene import ModelChoice, Options
from margin_gui.models.gaussians import Gaussians
from margin_gui.models.losses import sigmoid

UNPROVEN = translatable("Rounding kept the solver from proving this answer the best. Try standardising the data.")
NO_PROBABILITY = translatable(
    "This model gives no probabilities. Naive Bayes does, and so does logistic regression, unless its machines vote."
)


class Status(StrEnum):
    OPTIMAL = "optimal"
    NEEDS_BOTH_CLASSES = "needs_both_classes"
    NEEDS_POINTS = "needs_points"  # of a model that ignores labels
    IMPOSSIBLE_NU = "impossible_nu"
    NOT_SEPARABLE = "not_separable"
    NO_FINITE_OPTIMUM = "no_finite_optimum"
    STOPPED = "stopped"
    GIVEN = "given"  # a line that was set by hand or by a step of training, and only measured


class Classifier(Protocol):
    """Anything that scores the plane. A `Line` is one."""

    @property
    def norm(self) -> float | None:
        """‖w‖, in the kernel's feature space if need be; None for a model without a w."""

    def decision(self, X: Floats) -> Floats: ...

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats: ...


class Scorer(Protocol):
    """Anything that gives each of several classes a score: its log-probability, less a term that they share."""

    def scores(self, X: Floats) -> Floats:
        """(K, m)."""

    def scores_grid(self, xs: Floats, ys: Floats) -> Floats:
        """(K, len(ys), len(xs))."""


class Joint(NamedTuple):
    """One model of many classes, as its solver returns it."""

    status: Status
    scorer: Scorer | None = None
    objective: float | None = None
    reason: str = ""


def in_numbers(options: Options, points: Points) -> Options:
    """With γ = scale worked out: 1 / (2 Var), over both coordinates of the training points taken together.

    The kernel of regression, which is the model with an ε, sees x₁ alone, and gets 1 / Var of that.
    """
    if options.get("gamma") != "scale":
        return options
    inputs = 1 if "epsilon" in options else 2
    X, weights, variance = points.training.X[:, :inputs], points.training.own_weights, 0.0
    if total := inputs * weights.sum():
        variance = float((weights @ np.square(X - (weights @ X).sum() / total)).sum() / total)
    return {**options, "gamma": 1 / (inputs * variance) if variance > 1e-200 else 1.0}


def summary(fit: Any, *names: str) -> str:
    """A short `repr`, with those of these attributes that the fit has."""
    facts = {"model": fit.choice.name, **fit.choice.options, "status": str(fit.status), "n": fit.n}
    facts |= {name: np.asarray(value).tolist() for name in names if (value := getattr(fit, name)) is not None}
    call = f"{type(fit).__name__}({', '.join(f'{name}={value!r}' for name, value in facts.items())})"
    return f"{call}\n{advice(fit)}".rstrip()


def advice(fit: Any) -> str:
    """Why a fit has no answer, and what a Python caller can pass instead."""
    if fit.status is Status.NO_FINITE_OPTIMUM:
        return tr(
            "A line separates the classes, so without a penalty ‖w‖ grows for ever. Pass a finite C, such as C=1."
        )
    if fit.status is not Status.NOT_SEPARABLE:
        return tr(fit.reason) if fit.reason else ""
    if "C" in fit.choice.options:
        return tr("An infinite C allows no errors, and these points need some. Pass a finite C, such as C=1.")
    return tr(
        'No line separates the classes. Pass model="soft" to allow errors, or model="kernel" for a curved boundary.'
    )


def no_answer(fit: Any) -> InputError:
    problem = tr("This fit has no decision function: its status is {status}.", status=fit.status)
    return InputError(f"{problem} {advice(fit)}".rstrip())


class Drawing(Protocol):
    def save(self, path: str | PathLike[str]) -> None: ...


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CallersFit:
    """What every kind of fit keeps for a Python caller."""

    labels: NDArray[Any] | None = None  # the caller's own words for the classes
    columns: tuple[str, str] = ("", "")  # the names in the caller's data frame
    draw: ClassVar[Callable[..., Drawing]]  # `api` supplies it, because drawing lies above the models

    def figure(self, **options: Any) -> Drawing:
        """Takes the options of `margin-gui render`. The figure shows itself in a notebook, and has `save(path)`."""
        return CallersFit.draw(self, **options)

    def _places(self, points: ArrayLike) -> Floats:
        """A data frame may have the fit's two columns in the other order."""
        X, names = as_coordinates(as_finite(points, "points")), column_names(points)
        return X[:, ::-1] if names != self.columns and names[::-1] == self.columns else X


@dataclass(frozen=True, eq=False, repr=False)
class Fit(CallersFit):
    """A model's answer for `points`. What the model or the status does not have is None."""

    points: Points
    status: Status
    classifier: Classifier | None = None
    f: Floats | None = None  # solvers fill this in from centred data, which is more exact than w·x + b
    objective: float | None = None
    alpha: Floats | None = None
    touching: Rows | None = None  # the rows with γ̂ = 1, whatever their α
    at_bound: Rows = field(default_factory=lambda: NO_ROWS)  # the rows with α = C
    alpha_is_unique: bool = True
    b_interval: tuple[float, float] | None = None  # where b is not unique; b is its middle
    equivalent_C: float | None = None  # of a ν-SVM: the kernel SVM with this C is the same classifier
    workable_nu: float | None = None  # where ν is impossible, the nearest that works
    reason: str = ""  # why it stopped: a `translatable` sentence
    choice: ModelChoice = field(default_factory=ModelChoice)  # the model, with exactly its own options
    threshold: float = 0.0  # +1 is predicted where f ≥ this
    has_probability: bool = False  # f is the log-odds of +1

    def __repr__(self) -> str:
        return summary(self, "classes", "w", "b", "errors")

    def at_threshold(self, threshold: float) -> Self:
        """The same fit, with other predictions. Nothing is solved."""
        threshold = checked_threshold(threshold, self.points)
        return self if threshold == self.threshold else replace(self, threshold=threshold)

    @property
    def cutoff(self) -> float:
        """The lowest f that is predicted +1."""
        return self.threshold - self._rounding

    @cached_property
    def noise(self) -> float:
        """How far apart two scores can be that would be equal without rounding."""
        return self.line.noise(self.points.extent) if self.line else 4 * getattr(self.classifier, "rounding", 0.0)

    @cached_property
    def _rounding(self) -> float:
        """How far below the threshold a point on the boundary can score."""
        if not (self.threshold and self.n) or self.f is None or self.classifier is None:
            return 0.0
        usual = self.line.rounding_at(self.threshold, self.points.extent) if self.line else self.noise
        if not len(on_boundary := self.points.X[self.f == self.threshold]):
            return usual
        # A solver knows that its support vectors have f = ±1, but `decision` works that out afresh.
        missed = float(np.abs(self.classifier.decision(on_boundary) - self.threshold).max())
        return usual + 2 * missed

    @cached_property
    def options(self) -> Options:
        """Those of `choice`, with a number for γ = scale, and a ν-SVM's C."""
        options = in_numbers(self.choice.options, self.points)
        return {**options, "C": self.equivalent_C} if self.equivalent_C else options

    @property
    def classes(self) -> NDArray[Any]:
        return self.points.labels if self.labels is None else self.labels

    @property
    def predicted(self) -> NDArray[Any] | None:
        """The label that is predicted for each of the fit's own points."""
        return None if self.f is None else self._label(self.f)

    @property
    def auc(self) -> float | None:
        """Of the training points."""
        roc = self.measured.roc() if self.measured else None
        return roc.auc if roc else None

    @property
    def n(self) -> int:
        return len(self.points)

    @property
    def line(self) -> Line | None:
        return self.classifier if isinstance(self.classifier, Line) else None

    @property
    def gaussians(self) -> Gaussians | None:
        """Each class's density, where the model learns one."""
        return self.classifier if isinstance(self.classifier, Gaussians) else None

    @property
    def w(self) -> Floats | None:
        return self.line.w if self.line else None

    @property
    def b(self) -> float | None:
        return getattr(self.classifier, "b", None)

    @cached_property
    def support(self) -> Rows | None:
        return None if self.alpha is None else np.flatnonzero(self.alpha)

    @cached_property
    def measured(self) -> Measurement | None:
        if self.f is None or self.classifier is None:
            return None
        is_no_line = self.line is not None and not self.line.exists
        norm = 0.0 if is_no_line else self.classifier.norm
        return Measurement(self.points, self.f, norm, self.threshold, self._rounding, self.noise)

    @property
    def functional_margin(self) -> float | None:
        return self.measured.functional_margin if self.measured else None

    @property
    def margin(self) -> float | None:
        return self.measured.margin if self.measured else None

    @property
    def gap(self) -> float | None:
        return self.measured.gap if self.measured else None

    @property
    def errors(self) -> int | None:
        return self.measured.errors if self.measured else None

    def decision(self, points: ArrayLike) -> Floats:
        """f at each of `points`, (m, 2). For logistic regression and naive Bayes, f is the log-odds of +1."""
        return self._answer().decision(self._places(points))

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """f on a grid, with the shape (len(ys), len(xs))."""
        xs, ys = as_finite(xs, "xs").ravel(), as_finite(ys, "ys").ravel()
        f = self._answer().decision_grid(xs, ys)
        # `decision` gives the boundary exactly 0. More places than a boundary passes are a plain where f is tiny.
        if 0 < np.count_nonzero(is_near := np.abs(f) <= self.noise) <= 4 * (len(xs) + len(ys)):
            rows, columns = is_near.nonzero()
            f[is_near] = self._answer().decision(np.column_stack([xs[columns], ys[rows]]))
        return f

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """One of `classes` for each of `points`, (m, 2)."""
        return self._label(self.decision(points))

    def predict_grid(self, xs: ArrayLike, ys: ArrayLike) -> NDArray[Any]:
        return self._label(self.decision_grid(xs, ys))

    def probability(self, points: ArrayLike) -> Floats:
        """(m, 2), in the order of `classes`."""
        f = self.decision(points)
        if not self.has_probability:
            raise InputError(tr(NO_PROBABILITY))
        return np.column_stack([sigmoid(-f), sigmoid(f)])

    def curve(self, xs: ArrayLike) -> Floats:
        """The x₂ that regression predicts for each x₁ of `xs`."""
        self._answer()
        raise InputError(tr("Only the model svr has a curve. The model {model} has none.", model=self.choice.name))

    def _label(self, f: Floats) -> NDArray[Any]:
        return self.classes[(f >= self.cutoff).astype(np.intp)]

    def _answer(self) -> Classifier:
        if self.classifier is None:
            raise no_answer(self)
        return self.classifier
