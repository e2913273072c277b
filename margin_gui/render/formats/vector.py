"""SVG and PDF, with text that stays text."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter, QTextLayout
from PySide6.QtSvg import QSvgGenerator

from margin_gui.core.steps import Steps
from margin_gui.figures.page.export_options import SCREEN_DPI, Export
from margin_gui.render.formats.page_painter import PageContent, paint_page
from margin_gui.render.images import contents, memory_file
from margin_gui.render.painter import Medium
from margin_gui.render.text.fonts import font

_POINTS_PER_INCH = 72
_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
# Users' text cannot match, because Qt escapes its quotation marks.
_FAMILY = re.compile(rb'font-family="([^"]*)"')
# A line of a font's ToUnicode map: one glyph and its character, or a range of glyphs and a list of characters.
_MAP_LINE = re.compile(rb"^(<\w{4}>) (?:\1 (<\w{4}>)|<\w{4}> (\[[<\w> ]+\]))$", re.MULTILINE)
_RADICALS_AND_SYMBOLS, _IDEOGRAPHS = range(0x2E80, 0x4E00), range(0x4E00, 0xA000)
_PUNCTUATION = {0x0009: 0x0020, 0x2329: 0x3008, 0x232A: 0x3009}  # a tab for a space, and old forms of 〈 〉


def svg_bytes(source: PageContent, export: Export) -> Steps[bytes]:
    buffer, size = memory_file(), source.layout.size(export)
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(SCREEN_DPI)
    generator.setSize(QSize(round(size.width * SCREEN_DPI), round(size.height * SCREEN_DPI)))
    generator.setViewBox(QRectF(0, 0, source.layout.width, source.layout.height))
    generator.setTitle(export.title or "Margin")
    generator.setDescription("")
    with QPainter(generator) as painter:
        yield from paint_page(painter, source, Medium.VECTOR)
    fallback = b"serif" if export.serif else b"sans-serif"  # for a viewer that lacks the font
    return _FAMILY.sub(rb'font-family="\1, %s"' % fallback, _NOT_IN_XML.sub(b"", contents(buffer)))


def pdf_bytes(source: PageContent, export: Export) -> Steps[bytes]:
    buffer, layout = memory_file(), source.layout
    units_per_inch = layout.width / export.size.width
    with pdf_painter(buffer, layout.width, layout.height, units_per_inch, export.title) as (painter, _):
        yield from paint_page(painter, source, Medium.VECTOR)
    return contents(buffer)


@contextmanager
def pdf_painter(
    buffer: QBuffer, width: float, height: float, units_per_inch: float = 96, title: str = ""
) -> Iterator[tuple[QPainter, Callable[[], object]]]:
    """A painter for pages of this size without margins, and the call that starts a new page. `buffer` is open."""
    writer = QPdfWriter(buffer)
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
    pdf = _with_ordinary_characters(contents(buffer))
    buffer.seek(0)
    buffer.write(pdf)


def _with_ordinary_characters(pdf: bytes) -> bytes:
    """Qt names each glyph by the lowest character that shares it, so 支 would copy out as the radical U+2F40.

    Each code keeps its four digits, so the file's table of offsets stays right.
    """
    ideographs = cache(_ideographs_by_twin)  # a figure without Chinese never loads the font

    def ordinary(digits: re.Match[bytes]) -> bytes:
        code = int(digits[0], 16)
        if code in _RADICALS_AND_SYMBOLS:
            code = ideographs().get(code, code)
        return b"%04X" % _PUNCTUATION.get(code, code)

    def mend(line: re.Match[bytes]) -> bytes:
        characters = line[2] or line[3]
        return line[0].removesuffix(characters) + re.sub(rb"\w{4}", ordinary, characters)

    return _MAP_LINE.sub(mend, pdf)


def _ideographs_by_twin() -> dict[int, int]:
    """Asks the font that draws Chinese, because Unicode's normal forms leave out radicals such as that of 长."""
    layout = QTextLayout("汉", font(12))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    face = layout.glyphRuns()[0].rawFont()

    def glyphs(codes: range) -> dict[int, int]:
        found = face.glyphIndexesForString("".join(map(chr, codes)))
        return {code: glyph for code, glyph in zip(codes, found, strict=True) if glyph}

    ideographs = {glyph: code for code, glyph in glyphs(_IDEOGRAPHS).items()}
    return {code: ideographs.get(glyph, code) for code, glyph in glyphs(_RADICALS_AND_SYMBOLS).items()}
