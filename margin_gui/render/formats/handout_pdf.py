"""A lesson as a PDF handout on A4: each step beside its picture, and any hints and answers at the end."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from margin_gui.core.i18n import tr
from margin_gui.figures.marks.primitives import Figure
from margin_gui.figures.marks.theme import LIGHT
from margin_gui.lessons.handout import HandoutStep
from margin_gui.render.formats.vector import pdf_painter
from margin_gui.render.images import contents, memory_file
from margin_gui.render.painter import Medium, paint_figure
from margin_gui.render.text.prose import Prose

_PAGE_WIDTH, _PAGE_HEIGHT, _EDGE = 794, 1123, 56
_WIDTH, _BOTTOM = _PAGE_WIDTH - 2 * _EDGE, _PAGE_HEIGHT - _EDGE - 10
_PICTURE_WIDTH, _GUTTER, _PADDING = 340, 20, 10
_TYPE = 13
_TASK_GROUND = "#eef3fc"


def handout_pdf(title: str, sections: Sequence[HandoutStep]) -> bytes:
    buffer = memory_file()
    with pdf_painter(buffer, _PAGE_WIDTH, _PAGE_HEIGHT, title=title) as (painter, new_page):
        pages = _Pages(painter, new_page)
        pages.write(Prose(title, _WIDTH, 28, LIGHT.ink, bold=True), after=10)
        for number, section in enumerate(sections, 1):
            pages.section(number, section)
        pages.answers(sections)
    return contents(buffer)


class _Pages:
    def __init__(self, painter: QPainter, new_page: Callable[[], object]) -> None:
        self._painter, self._new_page = painter, new_page
        self._number = 0
        self._begin_page()

    def write(self, prose: Prose, after: float) -> None:
        self._make_room(prose.height)
        prose.paint(self._painter, _EDGE, self._top)
        self._top += prose.height + after

    def section(self, number: int, section: HandoutStep) -> None:
        heading = Prose(f"{number}.  {section.title}", _WIDTH, 17, LIGHT.ink, bold=True)
        width, picture_height = _WIDTH - _PICTURE_WIDTH - _GUTTER, _height(section.picture, _PICTURE_WIDTH)
        plot_height = _height(section.plot, _WIDTH) + 8 if section.plot else 0
        room = _BOTTOM - _EDGE - heading.height - plot_height - 24
        for size in range(_TYPE, 0, -1):  # a step stays on one page
            text = Prose(section.text, width, size, LIGHT.ink)
            task = Prose(
                section.task and tr("Try it: {task}", task=section.task), width - 2 * _PADDING, size, LIGHT.ink
            )
            height = max(text.height + (task.height + 3 * _PADDING if section.task else 0), picture_height)
            if height <= room:
                break
        self._make_room(heading.height + height + plot_height + 22)
        self._heading(heading)
        text.paint(self._painter, _EDGE, self._top)
        if section.task:
            box = QRectF(_EDGE, self._top + text.height + _PADDING, width, task.height + 2 * _PADDING)
            self._painter.fillRect(box, QColor(_TASK_GROUND))
            self._painter.fillRect(QRectF(box.left(), box.top(), 2.5, box.height()), QColor(LIGHT.accent))
            task.paint(self._painter, box.left() + _PADDING + 2, box.top() + _PADDING)
        self._figure(section.picture, _EDGE + width + _GUTTER, self._top - 4, _PICTURE_WIDTH)
        if section.plot:
            self._figure(section.plot, _EDGE, self._top + height + 8, _WIDTH)
        self._top += height + plot_height + 14

    def answers(self, sections: Sequence[HandoutStep]) -> None:
        notes = [
            Prose(f"{number}.  " + "\n".join(filter(None, (section.hint, section.answer))), _WIDTH, 12, LIGHT.muted)
            for number, section in enumerate(sections, 1)
            if section.hint or section.answer
        ]
        if notes:
            self._make_room(50 + notes[0].height)
            self._heading(Prose(tr("Hints and answers"), _WIDTH, 15, LIGHT.ink, bold=True))
        for note in notes:
            self.write(note, after=6)

    def _heading(self, heading: Prose) -> None:
        self._painter.fillRect(QRectF(_EDGE, self._top, _WIDTH, 0.8), QColor(LIGHT.rule))
        self._top += 12
        self.write(heading, after=8)

    def _make_room(self, height: float) -> None:
        if self._top + height > _BOTTOM and self._top > _EDGE:
            self._new_page()
            self._begin_page()

    def _begin_page(self) -> None:
        self._number += 1
        self._top = float(_EDGE)
        Prose(f"Margin · {self._number}", _WIDTH, 10, LIGHT.muted).paint(self._painter, _EDGE, _BOTTOM + 18)

    def _figure(self, figure: Figure, left: float, top: float, width: float) -> None:
        self._painter.save()
        self._painter.translate(left, top)
        self._painter.scale(width / figure.width, width / figure.width)
        paint_figure(self._painter, figure, Medium.VECTOR)
        self._painter.restore()


def _height(figure: Figure, width: float) -> float:
    return figure.height * width / figure.width
