"""Undo and redo: a list of scenes, which share their read-only arrays."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from margin_gui.core.scene import Scene, View

MOST_STEPS = 500
MOST_POINTS_KEPT = 8_000_000  # about 350 MB, with what is derived from them


@dataclass(frozen=True)
class Origin:
    """Where a run of edits began: a file, an example or pasted cells."""

    name: str = ""  # for the window's title
    path: Path | None = None  # the scene file that Save writes to
    saved: Scene | None = None  # the scene that needs no saving


@dataclass(frozen=True)
class Entry:
    scene: Scene
    origin: Origin
    # Set where the step to the neighbouring entry moved the view, which undo must then move back.
    view: View | None = None


class History:
    def __init__(self, scene: Scene, origin: Origin) -> None:
        self.present = Entry(scene, origin)
        self.past: list[Entry] = []
        self.future: list[Entry] = []

    @property
    def is_modified(self) -> bool:
        return self.present.scene != self.present.origin.saved

    def push(self, scene: Scene, origin: Origin | None = None, view_before: View | None = None) -> None:
        self.past.append(replace(self.present, view=view_before))
        self.present = Entry(scene, origin or self.present.origin)
        self.future.clear()
        del self.past[:-MOST_STEPS]
        while len(self.past) > 1 and sum(map(len, {entry.scene.points for entry in self.past})) > MOST_POINTS_KEPT:
            del self.past[0]

    def travel(self, backwards: bool, view: View) -> View | None:
        """One undo or redo. Gives the view to return to, if that step had changed it."""
        source, target = (self.past, self.future) if backwards else (self.future, self.past)
        arrived = source.pop()
        target.append(replace(self.present, view=view if arrived.view else None))
        self.present = arrived
        return arrived.view

    def mark_saved(self, origin: Origin) -> None:
        """Every entry of the present origin now belongs to the saved file."""
        old = self.present.origin

        def moved(entry: Entry) -> Entry:
            return replace(entry, origin=origin) if entry.origin is old else entry

        self.past, self.future = [*map(moved, self.past)], [*map(moved, self.future)]
        self.present = moved(self.present)
