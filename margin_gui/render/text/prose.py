"""Text with formulas, laid out for the screen and for paper. It is never read as HTML, so it can load nothing."""

import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtSvg import QSvgRenderer

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.notes import Span
from margin_gui.figures.marks.primitives import Colour
from margin_gui.lessons.markup import blocks
from margin_gui.render.text import fonts
from margin_gui.render.text.formulas import MAX_COST, formula_cost, formula_svg

_SET_AT = 20  # a formula is set once, and scaled
_MATHS_SCALE = 1.1  # the maths font is small beside the text's
_ASCENT, _DESCENT, _BLOCK_SPACING = 1.08, 0.34, 0.45  # in multiples of the type's size
_HOLE = "\u00a0"  # widened to leave room for a formula
_SPACE_IN_MATHS = re.compile(r" (?=[=+−≈] )|(?<= [=+−≈]) |(?<=:) (?=−?\d)")  # no place to end a line


class _Formula(NamedTuple):
    renderer: QSvgRenderer
    box: QRectF  # about its starting point on the baseline


class Prose:
    """A formula that cannot be set is shown as it was typed, and `troubles` says why."""

    def __init__(self, text: str, width: float, size: float, colour: Colour, bold: bool = False) -> None:
        self.height = 0.0
        self.troubles: list[str] = []
        self._width, self._size, self._colour, self._bold = width, size, colour, bold
        self._cost = 0
        self._layouts: list[QTextLayout] = []
        self._formulas: list[_Formula] = []
        for number, block in enumerate(blocks(text)):
            self.height += _BLOCK_SPACING * size * bool(number)
            parts = [self._part(span) for span in block.spans]
            if block.is_display and isinstance(formula := parts[0], _Formula):
                box = formula.box
                self._place(formula, (width - box.width()) / 2 - box.left(), self.height - box.top())
                self.height += formula.box.height()
            else:
                self._paragraph(parts)

    def paint(self, painter: QPainter, left: float, top: float) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(self._colour))
        for layout in self._layouts:
            layout.draw(painter, QPointF(left, top))
        for renderer, box in self._formulas:
            renderer.render(painter, box.translated(left, top))
        painter.restore()

    def _part(self, span: Span) -> _Formula | str:
        if not span.is_formula:
            return _SPACE_IN_MATHS.sub("\u00a0", span.text).replace("\n", "\u2028")
        try:
            self._cost += formula_cost(span.text)
            if self._cost > MAX_COST:
                raise InputError(tr("This text has too many deeply nested formulas. Spread them over more steps."))
            renderer = _renderer(span.text, self._colour)
        except InputError as error:
            self.troubles.append(str(error))
            return f"${span.text}$"
        box = renderer.viewBoxF()
        scale = min(_MATHS_SCALE * self._size / _SET_AT, self._width / max(box.right(), 1))
        return _Formula(renderer, QRectF(box.topLeft() * scale, box.size() * scale))

    def _place(self, formula: _Formula, x: float, baseline: float) -> None:
        self._formulas.append(formula._replace(box=formula.box.translated(x, baseline)))

    def _paragraph(self, parts: list[_Formula | str]) -> None:
        text, holes = "", {}
        for part in parts:
            if isinstance(part, _Formula):
                text += "\u200b" * text.endswith(tuple("，。、：；"))  # a line may break after these
                holes[len(text.encode("utf-16-le", "replace")) // 2] = part  # Qt counts in UTF-16
            text += _HOLE if isinstance(part, _Formula) else part
        layout, option = QTextLayout(text, fonts.font(self._size, self._bold)), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats([self._room(position, formula) for position, formula in holes.items()])
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self._width)
            own = {at: formula for at, formula in holes.items() if 0 <= at - line.textStart() < line.textLength()}
            baseline = self.height + max([_ASCENT * self._size, *(-formula.box.top() for formula in own.values())])
            line.setPosition(QPointF(0, baseline - line.ascent()))
            for position, formula in own.items():
                self._place(formula, line.cursorToX(position)[0], baseline)  # type: ignore[index]
            self.height = baseline + max([_DESCENT * self._size, *(formula.box.bottom() for formula in own.values())])
        layout.endLayout()
        self._layouts.append(layout)

    def _room(self, position: int, formula: _Formula) -> QTextLayout.FormatRange:
        style, room = QTextCharFormat(), QTextLayout.FormatRange()
        style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
        style.setFontLetterSpacing(formula.box.right() - fonts.measure_text(_HOLE, self._size, self._bold))
        room.start, room.length, room.format = position, 1, style
        return room


@lru_cache(maxsize=24)  # about those of one lesson step; each holds some 60 kB of outlines
def _renderer(latex: str, colour: Colour) -> QSvgRenderer:
    return QSvgRenderer(formula_svg(latex, colour, _SET_AT))
