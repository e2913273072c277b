"""Writes scenes to their files, and asks before work is discarded."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Document, Scene
from margin_gui.core.steps import Steps
from margin_gui.files.atomic import stamp_of, write_atomically
from margin_gui.files.scenes.scene_file import SUFFIX, write_document
from margin_gui.files.tables.listing import list_words
from margin_gui.ui.state.history import History, Origin, Work
from margin_gui.ui.state.preferences import add_recent, recent_folder
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.prompts import Answer, Role, ask, pick_target

if TYPE_CHECKING:
    from margin_gui.ui.window import Window

Then = Callable[[], object]


class Saving:
    def __init__(self, window: Window) -> None:
        self._window, self._store = window, window.store
        self._waiting: list[Then] = []  # for the save under way; dropped if it fails

    @property
    def is_busy(self) -> bool:
        return self._store.worker("saving").job is not None

    def save(self, rename: bool = False) -> None:
        """Saves what the canvas shows."""
        store = self._store
        store.commit()
        if self.is_busy:
            self._waiting.append(partial(self.save, rename))
        else:
            self._save(store.history, Work(store.document, store.history.present.origin), rename, lambda: None)

    def protect(self, then: Then, given_up: tuple[Scene, ...] = ()) -> None:
        """Goes on once each of the user's own scenes is saved or given up. Edits during a save are asked about anew."""
        self._store.commit()
        again = partial(self.protect, then, given_up)
        works = [work for work in self.unsaved() if not any(work.document.scene is each for each in given_up)]
        if self.is_busy:
            self._waiting.append(again)
        elif works:
            (history, _), work = self._store.own_work, works[0]
            is_in_sight = work.document.scene is self._store.history.present.scene
            give_up = partial(self.protect, then, (*given_up, work.document.scene))
            warning = (
                tr("They are lost if you do not save them.")
                if is_in_sight
                else tr("You made them before the scene that is now on the canvas. They are lost if you do not save.")
            )
            if others := [f"“{other.origin.name or tr('Untitled')}”" for other in works[1:]]:
                warning += "\n" + tr("Also unsaved, and within reach of Undo: {names}.", names=list_words(others))
            ask(
                self._window,
                tr("Save the changes to “{name}”?", name=work.origin.name or tr("Untitled")),
                warning,
                Answer(tr("Save"), Role.AcceptRole, partial(self._save, history, work, False, again)),
                Answer(tr("Don’t save"), Role.DestructiveRole, give_up),
                *([Answer(tr("Don’t save any"), Role.DestructiveRole, then)] if len(works) > 1 else []),
                Answer(tr("Cancel"), Role.RejectRole),
            )
        else:
            then()

    def unsaved(self) -> list[Work]:
        history, view = self._store.own_work
        return history.unsaved(view)

    def _save(self, history: History, work: Work, rename: bool, then: Then) -> None:
        origin, write = work.origin, partial(self._write, history, work, then)
        if rename or origin.path is None:
            start = origin.path or recent_folder() / (Path(origin.name or tr("Untitled")).stem + SUFFIX)
            pick_target(self._window, tr("Save as"), start, [SUFFIX], write, tr("Margin scenes"))
        elif stamp_of(origin.path) in (origin.stamp, ""):
            write(origin.path)
        else:
            ask(
                self._window,
                tr("“{name}” has changed on the disk.", name=origin.path.name),
                tr("Another window or program has written to it. Replacing it loses those changes."),
                Answer(tr("Save as…"), Role.AcceptRole, partial(self._save, history, work, True, then)),
                Answer(tr("Replace"), Role.DestructiveRole, partial(write, origin.path)),
                Answer(tr("Cancel"), Role.RejectRole),
            )

    def _write(self, history: History, work: Work, then: Then, path: Path) -> None:
        store = self._store

        def done(stamp: str) -> None:
            history.mark_saved(work.origin, Origin(path.name, path, work.document.scene, stamp))
            add_recent(path)
            store.changed.emit()
            store.announce(tr("Saved “{name}”.", name=path.name))
            waiting, self._waiting = self._waiting, []
            for each in (then, *waiting):
                each()

        def refused(error: InputError) -> None:
            self._waiting.clear()
            store.complain(error)

        def stopped() -> None:
            self._waiting.clear()
            if path == work.origin.path:  # It may have been too late to stop, so the file holds either scene.
                history.mark_saved(work.origin, replace(work.origin, saved=None))
                store.changed.emit()

        store.worker("saving").submit(Job(tr("Saving…"), _writing(path, work.document), done, refused, stopped))


def _writing(path: Path, document: Document) -> Steps[str]:
    write_atomically(path, (yield from write_document(document)))
    return stamp_of(path)
