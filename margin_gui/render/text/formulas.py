"""LaTeX formulas, typeset. Setting one takes milliseconds, so this is for fixed formulas and not for live numbers."""

import math
import re
import threading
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
from margin_gui.core.notes import MAX_FORMULAS, formulas_in
from margin_gui.figures.marks.primitives import Colour, Rect, Spot
from margin_gui.figures.marks.text import lettering

MAX_LENGTH = 1000
# ziamath lays out each group twice, so a symbol costs twice as much for each group that it stands in.
MAX_DEPTH, MAX_COST = 8, 4000
_TAKING_GROUPS = {"math", "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"}
_LENGTHS = {"width", "height", "depth", "lspace", "rspace", "voffset", "linethickness", "minsize", "maxsize"}
_EMS_PER_UNIT = {"in": 7, "cm": 3, "pc": 1.2, "em": 1, "ex": 0.5, "mm": 0.3}  # all others are about a tenth
_DEFINITION = re.compile(r"\\(?:newcommand|newenvironment|def)(?![A-Za-z])")
_SIGN = re.compile(r"([=<>,]|\\(?:[gl]eq?|approx))\s*([-+−]|\\pm\b)")  # which would be spaced as an operator
_MAX_WIDTH, _MAX_HEIGHT = 100, 30  # in multiples of the type's size
_MAX_INLINE_COST = 250  # a figure may hold a hundred
_INLINE_INK, _INLINE_SIZE = "#010203", 100  # one setting serves every colour and size
_typesetter = threading.Lock()  # ziamath seeks about in one open font file, and exports run in a worker


@lru_cache(maxsize=256)
def formula_svg(latex: str, colour: Colour, size: float, inline: bool = False) -> bytes:
    """`size` is that of the type, in pixels. Raises `InputError` for LaTeX that cannot be set."""
    import ziamath

    formula_cost(latex)
    ziamath.config.svg2 = False  # Qt draws only fragments of SVG 2
    try:
        with _typesetter:
            formula = ziamath.Latex(_SIGN.sub(r"\1{\2}", latex), size=size, color=colour, inline=inline)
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


def check_formulas(text: str) -> None:
    """Raises `InputError` for a formula that a figure would have to show as it was typed."""
    for latex in formulas_in(text)[:MAX_FORMULAS]:
        _inline_svg(latex)


def inline_box(latex: str) -> Rect | None:
    """Of a formula in a figure, in ems from the start of its baseline. None if it cannot be set."""
    try:
        box, em = QSvgRenderer(_inline_svg(latex)).viewBoxF(), _inline_em()
    except InputError:
        return None
    return Rect(0, box.top() / em, box.width() / em + 0.06, box.bottom() / em)


def _inline_em() -> float:
    """The maths font looks smaller than sans-serif words beside it."""
    return _INLINE_SIZE / (1 if lettering().serif else 1.14)


def draw_inline(painter: QPainter, latex: str, colour: Colour, size: float, start: Spot) -> None:
    """As outlines. A renderer belongs to one thread, so only the window's are kept."""
    is_window = threading.current_thread() is threading.main_thread()
    renderer = (_kept_renderer if is_window else _inline_renderer)(latex, colour)
    box, scale = renderer.viewBoxF(), size / _inline_em()
    left, top = start[0] + 0.03 * size, start[1] + box.top() * scale
    renderer.render(painter, QRectF(left, top, box.width() * scale, box.height() * scale))


def _inline_svg(latex: str) -> bytes:
    if formula_cost(latex) > _MAX_INLINE_COST:
        raise _refusal(latex, tr("too much of it is deeply nested. Split it into simpler formulas."))
    return formula_svg(latex, _INLINE_INK, _INLINE_SIZE, inline=True)


def _inline_renderer(latex: str, colour: Colour) -> QSvgRenderer:
    return QSvgRenderer(_inline_svg(latex).replace(_INLINE_INK.encode(), f"#{colour[-6:]}".encode()))


_kept_renderer = lru_cache(maxsize=192)(_inline_renderer)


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
