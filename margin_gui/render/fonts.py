"""The typeface of the figures and the window."""

from functools import lru_cache

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QGuiApplication

_LATIN = ("Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans")
# Named outright, or Qt picks a Japanese face for Chinese text.
_CHINESE = ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC", "WenQuanYi Micro Hei")
_SYMBOLS = ("Segoe UI Symbol", "DejaVu Sans")


@lru_cache(maxsize=1)
def families() -> list[str]:
    installed = set(QFontDatabase.families())
    latin = next((name for name in _LATIN if name in installed), QGuiApplication.font().family())
    # Symbols come before Chinese, whose fonts draw ‖ and · a full character wide.
    return [latin, *(name for name in _SYMBOLS + _CHINESE if name in installed)]


@lru_cache(maxsize=64)
def font(size: float, bold: bool = False) -> QFont:
    result = QFont()
    result.setFamilies(families())
    result.setPixelSize(round(size))
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Unhinted text keeps its proportions at every scale of export.
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return result


@lru_cache(maxsize=64)
def metrics(size: float, bold: bool = False) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@lru_cache(maxsize=4096)
def measure_text(text: str, size: float, bold: bool) -> float:
    return metrics(size, bold).horizontalAdvance(text)
