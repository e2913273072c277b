"""Where each of many classes is predicted, in one viewport.

Votes are whole numbers, so no smooth surface has their borders as a level. The winners on a grid tell which of its
edges a border crosses, and bisection along each such edge tells where.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.steps import Steps
from margin_gui.figures.field import Contour, Contours, grid_axes, sampled
from margin_gui.figures.marks.viewport import Viewport
from margin_gui.models.losses import log_loss, logit
from margin_gui.models.multiclass import MulticlassFit, Verdict

SURE_LEVELS = (0.5, 0.7, 0.9)  # of a class's probability. From ½ up, it is the winner
UNCLAIMED, CONTESTED = 0, 2  # how many classes claim a place; 2 stands for more too
_BISECTIONS = 7
_PLACES_ACROSS = 32
_MOST_PLACES = 40

Labelling: TypeAlias = Callable[[Floats], Rows]  # from the scores at some places, the first axis, to a label for each


@dataclass(frozen=True, eq=False)
class Regions:
    """In the plane's coordinates, like a `Field`. Classes are known by their numbers."""

    borders: Contour  # each one once
    outlines: dict[int, Contour] = field(default_factory=dict)
    places: dict[int, Floats] = field(default_factory=dict)  # for a class's name, the deepest in its region first
    sure: dict[int, list[Contour]] = field(default_factory=dict)  # where a class passes each of `SURE_LEVELS`
    doubtful: dict[int, Contour] = field(default_factory=dict)  # by `UNCLAIMED` and `CONTESTED`


def trace_regions(fit: MulticlassFit, viewport: Viewport, borders_only: bool) -> Steps[Regions]:
    xs, ys = grid_axes(viewport, fit.gaussians)
    if fit.machines:
        scores = np.empty((len(fit.machines), len(ys), len(xs)))
        for number, machine in enumerate(fit.machines.values()):
            scores[number] = yield from sampled(machine.decision_grid, xs, ys)
    else:
        scores = fit.verdict_grid(xs, ys).scores.clip(-1e300, 1e300)

    def judge(values: Floats) -> Verdict:
        return fit.combined(values.shape[1:], values) if fit.machines else Verdict(values)

    verdict = judge(scores)
    winners = _Partition(xs, ys, scores, verdict.winner, lambda values: judge(values).winner)
    borders = winners.borders().thinned(viewport)
    if borders_only:
        return Regions(borders)
    yield None
    outlines = {number: outline for number in fit.fitted if (outline := winners.outline(number)).cuts}
    doubtful = {}
    if ((claims := verdict.claims) != 1).any():
        doubts = _Partition(xs, ys, scores, claims.clip(max=2), lambda values: judge(values).claims.clip(max=2))
        traced = {count: doubts.outline(count).thinned(viewport) for count in (UNCLAIMED, CONTESTED)}
        doubtful = {count: outline for count, outline in traced.items() if outline.cuts}
    yield None
    sure = {}
    if fit.has_probability:
        odds = _log_odds(-log_loss(verdict.scores) if fit.machines else verdict.scores, winners.labels)
        for number in outlines:
            contours = Contours(xs, ys, odds[number], viewport)
            sure[number] = [contours.band(level, np.inf) for level in logit(np.array(SURE_LEVELS)).tolist()]
    places = _deep_places(xs, ys, np.where(claims == 1, winners.labels, -1), viewport)
    if outlines.keys() - places.keys():  # a class that wins only where it is in doubt
        places = _deep_places(xs, ys, winners.labels, viewport) | places
    return Regions(borders, outlines, places, sure, doubtful)


def _log_odds(log_p: Floats, winner: Rows) -> Floats:
    """Of each class against all the others. Unlike a steep probability, they are nearly straight between samples."""
    log_p = log_p.clip(min=-1e300)
    is_winner = np.arange(len(log_p))[:, None, None] == winner
    losers = np.where(is_winner, -np.inf, log_p)
    second = losers.max(axis=0)
    all_losers = second + np.log(np.exp(losers - second).sum(axis=0))
    total = np.logaddexp(log_p.max(axis=0), all_losers)
    shares = np.exp(losers - total).clip(max=0.5)
    return log_p - np.where(is_winner, all_losers, total + np.log1p(-shares))


class _Partition:
    """A grid of labels. Its outlines are traced through the middles of its edges, then moved to the true crossings."""

    def __init__(self, xs: Floats, ys: Floats, scores: Floats, labels: Rows, label_of: Labelling) -> None:
        self.labels, self._xs, self._ys = labels, xs, ys
        self._shares = np.zeros((2, *labels.shape))  # how far along the edge to the next column, or row
        for axis, (down, across) in enumerate(((0, 1), (1, 0))):
            rows, columns = np.nonzero(np.diff(labels, axis=1 - axis))
            start, end, own = scores[:, rows, columns], scores[:, rows + down, columns + across], labels[rows, columns]
            share = np.full(len(rows), 0.5)
            for step in 0.5 ** np.arange(2, 2 + _BISECTIONS):
                share += np.where(label_of(start * (1 - share) + end * share) == own, step, -step)
            self._shares[axis, rows, columns] = share

    def outline(self, label: int) -> Contour:
        vertices, cuts = self._contours(label).band(0.5, np.inf)
        return Contour(self._in_plane(vertices), cuts)

    def borders(self) -> Contour:
        """Each is taken from the lower of the two labels that it parts, or dashes would be drawn over each other."""
        pieces = []
        for label in range(self.labels.max()):
            for curve in self._contours(label).curves(0.5).pieces():
                ends = (self.labels[*rounded(curve).astype(np.intp).T[::-1]] for rounded in (np.floor, np.ceil))
                faces_higher = np.maximum(*ends) > label
                is_kept = faces_higher[:-1] | faces_higher[1:]
                runs = np.flatnonzero(np.diff(is_kept, prepend=False, append=False)).reshape(-1, 2)
                pieces += [curve[first : last + 1] for first, last in runs]
        cuts = np.cumsum([0, *map(len, pieces)]).tolist()
        return Contour(self._in_plane(np.vstack([np.empty((0, 2)), *pieces])), cuts)

    def _contours(self, label: int) -> Contours:
        """In columns and rows."""
        rows, columns = (np.arange(count, dtype=float) for count in self.labels.shape)
        return Contours(columns, rows, self.labels == label)

    def _in_plane(self, vertices: Floats) -> Floats:
        columns, rows = corners = vertices.astype(np.intp).T
        moved = corners + (corners < vertices.T) * self._shares[:, rows, columns]
        axes = zip(moved, (self._xs, self._ys), strict=True)
        return np.column_stack([np.interp(place, np.arange(len(axis)), axis) for place, axis in axes])


def _deep_places(xs: Floats, ys: Floats, labels: Rows, viewport: Viewport) -> dict[int, Floats]:
    """For each label from 0, places on a coarse grid, the farthest from other labels and from the frame first."""
    step = max(max(labels.shape) // _PLACES_ACROSS, 1)
    coarse = slice(step // 2, None, step)
    places = np.stack(np.meshgrid(xs[coarse], ys[coarse]), axis=-1).reshape(-1, 2)
    labels, area, spots = labels[coarse, coarse].ravel(), viewport.area, viewport.spots(places)
    to_frame = np.minimum(spots - area[:2], area[2:] - spots).min(axis=1)
    positions, found = spots @ (1, 1j), {}
    for label in set(labels.tolist()) - {-1}:
        own = labels == label
        to_others = np.abs(positions[own, None] - positions[~own]).min(axis=1, initial=np.inf)
        found[label] = places[own][np.argsort(-np.minimum(to_others, to_frame[own]))[:_MOST_PLACES]]
    return found
