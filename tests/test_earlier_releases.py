"""What the manual of 1.1.1 describes still works, and a lesson of each format version opens whole."""

import json
import shlex
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest

import margin_gui
from margin_gui.cli import main
from margin_gui.core.geometry.line import Line
from margin_gui.core.notes import LabelEdit, Note
from margin_gui.core.points import Machine, Points
from margin_gui.core.scene import Bounds, Camera, Layer, ModelChoice, Pin, View
from margin_gui.figures.panel_settings import PanelSettings, TrainingChoices
from margin_gui.files.scenes import scene_record
from margin_gui.lessons import lesson_record
from margin_gui.lessons.lesson import read_lesson
from margin_gui.models.registry import choose
from margin_gui.models.training import Recording, Settings

TESTS = Path(__file__).parent
X, Y = [(1, 1), (2, 1), (3, 1), (4, 1), (5, 2), (3, 4), (5, 5)], [-1, -1, -1, -1, 1, 1, 1]
LAYERS = "grid,sides,boundary,normal,margins,gap,distances,support,slack,errors,probability,ellipses,hulls,optimum,pins"
COMMANDS = f"""
fit data.csv --model soft --export points.csv --export fit.py --export a.tex --export a.libsvm
fit data.csv --x a --y 2 --label kind --positive yes --negative no --model bayes
fit data.csv --encoding utf-8 --separator , --decimal point --header yes --model perceptron
fit data.csv --model kernel --kernel poly --gamma 1 --degree 2 --coef0 1 --C inf
fit --generate moons --size 40 --noise 0.2 --balance 0.4 --seed 3 --standardise --model logistic
render --example iris -o iris.svg
render data.csv --model soft --preset slide --title "Soft margin" -o slide.png
render --line 4,7,-28 --preset paper --grey --hide sides,grid -o figure.pdf
render --model kernel --sweep gamma --width 200 -o gamma.gif
render --lesson gap --step 2 --scale 1 --embed-scene -o gap.png
render --lesson 14 --preset square --theme contrast --ground white --show {LAYERS},legend -o a.svg
render --width 85mm --height 3.5in --dpi 100 --text-size 0.8 --theme dark --ground transparent -o a.png
render --model logistic --method single --rate 0.1 --loss squared_error --start line --line 1,1,-3 --train -o a.svg
render -o 软间隔.svg --model soft --C 1 --lang zh
"""
COURSE = """sample-space hyperplane functional-margin geometric-margin gap support-vectors soft-margin kernels
probability logit cross-entropy training softmax four-models"""
KEYS_OF_A_FIT = """status model options n positive negative w b objective f alpha alpha_is_unique support at_bound
touching functional_margin margin gap errors held_out training test line pins"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    rows = (f"{x1},{x2},{'yes' if y > 0 else 'no'}\n" for (x1, x2), y in zip(X, Y, strict=True))
    (tmp_path / "data.csv").write_text("a,b,kind\n" + "".join(rows))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("command", COMMANDS.strip().splitlines())
def test_a_command_of_1_1(qt, folder, command):
    words = shlex.split(command)
    assert main(words) == 0
    for flag, name in pairwise(words):
        assert flag not in ("-o", "--export") or (folder / name).stat().st_size


def test_the_json_of_1_1(folder, capsys):
    command = "fit data.csv --model soft --C 10 --hold-out 0.3 --line 4,7,-28 --pin kernel:C=10,gamma=2 --json"
    assert main(command.split()) == 0
    answer = json.loads(capsys.readouterr().out)
    assert set(answer) >= set(KEYS_OF_A_FIT.split())
    counts = {f"{truth}_{sign}" for truth in ("true", "false") for sign in ("positives", "negatives")}
    assert set(answer["test"]) >= {"n", "accuracy", *counts}
    assert set(answer["line"]) >= {"w", "b", "objective", "f", "functional_margin", "margin", "gap", "errors", "test"}
    assert set(answer["pins"][0]) >= {"label", "status", "alpha"}
    assert main(["lessons", "--json"]) == 0
    assert [lesson["id"] for lesson in json.loads(capsys.readouterr().out)[:14]] == COURSE.split()


def test_the_python_of_1_1():
    fit = margin_gui.fit(X, Y, model="soft", C=1.0)
    assert isinstance(fit, margin_gui.Fit)
    assert (fit.status, fit.w.tolist(), fit.b, fit.support.tolist()) == ("optimal", [1, 1], -6, [3, 4])
    assert (fit.alpha.sum(), fit.decision([(0, 0), (3, 3)]).tolist()) == (2, [-6, 0])
    assert fit.decision_grid([0, 1, 2], [0, 1]).shape == (2, 3)

    line = margin_gui.measure(X, Y, w=(4, 7), b=-28)
    assert isinstance(line, margin_gui.Measurement)
    assert (line.functional_margin, line.margin, line.gap, line.errors) == pytest.approx(
        (5, 5 / 65**0.5, 11 / 65**0.5, 0)
    )

    fit = margin_gui.fit(X, Y, model="kernel", gamma=2, C=10)
    assert fit.classifier.shares((0.5, 1)).sum() + fit.b == pytest.approx(fit.decision([(0.5, 1)])[0])
    assert fit.classifier.norm**2 == pytest.approx(fit.alpha.sum())


def test_the_training_of_1_1():
    run = Recording(
        Points.of([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), choose("logistic", C=1), "batch", Settings(rate=0.1)
    )
    step = run.step(5)
    assert (step.loss, step.norm) == pytest.approx((0.47124009, 0.31562763))  # as 1.1.1 gives them
    assert (step.before, step.rows, step.update.rate) == (run.step(4).after, (), 0.1)
    assert run.fit(5).line == step.after
    assert run.curves() and run.trail(5) and run.ending is None


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize(
    ("module", "samples"), [(scene_record, "files/*.margin"), (lesson_record, "lessons/*.margin-lesson")]
)
def test_the_samples_use_every_key(module, samples):
    records = [record for record in scene_record.Record.__subclasses__() if record.__module__ == module.__name__]
    records = [record for record in records if record is not lesson_record.DraftRecord]
    keys = {field.encode_name for record in records for field in msgspec.structs.fields(record)}
    assert keys - keys_in([json.loads(path.read_bytes()) for path in TESTS.glob(samples)]) == set()


def setups(name):
    return [step.setup for step in read_lesson(TESTS / "lessons" / f"{name}.margin-lesson").steps]


def test_every_change_that_a_lesson_of_version_1_can_make():
    first, second = setups("version_1_every_key")
    scene, hidden = first.document.scene, frozenset(Layer) - {Layer.GRID, Layer.BOUNDARY}
    assert (scene.points.X.tolist(), scene.points.y.tolist()) == ([[-1, 0], [1, 0], [3, 4], [0, 2]], [-1, 1, 1, -1])
    assert (scene.choice, scene.line) == (ModelChoice("logistic", {"C": 10}), Line(1, 0, -2))
    assert scene.pins == (Pin(ModelChoice("bayes")),)
    assert first.document.view == View(Bounds(-2, 4, -1, 5), None, hidden, (1, 1))
    assert (first.selection, first.page, first.training_step) == ((2,), "training", 2)
    training = TrainingChoices("single", 0.5, "squared_error", "line", 3, 8)
    assert first.panel == PanelSettings(plot="landscape", slice="w1-b", shift=(0.5, 0.25), training=training)

    points = second.document.scene.points
    assert (len(points), points.class_sizes.tolist(), points.training.X.mean(axis=0).tolist()) == (4, [1, 1], [0, 0])
    assert (second.page, second.panel) == ("plots", PanelSettings(plot="confusion"))


def test_every_change_that_version_2_adds():
    first, second = setups("version_2_every_key")
    scene = first.document.scene
    assert (scene.points.weights.tolist(), scene.choice) == ([1, 2, 12], ModelChoice("soft", {}, "ovr"))
    assert (scene.notes, scene.labels) == ((Note("far", point=2),), (LabelEdit("L1", "top"),))
    assert first.document.view == replace(View(), machine=Machine(2), camera=Camera(lift=0.5))
    assert first.panel == PanelSettings(plot="validation", parameter="C", folds=3, fold_seed=7, fold=2)
    assert (second.document.scene.threshold, second.document.scene.alpha) == (0.5, (0.25, 0.25))
    assert (second.page, second.panel) == ("maths", PanelSettings(maths="alpha"))


@pytest.mark.parametrize("name", ["version_1", "version_2"])
def test_a_sample_keeps_its_words_and_its_tasks(name):
    path = TESTS / "lessons" / f"{name}.margin-lesson"
    written, lesson = json.loads(path.read_bytes()), read_lesson(path)
    assert lesson.title == written["title"]
    for record, step in zip(written["steps"], lesson.steps, strict=True):
        assert (step.title, step.text) == (record.get("title", ""), record.get("text", ""))
        assert json.loads(msgspec.json.encode(step.task)) == record.get("task")
