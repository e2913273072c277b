"""A picture in the making: what its painters share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.figures.labels import Crowd, Labels, along
from margin_gui.figures.marks import Colour, Mark, Path, Spot, Stroke, Symbol, Symbols
from margin_gui.figures.stage import Stage
from margin_gui.figures.text import NORMAL
from margin_gui.figures.viewport import ScreenLine, Viewport

MOST_MARKED = 600  # more rings than this in sight would bury the points


class Key(NamedTuple):
    """An entry of the legend."""

    text: str
    sample: Symbol | Stroke | tuple[Colour, ...]  # the last is a colour bar from 0 to 1


class Drawing:
    def __init__(self, stage: Stage, viewport: Viewport, crowd: Crowd) -> None:
        self.stage = stage
        self.theme = stage.theme
        self.viewport = viewport
        self.labels = Labels(crowd, stage.theme)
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

    def named_rule(self, line: ScreenLine, stroke: Stroke, name: str, size: float = NORMAL, bold: bool = False) -> None:
        """The name stands on the line's side of f > 0 where there is room. It waits for `name_rules`."""
        if (chord := self.rule(line, stroke)) and name:
            places = along(chord, (line.nx, line.ny), (-line.nx, -line.ny))
            self._line_labels.append((name, "#" + stroke.colour[-6:], places, size, bold))

    def name_rules(self) -> None:
        """Labels the named rules, now that all the lines to keep clear of are known."""
        for label in self._line_labels:
            self.labels.place(*label)
        self._line_labels.clear()

    def in_sight(self, X: Floats, rows: Rows) -> Rows | None:
        """Those of `rows` that are in the plot, or None if they are too many to mark."""
        if len(rows) > 20 * MOST_MARKED:
            bounds, sample = self.viewport.bounds, X[rows[:: len(rows) // (4 * MOST_MARKED)]]
            inside = (sample >= (bounds.left, bounds.bottom)) & (sample <= (bounds.right, bounds.top))
            if np.count_nonzero(inside.all(axis=1)) > MOST_MARKED:
                return None
        seen = rows[self.viewport.area.grown(12).covers(self.viewport.spots(X[rows]))]
        return seen if len(seen) <= MOST_MARKED else None

    def mark_points(self, X: Floats, rows: Rows, symbol: Symbol, name: str) -> None:
        """Puts a symbol behind these points, and names it in the legend."""
        seen = self.in_sight(X, rows) if len(rows) else None
        if seen is not None:
            self.behind.append(Symbols(self.viewport.spots(X[seen]), symbol))
            self.keys.append(Key(name, symbol))
