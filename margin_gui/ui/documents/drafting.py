"""Owns the lesson that is being written, and its file. A draft is never dropped without asking."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.files.disk import stamp_of
from margin_gui.lessons.draft import Draft
from margin_gui.ui.documents.loading import LESSON_SUFFIX
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.preferences import add_recent
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.controls import finish_typing
from margin_gui.ui.widgets.prompts import Reply, Role, Then, ask, path_named, pick_target

if TYPE_CHECKING:  # launch does not wait for the lessons' code
    from margin_gui.lessons.lesson import Lesson


class Drafting(QObject):
    changed = Signal()

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store, self._parent = store, parent
        self.draft: Draft | None = None

    def set(self, draft: Draft | None) -> None:
        self.draft = draft
        self.changed.emit()

    def unsaved(self) -> list[Draft]:
        return [self.draft] if self.draft and self.draft.lesson != self.draft.saved else []

    def begin(self, lesson: Lesson | None = None, path: Path | None = None) -> None:
        """With a copy of `lesson`, or else a blank one."""
        from margin_gui.lessons.lesson import Lesson

        own = replace(lesson, id="") if lesson else Lesson("")
        self.take_up(Draft(own, own, path, stamp_of(path) if path else ""))

    def open(self, path: Path) -> None:
        from margin_gui.lessons.lesson import read_lesson

        self._store.attempt(lambda: self.begin(read_lesson(path), path))

    def take_up(self, draft: Draft, then: Then = lambda: None) -> None:
        """Opens the editor, once the draft that it holds and the lesson being played are safe."""

        def start() -> None:
            self.set(draft)
            then()

        self.protect(lambda: (playing(self._store) or self._store).leave(start))

    def close(self) -> None:
        self.protect(partial(self.set, None))

    def protect(self, then: Then) -> None:
        """Goes on once the draft is saved or given up. It is for `then` to drop it."""
        finish_typing()
        if not (unsaved := self.unsaved()):
            then()
            return
        ask(
            self._parent,
            tr("Save the lesson “{name}”?", name=unsaved[0].lesson.name),
            tr("Your changes to it are lost if you do not save them."),
            Reply(tr("Save"), Role.AcceptRole, partial(self._store.attempt, partial(self.save, then=then))),
            Reply(tr("Don’t save"), Role.DestructiveRole, then),
            Reply(tr("Cancel"), Role.RejectRole),
        )

    def save(self, rename: bool = False, then: Then = lambda: None) -> None:
        """Asks for a name also if something else has written to the file since."""
        from margin_gui.lessons.lesson import save_lesson

        finish_typing()
        if not ((draft := self.draft) and draft.step):
            raise InputError(tr("Capture a step first."))

        def write(path: Path) -> None:
            save_lesson(path, draft.lesson)
            self.set(replace(self.draft or draft, saved=draft.lesson, path=path, stamp=stamp_of(path)))
            add_recent(path)
            self._store.announce(tr("Saved “{name}”.", name=path.name))
            then()

        if draft.path and not rename and stamp_of(draft.path) in (draft.stamp, ""):
            write(draft.path)
        else:
            start = draft.path or path_named(draft.lesson.name, LESSON_SUFFIX)
            try_writing = partial(self._store.attempt, write)
            pick_target(self._parent, tr("Save the lesson"), start, [LESSON_SUFFIX], try_writing)
