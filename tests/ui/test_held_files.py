"""A file that another program holds open, as Excel does a CSV, is reported as that, and nothing is lost."""

import errno
import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from margin_gui.cli import main
from tests.scene_files import decode_document
from tests.ui.dialogs import CLEAR_TABLE, answer, drop, message, pick

HELD = "another program has it open"


@contextmanager
def held(path, readable=False):
    """A real lock on Windows. Other systems meet one only on a shared Windows drive, and then answer EBUSY."""
    if sys.platform == "win32":
        import _winapi

        access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
        handle = _winapi.CreateFile(str(path), access, int(readable), 0, _winapi.OPEN_EXISTING, 0, 0)
        try:
            yield
        finally:
            _winapi.CloseHandle(handle)
        return

    def refusing(call):
        def refuse(*arguments, **options):
            if path in arguments:
                raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            return call(*arguments, **options)

        return refuse

    with pytest.MonkeyPatch.context() as patch:
        for name in ["replace"] if readable else ["replace", "open"]:
            patch.setattr(Path, name, refusing(getattr(Path, name)))
        yield


@pytest.fixture
def table(tmp_path):
    (tmp_path / "out").mkdir()
    path = tmp_path / "out" / "marks.csv"
    path.write_text(CLEAR_TABLE)
    return path


def is_untouched(table):
    return table.read_text() == CLEAR_TABLE and list(table.parent.iterdir()) == [table]


def test_the_command_line_says_so(qt, table, capsys):
    with held(table):
        assert main(["fit", str(table)]) == 2
        assert f"marks.csv could not be read: {HELD}" in capsys.readouterr().err
        assert main(["render", str(table), "--lang", "zh", "-o", str(table.with_suffix(".png"))]) == 2
        assert "文件已被其他程序打开" in capsys.readouterr().err


def test_a_file_that_is_shared_for_reading_opens_and_is_not_replaced(table, capsys):
    with held(table, readable=True):
        assert main(["fit", str(table)]) == 0
        assert main(["fit", "--example", "iris", "--export", str(table)]) == 2
    assert f"marks.csv could not be written: {HELD}" in capsys.readouterr().err
    assert is_untouched(table)


def test_the_window_opens_it_once_it_is_closed(user, table):
    scene = user.scene
    with held(table):
        drop(user, table)
        user.settle()
    assert f"marks.csv could not be read: {HELD}" in message(user)
    assert user.scene is scene
    drop(user, table)
    user.settle()
    assert user.store.history.present.origin.name == "marks.csv"


def test_an_export_leaves_it_as_it_was(user, table):
    with held(table, readable=True):
        user.command("export-csv")
        pick(user, table)
        answer(user, "Replace")
    assert f"marks.csv could not be written: {HELD}" in message(user)
    assert is_untouched(table)


def test_a_refused_save_keeps_the_window_open_and_can_be_repeated(user, tmp_path):
    path = tmp_path / "work.margin"
    user.command("save")
    pick(user, path)
    user.click((1, 5))
    with held(path):
        user.window.close()
        answer(user, "Save")
    assert user.window.isVisible() and HELD in message(user)
    assert len(decode_document(path.read_bytes()).scene.points) == 7
    user.command("save")
    assert len(decode_document(path.read_bytes()).scene.points) == 8
