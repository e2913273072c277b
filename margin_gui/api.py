"""What a Python program calls: arrays and labels of its own in, and answers in those labels out."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from margin_gui.core.errors import InputError, excerpt
from margin_gui.core.i18n import tr
from margin_gui.core.measurement import checked_threshold
from margin_gui.core.points import Points, as_coordinates, check_class_count, column_names
from margin_gui.core.scene import ModelChoice, Names, Scene
from margin_gui.core.steps import finish
from margin_gui.models.fitting import asked_for, check_threshold
from margin_gui.models.multiclass import AnyFit, solve_any
from margin_gui.models.registry import MODELS, PARAMETERS, weights_note
from margin_gui.models.result import CallersFit, Fit
from margin_gui.models.validation import Search, given_folds, require_labels, search, stratified_folds
from margin_gui.notebook.figure import Figure
from margin_gui.notebook.own_process import in_own_process

_SIGNS = np.array([-1, 1])

CallersFit.draw = Figure


def fit(
    X: ArrayLike,
    y: ArrayLike | None = None,
    model: str | None = None,
    *,
    weights: ArrayLike | None = None,
    class_weight: str | Mapping[Any, float] | None = None,
    multiclass: str | None = None,
    threshold: float = 0.0,
    **options: Any,
) -> AnyFit:
    """Fits a model to points X, (n, 2), with any labels y. Of two, the later in sort order is +1. Read `status` first.

    The models are hard, soft, logistic, kernel, perceptron, bayes and nu, and one-class and svr, which ignore y.
    The options are C, kernel, gamma, degree, coef0, nu and epsilon.
    With no model named, the options choose it, and with no options it is the hard margin.
    `class_weight` is "balanced" or {label: weight}, and `multiclass` is "ovo", "ovr" or "softmax".
    Bad input raises `InputError`, a `ValueError`.
    """
    choice = asked_for(model, options | {"multiclass": multiclass})
    if not MODELS[choice.name].uses_labels:
        y = np.ones(len(as_coordinates(X)))
        if isinstance(class_weight, Mapping):
            raise InputError(tr("This model ignores the labels, and so the weights of the classes too."))
    elif y is None:
        raise InputError(tr("A classifier needs the labels y. Only the models one-class and svr do without."))
    points, labels = _labelled(X, y, weights, class_weight)
    _warn_of_unused_weights(points, choice)
    threshold = checked_threshold(threshold, points)
    check_threshold(choice, threshold)
    result = finish(solve_any(points, choice))
    result = replace(result, labels=None if labels is _SIGNS else labels, columns=column_names(X))
    return result.at_threshold(threshold) if threshold and isinstance(result, Fit) else result


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    model: str | None = None,
    *,
    folds: int | ArrayLike = 5,
    seed: int = 0,
    weights: ArrayLike | None = None,
    class_weight: str | Mapping[Any, float] | None = None,
    multiclass: str | None = None,
    threshold: float = 0.0,
    **options: Any,
) -> Search:
    """Takes what `fit` does. Each option that is a list of values gives `error` an axis, with C before gamma.

    `folds` is how many stratified folds to draw with `seed`, or each point's fold number.
    """
    if model is not None or "epsilon" in options:
        require_labels(asked_for(model or "svr", {}))
    points, labels = _labelled(X, y, weights, class_weight)
    grid = {
        name: list(options[name])
        for name in PARAMETERS
        if np.iterable(values := options.get(name)) and not isinstance(values, str)
    }
    first = {name: values[0] if values else PARAMETERS[name].default for name, values in grid.items()}
    choice = asked_for(model, options | first | {"multiclass": multiclass})
    _warn_of_unused_weights(points, choice)
    if np.iterable(folds):
        numbers = given_folds(points, folds)
    elif isinstance(seed, Integral) and seed >= 0:
        numbers = stratified_folds(points, folds, seed, [str(label) for label in labels])
    else:
        raise InputError(tr("The seed must be a whole number, 0 or more."))
    return finish(search(points, choice, grid, numbers, checked_threshold(threshold, points)))


def show(
    X: ArrayLike = (),
    y: ArrayLike | None = None,
    model: str | None = None,
    *,
    weights: ArrayLike | None = None,
    class_weight: str | Mapping[Any, float] | None = None,
    multiclass: str | None = None,
    threshold: float = 0.0,
    **options: Any,
) -> tuple[Any, Any]:
    """Opens the window on what `fit` takes, waits until it is closed, and returns X and y as they were left.

    The labels are the caller's, and a data frame or a series comes back as one, with its index.
    Without y, every point is +1.
    """
    from margin_gui.notebook.round_trip import edited, handed_back

    points, labels = _labelled(X, np.ones(len(as_coordinates(X))) if y is None else y, weights, class_weight)
    choice = asked_for(model, options | {"multiclass": multiclass})
    _warn_of_unused_weights(points, choice)
    threshold = checked_threshold(threshold, points)
    check_threshold(choice, threshold)
    scene = in_own_process(edited, Scene(points, choice, names=Names.of(labels, column_names(X)), threshold=threshold))
    return handed_back(X, y, labels, points, scene)


def _warn_of_unused_weights(points: Points, choice: ModelChoice) -> None:
    if note := weights_note(points, choice):
        warnings.warn(note, stacklevel=3)


def _labelled(
    X: ArrayLike, y: ArrayLike, weights: ArrayLike | None, class_weight: str | Mapping[Any, float] | None
) -> tuple[Points, NDArray[Any]]:
    labels, numbers = _classes(y)
    count = max(len(labels), 2)
    check_class_count(count)
    by_class: Any = class_weight
    if isinstance(class_weight, Mapping):
        known = labels.tolist()
        for label in class_weight.keys() - set(known):
            raise InputError(tr("There is no class “{name}”.", name=excerpt(str(label), 40)))
        by_class = [class_weight.get(label, 1.0) for label in known] + [1.0] * (count - len(known))
    return Points.of(X, numbers if count > 2 else 2 * numbers - 1, None, weights, count, by_class), labels


def _classes(y: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """The different labels in sort order, and each point's place among them. ±1 stay ±1, even if one is absent."""
    problem = tr("y must hold labels of one kind, such as whole numbers or words, with none missing.")
    try:
        values = np.asarray(y)
        if values.dtype.kind in "if" and (np.abs(values) == 1).all():
            return _SIGNS, (values > 0).astype(np.int8)
        labels, numbers = np.unique(values, return_inverse=True)
        is_missing = any(label is None or label != label for label in labels[-9:].tolist())
    except (TypeError, ValueError) as error:
        raise InputError(problem) from error
    if is_missing or values.dtype.kind == "c" or (values.dtype.kind == "f" and np.isinf(labels).any()):
        raise InputError(problem)
    if labels.dtype.kind == "O":  # a data frame's column may hold numpy's scalars, which print as np.str_('a')
        labels[:] = [label.item() if isinstance(label, np.generic) else label for label in labels]
    return labels, numbers.reshape(values.shape)
