"""SVG and PDF, with text that stays text."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QIODevice, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from margin_gui.core.steps import Steps
from margin_gui.figures.page.export_options import SCREEN_DPI, Export
from margin_gui.render.formats.page_painter import PageContent, paint_page
from margin_gui.render.images import contents, memory_file
from margin_gui.render.painter import Medium

_POINTS_PER_INCH = 72
_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
# Users' text cannot match, because Qt escapes its quotation marks.
_FAMILY = re.compile(rb'font-family="([^"]*)"')


def svg_bytes(source: PageContent, export: Export) -> Steps[bytes]:
    buffer, size = memory_file(), export.size
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(SCREEN_DPI)
    generator.setSize(QSize(round(size.width * SCREEN_DPI), round(size.height * SCREEN_DPI)))
    generator.setViewBox(QRectF(0, 0, source.layout.width, source.layout.height))
    generator.setTitle(export.title or "Margin")
    generator.setDescription("")
    with QPainter(generator) as painter:
        yield from paint_page(painter, source, Medium.VECTOR)
    # A viewer that lacks the font would otherwise fall back on a serif one.
    return _FAMILY.sub(rb'font-family="\1, sans-serif"', _NOT_IN_XML.sub(b"", contents(buffer)))


def pdf_bytes(source: PageContent, export: Export) -> Steps[bytes]:
    buffer, layout = memory_file(), source.layout
    units_per_inch = layout.width / export.size.width
    with pdf_painter(buffer, layout.width, layout.height, units_per_inch, export.title) as (painter, _):
        yield from paint_page(painter, source, Medium.VECTOR)
    return contents(buffer)


@contextmanager
def pdf_painter(
    device: QIODevice, width: float, height: float, units_per_inch: float = 96, title: str = ""
) -> Iterator[tuple[QPainter, Callable[[], object]]]:
    """A painter for pages of this size without margins, and the call that starts a new page. `device` is open."""
    writer = QPdfWriter(device)
    writer.setCreator("Margin")
    writer.setTitle(title)
    writer.setResolution(96)
    # Qt rounds a page to whole points.
    across, down = (round(side * _POINTS_PER_INCH / units_per_inch) for side in (width, height))
    writer.setPageSize(QPageSize(QSizeF(across, down), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.scale(96 / units_per_inch, 96 / units_per_inch)
        yield painter, writer.newPage
