"""The Maths panel: the model's problem, and its arithmetic with the numbers of the scene."""

from html import escape

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl
from PySide6.QtGui import QImage, QKeyEvent, QKeySequence, QResizeEvent, QShowEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextBrowser, QToolButton

from margin_gui.core.i18n import tr, translatable
from margin_gui.explain.dual_page import alpha_part, dual_part, maths_parts
from margin_gui.explain.maths.writing import Formula, Section
from margin_gui.explain.maths_page import whose, write_page
from margin_gui.figures.marks.theme import Theme
from margin_gui.figures.stage import Stage
from margin_gui.render.text.formulas import formula_image
from margin_gui.render.text.maths_html import MATHS_SIZE, sections_html, style_sheet
from margin_gui.ui.pages.your_alpha import YourAlphaPanel
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import column, holder, row
from margin_gui.ui.widgets.panel import Panel

_TITLES = {"working": translatable("Working"), "dual": translatable("The dual"), "alpha": translatable("Your α")}
_MARGIN, _LEAST_TEXT_HEIGHT = 12, 70
_FRAME_MS = 13  # with the writing, about the time between two moves
_SLIM_BAR = """
QScrollBar { width: 10px; background: palette(base); }
QScrollBar::handle { background: palette(mid); border-radius: 3px; margin: 2px; min-height: 24px; }
QScrollBar::handle:disabled { background: none; }
QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
"""


class MathsPanel(Panel):
    """One column, to be read from the top: the problem, one place, and then the fit as a whole.

    An SVM has further parts, for its dual.
    """

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.text = PageColumn(tr("Maths"))
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)  # it takes what is left
        self.text.setMinimumHeight(_LEAST_TEXT_HEIGHT)
        self.your_alpha = YourAlphaPanel(store)
        self.tabs: dict[str, QToolButton] = {}
        for name, title in _TITLES.items():
            tab = self.tabs[name] = QToolButton()
            tab.setText(tr(title))
            tab.setCheckable(True)
            tab.clicked.connect(lambda _, name=name: store.set_panel(maths=name))
        self._strip = holder(row(*self.tabs.values(), None, spacing=2, margins=(12, 6, 12, 6)))
        self._part = ""
        self._next_frame = QTimer(self, singleShot=True, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._next_frame.timeout.connect(self._lay_out)
        self.setLayout(column(self._strip, self.your_alpha, self.text, spacing=0, stretch=self.text))

    def refresh(self, stage: Stage) -> None:
        parts = maths_parts(stage)[: 1 if self.store.is_locked else None]
        part = self.store.panel.maths if self.store.panel.maths in parts else parts[0]
        self._strip.setVisible(len(parts) > 1)
        for name, tab in self.tabs.items():
            tab.setEnabled(name in parts)
            tab.setToolTip("" if name in parts else tr("This needs the hard-margin or the soft-margin SVM."))
            tab.setChecked(name == part)
        self.your_alpha.setVisible(part == "alpha")
        if part != self._part:
            self._part = part
            self.text.verticalScrollBar().setValue(0)
        if part == "working":
            self._written = _working(stage)
        else:
            self._written = dual_part(stage) if part == "dual" else alpha_part(stage), stage.theme, ""
        if self.store.is_dragging:  # one frame has no room to both write a long page and lay it out
            self._next_frame.start()
        else:
            self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.schedule_refresh()

    def _lay_out(self) -> None:
        self.text.show_sections(*self._written)


def _working(stage: Stage) -> tuple[list[Section], Theme, str]:
    page = write_page(stage)
    colour = stage.theme.yours if (stage.two_class or stage).yours else stage.theme.muted
    owner = f' <span style="color:{colour}; font-weight:400; white-space:nowrap">· {escape(whose(stage))}</span>'
    aside = "" if page.subject[0].title == whose(stage) else owner
    return [*page.problem, *page.subject, *page.answer], stage.theme, aside


class PageColumn(QTextBrowser):
    """It is set anew only when its text changes, and keeps its place when it is."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        # Always there, so that lines do not break anew when it comes and goes.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setStyleSheet(_SLIM_BAR)
        self.document().setDocumentMargin(_MARGIN)
        self.setStyleSheet("QTextBrowser { selection-background-color: #55808080; selection-color: palette(text); }")
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.verticalScrollBar().rangeChanged.connect(self._show_bar)
        self._show_bar(0, 0)
        self._shown: object = None
        self.zoom = 1.0

    def magnify(self, zoom: float) -> None:
        self.zoom = zoom
        self.document().setDocumentMargin(_MARGIN * zoom)

    def show_sections(self, sections: list[Section], theme: Theme, aside: str = "") -> None:
        wanted = (sections, theme, aside, self.devicePixelRatioF(), self.width(), self.zoom)
        if wanted == self._shown:
            return
        self._shown, document, place = wanted, self.document(), self.verticalScrollBar().value()
        formulas = [entry for section in sections for entry in section.entries if isinstance(entry, Formula)]
        for index, formula in enumerate(formulas):
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(str(index)), self._set(formula, theme))
        document.setDefaultStyleSheet(style_sheet(theme, self.zoom))
        document.setHtml(sections_html(sections, aside))
        self.verticalScrollBar().setValue(place)

    def showEvent(self, event: QShowEvent) -> None:
        place = self.verticalScrollBar().value()
        super().showEvent(event)  # which scrolls to the text cursor
        self.verticalScrollBar().setValue(place)

    def event(self, event: QEvent) -> bool:
        is_copy = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy)
        if event.type() == QEvent.Type.ShortcutOverride and is_copy and self.textCursor().hasSelection():
            event.accept()  # else the window would copy the picture
            return True
        return super().event(event)

    def _show_bar(self, low: int, high: int) -> None:
        self.verticalScrollBar().setEnabled(high > low)

    def _set(self, formula: Formula, theme: Theme) -> QImage:
        """In smaller type if it would not fit beside the scroll bar."""
        scale, size = self.devicePixelRatioF(), round(MATHS_SIZE * self.zoom)
        room = self.width() - 3 * _MARGIN * self.zoom - self.verticalScrollBar().sizeHint().width()
        width = formula_image(formula.latex, theme.ink, size, scale).width() / scale
        return formula_image(formula.latex, theme.ink, min(max(int(size * room / width), 10), size), scale)
