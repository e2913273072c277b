"""The arrays that `margin_gui.fit` and its result take, and those that they refuse."""

import numpy as np
import pytest

import margin_gui
from margin_gui.core.examples import seven_points
from margin_gui.models.registry import MODELS

X, Y = seven_points().points.X, seven_points().points.y


@pytest.mark.parametrize("model", MODELS)
def test_every_kind_of_real_array_gives_the_same_answer(model):
    expected = margin_gui.fit(X, Y, model).f  # from read-only arrays
    for points, labels in ((X.tolist(), Y.tolist()), (X.astype(np.uint8), Y.astype(np.int8)), (X.astype("f4"), Y)):
        assert np.array_equal(margin_gui.fit(points, labels, model).f, expected)
    statuses = {"needs_both_classes"} if MODELS[model].uses_labels else {"needs_points", "optimal"}
    assert {margin_gui.fit(X[:count], Y[:count], model).status for count in (0, 1)} == statuses


@pytest.mark.parametrize("bad", [np.inf, np.nan, "a"])
@pytest.mark.parametrize("model", ["hard", "kernel", "bayes"])
def test_a_place_that_is_not_in_the_plane_gets_no_score(model, bad):
    fit = margin_gui.fit(X, Y, model)
    with pytest.raises(margin_gui.InputError, match="array of numbers"):
        fit.decision([[bad, 1]])
    with pytest.raises(margin_gui.InputError, match="ys must be an array of numbers"):
        fit.decision_grid([1], [bad])


def test_imaginary_parts_are_not_dropped():
    with pytest.raises(margin_gui.InputError, match="X must be an array of numbers"):
        margin_gui.fit(X + 1j, Y)
    with pytest.raises(margin_gui.InputError, match="three numbers"):
        margin_gui.measure(X, Y, np.array([1j, 1]), 0)
