"""About Margin: its version, the work of others that it is made with, and in the stand-alone folder their licences."""

import sys
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QGridLayout, QListWidget, QPlainTextEdit, QWidget

from margin_gui.core.i18n import tr
from margin_gui.core.version import VERSION
from margin_gui.ui.widgets.controls import button, column, label, named, row, rule, screen_room

_WIDTH = 540


def _credits() -> list[tuple[str, str]]:
    return [
        (tr("Window"), tr("Qt and PySide6, © The Qt Company and others, under the GNU LGPL 3; pyqtgraph")),
        (tr("Numbers"), "Python, NumPy, SciPy, ContourPy, threadpoolctl"),
        (tr("Files"), "python-calamine, charset-normalizer, msgspec, Pillow, PyPNG"),
        (tr("Formulas"), tr("ziamath, ziafont and latex2mathml, with the fonts STIX Two Math and DejaVu Sans")),
        (tr("Iris data"), tr("Edgar Anderson and R. A. Fisher")),
        (
            tr("Penguin data"),
            tr("Kristen Gorman and Palmer Station LTER; packaged with Allison Horst and Alison Hill"),
        ),
    ]


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("About Margin"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        icon = label()
        icon.setPixmap(parent.windowIcon().pixmap(64))
        name = label(f"Margin {VERSION}", "figure")
        purpose = label(tr("See why one line separates two classes better than another."), "muted", wrap=True)
        words = column(None, name, purpose, None, spacing=2)
        table = QGridLayout()
        table.setHorizontalSpacing(18)
        table.setVerticalSpacing(8)
        table.setColumnStretch(1, 1)
        for place, (subject, makers) in enumerate(_credits()):
            table.addWidget(label(subject, "muted"), place, 0, Qt.AlignmentFlag.AlignTop)
            table.addWidget(label(makers, wrap=True), place, 1)
        close = button(tr("Close"), self.reject)
        buttons = row(None, close)
        # PyInstaller names its folder so. An installed Margin holds no library: each has its licence with it.
        if folder := getattr(sys, "_MEIPASS", None):
            texts = button(tr("Licences…"), lambda: LicencesDialog(self, Path(folder, "licences")).open())
            buttons.insertWidget(0, texts)
        header, heading = row(icon, words, spacing=16, stretch=words), label(tr("Made with"), "heading")
        self.setLayout(column(header, rule(), heading, table, buttons, spacing=12, margins=(24, 20, 24, 18)))
        close.setDefault(True)
        close.setFocus()
        self.setFixedSize(_WIDTH, self.heightForWidth(_WIDTH))


class LicencesDialog(QDialog):
    def __init__(self, parent: QWidget, folder: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Licences"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        files = sorted(folder.glob("*.txt"), key=lambda file: (not file.name.startswith("Qt "), file.name.lower()))
        self.parts = named(QListWidget(), tr("Made with"))
        self.text = named(QPlainTextEdit(readOnly=True), tr("Licences"))
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.parts.addItems([file.stem for file in files])
        self.parts.setFixedWidth(220)
        self.parts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.parts.currentRowChanged.connect(lambda place: self.text.setPlainText(files[place].read_text("utf-8")))
        self.parts.setCurrentRow(0)
        buttons = row(None, button(tr("Close"), self.reject))
        self.setLayout(column(row(self.parts, self.text, spacing=10), buttons, spacing=10, margins=(14, 14, 14, 14)))
        self.resize(QSize(960, 600).boundedTo(screen_room(self)))
