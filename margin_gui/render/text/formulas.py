"""LaTeX formulas, typeset. Setting one takes milliseconds, so this is for fixed formulas and not for live numbers."""

import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from xml.etree import ElementTree

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.figures.marks.primitives import Colour

MAX_LENGTH = 1000
# ziamath lays out each group twice, so a symbol costs twice as much for each group that it stands in.
MAX_DEPTH, MAX_COST = 8, 4000
_TAKING_GROUPS = {"math", "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"}
_LENGTHS = {"width", "height", "depth", "lspace", "rspace", "voffset", "linethickness", "minsize", "maxsize"}
_EMS_PER_UNIT = {"in": 7, "cm": 3, "pc": 1.2, "em": 1, "ex": 0.5, "mm": 0.3}  # all others are about a tenth
_DEFINITION = re.compile(r"\\(?:newcommand|newenvironment|def)(?![A-Za-z])")
_SIGN = re.compile(r"([=<>,]|\\(?:[gl]eq?|approx))\s*([-+−]|\\pm\b)")  # which would be spaced as an operator
_MAX_WIDTH, _MAX_HEIGHT = 100, 30  # in multiples of the type's size


@lru_cache(maxsize=256)
def formula_svg(latex: str, colour: Colour, size: float) -> bytes:
    """`size` is that of the type, in pixels. Raises `InputError` for LaTeX that cannot be set."""
    import ziamath

    formula_cost(latex)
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


@lru_cache(maxsize=256)
def formula_cost(latex: str) -> int:
    """The work of setting a formula, in symbols. It is quick to find, and raises `InputError` past any limit."""
    from ziamath.zmath import tex2mml

    _check_text(latex)
    try:
        # An equation's number is set as a formula too.
        parts = list(_parts(ElementTree.fromstring(tex2mml(latex.replace(r"\tag{", " {")))))
    except RecursionError as error:
        raise _refusal(latex, tr("it nests more than {limit} levels deep.", limit=MAX_DEPTH)) from error
    except Exception as error:
        raise _refusal(latex, tr("a part of it is missing or out of place.")) from error
    if max(depth for _, depth in parts) > MAX_DEPTH:
        raise _refusal(latex, tr("it nests more than {limit} levels deep.", limit=MAX_DEPTH))
    cost = 0
    for part, depth in parts:
        # A bracket is built piece by piece, to any size that a space or a rule asks for. So each em counts as a symbol.
        ems = sum(_ems(part.get(name, "")) for name in _LENGTHS)
        if not ems <= _MAX_WIDTH:
            raise _refusal(latex, tr("it is too large."))
        cost += (int(ems) + (0 if len(part) else len(part.text or " "))) * 2**depth
    if cost > MAX_COST:
        raise _refusal(latex, tr("too much of it is deeply nested. Split it into simpler formulas."))
    return cost


def _parts(element: ElementTree.Element, depth: int = 0) -> Iterator[tuple[ElementTree.Element, int]]:
    """Each MathML element and its depth. The braces of a fraction, root or script add no level of their own."""
    yield element, depth
    for child in element:
        tag, outer = (each.tag.rpartition("}")[2] for each in (child, element))
        is_level = len(child) > 0 and tag not in ("mtr", "mtd") and not (tag == "mrow" and outer in _TAKING_GROUPS)
        yield from _parts(child, depth + is_level)


def _ems(length: str) -> float:
    """Roughly. ziamath takes a length that it cannot read for 0."""
    for number, unit in ((length.rstrip("px"), "px"), (length[:-2], length[-2:])):
        with suppress(ValueError):
            return abs(float(number)) * _EMS_PER_UNIT.get(unit, 0.1)
    return 0


def _check_text(latex: str) -> None:
    if len(latex) > MAX_LENGTH:
        raise _refusal(latex, tr("it is longer than {limit} characters.", limit=MAX_LENGTH))
    unescaped = re.sub(r"\\.", "", latex)
    if unescaped.count("{") != unescaped.count("}"):
        raise _refusal(latex, tr("its braces do not match."))
    if _DEFINITION.search(latex):  # a few short ones can expand to millions of symbols
        raise _refusal(latex, tr("it defines a command. Write the command out in full."))
    if wide := next((letter for letter in latex if unicodedata.east_asian_width(letter) in "WF"), None):
        raise _refusal(latex, tr("the maths font lacks “{letter}”. Write it outside the formula.", letter=wide))


def _refusal(latex: str, cause: str) -> InputError:
    return InputError(tr("The formula “{formula}” cannot be set: {cause}", formula=latex[:60], cause=cause))
