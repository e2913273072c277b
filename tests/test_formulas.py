"""Formulas that would keep the typesetter busy for minutes are refused before it starts."""

import pytest
import ziamath

from margin_gui.core.errors import InputError
from margin_gui.render.text.formulas import MAX_DEPTH, formula_svg
from margin_gui.render.text.prose import Prose

NESTINGS = [
    (r"\frac{1}{", "}"),
    ("x^{", "}"),
    ("x_{", "}"),
    (r"\sqrt{", "}"),
    (r"\left(", r"\right)"),
    ("{", "}"),
    (r"\sqrt ", ""),
    (r"\overbrace{", "}"),
    (r"\begin{matrix}", r"\end{matrix}"),
]


def nested(opening, closing, depth):
    return opening * depth + "x" + closing * depth


@pytest.fixture
def no_typesetter(monkeypatch):
    monkeypatch.setattr(ziamath, "Latex", lambda *_, **__: pytest.fail("the typesetter was started"))


@pytest.mark.parametrize(("opening", "closing"), NESTINGS)
def test_the_deepest_nesting_allowed_is_set(opening, closing):
    assert b"<path" in formula_svg(nested(opening, closing, MAX_DEPTH), "#000000", 15)


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 30])
@pytest.mark.parametrize(("opening", "closing"), NESTINGS)
def test_deeper_nesting_is_refused(no_typesetter, opening, closing, depth):
    with pytest.raises(InputError, match=f"more than {MAX_DEPTH} levels"):
        formula_svg(nested(opening, closing, depth), "#000000", 15)


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (nested("{", "}", 499), "levels"),
        (r"x\tag{" + nested("x^{", "}", 30) + "}", "levels"),
        ("{" * 7 + "x+" * 400 + "}" * 7, "Split"),
        (r"\def\a{xx}\def\b{\a\a}\b", "defines"),
        (r"\newcommand{\a}{\a\a}\a", "defines"),
        (r"\left(\rule{1em}{99999999em}\right)", "large"),
        (r"\overbrace{\hspace{9999in}}", "large"),
        (nested(r"\left(", r"\right)", 7).replace("x", r"\rule{1em}{98em}"), "Split"),
    ],
)
def test_other_costly_formulas_are_refused(no_typesetter, latex, cause):
    with pytest.raises(InputError, match=cause):
        formula_svg(latex, "#000000", 15)


def test_the_formulas_of_one_text_share_the_limit(qt):
    formula = f"${nested('x^{', '}', MAX_DEPTH)}$ "
    assert not Prose(formula * 3, 300, 14, "#000000").troubles
    assert "too many" in Prose(formula * 40, 300, 14, "#000000").troubles[0]
