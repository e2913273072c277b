"""Cards that float over the canvas: trouble is explained where it happens, with the way out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from margin_gui.core.words import tr
from margin_gui.figures.marks import Rect
from margin_gui.figures.notices import Notice, notice_for
from margin_gui.figures.pointer import point_spots
from margin_gui.ui.actions.data import standardise
from margin_gui.ui.canvas import Canvas
from margin_gui.ui.widgets import button, column, label, row

_WIDEST = 560
_GOOD_NEWS_MS = 3000


class Card(QFrame):
    def __init__(self, parent: QWidget, act: Callable[[], object], role: str = "") -> None:
        super().__init__(parent)
        self.setProperty("role", "card")
        self.headline, self.detail = label(role="heading", wrap=True), label(wrap=True)
        self.button = button("", act, role=role)
        layout = row(column(self.headline, self.detail, spacing=1), self.button, spacing=12)
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 7, 10, 7)
        self.setLayout(layout)
        self.hide()

    def say(self, headline: str, detail: str, action: str) -> None:
        for part, text in ((self.headline, headline), (self.detail, detail), (self.button, action)):
            part.setText(text)
            part.setVisible(bool(text))
        self.show()

    def fit_within(self, room: float) -> None:
        self.ensurePolished()
        lines = [(part, line) for part in (self.headline, self.detail) for line in part.text().splitlines()]
        text_width = max((part.fontMetrics().horizontalAdvance(line) for part, line in lines), default=0)
        button_width = self.button.sizeHint().width() + 12 if self.button.text() else 0
        width = int(min(text_width + button_width + 32, _WIDEST, room))
        self.resize(width, self.heightForWidth(width))


class Banners(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._store = canvas, canvas.store
        self._notice: Notice | None = None
        self._shown: tuple[object, ...] = ()
        self.notice = Card(canvas, self._take_remedy, "primary")
        self.distortion = Card(canvas, lambda: standardise(self._store), "quiet")
        self.message = Card(canvas, self._dismiss, "quiet")
        self._expiry = QTimer(self, singleShot=True, interval=_GOOD_NEWS_MS)
        self._expiry.timeout.connect(self._dismiss)
        self._store.changed.connect(self._refresh)
        self._store.announced.connect(self._announce)
        self._refresh()

    def _refresh(self) -> None:
        stage = self._store.stage
        self._notice = notice_for(stage)
        state = (self._notice, stage.view.equal_axes, self._store.canvas_size)
        if state == self._shown:
            return
        self._shown = state
        self.notice.hide()
        self.distortion.hide()
        if self._notice:
            self.notice.say(*self._notice[:3])
        if not stage.view.equal_axes:
            self.distortion.say("", tr("Unequal axes: angles are distorted"), tr("Standardise"))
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

    def _dismiss(self) -> None:
        self.message.hide()

    def _arrange(self) -> None:
        left, top, right, bottom = (round(edge * self._canvas.zoom) for edge in self._store.viewport.area.grown(-8))
        for card in (self.notice, self.distortion, self.message):
            card.fit_within(right - left)
        if not self.notice.isHidden():
            xs = ((left + right - self.notice.width()) // 2, left, right - self.notice.width())
            ys = (top, bottom - self.notice.height()) if self.distortion.isHidden() else (top,)
            self.notice.move(*min(((x, y) for y in ys for x in xs), key=self._points_under_notice))
        self.distortion.move(right - self.distortion.width(), bottom - self.distortion.height())
        floor = self.distortion.y() - 6 if not self.distortion.isHidden() else bottom
        self.message.move((left + right - self.message.width()) // 2, floor - self.message.height())

    def _points_under_notice(self, corner: tuple[int, int]) -> int:
        (x, y), size = corner, self.notice.size()
        covered = Rect(*(edge / self._canvas.zoom for edge in (x, y, x + size.width(), y + size.height())))
        return int(covered.grown(10).covers(point_spots(self._store.scene.points, self._store.viewport)).sum())

    def _take_remedy(self) -> None:
        if self._notice and self._notice.choice:
            self._store.apply(replace(self._store.scene, choice=self._notice.choice))
        else:
            self._store.solve_again()
