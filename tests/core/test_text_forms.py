import contextlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from margin_gui.core.errors import InputError
from margin_gui.core.geometry.equation import parse_equation, write_equation
from margin_gui.core.geometry.line import Line
from margin_gui.core.numbers import exact, fixed, parse_number, short
from margin_gui.core.points import NO_POINTS


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("4x+7y=28", (4, 7, -28)),
        ("x1 = 3", (1, 0, -3)),
        ("Y = X/2 + 1", (-0.5, 1, -1)),
        ("x₁ + 2x₂ − 6 = 0", (1, 2, -6)),
        ("２ｘ－ｙ＝１", (2, -1, -1)),
        ("1.5e-3*x_1 + 2/4 x2 + -1", (0.0015, 0.5, -1)),
        ("x + x = y", (2, -1, 0)),
    ],
)
def test_equations_are_read(text, line):
    assert parse_equation(text) == Line(*line)


@pytest.mark.parametrize(
    "text", ["", "x=", "x3=1", "x12=1", "x y=1", "x^2=1", "x=1=2", "x=x", "x/0=1", "1,5x=2", "x" * 300]
)
def test_what_is_no_line_is_refused(text):
    with pytest.raises(InputError):
        parse_equation(text)


@given(st.text("xy12.e+-*/= _", max_size=30))
def test_any_text_is_a_line_or_a_message(text):
    with contextlib.suppress(InputError):
        assert parse_equation(text).exists


@given(*[st.floats(1e-9, 1e9) | st.floats(-1e9, -1e-9)] * 3)
def test_a_written_equation_reads_back(w1, w2, b):
    line = parse_equation(write_equation(Line(w1, w2, b), NO_POINTS, 12))
    assert (line.w1, line.w2, line.b) == pytest.approx((w1, w2, b), rel=1e-10)


def test_numbers_have_a_true_minus_sign_and_no_negative_zero():
    assert [short(value) for value in (-0.0, -1.5, 200000, 3.7735e-5, math.inf)] == [
        "0",
        "−1.5",
        "200000",
        "3.773e−5",
        "∞",
    ]
    assert [fixed(value) for value in (-0.0, -0.70711, -1e-5, None)] == ["0.000", "−0.707", "−1e−5", "–"]
    assert [exact(value) for value in (-2 / 3, 0.25, 2**0.5)] == ["−2/3", "0.25", "1.414"]


@pytest.mark.parametrize("text", ["nan", "1,5", "1/0", "two", ""])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError):
        parse_number(text)
