"""Pages of a PDF, painted in figure units."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

_POINTS_PER_INCH = 72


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
