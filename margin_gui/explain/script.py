"""A Python script that makes the same fit with scikit-learn, and says which of the two reached the optimum."""

from dataclasses import asdict, astuple
from typing import NamedTuple

from margin_gui.core.line import Line
from margin_gui.core.scene import Scene
from margin_gui.core.steps import Steps
from margin_gui.files.data_export import BLOCK_ROWS
from margin_gui.models.result import Fit

# The user's words enter only through repr(), and never a comment or the docstring, so they cannot become code.
_SCRIPT = '''\
"""A fit from Margin, made again with scikit-learn. Needs: pip install scikit-learn"""

import numpy as np
from sklearn.{recipe.module} import {recipe.estimator}


names = {names!r}

# x1, x2, the label, whether the point is held out, and Margin's score f for it.
rows = """
{rows}
"""
data = np.array(rows.split(), dtype=float).reshape(-1, 5)
X, y, held_out, margin_f = data[:, :2], data[:, 2], data[:, 3] == 1, data[:, 4]
train = ~held_out

{recipe.inputs}

{recipe.fitting}


def decision(points):
    return {recipe.decision}


f = decision(X)
wrong = (f >= 0) != (y > 0)
{coefficients}print("training errors:", wrong[train].sum(), "of", train.sum())
if held_out.any():
    print("test errors:", wrong[held_out].sum(), "of", held_out.sum())
print("largest difference from Margin's f:", np.abs(f - margin_f).max())
{recipe.verdict}'''

CENTRED = """\
# Centring the points changes only b, and helps the solver to converge.
centre = X[train].mean(axis=0)"""
UNCENTRED = """\
# This model depends on where the origin is, so the points are not centred.
centre = np.zeros(2)"""
FIT = "model.fit(X[train] - centre, y[train])"
_COEFFICIENTS = """\
w = model.coef_[0]
b = model.intercept_[0] - w @ centre
margin_w, margin_b = np.array([{line.w1!r}, {line.w2!r}]), {line.b!r}
print("w =", w, " b =", b)
print("Margin's w =", margin_w, " b =", margin_b)
"""
_OBJECTIVES = """

def objective(f, norm_squared):
    margins = (y * f)[train]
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


def comparing(objective: str, norm_squared: str = "w @ w", margin_norm_squared: str = "margin_w @ margin_w") -> str:
    """A verdict by an `objective` of `margins` and `norm_squared`."""
    return _OBJECTIVES.format(objective=objective, norm_squared=norm_squared, margin_norm_squared=margin_norm_squared)


def write_script(scene: Scene, fit: Fit, recipe: Recipe) -> Steps[bytes]:
    assert fit.f is not None
    points, blocks = fit.points, []
    for start in range(0, len(points), BLOCK_ROWS):
        yield start / len(points)
        arrays = (*points.X.T, points.y, points.held_out, fit.f)
        rows = zip(*(array[start : start + BLOCK_ROWS].tolist() for array in arrays), strict=True)
        blocks.append("\n".join(f"{x1!r} {x2!r} {y:+.0f} {held:d} {f!r}" for x1, x2, y, held, f in rows))
    coefficients = _COEFFICIENTS.format(line=Line(*map(float, astuple(fit.line)))) if fit.line else ""
    text = _SCRIPT.format(recipe=recipe, names=asdict(scene.names), rows="\n".join(blocks), coefficients=coefficients)
    return text.encode()
