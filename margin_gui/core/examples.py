"""The scenes of the Examples gallery."""

import csv
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.generators import ALL_GENERATORS, generate
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.points import Points
from margin_gui.core.resources import RESOURCES
from margin_gui.core.scene import ModelChoice, Names, Scene


@dataclass(frozen=True)
class Example:
    id: str
    title: str  # translatable
    caption: str  # translatable; says that the data is synthetic, or whose it is
    scene: Callable[[], Scene]  # built on demand, with names in the present language


def seven_points() -> Scene:
    """The opening scene. Its best line is x₁ + x₂ − 6 = 0."""
    X = [(1, 1), (2, 1), (3, 1), (4, 1), (5, 2), (3, 4), (5, 5)]
    return Scene(Points.of(X, [-1, -1, -1, -1, 1, 1, 1]), ModelChoice("hard"))


def _not_convex() -> Scene:
    """Squared error has one valley that serves the four far points, and one that gives them up."""
    X = np.array([(1, 2), (1, 1), (1, -1), (1, -2), (1.5, 0), (-0.5, 0), (-5, 1), (-5, -1)])
    return Scene(Points.of(np.vstack([X, 0 - X]), np.repeat([1, -1], len(X))), ModelChoice("logistic", {"C": np.inf}))


def _height_and_weight() -> Scene:
    random = np.random.default_rng(0)
    y = np.repeat([1.0, -1.0], 40)
    height = random.normal(np.where(y > 0, 177, 163), 6.5)
    weight = random.normal(np.where(y > 0, 76, 60) + 0.5 * (height - np.where(y > 0, 177, 163)), 6.5)
    names = Names(tr("Height (cm)"), tr("Weight (kg)"), tr("Men"), tr("Women"))
    return Scene(Points.of(np.column_stack([height, weight]).round(1), y), ModelChoice("logistic"), names=names)


def _iris() -> Scene:
    names = Names(tr("Petal length (cm)"), tr("Petal width (cm)"), tr("Virginica"), tr("Versicolor"))
    return Scene(_species("iris.csv", "versicolor", "virginica"), ModelChoice("soft"), names=names)


def _penguins() -> Scene:
    names = Names(tr("Bill length (mm)"), tr("Bill depth (mm)"), tr("Gentoo"), tr("Adélie"))
    return Scene(_species("penguins.csv", "Adelie", "Gentoo"), ModelChoice("soft"), names=names)


def _three_irises() -> Scene:
    names = _iris().names.with_classes((tr("Setosa"), tr("Versicolor"), tr("Virginica")))
    return Scene(_species("iris.csv", "setosa", "versicolor", "virginica"), ModelChoice("logistic"), names=names)


def _three_penguins() -> Scene:
    names = _penguins().names.with_classes((tr("Adélie"), tr("Chinstrap"), tr("Gentoo")))
    return Scene(_species("penguins.csv", "Adelie", "Chinstrap", "Gentoo"), ModelChoice("soft"), names=names)


def _species(file: str, *species: str) -> Points:
    labels = dict(zip(species, (-1, 1) if len(species) == 2 else range(len(species)), strict=True))
    lines = (RESOURCES / "data" / file).read_text(encoding="utf-8").splitlines()
    rows = [row for row in csv.reader(lines) if row[2] in labels]
    return Points.of([row[:2] for row in rows], [labels[row[2]] for row in rows], class_count=len(species))


def _rare_class() -> Scene:
    """The classes overlap so far that calling everyone healthy is 95% right, and a fit does little better."""
    names = Names(tr("Test 1"), tr("Test 2"), tr("Sick"), tr("Healthy"))
    return Scene(generate("unbalanced", 300, noise=0.8, balance=0.05, seed=1), ModelChoice("logistic"), names=names)


def _unlabelled(X: Floats, choice: ModelChoice) -> Scene:
    return Scene(Points.of(X.round(2), np.ones(len(X))), choice)


def _novelty() -> Scene:
    random = np.random.default_rng(4)
    clouds = [random.normal((-1.8, -0.7), (0.8, 0.55), (45, 2)), random.normal((1.9, 1), (0.55, 0.7), (30, 2))]
    strays = np.array([(-3.2, 2.4), (-0.4, 2.8), (3.6, -1.9), (1, -2.6), (4.3, 2.9)])
    return _unlabelled(np.vstack([*clouds, strays]), ModelChoice("one-class", {"nu": 0.2, "gamma": 0.3}))


def _wave() -> Scene:
    random = np.random.default_rng(3)
    x1 = np.linspace(-4, 4, 40) + random.uniform(-0.08, 0.08, 40)
    X = np.column_stack([x1, 2 * np.sin(x1) + random.normal(0, 0.6, 40)])
    return _unlabelled(X, ModelChoice("svr", {"C": 10.0, "epsilon": 0.5, "gamma": 0.3}))


def _share_of_errors() -> Scene:
    return Scene(generate("moons", 100, noise=0.5, seed=2), ModelChoice("nu", {"nu": 0.3}))


def _generated(id: str, model: str, caption: str, **options: float) -> Example:
    return Example(id, ALL_GENERATORS[id].title, caption, lambda: Scene(generate(id), ModelChoice(model, options)))


EXAMPLES: dict[str, Example] = {
    example.id: example
    for example in (
        Example(
            "seven-points",
            translatable("The seven points"),
            translatable("Seven synthetic points, few enough to solve by hand."),
            seven_points,
        ),
        _generated("separable", "hard", translatable("Two synthetic classes with room for many lines between them.")),
        _generated("overlapping", "soft", translatable("Two synthetic clouds that no line separates.")),
        _generated("outlier", "hard", translatable("One stray synthetic point decides the hard margin.")),
        _generated("unbalanced", "logistic", translatable("A rare synthetic class beside a common one.")),
        Example(
            "not-convex",
            translatable("Two valleys"),
            translatable("Sixteen synthetic points on which squared error is not convex."),
            _not_convex,
        ),
        _generated(
            "xor", "kernel", translatable("Four synthetic clusters, with opposite corners in one class."), degree=2
        ),
        _generated("moons", "kernel", translatable("Two synthetic arcs that hook into each other.")),
        _generated("circles", "kernel", translatable("One synthetic ring inside another.")),
        _generated("spirals", "kernel", translatable("Two synthetic arms that wind around each other.")),
        Example(
            "height-and-weight",
            translatable("Height and weight"),
            translatable("Eighty synthetic adults: nobody was measured."),
            _height_and_weight,
        ),
        Example(
            "iris",
            translatable("Iris flowers"),
            translatable("Petals of two species. Data: Edgar Anderson and R. A. Fisher (1936)."),
            _iris,
        ),
        Example(
            "penguins",
            translatable("Palmer penguins"),
            translatable("Bills of two species. Data: Kristen Gorman and Palmer Station LTER (CC0)."),
            _penguins,
        ),
        Example(
            "rare-class",
            translatable("A rare illness"),
            translatable("Three hundred synthetic patients, of whom fifteen are sick."),
            _rare_class,
        ),
        _generated("blobs", "logistic", translatable("Three synthetic clouds around a centre.")),
        _generated(
            "stripes", "soft", translatable("Three synthetic bands. No line parts the middle one from the rest.")
        ),
        _generated("pinwheel", "kernel", translatable("Four synthetic blades that curve around each other.")),
        Example(
            "iris-3",
            translatable("Three irises"),
            translatable("Petals of three species. Data: Edgar Anderson and R. A. Fisher (1936)."),
            _three_irises,
        ),
        Example(
            "penguins-3",
            translatable("Three penguins"),
            translatable("Bills of three species. Data: Kristen Gorman and Palmer Station LTER (CC0)."),
            _three_penguins,
        ),
        Example(
            "noisy-moons",
            translatable("A share of errors"),
            translatable("Two noisy synthetic arcs. ν says how many points may break the margin."),
            _share_of_errors,
        ),
        Example(
            "novelty",
            translatable("Odd ones out"),
            translatable("Two synthetic clouds without labels, and five strays."),
            _novelty,
        ),
        Example("wave", translatable("A wave"), translatable("Forty synthetic readings of a sine, with noise."), _wave),
    )
}
