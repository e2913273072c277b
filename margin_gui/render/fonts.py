"""The typefaces of the figures and the window."""

import threading
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QGuiApplication

_LATIN = ("Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans")
# Named outright, or Qt picks a Japanese face for Chinese text.
_CHINESE = ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC", "WenQuanYi Micro Hei")
_SYMBOLS = ("Segoe UI Symbol", "DejaVu Sans")
_ITALIC_GREEK = str.maketrans("γα", "𝛾𝛼")
_of_this_thread = threading.local()  # a QFont holds on to the glyph cache of the thread that last used it


def legible(text: str) -> str:
    """In a sans-serif face γ looks like the label y, and α like a. Their mathematical italics do not."""
    return text.translate(_ITALIC_GREEK)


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
    return [latin, *(name for name in _SYMBOLS + _CHINESE if name in installed), maths_family()]


def font(size: float, bold: bool = False) -> QFont:
    made: dict[tuple[int, bool], QFont] = vars(_of_this_thread).setdefault("fonts", {})
    key = (round(size), bold)
    if key not in made:
        made[key] = QFont()
        made[key].setFamilies(families())
        made[key].setPixelSize(round(size))
        made[key].setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        # Unhinted text keeps its proportions at every scale of export.
        made[key].setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made[key]


@lru_cache(maxsize=4096)
def measure_text(text: str, size: float, bold: bool) -> float:
    return QFontMetricsF(font(size, bold)).horizontalAdvance(legible(text))
