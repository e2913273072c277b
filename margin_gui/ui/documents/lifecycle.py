"""The life of a window's work: how it starts, what is dropped on it, its recovery, and how it ends."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QEvent, QObject, QProcess, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from margin_gui.core.errors import InputError
from margin_gui.core.examples import seven_points
from margin_gui.core.i18n import language, tr
from margin_gui.core.scene import Document, Scene
from margin_gui.files.tables.table import ImportChoices
from margin_gui.ui.documents.drafting import Drafting
from margin_gui.ui.documents.loading import Loading
from margin_gui.ui.documents.recovery import Recovery
from margin_gui.ui.documents.recovery_copy import RecoveryCopy, Unsaved, abandoned_copies
from margin_gui.ui.documents.running_exports import Exports
from margin_gui.ui.documents.saving import Saving
from margin_gui.ui.state.history import Origin, Work
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.prompts import Reply, Role, ask


class Documents(QObject):
    def __init__(self, store: Store, window: QWidget, trainer: Trainer) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self.saving = Saving(store, window)
        self.loading = Loading(store, window, self.saving, trainer)
        self.drafting = Drafting(store, window)
        self.exports = Exports(store, window)
        self._scene_recovery = Recovery(store, "recovery", store.unsaved)
        self._draft_recovery = Recovery(store, "draft recovery", self.drafting.unsaved)
        self._agreed_to_close = False
        self.hands_back = False  # the points go to a Python caller when the window closes
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def start(
        self,
        path: Path | None,
        choices: ImportChoices,
        adjust: Callable[[Document], Document],
        hands_back: bool = False,
    ) -> None:
        """What happens once the window is up. A window that is only drawn, for an export, never starts."""
        self._scene_recovery.start(self._store.changed)
        self._draft_recovery.start(self.drafting.changed)
        has_copies = bool(abandoned_copies())
        if self.hands_back:
            self._store.announce(tr("Close the window to hand the points back to Python."))
        elif path:
            waiting = (tr("Unsaved work from an earlier run is waiting under File ▸ Recover unsaved work."),)
            self.loading.open(path, choices, adjust, self._show_seven_points, waiting if has_copies else ())
        elif has_copies:
            self.offer_recovery()

    def may_close(self) -> bool:
        """If not yet, it asks, and closes the window itself when the answer allows."""
        self._store.commit()
        is_at_stake = self.exports.jobs or self.drafting.unsaved() or self.saving.is_busy or self._scenes_at_stake()
        if is_at_stake and not self._agreed_to_close:
            self._ask_to_close()
            return False
        self._agreed_to_close = True
        return True

    def finish(self) -> None:
        """After the store has closed."""
        for recovery in (self._scene_recovery, self._draft_recovery):
            recovery.finish([] if self._agreed_to_close else recovery.unsaved())

    def keep_work(self) -> None:
        self._scene_recovery.keep()
        self._draft_recovery.keep()

    def new_window(self) -> None:
        """A process of its own, so that trouble in one window cannot reach another."""
        launch = [] if getattr(sys, "frozen", False) else ["-c", "from margin_gui.cli import main; main()"]
        # Python finds the package in its working folder, installed or not.
        started, _ = QProcess.startDetached(
            sys.executable, [*launch, "--lang", language()], str(Path(__file__).parents[3])
        )
        if not started:
            self._store.complain(InputError(tr("A new window could not be started.")))

    def offer_recovery(self) -> None:
        if copy := next((copy for copy in abandoned_copies() if copy.claim()), None):
            self._offer(copy)
        else:
            self._store.announce(tr("There is no unsaved work to recover."))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        content = event.mimeData()
        if any(url.isLocalFile() for url in content.urls()) if content.hasUrls() else content.hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # A move would have the source delete its own.
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self.loading.take(content)
        return True

    def _ask_to_close(self, *given_up: object) -> None:
        """Nothing is dropped or stopped before the last answer, so Cancel at any question changes nothing."""

        def at_stake(things: Sequence[object]) -> list[object]:
            return [thing for thing in things if not any(thing is each for each in given_up)]

        go_on = partial(self._ask_to_close, *given_up)
        if jobs := at_stake(self.exports.jobs):
            self.exports.ask_to_wait(go_on, partial(go_on, *jobs))
        elif drafts := at_stake(self.drafting.unsaved()):
            self.drafting.protect(partial(go_on, *drafts))
        elif self.saving.is_busy or at_stake(self._scenes_at_stake()):
            self.saving.protect(lambda: go_on(*self._scenes_at_stake()), self._handed_back())
        else:
            self._agreed_to_close = True
            self._window.close()

    def _scenes_at_stake(self) -> list[Scene]:
        scenes = (work.document.scene for work in self._store.unsaved())
        return [scene for scene in scenes if not any(scene is safe for safe in self._handed_back())]

    def _handed_back(self) -> tuple[Scene, ...]:
        """The scene that needs no saving, because a Python caller gets its points and it holds no other work."""
        present = self._store.own_work[0].present
        scene = present.scene
        plain = Scene(scene.points, scene.choice, scene.line, scene.names, threshold=scene.threshold)
        has_more = scene != plain or scene.points.point_weights is not None or scene.points.any_held_out
        return (scene,) if self.hands_back and not (has_more or present.origin.path) else ()

    def _show_seven_points(self) -> None:
        """In place of a file from the command line that did not open, unless the user has begun to draw."""
        store = self._store
        if not (store.is_borrowed or store.history.past or len(store.scene.points)):
            scene = seven_points()
            store.open(Document(scene), Origin(saved=scene))

    def _offer(self, copy: RecoveryCopy) -> None:
        label = copy.label()
        name = label.name or tr("Untitled")
        changed = QDateTime.fromSecsSinceEpoch(int(copy.file.stat().st_mtime)).toString("yyyy-MM-dd HH:mm")
        ask(
            self._window,
            tr("Recover the unsaved lesson “{name}”?", name=name)
            if label.is_lesson
            else tr("Recover the unsaved work in “{name}”?", name=name),
            tr("It was last changed at {time} on another computer, where it may still be open.", time=changed)
            if copy.is_foreign
            else tr("Margin ended before it was saved. It was last changed at {time}.", time=changed),
            Reply(tr("Recover"), Role.AcceptRole, partial(self._read_copy, copy)),
            Reply(tr("Discard"), Role.DestructiveRole, partial(self._discard_copy, copy)),
            Reply(tr("Later"), Role.RejectRole, copy.release),
        )

    def _read_copy(self, copy: RecoveryCopy) -> None:
        def read(work: Unsaved) -> None:
            if isinstance(work, Work):
                self.saving.protect(partial(self._recover_scene, copy, work))
            else:
                self.drafting.take_up(work, partial(self._recovered, self._draft_recovery, copy, work))

        copy.release()  # until it is in the window, since the user can still back out
        self._store.worker("files").submit(Job(tr("Reading…"), copy.read(), read, self._store.complain))

    def _recover_scene(self, copy: RecoveryCopy, work: Work) -> None:
        self._store.open(work.document, work.origin)
        self._recovered(self._scene_recovery, copy, work)

    def _recovered(self, recovery: Recovery, copy: RecoveryCopy, work: Unsaved) -> None:
        """A window holds a scene and a lesson, so a copy of the other kind is offered at once."""
        if copy.claim():
            recovery.take_over(copy, work)
        message, waiting = tr("Your work is back. It is not saved yet."), abandoned_copies()
        if companion := next((other for other in waiting if self._has_room_for(other) and other.claim()), None):
            self._offer(companion)
        elif waiting:
            message += "\n" + tr("More is waiting: choose File ▸ New window to recover it beside this.")
        self._store.announce(message)

    def _has_room_for(self, copy: RecoveryCopy) -> bool:
        return not (self._draft_recovery if copy.label().is_lesson else self._scene_recovery).unsaved()

    def _discard_copy(self, copy: RecoveryCopy) -> None:
        copy.discard()
        if abandoned_copies():
            self.offer_recovery()
