"""The marks, labels and legend entries of a picture, as its parts add them."""

import math
from collections.abc import Iterable

import numpy as np

from margin_gui.core.arrays import Mask, Rows
from margin_gui.core.points import Points
from margin_gui.figures.marks.labels import LabelPositions, Labels, PointDensity, along
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import DOTTED, Colour, Mark, Path, Rect, Spot, Stroke, Symbol, Symbols
from margin_gui.figures.marks.text import NORMAL
from margin_gui.figures.marks.viewport import ScreenLine, Viewport, between
from margin_gui.figures.stage import Stage

MOST_MARKED = 600  # more rings than this in sight would hide the points
_LONGEST_WITHOUT_LEADER = 24


class Drawing:
    def __init__(
        self, stage: Stage, viewport: Viewport, density: PointDensity, positions: LabelPositions | None = None
    ) -> None:
        self.stage = stage
        self.theme = stage.theme
        self.viewport = viewport
        self.labels = Labels(density, stage.theme, positions)
        self.tints: list[Mark] = []  # under everything
        self.behind: list[Mark] = []  # under the points
        self.in_front: list[Mark] = []
        self.keys: list[Key] = []
        self._line_labels: list[tuple[str, Colour, Iterable[tuple[Spot, Spot]], float, bool]] = []

    def rule(self, line: ScreenLine, stroke: Stroke, avoided: bool = True) -> tuple[Spot, Spot] | None:
        """Draws a line across the plot, and gives its ends if it is in sight."""
        chord = line.chord(self.viewport.area)
        if chord:
            self.behind.append(Path(chord, stroke))
            if avoided:
                self.labels.avoid(line)
        return chord

    def named_rule(
        self,
        line: ScreenLine,
        stroke: Stroke,
        name: str,
        size: float = NORMAL,
        bold: bool = False,
        sides: tuple[int, ...] = (1, -1),
    ) -> None:
        """The name may stand on the side of f > 0 (1), of f < 0 (−1), or on the line (0). It waits for `name_rules`."""
        if chord := self.rule(line, stroke):
            places = along(chord, *((side * line.nx, side * line.ny) for side in sides))
            self._line_labels.append((name, "#" + stroke.colour[-6:], places, size, bold))

    def name_rules(self) -> None:
        """Labels the named rules, now that all the lines to keep clear of are known."""
        for label in self._line_labels:
            self.labels.place(*label)
        self._line_labels.clear()

    def leader(self, label: Rect, ends: tuple[Spot, Spot], colour: Colour) -> None:
        """Ties a label to its arrow, if it had to stand well beyond an end."""
        end = min(ends, key=lambda end: math.dist(end, label.centre))
        edge = label.nearest(end)
        is_beyond = math.dist(label.centre, between(*ends, 0.5)) > math.dist(*ends) / 2
        if is_beyond and math.dist(end, edge) > _LONGEST_WITHOUT_LEADER:
            self.behind.append(Path([end, edge], Stroke(colour, 1.2, DOTTED)))
            self.labels.keep_clear_of_arrow(end, edge)

    def in_sight(self, points: Points, chosen: Rows | Mask) -> Rows | None:
        """The chosen rows that are in the plot, or None if they are too many to mark."""
        rows, area = _as_rows(chosen), self.viewport.area.grown(12)
        if all(area.contains(self.viewport.spot(corner)) for corner in points.extent):
            return rows if len(rows) <= MOST_MARKED else None
        bounds = self.viewport.bounds_of(area)
        x1, x2 = points.X[:, 0][rows], points.X[:, 1][rows]
        seen = (x1 >= bounds.left) & (x1 <= bounds.right) & (x2 >= bounds.bottom) & (x2 <= bounds.top)
        return rows[seen] if np.count_nonzero(seen) <= MOST_MARKED else None

    def mark_points(self, points: Points, chosen: Rows | Mask, symbol: Symbol, name: str) -> None:
        """Puts a symbol behind the chosen points, and names it in the legend."""
        rows = _as_rows(chosen)
        if len(rows) and (seen := self.in_sight(points, rows)) is not None:
            self.behind.append(Symbols(self.viewport.spots(points.X[seen]), symbol))
            self.keys.append(Key(name, symbol))


def _as_rows(chosen: Rows | Mask) -> Rows:
    return chosen.nonzero()[0] if chosen.dtype == bool else np.asarray(chosen, np.intp)
