"""Writes scenes to their files, and asks before work is discarded."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from margin_gui.core.errors import InputError, list_words
from margin_gui.core.i18n import plural, tr
from margin_gui.core.scene import Document, Scene
from margin_gui.core.steps import Steps
from margin_gui.files.disk import stamp_of, write_atomically
from margin_gui.files.scenes.scene_file import SUFFIX, write_document
from margin_gui.ui.state.history import Origin, Work
from margin_gui.ui.state.preferences import add_recent, recent_folder
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.prompts import Reply, Role, Then, ask, pick_target


class Saving(QObject):
    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store, self._parent = store, parent
        self._waiting: list[Then] = []  # for the save under way; dropped if it fails
        store.leaving.connect(self._offer_to_keep)

    @property
    def is_busy(self) -> bool:
        return self._store.worker("saving").job is not None

    def save(self, rename: bool = False) -> None:
        """Saves what the canvas shows."""
        store = self._store
        store.commit()
        if store.stage.concealed:  # Opened again, the scene would show the answer.
            store.complain(InputError(tr("A challenge can be saved once its answer is revealed.")))
        elif self.is_busy:
            self._waiting.append(partial(self.save, rename))
        else:
            self._save(Work(store.document, store.history.present.origin), rename, lambda: None)

    def protect(self, then: Then, given_up: tuple[Scene, ...] = ()) -> None:
        """Goes on once each unsaved scene is saved or given up. Edits during a save are asked about anew."""
        self._store.commit()
        works = [work for work in self._store.unsaved() if not any(work.document.scene is each for each in given_up)]

        def go_on(*also_given_up: Work) -> None:
            self.protect(then, (*given_up, *(work.document.scene for work in also_given_up)))

        if self.is_busy:
            self._waiting.append(go_on)
        elif works:
            warning = (
                tr("They are lost if you do not save them.")
                if works[0].document.scene is self._store.history.present.scene
                else tr("You made them before the scene that is now on the canvas. They are lost if you do not save.")
            )
            if works[1:]:
                warning += "\n" + tr("Also unsaved: {names}.", names=_names(works[1:]))
            ask(
                self._parent,
                tr("Save the changes to “{name}”?", name=works[0].origin.name or tr("Untitled")),
                warning,
                Reply(tr("Save"), Role.AcceptRole, partial(self._save, works[0], False, go_on)),
                Reply(tr("Don’t save"), Role.DestructiveRole, partial(go_on, works[0])),
                *([Reply(tr("Don’t save any"), Role.DestructiveRole, partial(go_on, *works))] if works[1:] else []),
                Reply(tr("Cancel"), Role.RejectRole),
            )
        else:
            then()

    def _offer_to_keep(self, then: Then) -> None:
        def leave(keep: bool) -> None:
            self._store.give_back(keep)
            then()

        works = self._store.activity.unsaved() if self._store.activity else []
        ask(
            self._parent,
            tr("Keep the points that you changed?"),
            plural(
                "{names} becomes a scene of your own. Your earlier work stays within reach of Undo.",
                "{names} become scenes of your own. Undo goes back through them to your earlier work.",
                len(works),
                names=_names(works),
            ),
            Reply(tr("Keep as a scene"), Role.AcceptRole, partial(leave, True)),
            Reply(tr("Discard"), Role.DestructiveRole, partial(leave, False)),
            Reply(tr("Cancel"), Role.RejectRole),
        )

    def _save(self, work: Work, rename: bool, then: Then) -> None:
        origin, write = work.origin, partial(self._write, work, then)
        if rename or origin.path is None:
            start = origin.path or recent_folder() / (Path(origin.name or tr("Untitled")).stem + SUFFIX)
            pick_target(self._parent, tr("Save as"), start, [SUFFIX], write, tr("Margin scenes"))
        elif stamp_of(origin.path) in (origin.stamp, ""):
            write(origin.path)
        else:
            ask(
                self._parent,
                tr("“{name}” has changed on the disk.", name=origin.path.name),
                tr("Another window or program has written to it. Replacing it loses those changes."),
                Reply(tr("Save as…"), Role.AcceptRole, partial(self._save, work, True, then)),
                Reply(tr("Replace"), Role.DestructiveRole, partial(write, origin.path)),
                Reply(tr("Cancel"), Role.RejectRole),
            )

    def _write(self, work: Work, then: Then, path: Path) -> None:
        store = self._store

        def done(stamp: str) -> None:
            store.mark_saved(work.origin, Origin(path.name, path, work.document.scene, stamp))
            add_recent(path)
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
                store.mark_saved(work.origin, replace(work.origin, saved=None))

        store.worker("saving").submit(Job(tr("Saving…"), _writing(path, work.document), done, refused, stopped))


def _names(works: list[Work]) -> str:
    return list_words([f"“{work.origin.name or tr('Untitled')}”" for work in works])


def _writing(path: Path, document: Document) -> Steps[str]:
    write_atomically(path, (yield from write_document(document)))
    return stamp_of(path)
