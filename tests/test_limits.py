"""Each input is taken at its limit, and refused past it by every way in, in words that name the limit."""

import json
import tracemalloc

import numpy as np
import pytest

import margin_gui
from margin_gui.cli import main
from margin_gui.core.errors import InputError
from margin_gui.files.scenes.scene_file import decode_json
from margin_gui.files.scenes.scene_record import SceneRecord, from_record
from margin_gui.lessons.lesson import decode_lesson

POINTS = [[1, 1, -1], [2, 1, -1], [5, 2, 1], [3, 4, 1]]
X = np.random.default_rng(0).normal(size=(2002, 2))
Y = np.resize([1, -1], len(X))


def notes(count, text="a"):
    return {"notes": [{"text": text, "at": [1, 1]}] * count}


def in_a_scene(settings):
    return from_record(decode_json(json.dumps({"points": POINTS, **settings}).encode(), SceneRecord))


def in_a_lesson(settings):
    key = "scene" if "class_count" in settings else "set"
    step = {"scene": {"points": POINTS}} | {key: settings}
    return decode_lesson(json.dumps({"format": "margin-lesson", "version": 2, "title": "T", "steps": [step]}).encode())


@pytest.mark.parametrize("read", [in_a_scene, in_a_lesson])
@pytest.mark.parametrize(
    ("settings", "limit", "beyond", "words"),
    [
        (notes, 200, 201, "at most 200 notes"),
        (lambda n: {"labels": [{"name": str(i)} for i in range(n)]}, 200, 201, "at most 200 notes, and as many"),
        (lambda n: notes(1, "a" * n), 300, 301, "at most 300 characters"),
        (lambda n: notes(1, "$a$ " * n), 8, 9, "at most 8 formulas"),
        (lambda n: notes(n, "$a$"), 100, 101, "and a scene 100"),
        (lambda w: {"weights": [1, 1, 1, w]}, 1e12, 1.1e12, "from 1e-12 to 1e12"),
        (lambda w: {"class_weight": [1, w]}, 1e-12, 9e-13, "from 1e-12 to 1e12"),
        (lambda n: {"class_count": n, "points": []}, 8, 9, "2 to 8 classes"),
    ],
)
def test_in_a_file(read, settings, limit, beyond, words):
    assert read(settings(limit))
    with pytest.raises(InputError, match=words):
        read(settings(beyond))


def test_the_folds_of_a_lesson():
    assert in_a_lesson({"panel": {"folds": 1000}}).steps[0].setup.panel.folds == 1000
    with pytest.raises(InputError, match="from 2 to 1000"):
        in_a_lesson({"panel": {"folds": 1001}})


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("render -o a.svg" + " --note a@1,1" * 201, "at most 200 notes"),
        (f"render -o a.svg --note {'a' * 301}@1,1", "at most 300 characters"),
        (f"render -o a.svg --relabel gap:{'a' * 301}", "at most 300 characters"),
        (f"render -o a.svg --panels C={'1,' * 26}", "at most 25 panels"),
        ("render -o a.svg" + " absent.csv" * 26, "at most 25 panels"),
        ("render -o a.svg --example moons --model soft --subject validation --folds 1001", "from 2 to 1000"),
        ("fit --example moons --folds 1000000000", "from 2 to 1000"),
        ("fit --example iris-3 --class-weight Setosa=1e13", "from 1e-12 to 1e12"),
        ("fit nine.csv --label k --classes a,b --weight w --model soft", "from 1e-12 to 1e12"),
        ("fit nine.csv --x x --y y --label k", "more than 8 classes"),
    ],
    ids=lambda text: text[:50],
)
def test_on_the_command_line(qt, tmp_path, monkeypatch, capsys, command, words):
    monkeypatch.chdir(tmp_path)
    rows = (f"{i},{i % 4},1e13,{name}\n" for i, name in enumerate("abcdefghi" * 2))
    (tmp_path / "nine.csv").write_text("x,y,w,k\n" + "".join(rows))
    assert main(command.split()) == 2
    assert words in capsys.readouterr().err
    assert not (tmp_path / "a.svg").exists()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: margin_gui.fit(X, np.arange(len(X)) % 9), "2 to 8 classes"),
        (lambda: margin_gui.fit(X, Y, C=1, weights=np.full(len(X), 1e13)), "from 1e-12 to 1e12"),
        (lambda: margin_gui.fit(X, Y, C=1, class_weight={1: 1e13}), "from 1e-12 to 1e12"),
        (lambda: margin_gui.cross_validate(X, Y, C=1, folds=1001), "from 2 to 1000"),
        (lambda: margin_gui.cross_validate(X, Y, C=1, folds=np.arange(len(X)) // 2), "from 2 to 1000"),
        (lambda: margin_gui.cross_validate(X, Y, C=[1] * 41, gamma=[1] * 61), "1 to 2,500"),
        (lambda: margin_gui.fit(X, Y, C=1).figure(note=["a@1,1"] * 100_000), "at most 200"),
    ],
)
def test_in_python(call, words):
    with pytest.raises(InputError, match=words):
        call()


def test_many_folds_of_many_points_are_not_all_held_at_once():
    many = np.tile(X, (12, 1))
    tracemalloc.start()
    search = margin_gui.cross_validate(many, np.tile(Y, 12), "bayes", folds=100)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert search.fold_errors.shape == (100,) and not np.isnan(search.error)
    assert peak < 30 * many.nbytes
