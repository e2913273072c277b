"""A lesson's steps keep their work, and Cancel changes nothing on any way out."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from margin_gui.lessons.lesson import save_lesson
from margin_gui.lessons.library import built_in
from margin_gui.lessons.quantities import step_number
from margin_gui.ui.dialogs.forms import CodeDialog
from margin_gui.ui.dialogs.gallery import Gallery
from margin_gui.ui.dialogs.generator_dialog import GeneratorDialog
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.preferences import add_recent, recent_files
from tests.lessons.test_lesson_files import watch_handouts
from tests.scene_files import decode_document
from tests.ui.dialogs import CLEAR_TABLE, answer, drop, hold_up, message, pick, shown
from tests.ui.driver import CONTROL, LEFT, SHIFT
from tests.ui.test_running_exports import export, press

Key = Qt.Key


def sizes_back_through_undo(user):
    sizes = [len(user.scene.points)]
    while user.store.history.past:
        user.key(Key.Key_Z, CONTROL)
        sizes.append(len(user.scene.points))
    return sizes


def test_a_step_keeps_its_points_and_undo_until_it_is_started_over(user):
    user.command("lesson-hyperplane")
    user.add((2, 5))
    user.click((1, 4))
    user.key(Key.Key_Z, CONTROL)
    user.key(Key.Key_PageDown)
    assert sizes_back_through_undo(user) == [7]
    user.key(Key.Key_PageUp)
    user.key(Key.Key_Y, CONTROL)
    assert sizes_back_through_undo(user) == [9, 8, 7]
    user.key(Key.Key_Y, CONTROL)
    user.push(user.window.lesson_pane.player.again)
    assert sizes_back_through_undo(user) == [7] and not user.store.history.future


@pytest.mark.parametrize(("id", "step"), [("hyperplane", 3), ("logit", 2), ("training", 2), ("softmax", 3)])
def test_a_step_keeps_its_tick(user, id, step):
    """These tasks are met with the line, the probe, the training and a plot."""
    user.command(f"lesson-{id}")
    for _ in range(step - 1):
        user.key(Key.Key_PageDown)
    player = user.window.lesson_pane.player
    user.push(player.show_me)
    user.wait_until(lambda: player.is_met and not user.store.is_dragging)
    user.settle()
    trained = step_number(user.stage)
    user.key(Key.Key_PageUp)
    assert not player.is_met
    user.key(Key.Key_PageDown)
    assert player.is_met and step_number(user.stage) == trained


@pytest.mark.parametrize(("reply", "sizes"), [("Keep as a scene", [9, 8, 8, 7]), ("Discard", [8, 7])])
def test_leaving_offers_to_keep_the_points_of_every_step(user, reply, sizes):
    user.click((1, 5))
    user.command("lesson-hyperplane")
    user.add((2, 5))
    user.key(Key.Key_PageDown)
    user.add((2, 5))
    user.click((1, 4))
    user.key(Key.Key_PageDown)
    user.push(user.window.lesson_pane.player.leave)
    assert "step 1" in shown(user)[0].informativeText() and "step 3" not in shown(user)[0].informativeText()
    answer(user, reply)
    assert not playing(user.store) and user.window.isWindowModified()
    assert sizes_back_through_undo(user) == sizes


def test_the_canvas_follows_a_column_that_narrows_and_widens_in_one_go(user):
    user.command("page-maths")
    user.command("lesson-many-classes")
    user.add((2, 5))
    user.add((1, 4))
    user.push(user.window.lesson_pane.player.leave)
    answer(user, "Keep as a scene")
    assert user.surface.size() == user.window.canvas.size()


def test_points_that_are_undone_or_saved_need_no_keeping(user, tmp_path):
    user.command("lesson-hyperplane")
    user.add((2, 5))
    user.key(Key.Key_Z, CONTROL)
    user.key(Key.Key_PageDown)
    user.add((2, 5))
    user.key(Key.Key_S, CONTROL)
    pick(user, tmp_path / "mine")
    user.push(user.window.lesson_pane.player.leave)
    assert not shown(user) and not playing(user.store)


def test_closing_offers_to_save_the_points_of_an_earlier_step(user, tmp_path):
    user.command("lesson-hyperplane")
    user.add((2, 5))
    user.key(Key.Key_PageDown)
    user.key(Key.Key_Q, CONTROL)
    answer(user, "Save")
    pick(user, tmp_path / "mine")
    assert len(decode_document((tmp_path / "mine.margin").read_bytes()).scene.points) == 8
    assert not user.window.isVisible()


def by_browsing(user, files):
    user.key(Key.Key_O, CONTROL)
    pick(user, files / "people.csv")


def by_the_recent_list(user, files):
    menu = next(menu for menu in user.window.menuBar().findChildren(QMenu) if menu.title() == "Open recent")
    menu.popup(user.window.pos())
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())


def by_pasting(user, files):
    QApplication.clipboard().setText(CLEAR_TABLE)
    user.key(Key.Key_V, CONTROL)


def by_an_example(user, files):
    user.command("examples")
    user.push(user.window.findChild(Gallery).cards["xor"])


def by_generating(user, files):
    user.command("generate")
    user.push(user.window.findChild(GeneratorDialog).confirm)


def by_a_code(user, files):
    user.command("challenge-code")
    user.type(user.window.findChild(CodeDialog).entry, "2-DFDX")


DISCARDING = {
    "new": lambda user, files: user.key(Key.Key_N, CONTROL),
    "open": by_browsing,
    "drop": lambda user, files: drop(user, files / "people.csv"),
    "recent": by_the_recent_list,
    "close": lambda user, files: user.key(Key.Key_Q, CONTROL),
}
LEAVING = {
    "paste": by_pasting,
    "example": by_an_example,
    "generate": by_generating,
    "code": by_a_code,
    "lesson file": lambda user, files: drop(user, files / "gap.margin-lesson"),
    **{
        id: lambda user, files, id=id: user.command(id)
        for id in ("lesson-leave", "lesson-gap", "lesson-copy", "challenge-1")
    },
}


def all_state(user):
    store, draft = user.store, user.window.documents.drafting.draft
    shown_now = store.scene, store.stage.view, store.stage.concealed, store.page, store.panel
    return store.activity, store.history, [*store.history.past], store.unsaved(), draft, shown_now, recent_files()


@pytest.mark.parametrize(
    ("during", "way"),
    [*(("lesson-hyperplane", way) for way in DISCARDING | LEAVING), *(("challenge-2", way) for way in DISCARDING)],
)
def test_cancel_at_the_last_question_changes_nothing(user, tmp_path, during, way):
    (tmp_path / "people.csv").write_text(CLEAR_TABLE)
    save_lesson(tmp_path / "gap.margin-lesson", built_in("gap"))
    add_recent(tmp_path / "people.csv")
    user.click((1, 5))
    user.command("lesson-new")
    QTest.keyClicks(user.window.lesson_pane.editor.lesson_title, "Mine")
    user.command(during)
    if playing(user.store):
        user.add((2, 5))
    before = all_state(user)
    (DISCARDING | LEAVING)[way](user, tmp_path)
    user.settle()
    while any(about in shown(user)[0].text() for about in ("“Mine”", "step 1")):
        answer(user, "Don’t save")
    answer(user, "Cancel")
    assert all_state(user) == before and user.window.isVisible() and not shown(user)


def test_cancel_leaves_an_export_running_that_was_to_be_stopped(user, tmp_path):
    user.click((1, 5))
    go = hold_up(user, "export 0")
    try:
        export(user, "export-csv", tmp_path / "a")
        user.window.close()
        press(user, "Stop and close")
        press(user, "Cancel")
    finally:
        go.set()
    user.settle()
    assert (tmp_path / "a.csv").exists() and user.window.isVisible()


@pytest.mark.parametrize("modifiers", [CONTROL, CONTROL | SHIFT])
def test_a_challenge_is_saved_only_after_its_reveal(user, tmp_path, modifiers):
    user.command("challenge-2")
    user.key(Key.Key_S, modifiers)
    assert not shown(user, QFileDialog) and "revealed" in message(user)
    user.push(user.window.challenge_bar.action)
    user.key(Key.Key_S, modifiers)
    pick(user, tmp_path / "puzzle")
    assert len(decode_document((tmp_path / "puzzle.margin").read_bytes()).scene.points) == 12
    user.push(user.window.challenge_bar.action)
    user.key(Key.Key_S, modifiers)
    assert not shown(user, QFileDialog) and "revealed" in message(user)


def test_closing_in_a_challenge_saves_only_ones_own_scene(user, tmp_path):
    user.click((1, 5))
    user.command("challenge-2")
    user.slide(user.window.side.your_line.angle.slider, 0.3)
    assert [len(work.document.scene.points) for work in user.store.unsaved()] == [8]
    user.key(Key.Key_Q, CONTROL)
    answer(user, "Save")
    pick(user, tmp_path / "own")
    assert len(decode_document((tmp_path / "own.margin").read_bytes()).scene.points) == 8


@pytest.mark.parametrize(("command", "has_answers"), [("lesson-handout", False), ("lesson-answers", True)])
def test_a_handout_has_answers_only_when_asked(user, tmp_path, monkeypatch, command, has_answers):
    printed = watch_handouts(monkeypatch)
    user.command("lesson-hyperplane")
    user.command(command)
    pick(user, tmp_path / "layer")
    assert (tmp_path / "layer.pdf").exists()
    text = printed()
    assert "Try it" in text
    assert [words in text for words in ("Hints and answers", "small shift")] == [has_answers] * 2


@pytest.mark.parametrize("added", [1, 2])
def test_only_more_than_a_task_asked_for_is_offered_for_keeping(user, added):
    user.command("lesson-support-vectors")
    for _ in range(3):
        user.key(Key.Key_PageDown)
    for place in [(4.5, 3.8), (4.5, 3)][:added]:
        user.click(place, Qt.MouseButton.RightButton)
    player = user.window.lesson_pane.player
    assert player.is_met and len(user.scene.points) == 7 + added
    user.push(player.leave)
    assert bool(shown(user)) == (added == 2)
