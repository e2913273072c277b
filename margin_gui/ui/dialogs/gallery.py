"""The Examples gallery."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QApplication, QDialog, QGridLayout, QPushButton, QWidget

from margin_gui.core.examples import EXAMPLES, Example
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.scene import Scene
from margin_gui.figures.canvas.picture import thumbnail
from margin_gui.figures.marks.primitives import Figure
from margin_gui.figures.marks.theme import Theme
from margin_gui.models.registry import MODELS
from margin_gui.render.images import figure_image
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.controls import button, column, label, row, screen_room, scroll_area

_LARGEST = QSize(1024, 660)
_GAP, _EDGE, _HEADING_ROOM = 8, 10, 44  # pixels
_PICTURE = (178, 112)
_CARD = QSize(_PICTURE[0] + 10, _PICTURE[1] + 88)
_ENLARGED = 1.6  # drawn larger and then shrunk, so that lines and points are as fine as the size asks
Key = Qt.Key
_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}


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
        self.setFixedSize(_CARD)
        self.setStyleSheet(
            f'QLabel[role="muted"] {{ font-size: 12px; }} QPushButton:focus {{ border: 2px solid {theme.accent}; }}'
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Key.Key_Return, Key.Key_Enter):
            self.click()
        elif event.key() in _ARROWS:
            QApplication.sendEvent(self.window(), event)  # past the scroll area: the gallery moves through its grid
        else:
            super().keyPressEvent(event)


def _group_of(scene: Scene) -> str:
    if not MODELS[scene.choice.name].uses_labels:
        return MODELS[scene.choice.name].group
    if scene.points.has_many_classes:
        return translatable("Many classes")
    return translatable("Two classes and a line") if MODELS[scene.choice.name].straight else translatable("Curves")


class Gallery(QDialog):
    """It opens at once, and the pictures come in one by one."""

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store = store
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Examples"))
        groups: dict[str, list[str]] = {}
        for id, example in EXAMPLES.items():
            groups.setdefault(_group_of(example.scene()), []).append(id)
        self.cards = {id: ExampleCard(EXAMPLES[id], store.stage.theme) for ids in groups.values() for id in ids}
        grid = QGridLayout()
        grid.setSpacing(_GAP)
        grid.setContentsMargins(_EDGE, _EDGE, _EDGE, _EDGE)
        self._area = scroll_area(grid)
        self.jumps = [button(tr(title), partial(self._jump, ids[0]), role="quiet") for title, ids in groups.items()]
        self.setLayout(column(row(*self.jumps, None, margins=(_EDGE - 4, 6, _EDGE, 4)), self._area, spacing=0))
        room = screen_room(self).boundedTo(_LARGEST)
        bar = self._area.verticalScrollBar().sizeHint().width()
        columns = max(1, (room.width() - bar - 2 * _EDGE + _GAP) // (_CARD.width() + _GAP))
        self._rows: list[list[ExampleCard]] = []
        for title, ids in groups.items():
            heading = label(tr(title), "figure")
            heading.setContentsMargins(2, _EDGE if self._rows else 0, 0, 0)
            grid.addWidget(heading, grid.rowCount(), 0, 1, columns)
            for start in range(0, len(ids), columns):
                self._rows.append([self.cards[id] for id in ids[start : start + columns]])
                line = grid.rowCount()
                for at, card in enumerate(self._rows[-1]):
                    grid.addWidget(card, line, at)
        for id, card in self.cards.items():
            card.clicked.connect(partial(self._load, id))
        whole = grid.sizeHint()
        self.resize((whole + QSize(bar if whole.height() > room.height() else 0, 0)).boundedTo(room))
        self._rows[0][0].setFocus()
        self._undrawn = list(self.cards)
        self._draw_next()

    def done(self, result: int) -> None:
        self._store.worker("thumbnails").cancel()
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cards, focused = list(self.cards.values()), self.focusWidget()
        if event.key() in _ARROWS and isinstance(focused, ExampleCard):
            across, down = _ARROWS[event.key()]
            card = cards[(cards.index(focused) + across) % len(cards)]
            if down:
                line = next(at for at, each in enumerate(self._rows) if focused in each)
                reached = self._rows[(line + down) % len(self._rows)]
                card = reached[min(self._rows[line].index(focused), len(reached) - 1)]
            card.setFocus()
            self._area.ensureWidgetVisible(card)
        else:
            super().keyPressEvent(event)

    def _jump(self, id: str) -> None:
        """To the group that begins with this example."""
        self.cards[id].setFocus()
        self._area.verticalScrollBar().setValue(self.cards[id].y() - _HEADING_ROOM)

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
