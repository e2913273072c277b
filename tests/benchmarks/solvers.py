"""The linear solvers beside scikit-learn: `python -m tests.benchmarks.solvers [hard] [soft] [logistic]`.

Both sides run on one thread, from the same arrays, through their public interfaces. "Peer's excess" is how far the
peer's objective lies above ours, as a share of ours. A slow peer is cut off, and its ratio is then a lower bound.
No solver was tuned on the data marked "untuned". Replace those shapes if one ever is.
"""

import sys
import warnings
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC, LinearSVC

import margin_gui
from tests.benchmarks.timing import duration, in_turns, print_table, ratio

SVC_ITERATIONS = 150_000
LOGISTIC_SOLVERS = ("lbfgs", "newton-cholesky", "liblinear")


def clouds(random, n):
    y = np.resize([1.0, -1.0], n)
    return random.normal(size=(n, 2)) + 0.7 * y[:, None], y


def moons(random, n):
    y, angle = np.resize([1.0, -1.0], n), random.uniform(0, np.pi, n)
    X = y[:, None] * np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return X + random.normal(scale=0.2, size=(n, 2)), y


def heights(random, n):
    """Unscaled, correlated, unbalanced and rounded, as measurements are."""
    y = np.where(random.random(n) < 0.25, 1.0, -1.0)
    height = random.normal(170 + 6 * y, 7)
    return np.round(np.column_stack([height, random.normal(0.8 * height - 68 + 4 * y, 8)]), 1), y


def parted(gap):
    def shape(random, n):
        X, normal = random.uniform(-3, 3, (n, 2)), np.array([0.6, 0.8])
        y = np.where(X @ normal > 0.3, 1.0, -1.0)
        return X + np.outer(y * gap / 2, normal), y

    return shape


def discs(random, n):
    y, angle = np.resize([1.0, -1.0], n), random.uniform(0, 2 * np.pi, n)
    return np.sqrt(random.random((n, 1))) * np.column_stack([np.cos(angle), np.sin(angle)]) + y[:, None], y


def incomes(random, n):
    """Skewed, with a long tail on each axis."""
    y = np.where(random.random(n) < 0.35, 1.0, -1.0)
    return random.lognormal(np.outer(y, [0.5, 0.2]), [0.8, 0.5]), y


def ratings(random, n):
    """Whole numbers from 1 to 7, so nearly every point is a copy."""
    y = np.where(random.random(n) < 0.5, 1.0, -1.0)
    return 1.0 + random.binomial(6, 0.5 + np.outer(y, [0.15, -0.08])), y


def clusters(random, n):
    """Each class is three clumps of different sizes, with heavy tails."""
    clump = random.choice(6, n, p=[0.3, 0.15, 0.05, 0.25, 0.15, 0.1])
    centres = np.array([(2, 1), (0, 3), (4, 4), (-1, -1), (1, -2), (-3, 2)])
    return centres[clump] + 0.8 * random.standard_t(4, (n, 2)), np.where(clump < 3, 1.0, -1.0)


def separated(shape):
    """The same places, labelled by a line and moved a little apart."""

    def apart(random, n):
        X, normal = shape(random, n)[0], np.array([0.8, -0.6])
        y = np.where(X @ normal > np.median(X @ normal), 1.0, -1.0)
        return X + np.outer(0.1 * y, normal), y

    return apart


UNTUNED = {"incomes (untuned)": incomes, "clusters (untuned)": clusters}
OVERLAPPING = {"clouds": clouds, "moons": moons, "heights": heights, "ratings": ratings} | UNTUNED
SEPARABLE = {"wide gap": parted(1.0), "narrow gap": parted(0.05), "discs": discs, "ratings": separated(ratings)}
SEPARABLE |= {name: separated(shape) for name, shape in UNTUNED.items()}


def svc(C):
    return {"SVC": SVC(kernel="linear", C=C, max_iter=SVC_ITERATIONS)}


def contests():
    """Each is a model, its C, the number of points, the data, the peers and the ratio that is aimed at."""
    for n, goal in ((200, 2), (20_000, 10), (200_000, None)):
        yield "hard", None, n, SEPARABLE, svc(1e10), goal
    for C in (1, 100):
        for n, goal in ((200, 1), (2000, 10), (20_000, 200)):
            yield "soft", C, n, OVERLAPPING, svc(C), goal
    yield "soft", 1, 200_000, OVERLAPPING, {"LinearSVC": LinearSVC(loss="hinge", random_state=0)}, 2
    for n in (200, 2000, 20_000, 200_000):
        yield "logistic", 1, n, OVERLAPPING, {name: LogisticRegression(solver=name) for name in LOGISTIC_SOLVERS}, 3


def objective(model, C, X, y, w, b):
    margins = y * (X @ w + b)
    if model == "hard":  # of the same line, scaled to meet the constraints
        return w @ w / 2 / margins.min() ** 2 if margins.min() > 0 else np.inf
    return w @ w / 2 + C * (np.maximum(1 - margins, 0) if model == "soft" else np.logaddexp(0, -margins)).sum()


def race(model, C, X, y, peers):
    options = {} if C is None else {"C": C}
    ours, *others = in_turns(
        partial(margin_gui.fit, X, y, model, **options), *(partial(peer.fit, X, y) for peer in peers.values())
    )
    assert ours.result.status == "optimal"
    timings = dict(zip(peers, others, strict=True))
    name = min(timings, key=lambda name: timings[name].seconds)
    seconds, peer = timings[name]
    bound = "≥ " if np.max(peer.n_iter_) >= peer.max_iter else ""
    best = objective(model, C, X, y, ours.result.w, ours.result.b)
    excess = objective(model, C, X, y, peer.coef_[0], peer.intercept_[0]) / best - 1
    return duration(ours.seconds), name, duration(seconds), f"{excess:.0e}", bound + ratio(seconds / ours.seconds)


def rows(models):
    for model, C, n, shapes, peers, goal in contests():
        if not models or model in models:
            for name, shape in shapes.items():
                X, y = shape(np.random.default_rng(n), n)
                title = model if C is None else f"{model}, C = {C}"
                yield title, name, f"{n:,}", *race(model, C, X, y, peers), f"{goal}×" if goal else "–"


def main():
    warnings.simplefilter("ignore", ConvergenceWarning)
    header = ("Model", "Data", "Points", "Margin", "Peer", "Peer's time", "Peer's excess", "Ratio", "Goal")
    print_table(header, rows(sys.argv[1:]))


if __name__ == "__main__":
    main()
