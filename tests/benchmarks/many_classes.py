"""Many classes and cross-validation beside scikit-learn: `python -m tests.benchmarks.many_classes [PART ...]`.

The parts are softmax, rbf, grid and large-grid. The peers run at their default tolerances.
No solver was tuned on the data marked "untuned". Replace those shapes if one ever is.
"""

import sys
import warnings
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

import margin_gui
from margin_gui.core.generators import generate
from tests.benchmarks.kernels import AXIS, PIXELS
from tests.benchmarks.timing import duration, in_turns, print_table, ratio

GRID = {"C": np.logspace(-2, 3, 11), "gamma": np.logspace(-2, 2, 9)}
SOLVERS = ("lbfgs", "newton-cg", "newton-cholesky", "sag", "saga")


def row(work, ours, peer, theirs, goal):
    return work, duration(ours.seconds), peer, duration(theirs.seconds), ratio(theirs.seconds / ours.seconds), goal


def mixture(classes):
    """Ten tilted clumps of unequal sizes, dealt out among the classes."""

    def shape(size):
        random = np.random.default_rng(size)
        clump = random.choice(10, size, p=random.dirichlet(np.full(10, 8)))
        centres, tilts = random.uniform(-3.5, 3.5, (10, 2)), random.normal(0, 0.5, (10, 2, 2))
        return centres[clump] + np.vecdot(tilts[clump], random.normal(size=(size, 1, 2))), clump % classes

    return shape


def generated(name, *noise, **options):
    def shape(size):
        points = generate(name, size, *noise, **options)
        return points.X, points.y

    return shape


def four_classes(*noise):
    tuned = {name: generated(name, *noise, classes=4) for name in ("blobs", "pinwheel")}
    return tuned | {"stripes (untuned)": generated("stripes", *noise, classes=4), "mixture (untuned)": mixture(4)}


TWO_CLASSES = {name: generated(name) for name in ("moons", "overlapping", "unbalanced")}
TWO_CLASSES |= {"xor (untuned)": generated("xor"), "mixture (untuned)": mixture(2)}


def softmax(name, X, y):
    fits = (partial(LogisticRegression(solver=solver).fit, X, y) for solver in SOLVERS)
    ours, *peers = in_turns(partial(margin_gui.fit, X, y, "logistic"), *fits)
    solver, theirs = min(zip(SOLVERS, peers, strict=True), key=lambda pair: pair[1].seconds)
    return row(f"Softmax, {name}, {len(y):,} points", ours, solver, theirs, "3×")


def rbf(name, X, y):
    ours, theirs = in_turns(
        lambda: margin_gui.fit(X, y, "kernel").predict_grid(AXIS, AXIS),
        lambda: SVC(gamma=0.5).fit(X, y).predict(PIXELS),
    )
    return row(f"RBF and picture, {name}", ours, "SVC", theirs, "10×")


def grid(name, X, y):
    folds = margin_gui.cross_validate(X, y, "bayes").folds
    ours, theirs = in_turns(
        partial(margin_gui.cross_validate, X, y, "kernel", folds=folds, **GRID),
        partial(GridSearchCV(SVC(), GRID, cv=PredefinedSplit(folds), refit=False).fit, X, y),
    )
    return row(f"11×9 grid, {name}, {len(y):,} points", ours, "GridSearchCV", theirs, "2×")


PARTS = {
    "softmax": (softmax, four_classes(0.6), (300, 30_000)),
    "rbf": (rbf, four_classes(), (300,)),
    "grid": (grid, TWO_CLASSES, (200,)),
    "large-grid": (grid, TWO_CLASSES, (2000,)),
}


def rows(parts):
    for race, shapes, sizes in (PARTS[part] for part in parts):
        for size in sizes:
            for name, shape in shapes.items():
                yield race(name, *shape(size))


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # of the peers that do not converge
    print_table(("Work", "Margin", "Peer", "Its time", "Faster by", "Goal"), rows(sys.argv[1:] or PARTS))
