"""The ν-SVM, one class and regression beside scikit-learn: `python -m tests.benchmarks.family [SIZE ...]`.

Each time covers the fit and its picture: a 256×256 grid, or for regression the curve at 1,024 places.
scikit-learn runs at its default tolerance of 1e-3.
"""

import sys

import numpy as np
from sklearn.svm import SVR, NuSVC, OneClassSVM

import margin_gui
from margin_gui.core.generators import generate
from tests.benchmarks.kernels import AXIS, PIXELS, comparison
from tests.benchmarks.timing import in_turns, print_table

ALONG = np.linspace(-5, 5, 1024)
CASES = (
    ("nu", "moons", {"nu": 0.2, "gamma": 0.5}),
    ("nu", "overlapping", {"nu": 0.5, "gamma": 0.5}),
    ("one-class", "moons", {"nu": 0.1, "gamma": 0.5}),
    ("one-class", "overlapping", {"nu": 0.5, "gamma": 0.5}),
    ("svr", "wave", {"C": 1, "epsilon": 0.1, "gamma": 0.5}),
    ("svr", "wave", {"C": 100, "epsilon": 0.3, "gamma": 2}),
)


def wave(size):
    random = np.random.default_rng(1)
    x1 = random.uniform(-4, 4, size)
    return np.column_stack([x1, 2 * np.sin(x1) + random.normal(0, 0.4, size)])


def row(model, shape, options, size):
    if model == "svr":
        X = wave(size)
        own, peer = in_turns(
            lambda: margin_gui.fit(X, None, model, **options).curve(ALONG),
            lambda: SVR(**options).fit(X[:, :1], X[:, 1]).predict(ALONG[:, None]),
        )
    else:
        points, estimator = generate(shape, size, seed=1), NuSVC if model == "nu" else OneClassSVM
        own, peer = in_turns(
            lambda: margin_gui.fit(points.X, points.y, model, **options).decision_grid(AXIS, AXIS).ravel(),
            lambda: estimator(**options).fit(points.X, points.y).decision_function(PIXELS),
        )
    settings = ", ".join(f"{name} = {value}" for name, value in options.items())
    return f"{model}, {shape}, {settings}", f"{size:,}", *comparison(own, peer, own.result - peer.result)


if __name__ == "__main__":
    print_table(
        ("RBF fit and picture", "Points", "Margin", "scikit-learn", "Ratio", "Largest Δf"),
        (row(*case, size) for size in map(int, sys.argv[1:] or (200, 2000)) for case in CASES),
    )
