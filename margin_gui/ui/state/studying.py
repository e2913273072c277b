"""Keeps the open plot's sweep or search coming, and the fold that is shown on the canvas."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.figures.answer import Question
from margin_gui.figures.study import SWEEP, VALIDATION, Fold, Study, Topic, study
from margin_gui.models.validation import Search
from margin_gui.ui.state.solving import Solving
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job

_FILL_MS = 80  # between two looks at a search


class Studying(QObject):
    """The results go on the stage. A plot compares their topic with the scene, so it knows when they are stale."""

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._running: Topic | None = None
        self._reports: list[Search] = []  # the running job's, added by its thread
        self._filling = QTimer(self, interval=_FILL_MS)
        self._filling.timeout.connect(self._show_newest)
        self._fold_solving = Solving(store.worker("fold"), self)
        self._fold_solving.changed.connect(self._follow_fold)
        self._fold: Fold | None = None
        self._fold_topic: tuple[object, ...] = ()
        self._is_following = False
        store.changed.connect(self._follow_fold)

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def follow(self) -> None:
        """For as long as the plot is in sight. New work waits for the end of a drag."""
        store = self._store
        if store.stage.pointer is None:  # a picture is being taken of the window
            return
        self._is_following = True
        self._follow_fold()
        plot, shown = store.panel.plot, store.stage.study
        topic = Topic.of(plot, store.scene, store.panel) if plot in (SWEEP, VALIDATION) else None
        if topic is None or not topic.parameters or store.stage.concealed:
            self._cancel()
        elif shown and shown.topic == topic and (shown.is_complete or shown.is_stopped or shown.trouble):
            if topic != self._running:
                self._cancel()
        elif topic != self._running:
            self._cancel()
            if not store.is_dragging:
                self._start(topic)

    def rest(self) -> None:
        self._is_following = False
        self._cancel()
        self._follow_fold()
        if (shown := self._store.stage.study) and shown.trouble:  # its words may be in another language next time
            self._store.show(study=None)

    def stop(self) -> None:
        self._store.worker("study").stop()

    def start_again(self) -> None:
        self._store.show(study=None)
        self.follow()

    def _start(self, topic: Topic) -> None:
        self._running, self._reports = topic, []
        steps = study(topic, self._store.scene.class_names, self._reports.append)
        title = tr("Sweeping…") if topic.plot == SWEEP else tr("Cross-validating…")
        self._store.worker("study").submit(Job(title, steps, self._end, self._refused, self._stopped))
        self._filling.start()

    def _cancel(self) -> None:
        if self._running:
            self._running = None
            self._filling.stop()
            self._store.worker("study").cancel()

    def _show_newest(self) -> None:
        shown = self._store.stage.study
        if self._running and self._reports and not (shown and shown.found is self._reports[-1]):
            self._store.show(study=Study(self._running, self._reports[-1]))

    def _end(self, result: Study) -> None:
        self._running, self._reports = None, []
        self._filling.stop()
        self._store.show(study=result)

    def _refused(self, error: InputError) -> None:
        assert self._running
        self._end(Study(self._running, trouble=str(error)))

    def _stopped(self) -> None:
        assert self._running
        found = self._reports[-1] if self._reports else None
        self._end(Study(self._running, found, "" if found else tr("This was stopped."), is_stopped=True))

    def _follow_fold(self) -> None:
        store = self._store
        # At rest it takes away its own fold alone: a page that has been built anew may be showing another.
        if not (self._is_following or self._fold) or store.stage.pointer is None:
            return
        scene, panel = store.scene, store.panel
        is_wanted = self._is_following and panel.shows_fold and not store.stage.concealed
        topic = (scene.points, panel.folds, panel.fold_seed, panel.fold) if is_wanted else ()
        if topic != self._fold_topic:
            self._fold_topic = topic
            store.worker("fold").cancel()
            self._fold_solving.forget()
            try:
                self._fold = Fold.of(scene, panel) if is_wanted else None
            except InputError:  # the plot says why
                self._fold = None
        if (fold := self._fold) is not None:
            own = replace(fold.scene, choice=scene.choice, threshold=scene.threshold)
            self._fold_solving.ask(Question.of(own, store.viewport), store.is_dragging)
            answer = self._fold_solving.answer if self._fold_solving.is_current else None
            if (own, answer) != (fold.scene, fold.answer):
                self._fold = replace(fold, scene=own, answer=answer)
        if store.stage.fold is not self._fold:
            store.show(fold=self._fold)
