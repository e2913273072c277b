"""The kernel SVM and naive Bayes beside scikit-learn: `python -m tests.benchmarks.kernels [SIZE ...]`.

Each time covers the fit and a 256×256 picture. SVC runs at its default tolerance of 1e-3.
No solver was tuned on the data marked "untuned". Replace those shapes if one ever is.
"""

import sys

import numpy as np
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

import margin_gui
from margin_gui.core.generators import generate
from margin_gui.core.points import Points
from tests.benchmarks.timing import duration, in_turns, print_table, ratio

SIZES = (50, 200, 2_000, 10_000)
SHAPES = (
    ("overlapping", {"C": 1, "gamma": 0.5}),
    ("moons", {"C": 1, "gamma": 0.5}),
    ("spirals", {"C": 10, "gamma": 2}),
    ("xor", {"C": 100, "gamma": 0.1}),
    ("unbalanced", {"C": 1, "gamma": 10}),
    ("chessboard", {"C": 10, "gamma": 1}),
    ("islands", {"C": 3, "gamma": 3}),
    ("pinwheel", {"C": 30, "gamma": 0.3}),
    ("ripples", {"C": 2, "gamma": 5}),
    ("wave (untuned)", {"C": 20, "gamma": 0.7}),
    ("crossing (untuned)", {"C": 0.5, "gamma": 4}),
)
AXIS = np.linspace(-5, 5, 256)
PIXELS = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)


def chessboard(random, n):
    """Four squares by four, with one label in twenty wrong."""
    X = random.uniform(-4, 4, (n, 2))
    return Points.of(X, np.where(((X // 2).sum(axis=1) % 2 == 0) ^ (random.random(n) < 0.05), 1, -1))


def islands(random, n):
    """Twelve clusters of different widths, with heavy tails."""
    centres, widths, island = random.uniform(-4, 4, (12, 2)), random.uniform(0.1, 0.6, (12, 1)), np.arange(n) % 12
    return Points.of(centres[island] + widths[island] * random.standard_t(4, (n, 2)), np.where(island % 2, 1, -1))


def pinwheel(random, n):
    """Six curved blades that meet in the middle."""
    blade, radius = np.arange(n) % 6, random.uniform(0.3, 4.5, n)
    angle = blade * np.pi / 3 + 0.35 * radius + random.normal(0, 0.2, n)
    return Points.of(radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), np.where(blade % 2, 1, -1))


def ripples(random, n):
    """A wide cloud, whose odds of +1 rise and fall with the distance from a point off its centre."""
    X = random.normal(0, (2, 1.2), (n, 2))
    log_odds = 5 * np.cos(2.5 * np.hypot(*(X - (1, 0.5)).T)) - 1
    return Points.of(X, np.where(random.logistic(size=n) < log_odds, 1, -1))


def wave(random, n):
    """A square, parted by a blurred wave that quickens from left to right."""
    X = random.uniform(-4, 4, (n, 2))
    height = 2 * np.sin((X[:, 0] + 4) ** 2 / 6) + random.normal(0, 0.4, n)
    return Points.of(X, np.where(X[:, 1] > height, 1, -1))


def crossing(random, n):
    """Two long clouds that cross, one with twice the points of the other."""
    y = np.where(np.arange(n) % 3, 1, -1)
    along = random.normal(0, 2, n)
    return Points.of(np.column_stack([along, 0.6 * y * along + random.normal(0, 0.5, n)]), y)


OWN_SHAPES = {
    "chessboard": chessboard,
    "islands": islands,
    "pinwheel": pinwheel,
    "ripples": ripples,
    "wave (untuned)": wave,
    "crossing (untuned)": crossing,
}


def ours(points, model, **options):
    fit = margin_gui.fit(points.X, points.y, model=model, **options)
    return fit, fit.decision_grid(AXIS, AXIS).ravel()


def rbf_row(shape, options, size):
    place = OWN_SHAPES.get(shape)
    points = place(np.random.default_rng(1), size) if place else generate(shape, size, seed=1)
    own, peer = in_turns(
        lambda: ours(points, "kernel", **options),
        lambda: SVC(**options).fit(points.X, points.y).decision_function(PIXELS),
    )
    fit, picture = own.result
    return (
        f"{shape}, C = {options['C']}, γ = {options['gamma']}",
        f"{size:,}",
        fit.status,
        f"{len(fit.support):,}",
        *comparison(own, peer, picture - peer.result),
    )


def bayes_row(size):
    points = generate("overlapping", size, seed=1)
    own, peer = in_turns(
        lambda: ours(points, "bayes"),
        lambda: GaussianNB().fit(points.X, points.y).predict_joint_log_proba(PIXELS) @ [-1, 1],
    )
    return f"{size:,}", *comparison(own, peer, own.result[1] - peer.result)


def comparison(own, peer, differences):
    times = duration(own.seconds), duration(peer.seconds), ratio(peer.seconds / own.seconds)
    return *times, f"{np.abs(differences).max():.0e}"


def main(sizes):
    print_table(
        ("RBF fit and picture", "Points", "Status", "Support vectors", "Margin", "SVC", "Ratio", "Largest Δf"),
        (rbf_row(shape, options, size) for size in sizes for shape, options in SHAPES),
    )
    print()
    print_table(
        ("Naive Bayes fit and picture, points", "Margin", "GaussianNB", "Ratio", "Largest Δf"),
        map(bayes_row, (200, 20_000, 1_000_000)),
    )


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or SIZES)
