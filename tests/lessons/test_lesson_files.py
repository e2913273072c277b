import json
import math
import re
import subprocess
import sys
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from margin_gui.cli import main
from margin_gui.core.errors import InputError
from margin_gui.core.notes import Span
from margin_gui.core.resources import RESOURCES
from margin_gui.core.steps import finish
from margin_gui.figures.panel_settings import PanelSettings, TrainingChoices
from margin_gui.lessons.course import TITLES
from margin_gui.lessons.freedoms import all_freedoms, breach
from margin_gui.lessons.handout import sections
from margin_gui.lessons.lesson import MAX_BYTES, decode_lesson, encode_lesson, read_lesson
from margin_gui.lessons.lesson_record import Changes, Task
from margin_gui.lessons.library import built_in, find_lesson, lesson_step
from margin_gui.lessons.markup import blocks
from margin_gui.lessons.quantities import NAMES, PLACEHOLDER, filled, is_met, quantity
from margin_gui.render.application import set_language
from margin_gui.render.formats.handout_pdf import handout_pdf
from margin_gui.render.text.prose import Prose
from tests.tools.translations import lesson_texts, read_catalogue

SAMPLE = Path(__file__).with_name("version_1.margin-lesson")
SAMPLE_2 = SAMPLE.with_name("version_2.margin-lesson")


def lesson_stage(name, step):
    return finish(lesson_step(name, step).setup.staged())


def test_every_file_is_listed_under_its_title():
    assert {path.stem for path in (RESOURCES / "lessons").iterdir()} == set(TITLES)
    assert [built_in(id).title for id in TITLES] == list(TITLES.values())
    assert all(3 <= len(built_in(id).steps) <= 5 for id in TITLES)


@pytest.mark.parametrize("id", TITLES)
def test_each_task_starts_unmet_and_is_met_by_its_solution(id):
    for step in built_in(id).steps:
        if step.task:
            assert not is_met(step.task.goal, finish(step.setup.staged()), step.setup.panel), step.title
            assert is_met(step.task.goal, finish(step.solution.staged()), step.solution.panel), step.title
            assert step.task.may_change is not None
            assert not breach(step.task, step.setup.document.scene, step.solution.document.scene), step.title


@pytest.mark.parametrize(
    ("id", "number", "wrong_way"),
    [
        ("hyperplane", 4, Changes(line=(-1, -1, 6))),  # these three lines were not to move
        ("functional-margin", 3, Changes(line=(30, 30, -180))),
        ("cross-entropy", 2, Changes(line=(0.087, 1.419, -3.512))),
        ("geometric-margin", 1, Changes(select=(0,))),  # a point is not the probe
        ("support-vectors", 1, Changes(add=((0, 1.9, -1),) * 9)),
        ("kernels", 3, Changes(options={"gamma": 1000})),  # an island for each point
        ("training", 2, Changes(panel={"rate": 2}, training_step=31)),  # low for a moment, between leaps
    ],
)
def test_a_task_is_not_met_by_doing_something_else(id, number, wrong_way):
    step = lesson_step(id, number)
    setup = step.setup.changed(wrong_way)
    assert not is_met(step.task.goal, finish(setup.staged()), setup.panel)


@pytest.mark.parametrize("edit", [Changes(move=((0, 0, 0),)), Changes(flip=(0,)), Changes(hold_out=0.45)])
@pytest.mark.parametrize(
    ("name", "number", "is_spoilt"),
    [
        ("gap", 1, True),
        ("gap", 3, True),
        ("sample-space", 4, True),
        ("cross-entropy", 1, True),
        ("soft-margin", 3, True),
        ("support-vectors", 4, False),  # about adding points
        (str(SAMPLE), 2, False),
        (str(SAMPLE_2), 1, True),
    ],
)
def test_a_task_needs_its_own_points_unless_it_frees_them(name, number, is_spoilt, edit):
    step = lesson_step(name, number)
    given = step.setup.document.scene
    assert ("points" in breach(step.task, given, step.setup.changed(edit).document.scene)) == is_spoilt
    assert not breach(step.task, given, replace(given, points=given.points.take(slice(None))))


@pytest.mark.parametrize(
    ("changes", "allowed_by"),
    [
        (Changes(move=((0, 0, 0),)), {"points", "positions"}),
        (Changes(flip=(0,)), {"points", "labels"}),
        (Changes(add=((0, 0, 1),)), {"points"}),
        (Changes(model="logistic"), {"model"}),
        (Changes(options={"C": 5}), {"C"}),
        (Changes(line=(6, 8, -20)), {"equation", "scale", "normalise"}),
        (Changes(line=(3, 4, -12)), {"equation", "angle", "offset", "centre", "b"}),
        (Changes(line=(4, 3, -10)), {"equation", "angle"}),
        (Changes(line=(1, 4, -10)), {"equation", "w1"}),
        (Changes(line=(-3, -4, 10)), {"equation", "sides", "angle"}),
        (Changes(line=(0, 0, 1)), {"equation"}),
        (Changes(line=None), set()),
    ],
)
def test_each_freedom_allows_its_own_change_and_no_other(changes, allowed_by):
    setup = decode_lesson(seven(set={"model": "soft", "line": [3, 4, -10]})).steps[0].setup
    scenes = setup.document.scene, setup.changed(changes).document.scene
    tasks = {name: Task(text="", goal=(), may_change=(name,)) for name in all_freedoms()}
    assert {name for name, task in tasks.items() if not breach(task, *scenes)} == allowed_by


def test_the_two_probabilities_add_up_as_written():
    setup = lesson_step("softmax", 1).setup
    for row in range(7):
        p, q = filled("[[p]] [[q]]", finish(setup.changed(Changes(select=(row,))).staged()), setup.panel).split()
        assert Decimal(p) + Decimal(q) == 1


def test_version_2_reads_whole():
    first, second, third = find_lesson(str(SAMPLE_2)).steps
    assert (first.task.may_change, first.task.numbers, first.task.solution) == (("C",), ("errors",), None)
    assert (second.setup.panel.swapped, second.setup.panel.curve) == (True, "logit")
    assert len(third.solution.document.scene.points) == 3
    assert is_met(third.task.goal, finish(third.solution.staged()), PanelSettings())


def test_the_method_and_the_rate_are_those_on_the_page_even_if_never_chosen():
    text = "[[method]] [[rate]]"
    assert filled(text, lesson_stage("training", 1), PanelSettings()) == "batch 0.1"
    assert filled(text, lesson_stage("gap", 1), PanelSettings(training=TrainingChoices("single", 3))) == "smo –"


def test_the_weakest_point_is_judged_on_the_points_as_they_are():
    step = lesson_step("functional-margin", 1)
    stages = [finish(step.setup.changed(Changes(add=((4.1, 1.3, 1),), select=(row,))).staged()) for row in (3, 7)]
    assert [is_met(step.task.goal, stage, PanelSettings()) for stage in stages] == [False, True]


def test_the_product_alone_parts_the_corners_of_xor():
    points = lesson_stage("kernels", 1).scene.points
    product = points.X.prod(axis=1)
    assert product[points.positive].max() < product[points.negative].min()


def test_the_chinese_is_complete_and_quotes_the_same_numbers_and_formulas():
    known = read_catalogue("lessons_zh_CN")
    for text in lesson_texts():
        assert known.get(text), text
        assert set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(known[text])) <= NAMES, text
        assert re.findall(r"\$\$.*?\$\$", text) == re.findall(r"\$\$.*?\$\$", known[text])


def test_numbers_agree_with_hand_arithmetic():
    stage = lesson_stage("geometric-margin", 2)  # 4x₁ + 7x₂ − 28 on the seven points, with the probe at (4, 4)
    margins = [17, 13, 9, 5, 6, 12, 27]
    expected = {
        "f": 16,
        "distance": 16 / math.sqrt(65),
        "foot_x1": 4 - 64 / 65,
        "odds": math.exp(16),
        "gap": 11 / math.sqrt(65),
        "offset": 28 / math.sqrt(65),
        "best.f": 2,
        "best.support": 2,
        "percent_of_best": 87.7,
        "cross_entropy": sum(math.log1p(math.exp(-each)) for each in margins) / 7,
        "likelihood": math.prod(1 / (1 + math.exp(-each)) for each in margins),
    }
    assert {name: quantity(name, stage, PanelSettings()) for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("scene", [{"points": []}, {"points": [[1, 1, 1]], "line": [0, 0, 1e90]}])
def test_every_quantity_can_be_written_for_a_bare_scene(scene):
    step = decode_lesson(lesson_of({"scene": scene, "set": {"probe": [1, 2]}})).steps[0]
    text = filled(" ".join(f"[[{name}]]" for name in NAMES), finish(step.setup.staged()), PanelSettings())
    assert "[[" not in text and "nan" not in text


def test_text_is_never_evaluated():
    text = "{0.__class__} [[scene.points]] [[__import__]] [[1,2]] %s"
    assert filled(text, lesson_stage("2", 1), PanelSettings()) == text


def test_version_1_reads_and_is_not_translated(qt):
    set_language("zh")
    first, second, third = find_lesson(str(SAMPLE)).steps
    assert (first.title, first.setup.document.scene.names.x1) == ("Kernels", "Height (m)")
    assert filled(first.text, finish(first.setup.staged()), PanelSettings()).endswith(
        "0.24x₁ + 0.32x₂ − 1 = 0, and $2/\\|w\\| = 5$."
    )
    assert second.setup.document.scene.points is first.setup.document.scene.points
    assert (first.setup.page, second.setup.page) == ("plots", None)
    assert quantity("step", finish(third.setup.staged()), PanelSettings()) == 3


@pytest.mark.parametrize("name", [str(SAMPLE), str(SAMPLE_2), "softmax", "training", "four-models"])
def test_a_saved_lesson_comes_back_the_same(name):
    lesson = find_lesson(name)
    again = decode_lesson(data := encode_lesson(lesson))
    assert encode_lesson(again) == data
    for before, after in zip(lesson.steps, again.steps, strict=True):
        assert (after.text, after.task, after.setup.panel) == (before.text, before.task, before.setup.panel)
        assert after.setup.document.scene.points.X.tolist() == before.setup.document.scene.points.X.tolist()
        assert after.setup.document.view == before.setup.document.view


def test_saving_leaves_text_that_looks_like_a_list_alone():
    text = "[\n1,\n2\n]"
    assert decode_lesson(encode_lesson(decode_lesson(seven(text=text)))).steps[0].text == text


def lesson_of(*steps, **fields):
    return json.dumps({"format": "margin-lesson", "version": 1, "title": "T", "steps": steps, **fields}).encode()


def seven(**fields):
    return lesson_of({"example": "seven-points", **fields})


def task(goal, **solution):
    return seven(task={"text": "Do it", "goal": [goal], "solution": solution})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{", "damaged"),
        ('{\n"title": "间隔间隔间隔"\n"steps": []\n\n}'.encode(), "damaged on line 3: .*expected ','"),
        (b'{"format": "margin-scene", "version": 1}', "not a Margin lesson"),
        (lesson_of(version=3), "newer Margin"),
        (lesson_of(), "steps"),
        (lesson_of({}), "Step 1: It needs either"),
        (lesson_of({"example": "nothing"}), "seven-points"),
        (lesson_of({"scene": {"points": [[0, 0, 1]] * 20_001}}), "20,000 points"),
        (seven(txet="x"), "txet"),
        (seven(text="x" * 2001), "2000"),
        (seven(set={"select": [7]}), "counted from 0"),
        (seven(set={"move": [[-1, 0, 0]]}), "counted from 0"),
        (seven(set={"options": {"C": -1}}), "C must be"),
        (seven(set={"panel": {"lesson": 1}}), "panel must be"),
        (seven(set={"panel": {"plot": "pie"}}), "landscape"),
        (seven(set={"panel": {"rate": [1, 2]}}), "rate must be"),
        (seven(set={"model": "bayes", "page": "training", "training_step": 1}), "no training"),
        (task({"of": "__class__", "min": 0}), "no quantity"),
        (task({"of": "errors"}), "needs either"),
        (task({"of": "errors", "max": 0}, model="tree"), "model must be"),
        (seven(task={"text": "", "goal": [{"of": "n", "min": 1}], "may_change": ["all"]}), "may_change must be"),
        (seven(task={"text": "", "goal": [{"of": "n", "min": 1}], "numbers": ["all"]}), "numbers must be"),
        (seven(set={"panel": {"swapped": 1}}), "true or false"),
        (b" " * (MAX_BYTES + 1), "8 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, data, cause):
    (path := tmp_path / "bad.margin-lesson").write_bytes(data)
    with pytest.raises(InputError, match=f"bad.margin-lesson.*{cause}"):
        read_lesson(path)


@pytest.mark.parametrize(("name", "step"), [("nothing", 1), ("gap", 0), ("gap", 6), ("missing.margin-lesson", 1)])
def test_an_unknown_lesson_or_step_is_refused(name, step):
    with pytest.raises(InputError, match=name):
        lesson_stage(name, step)


def test_the_manual_has_a_working_sample_and_every_quantity():
    manual = (Path(__file__).parents[2] / "docs/reference/lessons.md").read_text(encoding="utf-8")
    [step] = decode_lesson(re.search("```json(.*?)```", manual, re.DOTALL)[1].encode()).steps
    assert is_met(step.task.goal, finish(step.solution.staged()), PanelSettings())
    assert [name for name in NAMES if "." not in name and f"`{name.removeprefix('test_')}`" not in manual] == []
    assert [name for name in all_freedoms() if f"`{name}`" not in manual] == []


def test_dollars_make_formulas_only_in_pairs_that_look_like_one():
    prices, display, rest = blocks("It costs $5 or $10, or \\$x\\$.$$a + b$$ Then $c$.")
    assert "".join(span.text for span in prices.spans) == "It costs $5 or $10, or $x$."
    assert not any(span.is_formula for span in prices.spans)
    assert display == ([Span("a + b", True)], True)
    assert rest.spans == [Span("Then "), Span("c", True), Span(".")]


def test_markup_stays_text_and_a_bad_formula_is_explained(qt):
    assert Prose("<h1>a</h1><br><img src='a.png' height=90>", 900, 14, "#000000").height < 28
    assert "nonsense" in Prose("$\\nonsense x$", 300, 14, "#000000").troubles[0]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_handout_has_every_step_with_its_numbers(qt, language):
    set_language(language)
    lesson = built_in("gap")
    made = finish(sections(lesson, answers=True))
    assert [section.title for section in made] == [step.title for step in lesson.steps]
    assert "1.151" in made[0].task and "1.414" in made[0].answer
    assert [bool(section.plot) for section in made] == [False, False, True, False, False]
    pdf = handout_pdf(lesson.title, made)
    assert len(re.findall(rb"/Type /Page\b", pdf)) in (2, 3) and b"/Subtype /Image" not in pdf


def watch_handouts(monkeypatch):
    """Gives a function for all the text that handouts have set since."""
    texts = []

    def prose(text, *arguments, **options):
        texts.append(text)
        return Prose(text, *arguments, **options)

    monkeypatch.setattr("margin_gui.render.formats.handout_pdf.Prose", prose)
    return lambda: " ".join(texts)


@pytest.mark.parametrize("flags", [[], ["--answers"]])
def test_the_command_lines_handout_has_answers_only_when_asked(qt, tmp_path, monkeypatch, flags):
    printed = watch_handouts(monkeypatch)
    assert main(["lessons", "--handout", "hyperplane", "-o", str(tmp_path / "a.pdf"), *flags]) == 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    text = printed()
    assert "Try it" in text
    assert [words in text for words in ("Hints and answers", "small shift")] == [bool(flags)] * 2


@pytest.mark.parametrize("flags", [["--answers"], ["--handout", "gap"], ["--handout", "gap", "-o", "a.png"]])
def test_flags_of_a_handout_that_do_not_go_together_are_refused(flags, capsys):
    assert main(["lessons", *flags]) == 2
    assert "--handout" in capsys.readouterr().err


def test_a_handout_rings_the_point_that_the_text_speaks_of():
    made = finish(sections(built_in("hyperplane")))
    assert [len(section.picture.layers[-1].marks[0].spots) for section in made] == [1, 0, 1, 0, 1]


def test_the_list_of_lessons_loads_no_qt():
    script = (
        "import sys; from margin_gui.cli import main; main(['lessons', '--json']); assert 'PySide6' not in sys.modules"
    )
    listed = json.loads(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)
    assert len(listed) == len(TITLES) and listed[4] == {"id": "gap", "title": "L1, L2 and the Gap"}
