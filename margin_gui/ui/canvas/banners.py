"""Cards that float over the canvas: trouble is explained where it happens, with a remedy."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QRect, QSize, QTimer
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from margin_gui.core.i18n import tr
from margin_gui.figures.canvas.notices import Notice, distortion_note, notice_for
from margin_gui.figures.canvas.pointer import point_spots
from margin_gui.figures.marks.primitives import Rect
from margin_gui.ui.canvas.canvas_view import Canvas
from margin_gui.ui.widgets.controls import button, column, holder, label, restyle, row, show_or_hide
from margin_gui.ui.widgets.style import FONT_SIZE

_WIDTHS = (560, 215)  # the narrow shape can stand beside the points
_GOOD_NEWS_MS = 3000


class Card(QFrame):
    def __init__(self, parent: QWidget, act: Callable[[], object], role: str = "") -> None:
        super().__init__(parent)
        self.setProperty("role", "card")
        self.headline, self.detail = label(role="heading", wrap=True), label(wrap=True)
        self.button = button("", act, role=role)
        words = column(self.headline, self.detail, spacing=1)
        self._layout = row(words, self.button, spacing=10, margins=(12, 7, 10, 7), stretch=words)
        self.setLayout(self._layout)
        self.hide()

    def say(self, headline: str, detail: str, action: str) -> None:
        for part, text in ((self.headline, headline), (self.detail, detail), (self.button, action)):
            show_or_hide(part, text)
        self.show()

    def shape(self, room: float, stacked: bool) -> QSize:
        """Lays the card out no wider than `room`, with the button beside the words or below them."""
        self.ensurePolished()
        self._layout.setDirection(QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight)
        lines = [(part, line) for part in (self.headline, self.detail) for line in part.text().splitlines()]
        text_width = max((part.fontMetrics().horizontalAdvance(line) for part, line in lines), default=0)
        button_width = self.button.sizeHint().width() + 10 if self.button.text() else 0
        width = int(min((max(text_width, button_width) if stacked else text_width + button_width) + 32, room))
        return QSize(width, self.heightForWidth(width))


class Banners(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._store = canvas, canvas.store
        self._notice: Notice | None = None
        self._shown: tuple[object, ...] = ()
        self.notice = Card(canvas, self._take_remedy, "primary")
        self.standardise = button(tr("Standardise"), lambda: self._store.attempt(self._store.standardise), role="quiet")
        self.distortion = holder(row(label(distortion_note(), "muted"), self.standardise, spacing=2))
        self.distortion.setParent(canvas)
        self._origin = self._store.history.present.origin
        self.message = Card(canvas, lambda: self.message.hide(), "quiet")
        self._expiry = QTimer(self, singleShot=True, interval=_GOOD_NEWS_MS)
        self._expiry.timeout.connect(self.message.hide)
        self._store.changed.connect(self._refresh)
        self._store.announced.connect(self._announce)
        self._refresh()

    def _refresh(self) -> None:
        stage, origin = self._store.stage, self._store.history.present.origin
        if origin is not self._origin:  # the message was about another scene
            self._origin = origin
            self.message.hide()
        self._notice = notice_for(stage)
        state = (self._notice, stage.view.equal_axes, self._store.canvas_size, self._canvas.zoom)
        if state == self._shown:
            return
        self._shown = state
        self.notice.hide()
        self.distortion.setVisible(not stage.view.equal_axes)
        if self._notice:
            self.notice.say(*self._notice[:3])
        self._arrange()

    def _announce(self, text: str, is_trouble: bool) -> None:
        """Trouble, and anything too long to read at a glance, stays until it is dismissed."""
        stays = is_trouble or len(text) > 60
        self.message.setProperty("role", "trouble card" if is_trouble else "card")
        self.message.style().polish(self.message)
        self.message.say("", text, tr("Close") if stays else "")
        self._expiry.stop()
        if not stays:
            self._expiry.start()
        self._arrange()

    def _arrange(self) -> None:
        canvas, zoom = self._canvas, self._canvas.zoom
        style = f"QLabel, QPushButton {{ font-size: {round(FONT_SIZE * zoom)}px; }}" if zoom > 1 else ""
        for part in (self.notice, self.message, self.distortion):
            restyle(part, style)
        # Beside the axis title, outside the plot.
        self.distortion.adjustSize()
        spare = canvas.size() - self.distortion.size()
        self.distortion.move(spare.width() - 8, spare.height() - 2)
        taken = QRect()
        for card, from_top in ((self.notice, True), (self.message, False)):
            if not card.isHidden():
                self._place(card, from_top, taken)
                taken = card.geometry()

    def _place(self, card: Card, from_top: bool, taken: QRect) -> None:
        """At the edge of the plot, in the shape and place that hide the fewest points."""
        zoom, viewport = self._canvas.zoom, self._store.viewport
        left, top, right, bottom = (round(edge * zoom) for edge in viewport.area.grown(-8))
        spots = point_spots(self._store.scene.points, viewport)
        sample = spots[:: 1 + len(spots) // 5000]
        options = []
        for stacked, widest in enumerate(_WIDTHS):
            room = min(widest * zoom, right - left)
            width, height = (size := card.shape(room, bool(stacked))).width(), size.height()
            for y in (top, bottom - height) if from_top else (bottom - height, top):
                for x in ((left + right - width) // 2, left, right - width):
                    rect = QRect(x, y, width, height)
                    hidden = Rect(*(edge / zoom for edge in (x, y, x + width, y + height))).grown(10).covers(sample)
                    cost = (height > bottom - top, rect.intersects(taken), int(hidden.sum()))
                    options.append((cost, rect, room, bool(stacked)))
        _, rect, room, stacked = min(options, key=lambda option: option[0])
        card.shape(room, stacked)
        card.setGeometry(rect)

    def _take_remedy(self) -> None:
        if self._notice and self._notice.standardises:
            self._store.attempt(self._store.standardise)
        elif self._notice and self._notice.choice:
            self._store.apply(replace(self._store.scene, choice=self._notice.choice))
        else:
            self._store.solve_again()
