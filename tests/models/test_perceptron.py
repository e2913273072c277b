"""The perceptron as a model."""

import numpy as np
import pytest

import margin_gui
from margin_gui.models.linear import perceptron
from tests.models.problems import clouds


def by_the_book(X, y):
    w, b, changed = np.zeros(2), 0.0, True
    while changed:
        changed = False
        for x, label in zip(X, y, strict=True):
            if label * (w @ x + b) <= 0:
                w, b, changed = w + label * x, b + label, True
    return [*w, b]


@pytest.mark.parametrize("n", [5, 30, 200, 3000])
def test_makes_the_same_updates_as_the_plain_loop(n):
    X = np.random.default_rng(n).integers(-9, 10, (n, 2)).astype(float)
    y = np.where(X @ [2, -3] > 2.5, 1.0, -1.0)
    fit = margin_gui.fit(X, y, "perceptron")
    assert [*fit.w, fit.b] == by_the_book(X, y)
    assert (fit.status, fit.errors, fit.objective) == ("optimal", 0, 0)


def test_stops_with_a_reason_where_no_line_separates():
    fit = margin_gui.fit(*clouds(100), "perceptron")
    assert (fit.status, fit.reason) == ("not_separable", perceptron.NEVER_ENDS)


def test_gives_up_on_a_tiny_margin_and_shows_where_it_got_to():
    fit = margin_gui.fit([[1e6, 0], [1e6 + 1, 0]], [-1, 1], "perceptron")
    assert (fit.status, fit.reason, fit.errors) == ("stopped", perceptron.TOO_SLOW, 1)
