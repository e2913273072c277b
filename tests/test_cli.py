import json
import math
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from margin_gui.cli import main
from margin_gui.core.examples import seven_points
from margin_gui.core.geometry.line import Line
from margin_gui.core.scene import Document, ModelChoice, Pin, Scene
from margin_gui.files.opening import ImportChoices
from margin_gui.models.registry import MODELS, PARAMETERS
from tests.scene_files import save_document

ROOT = Path(__file__).parents[1]
CASES = json.loads((ROOT / "tests/models/cases.json").read_text(encoding="utf-8"))
SEVEN = "1,1,-1\n2,1,-1\n3,1,-1\n4,1,-1\n5,2,1\n3,4,1\n5,5,1\n"


@pytest.fixture
def seven(tmp_path):
    path = tmp_path / "seven.csv"
    path.write_text(SEVEN)
    return str(path)


@pytest.fixture
def answer(capsys):
    def fit(*words):
        assert main(["fit", "--json", *words]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))

    return fit


def test_the_seven_points_and_a_line(answer, seven):
    result = answer(seven, "--line", "-1,-2,6")
    assert (result["status"], result["n"], result["w"], result["b"]) == ("optimal", 7, [1, 1], -6)
    assert (result["support"], result["touching"], result["errors"]) == ([3, 4], [3, 4, 5], 0)
    assert result["gap"] == pytest.approx(math.sqrt(2))
    assert result["line"]["f"] == [3, 2, 1, 0, -3, -5, -9]
    assert result["line"]["errors"] == 7
    assert result["line"]["objective"] is None  # infinite


def test_the_answer_says_which_class_is_plus_one(answer, seven):
    result = answer(seven, "--positive", "-1")
    assert (result["w"], result["positive"], result["negative"]) == ([-1, -1], "-1", "1")
    Path(seven).write_text("1,2,a\n3,4,b\n5,6,c\n")
    assert answer(seven, "--positive", "a")["negative"] == "the rest"


@pytest.mark.parametrize("model", [name for name, model in MODELS.items() if model.uses_labels])
@pytest.mark.parametrize("shape", ["separable", "xor"])
def test_every_model_answers_both_ways(answer, capsys, model, shape):
    words = ["--generate", shape, "--size", "30", "--model", model, "--hold-out", "0.2", "--line", "1,0,0"]
    if model not in ("hard", "perceptron", "bayes", "nu"):
        words += ["--C", "inf"]
    result = answer(*words)
    assert main(["fit", *words]) == 0
    assert f"Status             {result['status']}" in capsys.readouterr().out
    assert result["line"]["test"]["n"] == len(result["held_out"]) == 6
    assert ("f" in result) == ("errors" in result)


@pytest.mark.parametrize(("flags", "model"), [("--C 10", "soft"), ("--gamma 2", "kernel"), ("--degree 2", "kernel")])
def test_the_options_choose_the_model(answer, seven, flags, model):
    assert answer(seven, *flags.split())["model"] == model


def test_the_report_goes_to_output_and_the_notes_to_error(seven, capsys):
    assert main(["fit", seven, "--seed", "2"]) == 0
    out, err = capsys.readouterr()
    assert "x₁ + x₂ − 6 = 0" in out
    assert "Support vectors    2: (4, 1) (5, 2)" in out
    assert err.splitlines() == [
        "Classes from column 3: +1 is “1”, −1 is “-1”.",
        "--seed has no effect without --generate, --hold-out or --folds.",
    ]


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("a.margin", "--x 1"),
        ("seven.csv", "--sheet 2"),
        ("seven.csv", "--seed 3"),
        ("seven.csv", "--degree 2 --kernel rbf"),
    ],
)
def test_a_flag_without_effect_is_named(seven, tmp_path, capsys, name, flags):
    save_document(tmp_path / "a.margin", Document(seven_points()))
    assert main(["fit", str(tmp_path / name), *flags.split()]) == 0
    assert f"{flags.split()[0]} has no effect" in capsys.readouterr().err


def test_a_guessed_encoding_is_told_with_its_flag(tmp_path, capsys):
    (tmp_path / "a.csv").write_bytes(f"密度,含糖率,好瓜\n{SEVEN}".encode("gbk"))
    assert main(["fit", str(tmp_path / "a.csv")]) == 0
    assert "as GBK. If the names look wrong, name another encoding with --encoding." in capsys.readouterr().err


def test_flags_override_a_scene_and_leave_the_rest(answer, tmp_path):
    path = tmp_path / "a.margin"
    pins = (Pin(ModelChoice("hard"), Line(4, 7, -28), "Trial"),)
    save_document(
        path, Document(Scene(seven_points().points, ModelChoice("soft", {"C": 5}), Line(1, 2, -6), pins=pins))
    )
    result = answer(str(path), "--model", "logistic")
    assert (result["model"], result["options"], result["line"]["w"]) == ("logistic", {"C": 5}, [1, 2])
    assert [(pin["label"], pin["b"]) for pin in result["pins"]] == [("Trial", -28)]
    result = answer(str(path), "--C", "1/2", "--pin", "kernel:C=inf,gamma=2", "--pin", "bayes")
    assert result["options"] == {"C": 0.5}
    assert [pin["model"] for pin in result["pins"]] == ["kernel", "bayes"]
    assert result["pins"][0]["options"].items() >= {"C": "inf", "gamma": 2}.items()


def test_held_out_points_are_seeded_and_scored(answer):
    words = ["--example", "iris", "--hold-out", "30%", "--standardise"]
    result = answer(*words)
    test = result["test"]
    assert (result["training"]["n"], test["n"]) == (70, 30)
    assert test["accuracy"] == (test["true_positives"] + test["true_negatives"]) / 30
    assert result == answer(*words)
    assert result["held_out"] != answer(*words, "--seed", "1")["held_out"]


def test_exports_are_written(answer, seven, tmp_path):
    answer(seven, "--export", str(tmp_path / "a.tex"), "--export", str(tmp_path / "a.libsvm"))
    assert (tmp_path / "a.tex").read_text() == "x_1 + x_2 - 6 = 0"
    assert (tmp_path / "a.libsvm").read_text().startswith("-1 1:1 2:1\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fit", "needs a FILE"),
        ("fit --example iris --modle soft", "There is no option --modle. Is it --model?"),
        ("fit FILE --c 1", "Is it --C?"),
        ("fit FILE -C 1", "Is it --C?"),
        ("fit iris", "write --example iris"),
        ("rendr FILE", "no command or file “rendr”. Is it render?"),
        ("help", "Is it --help?"),
        ("render --width 8 -o a.pdf", "such as 8cm"),
        ("fit nothing.csv", "nothing.csv could not be read"),
        ("fit FILE --x height", "seven.csv: There is no column “height”"),
        ("fit FILE --model forest", "--model"),
        ("fit FILE --C -1", "C must be a number from"),
        ("fit FILE --model hard --kernel rbf", "kernel"),
        ("fit FILE --C nan", "not a number"),
        ("fit FILE --line 1,2", "three numbers"),
        ("fit FILE --line 0,0,1", "no line"),
        ("fit FILE --pin soft:k=1", "no option"),
        ("fit FILE --hold-out 2", "from 0 to 1"),
        ("fit FILE --seed -1", "a seed"),
        ("fit FILE --size 5", "go with --generate"),
        ("fit FILE --example iris", "not allowed"),
        ("fit FILE --separator ab", "one character"),
        ("fit FILE --decimal x", "choose from point"),
        ("fit FILE --export a.doc", "must end in one of"),
        ("fit FILE --export FILE", "would overwrite"),
        ("fit --example iris --x 1", "need a FILE"),
        ("fit --generate xor --size 30000 --model kernel", "xor: Kernel SVM takes at most"),
        ("render FILE", "-o/--output"),
        ("--colour red", "There is no option --colour"),
    ],
)
def test_bad_input_gets_status_2_and_one_message(seven, capsys, words, cause):
    assert main([seven if word == "FILE" else word for word in words.split()]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert len(err.splitlines()) == 1
    assert cause in err


def test_help_lists_every_option_and_version_names_the_program(capsys):
    assert main(["fit", "--help"]) == main(["--help"]) == main(["--version"]) == 0
    out = capsys.readouterr().out
    assert all(f"--{name} " in out for name in PARAMETERS)
    assert out.splitlines()[-1].startswith("Margin")


def test_the_window_gets_the_file_and_the_flags(monkeypatch):
    calls = []
    app = SimpleNamespace(run_window=lambda *arguments: calls.append(arguments) or 5)
    monkeypatch.setitem(sys.modules, "margin_gui.ui.app", app)
    assert main(["later.csv", "--label", "3", "--model", "soft", "--lang", "zh"]) == 5
    path, choices, adjust, language = calls[0]
    assert (path, choices, language) == (Path("later.csv"), ImportChoices(label="3"), "zh")
    assert adjust(Document(seven_points())).scene.choice.name == "soft"


@pytest.mark.parametrize(("model", "word"), [("nu", b"nu = 0.5"), ("svr", b"epsilon = 0.1"), ("one-class", b"rho")])
def test_greek_is_spelt_out_in_a_windows_pipe(model, word):
    command = [
        sys.executable,
        "-c",
        "from margin_gui.cli import main; main()",
        "fit",
        "--example=iris",
        "--model",
        model,
    ]
    done = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert word in done.stdout and b"\\u" not in done.stdout


def test_fit_loads_no_qt_and_suits_an_ascii_console(seven):
    command = [sys.executable, "-X", "importtime", str(ROOT / "main.py"), "fit", seven]
    done = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"x1 + x2 - 6 = 0" in done.stdout
    assert b"numpy" in done.stderr
    assert not any(name in done.stderr for name in (b"PySide6", b"pyqtgraph", b"calamine"))


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, str(ROOT / "main.py"), "fit", "--example", "iris", "--json"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_worked_cases(answer, tmp_path, case):
    path = tmp_path / "case.csv"
    path.write_text("".join("{},{},{}\n".format(*point) for point in case["points"]))
    flags = [f"--{name}={str(value).strip('[]')}" for name, value in case["options"].items()]
    result, expected = answer(str(path), *flags), dict(case["expect"])
    assert result["status"] == expected.pop("status")
    for found, wanted in ((result.get("line"), expected.pop("line", {})), (result, expected)):
        for name, value in wanted.items():
            assert found[name] == pytest.approx(value, rel=2e-6), name


@pytest.mark.skipif(sys.platform == "win32", reason="A link needs a privilege there.")
@pytest.mark.parametrize("words", [["fit", "--export", "out.csv"], ["render", "-o", "out.png"]])
def test_a_link_to_itself_is_bad_input(qt, tmp_path, capsys, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    Path("loop.csv").symlink_to("loop.csv")
    assert main([*words, "loop.csv"]) == 2
    assert "loop.csv could not be read" in capsys.readouterr().err


def test_trouble_with_a_lesson_names_the_lesson(qt, tmp_path, capsys):
    assert main(["render", "--lesson", "logit", "--sweep", "gamma", "-o", str(tmp_path / "out.gif")]) == 2
    assert capsys.readouterr().err.startswith("margin-gui: logit: Logistic regression has no gamma")


@pytest.mark.parametrize("settings", [{"options": {"k" * 10**5: 1}}, {"options": {"a\nb": 1}}, {"a\nb": 1}])
def test_an_odd_key_gets_one_short_line(tmp_path, capsys, settings):
    path = tmp_path / "odd.margin"
    path.write_text(json.dumps({"format": "margin-scene", "version": 1, "points": []} | settings))
    assert main(["fit", str(path)]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert len(message.removeprefix(f"margin-gui: {path}: ")) < 200
