"""Notes, formulas and changed labels: in edits, files, lessons, figures and on the command line."""

import json
import math
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from margin_gui.cli import main
from margin_gui.core import edits
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.generators import generate
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.notes import LabelEdit, Note, formulas_in
from margin_gui.core.scene import Document, Layer, ModelChoice, Pin, Scene, View
from margin_gui.core.steps import finish
from margin_gui.figures.canvas.picture import picture, picture_viewport, solved
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import Path as PathMark
from margin_gui.figures.marks.primitives import Text
from margin_gui.figures.marks.text import elided, wrapped
from margin_gui.figures.stage import Stage
from margin_gui.files.scenes.scene_file import encode_document, read_document
from margin_gui.lessons.lesson import decode_lesson, encode_lesson
from margin_gui.render.application import set_language
from margin_gui.render.text.formulas import formula_svg

pytestmark = pytest.mark.usefixtures("qt")
SIZE = 900, 600
TIED = replace(seven_points(), notes=(Note("free", (1, 4)), Note("five", (6, 3), point=4, arrow=True)))


def drawn(scene, view=None, **stage):
    return picture(finish(solved(Stage(scene, view or View(), **stage), *SIZE)), *SIZE)


def texts(figure):
    return {mark.text: mark for layer in figure.layers for mark in layer.marks if isinstance(mark, Text)}


def opened(**keys):
    file = json.loads(encode_document(Document(seven_points()))) | keys
    return finish(read_document(json.dumps(file).encode()))


def svg_of(tmp_path, *flags):
    assert main(["render", "-o", str(tmp_path / "a.svg"), *flags]) == 0
    return (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_a_tied_note_follows_its_point_through_every_edit():
    assert edits.move_points(TIED, np.array([4]), [(6, 1)]).notes == (TIED.notes[0], replace(TIED.notes[1], at=(7, 2)))
    assert edits.move_points(TIED, np.array([3]), [(6, 1)]).notes == TIED.notes
    fewer = edits.delete_points(TIED, np.array([0, 2, 6]))
    assert fewer.notes[1].tip(fewer.points.X) == (5, 2)
    assert edits.delete_points(TIED, np.array([4])).notes == TIED.notes[:1]
    fewer = edits.remove_class(edits.add_class(TIED), 0)
    assert fewer.notes[1].tip(fewer.points.X) == (5, 2)
    scaled, X = edits.standardise(TIED), TIED.points.X
    assert scaled.notes[0].at == pytest.approx(((1, 4) - X.mean(axis=0)) / X.std(axis=0))


def test_the_manuals_sample_opens_saves_and_is_drawn():
    manual = (Path(__file__).parents[1] / "docs/reference/scene-format.md").read_text(encoding="utf-8")
    scene = opened(**json.loads(re.findall("```json(.*?)```", manual, re.DOTALL)[-1])).scene
    again = finish(read_document(encode_document(Document(scene)))).scene
    assert (again.notes, again.labels) == (scene.notes, scene.labels)
    assert {"$f(x) > 0$", "A", "width 1.414", "L1"} <= texts(drawn(scene)).keys()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"notes": [{"text": "a", "at": [0, 0]}] * 201}, "at most 200 notes"),
        ({"notes": [{"text": "a" * 301, "at": [0, 0]}]}, "300 characters"),
        ({"notes": [{"text": "$a$ " * 9, "at": [0, 0]}]}, "8 formulas"),
        ({"notes": [{"text": "$a$ " * 8, "at": [0, 0]}] * 13}, "a scene 100"),
        ({"notes": [{"text": f"${'a' * 200}$", "at": [0, 0]}] * 11}, "2,000 characters"),
        ({"notes": [{"text": "a", "point": 7}]}, "Note 1: there is no such point"),
        ({"notes": [{"text": "a", "point": -1}]}, "no such point"),
        ({"notes": [{"text": "a"}]}, "needs a place"),
        ({"notes": [{"at": [0, 0]}]}, "neither words nor"),
        ({"notes": [{"at": [0, 0], "arrow": True}]}, "either"),
        ({"labels": [{"name": "w", "at": [1e101, 0]}]}, "1e100"),
        ({"labels": [{"name": "w"}] * 2}, "twice"),
    ],
)
def test_a_file_past_a_limit_is_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        opened(**keys)


def test_a_lesson_step_sets_notes_in_the_readers_language():
    first = {"example": "seven-points", "set": {"notes": [{"text": "here", "point": 3}]}}
    steps = [first, {"set": {"labels": [{"name": "w", "text": "normal"}]}}, {"set": {"points": [[0, 0, 1]]}}]
    data = json.dumps({"format": "margin-lesson", "version": 2, "title": "t", "steps": steps}).encode()
    lesson = decode_lesson(encode_lesson(decode_lesson(data)), str.upper)
    assert [step.setup.document.scene.texts for step in lesson.steps] == [["HERE"], ["HERE", "NORMAL"], ["NORMAL"]]


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_label_can_be_hidden_reworded_and_placed_in_any_language(example):
    scene = replace(EXAMPLES[example].scene(), pins=(Pin(ModelChoice("bayes"), label="pinned"),))
    stage = finish(solved(Stage(scene), *SIZE))
    viewport = picture_viewport(stage.view, scene.points, *SIZE)
    set_language("zh")
    names = {grip.owner for grip in picture(stage, *SIZE).grips}
    set_language("en")
    assert names and not re.search("[一-鿿]", "".join(names))
    for name in names:
        label = LabelEdit(name, "mine", viewport.point((400, 300)))
        figure = picture(replace(stage, scene=replace(scene, labels=(label,))), *SIZE)
        assert next(grip for grip in figure.grips if grip.owner == name).rect.centre == pytest.approx((400, 300))
        assert "mine" in texts(figure)
    figure = picture(
        replace(stage, scene=replace(scene, labels=tuple(LabelEdit(n, hidden=True) for n in names))), *SIZE
    )
    assert not names & {grip.owner for grip in figure.grips}


def test_a_hidden_label_leaves_its_line():
    def dashed(figure):
        return [m for m in figure.layers[1].marks if isinstance(m, PathMark) and m.stroke and m.stroke.width == 1.8]

    usual, hidden = drawn(seven_points()), drawn(edits.put_label(seven_points(), LabelEdit("L1", hidden=True)))
    assert "L1" in texts(usual) and "L1" not in texts(hidden)
    assert dashed(usual) == dashed(hidden) != []


def test_a_reworded_label_keeps_its_number_live():
    label = LabelEdit("gap")
    assert [label.template(text) for text in ("2/‖w‖ = 1.414", "Gap −12346 (overlap)")] == [
        "2/‖w‖ = #",
        "Gap # (overlap)",
    ]
    scene = replace(seven_points(), labels=(LabelEdit("gap", "width #"),))
    assert "width 1.000" in texts(drawn(replace(scene, line=Line(0, 1, -1.5))))


def test_a_concealed_answer_has_no_labels_to_show():
    scene = replace(seven_points(), labels=(LabelEdit("gap", "width #", (2, 3)),))
    assert not any("width" in text for text in texts(drawn(scene, concealed=True)))


def test_each_number_is_nearest_to_its_own_point():
    view, scene = View(hidden=View().hidden - {Layer.NUMBERS}), replace(seven_points(), notes=(Note("A", point=0),))
    spots = picture_viewport(view, scene.points, *SIZE).spots(scene.points.X)
    words = {mark.text: mark for mark in drawn(scene, view).layers[3].marks if isinstance(mark, Text)}
    assert [min(range(7), key=lambda row: math.dist(spots[row], words[n].spot)) for n in "A234567"] == [*range(7)]
    assert "1" not in words
    assert "no numbers above 100 points" in texts(drawn(Scene(generate("separable", 101)), view))


def test_prices_and_units_are_no_formulas_and_formulas_are_never_cut():
    assert not any(map(formulas_in, ["$5 and $10", "cost ($) by wage ($)", "US$/CA$", r"\$x\$"]))
    assert wrapped("so $a + b + c$ is it", 15, 30) == ["so", "$a + b + c$", "is it"]
    assert elided("$a + b$ and then $c + d + e + f + g$", 15, 150).count("$") == 2


def test_formulas_set_in_many_threads_come_out_the_same():
    formulas = [rf"\frac{{{letter}}}{{\mathcal{{{letter.upper()}}}}}" for letter in "abcdefghijklmnopqrstuvwx"]

    def typeset(latex):
        return formula_svg.__wrapped__(latex, "#000000", 20)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(typeset, formulas)) == list(map(typeset, formulas))


def test_in_an_svg_formulas_are_outlines_and_words_are_text(tmp_path):
    plain = svg_of(tmp_path)
    flags = ["--title", r"of $\alpha$", "--x-name", "$u_1$", "--class-name", "+1:$C$"]
    svg = svg_of(tmp_path, "--note", "<b>&amp; $x^2$ a@b@1,4->#5", *flags)
    words = "".join(text.text for text in ElementTree.fromstring(svg).findall(".//{*}text"))
    assert "<b>&amp;" in words and "a@b" in words and "$" not in words
    assert svg.count("<path") >= plain.count("<path") + 6 and "<image" not in svg


def test_a_vector_file_holds_no_words_that_are_out_of_view(tmp_path, capsys):
    notes = "--note", "secret@6.1,3->#5", "--note", "far@-1e9,3"
    svg = svg_of(tmp_path, *notes, "--hide-label", "support vector", "--bounds", "0,6,0,6")
    assert not re.search("secret|far|support", svg)
    assert "“far” is out of view" in capsys.readouterr().err


def test_render_tells_of_a_wrong_name_or_formula(tmp_path, capsys):
    assert r"$\nope$" in svg_of(tmp_path, "--note", r"$\nope$@1,4", "--relabel", "Gap:x")
    told = capsys.readouterr().err
    assert "not a known command" in told and "no label “Gap”" in told and "“gap”" in told


@pytest.mark.parametrize("flags", [["--note", "a"], ["--note", "a@1,x"], ["--note", "a@#8"], ["--relabel", "w"]])
def test_render_refuses_a_malformed_flag(tmp_path, flags):
    assert main(["render", "-o", str(tmp_path / "a.png"), *flags]) != 0
    assert not (tmp_path / "a.png").exists()


def test_a_label_keeps_its_name_while_another_thread_translates(qt):
    set_language("zh")
    key = Key(tr("misclassified"))
    with ThreadPoolExecutor() as other:
        assert other.submit(tr, "Errors").result() == key.text
    assert key.name == "misclassified"
