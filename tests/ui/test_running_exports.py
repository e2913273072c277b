"""Exports and handouts that are still being written when another is asked for, or the window is closed."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.dialogs import answer, hold_up, message, shown
from tests.ui.driver import LEFT
from tests.ui.test_export import pick_without_waiting

each_kind = pytest.mark.parametrize(("command", "ending"), [("export-csv", ".csv"), ("lesson-handout", ".pdf")])


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def go(user):
    """The first export waits until this is set."""
    user.command("lesson-softmax")
    event = hold_up(user, "export 0")
    yield event
    event.set()


def export(user, command, path):
    user.window.menus.actions[command].trigger()
    pick_without_waiting(user, path)


def press(user, text):
    (box,) = shown(user)
    QTest.mouseClick(next(button for button in box.buttons() if button.text() == text), LEFT)


def written(folder):
    return sorted(path.name for path in folder.iterdir())


@each_kind
def test_closing_waits_for_every_export(user, folder, go, command, ending):
    for name in "ab":
        export(user, command, folder / name)
    user.window.close()
    user.window.close()
    (box,) = shown(user)
    assert f"“a{ending}”" in box.text() and user.window.isVisible()
    go.set()
    user.wait_until(lambda: not user.window.isVisible())
    assert written(folder) == [f"a{ending}", f"b{ending}"]


@each_kind
def test_an_export_is_given_up_only_on_request(user, folder, go, command, ending):
    export(user, command, folder / "a")
    user.window.close()
    (worker,) = (each for each in user.store.workers.values() if each.job)
    worker.activity_changed.connect(go.set)  # closing waits for the thread
    press(user, "Stop and close")
    assert not user.window.isVisible() and written(folder) == []


@pytest.mark.parametrize("key", [Qt.Key.Key_Escape, Qt.Key.Key_Return])
def test_the_window_can_be_kept_open(user, folder, go, key):
    export(user, "export-csv", folder / "a")
    user.window.close()
    QTest.keyClick(shown(user)[0], key)
    go.set()
    user.settle()
    assert user.window.isVisible() and written(folder) == ["a.csv"]


@each_kind
def test_an_export_that_fails_keeps_the_window_open_to_say_so(user, folder, go, command, ending):
    export(user, command, folder / "a")
    user.window.close()
    folder.rmdir()
    go.set()
    user.settle()
    assert user.window.isVisible() and not shown(user)
    assert f"a{ending} could not be written" in message(user)


def test_unsaved_work_is_asked_about_after_the_export(user, folder):
    user.click((1, 5))
    go = hold_up(user, "export 0")
    export(user, "export-csv", folder / "a")
    user.window.close()
    go.set()
    user.settle()
    answer(user, "Don’t save")
    assert not user.window.isVisible() and written(folder) == ["a.csv"]


def test_of_two_exports_to_one_file_the_later_stays(user, folder):
    go = hold_up(user, "export 0")
    export(user, "export-libsvm", folder / "a")
    user.click((1, 5), wait=False)
    export(user, "export-libsvm", folder / "a")
    user.wait_until(lambda: sum(bool(worker.job) for worker in user.store.workers.values()) == 1)
    go.set()
    user.settle()
    assert len((folder / "a.libsvm").read_text().splitlines()) == 8
