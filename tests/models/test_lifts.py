"""The kernels whose features are written out: bowl and saddle."""

import math

import numpy as np
import pytest
from sklearn.svm import SVC

import margin_gui
from margin_gui.core.generators import generate
from margin_gui.core.points import Points
from margin_gui.core.scene import Scene
from margin_gui.core.steps import finish
from margin_gui.explain.catalogue import EXPLANATIONS
from margin_gui.explain.maths.kernel_trick import trick_sections
from margin_gui.explain.script import write_script
from margin_gui.models.kernel.kernel_svm import lift_of

PHI = {
    "bowl": lambda X: np.column_stack([X, (X**2).sum(axis=1)]),
    "saddle": lambda X: np.column_stack([X, X.prod(axis=1)]),
    "poly": lambda X: 0.5 * np.column_stack([X[:, 0] ** 2, 2**0.5 * X.prod(axis=1), X[:, 1] ** 2]),
}
XOR = Points.of([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1])


def fitted(points, kernel, **options):
    return margin_gui.fit(points.X, points.y, kernel=kernel, **options, **({"degree": 2} if kernel == "poly" else {}))


@pytest.mark.parametrize("kernel", PHI)
@pytest.mark.parametrize("shape", ["circles", "moons", "overlapping"])
def test_a_lift_is_the_linear_svm_on_its_features(kernel, shape):
    points = generate(shape)
    fit, phi = fitted(points, kernel, C=2), PHI[kernel](points.X)
    w, b = lift_of(fit.options).plane(fit.classifier)
    assert fit.status == "optimal"
    assert phi @ w + b == pytest.approx(fit.f, abs=1e-9)
    assert w == pytest.approx((fit.alpha * points.y) @ phi, abs=1e-8)
    assert w == pytest.approx(SVC(kernel="linear", C=2, tol=1e-10).fit(phi, points.y).coef_[0], abs=1e-3)
    assert fit.objective == pytest.approx(fit.alpha.sum() - w @ w / 2)  # no duality gap


def test_the_saddle_parts_xor_and_the_bowl_cannot():
    fit = fitted(XOR, "saddle", C=math.inf)
    assert EXPLANATIONS["kernel"].curve_latex(fit) == "x_1 x_2 = 0"
    assert fit.alpha == pytest.approx([0.25] * 4)
    assert fitted(XOR, "bowl", C=math.inf).status == "not_separable"


@pytest.mark.parametrize("kernel", ["bowl", "saddle"])
def test_far_from_the_origin_the_answer_is_still_proved(kernel):
    points = generate("circles")
    assert fitted(points.changed(X=points.X * 10 + 1e4), kernel).status == "optimal"


@pytest.mark.parametrize("kernel", ["bowl", "saddle"])
def test_the_script_makes_the_same_fit(kernel):
    points, made = generate("circles"), {}
    fit = fitted(points, kernel)
    exec(finish(write_script(Scene(points), fit, EXPLANATIONS["kernel"].recipe(fit))), made)
    assert made["f"] == pytest.approx(fit.f, abs=1e-3)


@pytest.mark.parametrize(
    ("kernel", "lifted", "direct"),
    [
        ("bowl", "1·3 + 2·(−1) + 5·10 = 51", "1·3 + 2·(−1) + 5·10 = 51"),
        ("saddle", "1·3 + 2·(−1) + 2·(−3) = −5", "1·3 + 2·(−1) + 3·(−2) = −5"),
        ("poly", "0.25", "(0.5·(1·3 + 2·(−1)))² = 0.25"),
    ],
)
def test_maths_works_out_the_kernel_both_ways(kernel, lifted, direct):
    fit = fitted(Points.of([[0, 0], [1, 2], [3, -1]], [1, 1, -1]), kernel)
    (section,) = trick_sections(fit, np.array([1, 2]))
    first, second = (entry.text for entry in section.entries if getattr(entry, "name", "") == "K")
    assert first.endswith(lifted) and second.endswith(direct)
