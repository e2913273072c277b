"""Many classes and weights from a file to the report, and the edits that make them."""

import csv
import json

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file

import margin_gui
from margin_gui.cli import main
from margin_gui.core import edits
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.generators import generate
from margin_gui.core.points import Machine

POINTS = generate("blobs", 30, 0.8)
KINDS, WEIGHTS = np.array(["oak", "ash", "elm"])[POINTS.class_numbers], np.arange(30) % 4


@pytest.fixture
def fit(tmp_path, capsys):
    def run(*flags, labels=KINDS, weights=WEIGHTS):
        rows = (f"{x1},{x2},{s},{kind}\n" for (x1, x2), s, kind in zip(POINTS.X, weights, labels, strict=True))
        (tmp_path / "a.csv").write_text("a,b,s,kind\n" + "".join(rows))
        status = main(["fit", str(tmp_path / "a.csv"), "--weight", "s", "--json", *map(str, flags)])
        out, err = capsys.readouterr()
        return err if status else json.loads(out)

    return run


@pytest.mark.parametrize("model", ["soft", "logistic", "kernel", "bayes"])
def test_the_command_python_and_the_exports_describe_one_classifier(fit, tmp_path, model):
    exports = ("--export", tmp_path / "b.csv", "--export", tmp_path / "b.libsvm")
    found = fit("--model", model, "--class-weight", "oak=3", "--folds", 3, *exports)
    same = {"model": model, "weights": WEIGHTS, "class_weight": {"oak": 3}}
    assert found["classes"] == ["ash", "elm", "oak"]
    assert found["predicted"] == margin_gui.fit(POINTS.X, KINDS, **same).predicted.tolist()
    assert found["cross_validation"]["error"] == margin_gui.cross_validate(POINTS.X, KINDS, folds=3, **same).error
    assert len(found.get("machines", [])) == (3 if model in ("soft", "kernel") else 0)
    rows = list(csv.DictReader((tmp_path / "b.csv").read_text("utf-8-sig").splitlines()))
    assert [found["classes"][int(row["predicted"])] for row in rows] == found["predicted"]
    assert [(row["class_name"], int(row["point_weight"])) for row in rows] == list(zip(KINDS, WEIGHTS, strict=True))
    assert load_svmlight_file(str(tmp_path / "b.libsvm"))[1].tolist() == [int(row["label"]) for row in rows]


def test_two_chosen_classes_have_a_threshold_and_an_auc(fit):
    found = fit("--classes", "oak,ash", "--gamma", "scale", "--threshold", -0.9)
    assert (found["n"], found["classes"]) == (20, ["ash", "oak"])
    assert found["predicted"] == ["oak" if f >= -0.9 else "ash" for f in found["f"]]
    assert (
        found["auc"]
        == margin_gui.fit(
            POINTS.X[KINDS != "elm"], KINDS[KINDS != "elm"], weights=WEIGHTS[KINDS != "elm"], gamma="scale"
        ).auc
    )
    assert fit(labels=POINTS.class_numbers)["classes"] == ["0", "1", "2"]


def test_bad_classes_and_weights_are_explained(fit):
    assert "more than 8 classes" in fit(labels=[f"kind {i % 9}" for i in range(30)])
    assert "line 2 is “-1”" in fit(weights=WEIGHTS - 1)
    assert "Every weight is 0" in fit("--C", 1, weights=0 * WEIGHTS)
    assert "no class “fir”" in fit("--class-weight", "fir=2")
    assert "at least two" in fit("--classes", "oak")
    assert "“ash” has 10" in fit("--folds", 11)
    assert "two classes" in fit("--threshold", 1)


@pytest.mark.parametrize(
    ("example", "line"), [("iris-3", "Setosa: w = ("), ("penguins-3", "Gentoo (+1) against Adélie")]
)
def test_the_report_names_the_classes(capsys, example, line):
    assert main(["fit", "--example", example, "--hold-out", "0.2", "--folds", "5"]) == 0
    assert line in capsys.readouterr().out


def test_classes_and_weights_outlive_every_edit():
    scene = edits.set_class_weight(edits.set_weights(seven_points(), [0], 3), (2, 5))
    scene = edits.add_points(edits.add_class(scene, "new"), [(9, 9)], 2)
    scene = edits.standardise(edits.move_points(edits.flip_labels(scene, [6]), [1], (0, 0)))
    assert scene.points.y.tolist() == [0, 0, 0, 0, 1, 1, 2, 2]
    assert scene.points.weights.tolist() == [6, 2, 2, 2, 5, 5, 1, 1]
    with pytest.raises(InputError, match="already called"):
        edits.rename_class(scene, 0, "new")
    scene = edits.remove_class(scene, 1)
    assert (scene.points.y.tolist(), scene.points.class_weight) == ([-1, -1, -1, -1, 1, 1], (2, 1))
    assert scene.class_names == ("−1", "new")
    with pytest.raises(InputError, match="2 to 8"):
        edits.remove_class(scene, 0)
    for _ in range(6):
        scene = edits.add_class(scene)
    assert len(set(scene.class_names)) == 8
    with pytest.raises(InputError, match="2 to 8"):
        edits.add_class(scene)


def test_a_machine_is_an_ordinary_scene():
    scene = EXAMPLES["iris-3"].scene()
    pair, two = scene.machine(Machine(2, 1)), EXAMPLES["iris"].scene()
    assert pair.names == two.names
    assert np.array_equal(pair.points.y, two.points.y)
    assert np.array_equal(scene.points.X[scene.points.machine_rows(Machine(2, 1))], two.points.X)
    assert scene.machine(Machine(0)).class_names == ("≠ Setosa", "Setosa")


def test_many_classes_may_stand_in_the_first_column(tmp_path, capsys):
    path = tmp_path / "trees.csv"
    path.write_text("kind,height,girth\noak,1,2\nash,2,5\nelm,3,1\noak,4,7\n")
    assert main(["fit", str(path), "--model", "soft", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["classes"] == ["ash", "elm", "oak"]


@pytest.mark.parametrize("threshold", [10**400, -(10**400), float("nan")], ids=["huge", "negative", "nan"])
def test_a_threshold_out_of_range_is_refused(threshold):
    with pytest.raises(InputError, match="threshold"):
        margin_gui.fit([(0, 0), (1, 1)], [0, 1], threshold=threshold)


def test_render_draws_the_machine_that_is_named(qt, tmp_path, capsys):
    path = tmp_path / "machine.svg"
    command = ["render", "--example", "iris-3", "--model", "soft", "-o", str(path), "--machine"]
    assert main([*command, "versicolor,virginica"]) == 0
    assert all(name in path.read_text(encoding="utf-8") for name in ("Virginica (+1)", "Versicolor (−1)"))
    assert main([*command, "setosa", "--multiclass", "ovr", "--line", "1,1,-3"]) == 0
    assert "Setosa (+1)" in path.read_text(encoding="utf-8")
    for flags, reason in (
        ("setosa", "takes two classes"),
        ("oak,ash", "no class"),
        ("0,1 --model bayes", "ovo or ovr"),
    ):
        assert main([*command, *flags.split()]) == 2
        assert reason in capsys.readouterr().err


def test_classes_are_chosen_from_an_example(capsys):
    assert main(["fit", "--example", "iris-3", "--classes", "virginica,versicolor", "--model", "soft"]) == 0
    chosen = capsys.readouterr().out
    assert main(["fit", "--example", "iris"]) == 0
    assert chosen == capsys.readouterr().out
    for names, message in (("setosa", "at least two"), ("setosa,rose", "no class “rose”")):
        assert main(["fit", "--example", "iris-3", "--classes", names]) != 0
        assert message in capsys.readouterr().err
