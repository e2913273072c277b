"""The canvas on a page: what part of the plane it shows, and where its plot lies."""

from dataclasses import replace

import numpy as np

from margin_gui.core.scene import Bounds, View
from margin_gui.figures.canvas.picture import picture_area
from margin_gui.figures.marks.primitives import Rect
from margin_gui.figures.marks.viewport import MOST_UNEQUAL_RANGES, Viewport, framed, is_drawable
from margin_gui.figures.page.export_options import Export, Framing
from margin_gui.figures.stage import Stage

_PADDING = 0.08  # of the points' range
_FLATTEST = 3  # with equal axes, the plot is no more times as long as it is broad
_BARE_MARGIN = 6  # around a plot without axes


def is_shaped(export: Export) -> bool:
    """Whether the plot takes the shape of its bounds. Otherwise it fills its room, and shows more of the plane."""
    return export.bounds is not None or export.framing is Framing.DATA


def export_view(stage: Stage, export: Export) -> View:
    """With its bounds and the equality of its axes decided."""
    equal = stage.view.equal_axes if export.equal_axes is None else export.equal_axes
    view = framed(replace(stage.view, equal_axes=equal), stage.scene.points)
    if bounds := export.bounds:
        shorter, longer = sorted((bounds.right - bounds.left, bounds.top - bounds.bottom))
        is_sliver = export.equal_axes is None and longer > MOST_UNEQUAL_RANGES * shorter
        return replace(view, bounds=bounds, equal_axes=view.equal_axes and not is_sliver)
    if export.framing is Framing.DATA and len(stage.scene.points):
        bounds = _hugging(stage, bool(view.equal_axes))
        return replace(view, bounds=bounds) if is_drawable(bounds) else view
    return view


def export_viewport(view: View, export: Export, width: float, height: float) -> Viewport:
    """`view` is from `export_view`. A plot that does not fill the figure stands at its top, in the middle."""
    bounds, area = view.bounds, picture_area(view, width, height)
    assert bounds is not None
    if not export.axes:
        area = Rect(_BARE_MARGIN, area.top, width - _BARE_MARGIN, max(height - _BARE_MARGIN, area.bottom))
    if not (view.equal_axes and is_shaped(export)):
        return Viewport.showing(area, bounds, bool(view.equal_axes))
    across, down = bounds.right - bounds.left, bounds.top - bounds.bottom
    scale = min(area.width / across, area.height / down)
    left = area.centre[0] - scale * across / 2
    return Viewport(Rect(left, area.top, left + scale * across, area.top + scale * down), bounds)


def _hugging(stage: Stage, equal_axes: bool) -> Bounds:
    """Close around the points, the probe, your line and notes. What is never negative gets no negative axis."""
    held, line = np.array(stage.scene.points.extent), stage.scene.line
    if stage.view.probe:
        held = np.vstack([held, stage.view.probe])
    middle, reach = held.mean(axis=0), 1.5 * np.ptp(held, axis=0).max()
    held = np.vstack([held, *(place for place in stage.scene.places if np.abs(place - middle).max() <= reach)])
    if line and line.exists:
        foot = line.foot(held.mean(axis=0))
        is_near = np.abs(foot - held.mean(axis=0)).max() <= 2 * np.ptp(held, axis=0).max()
        held = np.vstack([held, foot]) if is_near else held
    low, high = held.min(axis=0), held.max(axis=0)
    ranges = np.where(high > low, high - low, (high - low).max() or 4.0)
    padding = _PADDING * (np.full(2, ranges.max()) if equal_axes else ranges)
    spans = high - low + 2 * padding
    spans = np.maximum(spans, spans.max() / _FLATTEST if equal_axes else ranges)
    start, end = (low + high - spans) / 2, (low + high + spans) / 2
    # A point at 0 still needs room for its symbol.
    start = np.where(low >= 0, np.maximum(start, np.minimum(low - padding / 5, 0)), start)
    return Bounds(float(start[0]), float(end[0]), float(start[1]), float(end[1]))
