"""The kernel SVM: f as a sum over the support vectors, or for a polynomial kernel as the polynomial that this makes."""

from decimal import Context, Decimal
from fractions import Fraction

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.equation import FLOAT_DIGITS, write_sum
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
    """f = Σ αyK + b, term by term."""
    support, signed = signed_support(fit)
    if isinstance(fit.classifier, KernelClassifier):
        similarities = fit.classifier.similarities(subject.x)
    else:
        similarities = fit.points.X[support] @ subject.x
    parts = signed * similarities
    shown = largest(np.abs(parts))
    rest = [the_rest(parts, shown)] if len(shown) < len(support) else []

    def terms(n: Printer) -> list[Expression]:
        return [n(signed[i]) * n(similarities[i]) for i in shown] + [n(value) for value in (*rest, fit.b)]

    remarks = [tr("{name} gives {share}", name=point_name(support[i]), share=short(parts[i], 3)) for i in shown]
    remarks += [others(len(support) - len(shown))] * len(rest)
    return summed("f", "Σ αᵢyᵢ·K(xᵢ, x) + b", subject.f, terms, [*remarks, "b"])


def _working(fit: Fit, best: Fit | None, subject: Subject | None) -> Working:
    return Working(answer=[*lift_sections(fit), *sections_from_alpha(fit), duality_section(fit, fit)])


def _latex(fit: Fit) -> str:
    assert isinstance(fit.classifier, KernelClassifier)
    coefficients = fit.classifier.expanded()
    return _rbf_latex(fit) if coefficients is None else _polynomial_latex(coefficients, fit)


def _polynomial_latex(coefficients: dict[tuple[int, int], Fraction], fit: Fit) -> str:
    """Far from the origin the terms cancel, and need more digits than a float has."""
    assert fit.f is not None
    X, f = fit.points.X, fit.f
    monomials = {(i, j): X[:, 0] ** i * X[:, 1] ** j for i, j in sorted(coefficients, key=lambda p: (-sum(p), p[1]))}
    noise = 1e-12 * np.abs(f).max()
    kept = [powers for powers, values in monomials.items() if abs(coefficients[powers]) * np.abs(values).max() > noise]
    for digits in range(LEAST_DIGITS, _MOST_DIGITS):
        rounded = {powers: Context(digits).divide(*coefficients[powers].as_integer_ratio()) for powers in kept}
        errors = (float(Fraction(rounded[powers]) - coefficients[powers]) * monomials[powers] for powers in kept)
        if keeps_scores(f - fit.threshold + sum(errors), f - fit.threshold):
            break
    terms = [(Fraction(rounded[powers]), _monomial(*powers)) for powers in kept]
    return write_sum(terms, lambda value: _decimal(value, digits)).replace(MINUS, "-") + f" = {in_full(fit.threshold)}"


def _monomial(*powers: int) -> str:
    factors = (f"x_{axis}" + f"^{{{power}}}" * (power > 1) for axis, power in enumerate(powers, 1) if power)
    return " ".join(factors)


def _decimal(value: Fraction, digits: int) -> str:
    number = Context(digits).divide(value.numerator, value.denominator).normalize(Context(digits))
    return latex_number(format(number, "f" if Decimal("1e-4") <= number < 10**7 else "e"))


def _rbf_latex(fit: Fit) -> str:
    """Term by term, unless the support vectors are too many for that, or their terms cancel too closely."""
    assert fit.f is not None
    X, f, gamma, b = fit.points.X, fit.f, fit.options["gamma"], fit.b or 0.0
    support, weights = signed_support(fit)
    centres = X[support]

    def scores(rounded: Rounding) -> Floats:
        squares = ((X[:, None] - np.vectorize(rounded)(centres)) ** 2).sum(axis=2)
        return np.exp(-rounded(gamma) * squares) @ np.vectorize(rounded)(weights) + rounded(b)

    if 0 < len(centres) <= _MOST_TERMS and (digits := digits_for(f, scores, fit.threshold)):
        places = (", ".join(latex_number(exact(x, digits)) for x in centre) for centre in centres.tolist())
        terms = [(weight, f"K(({place}), x)") for weight, place in zip(weights, places, strict=True)]
    else:
        digits = digits_for(f, lambda rounded: f - b + rounded(b), fit.threshold) or FLOAT_DIGITS
        terms = [(1.0, rf"\sum_{{i=1}}^{{{len(centres)}}} \alpha_i y_i K(x_i, x)")]
    exponent = f"-{in_full(gamma) * (gamma != 1)}" + r"\|u - x\|^2"
    return rf"{latex_sum([*terms, (b, '')], digits)} = {in_full(fit.threshold)}, \quad K(u, x) = \exp({exponent})"


def _recipe(fit: Fit) -> Recipe:
    if fit.line or fit.measured is None:
        return svc_recipe(fit)
    verdict = comparing(OBJECTIVE, _SVC_NORM_SQUARED, "margin_norm_squared")
    recipe, kernel = svc_recipe(fit), fit.choice.options["kernel"]
    numbers = {**recipe.numbers, "margin_norm_squared": float(fit.measured.norm or 0) ** 2}
    if kernel in _THIRD_FEATURES:
        functions = _LIFTED_KERNEL.format(name=kernel, third=_THIRD_FEATURES[kernel])
        recipe = recipe._replace(fitting=functions + recipe.fitting.replace(repr(kernel), kernel))
    return recipe._replace(inputs=CENTRED if kernel == "rbf" else UNCENTRED, verdict=verdict, numbers=numbers)


EXPLANATION = Explanation(
    _score, HINGE, _working, _latex, _recipe, dual=dual_sections, weighting=(r"\le C", r"\le s_iC")
)
