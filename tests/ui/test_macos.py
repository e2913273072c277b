"""What macOS needs of the menus, the keys and the opening of files, as far as another system can show it."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu

from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.preferences import add_recent
from margin_gui.ui.widgets import devices
from tests.ui.dialogs import CLEAR_TABLE
from tests.ui.driver import CONTROL

Key, Modifier, Role = Qt.Key, Qt.KeyboardModifier, QAction.MenuRole
# Qt's Ctrl is ⌘, and its Meta is the Control key.
TAKEN_BY_MACOS = """Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+Space Meta+Space Ctrl+Tab Ctrl+` Ctrl+Q Ctrl+, Ctrl+? Ctrl+Alt+D
    Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+Shift+Q Meta+Left Meta+Right Meta+Up Meta+Down F11"""


@pytest.fixture
def mac(monkeypatch, request):
    monkeypatch.setattr(devices, "IS_MAC", True)
    return request.getfixturevalue("user")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_only_the_commands_meant_for_it_have_a_role(mac, tmp_path, language):
    (recent := tmp_path / "About 退出.csv").write_text(CLEAR_TABLE)
    add_recent(recent)
    mac.command(f"language-{language}")
    menus = mac.window.menuBar().findChildren(QMenu)
    for menu in menus:
        menu.aboutToShow.emit()
    actions = [action for menu in menus for action in (menu.menuAction(), *menu.actions()) if action.text()]
    assert recent.name in [action.text() for action in actions]
    roles = {action.objectName(): action.menuRole() for action in actions if action.menuRole() != Role.NoRole}
    editing = {"cut": "Cut", "copy-image": "Copy", "paste": "Paste", "select-all": "Select All"}
    assert roles == {"quit": Role.QuitRole, "about": Role.AboutRole} | dict.fromkeys(editing, Role.TextHeuristicRole)
    for id, word in editing.items():  # the words that Qt looks for
        assert mac.window.menus.actions[id].text().lower() == QCoreApplication.translate("QCocoaMenuItem", word).lower()
    assert mac.window.menus.actions["copy-image"].iconText() in ("Copy image", "复制图片")


def test_cut_is_for_text_boxes(mac):
    box = next(box for box in mac.window.findChildren(QLineEdit) if box.isVisible() and box.text())
    assert not mac.window.menus.actions["cut"].isEnabled()
    box.setFocus()
    box.selectAll()
    mac.window.menus.refresh()
    mac.command("cut")
    assert box.text() == ""


def test_no_key_belongs_to_the_system_or_to_two_commands_and_none_needs_fn(mac):
    keys = {id: action.shortcuts() for id, action in mac.window.menus.actions.items() if id != "quit"}
    used = [key for each in keys.values() for key in each]
    assert len(set(used)) == len(used) and not set(used) & set(map(QKeySequence, TAKEN_BY_MACOS.split()))
    with_fn = {Key.Key_PageUp, Key.Key_PageDown, Key.Key_Home, Key.Key_End, Key.Key_Delete}
    with_fn |= {Key[f"Key_F{number}"] for number in range(1, 13)}
    assert [id for id, each in keys.items() if each and all(key[0].key() in with_fn for key in each)] == []


def test_the_full_screen_key_presents(mac):
    for presenting in (True, False):
        mac.key(Key.Key_F, CONTROL | Modifier.MetaModifier)
        assert mac.window.appearance.presenting is presenting


def test_a_lesson_needs_no_page_keys(user):
    user.command("lesson-hyperplane")
    for key, index in ((Key.Key_Right, 1), (Key.Key_Right, 2), (Key.Key_Left, 1)):
        user.key(key, Modifier.AltModifier)
        assert playing(user.store).index == index


def test_backspace_deletes_and_clears(user):
    user.key(Key.Key_N)
    user.key(Key.Key_Backspace)
    assert len(user.scene.points) == 6
    user.key(Key.Key_Backspace, CONTROL | Modifier.ShiftModifier)
    assert len(user.scene.points) == 0


def test_control_click_adds_the_other_class(user):
    user.click((1, 4))
    user.click((1, 5), Qt.MouseButton.RightButton, Modifier.MetaModifier)  # as Qt reports it
    assert user.scene.points.y[-2:].tolist() == [1, -1]


# Finder's events go to Margin's own application object, so this needs a process of its own.
_OPEN_FROM_FINDER = """
import sys
from pathlib import Path
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from margin_gui.cli import main
from margin_gui.render.application import Application, start_qt
from margin_gui.ui.window import Window
from tests.ui.dialogs import answer, message, shown
from tests.ui.driver import Driver

def finder(*names):
    for name in names:
        application.sendEvent(application, QFileOpenEvent(str(Path(sys.argv[1], name))))

def use(_):
    user = Driver(next(each for each in application.topLevelWidgets() if isinstance(each, Window)))
    name = lambda: user.store.history.present.origin.name
    user.wait_until(lambda: name() == "early.csv")
    user.settle()
    user.command("clear")
    finder("later.csv")
    user.wait_until(lambda: shown(user))
    finder("first.csv", "second.csv")
    QTest.qWait(300)
    answer(user, "Cancel")
    assert name() == "early.csv" and len(user.scene.points) == 0
    user.wait_until(lambda: shown(user))
    answer(user, "Don’t save")
    user.wait_until(lambda: name() == "first.csv")
    assert "Only the first file" in message(user)
    return 7

application = start_qt(needs_display=True)
finder("early.csv")
Application.exec = use
sys.exit(main(["--lang", "en"]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a variable move the user's settings")
def test_files_from_finder_wait_for_the_window_and_for_an_answer_about_unsaved_work(tmp_path):
    for name in ("early", "later", "first", "second"):
        (tmp_path / f"{name}.csv").write_text(CLEAR_TABLE)
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    command = [sys.executable, "-c", _OPEN_FROM_FINDER, str(tmp_path)]
    ended = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)
    assert ended.returncode == 7, ended.stderr
