"""The ν-SVM, one class and regression, against their KKT conditions and scikit-learn."""

import numpy as np
import pytest
from sklearn.svm import SVR, NuSVC, OneClassSVM

import margin_gui
from margin_gui.core.generators import generate
from margin_gui.models.kernel.nu import TOO_LARGE, TOO_SMALL, nearest_workable

KERNELS = {
    "rbf": ({"gamma": 0.5}, lambda A, B: np.exp(-0.5 * np.square(A[:, None] - B).sum(axis=2))),
    "poly": ({"gamma": 0.5, "degree": 3, "coef0": 1}, lambda A, B: (0.5 * A @ B.T + 1) ** 3),
    "linear": ({}, lambda A, B: A @ B.T),
    "bowl": ({}, lambda A, B: A @ B.T + np.outer(np.square(A).sum(axis=1), np.square(B).sum(axis=1))),
    "saddle": ({}, lambda A, B: A @ B.T + np.outer(A.prod(axis=1), B.prod(axis=1))),
}
CASES = [(kernel, shape, weighted) for kernel in KERNELS for shape in ("moons", "overlapping") for weighted in (0, 1)]


def problem(kernel, shape, weighted):
    """With a few copies, and off the origin."""
    points = generate(shape, 60, seed=2)
    rows = np.r_[0:60, 0:4]
    weights = np.random.default_rng(0).choice([0.5, 1, 3], len(rows)) if weighted else np.ones(len(rows))
    options, gram = KERNELS[kernel]
    return points.X[rows] + (3, 2), points.y[rows], weights, {"kernel": kernel, **options}, gram


def assert_conditions(alpha, bounds, excess, tolerance=1e-7):
    """`excess` is how far a point is on the safe side of its constraint."""
    assert (alpha >= 0).all() and (alpha <= bounds).all()
    assert (excess[alpha < bounds] >= -tolerance).all() and (excess[alpha > 0] <= tolerance).all()


@pytest.mark.parametrize("nu", [0.5, 0.83])
@pytest.mark.parametrize(("kernel", "shape", "weighted"), CASES)
def test_the_nu_svm_meets_its_conditions(kernel, shape, weighted, nu):
    X, y, s, options, gram = problem(kernel, shape, weighted)
    fit = margin_gui.fit(X, y, "nu", nu=nu, weights=s, **options)
    C, f = fit.equivalent_C, gram(X, X) @ (fit.alpha * y) + fit.b
    assert fit.status == "optimal" and f == pytest.approx(fit.f, abs=1e-7)
    assert_conditions(fit.alpha, s * C, y * f - 1)
    assert [fit.alpha[y == label].sum() for label in (1, -1)] == pytest.approx([nu * s.sum() * C / 2] * 2, rel=1e-8)
    assert s[y * f < 1 - 1e-7].sum() <= nu * s.sum() + 1e-9 <= s[fit.support].sum() + 2e-9


@pytest.mark.parametrize("nu", [0.01, 0.25, 1])
@pytest.mark.parametrize(("kernel", "shape", "weighted"), CASES)
def test_one_class_meets_its_conditions(kernel, shape, weighted, nu):
    X, _, s, options, gram = problem(kernel, shape, weighted)
    fit = margin_gui.fit(X, None, "one-class", nu=nu, weights=s, **options)
    sums = gram(X, X) @ fit.alpha
    tolerance = 1e-8 * max(np.abs(sums).max(), 1)
    assert fit.status == "optimal" and sums - fit.rho == pytest.approx(fit.f, abs=tolerance)
    assert_conditions(fit.alpha, s, sums - fit.rho, tolerance)
    assert fit.alpha.sum() == pytest.approx(nu * s.sum()) and s[fit.outside].sum() <= nu * s.sum()
    assert fit.objective == pytest.approx(fit.alpha @ sums / 2, abs=tolerance)
    assert (fit.predict(X) == fit.predicted).all() and ((fit.predicted < 0) == fit.outside).all()


@pytest.mark.parametrize(("C", "epsilon"), [(1, 0.1), (30, 0), (0.01, 0.5), (1, 40)])
@pytest.mark.parametrize(("kernel", "shape", "weighted"), CASES)
def test_regression_meets_its_conditions(kernel, shape, weighted, C, epsilon):
    X, _, s, options, gram = problem(kernel, shape, weighted)
    fit = margin_gui.fit(X, None, "svr", C=C, epsilon=epsilon, weights=s, **options)
    K = gram(X * (1, 0), X * (1, 0))
    residuals = X[:, 1] - K @ fit.alpha - fit.b
    assert fit.status == "optimal" and residuals == pytest.approx(fit.f, abs=1e-6)
    assert fit.curve(X[:, 0]) == pytest.approx(X[:, 1] - residuals, abs=1e-6)
    for side in (1, -1):
        assert_conditions(np.maximum(side * fit.alpha, 0), s * C, epsilon - side * residuals, 1e-6)
    dual = fit.alpha @ X[:, 1] - epsilon * np.abs(fit.alpha).sum() - fit.alpha @ K @ fit.alpha / 2
    assert abs(fit.alpha.sum()) < 1e-8 and fit.objective == pytest.approx(dual, rel=1e-6, abs=1e-9)


@pytest.mark.parametrize("options", [{"gamma": "scale"}, {"kernel": "linear"}, {"gamma": 2}], ids=str)
def test_all_three_agree_with_scikit_learn(options):
    X, y, *_ = problem("rbf", "moons", False)
    peer = NuSVC(nu=0.45, tol=1e-9, **options).fit(X, y)
    assert margin_gui.fit(X, y, nu=0.45, **options).f == pytest.approx(peer.decision_function(X), abs=1e-3)
    peer = OneClassSVM(nu=0.3, tol=1e-9, **options).fit(X)
    assert margin_gui.fit(X, None, "one-class", nu=0.3, **options).f == pytest.approx(
        peer.decision_function(X), abs=1e-3
    )
    peer = SVR(epsilon=0.2, tol=1e-9, **options).fit(X[:, :1], X[:, 1])
    assert margin_gui.fit(X, epsilon=0.2, **options).predict(X) == pytest.approx(peer.predict(X[:, :1]), abs=1e-3)


def test_a_margin_with_play_takes_the_middle_as_libsvm_does():
    X, y = [(1, 0), (4, 0), (-2, 0), (-3, 0)], [1, 1, -1, -1]
    peer = NuSVC(nu=0.5, kernel="linear").fit(X, y)
    assert margin_gui.fit(X, y, nu=0.5, kernel="linear").f == pytest.approx(peer.decision_function(X))


def test_too_large_a_nu_names_the_largest_that_works():
    X, y = generate("overlapping", 30).X, np.repeat([1, -1], (10, 20))
    fit = margin_gui.fit(X, y, nu=0.7)
    assert (fit.status, fit.reason, fit.workable_nu) == ("impossible_nu", TOO_LARGE, 0.666)
    assert [margin_gui.fit(X, y, nu=nu).status for nu in (0.666, 2 / 3)] == ["optimal"] * 2
    assert margin_gui.fit(X, y, nu=0.7, class_weight="balanced").status == "optimal"


def test_too_small_a_nu_names_the_least_that_works():
    points = generate("overlapping", 60)
    fit = margin_gui.fit(points.X, points.y, nu=0.05, kernel="linear")
    assert (fit.status, fit.reason) == ("impossible_nu", TOO_SMALL)
    tries = (margin_gui.fit(points.X, points.y, nu=fit.workable_nu - less, kernel="linear") for less in (0, 0.001))
    assert [fit.status for fit in tries] == ["optimal", "impossible_nu"]


@pytest.mark.parametrize("nu", [0.2, 1])
def test_no_nu_works_where_the_classes_share_their_mean(nu):
    fit = margin_gui.fit([(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1], nu=nu, kernel="linear")
    assert (fit.status, fit.workable_nu) == ("impossible_nu", None)


def test_nu_for_many_classes():
    points = generate("blobs", 90)
    fit = margin_gui.fit(points.X, points.y, nu=0.35)
    peer = NuSVC(nu=0.35, gamma=0.5, tol=1e-9, decision_function_shape="ovo").fit(points.X, points.y)
    ours = np.column_stack([-machine.decision(points.X) for machine in fit.machines.values()])
    assert ours == pytest.approx(peer.decision_function(points.X), abs=1e-4)
    refused = margin_gui.fit(points.X, points.y, nu=0.9, multiclass="ovr")
    assert refused.status == "impossible_nu" and nearest_workable(refused.machines.values()) == 0.666


@pytest.mark.parametrize("model", ["one-class", "svr"])
def test_labels_change_nothing_and_nothing_is_misclassified(model):
    points = generate("blobs", 45)
    fit = margin_gui.fit(points.X, points.y, model)
    assert fit.f.tolist() == margin_gui.fit(points.X, None, model).f.tolist()
    assert (fit.errors, fit.auc, fit.margin, fit.gap) == (None,) * 4
    with pytest.raises(margin_gui.InputError, match="ignores labels"):
        margin_gui.cross_validate(points.X, None, model)
    with pytest.raises(margin_gui.InputError, match="threshold"):
        margin_gui.fit(points.X, None, model, threshold=1)
    assert margin_gui.fit(np.empty((0, 2)), None, model).status == "needs_points"
    assert margin_gui.fit([(1, 2)], None, model).status == "optimal"


@pytest.mark.parametrize("model", ["nu", "one-class", "svr"])
def test_a_whole_weight_is_that_many_copies(model):
    points, copies = generate("moons", 30), np.resize([1, 0, 3, 2], 30)
    weighted = margin_gui.fit(points.X, points.y, model, weights=copies)
    repeated = margin_gui.fit(points.X.repeat(copies, axis=0), points.y.repeat(copies), model)
    assert weighted.f == pytest.approx(repeated.decision(points.X), abs=1e-7)


def test_regression_by_hand():
    """The flattest line within 0.5 of (0, 0) and (2, 3) runs from (0, 0.5) to (2, 2.5)."""
    fit = margin_gui.fit([(0, 0), (2, 3)], None, "svr", kernel="linear", C=np.inf, epsilon=0.5)
    assert fit.curve([0, 10]) == pytest.approx([0.5, 10.5]) and fit.alpha == pytest.approx([-0.5, 0.5])
    assert margin_gui.fit([(0, 0), (0, 3)], None, "svr", C=np.inf).status == "not_separable"


def test_a_classifier_needs_labels_and_has_no_curve():
    with pytest.raises(margin_gui.InputError, match="needs the labels"):
        margin_gui.fit([(0, 0)], None, "soft")
    with pytest.raises(margin_gui.InputError, match="svr"):
        margin_gui.fit([(0, 0), (1, 1)], [1, -1]).curve([0])


@pytest.mark.parametrize(("gamma", "C"), [(0.5, 1), (2, 100), (0.1, 1e5), (50, 1)])
def test_regression_on_many_points_meets_its_conditions(gamma, C):
    """The first two are solved on features, and the others cannot be."""
    random = np.random.default_rng(0)
    x1 = random.uniform(-4, 4, 700)
    x2 = 2 * np.sin(x1) + random.normal(0, 0.4, 700)
    fit = margin_gui.fit(np.column_stack([x1, x2]), None, "svr", gamma=gamma, C=C)
    residuals = x2 - np.exp(-gamma * np.square(x1[:, None] - x1)) @ fit.alpha - fit.b
    assert fit.status == "optimal" and fit.curve(x1) == pytest.approx(x2 - residuals, abs=1e-7)
    xs = np.r_[np.linspace(-20, 20, 201), 1e15]
    assert fit.curve(xs) == pytest.approx(np.exp(-gamma * np.square(xs[:, None] - x1)) @ fit.alpha + fit.b, abs=1e-7)
    for side in (1, -1):
        assert_conditions(np.maximum(side * fit.alpha, 0), C, 0.1 - side * residuals)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("C", [1e-5, 1, 1000])
@pytest.mark.parametrize("epsilon", [0, 0.2, 1.999, 2, 5])
def test_regression_on_features_copes_with_shared_places_weights_and_any_tube(C, epsilon):
    random = np.random.default_rng(1)
    x1, weights = random.uniform(-4, 4, 300).round(1), 10 ** random.uniform(-2, 2, 300)
    x2 = (2 * np.sin(x1) + random.normal(0, 0.2, 300)).clip(-2, 2)
    fit = margin_gui.fit(np.column_stack([x1, x2]), None, "svr", C=C, epsilon=epsilon, weights=weights)
    residuals = x2 - np.exp(-0.5 * np.square(x1[:, None] - x1)) @ fit.alpha - fit.b
    assert fit.status == "optimal" and fit.alpha.any() == (epsilon < 2)
    for side in (1, -1):
        assert_conditions(np.maximum(side * fit.alpha, 0), C * weights, epsilon - side * residuals)


@pytest.mark.parametrize("seed", range(20))
def test_regression_takes_the_middle_of_b_where_every_pull_is_at_its_bound(seed):
    """With so small a C, g is nearly flat, and any b between the two middle residuals is as good."""
    random = np.random.default_rng(seed)
    X = np.column_stack([random.uniform(-4, 4, 100), random.normal(0, 2, 100)])
    fit = margin_gui.fit(X, None, "svr", C=1e-5, epsilon=0, gamma=2)
    levels = np.sort(X[:, 1] - np.exp(-2 * np.square(X[:, :1] - X[:, 0])) @ fit.alpha)
    assert (np.abs(fit.alpha) == 1e-5).all()
    assert fit.b_interval == pytest.approx(levels[49:51]) and fit.b == pytest.approx(levels[49:51].mean())


def test_no_nu_is_offered_that_does_not_work():
    fit = margin_gui.fit([(0, 0), (-1, 0), (1, 0)], [1, -1, -1], nu=0.9, kernel="linear")
    assert (fit.reason, fit.workable_nu) == (TOO_LARGE, None)


@pytest.mark.parametrize("X", [[(1, 2)], [(1, 2), (3, 5), (4, 1)], [(1, 2), (1.1, 2), (1, 2.3)]])
def test_one_class_has_a_region_when_every_point_is_on_its_edge(X):
    fit = margin_gui.fit(X, None, "one-class", nu=0.3)
    assert not fit.f.any() and fit.rho == pytest.approx(fit.classifier.shares(X[0]).sum())
    assert fit.predict([*X, (9, 9)]).tolist() == [1] * len(X) + [-1]
