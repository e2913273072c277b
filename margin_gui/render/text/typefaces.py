"""Keeps Qt to our own typefaces, and their files open in the GUI thread.

When Qt closes any one font file, it forgets which others are open, and opens a further copy of each for the next size
of type. A copy of a Chinese font takes 5 to 10 MB.
"""

from functools import cache

from PySide6.QtGui import QFont, QFontMetrics

from margin_gui.render.text import fonts


def maths_families() -> str:
    """For a style sheet: the formulas' typeface, and ours for whatever it lacks."""
    return ", ".join(f"'{name}'" for name in (fonts.maths_family(), *fonts.families()))


@cache
def hold_open() -> list[QFontMetrics]:
    held = [
        QFontMetrics(QFont([family], weight=weight))
        for family in (fonts.maths_family(), *fonts.families())
        for weight in (QFont.Weight.Normal, QFont.Weight.DemiBold)
    ]
    for metrics in held:
        metrics.height()  # opens the file
    return held
