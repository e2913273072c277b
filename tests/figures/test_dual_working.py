import math
import re
from dataclasses import replace

import numpy as np
import pytest

from margin_gui.core import edits
from margin_gui.core.points import Points
from margin_gui.core.scene import Scene
from margin_gui.explain.dual_page import alpha_part, dual_part, maths_parts
from margin_gui.explain.maths.writing import Formula
from margin_gui.figures.canvas.picture import picture
from margin_gui.models.multipliers import set_alpha
from margin_gui.models.registry import choose
from margin_gui.render.text.formulas import formula_cost
from tests.figures.test_working import SEVEN, TWO, chains, read, staged


def written(sections):
    entries = [entry for section in sections for entry in (section.title, *section.entries)]
    return [" ".join(" ".join(entry).split()) if isinstance(entry, tuple) else entry for entry in entries]


def test_the_seven_points_from_the_lagrangian_to_the_gap():
    lines = written(dual_part(staged()))
    expected = [
        "1. The Lagrangian",
        "w = A (u − v) = 1·((5, 2) − (4, 1)) = (1, 1)",
        "Σ αᵢyᵢ = 1 − 1 = 0 the classes weigh the same",
        "= −1·(−1)·17 i = j",
        "dual = Σ αᵢ − ½‖w‖² = 2 − ½·2 = 1",
        "4. The KKT conditions",
        "Stationarity",
        "Primal feasibility",
        "✓ γ̂ᵢ ≥ 1 min γ̂ = 1",
        "Dual feasibility",
        "Complementary slackness",
        "b = yⱼ − w·xⱼ = −1 − 5 = −6 from #4, which has γ̂ = 1",
        "duality gap = 1 − 1 = 0 optimal",
    ]
    assert [line for line in lines if line in expected] == expected, "\n".join(lines)


def test_weights_enter_the_bound_and_the_primal():
    # The bounds are 0.5 and 1.5, so both α are 0.5, and only the lighter point has slack.
    lines = written(dual_part(staged(edits.set_weights(TWO, np.array([1]), 3), "soft", C=0.5)))
    assert "Since μᵢ ≥ 0, no α can pass sᵢC." in lines
    assert "primal = ½‖w‖² + C Σ sᵢξᵢ = ½·0.25 + 0.5·1.5 = 0.875" in lines


def test_your_alpha_is_told_which_conditions_it_breaks():
    lines = written(alpha_part(staged(replace(SEVEN, alpha=(0, 0, 0, 0.5, 0.5, 0, 0)))))
    assert "✗ γ̂ᵢ ≥ 1 min γ̂ = 0.5" in lines
    assert "✗ αᵢ(γ̂ᵢ − 1) = 0 #4: α = 0.5, γ̂ = 0.5" in lines
    assert "dual = Σ αᵢ − ½‖w‖² = 1 − ½·0.5 = 0.75" in lines


def test_a_challenge_hides_the_dual_and_your_alpha():
    stage = replace(staged(replace(SEVEN, alpha=(0, 0, 0, 1, 1, 0, 0))), concealed=True)
    assert maths_parts(stage) == ("working",)
    assert not stage.shows_alpha


@pytest.mark.parametrize("kernel", [None, "rbf", "poly", "bowl", "linear"])
@pytest.mark.parametrize(("n", "C", "weighted"), [(3, math.inf, False), (3, 1, True), (20, 0.3, True), (20, 5, False)])
def test_the_derivation_is_true_as_printed(kernel, n, C, weighted):
    random, y, checked = np.random.default_rng(n), np.resize([1, -1], n), 0
    points = Points.of(random.normal(size=(n, 2)) + y[:, None], y, np.arange(n) > 16, 1 + weighted * (np.arange(n) % 3))
    sections = dual_part(staged(Scene(points), "kernel" if kernel else "soft", kernel=kernel or "rbf", C=C))
    lines = written(sections)
    assert sum(line.startswith("✓") for line in lines) == 4
    assert lines[-1].endswith("optimal")
    assert "cancel too closely" not in " ".join(lines)
    assert all(formula_cost(e.latex) for section in sections for e in section.entries if isinstance(e, Formula))
    for chain in (chain for section in sections for chain in chains(section)):
        values = [value for part in re.split(r" ?[=≈] ", chain) if (value := read(part)) is not None]
        checked += len(values) > 1
        assert all(value == pytest.approx(values[-1], rel=2e-3, abs=2e-3) for value in values), chain
    assert checked >= 3


@pytest.mark.parametrize("C", [1e-12, 1, math.inf])
@pytest.mark.parametrize("scale", [0, 1e-200, 1e-9, 1e14])
@pytest.mark.parametrize("value", [0, 1e-300, 0.3, 1e50])
@pytest.mark.parametrize("weights", [None, [0, 0, 0, 0, 1, 1, 1]])
def test_extreme_alpha_is_drawn_and_written_without_nonsense(C, scale, value, weights):
    points = SEVEN.points.changed(X=SEVEN.points.X * scale, point_weights=weights)
    stage = staged(set_alpha(Scene(points, choose("soft", C=C)), 4, value), "soft", C=C)
    assert "your α" in " ".join(
        getattr(m, "text", "") for layer in picture(stage, 900, 600).layers for m in layer.marks
    )
    assert not re.search(r"nan|inf|–", " ".join(written([*alpha_part(stage), *dual_part(stage)])))
