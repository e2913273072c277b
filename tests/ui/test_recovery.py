import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from margin_gui.core.errors import InputError
from margin_gui.core.examples import seven_points
from margin_gui.core.scene import Document
from margin_gui.core.steps import finish
from margin_gui.files.disk import stamp_of
from margin_gui.files.tables.table import NO_CHOICES
from margin_gui.lessons.draft import Draft
from margin_gui.lessons.lesson import read_lesson, save_lesson
from margin_gui.lessons.library import built_in
from margin_gui.ui.documents.recovery_copy import RecoveryCopy, abandoned_copies, recovery_folder
from margin_gui.ui.state.history import Origin, Work
from tests.scene_files import decode_document, save_document
from tests.ui.dialogs import answer, message, pick, shown
from tests.ui.driver import CONTROL


@pytest.fixture
def launch(qt, tmp_path):
    processes = []

    def run(script, *arguments):
        command = [sys.executable, "-m", "tests.ui.other_window", tmp_path / "preferences", script, *arguments]
        processes.append(subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True))
        return processes[-1]

    yield run
    for process in processes:
        kill(process)


def kill(process):
    process.kill()
    process.wait()
    process.stdout.close()


def start(user, path=None):
    user.window.documents.start(path, NO_CHOICES, lambda document: document)
    user.settle()


def copies():
    return list(recovery_folder().glob("*/work"))


def test_two_windows_each_get_their_own_work_back(user, launch, tmp_path):
    path = tmp_path / "week 1 ü#%.margin"
    save_document(path, Document(seven_points()))
    first = launch("add_one", path)
    assert first.stdout.readline() == "kept\n"
    second = launch("add_two")
    assert second.stdout.readline() == "kept\n"
    start(user)
    assert not shown(user), "a living window's work is left alone"

    kill(first)
    user.command("recover")
    answer(user, "Later")
    user.command("recover")
    assert path.name in shown(user)[0].text()
    answer(user, "Recover")
    assert len(user.scene.points) == 8
    assert user.window.isWindowModified()
    user.key(Qt.Key.Key_S, CONTROL)
    assert len(decode_document(path.read_bytes()).scene.points) == 8
    user.wait_until(lambda: len(copies()) == 1)

    kill(second)
    start(user)
    answer(user, "Recover")
    assert len(user.scene.points) == 9
    assert len(copies()) == 1
    assert not abandoned_copies()


def test_a_killed_teacher_gets_the_lesson_and_the_scene_back(user, launch, tmp_path):
    process = launch("write_a_lesson")
    assert [process.stdout.readline() for _ in range(2)] == ["kept\n", "written\n"]
    kill(process)
    start(user)
    assert "lesson “Week 3”" in shown(user)[0].text()
    answer(user, "Recover")
    answer(user, "Recover")
    editor, steps = user.window.lesson_pane.editor, user.window.documents.drafting.draft.lesson.steps
    assert [step.text for step in steps] == ["First", "长" * 2001]
    assert [len(scene.points) for scene in (user.scene, *(step.setup.document.scene for step in steps))] == [8, 8, 8]
    assert editor.isVisible() and "not saved" in editor.heading.text()
    assert len(copies()) == 2 and not abandoned_copies()
    editor.steps.setCurrentRow(1)
    editor.caption.setPlainText("Second")
    user.push(editor.save)
    pick(user, tmp_path / "week")
    assert [step.text for step in read_lesson(tmp_path / "week.margin-lesson").steps] == ["First", "Second"]
    user.wait_until(lambda: len(copies()) == 1)


def test_a_recovered_lesson_waits_for_the_present_one_and_saves_to_its_own_file(user, tmp_path):
    save_lesson(path := tmp_path / "gap.margin-lesson", lesson := built_in("gap"))
    finish((left := RecoveryCopy()).write(Draft(replace(lesson, title="Mine"), lesson, path, stamp_of(path))))
    left.release()
    start(user)
    answer(user, "Later")
    user.command("lesson-new")
    editor = user.window.lesson_pane.editor
    QTest.keyClicks(editor.lesson_title, "No steps yet")
    user.wait_until(lambda: len(copies()) == 2)
    for reply, title in (("Cancel", "No steps yet"), ("Don’t save", "Mine")):
        user.command("recover")
        answer(user, "Recover")
        answer(user, reply)
        assert editor.lesson_title.text() == title
    user.push(editor.save)
    saved = read_lesson(path)
    assert saved.title == "Mine" and [step.task for step in saved.steps] == [step.task for step in lesson.steps]
    user.wait_until(lambda: not copies())


def test_work_that_was_given_up_leaves_nothing_behind(launch):
    assert launch("add_and_discard").wait(60) == 0
    assert not list(recovery_folder().iterdir())


def test_closing_in_mid_import_ends_the_child(launch, tmp_path):
    openpyxl.Workbook().save(tmp_path / "book.xlsx")
    process = launch("close_in_mid_import", tmp_path / "book.xlsx")
    assert process.stdout.readline() == "children running: 0\n"
    assert process.wait(60) == 0


def test_a_fault_in_each_repaint_gives_one_message_and_keeps_the_work(launch):
    process = launch("fail_in_each_repaint")
    assert process.stdout.readline() == "1 True 8\n"
    kill(process)
    assert len(abandoned_copies()) == 1


def test_the_copy_waits_for_a_drag_and_goes_with_a_save(user, tmp_path):
    start(user)
    user.click((1, 5))
    user.wait_until(copies)
    user.press((5, 5))
    user.hover((5.5, 5.5))
    before = copies()[0].read_bytes()
    QTest.qWait(500)
    assert copies()[0].read_bytes() == before
    user.release((5.5, 5.5))
    user.wait_until(lambda: user.store.is_idle and copies()[0].read_bytes() != before)  # to read it locks it on Windows
    user.key(Qt.Key.Key_S, CONTROL)
    pick(user, tmp_path / "work")
    user.wait_until(lambda: not copies())


def test_the_copy_holds_ones_own_work_during_a_lesson(user):
    start(user)
    user.click((1, 5))
    user.command("lesson-gap")
    user.wait_until(copies)
    assert len(decode_document(copies()[0].read_bytes().partition(b"\n")[2]).scene.points) == 8


@pytest.mark.parametrize("machine", ["lab-07\n0123abcd", "lab-07"])
def test_a_copy_from_another_machine_is_offered_by_one_window_at_a_time(user, machine):
    scene = seven_points()
    finish((left := RecoveryCopy("left")).write(Work(Document(scene), Origin("Week 2"))))
    left.release()
    (lock := recovery_folder() / "left.lock").write_text(f"{os.getpid()}\nMargin\n{machine}\n")
    start(user)
    assert "Week 2" in shown(user)[0].text() and "another computer" in shown(user)[0].informativeText()
    assert not abandoned_copies()
    answer(user, "Later")
    assert lock.exists(), "its window may still be open"
    user.command("recover")
    answer(user, "Recover")
    assert user.window.isWindowModified() and "Week 2" in user.window.windowTitle()
    assert len(copies()) == 1 and not list(recovery_folder().glob("left*")) and not abandoned_copies()


def test_cancelling_a_recovery_leaves_the_lesson_running(user):
    finish((left := RecoveryCopy()).write(Work(Document(seven_points()), Origin("Week 2"))))
    left.release()
    user.click((1, 5))
    user.command("lesson-gap")
    user.command("recover")
    answer(user, "Recover")
    answer(user, "Cancel")
    assert user.window.lesson_pane.isVisible() and len(abandoned_copies()) == 1


def test_the_points_edited_in_a_lesson_have_a_copy(user):
    start(user)
    user.command("lesson-hyperplane")
    user.add((2, 5))
    user.key(Qt.Key.Key_PageDown)
    user.wait_until(copies)
    assert len(decode_document(copies()[0].read_bytes().partition(b"\n")[2]).scene.points) == 8


def test_a_damaged_copy_is_named_and_can_be_discarded(user):
    (recovery_folder() / "old").mkdir(parents=True)
    (recovery_folder() / "old" / "work").write_text("nonsense")
    start(user)
    answer(user, "Recover")
    assert "damaged" in message(user)
    user.command("recover")
    answer(user, "Discard")
    assert not copies()


def test_a_copy_that_is_blocked_for_a_moment_is_written_with_no_warning(user, monkeypatch):
    def blocked(*_):
        monkeypatch.setattr(RecoveryCopy, "write", write)
        raise InputError("In use.")
        yield

    write, told = RecoveryCopy.write, []
    monkeypatch.setattr(RecoveryCopy, "write", blocked)
    user.store.announced.connect(lambda text, _: told.append(text))
    start(user)
    user.click((1, 5))
    user.wait_until(copies, 10)
    assert not told


def test_a_copy_that_cannot_be_written_is_told_of(user):
    recovery_folder().parent.mkdir(parents=True, exist_ok=True)
    recovery_folder().write_text("in the way")
    start(user)
    user.click((1, 5))
    user.wait_until(lambda: "no recovery copy" in message(user))


def test_work_behind_an_edited_example_has_a_copy_of_its_own(user):
    def sizes():
        user.wait_until(lambda: user.store.is_idle)  # or a copy could go between being listed and being read
        return sorted(path.read_bytes().count(b"\n    [") for path in copies())

    start(user)
    user.click((1, 5))
    user.store.load(seven_points(), "Another")
    user.click((1, 5))
    user.click((2, 5))
    user.wait_until(lambda: sizes() == [8, 9])
    for _ in range(4):
        user.key(Qt.Key.Key_Z, CONTROL)
    user.wait_until(lambda: sizes() == [])
