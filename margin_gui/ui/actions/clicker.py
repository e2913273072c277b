"""The keys of a presenter's clicker. While presenting they turn steps and blank the screen, whatever has the focus."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from margin_gui.ui.actions.lessons import turn_step
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer

Key = Qt.Key
_PAGE_KEYS: dict[int, int] = {Key.Key_PageDown: 1, Key.Key_PageUp: -1}
_TURNS: dict[int, int] = {**_PAGE_KEYS, Key.Key_Right: 1, Key.Key_Down: 1, Key.Key_Left: -1, Key.Key_Up: -1}
_BLANKING = (Key.Key_Period, Key.Key_B)


class BlankScreen(QWidget):
    """Covers the window until a key or a click."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def cover(self) -> None:
        self.setGeometry(self.window().rect())
        self.raise_()
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class Clicker(QObject):
    """It watches the focused widget, so it sees a key before any shortcut, slider or box does."""

    def __init__(self, window: QWidget, store: Store, trainer: Trainer) -> None:
        super().__init__(window)
        self._window, self._store, self._trainer = window, store, trainer
        self._is_on = False
        self.blank = BlankScreen(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def switch(self, on: bool) -> None:
        self._is_on = on
        self.blank.hide()
        for widget in (self._window, self._window.focusWidget()):  # the window has the keys while nothing has the focus
            self._watch(widget, widget)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if self.blank.isHidden() and not _is_from_clicker(event, watched):
            return False
        event.accept()  # of a ShortcutOverride, this means that the key comes again as a press
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self._press(event.key())
        return True

    def _press(self, key: int) -> None:
        if not self.blank.isHidden():
            self.blank.hide()
        elif key in _BLANKING:
            self.blank.cover()
        else:
            turn_step(self._store, self._trainer, _TURNS[key])

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if self._is_on and new and new.window() is self._window:
            new.installEventFilter(self)


def _is_from_clicker(event: QKeyEvent, focused: QObject) -> bool:
    """A box keeps the arrows and the decimal point once something has been typed in it."""
    if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
        return False
    is_typing = isinstance(focused, QLineEdit) and focused.isModified()
    return event.key() in (_PAGE_KEYS if is_typing else (*_TURNS, *_BLANKING))
