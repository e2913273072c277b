import numpy as np
import pytest
from sklearn.datasets import load_iris

import margin_gui
from margin_gui.core import i18n as words
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.generators import GENERATORS, generate
from margin_gui.core.steps import finish
from margin_gui.models.multiclass import solve_any


@pytest.mark.parametrize("id", GENERATORS)
def test_a_generator_follows_its_seed_size_and_balance(id):
    points = generate(id, 200, 0.3, 0.25, seed=4)
    assert (len(points), len(points.positive)) == (200, 50)
    assert np.array_equal(points.X, generate(id, 200, 0.3, 0.25, seed=4).X)
    assert not np.array_equal(points.X, generate(id, 200, 0.3, 0.25, seed=5).X)
    assert not np.array_equal(points.X, generate(id, 200, 0.6, 0.25, seed=4).X)
    assert 1 < np.abs(points.X).max() < 8


@pytest.mark.parametrize("id", GENERATORS)
@pytest.mark.parametrize("balance", [0, 1])
def test_both_classes_are_always_there(id, balance):
    assert generate(id, 2, 0, balance).has_both_classes


@pytest.mark.parametrize("id", ["separable", "outlier"])
@pytest.mark.parametrize("noise", [0, 0.5, 1])
def test_a_line_separates_at_any_noise(id, noise):
    points = generate(id, 20_000, noise)
    assert margin_gui.fit(points.X, points.y, model="hard").status == "optimal"


def test_the_outlier_costs_most_of_the_margin():
    points = generate("outlier")
    others = points.take(np.arange(len(points)) != points.positive[-1])
    assert margin_gui.fit(points.X, points.y).margin < 0.4 * margin_gui.fit(others.X, others.y).margin


@pytest.mark.parametrize("id", ["xor", "moons", "circles", "spirals"])
def test_the_default_kernel_succeeds_where_a_line_fails(id):
    points = generate(id)
    assert margin_gui.fit(points.X, points.y, model="soft").errors > 0.08 * len(points)
    assert margin_gui.fit(points.X, points.y, model="kernel").errors <= 0.02 * len(points)


@pytest.mark.parametrize(
    "arguments",
    [("waves",), ("xor", 1), ("xor", 1_000_001), ("xor", 9, 1.5), ("xor", 9, 0, np.nan), ("xor", 9, 0, 0, -1)],
)
def test_bad_settings_are_refused(arguments):
    with pytest.raises(InputError):
        generate(*arguments)


@pytest.mark.parametrize("id", EXAMPLES)
def test_an_example_is_solved_by_its_model_and_says_where_it_is_from(id):
    example = EXAMPLES[id]
    scene = example.scene()
    assert finish(solve_any(scene.points, scene.choice)).status == "optimal"
    assert ("Data: " if id.startswith(("iris", "penguins")) else "synthetic") in example.caption


def test_every_generator_is_an_example():
    assert GENERATORS.keys() <= EXAMPLES.keys()


def test_the_seven_points_have_their_known_line():
    scene = seven_points()
    fit = finish(solve_any(scene.points, scene.choice))
    assert [*fit.w, fit.b] == pytest.approx([1, 1, -6])


def test_the_real_data_is_whole():
    iris, source = EXAMPLES["iris"].scene().points, load_iris()
    assert np.array_equal(iris.X, source.data[50:, 2:])
    assert np.array_equal(iris.y > 0, source.target[50:] == 2)
    penguins = EXAMPLES["penguins"].scene().points
    assert (len(penguins.positive), len(penguins.negative)) == (123, 151)


def test_names_are_in_the_present_language(monkeypatch):
    monkeypatch.setattr(words, "_translate", str.upper)
    assert EXAMPLES["height-and-weight"].scene().names.x1 == "HEIGHT (CM)"
