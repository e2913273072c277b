"""A plate as SVG, with text that stays text."""

import re

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from margin_gui.core.steps import Steps
from margin_gui.figures.page.export_options import SCREEN_DPI, Export
from margin_gui.render.formats.page_painter import Print, paint_print
from margin_gui.render.images import contents, memory_file
from margin_gui.render.painter import Medium

_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
# Users' text cannot match, because Qt escapes its quotation marks.
_FAMILY = re.compile(rb'font-family="([^"]*)"')


def svg_bytes(source: Print, export: Export) -> Steps[bytes]:
    buffer, size = memory_file(), export.size
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(SCREEN_DPI)
    generator.setSize(QSize(round(size.width * SCREEN_DPI), round(size.height * SCREEN_DPI)))
    generator.setViewBox(QRectF(0, 0, source.plate.width, source.plate.height))
    generator.setTitle(export.title or "Margin")
    generator.setDescription("")
    with QPainter(generator) as painter:
        yield from paint_print(painter, source, Medium.VECTOR)
    # A viewer that lacks the font would otherwise fall back on a serif one.
    return _FAMILY.sub(rb'font-family="\1, sans-serif"', _NOT_IN_XML.sub(b"", contents(buffer)))
