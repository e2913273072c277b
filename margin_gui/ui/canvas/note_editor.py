"""The box in which a note or a label is typed, where it stands on the canvas."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.notes import MAX_LETTERS, Place
from margin_gui.figures.canvas.annotations import NOTE_SIZE
from margin_gui.figures.marks.primitives import Rect
from margin_gui.figures.stage import Part
from margin_gui.ui.canvas.figure_view import FigureView

Key, Reason = Qt.Key, Qt.FocusReason
_LEAST_WIDTH, _HEIGHT = 170, 30


class NoteEditor(QLineEdit):
    """Only Escape drops what has been typed. A click elsewhere, or any other edit, keeps it."""

    def __init__(self, canvas: FigureView) -> None:
        super().__init__(canvas, maxLength=MAX_LETTERS, placeholderText=tr("Words, or $x_1$"))
        self.setAccessibleName(tr("Note"))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAcceptDrops(False)
        self.hide()
        self.was_clicked_away = False  # by a press on the canvas, which is then not to start another note
        self._canvas, self._store = canvas, canvas.store
        self._place: Place = (0, 0)
        self._keep: Callable[[str], None] | None = None
        self._subject: tuple[object, ...] = ()
        self._zoom = 0.0
        self.textChanged.connect(self._follow)
        self.inputRejected.connect(self._tell_of_limit)
        self._store.changed.connect(self._follow)
        self._store.interrupted.connect(self._finish)

    def open(self, part: Part, place: Place, text: str, keep: Callable[[str], None]) -> None:
        """`keep` takes the new words, and may refuse them."""
        self.setText(text)
        self.setModified(True)  # so that a clicker's keys are typed, while presenting
        self.selectAll()
        self.show()
        self.setFocus()  # at which the canvas commits, so `keep` is set after it
        self._place, self._keep, self._subject = place, keep, self._present_subject()
        self._store.set_pointer(writing=part)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() == Key.Key_Escape
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Escape:
            self._close()
        elif event.key() in (Key.Key_Return, Key.Key_Enter):
            if not event.isAutoRepeat() and self._has_sound_formulas():
                self._finish()
        else:
            super().keyPressEvent(event)
        event.accept()  # the canvas would act on any key that is left over

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._keep and event.reason() not in (Reason.ActiveWindowFocusReason, Reason.PopupFocusReason):
            self.was_clicked_away = event.reason() == Reason.MouseFocusReason and self._canvas.hasFocus()
            self._finish()

    def _tell_of_limit(self) -> None:
        self._store.complain(InputError(tr("A note or label holds at most {limit} characters.", limit=MAX_LETTERS)))

    def _has_sound_formulas(self) -> bool:
        from margin_gui.render.text.formulas import check_formulas

        try:
            check_formulas(self.text().replace("#", "0"))
        except InputError as error:
            self._store.complain(error)
            return False
        return True

    def _finish(self) -> None:
        keep, self._keep = self._keep, None
        if keep is None:
            return
        try:
            if self._subject == self._present_subject():
                keep(self.text().strip())
        except InputError as error:
            self._store.complain(error)
            self._keep = keep  # it stays open, with the words
        else:
            self._close()

    def _close(self) -> None:
        self._keep = None
        if self.hasFocus():
            self._canvas.setFocus()
        self.hide()
        self._store.set_pointer(writing=None)

    def _present_subject(self) -> tuple[object, ...]:
        """If any of this changes, the words would go to another scene, point or note."""
        store = self._store
        return store.history, store.history.present.origin.key, len(store.scene.points), len(store.scene.notes)

    def _follow(self) -> None:
        if self.isHidden():
            return
        zoom, viewport = self._canvas.zoom, self._store.viewport
        if zoom != self._zoom:
            self._zoom = zoom
            self.setStyleSheet(f"QLineEdit {{ font-size: {round(NOTE_SIZE * zoom)}px; }}")
        whole = Rect(0, 0, *self._canvas.figure_size)
        width = min(max(self.fontMetrics().horizontalAdvance(self.text()) / zoom + 32, _LEAST_WIDTH), whole.width)
        box = Rect.around(whole.nearest(viewport.spot(self._place)), width, _HEIGHT).moved_into(whole)
        self.setGeometry(*(round(length * zoom) for length in (box.left, box.top, box.width, box.height)))
