import math
import re
from dataclasses import replace

import numpy as np
import pytest

from margin_gui.core import edits
from margin_gui.core.examples import seven_points
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Points
from margin_gui.core.scene import Scene, View
from margin_gui.core.steps import finish
from margin_gui.explain.maths.writing import Equality
from margin_gui.explain.maths_page import write_page
from margin_gui.figures.answer import Question, answer
from margin_gui.figures.canvas.picture import picture_viewport
from margin_gui.figures.marks.viewport import framed
from margin_gui.figures.stage import Playback, Stage
from margin_gui.models.registry import MODELS, choose

SEVEN = seven_points()
TWO = Scene(Points.of([(0, 0), (1, 0)], [-1, 1]))


def staged(scene=SEVEN, model="hard", line=None, row=None, probe=None, **options):
    scene = replace(scene, choice=choose(model, **options), line=line)
    view = framed(View(probe=probe), scene.points)
    solved = finish(answer(Question.of(scene, picture_viewport(view, scene.points, 120, 120)), None))
    return Stage(scene, view, solved, selection=np.array([] if row is None else [row], int))


def sections(stage):
    return [section for column in write_page(stage) for section in column]


def lines(stage):
    entries = [entry for section in sections(stage) for entry in (section.title, *section.entries)]
    return [" ".join(" ".join(entry).split()) if isinstance(entry, tuple) else entry for entry in entries]


def assert_written(stage, *expected):
    written = lines(stage)
    assert [line for line in expected if line not in written] == [], "\n".join(written)


def test_a_point_against_your_line():
    assert_written(
        staged(line=Line(4, 7, -28), row=4),
        "Point #5 at (5, 2), y = +1",
        "f = w·x + b = 4·5 + 7·2 − 28 = 6",
        "γ̂ = y f = 1·6 = 6",
        "‖w‖ = √(4² + 7²) = √65 ≈ 8.062",
        "γ̃ = γ̂/‖w‖ = 6/√65 ≈ 0.7442",
        "x₀ = x − γ w/‖w‖ = (5, 2) − (6/65)·(4, 7) = (301/65, 88/65)",
        "γ̃ = γ̂/‖w‖ = 5/√65 ≈ 0.6202",
        "Gap = (f(L1) − f(L2))/‖w‖ = (6 − (−5))/√65 ≈ 1.364",
        "primal = ½‖w‖² = ½·65 = 32.5",
        "duality gap = 32.5 − 1 = 31.5",
    )


def test_the_hard_margin_of_the_seven_points():
    assert_written(
        staged(),
        "Point #4 at (4, 1), y = −1",
        "w = Σ αᵢyᵢxᵢ",
        "= 1·1·(5, 2) #5",
        "+ 1·(−1)·(4, 1) #4",
        "= (1, 1)",
        "All 7 points meet their conditions.",
        "#4: α = 1 ⇒ γ̂ = 1 ✓",
        "#6: α = 0 ⇒ γ̂ ≥ 1 ✓ γ̂ = 1",
        "dual = Σ αᵢ − ½‖w‖² = 2 − ½·2 = 1",
        "duality gap = 1 − 1 = 0 optimal",
        "u = (5, 2) on the +1 hull",
        "v = (4, 1) on the −1 hull",
        "‖u − v‖ = 2/‖w‖ = 2/√2 ≈ 1.414",
    )


def test_fractions_stay_exact():
    assert_written(
        staged(Scene(Points.of([(0, 0), (3, 0)], [-1, 1])), row=1),
        "f = w·x + b = (2/3)·3 + 0·0 − 1 = 1",
        "= (2/9)·1·(3, 0) #2",
        "γ̃ = γ̂/‖w‖ = 1/(2/3) = 1.5",
    )


def test_slack_and_the_bound():
    # Both α are C, so w = (1/2, 0), and b is the middle of [−1, 1/2].
    assert_written(
        staged(TWO, "soft", row=1, C=0.5),
        "loss = ξ = max(0, 1 − γ̂) = max(0, 1 − 0.25) = 0.75",
        "2/‖w‖ = 2/0.5 = 4",
        "#2: α = C ⇒ γ̂ ≤ 1 ✓ γ̂ = 0.25",
        "primal = ½‖w‖² + C Σ ξᵢ = ½·0.25 + 0.5·1.5 = 0.875",
        "dual = Σ αᵢ − ½‖w‖² = 1 − ½·0.25 = 0.875",
    )


def test_a_step_of_training_shows_the_conditions_that_it_breaks():
    stage = replace(staged(TWO), playback=Playback(Line(1, 0, -0.5), "step 1", alpha=np.ones(2)))
    assert_written(stage, "2 points break their conditions.", "#1: α = 1 ⇒ γ̂ = 1 ✗ γ̂ = 0.5")


def test_logistic_regression():
    # σ(1) = 0.731059 for both points.
    assert_written(
        staged(TWO, "logistic", Line(2, 0, -1), row=0),
        "p = σ(f) = 1/(1 + e^{1}) ≈ 0.2689",
        "odds = p/(1 − p) = e^{−1} ≈ 0.3679",
        "logit = log odds ≈ log 0.3679 ≈ −1",
        "loss = log(1 + e^{−y f}) = log(1 + e^{−1}) ≈ 0.3133",
        "ℓ = −[t log p + (1 − t) log(1 − p)] ≈ −log (1 − 0.2689) ≈ 0.3133",
        "L = Π σ(γ̂ᵢ) ≈ 0.7311·0.7311 ≈ 0.5344",
        "J = Σ ℓᵢ/m ≈ 0.6265/2 ≈ 0.3133 cross-entropy",
        "objective = ½‖w‖² + C Σ ℓᵢ ≈ ½·4 + 1·0.6265 ≈ 2.627",
        "θ = (b, w₁, w₂) = (−1, 2, 0)",
        "f = θ·(1, x₁, x₂) = −1·1 + 2·0 + 0·0 = −1",
    )


def test_a_probability_is_never_said_to_equal_one():
    assert_written(
        staged(TWO, "logistic", Line(800, 0, 0), row=1),
        "p = σ(f) = 1/(1 + e^{−800}) ≈ 1",
        "odds = p/(1 − p) = e^{800}",
    )


def test_the_perceptron():
    assert_written(staged(model="perceptron", line=Line(1, 2, -5), row=3), "loss = max(0, −γ̂) = max(0, 1) = 1")


def test_a_kernel_score_is_the_sum_of_shares():
    # K between the points is 1/2, so both α are 2. From (2, 0), K is 1/2 and 1/16.
    assert_written(
        staged(TWO, "kernel", probe=(2, 0), gamma=math.log(2), C=math.inf),
        "= 2·0.5 #2 gives 1",
        "− 2·0.0625 #1 gives −0.125",
        "+ 0 b",
        "= 0.875",
    )


def test_bayes_rule():
    # Unit variances about (0, 0) and (2, 0). The standard normal density is 0.398942 at 0 and 0.053991 at 2.
    scene = Scene(Points.of([(-1, -1), (1, 1), (1, -1), (3, 1)], [1, 1, -1, -1]))
    assert_written(
        staged(scene, "bayes", probe=(0, 0)),
        "p(x₁|−1) ≈ N(0; 2, 1) ≈ 0.05399",
        "p(x, +1) ≈ 0.5·0.3989·0.3989 ≈ 0.07958",
        "p(+1|x) = p(x, +1)/(p(x, +1) + p(x, −1)) ≈ 0.07958/(0.07958 + 0.01077) ≈ 0.8808",
    )


def test_a_concealed_optimum_leaves_no_trace():
    alone = lines(replace(staged(row=4), concealed=True))
    assert "The optimum is hidden" in alone
    assert not any(line.startswith("f") for line in alone)
    with_yours = replace(staged(line=Line(4, 7, -28), row=4), concealed=True)
    assert lines(with_yours) == lines(replace(with_yours, answer=None))
    assert not any("α" in line for line in lines(with_yours))


def test_a_fit_of_fewer_points_is_not_indexed_by_the_selection():
    behind = replace(staged(), scene=edits.add_points(SEVEN, [(9, 9)], 1), selection=np.array([7]))
    assert "Point #4 at (4, 1), y = −1" in lines(behind)


def read(text):
    """What printed arithmetic comes to, found without the code that printed it. None for symbols."""
    text = re.sub(r"([\d.]+)×10\^\{(.+?)\}", r"\1e\2", text).replace("−", "-").replace("½", "0.5").replace("·", "*")
    text = re.sub(r"e\^\{(.+?)\}", r"exp(\1)", text).replace("²", "**2").replace(";", ",").replace("√", "sqrt ")
    text = re.sub(r"(sqrt|log) ([\d.]+)", r"\1(\2)", text).replace("log(1 + exp(", "softplus((")
    text = re.sub(r"(?<![Nx])\(([^(),]+), ([^(),]+)\)", r"array([\1, \2])", text)
    names = {name: getattr(np, name) for name in ("exp", "log", "sqrt", "array")}
    names["softplus"] = lambda x: np.logaddexp(0, x)
    names["N"] = lambda x, mean, variance: np.exp(-((x - mean) ** 2) / 2 / variance) / np.sqrt(math.tau * variance)
    if not re.fullmatch(r"(exp|log|sqrt|array|softplus|max|N|[-+*/\d.e(), \[\]])+", text):
        return None
    with np.errstate(all="ignore"):
        return np.array(eval(text, names), float)


def chains(section):
    """Each run of a = b ≈ c, with the lines of a long sum joined."""
    found = []
    for step in (entry for entry in section.entries if isinstance(entry, Equality) and "⇒" not in entry.text):
        found += [step.text] if step.name else [f"{found.pop()} {step.text}"]
    return found


def count_true_steps(stage):
    """Every stage of a chain that has only numbers is read, and set against the next."""
    checked = 0
    for chain in (chain for section in sections(stage) for chain in chains(section)):
        parts = re.split(r" ?([=≈]) ", chain)
        for left, relation, right in zip(parts[2::2], parts[3::2], parts[4::2], strict=False):
            a, b = read(left), read(right)
            if a is not None and b is not None:
                checked += 1
                assert a == pytest.approx(b, abs=(1e-7 if relation == "=" else 2e-3) * (np.abs(b).max() or 1)), chain
    return checked


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-5, 0), (1e4, 0), (1, 1e7)])
def test_the_arithmetic_is_true_as_printed(model, scale, offset):
    random, checked = np.random.default_rng(5), 0
    for trial in range(4):
        y = np.resize([1, -1], 24)
        X = random.normal(size=(24, 2)) + y[:, None] * (4 if model in ("hard", "perceptron") else 0.6)
        X = (X.round() if trial % 2 else X) * scale + offset
        scene = edits.hold_out(Scene(Points.of(X, y)), 0.2, trial)
        needs_line = trial > 1 or model == "perceptron"
        line = Line.through(X.mean(axis=0), random.normal(size=2)) if needs_line else None
        subject = {"row": trial} if trial % 3 else {"probe": tuple(X[0] + 0.3 * scale)}
        stage = staged(scene, model, line, kernel=("rbf", "poly", "linear", "rbf")[trial], **subject)
        checked += count_true_steps(stage)
    assert checked > (20 if MODELS[model].uses_labels else 10)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("line", [None, Line(0, 0, 1), Line(1e100, -1e100, 1e100), Line(1e-90, 0, 0)])
@pytest.mark.parametrize("labels", [[], [1], [1, -1], [1, -1, -1]])
def test_degenerate_scenes_are_written_without_nonsense(model, line, labels):
    scene = Scene(Points.of([(2, 3)] * len(labels), labels))
    written = lines(staged(scene, model, line, probe=(1e15, -4)))
    assert len(written) >= 3
    assert not re.search(r"nan|inf|–|−0(?![.\d])", " ".join(written))
