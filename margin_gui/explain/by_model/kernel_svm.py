"""The kernel SVM: f as a sum over the support vectors, or for a polynomial kernel as the polynomial that this makes."""

from decimal import Context, Decimal
from fractions import Fraction

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.geometry.equation import FLOAT_DIGITS, write_sum
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import MINUS, exact, short
from margin_gui.explain.by_model.linear_svm import HINGE, OBJECTIVE, sections_from_alpha, svc_recipe
from margin_gui.explain.by_model.svm_dual import dual_sections
from margin_gui.explain.explanation import Explanation, Working
from margin_gui.explain.latex import LEAST_DIGITS, Rounding, digits_for, in_full, keeps_scores, latex_number, latex_sum
from margin_gui.explain.maths.expression import Expression, Printer
from margin_gui.explain.maths.kernel_trick import lift_sections
from margin_gui.explain.maths.margins import duality_section, signed_support
from margin_gui.explain.maths.point import Subject
from margin_gui.explain.maths.writing import Entry, largest, others, point_name, summed, the_rest
from margin_gui.explain.script import CENTRED, UNCENTRED, Recipe, comparing
from margin_gui.models.result import Fit
from margin_gui.solvers.kernel.rbf import RBF
from margin_gui.solvers.kernel.solution import KernelClassifier

_MOST_TERMS = 12
_MOST_DIGITS = 200  # the terms of a polynomial of degree 10 can cancel by 1e150
_SVC_NORM_SQUARED = "max(model.dual_coef_[0] @ f[seen][model.support_], 0)"  # Σ αyf, since Σ αy = 0
_THIRD_FEATURES = {"bowl": "x1**2 + x2**2", "saddle": "x1 * x2"}
_LIFTED_KERNEL = """
def phi(points):
    x1, x2 = points.T
    return np.column_stack([x1, x2, {third}])


def {name}(A, B):
    return phi(A) @ phi(B).T


"""


def _score(fit: Fit, subject: Subject) -> list[Entry]:
    support, signed = signed_support(fit)
    if isinstance(fit.classifier, KernelClassifier):
        similarities = fit.classifier.similarities(subject.x)
    else:
        similarities = fit.points.X[support] @ subject.x
    return kernel_sum("f", "Σ αᵢyᵢ·K(xᵢ, x) + b", subject.f, fit, signed, similarities)


def kernel_sum(
    name: str, rule: str, result: float, fit: Fit, coefficients: Floats, similarities: Floats, constant: str = "b"
) -> list[Entry]:
    """Each support vector's coefficient times its K, term by term, and then the fit's b."""
    assert fit.support is not None
    support, parts = fit.support, coefficients * similarities
    shown = largest(np.abs(parts))
    rest = [the_rest(parts, shown)] if len(shown) < len(support) else []

    def terms(n: Printer) -> list[Expression]:
        return [n(coefficients[i]) * n(similarities[i]) for i in shown] + [n(value) for value in (*rest, fit.b)]

    remarks = [tr("{name} gives {share}", name=point_name(support[i]), share=short(parts[i], 3)) for i in shown]
    remarks += [others(len(support) - len(shown))] * len(rest)
    return summed(name, rule, result, terms, [*remarks, constant])


def gram(classifier: KernelClassifier) -> Floats:
    """K of each pair of support vectors."""
    return np.array([classifier.similarities(x) for x in classifier.vectors])


def _working(fit: Fit, best: Fit | None, subject: Subject | None) -> Working:
    return Working(answer=[*lift_sections(fit), *sections_from_alpha(fit), duality_section(fit, fit)])


def _latex(fit: Fit) -> str:
    assert isinstance(fit.classifier, KernelClassifier) and fit.f is not None
    left, kernel = sum_latex(fit.classifier, fit.points.X, fit.f - fit.threshold, r"\alpha_i y_i")
    return f"{left} = {in_full(fit.threshold)}{kernel}"


def sum_latex(classifier: KernelClassifier, X: Floats, f: Floats, symbol: str, of_x1: bool = False) -> tuple[str, str]:
    """The classifier's sum, and any definition of its K. Its rounding at X is slight beside f, and keeps f's signs."""
    if (coefficients := classifier.expanded()) is not None:
        return _polynomial_latex(coefficients, X, f), ""
    assert isinstance(classifier.kernel, RBF)
    gamma = classifier.kernel.gamma
    exponent = f"-{in_full(gamma) * (gamma != 1)}" + ("(u - x)^2" if of_x1 else r"\|u - x\|^2")
    return _rbf_latex(classifier, gamma, X, f, symbol, of_x1), rf", \quad K(u, x) = \exp({exponent})"


def _polynomial_latex(coefficients: dict[tuple[int, int], Fraction], X: Floats, f: Floats) -> str:
    """Far from the origin the terms cancel, and need more digits than a float has."""
    monomials = {(i, j): X[:, 0] ** i * X[:, 1] ** j for i, j in sorted(coefficients, key=lambda p: (-sum(p), p[1]))}
    noise = 1e-12 * np.abs(f).max()
    kept = [powers for powers, values in monomials.items() if abs(coefficients[powers]) * np.abs(values).max() > noise]
    for digits in range(LEAST_DIGITS, _MOST_DIGITS):
        rounded = {powers: Context(digits).divide(*coefficients[powers].as_integer_ratio()) for powers in kept}
        errors = (float(Fraction(rounded[powers]) - coefficients[powers]) * monomials[powers] for powers in kept)
        if keeps_scores(f + sum(errors), f):
            break
    terms = [(Fraction(rounded[powers]), _monomial(*powers)) for powers in kept]
    return write_sum(terms, lambda value: _decimal(value, digits)).replace(MINUS, "-")


def _monomial(*powers: int) -> str:
    factors = (f"x_{axis}" + f"^{{{power}}}" * (power > 1) for axis, power in enumerate(powers, 1) if power)
    return " ".join(factors)


def _decimal(value: Fraction, digits: int) -> str:
    number = Context(digits).divide(value.numerator, value.denominator).normalize(Context(digits))
    return latex_number(format(number, "f" if Decimal("1e-4") <= number < 10**7 else "e"))


def _rbf_latex(classifier: KernelClassifier, gamma: float, X: Floats, f: Floats, symbol: str, of_x1: bool) -> str:
    """Term by term, unless the support vectors are too many for that, or their terms cancel too closely."""
    centres, weights, b = classifier.vectors, classifier.coefficients, classifier.b

    def scores(rounded: Rounding) -> Floats:
        squares = ((X[:, None] - np.vectorize(rounded)(centres)) ** 2).sum(axis=2)
        written = np.exp(-rounded(gamma) * squares) @ np.vectorize(rounded)(weights) + rounded(b)
        return written + (f - classifier.decision(X))

    if 0 < len(centres) <= _MOST_TERMS and (digits := digits_for(f, scores)):
        places = ([latex_number(exact(x, digits)) for x in centre] for centre in centres.tolist())
        kernels = (f"K({x1}, x_1)" if of_x1 else f"K(({x1}, {x2}), x)" for x1, x2 in places)
        terms = list(zip(weights, kernels, strict=True))
    else:
        digits = digits_for(f, lambda rounded: f - b + rounded(b)) or FLOAT_DIGITS
        kernel = "K(x_{i1}, x_1)" if of_x1 else "K(x_i, x)"
        terms = [(1.0, rf"\sum_{{i=1}}^{{{len(centres)}}} {symbol} {kernel}")] if len(centres) else []
    return latex_sum([*terms, (b, "")], digits)


def estimator(name: str, fit: Fit, **changed: float) -> str:
    """The lines that set `model` to one of scikit-learn's estimators, with the fit's own options."""
    options = {key: fit.options[key] for key in fit.choice.options} | changed
    arguments = ", ".join(f"{key}={value!r}" for key, value in options.items())
    return _with_lift(f"model = {name}({arguments}, tol=1e-9, max_iter=10_000_000)\n", fit.options["kernel"])


def _with_lift(fitting: str, kernel: str) -> str:
    """scikit-learn has no bowl or saddle, but takes a function."""
    if kernel not in _THIRD_FEATURES:
        return fitting
    return _LIFTED_KERNEL.format(name=kernel, third=_THIRD_FEATURES[kernel]) + fitting.replace(repr(kernel), kernel)


def inputs(fit: Fit) -> str:
    return CENTRED if fit.options["kernel"] == "rbf" else UNCENTRED


def _recipe(fit: Fit) -> Recipe:
    recipe = svc_recipe(fit)
    if fit.line or fit.measured is None:
        return recipe
    return recipe._replace(
        fitting=_with_lift(recipe.fitting, fit.options["kernel"]),
        inputs=inputs(fit),
        verdict=comparing(OBJECTIVE, _SVC_NORM_SQUARED, "margin_norm_squared"),
        numbers={**recipe.numbers, "margin_norm_squared": float(fit.measured.norm or 0) ** 2},
    )


EXPLANATION = Explanation(
    _score, HINGE, _working, _latex, _recipe, dual=dual_sections, weighting=(r"\le C", r"\le s_iC"), first_plot="space"
)
