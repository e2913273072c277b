"""The typefaces of the figures and the window."""

import re
from functools import lru_cache
from html import escape
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QGuiApplication

from margin_gui.figures.marks.primitives import Rect
from margin_gui.figures.marks.text import NO_VARIABLE, lettering

_LATIN = ("Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans")
# Named outright, or Qt picks a Japanese face for Chinese text.
_CHINESE = ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC", "WenQuanYi Micro Hei")
_SERIF_CHINESE = ("SimSun", "Songti SC", "Noto Serif CJK SC", "Source Han Serif SC")
_SYMBOLS = ("Segoe UI Symbol", "DejaVu Sans")
_LOOKALIKES = re.compile("([γα][\u0302\u0303]?)")
# A letter that stands alone, as TeX would set it. "(b)" and a leading "(f)" name panels, and "(g)" a unit.
_VARIABLES = re.compile(
    rf"(?<![A-Za-zÀ-ž’'°{NO_VARIABLE}])(?!(?<=\()[bg]\)|(?<=^\().\))[bfgptwxyC](?![A-Za-zÀ-ž])"
    rf"|(?<![α-ω{NO_VARIABLE}])[αγεθνξσφ](?![α-ω])"
)
_ITALICS = str.maketrans("bfgptwxyCαγεθνξσφ", "𝑏𝑓𝑔𝑝𝑡𝑤𝑥𝑦𝐶𝛼𝛾𝜀𝜃𝜈𝜉𝜎𝜑")
UPRIGHT = {chr(italic): chr(plain) for plain, italic in _ITALICS.items()}


def runs(text: str) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it is set in the maths font."""
    if lettering().serif:
        return [(_VARIABLES.sub(lambda letter: letter[0].translate(_ITALICS), text).replace(NO_VARIABLE, ""), False)]
    return _sans_serif_runs(text)


@lru_cache(maxsize=1024)
def _sans_serif_runs(text: str) -> list[tuple[str, bool]]:
    """In a sans-serif face γ looks like the label y, and α like a. Their mathematical italics do not."""
    pieces = enumerate(_LOOKALIKES.split(text))
    return [(piece.translate(_ITALICS), True) if index % 2 else (piece, False) for index, piece in pieces if piece]


def as_rich_text(text: str, maths_size: int) -> str:
    """For a label of fixed height: the maths font would make its line very tall."""
    maths = f"<span style=\"font-family: '{maths_family()}'; font-size: {maths_size}px\">{{}}</span>"
    return "".join(maths.format(piece) if is_maths else escape(piece) for piece, is_maths in runs(text))


@lru_cache(maxsize=1)
def maths_family() -> str:
    """The formulas' typeface, found without importing ziamath, which is slow."""
    package = find_spec("ziamath")
    assert package and package.origin
    path = Path(package.origin).with_name("fonts") / "STIXTwoMath-Regular.ttf"
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(path)))[0]


@lru_cache(maxsize=1)
def families() -> list[str]:
    installed = set(QFontDatabase.families())
    latin = next((name for name in _LATIN if name in installed), QGuiApplication.font().family())
    # Symbols come before Chinese, whose fonts draw ‖ and · a full character wide.
    return [latin, *(name for name in _SYMBOLS + _CHINESE if name in installed)]


def maths_families() -> str:
    """For a style sheet: the formulas' typeface, and ours for whatever it lacks."""
    return ", ".join(f"'{name}'" for name in (maths_family(), *families()))


def font(size: float, bold: bool = False, maths: bool = False) -> QFont:
    """Never cached: Qt cannot free a font's glyphs and open files while a QFont holds on to them."""
    result = QFont()
    if lettering().serif:  # STIX Two, the formulas' face, which comes in one weight
        result.setFamilies([maths_family(), *_SERIF_CHINESE, *families()])
        bold = False
    else:
        result.setFamilies([maths_family()] if maths else families())
    result.setPixelSize(round(round(size) * (1.15 if maths else 1)))
    result.setWeight(QFont.Weight.DemiBold if bold and not maths else QFont.Weight.Normal)
    # Unhinted text keeps its proportions at every scale of export.
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return result


def measure_text(text: str, size: float, bold: bool) -> float:
    return _measured(text, size, bold, lettering().serif)


@lru_cache(maxsize=4096)
def _measured(text: str, size: float, bold: bool, serif: bool) -> float:
    """`serif` only keeps the two faces apart in the cache."""
    return sum(QFontMetricsF(font(size, bold, maths)).horizontalAdvance(piece) for piece, maths in runs(text))


def formula_box(latex: str) -> Rect | None:
    return _formula_box(latex, lettering().serif)


@lru_cache(maxsize=512)
def _formula_box(latex: str, serif: bool) -> Rect | None:
    from margin_gui.render.text.formulas import inline_box  # which the first screen does not need

    return inline_box(latex)
