"""A Python script that makes the same fit with scikit-learn, and compares the two."""

import math
from dataclasses import asdict
from typing import NamedTuple

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Scene
from margin_gui.core.steps import Steps
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit

BLOCK_ROWS = 4096  # Small blocks bound the memory, and let the window's thread run in between.

# The user's words enter only through repr(), and never a comment or the docstring, so they cannot become code.
_SCRIPT = '''\
"""A fit from Margin, made again with scikit-learn. Needs: pip install scikit-learn"""

import numpy as np
from sklearn.{module} import {estimator}

names = {names!r}

# x1, x2, the label, whether the point is held out, and Margin's score f for it.
rows = """
{rows}
"""
data = np.array(rows.split(), dtype=float).reshape(-1, 5)
X, y, held_out, margin_f = data[:, :2], data[:, 2], data[:, 3] == 1, data[:, 4]
train = ~held_out

{centring}
{fitting}


def decision(points):
    points = np.asarray(points, dtype=float) - centre
    return {decision}


f = decision(X)
wrong = (f >= 0) != (y > 0)
{coefficients}print("training errors:", wrong[train].sum(), "of", train.sum())
if held_out.any():
    print("test errors:", wrong[held_out].sum(), "of", held_out.sum())
print("largest difference from Margin's f:", np.abs(f - margin_f).max())
'''
_CENTRED = """\
# Centring the points changes only b, and helps the solver to converge.
centre = X[train].mean(axis=0)"""
_UNCENTRED = """\
# This model depends on where the origin is, so the points are not centred.
centre = np.zeros(2)"""
_FIT = "model.fit(X[train] - centre, y[train])"
_COEFFICIENTS = """\
w = model.coef_[0]
b = model.intercept_[0] - w @ centre
print("w =", w, " b =", b)
"""
_LOGISTIC = f"""\
# From version 1.10, scikit-learn takes alpha = 1/C in place of C.
penalty = {{"alpha": 1 / C}} if "alpha" in LogisticRegression().get_params() else {{"C": C}}
model = LogisticRegression(**penalty, solver="newton-cholesky", tol=1e-12, max_iter=1000)
{_FIT}"""
_PERCEPTRON = f"""\
# Once no point is wrong, further passes change nothing.
for passes in (10, 100, 1_000, 10_000, 100_000, 1_000_000):
    model = Perceptron(shuffle=False, tol=None, max_iter=passes)
    {_FIT}
    if (y * model.decision_function(X))[train].min() > 0:
        break"""


class _Recipe(NamedTuple):
    module: str
    estimator: str
    fitting: str
    centred: bool = True
    decision: str = "model.decision_function(points)"


def write_script(scene: Scene, fit: Fit) -> Steps[bytes]:
    if fit.f is None:
        raise InputError(tr("There is no fit to reproduce: its status is {status}.", status=fit.status))
    points, recipe = fit.points, _recipe(fit)
    blocks = []
    for start in range(0, len(points), BLOCK_ROWS):
        yield start / len(points)
        cells = (
            array[start : start + BLOCK_ROWS].tolist() for array in (*points.X.T, points.y, points.held_out, fit.f)
        )
        rows = zip(*cells, strict=True)
        blocks.append("\n".join(f"{x1!r} {x2!r} {y:+.0f} {held:d} {f!r}" for x1, x2, y, held, f in rows))
    return _SCRIPT.format(
        module=recipe.module,
        estimator=recipe.estimator,
        names=asdict(scene.names),
        rows="\n".join(blocks),
        centring=_CENTRED if recipe.centred else _UNCENTRED,
        fitting=recipe.fitting,
        decision=recipe.decision,
        coefficients=_COEFFICIENTS if fit.line else "",
    ).encode()


def _svm(fit: Fit) -> _Recipe:
    options = {"kernel": "linear", "C": math.inf, **fit.choice.options}
    remark = ""
    if options["C"] == math.inf:
        remark = "# SVC has no hard margin, but any C above the largest alpha gives the same answer.\n"
        largest = 1e6 if fit.alpha is None or not fit.alpha.any() else fit.alpha.max()
        options["C"] = float(f"1e{math.ceil(math.log10(largest)) + 2}")
    arguments = ", ".join(f"{name}={value!r}" for name, value in options.items())
    fitting = f"{remark}model = SVC({arguments}, tol=1e-9, max_iter=100_000_000)\n{_FIT}"
    return _Recipe("svm", "SVC", fitting, centred=options["kernel"] != "poly")


def _recipe(fit: Fit) -> _Recipe:
    model = MODELS[fit.choice.name]
    if model.has_support_vectors:
        return _svm(fit)
    if fit.gaussians:
        log_odds = "model.predict_joint_log_proba(points) @ [-1, 1]"
        return _Recipe("naive_bayes", "GaussianNB", f"model = GaussianNB()\n{_FIT}", decision=log_odds)
    if model.has_probability:
        C = fit.choice.options["C"]
        return _Recipe("linear_model", "LogisticRegression", f"C = {'np.inf' if math.inf == C else C}\n{_LOGISTIC}")
    return _Recipe("linear_model", "Perceptron", _PERCEPTRON, centred=False)
