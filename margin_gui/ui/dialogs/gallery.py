"""The Examples gallery."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout, QPushButton, QWidget

from margin_gui.core.examples import EXAMPLES, Example
from margin_gui.core.i18n import tr
from margin_gui.figures.canvas.picture import thumbnail
from margin_gui.figures.marks.primitives import Figure
from margin_gui.figures.marks.theme import Theme
from margin_gui.render.images import figure_image
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.controls import column, label

_COLUMNS = 5
_PICTURE = (178, 112)
_ENLARGED = 1.6  # drawn larger and then shrunk, so that lines and points are as fine as the size asks
Key = Qt.Key
_ARROWS: dict[int, int] = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Up: -_COLUMNS, Key.Key_Down: _COLUMNS}


class ThumbnailView(QWidget):
    """Shows a small figure with rounded corners."""

    def __init__(self, width: int, height: int, theme: Theme) -> None:
        super().__init__()
        self.setFixedSize(width, height)
        self.figure: Figure | None = None
        self._ground = theme.ground
        self._brush = QBrush(QColor(theme.ground))

    def show_figure(self, figure: Figure) -> None:
        self.figure, ratio = figure, self.devicePixelRatioF()
        self._brush = QBrush(figure_image(figure, ratio * self.width() / figure.width, self._ground))
        self._brush.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._brush)
            painter.drawRoundedRect(QRectF(self.rect()), 5, 5)


class ExampleCard(QPushButton):
    def __init__(self, example: Example, theme: Theme) -> None:
        super().__init__(autoDefault=False)
        self.setAccessibleName(tr(example.title))
        self.setAccessibleDescription(tr(example.caption))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.picture = ThumbnailView(*_PICTURE, theme)
        caption = label(tr(example.caption), "muted", wrap=True)
        caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        words = column(label(tr(example.title), "heading"), caption, spacing=0, stretch=caption, margins=(3, 0, 0, 0))
        self.setLayout(column(self.picture, words, spacing=3, margins=(5, 5, 5, 2)))
        self.setFixedSize(_PICTURE[0] + 10, _PICTURE[1] + 88)
        self.setStyleSheet(
            f'QLabel[role="muted"] {{ font-size: 12px; }} QPushButton:focus {{ border: 2px solid {theme.accent}; }}'
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Key.Key_Return, Key.Key_Enter):
            self.click()
        elif event.key() in _ARROWS:
            event.ignore()  # the gallery moves through its grid
        else:
            super().keyPressEvent(event)


class Gallery(QDialog):
    """It opens at once, and the pictures come in one by one."""

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store = store
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Examples"))
        self.cards = {id: ExampleCard(example, store.stage.theme) for id, example in EXAMPLES.items()}
        grid = QGridLayout(self)
        grid.setSpacing(8)
        grid.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        for at, (id, card) in enumerate(self.cards.items()):
            grid.addWidget(card, *divmod(at, _COLUMNS))
            card.clicked.connect(partial(self._load, id))
        self._undrawn = list(EXAMPLES)
        self._draw_next()

    def done(self, result: int) -> None:
        self._store.worker("thumbnails").cancel()
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cards, focused = list(self.cards.values()), self.focusWidget()
        if event.key() in _ARROWS and isinstance(focused, ExampleCard):
            cards[(cards.index(focused) + _ARROWS[event.key()]) % len(cards)].setFocus()
        else:
            super().keyPressEvent(event)

    def _draw_next(self) -> None:
        if self._undrawn:
            width, height = (side * _ENLARGED for side in _PICTURE)
            steps = thumbnail(EXAMPLES[self._undrawn[0]].scene(), self._store.stage.theme, width, height)
            self._store.worker("thumbnails").submit(Job(tr("Drawing…"), steps, self._receive, self._store.complain))

    def _receive(self, figure: Figure) -> None:
        self.cards[self._undrawn.pop(0)].picture.show_figure(figure)
        self._draw_next()

    def _load(self, id: str) -> None:
        self.accept()
        self._store.load(EXAMPLES[id].scene(), tr(EXAMPLES[id].title))
