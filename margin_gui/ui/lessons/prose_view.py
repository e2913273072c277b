"""A label for text with formulas."""

from __future__ import annotations

import math
from functools import lru_cache

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from margin_gui.figures.marks.primitives import Colour
from margin_gui.render.text.prose import Prose

_prose = lru_cache(maxsize=32)(Prose)


class ProseView(QWidget):
    """Hidden while it has no text."""

    def __init__(self, bold: bool = False) -> None:
        super().__init__()
        self.text = ""
        self._size, self._colour, self._bold = 14, "#000000", bold
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_text(self, text: str, size: int, colour: Colour) -> None:
        if (text, size, colour) != (self.text, self._size, self._colour):
            self.text, self._size, self._colour = text, size, colour
            self.setAccessibleName(text)
            self.updateGeometry()
            self.update()
        self.setVisible(bool(text))

    def prose(self, width: int) -> Prose:
        return _prose(self.text, max(width, 40), self._size, self._colour, self._bold)

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self.prose(width).height)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.prose(self.width()).paint(painter, 0, 0)
