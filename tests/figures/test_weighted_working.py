"""The working, the LaTeX and the scripts with weights, a threshold and many classes. All is read back from the text."""

import csv
import io
import math
import re
from dataclasses import replace

import numpy as np
import pytest

from margin_gui.core import edits
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.generators import generate
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Machine, Points
from margin_gui.core.scene import Names, Scene, View
from margin_gui.core.steps import finish
from margin_gui.explain.catalogue import EXPLANATIONS
from margin_gui.explain.explanation import Explanation
from margin_gui.explain.exports import WRITERS
from margin_gui.explain.maths.training_steps import write_step
from margin_gui.explain.maths.writing import Formula
from margin_gui.explain.table_cells import cells, parse_label, row_texts
from margin_gui.figures.answer import Question, answer
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.stage import Stage
from margin_gui.figures.training_run import Plan
from margin_gui.lessons.quantities import quantity
from margin_gui.models.fitting import asked_for
from margin_gui.render.text.formulas import formula_svg
from tests.figures.test_working import TWO, assert_written, count_true_steps, lines, sections

OVERLAP = edits.hold_out(Scene(generate("overlapping")), 0.2, seed=0)
COPIES = np.resize([1, 3, 0, 2, 1], len(OVERLAP.points))
WEIGHTED = Scene(OVERLAP.points.changed(point_weights=COPIES))
COPIED = Scene(OVERLAP.points.take(np.repeat(np.arange(len(COPIES)), COPIES)))
BALANCED = Scene(WEIGHTED.points.changed(class_weight="balanced"))
BLOBS = edits.hold_out(EXAMPLES["blobs"].scene(), 0.2, seed=0)
IRIS = EXAMPLES["iris-3"].scene()
WEIGHED_IRIS = edits.add_class(replace(IRIS, points=IRIS.points.changed(point_weights=np.resize([1, 3, 0, 0.5], 150))))
USING_WEIGHTS = ["soft", "logistic", "kernel", "bayes"]
WAYS = [
    *((model, way) for model in ("soft", "logistic", "kernel") for way in ("ovo", "ovr")),
    ("logistic", "softmax"),
    ("bayes", None),
]


def staged(scene, model, row=None, probe=None, machine=None, **options):
    scene = replace(scene, choice=asked_for(model, options))
    solved = finish(answer(Question.of(scene, None)))
    selection = np.array([] if row is None else [row], int)
    return Stage(scene, View(probe=probe, machine=machine), solved, selection=selection)


def latex_rows(stage):
    """With each broken sum on one row again."""
    text = exported(stage, ".tex").replace(r" \\[3pt]", "").replace("\n\\quad {}", "")
    return [row for row in text.splitlines() if "{array}" not in row]


def exported(stage, ending):
    return finish(WRITERS[ending](stage.scene, stage.answer.fit)).decode("utf-8-sig")


def result(stage, start):
    line = next(line for line in lines(stage) if line.startswith(start))
    return float(re.split("[=≈] ", line)[-1].split()[0].replace("−", "-"))


def test_weighted_slack_by_hand():
    # The bounds are 0.25 and 1, so both α are 0.25. The heavier point is free, which gives b = 0.75.
    scene = Scene(TWO.points.changed(point_weights=[0.5, 2]))
    assert_written(
        staged(scene, "soft", row=0, C=0.5),
        "s = 0.5 its weight",
        "#1: α = sC = 0.25 ⇒ γ̂ ≤ 1 ✓ γ̂ = −0.75",
        "#2: α = 0.25 ⇒ γ̂ = 1 ✓",
        "primal = ½‖w‖² + C Σ sᵢξᵢ = ½·0.0625 + 0.5·0.875 = 0.46875",
    )


@pytest.mark.parametrize("model", USING_WEIGHTS)
def test_weighted_working_is_true_and_its_problem_has_the_weights(qt, model):
    stage = staged(BALANCED, model, row=1, gamma="scale") if model == "kernel" else staged(BALANCED, model, row=1)
    assert count_true_steps(stage) > 4
    formulas = [entry.latex for entry in sections(stage)[0].entries if isinstance(entry, Formula)]
    assert "s_i" in "".join(formulas) and all(formula_svg(latex, "#000000", 15) for latex in formulas)
    assert not any("✗" in line for line in lines(stage))
    assert model not in ("soft", "kernel") or result(stage, "duality gap") == 0


@pytest.mark.parametrize(
    ("model", "starts"),
    [("soft", ["primal", "dual"]), ("kernel", ["γ ≈", "primal"]), ("logistic", ["J ", "F ", "objective"])],
)
def test_a_whole_weight_reads_as_copies(model, starts):
    options = {"gamma": "scale"} if model == "kernel" else {}
    weighted, copied = staged(WEIGHTED, model, **options), staged(COPIED, model, **options)
    for start in starts:
        assert result(weighted, start) == pytest.approx(result(copied, start))
    assert cells(weighted.best)[2:4] == cells(copied.best)[2:4]
    for name in ("slack", "likelihood", "cross_entropy", "squared_error", *options):
        assert quantity(name, weighted, PanelSettings()) == pytest.approx(quantity(name, copied, PanelSettings()), 1e-5)


def test_a_model_that_ignores_weights_says_so_and_shows_none():
    written = " ".join(lines(staged(Scene(TWO.points.changed(point_weights=[0.5, 0])), "hard")))
    assert "no use for weights" in written and "sC" not in written and "s_i" not in written


def test_your_line_among_points_of_no_weight():
    scene = Scene(TWO.points.changed(point_weights=[0, 0]), line=Line(1, 0, 0))
    assert all("nan" not in " ".join(lines(staged(scene, model))) for model in USING_WEIGHTS)


def test_a_single_update_is_scaled_by_the_weight():
    stage = staged(Scene(TWO.points.changed(point_weights=[1, 3])), "logistic")
    plan = Plan.of(stage, replace(PanelSettings().training, method="single"))
    recording = plan.record()
    finish(recording.advance(1))
    step = recording.step(1)
    text = "\n".join(write_step(plan, step))
    share, pull = ("0.5", "−0.25") if step.rows == (0,) else ("1.5", "0.75")
    assert f"s/s̄ = {share}" in text and f"g = (s/s̄)(t − p)(1, x) = {pull}·" in text and "m = Σ s = 4" in text


def test_the_verdict_follows_the_threshold():
    stage = staged(replace(TWO, threshold=2.0), "hard", row=1)
    assert_written(stage, "threshold = 2 predicted +1 when f ≥ this", "Predicted −1, which is wrong.")
    assert row_texts(stage.best, np.array([1]))[0].cells["predicted"] == "−1"


def evaluated(latex, X):
    text = re.sub(r" \\times 10\^\{(.+?)\}", r"e\1", latex)
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"(\1/\2)", text).replace("^", "**").replace("{", "").replace("}", "")
    text = re.sub(r"(?<=[\d)]) ?(?=[x(])", "*", text)
    return eval(text, {"x_1": X[:, 0], "x_2": X[:, 1]}) + np.zeros(len(X))


@pytest.mark.parametrize(("model", "options"), [("soft", {}), ("bayes", {}), ("kernel", {"kernel": "poly"})])
def test_exports_describe_the_classifier_at_its_threshold(model, options):
    stage = staged(replace(BALANCED, threshold=0.7), model, **options)
    predicted = stage.best.predicted
    assert (predicted != stage.answer.fit.predicted).any()
    left, right = latex_rows(stage)[0].split(" = ")
    assert np.array_equal(evaluated(left, BALANCED.points.X) >= float(right), predicted > 0)
    assert [int(row["predicted"]) for row in csv.DictReader(io.StringIO(exported(stage, ".csv")))] == predicted.tolist()


@pytest.mark.parametrize("model", [*USING_WEIGHTS, "hard", "perceptron"])
def test_the_script_takes_weights_and_a_threshold(capsys, model):
    scene = BALANCED
    if model not in USING_WEIGHTS:
        points = generate("separable")
        scene = Scene(points.changed(point_weights=np.resize([0, 2], len(points))))
    stage = staged(replace(scene, threshold=0.7), model, **({"gamma": "scale"} if model == "kernel" else {}))
    exec(exported(stage, ".py"), made := {})
    assert made["f"] == pytest.approx(stage.best.f, rel=1e-4, abs=1e-4)
    printed = capsys.readouterr().out
    assert f"training errors: {stage.best.errors} of" in printed
    assert "stopped" not in printed and "better one" not in printed


@pytest.mark.parametrize(("model", "way"), WAYS)
@pytest.mark.parametrize("scene", [BLOBS, WEIGHED_IRIS], ids=["blobs", "weighted iris with an empty class"])
def test_many_classes_are_worked_written_and_scripted(qt, capsys, scene, model, way):
    names = ('"""\nraise SystemExit', "{rows}\\input{x}$%", "是^{2}", "' + str(1/0) + '")[: scene.points.class_count]
    scene = replace(scene, names=Names(classes=names))
    for subject in ({}, {"row": 2}, {"probe": (3.1, 0.9)}, {"probe": (1e9, -4)}):
        stage = staged(scene, model, multiclass=way, **subject)
        assert count_true_steps(stage) >= (0 if model == "kernel" or "probe" in subject else 3)
        assert not re.search(r"nan|inf|−0(?![.\d])", " ".join(lines(stage)))
    assert all(formula_svg(e.latex, "#000000", 15) for e in sections(stage)[0].entries if isinstance(e, Formula))
    fit, X = stage.many, scene.points.X

    latex = "\n".join(latex_rows(stage))
    assert r"\{rows\}\textbackslash{}input\{x\}\$\%" in latex
    if model != "kernel":
        f = np.array([evaluated(text, X) for text in re.findall(r"^f_\S+\(x\) = (.*)$", latex, re.MULTILINE)])
        expected = np.array([each.decision(X) for each in fit.machines.values()])
        if fit.machines:
            assert f == pytest.approx(expected, abs=1e-3)
        else:
            assert np.exp(f) / np.exp(f).sum(axis=0) == pytest.approx(fit.probability(X).T[:3], abs=1e-4)

    exec(exported(stage, ".py"), made := {})
    second, first = np.sort(fit.decision(X))[:, -2:].T
    is_clear = first - second > 1e-5  # rounding decides a tie
    assert is_clear.mean() > 0.9 and np.array_equal(made["predicted"][is_clear], fit.predicted[is_clear])
    assert tuple(made["class_names"]) == names
    printed = capsys.readouterr().out
    assert "stopped" not in printed and "better one" not in printed
    assert max(map(float, re.findall(r"Margin's f: (\S+)", printed))) < 1e-2


@pytest.mark.parametrize("model", ["hard", "perceptron", "logistic", "bayes"])
def test_the_script_of_three_classes_with_one_empty(capsys, model):
    stage = staged(edits.add_class(Scene(generate("separable"))), model)
    exec(exported(stage, ".py"), {})
    printed = capsys.readouterr().out
    assert "otherwise than by Margin: 0" in printed and "stopped" not in printed and "better one" not in printed
    assert float(re.findall(r"Margin's f: (\S+)", printed)[0]) < 1e-4


def test_a_model_without_the_parts_is_refused_by_name(monkeypatch):
    stage = staged(BLOBS, "bayes")
    monkeypatch.setitem(EXPLANATIONS, "bayes", Explanation())
    assert any(line.startswith("Predicted") for line in lines(stage))
    for ending in (".tex", ".py"):
        with pytest.raises(InputError, match="Naive Bayes has no"):
            exported(stage, ending)


def test_softmax_by_hand():
    stage = staged(IRIS, "logistic", row=70)
    f = [result(stage, f"f{k} ") for k in "₀₁₂"]
    assert [result(stage, f"p{k} ") for k in "₀₁₂"] == pytest.approx(np.exp(f) / np.exp(f).sum(), rel=5e-3)
    assert result(stage, "loss") == pytest.approx(-math.log(result(stage, "p₁")), abs=1e-3)
    assert sum(result(stage, f"b{k} ") for k in "₀₁₂") == pytest.approx(0, abs=0.02)


def test_a_tie_of_votes_is_broken_by_the_sums():
    points = Points.of([(0, 0), (3, 0.5), (6, 0), (5, 3), (3, 6), (1, 3)], [0, 0, 1, 1, 2, 2], class_count=3)
    fit, along = staged(Scene(points), "hard").many, np.linspace(0, 6, 200)
    row, column = np.argwhere(fit.verdict_grid(along, along).claims > 1)[0]
    stage = staged(Scene(points), "hard", probe=(along[column], along[row]))
    assert_written(stage, "v₀ = 1 A", "v₁ = 1 B", "v₂ = 1 C")
    sums = [result(stage, f"f{k} = Σ ±f") for k in "₀₁₂"]
    assert_written(stage, f"Predicted {'ABC'[np.argmax(sums)]}.")
    assert count_true_steps(stage) == 6


def test_a_machine_numbers_its_points_as_the_scene_does():
    stage = staged(IRIS, "soft", row=120, machine=Machine(2, 1))
    written = " ".join(lines(stage))
    assert "Point #121 at" in written and min(map(int, re.findall(r"#(\d+)", written))) > 50
    assert row_texts(stage.two_class.best, np.array([0]), stage.two_class)[0].cells["number"] == "51"


def test_cells_and_labels_of_many_classes():
    stage = staged(IRIS, "soft")
    texts, names = row_texts(stage.many, np.array([0]), stage)[0].cells, IRIS.class_names
    assert (texts["y"], texts["predicted"], texts["votes_0"]) == (names[0], names[0], "2")
    assert [parse_label(text, IRIS) for text in (names[2].upper(), "1")] == [2, 1]
    assert [parse_label(text, IRIS, Machine(2, 0)) for text in ("+1", "−1")] == [2, 0]
    with pytest.raises(InputError, match="no class"):
        parse_label("-1", IRIS, Machine(2))
