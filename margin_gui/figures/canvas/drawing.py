"""The marks, labels and legend entries of a picture, as its parts add them."""

import math
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats, Mask, Rows
from margin_gui.core.notes import Place
from margin_gui.core.points import Points
from margin_gui.figures.marks.labels import Label, LabelPositions, Labels, Option, PointDensity, along
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import DOTTED, Grip, Mark, Path, Rect, Spot, Stroke, Symbol, Symbols, arrow
from margin_gui.figures.marks.text import NORMAL, label_size
from margin_gui.figures.marks.viewport import ScreenLine, Viewport, between, nearest_between
from margin_gui.figures.stage import Stage

MOST_MARKED = 600  # more rings than this in sight would hide the points
_LONGEST_WITHOUT_LEADER = 24


class _Waiting(NamedTuple):
    label: Label
    sample: Symbol | Stroke | None
    arrow: Option | None


class Drawing:
    """Labels wait for `place_labels`, when all that they must keep clear of is known."""

    def __init__(
        self, stage: Stage, viewport: Viewport, density: PointDensity, positions: LabelPositions | None = None
    ) -> None:
        self.stage = stage
        self.theme = stage.theme
        self.viewport = viewport
        self.labels = Labels(density, stage.theme, positions)
        self.tints: list[Mark] = []  # under everything
        self.behind: list[Mark] = []  # under the points
        self.lines: list[Mark] = []  # under the points too, unless those are a crowd that would hide them
        self.backings: list[Mark] = []  # of the user's words: over the lines, but never over a point
        self.in_front: list[Mark] = []
        self.keys: list[Key] = []
        self.grips: list[Grip] = []
        self.growth: Floats | None = None  # how much larger than the usual radius its weight makes each point
        self._waiting: list[_Waiting] = []

    def rule(self, line: ScreenLine, stroke: Stroke, avoided: bool = True) -> tuple[Spot, Spot] | None:
        """Draws a line across the plot, and gives its ends if it is in sight."""
        chord = line.chord(self.viewport.area)
        if chord:
            self.lines.append(Path(chord, stroke))
            if avoided:
                self.labels.avoid_line(line)
        return chord

    def named_rule(
        self,
        line: ScreenLine,
        stroke: Stroke,
        name: str,
        size: float = NORMAL,
        bold: bool = False,
        sides: tuple[int, ...] = (1, -1),
        keyed: bool = True,
        role: str = "",
    ) -> None:
        """The name may stand on the side of f > 0 (1), of f < 0 (−1), or on the line (0)."""
        if chord := self.rule(line, stroke):
            places = along(chord, *((side * line.nx, side * line.ny) for side in sides))
            label = Label(name, "#" + stroke.colour[-6:], places, size, bold, line, role)
            self.label(label, stroke if keyed else None)

    def curves(self, paths: list[Floats], stroke: Stroke) -> None:
        self.lines += [Path(path, stroke) for path in paths]
        self.labels.avoid_curves(paths)

    def segment(self, a: Spot, b: Spot, stroke: Stroke) -> None:
        self.lines.append(Path([a, b], stroke))
        self.labels.avoid_segment(a, b)

    def arrow(self, tail: Spot, tip: Spot, stroke: Stroke, both_ends: bool = False) -> None:
        self.lines += arrow(tail, tip, stroke, both_ends)
        self.labels.avoid_segment(tail, tip)

    def label(self, label: Label, sample: Symbol | Stroke | None = None, tied_to: Option | None = None) -> None:
        """With no clear place it goes to the legend beside `sample`, or without one is left out.

        It gets a leader if it has to stand well beyond the arrow that it is `tied_to`.
        """
        # One with a leader goes first, so that the others keep clear of that.
        self._waiting.insert(0 if tied_to else len(self._waiting), _Waiting(label, sample, tied_to))

    def put_chosen_labels(self) -> None:
        """Those that the user has placed. They go first, so that the others keep clear of them."""
        waiting, self._waiting = self._waiting, []
        for each in waiting:
            label, edit = each.label, self.stage.scene.label(each.label.name)
            if edit.hidden:
                continue
            shown = label._replace(text=edit.words(label.text))
            if edit.at and (rect := self.room_at(edit.at, *label_size(shown.text, label.size, label.bold))):
                self.labels.put(shown, rect)
                self.grips.append(Grip(edit.name, rect, label.text))
                named = _named_spot(label, each.arrow, rect.centre, self.viewport.area)
                self.lead_to(rect, named, Stroke(label.colour, 1.2, DOTTED))
            else:
                self._waiting.append(each)

    def place_labels(self) -> list[Key]:
        """Gives the legend's entries for those that found no clear place."""
        keys = []
        for label, sample, ends in self._waiting:
            edit = self.stage.scene.label(label.name)
            shown = label._replace(text=edit.words(label.text), role=edit.name) if edit.text else label
            if rect := self.labels.place(shown):
                self.grips.append(Grip(edit.name, rect, label.text))
                if ends:
                    self._lead(rect, ends, Stroke(label.colour, 1.2, DOTTED))
            elif sample:
                keys.append(Key(label.text, sample, edit.name))
        return keys

    def room_at(self, place: Place | None, width: float, height: float) -> Rect | None:
        """About a place that the user chose, and wholly inside the plot. None if that place is out of sight."""
        area = self.viewport.area
        if place is None or not area.grown(1).contains(spot := self.viewport.spot(place)):
            return None
        return Rect.around(spot, width, height).moved_into(area.grown(-2))

    def lead_to(self, words: Rect, spot: Spot | None, stroke: Stroke, short_by: float = 0) -> None:
        """Joins words to what they name, if they stand far from it."""
        if spot and (length := math.dist(spot, edge := words.nearest(spot))) > _LONGEST_WITHOUT_LEADER + short_by:
            self.segment(between(spot, edge, short_by / length), edge, stroke)

    def _lead(self, label: Rect, ends: Option, stroke: Stroke) -> None:
        end = min(ends, key=lambda end: math.dist(end, label.centre))
        edge = label.nearest(end)
        is_beyond = math.dist(label.centre, between(*ends, 0.5)) > math.dist(*ends) / 2
        if is_beyond and math.dist(end, edge) > _LONGEST_WITHOUT_LEADER:
            self.segment(end, edge, stroke)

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
            growth = self.growth if self.growth is not None and len(self.growth) == len(points) else None
            for extra, group in by_size(seen, 0, growth):
                grown = symbol._replace(radius=symbol.radius + 1.2 * extra)
                self.behind.append(Symbols(self.viewport.spots(points.X[group]), grown))
            self.keys.append(Key(name, symbol._replace(radius=max(symbol.radius, 6))))


def _named_spot(label: Label, ends: Option | None, near: Spot, area: Rect) -> Spot | None:
    """The nearest spot of what a label names."""
    if isinstance(line := label.own, ScreenLine):
        chord = line.chord(area)
        return chord and nearest_between(*chord, near)
    if isinstance(label.own, list):
        vertices = np.concatenate(label.own)
        x, y = vertices[np.hypot(*(vertices - near).T).argmin()].tolist()
        return x, y
    return nearest_between(*ends, near) if ends else next((spot for spot, _ in label.places), None)


def by_size(rows: Rows, usual: float, sizes: Floats | None) -> list[tuple[float, Rows]]:
    """The rows in groups of one size. Without `sizes`, each has the usual."""
    if sizes is None:
        return [(usual, rows)] if len(rows) else []
    own = sizes[rows]
    return [(size, rows[own == size]) for size in np.unique(own).tolist()]


def _as_rows(chosen: Rows | Mask) -> Rows:
    return chosen.nonzero()[0] if chosen.dtype == bool else np.asarray(chosen, np.intp)
