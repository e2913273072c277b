"""Margin as a Python program or a notebook uses it: `fit.figure` and `show`."""

import io
import os
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from sklearn.datasets import make_blobs, make_moons

import margin_gui
from margin_gui import InputError
from margin_gui.cli import main
from margin_gui.cli.keywords import figure_bytes, render_flags
from margin_gui.core import edits
from margin_gui.core.examples import seven_points
from margin_gui.core.geometry.line import Line
from margin_gui.models.registry import MODELS
from margin_gui.notebook.own_process import in_own_process

ROOT = Path(__file__).parents[1]
SEVEN = seven_points().points
BLOBS = {count: make_blobs(60, centers=count, cluster_std=0.4, random_state=0) for count in (2, 3)}


class Frame:
    """As much of a data frame as Margin uses."""

    def __init__(self, columns):
        self.columns, self._values = list(columns), np.column_stack(list(columns.values()))

    def __array__(self, dtype=None, copy=None):
        return self._values


def words(svg):
    return re.findall(r">([^<>]*\w[^<>]*)</text>", svg.decode())


@pytest.mark.parametrize("count", BLOBS)
@pytest.mark.parametrize("model", MODELS)
def test_every_model_takes_words_and_draws_itself(qt, model, count):
    X, numbers = BLOBS[count]
    y = np.array(["ash", "elm", "oak"])[numbers]
    fit = margin_gui.fit(Frame({"girth": X[:, 0], "height": X[:, 1]}), y, model)
    assert fit.status == "optimal"
    assert len(repr(fit)) < 300
    drawn = " ".join(words(figure_bytes(pickle.loads(pickle.dumps(fit)), [], "svg")))
    assert "girth" in drawn
    assert "height" in drawn
    if MODELS[model].uses_labels:
        assert (fit.predict(X) == y).mean() > 0.95
        assert all(name in drawn for name in y)
    if MODELS[model].has_probability:
        assert (fit.classes[fit.probability(X).argmax(axis=1)] == fit.predict(X)).all()


@pytest.mark.parametrize("count", BLOBS)
def test_columns_are_matched_by_name(count):
    X, y = BLOBS[count]
    fit = margin_gui.fit(Frame({"a": X[:, 0], "b": X[:, 1]}), y, "logistic")
    assert np.array_equal(fit.decision(Frame({"b": X[:, 1], "a": X[:, 0]})), fit.decision(X))


def test_a_figure_is_the_command_lines(qt, tmp_path):
    fit = margin_gui.fit(SEVEN.X, SEVEN.y, C=2, threshold=0.5)
    figure = fit.figure(preset="paper", dpi=100, grey=True, hide=["grid", "sides"], line=(-4, -7, 28), title="-A, b")
    figure.save(tmp_path / "python.png")
    flags = "--C 2 --threshold 0.5 --preset paper --dpi 100 --grey --hide grid,sides --line -4,-7,28"
    assert main(["render", *flags.split(), "--title=-A, b", "-o", str(tmp_path / "command.png")]) == 0
    assert np.array_equal(Image.open(tmp_path / "python.png"), Image.open(tmp_path / "command.png"))
    data, metadata = figure._repr_mimebundle_(include=None, exclude=None)
    assert Image.open(io.BytesIO(data["image/png"])).width == round(12 / 2.54 * 100)
    assert metadata["image/png"]["width"] == pytest.approx(12 / 2.54 * 96, abs=1)


def test_the_fit_itself_is_drawn_and_not_solved_again(qt):
    fit = margin_gui.fit(SEVEN.X, SEVEN.y, "logistic")
    other = replace(fit, classifier=Line.of((0, 1), -3), f=SEVEN.X[:, 1] - 3)
    assert figure_bytes(other, [], "png") != figure_bytes(fit, [], "png")


def test_panels_notes_and_style_are_options_too(qt):
    fit = margin_gui.fit(*make_moons(40, noise=0.2, random_state=0), "kernel")
    options = {"panels": {"gamma": np.array([0.1, 1]), "C": [1, 100]}, "panel_title": ["P, 1", "Q", "R", "S"]}
    flags = render_flags(options | {"note": "here@0,0", "bounds": (-2, 3, -1, 2), "font_size": 9, "no_letters": True})
    drawn = words(figure_bytes(fit, flags, "svg"))
    assert {"P, 1", "Q", "R", "S"} <= set(drawn)
    assert drawn.count("here") == 4


def test_a_dict_renames_classes_and_labels(qt):
    fit = margin_gui.fit([(3, 3), (4, 3), (1, 1)], [1, 1, 0], "hard")
    flags = render_flags({"class_name": {1: "spam, mostly", 0: "ham"}, "relabel": {"L1": "upper"}})
    assert {"spam, mostly (+1)", "ham (−1)", "upper"} <= set(words(figure_bytes(fit, flags, "svg")))


@pytest.mark.parametrize("format", ["svg", "gif"])
def test_a_plot_of_two_classes_names_the_option_that_picks_them(qt, format):
    fit = margin_gui.fit([(3, 3), (4, 0), (1, 1)], ["a", "b", "c"], "kernel")
    with pytest.raises(ValueError, match=r"Choose a machine to see it. \(The option is machine"):
        figure_bytes(fit, render_flags({"subject": "space"}), format)


def test_keywords_become_flags():
    options = {"class_weight": {"a,b": 2, "c": 1}, "pin": ["soft:C=1", "bayes"], "grey": False, "title": None}
    assert render_flags(options) == ['--class-weight="a,b=2",c=1', "--pin=soft:C=1", "--pin=bayes"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"titel": "A"}, "no option titel. Is it title"),
        ({"xlabel": "A"}, "Is it x_name"),
        ({"example": "moons"}, "no option example"),
        ({"grey": "no"}, "True or False"),
        ({"preset": "poster"}, "invalid choice"),
    ],
)
def test_a_bad_option_is_refused_at_once(options, message):
    with pytest.raises(InputError, match=message):
        margin_gui.fit(SEVEN.X, SEVEN.y).figure(**options)


def test_refusals_and_notes_reach_the_caller(tmp_path):
    fit = margin_gui.fit(*make_moons(random_state=0), "kernel")
    with pytest.raises(InputError, match="is no layer"):
        fit.figure(hide="nothing").save(tmp_path / "a.svg")
    with pytest.raises(InputError, match=r'^azimuth, .* and edge_on go with subject="space"\.$'):
        fit.figure(zoom=2).save(tmp_path / "a.svg")
    assert not list(tmp_path.iterdir())
    with pytest.warns(UserWarning, match="no effect on two classes"):
        fit.figure(multiclass="ovr").save(tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_figures_share_a_process_that_keeps_nothing_of_the_last(tmp_path, monkeypatch):
    fit = margin_gui.fit(*BLOBS[2], "kernel")
    child = in_own_process(os.getpid, shared=True)
    monkeypatch.chdir(tmp_path)
    Path("near.csv").write_text("0,0,no\n1,1,yes\n")
    fit.figure().save("first.svg")
    with pytest.warns(UserWarning, match="类别"):
        fit.figure(lang="zh", textbook=True, panels="file=near.csv,near.csv").save("other.svg")
    fit.figure().save("again.svg")
    first, other, again = (words(Path(f"{name}.svg").read_bytes()) for name in ("first", "other", "again"))
    assert first == again
    assert "yes" in " ".join(other)
    assert in_own_process(os.getpid, shared=True) == child != in_own_process(os.getpid)


def test_a_shared_process_that_dies_is_replaced():
    with pytest.raises(RuntimeError, match=r"(?s)status 1 .*out of luck"):
        in_own_process(sys.exit, "out of luck", shared=True)
    assert in_own_process(abs, -1, shared=True) == 1


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda n: in_own_process(abs, -n, shared=True), range(6))) == list(range(6))


def test_the_callers_process_stays_as_it_was(tmp_path):
    program = """
import gc, os, signal, sys, threadpoolctl, margin_gui
from margin_gui.core.i18n import language
def state():
    hooks = sys.excepthook, signal.getsignal(signal.SIGINT), sys.getswitchinterval()
    return hooks, gc.isenabled(), gc.get_freeze_count(), threadpoolctl.threadpool_info(), dict(os.environ), language()
fit = margin_gui.fit([(0, 0), (1, 1)], ["no", "yes"])
before = state()
fit.figure(subject="window", lang="zh").save("window.png")
try:
    margin_gui.show([(0, 0), (1, 1)], ["no", "yes"])
except margin_gui.InputError as error:
    print(error)
assert state() == before and "PySide6" not in sys.modules
"""
    if sys.platform != "linux":
        pytest.skip("only Linux can lack a display")
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, cwd=tmp_path, env=bare | {"PYTHONPATH": str(ROOT)}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "There is no display" in done.stdout
    assert Image.open(tmp_path / "window.png").width > 1000


def add_a_class(scene):
    scene = edits.add_class(scene, "new")
    return edits.add_points(scene, [(9, 9)], scene.points.class_count - 1)


@pytest.mark.parametrize(
    ("y", "edit", "expected"),
    [
        ([-1, 1, 1], lambda scene: edits.flip_labels(scene, [0]), [1, 1, 1]),
        ([True, False, True], lambda scene: edits.flip_labels(scene, [0]), [False, False, True]),
        ([0.5, 2.0, -3.0], lambda scene: edits.remove_class(scene, 0), [0.5, 2.0]),
        (["a", "b", "c"], lambda scene: edits.remove_class(scene, 1), ["a", "c"]),
        (["a", "b", "a"], add_a_class, ["a", "b", "a", "new"]),
        (["a", "b", "a"], lambda scene: edits.rename_class(scene, 0, "zebra"), ["zebra", "b", "zebra"]),
        ([0, 7, 0], add_a_class, [0, 7, 0, 8]),
        ([-1, 1, 1], add_a_class, [-1, 1, 1, 2]),
        ([0, 7, 0], lambda scene: edits.rename_class(scene, 0, "zero"), [0, 7, 0]),
        ([0, 7, 0], edits.clear, []),
    ],
)
def test_edited_points_come_back_in_the_callers_labels(monkeypatch, y, edit, expected):
    monkeypatch.setattr("margin_gui.api.in_own_process", lambda _, scene: edit(scene))
    X, labels = margin_gui.show(Frame({"a": [0, 1, 2], "b": [3, 5, 4]}), y)
    assert labels.tolist() == expected
    assert labels.dtype.kind == np.array(y).dtype.kind
    assert X.columns == ["a", "b"]
    assert np.shape(X) == (len(expected), 2)


def test_the_manuals_figures_are_drawn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("margin_gui.api.in_own_process", lambda _, scene: scene)
    pages = ("guides/use-python-or-the-command-line.md", "reference/python.md")
    manual = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in pages)
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), {})
    assert (tmp_path / "moons.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("y", "options", "remedy"),
    [
        ([0, 1, 0, 1], {}, {"model": "soft"}),
        ([0, 1, 0, 2], {}, {"model": "kernel"}),
        ([0, 1, 0, 1], {"model": "perceptron"}, {"model": "soft"}),
        ([0, 1, 0, 1], {"kernel": "linear", "C": np.inf}, {"C": 1}),
        ([0, 0, 1, 1], {"model": "logistic", "C": np.inf}, {"C": 1}),
    ],
)
def test_a_fit_without_an_answer_says_what_to_pass(y, options, remedy):
    X = [(0, 0), (1, 1), (2, 2), (3, 3)]
    fit = margin_gui.fit(X, y, **options)
    [(name, value)] = remedy.items()
    words = f"{name}={value!r}".replace("'", '"')
    assert words in repr(fit)
    with pytest.raises(margin_gui.InputError, match=words):
        fit.predict(X)
    assert margin_gui.fit(X, y, **options | remedy).status == "optimal"


def test_pandas_objects_come_back_lined_up_with_their_table(monkeypatch):
    pandas = pytest.importorskip("pandas")

    def edit(scene):
        moved = scene.points.X.copy()
        moved[3] = 7, 7
        scene = replace(scene, points=scene.points.changed(X=moved))
        return add_a_class(edits.delete_points(scene, np.array([1])))

    monkeypatch.setattr("margin_gui.api.in_own_process", lambda _, scene: edit(scene))
    columns = {"a": range(5), "b": [3, 5, 4, 1, 2], "kind": pandas.Categorical(list("uvuvu"))}
    table = pandas.DataFrame(columns, index=[40, 10, 30, 20, 0])
    X, y = margin_gui.show(table[["a", "b"]], table["kind"])
    assert X.index.tolist() == y.index.tolist() == [40, 30, 20, 0, 41]
    assert X.loc[20].tolist() == [7, 7]
    assert (y.name, y.dtype, y.tolist()) == ("kind", "category", ["u", "u", "v", "u", "new"])
