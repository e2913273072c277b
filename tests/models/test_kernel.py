import math
from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import brentq
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

import margin_gui
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.generators import GENERATORS, generate
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import finish
from margin_gui.models.fitting import solve
from margin_gui.models.registry import choose, describe
from margin_gui.solvers.kernel import decomposition
from margin_gui.solvers.kernel.gram import Gram
from margin_gui.solvers.kernel.polynomial import Polynomial
from margin_gui.solvers.kernel.proximal import Dual
from margin_gui.solvers.kernel.rbf import RBF

XOR = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [-1, 1, 1, -1]
DISTORTIONS = (
    lambda X: X,
    lambda X: X.round(),  # ties and copies
    lambda X: X[:, :1] * [1, 0.3],  # on one line
    lambda X: X * [6, 7] + [170, 70],
    lambda X: X * [10, 2e4] + [40, 6e4],
    lambda X: X * 1e-3,
    lambda X: X + 1e9,
)


def fit_kernel(X, y, **options):
    return margin_gui.fit(X, y, model="kernel", **options)


def gram(A, B, options):
    if options["kernel"] == "rbf":
        return np.exp(-options["gamma"] * ((A[:, None] - B) ** 2).sum(axis=2))
    return (options["gamma"] * (A @ B.T) + options["coef0"]) ** options["degree"]


def assert_optimal(fit):
    """The optimality conditions, from α and b alone."""
    assert fit.status == "optimal"
    X, y, alpha, options = fit.points.X, fit.points.y, fit.alpha, fit.choice.options
    K, signed = gram(X, X[fit.support], options), (alpha * y)[fit.support]
    f = K @ signed + fit.b
    tolerance = 1e-9 + 1e-13 * np.abs(K).max() * alpha.sum()
    assert 0 <= alpha.min() <= alpha.max() <= options["C"]
    assert abs(signed.sum()) <= 1e-11 * alpha.sum()
    assert (y * f)[alpha < options["C"]].min(initial=1) >= 1 - tolerance
    assert (y * f)[alpha > 0].max() <= 1 + tolerance
    assert fit.f == pytest.approx(f, abs=tolerance)
    assert fit.decision(X) == pytest.approx(f, abs=tolerance)
    assert np.array_equal(fit.at_bound, np.flatnonzero(alpha == options["C"]))
    assert set(fit.support) - set(fit.at_bound) <= set(fit.touching)
    dual = alpha.sum() - signed @ K[fit.support] @ signed / 2
    assert fit.objective == pytest.approx(dual, abs=tolerance * alpha.sum())


def random_points(random):
    size = random.choice([2, 5, 20, 80, 300])
    return generate(random.choice(list(GENERATORS)), size, random.random(), random.choice([0.5, 0.2]), size)


@pytest.mark.parametrize("seed", range(140))
def test_rbf_meets_the_optimality_conditions(seed):
    random = np.random.default_rng(seed)
    points = random_points(random)
    X = DISTORTIONS[seed % len(DISTORTIONS)](points.X)
    assert_optimal(fit_kernel(X, points.y, gamma=10 ** random.uniform(-3, 3), C=10.0 ** random.integers(-4, 7)))


@pytest.mark.parametrize("seed", range(60))
def test_poly_meets_the_optimality_conditions(seed):
    random = np.random.default_rng(seed)
    points = random_points(random)
    options = {"degree": random.integers(1, 6), "coef0": random.choice([0, 1]), "gamma": 10 ** random.uniform(-3, 0)}
    X = DISTORTIONS[seed % 3](points.X)
    assert_optimal(fit_kernel(X, points.y, kernel="poly", C=10.0 ** random.integers(-3, 4), **options))


def solve_exactly(rows):
    """Gauss–Jordan elimination on rows of fractions that end with the right-hand side."""
    for column in range(len(rows)):
        pivot = column + np.abs(rows[column:, column]).argmax()
        rows[[column, pivot]] = rows[[pivot, column]]
        scaled = rows[column] / rows[column, column]
        rows -= np.outer(rows[:, column], scaled)
        rows[column] = scaled
    return rows[:, -1]


def exact_answer(fit, number=Fraction):
    """α and f in fractions or long decimals, taking from the fit only which points are free and which at the bound."""
    exact = np.vectorize(number, otypes=[object])
    options = {key: number(v) if isinstance(v, float) else v for key, v in fit.choice.options.items()}
    X, y, free = exact(fit.points.X), exact(fit.points.y), np.setdiff1d(fit.support, fit.at_bound)
    K, signed = gram(X, X, options), 0 * y
    signed[fit.at_bound] = options["C"] * y[fit.at_bound]
    rows = [[*K[row, free], 1, y[row] - K[row] @ signed] for row in free] + [[1] * len(free) + [0, -signed.sum()]]
    *signed[free], b = solve_exactly(exact(np.array(rows, object)))
    return signed * y, K @ signed + b


@pytest.mark.parametrize("distortion", DISTORTIONS[3:5])
@pytest.mark.parametrize(("degree", "coef0"), [(2, 0), (3, 0), (3, 1), (5, 1)])
def test_poly_is_exact_on_unscaled_data_where_sums_of_kernel_values_are_noise(distortion, degree, coef0):
    points = generate("overlapping", 50, noise=0.9)
    fit = fit_kernel(distortion(points.X), points.y, kernel="poly", degree=degree, coef0=coef0)
    alpha, f = exact_answer(fit)
    margins = f * points.y.astype(int)
    assert fit.status == "optimal"
    assert 0 <= alpha.min() <= alpha.max() <= 1
    assert margins[alpha < 1].min() >= 1 >= margins[alpha > 0].max()
    assert fit.alpha == pytest.approx(alpha.astype(float), abs=1e-8)
    assert fit.decision(fit.points.X) == pytest.approx(f.astype(float), rel=1e-7, abs=1e-7)


@pytest.mark.parametrize(
    ("id", "size", "noise", "seed", "offset", "options"),
    [
        ("moons", 80, 0.4, 401, 0, {"degree": 9, "coef0": 10, "gamma": 36, "C": 1e-4}),  # f is huge at the far points
        ("circles", 60, 0.7, 1, 1e9, {"degree": 4, "coef0": 1, "gamma": 0.5, "C": math.inf}),  # as with timestamps
        ("moons", 80, 0.5, 1, 1e9, {"degree": 6, "coef0": 10, "gamma": 0.1, "C": 1e3}),
    ],
)
def test_poly_is_exact_where_its_features_differ_hugely_in_size(id, size, noise, seed, offset, options):
    points = generate(id, size, noise, seed=seed)
    fit = fit_kernel(points.X + offset, points.y, kernel="poly", **options)
    assert fit.status == "optimal"
    with localcontext(prec=400):
        alpha, f = (values.astype(float) for values in exact_answer(fit, Decimal))
    assert 0 <= alpha.min() <= alpha.max() <= options["C"]
    assert (f * points.y)[alpha < options["C"]].min() >= 1 >= (f * points.y)[alpha > 0].max()
    assert fit.f == pytest.approx(f, rel=1e-5, abs=1e-5)
    assert fit.decision(fit.points.X) == pytest.approx(f, rel=1e-5, abs=1e-5)


def test_a_polynomial_that_only_just_parts_the_classes_is_found():
    points = generate("xor", noise=0.2686, seed=145)
    fit = fit_kernel(DISTORTIONS[3](points.X), points.y, kernel="poly", degree=10, gamma=25, C=math.inf)
    assert fit.status == "optimal"
    with localcontext(prec=400):
        alpha, f = (values.astype(float) for values in exact_answer(fit, Decimal))
    assert alpha.min() >= 0
    assert (f * points.y).min() == pytest.approx(1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("power", [-300, -161, -158, -140, -100, -53, -47, -20])
@pytest.mark.parametrize(("degree", "coef0"), [(3, 0), (10, 1)])
def test_poly_on_tiny_coordinates_gives_the_larger_class(power, degree, coef0):
    points = generate("overlapping", 30, balance=0.6)
    fit = fit_kernel(points.X * 10.0**power, points.y, kernel="poly", degree=degree, coef0=coef0)
    assert fit.status == "optimal"
    assert fit.f == pytest.approx(np.ones(30))


@pytest.mark.parametrize(
    ("seed", "noise", "gamma", "C"),
    [(0, 0.5, 1e-3, math.inf), (0, 0.5, 1e-2, math.inf), (1, 0.5, 1e-3, 1e12), (0, 1, 0.05, math.inf)],
)
def test_a_wide_rbf_is_exact_where_sums_of_kernel_values_are_noise(seed, noise, gamma, C):
    points = generate("overlapping", noise=noise, seed=seed)
    fit = fit_kernel(points.X, points.y, gamma=gamma, C=C)
    assert fit.status == "optimal"
    assert fit.alpha.sum() > 1e11
    with localcontext(prec=60):
        alpha, f = (values.astype(float) for values in exact_answer(fit, Decimal))
    assert 0 <= alpha.min() <= alpha.max() <= C
    assert (f * points.y)[alpha < C].min() >= 1 >= (f * points.y)[alpha > 0].max()
    assert fit.alpha == pytest.approx(alpha, rel=1e-6)
    assert fit.decision(points.X) == pytest.approx(f, rel=1e-6, abs=1e-6)
    assert fit.decision_grid(*points.X.T).diagonal() == pytest.approx(f, rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("id", ["overlapping", "moons", "spirals"])
@pytest.mark.parametrize(
    "options",
    [{"gamma": 0.5}, {"gamma": 5, "C": 10}, {"kernel": "poly", "gamma": 0.1, "coef0": 1}, {"kernel": "linear"}],
)
def test_it_agrees_with_svc(id, options):
    points, probes = generate(id), generate("xor").X
    peer = SVC(tol=1e-9, **options).fit(points.X, points.y)
    fit = fit_kernel(points.X, points.y, **options)
    # LIBSVM keeps K in single precision, and may take any b of an interval.
    tolerance = 1e-4 + np.ptp(fit.b_interval or 0) / 2
    assert fit.decision(probes) == pytest.approx(peer.decision_function(probes), abs=tolerance)


@pytest.mark.parametrize(("size", "gamma"), [(3000, 0.5), (1600, 300), (1500, 10)])
def test_more_points_than_one_working_set(size, gamma):
    points = generate("overlapping", size)
    assert_optimal(fit_kernel(points.X, points.y, gamma=gamma))


@pytest.mark.parametrize("seed", range(60))
def test_a_small_c_is_solved_where_one_class_has_one_point_more(seed):
    """Every α but one is then at its bound, and a guess may put that one there too."""
    points = generate(["moons", "circles", "xor"][seed % 3], 121 + 2 * seed, seed=seed)
    assert_optimal(fit_kernel(points.X, points.y, C=1e-3, gamma=1 + seed % 7))


@pytest.mark.parametrize("seed", range(10))
def test_every_support_vector_at_the_bound(seed):
    points = generate("unbalanced", 200, balance=0.2, seed=seed)
    assert_optimal(fit_kernel(6 * points.X, points.y, gamma=2e-3, C=1e-4))


@pytest.mark.parametrize(
    ("stretch", "gamma", "shift"),
    [((6, 2), 30, 1e-2), ((6, 2), 30, 1e-10), ((6, 0), 100, 1e-13), ((6, 2), 0.01, 1e-3)],
)
def test_a_band_is_solved_like_a_dense_system(stretch, gamma, shift):
    random = np.random.default_rng(0)
    X = random.random((600, 2)) * stretch
    X, is_free, lowered = X[X[:, 0].argsort()], random.random(600) < 0.8, gamma < 0.1
    K = gram(X, X, {"kernel": "rbf", "gamma": gamma}) - lowered
    matrix, weights = Gram(gamma, scale=0.4 if lowered else 1), random.normal(size=600) * is_free
    scores = K @ weights + 0.5
    assert finish(matrix.sums(X, weights, X)) + 0.5 == pytest.approx(scores, abs=1e-13)

    solver = finish(matrix.solver(X[is_free], np.full(is_free.sum(), shift), once=True))
    a, b = solver(scores[is_free], weights.sum())
    # The factor leaves out entries that are far below the shift.
    assert K[is_free][:, is_free] @ a + shift * a + b == pytest.approx(scores[is_free], abs=shift / 10 + 1e-10)
    assert a.sum() == pytest.approx(weights.sum(), abs=1e-13 / shift)


@pytest.mark.parametrize(("id", "gamma", "C"), [("xor", 0.1, 100), ("spirals", 2, 10), ("unbalanced", 10, 1)])
def test_guessing_leaves_one_pass_to_the_proximal_method(id, gamma, C, monkeypatch):
    monkeypatch.setattr(decomposition, "_MAX_PASSES", 1)
    points = generate(id, 1000)
    assert_optimal(fit_kernel(points.X, points.y, gamma=gamma, C=C))


@pytest.mark.parametrize(("id", "gamma", "C"), [("xor", 0.1, 100), ("moons", 0.5, 1e-3), ("unbalanced", 30, 1)])
def test_the_sure_passes_need_no_guess(id, gamma, C, monkeypatch):
    monkeypatch.setattr(decomposition, "_PATIENCE", 0)
    points = generate(id, 700)
    assert_optimal(fit_kernel(points.X, points.y, gamma=gamma, C=C))


@pytest.mark.parametrize(("size", "gamma", "C"), [(20, 0.18, 1e9), (80, 3, 1e8), (800, 0.8, 0.1), (1000, 140, 1e6)])
def test_classes_that_alternate_along_a_line_are_solved_though_k_is_singular(size, gamma, C):
    points = generate("circles", size, noise=0.6)
    assert_optimal(fit_kernel(points.X[:, :1] * [1, 0.3], points.y, gamma=gamma, C=C))


def test_rounding_is_not_chased_where_a_whole_class_lies_on_its_margin():
    points = generate("xor", 1500, noise=1, balance=0.2, seed=3)
    steps = solve(Points.of(points.X[:, :1] * [1, 0.3], points.y), choose("kernel", gamma=0.016, C=0.1))
    with pytest.raises(StopIteration) as end:
        for _ in range(20_000):
            next(steps)
    assert_optimal(end.value.value)


def test_a_band_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr("margin_gui.solvers.kernel.gram._MAX_ENTRIES", 10_000)
    points = generate("overlapping", 1000)
    fit = fit_kernel(points.X, points.y, gamma=300)
    assert fit.status == "stopped"
    assert "memory" in fit.reason


def test_xor_has_two_crossing_lines():
    fit = fit_kernel(*XOR, kernel="poly", degree=2, gamma=1, coef0=1, C=math.inf)
    xs, ys = np.linspace(-3, 3, 7), np.linspace(-2, 2, 5)
    assert fit.decision_grid(xs, ys) == pytest.approx(-np.outer(ys, xs), abs=1e-13)
    assert fit.alpha == pytest.approx([1 / 8] * 4, rel=1e-13)
    assert (fit.b, fit.alpha_is_unique) == (0, True)
    assert fit.margin == pytest.approx(math.sqrt(2))


@pytest.mark.parametrize("gamma", [1e-9, 1e-3, 1, 1e3])
def test_the_hard_margin_of_two_points_has_its_closed_form(gamma):
    fit = fit_kernel([[0, 0], [1, 0]], [-1, 1], gamma=gamma, C=math.inf)
    assert fit.alpha == pytest.approx([-1 / math.expm1(-gamma)] * 2, rel=1e-13)
    assert fit.decision_grid([0, 0.5, 1], [0])[0] == pytest.approx([-1, 0, 1], abs=1e-12)


@pytest.mark.parametrize("id", ["xor", "circles", "spirals"])
def test_the_hard_margin_is_met(id):
    points = generate(id)
    assert_optimal(fit_kernel(points.X, points.y, C=math.inf))


@pytest.mark.parametrize(("degree", "coef0"), [(1, 1), (3, 0)])
def test_an_odd_polynomial_cannot_separate_xor(degree, coef0):
    assert fit_kernel(*XOR, kernel="poly", degree=degree, coef0=coef0, C=math.inf).status == "not_separable"


def test_an_answer_beyond_floating_point_is_not_called_optimal():
    points = generate("overlapping", noise=1)
    fit = fit_kernel(points.X, points.y, gamma=1e-3, C=math.inf)
    assert fit.status == "stopped"
    assert "Lower C" in fit.reason
    assert fit_kernel(1e14 * points.X, points.y, kernel="poly", degree=10).status == "stopped"


def test_touching_is_not_supporting():
    points = seven_points().points
    fit = fit_kernel(points.X, points.y, kernel="poly", degree=1, gamma=1, C=math.inf)
    assert (fit.support.tolist(), fit.touching.tolist(), fit.alpha_is_unique) == ([3, 4], [3, 4, 5], True)
    assert fit.b == pytest.approx(-6)


@pytest.mark.parametrize("seed", range(40))
def test_degree_one_tells_the_same_story_as_the_soft_margin(seed):
    points = generate("overlapping", 12, seed=seed)
    X, C = points.X.round(), [0.01, 1, 100][seed % 3]
    fit, line = fit_kernel(X, points.y, kernel="poly", degree=1, gamma=1, C=C), margin_gui.fit(X, points.y, "soft", C=C)
    assert fit.f == pytest.approx(line.f, abs=1e-9)
    assert fit.touching.tolist() == line.touching.tolist()
    assert fit.alpha_is_unique == line.alpha_is_unique
    assert fit.b_interval == pytest.approx(line.b_interval)


def test_copies_share_alpha_equally():
    fit = fit_kernel([[0, 0], [1, 0], [0, 0], [0, 0]], [1, -1, 1, 1], gamma=math.log(2), C=math.inf)
    assert fit.alpha == pytest.approx([2 / 3, 2, 2 / 3, 2 / 3])


def test_b_is_the_middle_of_its_interval():
    fit = fit_kernel([[0, 0], [1, 0]], [1, -1], gamma=math.log(2), C=0.1)
    assert fit.b_interval == pytest.approx((-0.95, 0.95))
    assert (fit.b, fit.at_bound.tolist(), fit.touching.tolist()) == (0, [0, 1], [])


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
@pytest.mark.parametrize("place", [(0, 0), (3, 4)])
def test_points_that_all_coincide_give_the_larger_class(kernel, place):
    fit = fit_kernel([place] * 3, [1, 1, -1], kernel=kernel)
    assert_optimal(fit)
    assert fit.decision([(9, 9)]) == pytest.approx([1])


@pytest.mark.parametrize("options", [{"gamma": 1e-3}, {"gamma": 0.5}, {"gamma": 30}, {"kernel": "poly", "coef0": 1}])
@pytest.mark.parametrize("stretch", [(1, 3), (3, 1)])
def test_the_grid_and_the_shares_both_give_f(options, stretch):
    points = generate("moons")
    held_out = np.arange(len(points)) % 5 == 0
    fit = finish(solve(Points.of(points.X * stretch, points.y, held_out), choose("kernel", **options)))
    xs, ys = np.linspace(4, -4, 9), np.linspace(-2, 3, 6)
    assert fit.decision_grid(xs, ys).ravel() == pytest.approx(fit.decision([(x, y) for y in ys for x in xs]))

    probe = np.array([[0.3, -0.4]])
    shares = fit.classifier.shares(probe[0])
    expected = fit.alpha * points.y * gram(probe, fit.points.X, fit.choice.options)[0]
    assert shares == pytest.approx(expected[fit.support])
    assert shares.sum() + fit.b == pytest.approx(fit.decision(probe)[0])
    assert fit.decision([]).shape == (0,)


def test_the_linear_kernel_gives_the_soft_margins_line():
    points = EXAMPLES["iris"].scene().points
    assert fit_kernel(points.X, points.y, kernel="linear").line == margin_gui.fit(points.X, points.y, "soft").line


def test_only_the_chosen_kernels_parameters_show():
    assert describe(ModelChoice("kernel")) == "Kernel SVM, RBF, C = 1, γ = 0.5"
    assert describe(choose("kernel", kernel="linear")) == "Kernel SVM, Linear, C = 1"
    assert describe(choose("kernel", kernel="poly")).endswith("γ = 0.5, Degree = 3, coef0 = 0")


@pytest.mark.parametrize("options", [{"coef0": -1}, {"gamma": 0}, {"degree": 2.5}, {"kernel": "sigmoid"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        fit_kernel(*XOR, **options)


def test_too_many_points_are_refused():
    points = generate("moons", 20_001)
    with pytest.raises(InputError, match="at most 20,000 points"):
        fit_kernel(points.X, points.y)


def test_a_long_solve_comes_in_many_steps():
    assert sum(1 for _ in solve(generate("overlapping", 2000), ModelChoice("kernel"))) > 50


def test_the_shown_similarities_of_distant_points_are_the_kernel_itself():
    fit = margin_gui.fit([(0, 0), (1, 0), (2, 0), (9, 0)], [1, -1, 1, -1], "kernel", gamma=100)
    assert fit.classifier.similarities((0, 0)) == pytest.approx([1, math.exp(-100), math.exp(-400), 0], 1e-12, 0)


@pytest.mark.parametrize("distortion", DISTORTIONS[:5])
@pytest.mark.parametrize(("degree", "coef0"), [(1, 0), (3, 0), (4, 1)])
def test_the_expanded_polynomial_is_f(distortion, degree, coef0):
    points = generate("moons", 30)
    X = distortion(points.X)
    fit = fit_kernel(X, points.y, kernel="poly", degree=degree, coef0=coef0)
    terms = fit.classifier.expanded()
    f = [float(sum(c * Fraction(x1) ** i * Fraction(x2) ** j for (i, j), c in terms.items())) for x1, x2 in X]
    assert fit.decision(X) == pytest.approx(f, rel=1e-9, abs=1e-9)
    assert fit_kernel(X, points.y).classifier.expanded() is None


FOUR_SALARIES = np.array([[20, 3e4], [60, 3.5e4], [25, 9e4], [55, 9.5e4]]), np.array([-1, -1, 1, 1])


def nearest_labels(X, y, places):
    return y[np.square(np.asarray(places)[:, None] - X).sum(axis=2).argmin(axis=1)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(8))
def test_far_from_isolated_points_the_nearest_decides(seed):
    random = np.random.default_rng(seed)
    X, y = random.normal((2010, 3e5), ((10, 1e3, 1e5)[seed % 3], 1e5), (60, 2)), np.tile([1, -1], 30)
    if not seed:
        X, y = FOUR_SALARIES
    fit = fit_kernel(X, y, C=[1, 0.1, math.inf, 7][seed % 4])
    xs, ys = np.linspace(X.min(axis=0), X.max(axis=0), 71).T
    places = np.array([(x1, x2) for x2 in ys for x1 in xs])
    assert (fit.status, fit.b, fit.errors) == ("optimal", 0, 0)
    assert np.array_equal(np.sign(fit.decision_grid(xs, ys)).ravel(), nearest_labels(X, y, places))
    assert np.array_equal(np.sign(fit.decision(places[::7])), nearest_labels(X, y, places[::7]))


def test_a_contour_through_scores_that_underflow_is_the_true_boundary():
    above, below = fit_kernel(*FOUR_SALARIES).decision_grid([20, 40, 60], [70_000, 60_000])
    assert 60_000 + 10_000 * below / (below - above) == pytest.approx([62_500] * 3, abs=0.1)


@pytest.mark.parametrize("gamma", [1e-4, 0.5])
@pytest.mark.parametrize("reach", [3, 6, 12, 24])
def test_a_faint_rbf_score_keeps_its_digits(gamma, reach):
    fit, x = fit_kernel([[-1, 0], [1, 0]], [-1, 1], gamma=gamma), reach / math.sqrt(gamma)
    f = fit.alpha[0] * (math.exp(-gamma * (x - 1) ** 2) - math.exp(-gamma * (x + 1) ** 2))
    assert fit.decision([(-x, 0), (0, x), (x, 0)]) == pytest.approx([-f, 0, f], rel=1e-7, abs=0)
    assert fit.decision_grid([-x, x], [0])[0] == pytest.approx([-f, f], rel=1e-7, abs=0)


def assert_one_f(fit):
    X = fit.points.X
    for f in fit.decision(X), fit.decision_grid(*X.T).diagonal():
        assert f == pytest.approx(fit.f, rel=1e-6, abs=1e-6 * np.abs(fit.f).max())
        assert np.array_equal(f >= 0, fit.f >= 0)


def test_scores_far_below_the_margin_still_give_the_classes():
    points = EXAMPLES["xor"].scene().points
    fit = fit_kernel(points.X, points.y, kernel="poly", degree=10, gamma=1e-3, C=1e4)
    assert (fit.status, fit.errors) == ("optimal", 1)
    assert_one_f(fit)


@pytest.mark.parametrize("options", [{"gamma": 0.3}, {"kernel": "poly", "degree": 3, "coef0": 1}])
def test_rounding_does_not_decide_the_class_of_a_place_on_the_boundary(options):
    X = np.array([[-1.1, 0.3], [-0.7, -0.9], [1.1, 0.3], [0.7, -0.9]])
    fit = fit_kernel(X, [-1, -1, 1, 1], **options)
    assert not fit.decision([(0, x2) for x2 in np.linspace(-1, 1, 9)]).any()


def test_no_boundary_is_made_of_rounding_where_w_is_zero():
    fit = fit_kernel(np.array(XOR[0]) * 0.3 + 0.1, XOR[1], kernel="poly", degree=1)
    assert not fit.f.any()
    assert not fit.decision_grid(np.linspace(-9, 9, 5), np.linspace(-9, 9, 5)).any()


def assert_exact(fit):
    assert fit.status == "optimal"
    with localcontext(prec=400):
        alpha, f = (values.astype(float) for values in exact_answer(fit, Decimal))
    C, margins = fit.choice.options["C"], f * fit.points.y
    assert 0 <= alpha.min() <= alpha.max() <= C
    assert margins[alpha < C].min() >= 1 >= margins[alpha > 0].max()
    assert fit.f == pytest.approx(f, rel=1e-6, abs=1e-6)


def test_a_support_vector_with_a_billionth_of_the_others_alpha_is_found():
    ages, salaries = [33, 46, 42, 31, 43, 41, 49, 40, 46, 36], np.array([3, 12, 7, 3, 6, 12, 3, 5, 9, 2]) * 1e4
    fit = fit_kernel(np.column_stack([ages, salaries]), [-1, 1, 1, -1, 1, -1, 1, 1, 1, -1], kernel="poly", degree=4)
    assert_exact(fit)
    assert fit.errors == 0


@pytest.mark.parametrize("seed", range(90))
def test_years_salaries_and_prices_get_one_optimal_classifier(seed):
    random = np.random.default_rng(seed)
    points = generate(random.choice(list(GENERATORS)), random.choice([6, 10, 40]), random.random(), seed=seed)
    X = (
        (points.X * [4, 10] + [2010, 60]).round(),
        (points.X * [5, 1.5]).round() * [1, 1e4] + [40, 8e4],
        points.X * [5e4, 0.01] + [3e5, 0.05],
    )[seed % 3]
    options = {"kernel": "poly", "degree": random.integers(2, 9), "coef0": random.integers(2)} if seed % 5 else {}
    fit = fit_kernel(X, points.y, **options)
    assert fit.status == "optimal"
    sure = np.abs(fit.f) > 0  # on the boundary itself, a grid holds rounding
    assert np.array_equal(np.sign(fit.decision(X)), np.sign(fit.f))
    assert np.array_equal(np.sign(fit.decision_grid(*X.T).diagonal())[sure], np.sign(fit.f)[sure])


@pytest.mark.parametrize("degree", [3, 5, 7])
def test_two_labels_on_one_place_do_not_drown_the_other_support_vectors(degree):
    X = np.array([[27, 7], [40, 7], [43, 9], [47, 8], [32, 9], [46, 10], [39, 9], [39, 9]]) * [1, 1e4]
    y, options = np.array([-1, -1, 1, -1, -1, 1, 1, -1]), {"kernel": "poly", "degree": degree, "coef0": 1}
    fit, without = fit_kernel(X, y, **options), fit_kernel(X[:-2], y[:-2], **options)
    assert_exact(without)
    assert abs(without.decision(X[-1:])[0]) < 1  # so the pair costs 2C, and has no say
    assert fit.status == "optimal"
    assert fit.decision(X) == pytest.approx(without.decision(X), rel=1e-6)
    assert fit.classifier.norm == pytest.approx(without.classifier.norm, rel=1e-6, abs=0)


KERNELS = [
    (RBF(0.5), {"kernel": "rbf", "gamma": 0.5}),
    (RBF(20), {"kernel": "rbf", "gamma": 20}),
    (RBF(0.002), {"kernel": "rbf", "gamma": 0.002}),
    (Polynomial(0.2, 3, 1), {"kernel": "poly", "gamma": 0.2, "degree": 3, "coef0": 1}),
]


def solved(kernel, options, X, dual):
    """The classifier for any dual, once a and b alone have met the KKT conditions."""
    answer = finish(kernel.solve(X, dual))
    a, K = answer.a, gram(X, X, options)
    f, tolerance = K @ a + answer.classifier.b, 1e-9 + 1e-13 * np.abs(K).max() * np.abs(a).sum()
    assert answer.optimal
    assert ((dual.low <= a) & (a <= dual.high)).all()
    assert a.sum() == pytest.approx(dual.total, abs=1e-9)
    assert (f - dual.y)[a < dual.high].min(initial=0) >= -tolerance
    assert (f - dual.y)[a > dual.low].max(initial=0) <= tolerance
    assert answer.classifier.decision(X) == pytest.approx(f, abs=tolerance)
    assert answer.classifier.norm**2 == pytest.approx(a @ K @ a, abs=tolerance * np.abs(a).sum())
    return answer.classifier


@pytest.mark.parametrize(("kernel", "options"), KERNELS)
@pytest.mark.parametrize("seed", range(12))
def test_any_bounds_linear_term_and_sum(kernel, options, seed):
    random = np.random.default_rng(seed)
    n = [2, 9, 60, 400][seed % 4]
    low = random.normal(size=n) * random.integers(2, size=n)
    high = low + 10 ** random.uniform(-2, 2, n)
    total = low.sum() + random.uniform(0.02, 0.98) * (high - low).sum()
    solved(kernel, options, random.normal(size=(n, 2)), Dual(random.normal(size=n), low, high, total))


@pytest.mark.parametrize(("kernel", "options"), KERNELS)
@pytest.mark.parametrize("nu", [0.033, 0.41, 1])
def test_the_dual_serves_the_one_class_svm(kernel, options, nu):
    X = generate("moons", 250).X
    classifier = solved(kernel, options, X, Dual(np.zeros(250), np.zeros(250), np.ones(250), nu * 250))
    if nu < 1:  # where LIBSVM's b is not finite
        peer = OneClassSVM(nu=nu, tol=1e-9, **options).fit(X)
        assert classifier.decision(X) == pytest.approx(peer.decision_function(X), abs=1e-3)


@pytest.mark.parametrize(("kernel", "options"), KERNELS)
def test_the_dual_serves_regression_with_each_point_twice(kernel, options):
    random = np.random.default_rng(0)
    X = random.normal(size=(200, 2))
    targets, sides = np.sin(X[:, 0]) + random.normal(0, 0.2, 200), np.repeat([1.0, -1.0], 200)
    dual = Dual(np.tile(targets, 2) - 0.1 * sides, np.minimum(sides, 0), np.maximum(sides, 0))
    peer = SVR(epsilon=0.1, tol=1e-9, **options).fit(X, targets)
    assert solved(kernel, options, np.tile(X, (2, 1)), dual).decision(X) == pytest.approx(peer.predict(X), abs=1e-4)


def test_the_dual_serves_the_nu_svm_by_a_search_for_its_margin():
    points, (kernel, options) = generate("overlapping", 100), KERNELS[0]

    def dual(margin):
        return Dual(margin * points.y, np.minimum(points.y, 0), np.maximum(points.y, 0))

    margin = brentq(lambda margin: np.abs(finish(kernel.solve(points.X, dual(margin))).a).mean() - 0.45, 0.01, 20)
    peer = NuSVC(nu=0.45, tol=1e-9, **options).fit(points.X, points.y)
    f = solved(kernel, options, points.X, dual(margin)).decision(points.X) / margin
    assert f == pytest.approx(peer.decision_function(points.X), abs=1e-4)


def test_a_warm_start_reaches_the_same_answer_in_fewer_steps():
    points = generate("overlapping", 1000)
    X, y, kernel = points.X, points.y, RBF(0.5)
    near, dual = (Dual(y, np.minimum(C * y, 0), np.maximum(C * y, 0)) for C in (1, 1.2))
    start = 1.2 * finish(kernel.solve(X, near)).a
    assert finish(kernel.solve(X, dual, start)).f == pytest.approx(finish(kernel.solve(X, dual)).f, abs=1e-9)
    assert len(list(kernel.solve(X, dual, start))) < len(list(kernel.solve(X, dual)))


def test_a_hard_margin_whose_alpha_runs_away_stops_before_it_overflows():
    negative = [[0, 0], [-2.913, 1.983], [-1.238, -2.512], [-0.74, -3.157], [0.186, -2.35], [0, -200]]
    positive = [[0.606, 1.895], [-1.594, 1.708], [3.17, 0.78]]
    fit = fit_kernel(negative + positive, [-1] * 6 + [1] * 3, kernel="poly", degree=6, gamma=0.5, C=math.inf)
    assert fit.status == "stopped" and "more digits" in fit.reason
