"""Many classes and cross-validation beside scikit-learn: `python -m tests.benchmarks.many_classes [PART ...]`.

The parts are softmax, rbf, grid and large-grid. Set OMP_NUM_THREADS=1. The peers run at their default tolerances.
"""

import sys
import warnings

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

import margin_gui
from margin_gui.core.generators import generate
from tests.benchmarks.kernels import AXIS, PIXELS
from tests.benchmarks.timing import duration, print_table, ratio, timed

GRID = {"C": np.logspace(-2, 3, 11), "gamma": np.logspace(-2, 2, 9)}


def row(work, ours, peer, theirs, goal):
    return work, duration(ours.seconds), peer, duration(theirs.seconds), ratio(theirs.seconds / ours.seconds), goal


def softmax(shape, size):
    points = generate(shape, size, 0.6, classes=4)
    X, y = points.X, points.y
    solvers = ("lbfgs", "newton-cg", "newton-cholesky", "sag", "saga")
    peers = {name: timed(lambda name=name: LogisticRegression(solver=name).fit(X, y)) for name in solvers}
    fastest = min(peers, key=lambda name: peers[name].seconds)
    ours = timed(lambda: margin_gui.fit(X, y, "logistic"))
    return row(f"Softmax, {shape}, {size:,} points", ours, fastest, peers[fastest], "3×")


def rbf(shape):
    points = generate(shape, 300, classes=4)
    X, y = points.X, points.y
    ours = timed(lambda: margin_gui.fit(X, y, "kernel").predict_grid(AXIS, AXIS))
    return row(f"RBF and picture, {shape}", ours, "SVC", timed(lambda: SVC(gamma=0.5).fit(X, y).predict(PIXELS)), "10×")


def grid(shape, size):
    points = generate(shape, size)
    X, y = points.X, points.y
    ours = timed(lambda: margin_gui.cross_validate(X, y, "kernel", **GRID))
    theirs = timed(lambda: GridSearchCV(SVC(), GRID, cv=PredefinedSplit(ours.result.folds), refit=False).fit(X, y))
    return row(f"11×9 grid, {shape}, {size:,} points", ours, "GridSearchCV", theirs, "2×")


PARTS = {
    "softmax": lambda: (softmax(shape, size) for shape in ("blobs", "pinwheel") for size in (300, 30_000)),
    "rbf": lambda: (rbf(shape) for shape in ("blobs", "pinwheel")),
    "grid": lambda: (grid(shape, 200) for shape in ("moons", "overlapping")),
    "large-grid": lambda: (grid(shape, 2000) for shape in ("moons", "overlapping")),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")  # of the peers that do not converge
    rows = (result for part in sys.argv[1:] or PARTS for result in PARTS[part]())
    print_table(("Work", "Margin", "Peer", "Its time", "Faster by", "Goal"), rows)
