"""Tasks: their own controls, what they let the student change, and writing them in the editor."""

import json
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from margin_gui.core.examples import EXAMPLES
from margin_gui.core.scene import ModelChoice
from margin_gui.lessons.lesson import read_lesson
from margin_gui.ui.canvas import gestures
from margin_gui.ui.canvas.canvas_view import Canvas
from margin_gui.ui.state.lesson_run import playing
from tests.ui.driver import LEFT, PLAIN
from tests.ui.test_compare import open_page
from tests.ui.test_lessons import SAMPLE, answer, name_file

Key = Qt.Key


@pytest.fixture(autouse=True)
def no_gliding(monkeypatch):
    monkeypatch.setattr(gestures, "SNAP_MS", 1)


def turn_to(user, id, number):
    user.command(f"lesson-{id}")
    for _ in range(number - 1):
        user.key(Key.Key_PageDown)
    return user.window.lesson_pane.player


def tick(user, box):
    QTest.mouseClick(box, LEFT, PLAIN, QPoint(7, box.height() // 2))
    user.settle()


def train(user, controls):
    user.push(controls.training.play)
    user.wait_until(lambda: user.window.lesson_pane.player.is_met, 20)


@pytest.mark.parametrize(
    ("id", "number", "work"),
    [
        ("sample-space", 2, lambda user, c: user.push(c.flip)),
        ("hyperplane", 2, lambda user, c: user.slide(c.line.angle.slider, 0.75)),
        ("hyperplane", 4, lambda user, c: user.push(c.line.flip)),
        ("functional-margin", 3, lambda user, c: user.slide(c.line.scale.slider, 0.8)),
        ("functional-margin", 4, lambda user, c: user.push(c.line.normalise)),
        ("gap", 2, lambda user, c: user.push(c.line.centre)),
        ("soft-margin", 1, lambda user, c: user.choose(c.model.models, "soft")),
        ("soft-margin", 3, lambda user, c: user.slide(c.model.controls["C"].row.slider, 0.9)),
        ("soft-margin", 4, lambda user, c: user.push(c.standardise)),
        ("kernels", 2, lambda user, c: user.type(c.model.controls["degree"].row.entry, "2")),
        ("probability", 3, lambda user, c: user.slide(c.score.row.slider, 0.775)),
        ("logit", 4, lambda user, c: user.type(c.line.coefficients["w1"], "0.693")),
        ("training", 2, lambda user, c: (user.type(c.training.rate.entry, "0.5"), train(user, c))),
        ("training", 4, lambda user, c: [user.push(c.training.forward) for _ in range(2)]),
    ],
)
def test_a_presented_task_is_done_with_its_own_controls(user, id, number, work):
    user.present(1280, 720)
    player = turn_to(user, id, number)
    assert not player.is_met and not user.window.side.model.isVisible()
    work(user, player.controls)
    assert player.is_met


def test_missing_the_point_that_a_task_asks_for_adds_none(user):
    player = turn_to(user, "duality", 1)
    points = user.scene.points
    user.click(points.X[2] + 0.4)
    assert user.scene.points is points and not player.is_met
    user.click(points.X[2])
    assert player.is_met
    user.command("lesson-leave")
    user.click((6, 4))
    assert len(user.scene.points) == 8


def test_the_canvas_is_not_moved_while_it_handles_an_event(user, monkeypatch):
    """Qt is then still walking through the widgets round it."""
    player, canvas, parents = turn_to(user, "hyperplane", 1), user.window.canvas, []
    handle = Canvas.focusOutEvent

    def watched(self, event):
        before = self.parent()
        handle(self, event)
        parents.append(self.parent() is before)

    monkeypatch.setattr(Canvas, "focusOutEvent", watched)
    user.push(user.window.side.tabs["plots"])
    user.push(player.swap)
    assert user.window.picture is not canvas
    canvas.setFocus()
    parents.clear()
    user.store.open_page(None)
    assert parents == [True] and user.window.picture is canvas


def test_the_way_back_stays_in_place_on_the_last_step(user):
    player = turn_to(user, "duality", 4)
    place = player.back.pos()
    user.push(player.next)
    assert player.next.text() == "Next lesson" and player.back.pos() == place


def test_turning_and_centring_find_the_best_line(user):
    player = turn_to(user, "gap", 3)
    user.type(player.controls.line.angle.entry, "45")
    assert not player.is_met and not player.note.text
    user.push(player.controls.line.centre)
    assert player.is_met


def test_nothing_finds_the_best_line_for_the_student(user):
    player = turn_to(user, "gap", 3)
    line, yours = user.scene.line, user.window.side.your_line
    user.push(user.window.side.tabs["line"])
    assert yours.snap.isVisible() and not yours.snap.isEnabled()
    user.push(yours.remove)  # or the solver's line would be there to take
    assert user.scene.line == line
    user.push(user.window.side.tabs["training"])
    user.push(user.window.side.pages["training"].forward)
    assert user.stage.playback is None and not player.is_met
    user.push(player.leave)
    assert not user.store.withholds_best


def add_task(user, editor):
    QTest.mouseClick(editor.parts, LEFT, PLAIN, editor.parts.tabRect(1).center())
    user.push(editor.task.add)


def write_raise_c(user):
    user.load(replace(EXAMPLES["outlier"].scene(), choice=ModelChoice("soft")))
    user.command("lesson-new")
    editor = user.window.lesson_pane.editor
    user.push(editor.capture)
    add_task(user, editor)
    QTest.keyClicks(editor.task.texts["text"], "Raise C")
    return editor, editor.task


def test_a_teacher_writes_a_task_that_deleting_the_outlier_does_not_pass(user, tmp_path):
    editor, form = write_raise_c(user)
    user.push(form.capture)
    assert "does not meet" in user.window.banners.message.detail.text()
    [penalty] = user.window.side.model.controls.values()
    user.type(penalty.row.entry, "1000")
    user.push(form.capture)
    assert "may not change" in user.window.banners.message.detail.text()
    tick(user, form.freedoms["C"])
    user.push(form.capture)
    user.push(editor.save)
    name_file(user, tmp_path / "mine")
    task = read_lesson(tmp_path / "mine.margin-lesson").steps[0].task
    assert (task.text, task.may_change, task.solution.options) == ("Raise C", ("C",), {"C": 1000})

    user.push(editor.play)
    player = user.window.lesson_pane.player
    assert player.controls.numbers["errors"].text() == "1"
    user.click(user.scene.points.X[38])
    user.command("delete")
    assert user.stage.best.errors == 0 and not player.is_met and "points as they were" in player.note.text
    user.command("undo")
    user.type(player.controls.model.controls["C"].row.entry, "1000")
    assert player.is_met
    user.push(player.again)
    user.push(player.show_me)
    assert player.is_met


def test_conditions_are_chosen_bounded_and_removed(user):
    editor, form = write_raise_c(user)
    first, second = form.conditions[:2]

    def goal():
        task = user.window.documents.drafting.draft.step.task
        return [(each.of, each.min, each.max, each.equals) for each in task.goal]

    user.choose(first.quantity, "margin")
    user.type(first.least, "0.5")
    user.type(first.most, "2")
    user.push(form.add_condition)
    user.choose(second.quantity, "model")
    user.choose(second.word, "hard")
    assert goal() == [("margin", 0.5, 2, None), ("model", None, None, "hard")]
    user.type(first.least, " ")
    for bad in (" ", "many", "inf"):
        user.type(first.most, bad)
    user.push(second.remove)
    assert goal() == [("margin", None, 2, None)] and not first.remove.isEnabled()
    user.push(editor.play)
    assert not user.window.lesson_pane.player.show_me.isVisible()  # no solution was given
    user.command("lesson-leave")
    user.push(form.remove)
    answer(user, "Remove")
    assert form.add.isVisible()


@pytest.mark.parametrize("way_out", ["button", "menu"])
def test_a_half_typed_bound_is_saved_and_asked_about(user, tmp_path, way_out):
    editor, form = write_raise_c(user)
    drafting, entry, path = user.window.documents.drafting, form.conditions[0].least, tmp_path / "own.margin-lesson"
    drafting.set(replace(drafting.draft, path=path))

    def half_type(text):
        entry.setFocus()
        entry.selectAll()
        QTest.keyClicks(entry, text)

    half_type("7")
    user.push(editor.save)
    assert read_lesson(path).steps[0].task.goal[0].min == 7
    half_type("8")
    user.push(editor.done) if way_out == "button" else user.command("lesson-new")
    answer(user, "Save")
    assert read_lesson(path).steps[0].task.goal[0].min == 8


def test_a_solution_that_edits_the_points_is_captured(user):
    user.command("lesson-new")
    editor = user.window.lesson_pane.editor
    form = editor.task
    user.push(editor.capture)
    add_task(user, editor)
    user.choose(form.conditions[0].quantity, "separable")
    user.choose(form.conditions[0].word, "no")
    tick(user, form.freedoms["points"])
    user.click((1, 1))
    user.key(Key.Key_Delete)
    user.click((4.4, 3.6), Qt.MouseButton.RightButton)
    solved = user.scene.points.X.tolist()
    user.push(form.capture)
    user.push(editor.play)
    user.push(user.window.lesson_pane.player.show_me)
    assert user.window.lesson_pane.player.is_met and user.scene.points.X.tolist() == solved


def test_the_last_lesson_compares_the_four_models_of_the_button(user):
    turn_to(user, "four-models", 4)
    compared = {user.scene.choice.name, *(pin.choice.name for pin in user.scene.pins)}
    user.command("lesson-leave")
    user.push(open_page(user).pin_classics)
    assert {pin.choice.name for pin in user.scene.pins} == compared


def test_a_task_of_version_1_gets_the_controls_that_its_solution_needs(user):
    user.window.documents.loading.open(SAMPLE)
    user.settle()
    user.key(Key.Key_PageDown)
    player = user.window.lesson_pane.player
    user.type(player.controls.line.equation, "x = 2")
    assert player.is_met


def test_version_1_plays_whichever_page_and_plot_it_names(user, tmp_path):
    plots = ("output", "loss", "angle", "landscape", "softmax", "curves")
    shown = [{"page": page} for page in ("points", "maths", "training")]
    shown += [{"page": "plots", "panel": {"plot": plot}} for plot in plots]
    shown += [{"page": "compare", "panel": {"compare": part}} for part in ("pins", "sweep", "test")]
    steps = [{"example": "seven-points", "set": {"model": "logistic", **each}} for each in shown]
    path = tmp_path / "old.margin-lesson"
    path.write_text(json.dumps({"format": "margin-lesson", "version": 1, "title": "Old", "steps": steps}))
    user.window.documents.loading.open(path)
    user.settle()
    shown[-3:] = [{"page": "compare"}, *({"page": "plots", "panel": {"plot": plot}} for plot in ("sweep", "confusion"))]
    for each in shown:
        assert user.window.side.pages[each["page"]].isVisible()
        assert all(getattr(user.store.panel, name) == value for name, value in each.get("panel", {}).items())
        user.key(Key.Key_PageDown)
    assert playing(user.store).index == len(shown) - 1
