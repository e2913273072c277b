"""The Note tool, through real mouse and key events."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from margin_gui.core.examples import seven_points
from margin_gui.core.notes import MAX_NOTES, LabelEdit, Note
from margin_gui.figures.stage import Part
from margin_gui.ui.dialogs.generator_dialog import GeneratorDialog
from margin_gui.ui.state.lesson_run import playing
from tests.ui.dialogs import message
from tests.ui.driver import CONTROL, LEFT, PLAIN, SHIFT

Key = Qt.Key


@pytest.fixture
def writer(user):
    user.key(Key.Key_7)
    return user


def write(user, text, end=Key.Key_Return):
    editor = user.window.canvas.notes.editor
    assert QApplication.focusWidget() is editor
    QTest.keyClicks(editor, text)
    if end:
        QTest.keyClick(editor, end)
    user.settle()


def grip(user, owner):
    return next((grip for grip in user.window.canvas.notes.grips if grip.owner == owner), None)


def middle(user, owner):
    return user.store.viewport.point(grip(user, owner).rect.centre)


def double_click(user, point):
    user.click(point)
    QTest.mouseDClick(user.surface, LEFT, PLAIN, user.pixel(point))
    user.settle()


def near(place):
    return pytest.approx(place, abs=0.03)


def test_a_note_is_written_moved_edited_deleted_and_each_is_undone(writer):
    writer.click((1, 3))
    write(writer, "f 1 n, g $x_1$")  # each of these is a shortcut too
    [note] = writer.scene.notes
    assert (note.text, note.at, len(writer.scene.points)) == ("f 1 n, g $x_1$", near((1, 3)), 7)
    writer.key(Key.Key_1)
    writer.drag((1, 3), (6, 4))
    assert writer.scene.notes[0].at == near((6, 4))
    double_click(writer, (6, 4))
    write(writer, "<b>new")
    assert writer.scene.texts == ["<b>new"]
    writer.click((6, 4))
    writer.key(Key.Key_Delete)
    assert not writer.scene.notes and len(writer.scene.points) == 7
    for texts in (["<b>new"], [note.text], [note.text], []):
        writer.key(Key.Key_Z, CONTROL)
        assert writer.scene.texts == texts
    assert not writer.store.history.past


def test_only_escape_drops_what_was_typed(writer):
    writer.click((1, 3))
    write(writer, "no", Key.Key_Escape)
    writer.click((1, 3))
    write(writer, "")
    assert not writer.store.history.past
    writer.click((1, 3))
    write(writer, "clicked away", None)
    writer.click((6, 4))
    assert writer.window.canvas.notes.editor.isHidden()
    writer.click((6, 4))
    write(writer, "interrupted", None)
    writer.command("standardise")
    assert writer.scene.texts == ["clicked away", "interrupted"]


def test_a_bad_formula_or_too_many_notes_are_refused_with_the_cause(writer):
    told = []
    writer.store.announced.connect(lambda message, _: told.append(message))
    writer.click((1, 3))
    write(writer, r"$\nope$")
    assert "not a known command" in told[-1] and not writer.scene.notes
    write(writer, " $a$" * 9, None)
    writer.click((6, 4))
    assert "8 formulas" in told[-1] and writer.window.canvas.notes.editor.isVisible()
    writer.load(replace(seven_points(), notes=(Note("a", (1, 3)),) * MAX_NOTES))
    writer.click((6, 4))
    assert "200 notes" in told[-1] and writer.window.canvas.notes.editor.isHidden()


def test_an_arrow_to_a_point_is_tied_until_its_tip_is_dragged_off(writer):
    writer.drag((6.5, 3), (5, 2))
    write(writer, "here")
    writer.click((3, 4))
    write(writer, "A")
    writer.key(Key.Key_1)
    writer.drag((5, 2), (5, 3))
    writer.click((1, 1))
    writer.key(Key.Key_Delete)
    arrow, name = writer.scene.notes
    assert (arrow.at, arrow.tip(writer.scene.points.X)) == (near((6.5, 4)), near((5, 3)))
    assert (name.at, tuple(writer.scene.points.X[name.point])) == (None, (3, 4))
    writer.drag(writer.store.viewport.point(grip(writer, 0).arrow[1]), (6.5, 2))
    assert (writer.scene.notes[0].point, writer.scene.notes[0].to) == (None, near((6.5, 2)))
    writer.drag((6.5, 3), (5.5, 3))
    assert (writer.scene.notes[0].at, writer.scene.notes[0].to) == (near((5.5, 4)), near((5.5, 2)))


def test_a_label_is_dragged_reworded_hidden_and_brought_back(writer):
    writer.drag(middle(writer, "gap"), (1, 3))
    assert middle(writer, "gap") == near((1, 3))
    double_click(writer, (1, 3))
    assert writer.window.canvas.notes.editor.text() == "Gap #"
    write(writer, "width #")
    writer.click((1, 3))
    writer.key(Key.Key_Delete)
    assert writer.scene.labels == (LabelEdit("gap", "width #", near((1, 3)), True),) and not grip(writer, "gap")
    menu = next(menu for menu in writer.window.findChildren(QMenu) if menu.title() == "Bring back")
    menu.popup(QPoint(50, 50))
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(menu.actions()[1]).center())
    writer.settle()
    assert not writer.scene.labels and grip(writer, "gap")


def test_an_entry_of_the_legend_is_dragged_into_the_plot_and_back(writer):
    home = middle(writer, "support vector")
    writer.drag(home, (1, 3))
    assert middle(writer, "support vector") == near((1, 3))
    writer.drag((1, 3), home)
    assert not writer.scene.labels


def test_the_keyboard_does_it_all(writer):
    writer.key(Key.Key_Return)
    write(writer, "typed")
    x1, x2 = writer.scene.notes[0].at
    writer.key(Key.Key_N)
    writer.key(Key.Key_Left, SHIFT)
    assert writer.scene.notes[0].at[0] < x1 - 0.4 and writer.scene.notes[0].at[1] == near(x2)
    writer.key(Key.Key_Escape)
    writer.key(Key.Key_Return, SHIFT)
    writer.key(Key.Key_Up, SHIFT)
    writer.key(Key.Key_Return)
    write(writer, "arrow")
    assert writer.scene.texts == ["typed", "arrow"] and writer.scene.notes[1].to[1] > x2 + 0.4
    writer.key(Key.Key_P)
    assert writer.store.chosen.part is Part.LABEL
    writer.key(Key.Key_Delete)
    assert writer.scene.labels[0].hidden


def test_while_presenting_a_clickers_keys_are_typed(writer):
    writer.present(1920, 1080)
    writer.click((1, 3))
    write(writer, "b. b")
    assert writer.scene.texts == ["b. b"]


def test_a_students_note_is_unsaved_work_in_a_lesson(user):
    user.command(next(id for id in user.window.menus.actions if id.startswith("lesson-") and id[7:] != "new"))
    assert playing(user.store) and not user.store.unsaved()
    user.key(Key.Key_7)
    user.click(user.store.viewport.point((90, 300)))
    write(user, "mine")
    assert user.store.unsaved()


def test_a_challenge_has_no_notes(writer):
    writer.click((1, 3))
    write(writer, "mine")
    writer.command("challenge-1")
    assert not writer.scene.notes and not writer.window.menus.actions["note"].isEnabled()


def test_a_note_at_the_edge_stays_in_sight_on_a_narrower_canvas(writer):
    writer.click(writer.store.viewport.point((100, 300)))
    write(writer, "edge")
    writer.command("page-maths")
    assert grip(writer, 0)


def test_generated_points_leave_the_old_ones_notes_behind(writer):
    writer.click((3, 4))
    write(writer, "A")
    writer.command("generate")
    writer.window.findChild(GeneratorDialog).submit()
    assert len(writer.scene.points) > 7 and not writer.scene.notes


def test_words_past_the_limit_are_refused_aloud(writer):
    writer.click((1, 3))
    QApplication.clipboard().setText("a" * 1000)
    QTest.keyClick(writer.window.canvas.notes.editor, Key.Key_V, CONTROL)
    assert "at most 300 characters" in message(writer)
    write(writer, "")
    assert writer.scene.notes[0].text == "a" * 300
