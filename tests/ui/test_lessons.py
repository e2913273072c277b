from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from margin_gui.lessons.course import TITLES
from margin_gui.lessons.lesson import read_lesson
from margin_gui.lessons.quantities import step_number
from margin_gui.ui.canvas import gestures
from margin_gui.ui.state.lesson_run import playing
from tests.ui.driver import LEFT, PLAIN

Key = Qt.Key
SAMPLE = Path(__file__).parents[1] / "lessons" / "version_1.margin-lesson"


@pytest.fixture(autouse=True)
def no_gliding(monkeypatch):
    monkeypatch.setattr(gestures, "SNAP_MS", 1)


def open_dialog(user, kind):
    [dialog] = [each for each in user.window.findChildren(kind) if each.isVisible()]
    return dialog


def answer(user, text):
    user.push(next(button for button in open_dialog(user, QMessageBox).buttons() if button.text() == text))


def name_file(user, path):
    user.type(open_dialog(user, QFileDialog).findChild(QLineEdit, "fileNameEdit"), str(path))


@pytest.mark.parametrize(("language", "presented"), [("en", True), ("zh", False)])
def test_the_whole_course_plays_and_show_me_meets_each_task(user, language, presented):
    user.window.appearance.use_language(language)
    if presented:
        user.present(1920, 1080)
    user.command("lesson-sample-space")
    player, seen = user.window.lesson_pane.player, set()
    while state := playing(user.store):
        seen.add(state.lesson.id)
        assert not player.is_met, state.step.title
        if state.step.task:
            user.push(player.show_me)
            user.wait_until(lambda: player.is_met and not user.store.is_dragging, 10)
            user.settle()
        for view in (player.text, player.task, player.note) if state.step.task else (player.text,):
            assert view.text and not any(mark in view.text for mark in ("[[", "…", "–")), view.text
            assert not view.prose(view.width()).troubles
        assert any("一" <= letter <= "鿿" for letter in player.text.text) == (language == "zh")
        assert not player.words.verticalScrollBar().maximum(), state.step.title
        assert player.text._size >= 14
        user.push(player.next)
    assert seen == set(TITLES) and not player.isVisible()


def test_a_task_is_checked_live_and_the_users_work_comes_back(user):
    user.click((2, 3))
    user.store.open_page("plots")
    user.store.set_panel(plot="loss")
    own = user.store.document
    user.command("lesson-hyperplane")
    player = user.window.lesson_pane.player
    assert user.store.page is None and "$f = 9$" in player.text.text
    for key in (Key.Key_PageUp, Key.Key_PageDown, Key.Key_PageDown, Key.Key_PageDown, Key.Key_PageUp):
        user.key(key)
    assert player.progress.text() == "3 / 5" and not player.note.isVisible()
    user.push(player.hint)
    assert "small shift" in player.note.text
    user.drag((2, 2), (2.3, 2.6))
    assert player.is_met and "gets every point right" in player.note.text
    user.command("undo")
    assert not player.is_met
    user.push(player.leave)
    assert user.store.document == own and not player.isVisible()
    assert (user.store.page, user.store.panel.plot) == ("plots", "loss")
    user.command("undo")
    assert len(user.scene.points) == 7


@pytest.mark.parametrize(
    ("id", "step", "start", "end"),
    [
        ("support-vectors", 1, (5, 5), (5, 3)),
        ("logit", 2, (4.5, 3.5), (2, 4)),
        ("four-models", 3, None, (3, 4.5)),
    ],
)
def test_points_and_the_probe_meet_goals_by_hand(user, id, step, start, end):
    user.command(f"lesson-{id}")
    for _ in range(step - 1):
        user.key(Key.Key_PageDown)
    X = user.scene.points.X
    user.drag(start or X[user.stage.selection[0]], end)
    assert user.window.lesson_pane.player.is_met
    user.key(Key.Key_Escape)
    assert user.window.lesson_pane.player.is_met


def test_a_task_about_the_line_is_not_met_by_moving_a_point(user):
    user.command("lesson-hyperplane")
    player = user.window.lesson_pane.player
    for _ in range(2):
        user.key(Key.Key_PageDown)
    user.drag((4, 1), (3.5, 0.6))
    assert user.stage.yours.errors == 0 and not player.is_met
    assert "points as they were" in player.note.text
    user.command("undo")
    assert not player.note.isVisible()
    user.drag((2, 2), (2.3, 2.6))
    assert player.is_met


def test_a_student_who_is_stuck_can_start_over(user):
    user.command("lesson-hyperplane")
    player = user.window.lesson_pane.player
    user.key(Key.Key_1)
    user.click((2, 5))
    assert len(user.scene.points) == 8 and not player.is_met and player.again.isVisible()
    user.push(player.again)
    assert len(user.scene.points) == 7


def test_a_language_switch_keeps_the_step_and_the_students_work(user):
    user.command("lesson-soft-margin")
    for _ in range(3):
        user.key(Key.Key_PageDown)
    user.add((1.85, 55))
    user.command("language-zh")
    assert user.window.lesson_pane.player.title.text == "量纲的影响" and "软间隔" in user.window.windowTitle()
    assert (len(user.scene.points), user.scene.names.x1) == (13, "身高（米）")
    user.command("undo")
    assert (len(user.scene.points), user.scene.names.x1) == (12, "身高（米）")


def test_a_lesson_and_a_challenge_take_over_from_each_other(user):
    own = user.scene
    user.command("challenge-1")
    user.command("lesson-gap")
    assert not user.stage.concealed and not user.window.challenge_bar.isVisible()
    user.command("challenge-1")
    assert not user.window.lesson_pane.player.isVisible()
    user.command("challenge-leave")
    assert user.scene is own


def test_there_is_room_on_a_small_screen_and_large_type_for_presenting(user):
    window = user.window
    window.resize(1024, 768)
    user.command("lesson-training")
    assert window.width() == 1024 and min(window.canvas.width(), window.canvas.height()) >= 340
    assert window.side.width() >= 380 and window.side.isVisible()
    user.command("lesson-hyperplane")
    assert window.canvas.height() > 600
    usual = window.lesson_pane.player.title.heightForWidth(900)
    user.command("present")
    user.key(Key.Key_PageDown)
    assert window.lesson_pane.player.title.heightForWidth(900) > usual and playing(user.store).index == 1


def write_two_steps(user):
    user.command("lesson-new")
    editor = user.window.lesson_pane.editor
    QTest.keyClicks(editor.lesson_title, "Mine")
    user.push(editor.capture)
    QTest.keyClicks(editor.caption, "Kernels")
    user.click((2, 3))
    user.command("page-points")
    user.push(editor.capture)
    QTest.keyClicks(editor.caption, "[[n]] points, $x^2$")
    user.settle()
    return editor


def test_a_click_on_a_step_that_has_just_gone_turns_to_the_last(user):
    editor = write_two_steps(user)
    user.push(editor.up)
    drafting = user.window.documents.drafting
    drafting.set(drafting.draft.spliced(1, 2))
    QTest.mouseClick(editor.steps.viewport(), LEFT, PLAIN, editor.steps.visualItemRect(editor.steps.item(1)).center())
    user.settle()
    assert (editor.steps.count(), editor.steps.currentRow()) == (1, 0)


def test_the_form_of_a_step_goes_the_moment_that_the_step_does(user):
    editor, drafting = write_two_steps(user), user.window.documents.drafting
    assert editor.step_title.isVisible()
    drafting.set(drafting.draft.spliced(0, 2))
    assert not editor.step_title.isVisible()


def test_a_teacher_captures_reorders_saves_plays_and_prints(user, tmp_path):
    editor = write_two_steps(user)
    assert editor.preview.text == "8 points, $x^2$"
    user.push(editor.capture)
    user.push(editor.remove)
    answer(user, "Remove")
    user.push(editor.up)
    user.push(editor.save)
    name_file(user, tmp_path / "mine")
    lesson = read_lesson(tmp_path / "mine.margin-lesson")
    assert lesson.title == "Mine"
    assert [(len(step.setup.document.scene.points), step.setup.page) for step in lesson.steps] == [
        (8, "points"),
        (7, None),
    ]
    user.push(editor.handout)
    name_file(user, tmp_path / "mine")
    assert (tmp_path / "mine.pdf").read_bytes().startswith(b"%PDF")
    user.push(editor.play)
    user.command("language-zh")
    user.command("lesson-next")
    assert user.window.lesson_pane.player.text.text == "Kernels"
    user.push(user.window.lesson_pane.player.next)
    assert user.window.lesson_pane.editor.steps.count() == 2


@pytest.mark.parametrize("page", ["plots", "maths", "points", "compare", None])
def test_a_step_of_training_is_saved_and_played_as_it_was_captured(user, tmp_path, page):
    user.command("lesson-training")
    user.command("lesson-copy")
    editor = user.window.lesson_pane.editor
    user.push(editor.recapture)
    assert "does not fit" in user.window.banners.message.detail.text()
    user.push(editor.recall)
    user.store.open_page(page)
    user.settle()
    shown = step_number(user.stage)
    assert shown == (0 if page in ("compare", None) else 5)
    user.push(editor.capture)
    user.push(editor.save)
    name_file(user, tmp_path / "mine")
    assert (read_lesson(tmp_path / "mine.margin-lesson").steps[1].setup.training_step or 0) == shown
    user.push(editor.play)
    assert (user.store.page, step_number(user.stage)) == (page, shown)


def test_a_saved_lesson_is_edited_in_place_with_its_tasks(user, tmp_path):
    (path := tmp_path / SAMPLE.name).write_bytes(SAMPLE.read_bytes())
    user.command("lesson-edit")
    name_file(user, path)
    editor = user.window.lesson_pane.editor
    user.push(editor.recall)
    assert len(user.scene.points) == 2
    user.click((1, 3))
    user.push(editor.recapture)
    user.push(editor.down)
    user.push(editor.save)
    steps = read_lesson(path).steps
    assert steps[0].task.hint == "Go left." and [len(step.setup.document.scene.points) for step in steps] == [2, 3, 7]


def test_an_unsaved_draft_is_never_dropped_without_asking(user, tmp_path):
    editor = write_two_steps(user)
    draft = user.window.documents.drafting.draft
    for leave in (lambda: user.push(editor.done), lambda: user.command("lesson-new"), user.window.close):
        leave()
        answer(user, "Cancel")
        assert user.window.documents.drafting.draft is draft and editor.isVisible()
    editor.caption.setPlainText("x" * 2001)  # too long to save
    user.push(editor.done)
    answer(user, "Save")
    name_file(user, tmp_path / "long")
    assert editor.isVisible() and "2000" in editor.trouble.text() and not list(tmp_path.glob("long*"))
    user.push(editor.done)
    answer(user, "Don’t save")
    assert not editor.isVisible()


def test_a_file_is_played_and_a_bad_one_changes_nothing(user, tmp_path):
    (bad := tmp_path / "bad.margin-lesson").write_text("[]")
    user.command("lesson-open")
    name_file(user, bad)
    assert not user.store.is_borrowed and "bad.margin-lesson" in user.window.banners.message.detail.text()
    user.window.documents.loading.open(SAMPLE)
    user.settle()
    assert user.window.lesson_pane.player.course.text() == "Two points"
