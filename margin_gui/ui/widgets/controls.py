"""Small controls that the panels share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from margin_gui.core.geometry.equation import wrapped_equation
from margin_gui.core.i18n import tr
from margin_gui.render.text.fonts import as_rich_text
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.style import EQUATION_SIZE, FONT_SIZE

Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | QLayout | None
Margins = tuple[int, int, int, int]  # left, top, right, bottom

_NO_MARGINS = (0, 0, 0, 0)
_SYMBOL_LINE, _SYMBOL_SIZE = 19, 16  # pixels
_SMALLEST_IN_A_BOX, _BOX_PADDING = 8, 14  # pixels
_WIDEST_BUBBLE = 340  # pixels
_FRAME = QSize(16, 48)  # room for a window's frame, whose real size is unknown until it shows
_KEYS = QKeySequence.StandardKey
_TEXT_KEYS = (_KEYS.Copy, _KEYS.Cut, _KEYS.Paste, _KEYS.SelectAll)
_PROGRESS_INTERVAL_MS = 100


def named(widget: Widget, name: str) -> Widget:
    """Gives a control without visible text its name for screen readers."""
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Plain text, whatever it looks like. `role` picks a style of the style sheet: heading, muted, figure, equation…"""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    return result


def steady_label(role: str = "") -> QLabel:
    """For live numbers: its text has no say in the layout, which therefore never jumps."""
    result = label(" ", role)
    result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return result


def button(text: str, pressed: Callable[[], object], hint: str = "", role: str = "") -> QPushButton:
    result = QPushButton(text.replace("&", "&&"), autoDefault=False)
    result.setToolTip(hint)
    result.setProperty("role", role)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.pressed.connect(finish_typing)
    result.clicked.connect(lambda: pressed())
    return result


def symbol_button(text: str, pressed: Callable[[], object]) -> QPushButton:
    """For a name with γ̂ in it: a button has one font, and some drop the hat."""
    result, words = named(button("", pressed), text), SymbolLabel(text)
    words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    result.setLayout(row(words))
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return result


def row(*parts: Part, spacing: int = 6, margins: Margins = _NO_MARGINS, stretch: Part = None) -> QBoxLayout:
    """Side by side. None is empty space that grows. The part given as `stretch` takes the spare room."""
    return _filled(QHBoxLayout(), parts, spacing, margins, stretch)


def column(*parts: Part, spacing: int = 6, margins: Margins = _NO_MARGINS, stretch: Part = None) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins, stretch)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margins: Margins, stretch: Part) -> QBoxLayout:
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is stretch))
        else:
            layout.addWidget(part, int(part is stretch))
    return layout


def holder(layout: QLayout) -> QWidget:
    result = QWidget()
    result.setLayout(layout)
    return result


def rule() -> QFrame:
    """A thin line across."""
    result = QFrame()
    result.setProperty("role", "rule")
    return result


def scroll_area(content: QLayout, name: str = "") -> QScrollArea:
    """Without a frame. Only one that has a name for screen readers takes the focus."""
    area = named(QScrollArea(widgetResizable=True), name)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.StrongFocus if name else Qt.FocusPolicy.NoFocus)
    area.setWidget(holder(content))
    return area


def screen_room(window: QWidget) -> QSize:
    """The largest size at which a window or a dialog fits on its screen."""
    return window.screen().availableSize() - _FRAME


def show_or_hide(widget: QLabel | QPushButton, text: str) -> None:
    """Shows the text, or hides the widget if there is none."""
    widget.setText(text)
    widget.setVisible(bool(text))


def restyle(widget: QWidget, sheet: str) -> None:
    """Qt lays a widget out again even for the style sheet that it already has."""
    if widget.styleSheet() != sheet:
        widget.setStyleSheet(sheet)


def set_items(box: QComboBox, items: Sequence[tuple[str, object]]) -> None:
    """Each is a title and a value. An unchanged list is left alone, as it may be open."""
    if list(items) != [(box.itemText(i), box.itemData(i)) for i in range(box.count())]:
        box.clear()
        for title, value in items:
            box.addItem(title, value)


class SymbolLabel(QLabel):
    """One line that may name γ or α."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText)
        self.setProperty("role", role)
        self.setFixedHeight(_SYMBOL_LINE)
        self._zoom = 1.0
        self.show_text(text)

    def magnify(self, zoom: float) -> None:
        self._zoom = zoom
        self.show_text(self._plain_text)

    def show_text(self, text: str) -> None:
        self._plain_text = text
        line, maths_size = round((_SYMBOL_LINE - 2) * self._zoom), round(_SYMBOL_SIZE * self._zoom)
        style = f"line-height: {line}px; -qt-line-height-type: fixed; white-space: pre"
        self.setText(f'<div style="{style}">{as_rich_text(text, maths_size)}</div>')


class EquationLabel(QLabel):
    """It shrinks a long equation and then wraps it, so that no digit is lost."""

    def __init__(self, role: str = "equation") -> None:
        super().__init__(" ", textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setMinimumHeight(round(1.4 * EQUATION_SIZE))
        self._equation, self._zoom = " ", 1.0

    def magnify(self, zoom: float) -> None:
        self._zoom = zoom
        self.show_equation(self._equation)

    def show_equation(self, equation: str) -> None:
        self._equation = equation
        metrics = _shrink_type(self, equation, EQUATION_SIZE, FONT_SIZE, self.width(), self._zoom)
        lines = wrapped_equation(equation, lambda line: metrics.horizontalAdvance(line) <= self.width())
        self.setText("\n".join(lines))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.show_equation(self._equation)


def _shrink_type(widget: QWidget, text: str, largest: int, smallest: int, room: float, zoom: float) -> QFontMetrics:
    font = widget.font()
    for size in range(int(largest * zoom), int(smallest * zoom) - 1, -1):
        font.setPixelSize(size)
        if QFontMetrics(font).horizontalAdvance(text) <= room:
            break
    if widget.font().pixelSize() != size:
        widget.setStyleSheet(f"{type(widget).__name__} {{ font-size: {size}px; }}")
    return QFontMetrics(font)


class TextBox(QLineEdit):
    """A text box in the main window. A plain one would keep Ctrl+Z and Ctrl+E even when nothing is being typed."""

    def __init__(self, name: str, width: int | None = None, words: bool = False) -> None:
        """Unless it is for `words`, it leaves C to the menus: that letter is part of no number and no equation."""
        super().__init__(maxLength=200)
        self._takes_words = words
        self.setAccessibleName(name)
        if width:
            self.setFixedWidth(width)

    def event(self, event: QEvent) -> bool:
        is_c = isinstance(event, QKeyEvent) and event.text() in ("c", "C") and not event.matches(_KEYS.Copy)
        if is_c and not self._takes_words:
            event.ignore()
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            has_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if has_control and not any(map(event.matches, _TEXT_KEYS)):
                return False
        return super().event(event)


class Entry(TextBox):
    """Shows a live value, except while it is being typed in. Only changed text is `entered`; Escape drops it."""

    entered = Signal(str)

    def __init__(self, name: str, width: int | None = None, words: bool = False) -> None:
        super().__init__(name, width, words)
        self._shown = self._typed = ""
        self._largest = 0  # the size of type, where it may shrink
        self._zoom = 1.0
        self.editingFinished.connect(self.finish)

    def show_value(self, text: str) -> None:
        self._shown = text
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def show_whole(self, text: str, size: int = FONT_SIZE) -> None:
        """In smaller type where it would not fit."""
        is_new, self._largest = (text, size) != (self._shown, self._largest), size
        self.show_value(text)
        if is_new:
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def magnify(self, zoom: float) -> None:
        self._zoom = zoom
        self._fit()

    def _fit(self) -> None:
        if self._largest:
            room = self.width() - _BOX_PADDING * self._zoom
            _shrink_type(self, self._shown, self._largest, _SMALLEST_IN_A_BOX, room, self._zoom)

    def refuse(self) -> None:
        """Gives back what was just entered, to be corrected."""
        if self.hasFocus():
            self.setText(self._typed)
            self.setModified(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.isModified() and event.reason() != Qt.FocusReason.PopupFocusReason:
            self.setText(self._shown)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self.isModified() and event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
            event.accept()
            return True
        return super().event(event)

    def finish(self) -> None:
        if self.isModified():
            self._typed = self.text()
            self.setText(self._shown)
            self.entered.emit(self._typed)


def finish_typing() -> None:
    """Buttons and menus leave the focus in a box, so a half-typed value would come after their work."""
    if isinstance(entry := QApplication.focusWidget(), Entry):
        entry.finish()


class JobProgress(QProgressBar):
    """A job sends no word of its progress, so while one runs this calls `look_again`, which is to `show_job`."""

    def __init__(self, look_again: Callable[[], None], width: int = 140) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(tr("Progress"))
        self.setFixedWidth(width)
        self.hide()
        self._ticking = QTimer(self, singleShot=True, interval=_PROGRESS_INTERVAL_MS)
        self._ticking.timeout.connect(look_again)

    def show_job(self, job: Job | None) -> None:
        self.setVisible(job is not None and job.is_long)
        if job:
            self.setMaximum(0 if job.progress is None else 100)
            self.setValue(round(100 * (job.progress or 0)))
            self._ticking.start()


class Bubble(QLabel):
    """Trouble with an input, shown for a while just below it. It floats, so that nothing else moves."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", "bubble")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._expiry = QTimer(self, singleShot=True, interval=5000)
        self._expiry.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str, source: QWidget) -> None:
        parent = self.parentWidget()
        assert parent
        self.setText(text)
        self.show()
        width, corner = (
            min(parent.width(), _WIDEST_BUBBLE * self.font().pixelSize() // FONT_SIZE),
            source.mapTo(parent, source.rect().bottomLeft()),
        )
        height = self.heightForWidth(width)
        left, top = min(corner.x(), parent.width() - width), min(corner.y() + 4, parent.height() - height)
        self.setGeometry(left, top, width, height)
        self.raise_()
        self._expiry.start()
