import errno
import os
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMenu

from margin_gui.core.examples import seven_points
from margin_gui.core.scene import Document, ModelChoice, Scene
from margin_gui.files.tables.table import NO_CHOICES
from margin_gui.lessons.lesson import save_lesson
from margin_gui.lessons.library import built_in
from margin_gui.ui.state.history import Origin
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.preferences import preferences
from tests.scene_files import decode_document, save_document
from tests.ui.dialogs import CLEAR_TABLE, answer, drop, hold_up, message, pick, quick_click, shown
from tests.ui.driver import CONTROL, SHIFT

Key = Qt.Key
FREE, ALSO_FREE = (1, 5), (2, 5.5)


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "people.csv"
    path.write_text(CLEAR_TABLE)
    return path


@pytest.fixture
def saved(user, tmp_path):
    user.key(Key.Key_S, CONTROL)
    pick(user, tmp_path / "work")
    return tmp_path / "work.margin"


def points_in(path):
    return len(decode_document(path.read_bytes()).scene.points)


def test_a_saved_scene_comes_back_with_its_view(user, saved):
    user.click(FREE)
    user.wheel((3, 3), 2)
    assert user.window.isWindowModified()
    user.key(Key.Key_S, CONTROL)
    before = user.store.document
    assert not user.window.isWindowModified()
    user.key(Key.Key_N, CONTROL)
    assert len(user.scene.points) == 0
    user.key(Key.Key_O, CONTROL)
    pick(user, saved)
    assert user.scene.points.X.tolist() == before.scene.points.X.tolist()
    assert user.stage.view == before.view
    assert user.window.windowTitle().startswith("work.margin")


def test_a_dropped_table_keeps_the_model_and_tells_its_notes(user, table):
    user.load(replace(user.scene, choice=ModelChoice("logistic")))
    drop(user, table)
    user.settle()
    assert (len(user.scene.points), user.scene.choice.name, user.scene.names.x1) == (4, "logistic", "height")
    assert "line 6" in message(user)
    assert "+1 is “yes”" in message(user)


def test_save_never_overwrites_a_table_nor_a_file_unasked(user, table):
    drop(user, table)
    user.settle()
    other = table.with_name("people.csv.margin")
    other.write_text("precious")
    for reply in ("Cancel", "Replace"):
        assert other.read_text() == "precious"
        user.key(Key.Key_S, CONTROL)
        pick(user, table)
        answer(user, reply)
    assert table.read_text() == CLEAR_TABLE
    assert points_in(other) == 4


def test_a_bad_file_leaves_the_scene_and_asks_nothing(user, tmp_path):
    user.click(FREE)
    before = user.scene
    (tmp_path / "junk").write_bytes(bytes(range(256)) * 4)
    drop(user, tmp_path / "junk")
    user.settle()
    assert user.scene is before
    assert "junk" in message(user)
    assert not shown(user)


def test_a_bad_file_from_the_command_line_gives_the_seven_points(user, tmp_path):
    user.load(Scene())
    user.window.documents.start(tmp_path / "absent.csv", NO_CHOICES, lambda document: document)
    user.settle()
    assert len(user.scene.points) == 7
    assert "absent.csv" in message(user)


def test_an_edit_made_while_a_file_loads_is_asked_about(user, table):
    go = hold_up(user, "files")
    drop(user, table)
    quick_click(user, FREE)
    go.set()
    user.settle()
    answer(user, "Cancel")
    assert len(user.scene.points) == 8
    drop(user, table)
    user.settle()
    answer(user, "Don’t save")
    assert len(user.scene.points) == 4


def test_stop_abandons_the_reading(user, table):
    go = hold_up(user, "files")
    drop(user, table)
    user.wait_until(user.window.status.stop.isVisible)
    user.push(user.window.status.stop)
    go.set()
    user.settle()
    assert len(user.scene.points) == 7


def test_closing_waits_for_a_save_and_asks_about_edits_made_during_it(user, saved):
    user.click(FREE)
    go = hold_up(user, "saving")
    QTest.keyClick(user.window.canvas, Key.Key_S, CONTROL)
    quick_click(user, ALSO_FREE)
    assert not user.window.close()
    go.set()
    user.settle()
    assert points_in(saved) == 8
    answer(user, "Save")
    assert points_in(saved) == 9
    assert not user.window.isVisible()


def test_a_full_disk_keeps_the_old_file_and_the_window(user, saved, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "")

    user.click(FREE)
    monkeypatch.setattr(os, "fsync", full)
    user.key(Key.Key_Q, CONTROL)
    answer(user, "Save")
    assert "the disk is full" in message(user)
    assert user.window.isWindowModified()
    assert points_in(saved) == 7


def test_a_file_that_someone_else_changed_is_not_replaced_unasked(user, saved):
    save_document(saved, Document(Scene()))
    user.click(FREE)
    user.key(Key.Key_S, CONTROL)
    assert points_in(saved) == 0
    answer(user, "Replace")
    assert points_in(saved) == 8


def test_saving_over_the_file_that_is_being_opened_shows_what_it_now_holds(user, saved):
    user.click(FREE)
    drop(user, saved)
    user.settle()
    answer(user, "Save")
    assert len(user.scene.points) == points_in(saved) == 8


def test_pasted_cells_are_one_step_of_undo(user):
    QGuiApplication.clipboard().setText(CLEAR_TABLE.replace(",", "\t"))
    user.key(Key.Key_V, CONTROL)
    assert len(user.scene.points) == 4
    assert user.window.isWindowModified()
    user.key(Key.Key_Z, CONTROL)
    assert len(user.scene.points) == 7
    QGuiApplication.clipboard().setText("just some words")
    user.key(Key.Key_V, CONTROL)
    assert len(user.scene.points) == 7
    assert message(user).startswith("Pasted cells: ")


@pytest.mark.parametrize("borrowing", [True, False])
def test_closing_protects_work_that_is_out_of_sight(user, saved, borrowing):
    user.click(FREE)
    other = Document(seven_points())
    if borrowing:
        user.command("lesson-gap")
    else:
        user.store.replace_scene(other, Origin("An example", saved=other.scene))
    user.key(Key.Key_Q, CONTROL)
    answer(user, "Save")
    assert points_in(saved) == 8
    assert not user.window.isVisible()


def test_opening_gives_a_borrowed_canvas_back(user, table):
    user.command("lesson-kernels")
    user.choose(user.window.side.model.models, "bayes")
    drop(user, table)
    user.settle()
    assert (user.store.is_borrowed, user.scene.choice.name, len(user.scene.points)) == (False, "hard", 4)


def test_a_lesson_file_goes_to_the_lessons(user, tmp_path):
    save_lesson(path := tmp_path / "week 1.margin-lesson", built_in("gap"))
    drop(user, path)
    assert playing(user.store).lesson.title == "L1, L2 and the Gap"


def test_points_and_their_labels_are_dropped_together(user, tmp_path, table):
    (points := tmp_path / "x.txt").write_text("1.5 2.5\n2.5 1.5\n5.5 6.5\n6.5 5.5\n3.5 0.5\n")
    (labels := tmp_path / "y.txt").write_text("-1\n-1\n1\n1\n-1\n")
    drop(user, labels, points)
    user.settle()
    assert user.scene.points.y.tolist() == [-1, -1, 1, 1, -1] and user.scene.points.X[4].tolist() == [3.5, 0.5]
    drop(user, table, points)
    user.settle()
    assert len(user.scene.points) == 4 and "Only the first file" in message(user)


def test_recent_files_reopen(user, saved, table):
    drop(user, table)
    user.settle()
    menu = next(menu for menu in user.window.menuBar().findChildren(QMenu) if menu.title() == "Open recent")
    menu.popup(user.window.pos())
    assert [action.text() for action in menu.actions()[:2]] == ["people.csv", "work.margin"]
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[1]).center())
    user.settle()
    assert len(user.scene.points) == 7


def test_cancelling_save_as_cancels_the_closing(user):
    user.click(FREE)
    user.key(Key.Key_Q, CONTROL)
    answer(user, "Save")
    QTest.keyClick(shown(user, QFileDialog)[0], Key.Key_Escape)
    user.settle()
    assert user.window.isVisible()
    assert user.window.isWindowModified()


def test_save_as_moves_to_the_new_file(user, saved, tmp_path):
    user.key(Key.Key_S, CONTROL | SHIFT)
    pick(user, tmp_path / "second.margin")
    user.click(FREE)
    user.key(Key.Key_S, CONTROL)
    assert (points_in(saved), points_in(tmp_path / "second.margin")) == (7, 8)


def test_layout_and_tool_settings_are_remembered(user):
    window = user.window
    user.key(Key.Key_G)
    window.resize(790, 610)
    size = window.size()
    window.remember_layout()
    user.key(Key.Key_G)
    window.resize(1000, 700)
    window.restore_layout()
    assert (window.size(), user.store.tools.snap) == (size, True)
    for key in ("geometry", "spray", "recent"):
        preferences().setValue(key, "nonsense")
    window.restore_layout()
    assert user.store.tools.spray_radius == 36
