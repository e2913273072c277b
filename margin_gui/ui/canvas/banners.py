"""Cards on the canvas: trouble is explained where it happens, with a remedy, and never on top of a point."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QRect, QSize, QTimer
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from margin_gui.core.i18n import tr
from margin_gui.core.scene import Scene
from margin_gui.figures.canvas.notices import Notice, distortion_note, notice_for
from margin_gui.figures.canvas.picture import picture, picture_viewport
from margin_gui.figures.canvas.pointer import point_spots
from margin_gui.figures.marks.primitives import Rect
from margin_gui.ui.canvas.canvas_view import Canvas
from margin_gui.ui.widgets.controls import button, column, holder, label, row, show_or_hide

_WIDTHS = (560, 215)  # the narrow shape can stand beside the points
_GOOD_NEWS_MS = 3000
_SPACING = 8
_POINT_REACH = 12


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
        self._closed: Notice | None = None
        self._news_of: Scene | None = None  # a long message goes when this is edited
        self._shown: tuple[object, ...] = ()
        self._room = canvas.size(), canvas.zoom
        self._message_is_up = False
        self._below: set[Card] = set()  # a card stays there, so that the plot does not change size back and forth
        self.notice = Card(canvas, self._take_remedy, "primary")
        self.standardise = button(tr("Standardise"), lambda: self._store.attempt(self._store.standardise), role="quiet")
        self.distortion = holder(row(label(distortion_note(), "muted"), self.standardise, spacing=2))
        self.distortion.setParent(canvas)
        self._origin = self._store.history.present.origin
        self.message = Card(canvas, self._dismiss, "quiet")
        self._expiry = QTimer(self, singleShot=True, interval=_GOOD_NEWS_MS)
        self._expiry.timeout.connect(self._dismiss)
        self._store.changed.connect(self._refresh)
        self._store.announced.connect(self._announce)
        self._refresh()

    def _refresh(self) -> None:
        stage, origin = self._store.stage, self._store.history.present.origin
        if origin is not self._origin:  # the message was about another scene
            self._origin, self._message_is_up, self._closed = origin, False, None
            self._below.clear()
        if self._news_of and self._news_of is not stage.scene and not self._store.is_dragging:
            self._news_of, self._message_is_up = None, False
        notice = notice_for(stage)
        notice = None if notice == self._closed else notice
        if notice != self._notice:
            self._notice = notice
            self.notice.say(*(notice or Notice(""))[:3])
        if (room := (self._canvas.size(), self._canvas.zoom)) != self._room:
            self._room = room
            self._below.clear()
        is_dragging = self._store.is_dragging
        focus = self._store.working_stage.focus or stage.many
        painted = (focus, stage.caption) if (stage.key_numbers or stage.caption) and not is_dragging else None
        points = (stage.scene.points, stage.view) if notice or self._message_is_up or painted else None
        state = (notice, self._message_is_up, painted, points, stage.view.equal_axes, room, is_dragging)
        if state != self._shown:
            self._shown = state
            self._arrange()

    def _announce(self, text: str, is_trouble: bool) -> None:
        """Trouble stays until it is dismissed, and anything too long to read at a glance until the next edit."""
        stays = is_trouble or len(text) > 60
        self._news_of = self._store.scene if stays and not is_trouble else None
        self.message.setProperty("role", "trouble card" if is_trouble else "card")
        self.message.style().polish(self.message)
        self.message.say("", text, tr("Close") if stays else "")
        self._message_is_up = True
        self._below.discard(self.message)
        self._expiry.stop()
        if not stays:
            self._expiry.start()
        self._arrange()

    def _dismiss(self) -> None:
        self._message_is_up = False
        self._arrange()

    def _arrange(self) -> None:
        """A card with no clear place goes in a strip under the plot. In a drag it waits, and the plot stays still."""
        canvas, zoom, stage = self._canvas, self._canvas.zoom, self._store.stage
        cards = [card for card, is_up in ((self.notice, self._notice), (self.message, self._message_is_up)) if is_up]
        self._below.intersection_update(cards)
        is_dragging = self._store.is_dragging
        placed = self._place_on_plot(cards, canvas.figure_size) if is_dragging else self._place_all(cards)
        for card in (self.notice, self.message):
            card.setVisible(card in placed or card in self._below)
        # Beside the axis title, outside the plot.
        self.distortion.setVisible(not stage.view.equal_axes)
        self.distortion.adjustSize()
        right, bottom = (round(side * zoom) for side in canvas.figure_size)
        self.distortion.move(right - self.distortion.width() - 8, bottom - self.distortion.height() - 2)

    def _place_all(self, cards: list[Card]) -> list[Card]:
        """Sets the strip's height too. A smaller plot moves the points, so a card on it is then placed anew."""
        canvas, zoom, stage = self._canvas, self._canvas.zoom, self._store.stage
        width = canvas.width() / zoom
        while True:
            top = canvas.height()
            for card in reversed([card for card in cards if card in self._below]):
                size = card.shape(canvas.width() - 2 * _SPACING, stacked=False)
                top -= size.height() + _SPACING // 2
                card.setGeometry((canvas.width() - size.width()) // 2, top, size.width(), size.height())
            if stage.key_numbers or stage.caption:  # the picture writes these in the strip if it must
                top -= round(picture(stage, width, top / zoom).height * zoom) - top
            placed = self._place_on_plot(cards, (width, top / zoom))
            if not (crowded_out := set(cards) - self._below - set(placed)):
                canvas.reserve(canvas.height() - top)
                return placed
            self._below |= crowded_out

    def _place_on_plot(self, cards: list[Card], size: tuple[float, float]) -> list[Card]:
        """Gives those that found a clear place."""
        placed: list[Card] = []
        for card in cards:
            if card not in self._below and self._place(card, size, [other.geometry() for other in placed]):
                placed.append(card)
        return placed

    def _place(self, card: Card, figure_size: tuple[float, float], taken: list[QRect]) -> bool:
        """At the edge of the plot, in the first shape and place that hide no point."""
        zoom, points = self._canvas.zoom, self._store.scene.points
        viewport = picture_viewport(self._store.stage.view, points, *figure_size)
        left, top, right, bottom = (round(edge * zoom) for edge in viewport.area.grown(-_SPACING))
        spots = point_spots(points, viewport)
        for stacked, widest in enumerate(_WIDTHS):
            size = card.shape(min(widest * zoom, right - left), bool(stacked))
            width, height = size.width(), size.height()
            if height > bottom - top:
                continue
            for y in (top, bottom - height) if card is self.notice else (bottom - height, top):
                for x in ((left + right - width) // 2, left, right - width):
                    rect = QRect(x, y, width, height)
                    reach = Rect(*(edge / zoom for edge in (x, y, x + width, y + height))).grown(_POINT_REACH)
                    if not (any(map(rect.intersects, taken)) or reach.covers(spots).any()):
                        card.setGeometry(rect)
                        return True
        return False

    def _take_remedy(self) -> None:
        if self._notice and self._notice.is_remark:
            self._closed = self._notice
            self._refresh()
        elif self._notice and self._notice.standardises:
            self._store.attempt(self._store.standardise)
        elif self._notice and self._notice.choice:
            self._store.apply(replace(self._store.scene, choice=self._notice.choice))
        else:
            self._store.solve_again()
