"""Undo and redo: a list of scenes, which share their read-only arrays."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from margin_gui.core.scene import Document, Scene, View

MOST_STEPS = 500
MOST_POINTS_KEPT = 8_000_000  # about 350 MB, with what is derived from them


@dataclass(frozen=True)
class Origin:
    """Where a run of edits began: a file, an example or pasted cells."""

    name: str = ""  # for the window's title
    path: Path | None = None  # the scene file that Save writes to
    saved: Scene | None = None  # the scene that needs no saving
    stamp: str = ""  # of the file at `path` when it was read or written, to notice a change by someone else
    key: object = field(default_factory=object, compare=False)  # tells one piece of work from the next; saving keeps it


@dataclass(frozen=True)
class Work:
    document: Document
    origin: Origin


@dataclass(frozen=True)
class HistoryEntry:
    scene: Scene
    origin: Origin
    # Set where the step to the neighbouring entry moved the view, which undo must then move back.
    view: View | None = None


class History:
    def __init__(self, scene: Scene, origin: Origin) -> None:
        self.present = HistoryEntry(scene, origin)
        self.past: list[HistoryEntry] = []
        self.future: list[HistoryEntry] = []

    @property
    def is_modified(self) -> bool:
        return self.present.scene != self.present.origin.saved

    def unsaved(self, view: View) -> list[Work]:
        """All that no file holds, the newest first. An example or a paste may have left some behind for undo."""
        works = [Work(Document(self.present.scene, view), self.present.origin)] if self.is_modified else []
        return works + [Work(Document(entry.scene, entry.view or view), entry.origin) for entry in self._left_behind()]

    def push(self, scene: Scene, origin: Origin | None = None, view_before: View | None = None) -> None:
        self.past.append(replace(self.present, view=view_before))
        self.present = HistoryEntry(scene, origin or self.present.origin)
        self.future.clear()
        self._trim()

    def travel(self, backwards: bool, view: View) -> View | None:
        """One undo or redo. Gives the view to return to, if that step had changed it."""
        source, target = (self.past, self.future) if backwards else (self.future, self.past)
        arrived = source.pop()
        target.append(replace(self.present, view=view if arrived.view else None))
        self.present = arrived
        return arrived.view

    def retract(self) -> None:
        """Forgets the latest step, which the next is to replace."""
        self.present = replace(self.past.pop(), view=None)
        self.future.clear()

    def mark_saved(self, old: Origin, new: Origin) -> None:
        """Every entry of the old origin now belongs to the saved file, as do those of the file that it replaced."""
        new = replace(new, key=old.key)

        def moved(entry: HistoryEntry) -> HistoryEntry:
            is_of_the_file = entry.origin.key is old.key or (new.path and entry.origin.path == new.path)
            return replace(entry, origin=new) if is_of_the_file else entry

        self._rewrite(moved)

    def rename(self, old: Scene, new: Scene) -> None:
        """Gives every scene the new words for its names, notes and labels, where it has the old ones."""
        words = dict(zip(old.texts, new.texts, strict=True))

        def renamed(entry: HistoryEntry) -> HistoryEntry:
            scene = entry.scene
            notes = tuple(replace(note, text=words.get(note.text, note.text)) for note in scene.notes)
            labels = tuple(replace(label, text=words.get(label.text, label.text)) for label in scene.labels)
            names = new.names if scene.names == old.names else scene.names
            return replace(entry, scene=replace(scene, names=names, notes=notes, labels=labels))

        self._rewrite(renamed)

    def _rewrite(self, change: Callable[[HistoryEntry], HistoryEntry]) -> None:
        self.past, self.future = [*map(change, self.past)], [*map(change, self.future)]
        self.present = change(self.present)

    def _left_behind(self) -> list[HistoryEntry]:
        """The last entry of each earlier run of edits, unless it is saved. The newest comes first."""
        return [
            entry
            for later, entry in pairwise([self.present, *reversed(self.past)])
            if entry.origin is not later.origin and entry.scene != entry.origin.saved
        ]

    def _trim(self) -> None:
        """Forgets the oldest steps, but neither the latest nor work that only undo can bring back."""
        oldest = 0
        while oldest < len(self.past) - 1 and self._is_overfull():
            if any(entry is self.past[oldest] for entry in self._left_behind()):
                oldest += 1
            else:
                del self.past[oldest]

    def _is_overfull(self) -> bool:
        kept = {entry.scene.points for entry in self.past}
        return len(self.past) > MOST_STEPS or sum(map(len, kept)) > MOST_POINTS_KEPT
