import re
import sys
import tomllib
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton

from margin_gui.ui.dialogs.about import AboutDialog, LicencesDialog
from tests.ui.dialogs import shown


def about(user):
    user.command("about")
    (dialog,) = shown(user, AboutDialog)
    return dialog, {button.text(): button for button in dialog.findChildren(QPushButton)}


def test_about_credits_every_dependency(user):
    dialog, buttons = about(user)
    words = " ".join(label.text() for label in dialog.findChildren(QLabel)).lower()
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    names = [re.match(r"[\w-]+", each)[0].lower().removesuffix("-essentials") for each in project["dependencies"]]
    assert [name for name in names if name not in words] == []
    assert list(buttons) == ["Close"]


def test_in_the_stand_alone_folder_about_leads_to_the_texts(user, tmp_path, monkeypatch):
    (tmp_path / "licences").mkdir()
    (tmp_path / "licences/numpy 2.txt").write_text("<b>© Some terms</b>", "utf-8")
    (tmp_path / "licences/Qt 6.txt").write_text("Lesser", "utf-8")
    monkeypatch.setattr(sys, "_MEIPASS", str(tmp_path), raising=False)
    user.push(about(user)[1]["Licences…"])
    (texts,) = shown(user, LicencesDialog)
    assert texts.text.toPlainText() == "Lesser"
    QTest.keyClick(texts.parts, Qt.Key.Key_Down)
    assert texts.text.toPlainText() == "<b>© Some terms</b>"
