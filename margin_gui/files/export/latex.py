"""The boundary's equation as LaTeX, to paste into maths mode. It needs no package."""

import re
from collections.abc import Sequence

import numpy as np

from margin_gui.core.equation import write_sum
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import MINUS, exact
from margin_gui.core.scene import Options, Scene
from margin_gui.models.gaussians import Gaussians
from margin_gui.models.result import Fit

_DIGITS = 6
_MOST_TERMS = 12


def as_latex(scene: Scene, fit: Fit) -> str:
    """The fit's boundary, or your line where the fit has none."""
    if fit.gaussians:
        return _bayes(fit.gaussians)
    if fit.line is None and fit.alpha is not None:
        return _expansion(fit, fit.alpha * fit.points.y)
    line = fit.line if fit.line and fit.line.exists else scene.line
    if line is None:
        raise InputError(tr("There is no boundary to write down."))
    return _sum([(line.w1, "x_1"), (line.w2, "x_2"), (line.b, "")]) + " = 0"


def _number(value: float) -> str:
    text = exact(value, _DIGITS).replace(MINUS, "-")
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return re.sub(r"e(-?\d+)", r" \\times 10^{\1}", text)


def _sum(terms: Sequence[tuple[float, str]]) -> str:
    return write_sum([(float(factor), symbol) for factor, symbol in terms], _number).replace(MINUS, "-")


def _expansion(fit: Fit, weights: np.ndarray) -> str:
    """Term by term, unless the support vectors are too many for that."""
    rows = np.flatnonzero(weights)
    if len(rows) > _MOST_TERMS:
        terms = [(1.0, rf"\sum_{{i=1}}^{{{len(rows)}}} \alpha_i y_i K(x_i, x)")]
    else:
        terms = [(weights[row], "K(({}, {}), x)".format(*map(_number, fit.points.X[row].tolist()))) for row in rows]
    return rf"{_sum([*terms, (fit.b or 0.0, '')])} = 0, \quad K(u, x) = {_kernel(fit.choice.options)}"


def _kernel(options: Options) -> str:
    product = r"\,u \cdot x"
    if options["kernel"] == "rbf":
        return r"\exp({})".format(_sum([(-options["gamma"], r"\|u - x\|^2")]))
    if options["kernel"] == "poly":
        return f"({_sum([(options['gamma'], product), (options['coef0'], '')])})^{{{options['degree']}}}"
    return product


def _bayes(gaussians: Gaussians) -> str:
    """The log-odds, with the squares left unexpanded so that the classes' means can be read off."""
    log_scales = np.log(gaussians.priors) - np.log(gaussians.variances).sum(axis=1) / 2
    terms = [
        (sign / (2 * variance), f"({_sum([(1, f'x_{axis}'), (-mean, '')])})^2")
        for sign, means, variances in zip((-1, 1), gaussians.means, gaussians.variances, strict=True)
        for axis, mean, variance in zip((1, 2), means, variances, strict=True)
    ]
    return _sum([*terms, (log_scales[0] - log_scales[1], "")]) + " = 0"
