"""k-fold cross-validation over a grid of options: each point is predicted by a fit that never saw it."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import Floats, Mask, Rows
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.points import Machine, Points, as_finite
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import Steps, at_progress
from margin_gui.models.fitting import solve
from margin_gui.models.model import WarmStart
from margin_gui.models.multiclass import AnyFit, MulticlassFit, machines_of, solve_many
from margin_gui.models.registry import MODELS, PARAMETERS, resolved
from margin_gui.models.result import Fit, Status
from margin_gui.solvers.kernel.gram import Tables

MAX_FOLDS = 1000
MAX_CELLS = 2500
NO_FOLD = -1  # of a held-out point
_MOST_REMEMBERED = 20_000_000  # α to start from, and as many kernel values: 160 MB each
_MOST_KEPT_POINTS = 2_000_000  # in all the folds' own copies; past it, each is made anew for each cell
_SMALL_TOTAL = 10  # a class's Σ sᵢC, up to which most of its points are within the margins
_WHOLE = Machine(1, 0)  # the one machine of two classes

Cell: TypeAlias = tuple[int, ...]


def stratified_folds(points: Points, count: int, seed: int = 0, names: Sequence[str] = ()) -> Rows:
    """Each point's fold, from 0. The shuffled points are dealt out class by class, so every fold has a like mix."""
    _check_count(count)
    for name, size in zip(names or points.labels, points.class_sizes, strict=False):
        if 0 < size < count:
            message = tr(
                "{folds} folds need {folds} training points of each class, and “{name}” has {n}. "
                "Use fewer folds, or add points.",
                folds=count,
                name=name,
                n=size,
            )
            raise InputError(message)
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(~points.held_out))
    folds = np.full(len(points), NO_FOLD)
    folds[rows[points.class_numbers[rows].argsort(kind="stable")]] = np.arange(len(rows)) % count
    return folds


def given_folds(points: Points, numbers: ArrayLike) -> Rows:
    """A caller's own fold for each point, numbered again from 0."""
    values = as_finite(numbers, "folds")
    distinct, folds = np.unique(values, return_inverse=True)
    if values.shape != (len(points),) or (values % 1).any() or len(distinct) < 2:
        raise InputError(tr("folds must be a count, or a whole number for each point that names one of several folds."))
    _check_count(len(distinct))
    return folds


def _check_count(count: int) -> None:
    if not isinstance(count, Integral) or not 2 <= count <= MAX_FOLDS:
        raise InputError(tr("The number of folds must be a whole number from 2 to {limit}.", limit=MAX_FOLDS))


def require_labels(choice: ModelChoice) -> None:
    if not (model := MODELS[choice.name]).uses_labels:
        raise InputError(tr("Cross-validation counts wrong labels, and {model} ignores labels.", model=tr(model.title)))


def fold_points(points: Points, folds: Rows, fold: int) -> Points:
    """The training points, with those of this fold held out."""
    return replace(points.training, held_out=folds[~points.held_out] == fold)


@dataclass(frozen=True, eq=False)
class Search:
    """The arrays have an axis for each option of `grid`. NaN is a cell not reached, or with a fold that has no fit."""

    choice: ModelChoice
    grid: Mapping[str, Sequence[Any]]
    folds: Rows  # each point's
    error: Floats  # the share of all the points that are predicted wrongly
    fold_errors: Floats  # the same within each fold, along one more axis
    training_error: Floats  # of the same fits, on the points that they saw
    done: Mask

    def __repr__(self) -> str:
        return f"Search(model={self.choice.name!r}, shape={self.error.shape}, best={self.best})"

    def options(self, cell: Cell) -> dict[str, Any]:
        return {name: values[position] for (name, values), position in zip(self.grid.items(), cell, strict=True)}

    @property
    def best_cell(self) -> Cell | None:
        """Among equal errors, the smaller value of the first option, and then of the next."""
        if np.isnan(self.error).all():
            return None
        cells = [tuple(cell) for cell in np.argwhere(self.error == np.nanmin(self.error)).tolist()]
        return min(cells, key=lambda cell: [(isinstance(v, str), v) for v in self.options(cell).values()])

    @property
    def best(self) -> dict[str, Any] | None:
        return None if self.best_cell is None else self.options(self.best_cell)


def search(
    points: Points,
    choice: ModelChoice,
    grid: Mapping[str, Sequence[Any]],
    folds: Rows,
    threshold: float = 0.0,
    report: Callable[[Search], None] | None = None,
) -> Steps[Search]:
    """`report` gets a copy of the results after each cell. They come from coarse to fine."""
    require_labels(choice)
    shape, count = tuple(map(len, grid.values())), int(folds.max(initial=0)) + 1
    if not 0 < math.prod(shape) <= MAX_CELLS:
        raise InputError(tr("A search takes from 1 to {limit} combinations of values.", limit=f"{MAX_CELLS:,}"))
    grid = {name: [PARAMETERS[name].checked(value) for value in values] for name, values in grid.items()}
    error, fold_errors, training_error = (np.full(size, np.nan) for size in (shape, (*shape, count), shape))
    result = Search(resolved(choice), grid, folds, error, fold_errors, training_error, np.zeros(shape, bool))
    sizes = np.bincount(folds[folds != NO_FOLD], minlength=count)

    @lru_cache(maxsize=count if count * len(points) <= _MOST_KEPT_POINTS else 0)
    def run_of(fold: int) -> _Fold:
        return _Fold(fold_points(points, folds, fold), threshold, _MOST_REMEMBERED // count)

    for number, cell in enumerate(coarse_to_fine(shape)):
        wrong, cell_choice = np.empty((count, 2)), resolved(choice.with_options(**result.options(cell)))
        for fold in range(count):
            steps = run_of(fold).count_errors(cell_choice)
            wrong[fold] = yield from at_progress(steps, (number + fold / count) / error.size)
        if sizes.all():
            fold_errors[cell], error[cell] = wrong[:, 0] / sizes, wrong[:, 0].sum() / sizes.sum()
            training_error[cell] = wrong[:, 1].sum() / (sizes.sum() * (count - 1))
        result.done[cell] = True
        if report:
            report(Search(result.choice, grid, folds, *map(np.copy, (error, fold_errors, training_error, result.done))))
    return result


def coarse_to_fine(shape: tuple[int, ...]) -> list[Cell]:
    """Every fourth cell each way, then every second, and then the rest. Those that share a kernel come together."""
    return sorted(np.ndindex(shape), key=lambda cell: (-math.gcd(4, *cell), cell[::-1]))


class _Solved(NamedTuple):
    shares: dict[Machine, Floats]  # α/C
    errors: tuple[float, float]
    is_final: bool  # no α is at its bound, so a larger C changes nothing


class _Fold:
    """One fold's fits. Each starts from the answers for the nearest C, with the other options the same."""

    def __init__(self, points: Points, threshold: float, room: int) -> None:
        """`room` is how many α it may keep, and how many kernel values."""
        self._points, self._threshold, self._room = points, threshold, room
        self._solved: dict[tuple[Any, ...], dict[float, _Solved]] = {}
        machines = points.class_count if points.has_many_classes else 1
        self._keeps_tables = machines * len(points.training) ** 2 <= room
        self._tables: defaultdict[Machine, Tables] = defaultdict(dict)

    def count_errors(self, choice: ModelChoice) -> Steps[tuple[float, float]]:
        """Among the fold's own points, and among the others."""
        C = choice.options.get("C", math.inf)
        solved = self._solved.setdefault(tuple(v for name, v in choice.options.items() if name != "C"), {})
        below = max((other for other in solved if other <= C < math.inf), default=None)
        if below and solved[below].is_final:
            return solved[below].errors
        starts = self._first_starts(choice, C) if below is None else self._starts(solved, below, C)

        fit = yield from self._fit(choice, starts)
        if starts and fit.status is Status.STOPPED:  # a start may save time, but must never cost the answer
            fit = yield from self._fit(choice, {})
        errors = _errors(fit)
        machines = fit.machines if isinstance(fit, MulticlassFit) else {_WHOLE: fit}
        shares = {machine: own.alpha / C for machine, own in machines.items() if own.alpha is not None}
        self._room -= sum(map(len, shares.values()))
        if shares and math.inf > C and fit.status is Status.OPTIMAL and self._room >= 0:
            solved[C] = _Solved(shares, errors, not any(len(own.at_bound) for own in machines.values()))
        return errors

    def _fit(self, choice: ModelChoice, starts: dict[Machine, WarmStart]) -> Steps[AnyFit]:
        if self._points.has_many_classes:
            return (yield from solve_many(self._points, choice, starts))
        return (yield from solve(self._points, choice, starts.get(_WHOLE))).at_threshold(self._threshold)

    def _first_starts(self, choice: ModelChoice, C: float) -> dict[Machine, WarmStart]:
        """As C nears 0, each α of the lighter class is at its bound. The other class's are taken to be all alike."""
        starts, points = {}, self._points
        for machine in machines_of(points, choice) if points.has_many_classes else [_WHOLE]:
            own = points.machine(machine) if points.has_many_classes else points
            bounds = np.where(own.held_out, 0.0, own.bounds(C))
            totals = np.bincount(own.class_numbers, bounds, 2)
            if self._keeps_tables and 0 < totals.min() <= _SMALL_TOTAL:
                starts[machine] = WarmStart(bounds * (totals.min() / totals)[own.class_numbers], self._tables[machine])
        return starts

    def _starts(self, solved: dict[float, _Solved], below: float, C: float) -> dict[Machine, WarmStart]:
        """While no point changes sides, α/C is linear in 1/C."""
        above = min((other for other in solved if other > C), default=below)
        part = (1 / below - 1 / C) / (1 / below - 1 / above) if above > below else 0.0
        return {
            machine: WarmStart(
                C * (low + part * (solved[above].shares[machine] - low)),
                self._tables[machine] if self._keeps_tables else None,
            )
            for machine, low in solved[below].shares.items()
        }


def _errors(fit: AnyFit) -> tuple[float, float]:
    wrong = (fit.measured.wrong if fit.measured else None) if isinstance(fit, Fit) else fit.wrong
    if wrong is None:
        return math.nan, math.nan
    return float(np.count_nonzero(wrong & fit.points.held_out)), float(np.count_nonzero(wrong & ~fit.points.held_out))
