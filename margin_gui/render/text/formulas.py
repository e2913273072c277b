"""LaTeX formulas, typeset. Setting one takes milliseconds, so this is for fixed formulas and not for live numbers."""

from __future__ import annotations

import math
import re
import unicodedata
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.figures.marks.primitives import Colour

MAX_LENGTH = 1000
_SIGN = re.compile(r"([=<>,]|\\(?:[gl]eq?|approx))\s*([-+−]|\\pm\b)")  # which would be spaced as an operator
_MAX_WIDTH, _MAX_HEIGHT = 100, 30  # in multiples of the type's size


@lru_cache(maxsize=256)
def formula_svg(latex: str, colour: Colour, size: float) -> bytes:
    """`size` is that of the type, in pixels. Raises `InputError` for LaTeX that cannot be set."""
    import ziamath

    _check_text(latex)
    ziamath.config.svg2 = False  # Qt draws only fragments of SVG 2
    try:
        formula = ziamath.Latex(_SIGN.sub(r"\1{\2}", latex), size=size, color=colour)
        svg, (width, height) = formula.svg(), formula.getsize()
    except Exception as error:  # the parser has no common base class for its errors
        raise _refusal(latex, tr("a part of it is missing or out of place.")) from error
    # The parser passes a command that it does not know through as text.
    if unknown := re.search(r"\\[A-Za-z]+", " ".join(formula.mathml.itertext())):
        raise _refusal(latex, tr("{command} is not a known command.", command=unknown[0][:40]))
    if not (0 <= width <= _MAX_WIDTH * size and 0 <= height <= _MAX_HEIGHT * size):
        raise _refusal(latex, tr("it is too large."))
    return svg.replace("<svg ", '<svg stroke-width="0" ', 1).encode()  # or a PDF outlines every letter


@lru_cache(maxsize=64)
def formula_image(latex: str, colour: Colour, size: float, scale: float) -> QImage:
    """On a transparent ground, with `scale` as its device pixel ratio. It is shared, so copy it before any change."""
    renderer = QSvgRenderer(formula_svg(latex, colour, size))
    extent = renderer.viewBoxF().size()
    width, height = math.ceil(extent.width() * scale), math.ceil(extent.height() * scale)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(scale)
    image.fill(0)
    with QPainter(image) as painter:
        renderer.render(painter, QRectF(0, 0, extent.width(), extent.height()))
    return image.copy()  # without its paint engine


def _check_text(latex: str) -> None:
    if len(latex) > MAX_LENGTH:
        raise _refusal(latex, tr("it is longer than {limit} characters.", limit=MAX_LENGTH))
    unescaped = re.sub(r"\\.", "", latex)
    if unescaped.count("{") != unescaped.count("}"):
        raise _refusal(latex, tr("its braces do not match."))
    if wide := next((letter for letter in latex if unicodedata.east_asian_width(letter) in "WF"), None):
        raise _refusal(latex, tr("the maths font lacks “{letter}”. Write it outside the formula.", letter=wide))


def _refusal(latex: str, cause: str) -> InputError:
    return InputError(tr("The formula “{formula}” cannot be set: {cause}", formula=latex[:60], cause=cause))
