"""A Python script that makes the same fit with scikit-learn, and says which of the two reached the optimum."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from textwrap import indent
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.arrays import Floats
from margin_gui.core.scene import Scene
from margin_gui.core.steps import Steps
from margin_gui.files.data_export import BLOCK_ROWS
from margin_gui.models.kernel.unlabelled import UnlabelledFit
from margin_gui.models.losses import log_softmax
from margin_gui.models.multiclass import AnyFit, MulticlassFit
from margin_gui.models.registry import uses_weights
from margin_gui.models.result import Fit

# The user's words enter only through repr(), and never a comment or the docstring, so they cannot become code.
_OPENING = '''\
"""A fit from Margin, made again with scikit-learn. Needs: pip install scikit-learn"""

import numpy as np
from sklearn.{recipe.module} import {recipe.estimator}


names = {names!r}

# x1, x2, the label, whether the point is held out, its weight s in this fit,
# and {answers}.
rows = """
{rows}
"""
data = np.array(rows.split(), dtype=float).reshape(-1, {width})
X, y, held_out, s = data[:, :2], data[:, 2], data[:, 3] == 1, data[:, 4]
'''
_FITTING = """\
train = ~held_out
seen = train & (s > 0)

{recipe.inputs}

{recipe.fitting}


def decision(points):
    return {recipe.decision}


f = decision(X)
"""
_DIFFERENCE = """\
print("largest difference from Margin's f:", np.abs(f - margin_f).max())
"""
_ERRORS = """\
print("training errors:", wrong[~held_out].sum(), "of", (~held_out).sum())
if held_out.any():
    print("test errors:", wrong[held_out].sum(), "of", held_out.sum())
"""
_CLASSES = """\
class_names = {names!r}
classes = np.array({fitted!r})  # those that have a point to learn from
margin_predicted, margin_scores = data[:, 5], data[:, 6:]
"""
_ONE_AGAINST_ONE = """\
votes, scores = np.zeros((2, len(X), len(class_names)))
for (positive, negative), numbers in machines.items():
    print(f"{class_names[positive]!a} against {class_names[negative]!a}")
    own = (y == positive) | (y == negative)
    margin_f = np.where(y == positive, margin_scores[:, negative], margin_scores[:, positive])
    decision = fit_machine(X[own], np.where(y[own] == positive, 1, -1), held_out[own], s[own], margin_f[own], **numbers)
    f = decision(X)
    votes[:, positive] += f >= 0
    votes[:, negative] += f < 0
    scores[:, positive] += f
    scores[:, negative] -= f
    print()

# Most votes win, and a tie goes to the largest sum of signed f.
predicted = np.where(votes == votes.max(axis=1, keepdims=True), scores, -np.inf).argmax(axis=1)
"""
_ONE_AGAINST_THE_REST = """\
scores = np.full((len(X), len(class_names)), -np.inf)
for (positive, _), numbers in machines.items():
    print(f"{class_names[positive]!a} against the rest")
    decision = fit_machine(X, np.where(y == positive, 1, -1), held_out, s, margin_scores[:, positive], **numbers)
    scores[:, positive] = decision(X)
    print()

predicted = scores.argmax(axis=1)
"""
_AGREEMENT = """\
# Where two classes score the same, rounding can give a point to either.
print("points predicted otherwise than by Margin:", (predicted != margin_predicted).sum())
wrong = predicted != y
"""

CENTRED = """\
# Centring the points changes only b, and helps the solver to converge.
centre = X[seen].mean(axis=0)"""
UNCENTRED = """\
# This model depends on where the origin is, so the points are not centred.
centre = np.zeros(2)"""
FIT = "model.fit(X[seen] - centre, y[seen], sample_weight=s[seen])"
_COEFFICIENTS = """\
w = model.coef_[0]
b = model.intercept_[0] - w @ centre
margin_w = np.array(margin_w)
print("w =", w, " b =", b)
print("Margin's w =", margin_w, " b =", margin_b)
"""
_OBJECTIVES = """

def objective(f, norm_squared):
    margins = {margins}
    return {objective}


reached, margin_reached = objective(f, {norm_squared}), objective(margin_f, {margin_norm_squared})
print("objective (lower is better): scikit-learn", reached, " Margin", margin_reached)
if abs(reached - margin_reached) <= 1e-4 * margin_reached:
    print("Both reached the same objective.")
elif reached < margin_reached:
    print("scikit-learn's answer is the better one.")
else:
    print("scikit-learn stopped short of the optimum: Margin's answer has the lower objective.")
"""


class Recipe(NamedTuple):
    """A model's pieces of the script."""

    module: str
    estimator: str
    fitting: str  # sets `model`
    inputs: str = CENTRED
    decision: str = "model.decision_function(points - centre)"
    verdict: str = ""  # prints who is right, where the two can differ
    numbers: Mapping[str, Any] = {}  # the variables that the pieces read. Only they may differ from machine to machine


def comparing(
    objective: str,
    norm_squared: str = "w @ w",
    margin_norm_squared: str = "margin_w @ margin_w",
    margins: str = "(y * f)[seen]",
) -> str:
    """A verdict by an `objective` of `margins` and `norm_squared`."""
    return _OBJECTIVES.format(
        objective=objective, norm_squared=norm_squared, margin_norm_squared=margin_norm_squared, margins=margins
    )


def write_script(scene: Scene, fit: Fit, recipe: Recipe) -> Steps[bytes]:
    assert fit.f is not None
    opening = yield from _opening(scene, fit, recipe, "Margin's score f for it", [fit.f])
    if isinstance(fit, UnlabelledFit):
        return f"{opening}margin_f = data[:, 5]\n{_two_class_fit(fit, recipe)}".encode()
    numbers = _assignments({**_numbers(fit, recipe), "threshold": scene.threshold})
    errors = "wrong = (f >= threshold) != (y > 0)\n" + _ERRORS
    return f"{opening}margin_f = data[:, 5]\n{numbers}{_two_class_fit(fit, recipe)}{errors}".encode()


def write_machines_script(scene: Scene, fit: MulticlassFit, recipes: Sequence[Recipe]) -> Steps[bytes]:
    """One function fits any of the machines, and each has its own recipe's numbers."""
    points, first = fit.points, next(iter(fit.machines.values()))
    scores = np.zeros((points.class_count, fit.n))
    for machine, each in fit.machines.items():
        positive, negative = machine
        column = positive if negative is None else np.where(each.points.y > 0, negative, positive)
        scores[column, points.machine_rows(machine)] = each.f
    if fit.multiclass == "ovo":
        meaning, combining = "for each class the f of the machine for it and the point's own", _ONE_AGAINST_ONE
    else:
        meaning, combining = "the f of each class's machine", _ONE_AGAINST_THE_REST
    opening = yield from _many_class_opening(scene, fit, recipes[0], meaning, scores)
    numbers = [_numbers(each, recipe) for each, recipe in zip(fit.machines.values(), recipes, strict=True)]
    table = "".join(f"    {tuple(machine)}: {own!r},\n" for machine, own in zip(fit.machines, numbers, strict=True))
    parameters = ", ".join(["X, y, held_out, s, margin_f", *numbers[0]])
    body = indent(_two_class_fit(first, recipes[0]).replace("\n\n\n", "\n\n") + "return decision\n", "    ")
    function = f"\n\ndef fit_machine({parameters}):\n{body}\n\n"
    return f"{opening}machines = {{\n{table}}}\n{function}{combining}{_AGREEMENT}{_ERRORS}".encode()


def write_joint_script(scene: Scene, fit: MulticlassFit, recipe: Recipe) -> Steps[bytes]:
    """For one model of all classes. The recipe's `decision` is log p, with a column for each of `classes`."""
    assert fit.own_verdict
    logs = log_softmax(fit.own_verdict.scores[list(fit.fitted)])
    opening = yield from _many_class_opening(scene, fit, recipe, "its log p of each class that was learnt", logs)
    fitting = f"margin_f = margin_scores\n{_assignments(recipe.numbers)}{_FITTING.format(recipe=recipe)}{_DIFFERENCE}"
    return f"{opening}{fitting}{recipe.verdict}predicted = classes[f.argmax(axis=1)]\n{_AGREEMENT}{_ERRORS}".encode()


def _two_class_fit(fit: Fit, recipe: Recipe) -> str:
    return _FITTING.format(recipe=recipe) + (_COEFFICIENTS if fit.line else "") + _DIFFERENCE + recipe.verdict


def _numbers(fit: Fit, recipe: Recipe) -> dict[str, Any]:
    line = {"margin_w": fit.line.w.tolist(), "margin_b": float(fit.line.b)} if fit.line else {}
    return {**recipe.numbers, **line}


def _assignments(numbers: Mapping[str, Any]) -> str:
    return "".join(f"{name} = {value!r}\n" for name, value in numbers.items())


def _many_class_opening(scene: Scene, fit: MulticlassFit, recipe: Recipe, meaning: str, scores: Floats) -> Steps[str]:
    assert fit.own_verdict
    answers = f"from Margin the predicted label, and {meaning}"
    opening = yield from _opening(scene, fit, recipe, answers, [fit.own_verdict.winner, *scores])
    return opening + _CLASSES.format(names=list(scene.class_names), fitted=list(fit.fitted))


def _opening(scene: Scene, fit: AnyFit, recipe: Recipe, answers: str, values: Sequence[NDArray[Any]]) -> Steps[str]:
    points, blocks = fit.points.unlabelled if isinstance(fit, UnlabelledFit) else fit.points, []
    weights = points.weights if points.is_weighted and uses_weights(fit.choice) else np.ones(len(points), int)
    arrays = [*points.X.T, points.y.astype(int), points.held_out.astype(int), weights, *values]
    for start in range(0, len(points), BLOCK_ROWS):
        yield start / len(points)
        rows = zip(*(map(repr, array[start : start + BLOCK_ROWS].tolist()) for array in arrays), strict=True)
        blocks.append("\n".join(map(" ".join, rows)))
    names, table = asdict(scene.names), "\n".join(blocks)
    return _OPENING.format(recipe=recipe, names=names, answers=answers, rows=table, width=len(arrays))
