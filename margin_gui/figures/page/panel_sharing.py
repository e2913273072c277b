"""What the panels of a figure have in common: their axes, where those agree, and the entries of their legend."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from margin_gui.core.scene import Bounds
from margin_gui.figures.canvas.picture import axis_titles
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import Symbol
from margin_gui.figures.page.export_options import CANVAS, Export
from margin_gui.figures.page.framing import export_view
from margin_gui.figures.page.panel_grid import Panel

_MOST_STRETCH = 2.5  # of a panel's own range by the shared one
_MEASUREMENT = re.compile(r"\d\.\d\d|\d{2}")


def sharing_axes(panels: Sequence[Panel], export: Export) -> list[tuple[Panel, int | None]]:
    """Each with its bounds decided, and for a canvas the number of its group.

    Canvases agree if their axes have the same names and much the same ranges.
    """
    views = [export_view(panel.stage, export) for panel in panels]
    bounds = [view.bounds for view in views if view.bounds]
    kinds = [(axis_titles(panel.stage.scene), view.equal_axes) for panel, view in zip(panels, views, strict=True)]

    def union(members: list[int]) -> Bounds:
        lefts, rights, bottoms, tops = zip(*(vars(bounds[number]).values() for number in members), strict=True)
        return Bounds(min(lefts), max(rights), min(bottoms), max(tops))

    def agree(members: list[int]) -> bool:
        across, down = spans(union(members))
        stretch = max(max(across / own[0], down / own[1]) for own in (spans(bounds[number]) for number in members))
        return stretch <= _MOST_STRETCH and len({kinds[number] for number in members}) == 1

    groups: list[list[int]] = []
    for number in (number for number, panel in enumerate(panels) if panel.subject == CANVAS):
        if group := next((group for group in groups if agree([*group, number])), None):
            group.append(number)
        else:
            groups.append([number])
    placed = []
    for number, panel in enumerate(panels):
        group = next((group for group in groups if number in group), None)
        view = replace(views[number], bounds=union(group or [number]))
        placed.append((panel._replace(stage=replace(panel.stage, view=view)), group[0] if group else None))
    return placed


def spans(bounds: Bounds) -> tuple[float, float]:
    return bounds.right - bounds.left, bounds.top - bounds.bottom


def merged_keys(legends: Mapping[str, Sequence[Key]]) -> list[Key]:
    """From the entries of each named panel. One that could be taken for another's names its panels, and goes last."""
    first: dict[tuple[str, Hashable], Key] = {}
    owners: dict[Key, list[str]] = {}
    for name, keys in legends.items():
        for key in keys:
            names = owners.setdefault(first.setdefault((key.text, _look(key)), key), [])
            names += [] if name in names else [name]

    def is_clear(key: Key) -> bool:
        if len(owners[key]) == len(legends):
            return True
        # Such as a circle for one class here and for another there.
        rivals = (other for other in owners if isinstance(key.sample, Symbol) and _look(other) == _look(key))
        has_rival = any(owners[other] != owners[key] for other in rivals)
        return not (key.sample is None or has_rival or _MEASUREMENT.search(key.text))

    named = [key._replace(text=f"{key.text} {''.join(owners[key])}") for key in owners if not is_clear(key)]
    return [*filter(is_clear, owners), *named]


def _look(key: Key) -> Hashable:
    """A ring is finer in a crowded panel, and is still the same entry."""
    return (key.sample.shape, key.sample.fill) if isinstance(key.sample, Symbol) else key.sample
