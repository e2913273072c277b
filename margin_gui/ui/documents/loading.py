"""Brings files and pasted cells onto the canvas. Unsaved work is asked about last, when the new scene is ready."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Document, ModelChoice, Scene, View
from margin_gui.core.steps import Steps
from margin_gui.files.disk import naming, stamp_of
from margin_gui.files.scenes.scene_file import SUFFIX
from margin_gui.files.tables.table import NO_CHOICES, ImportChoices, NeedsChoice, Table
from margin_gui.models.registry import MODELS
from margin_gui.ui.documents.saving import Saving
from margin_gui.ui.state.history import Origin
from margin_gui.ui.state.lesson_run import LessonRun
from margin_gui.ui.state.preferences import add_recent, recent_folder
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.prompts import pick_file

if TYPE_CHECKING:
    from margin_gui.files.opening import Opened

LESSON_SUFFIX = ".margin-lesson"
_TABLES = "*.csv *.tsv *.txt *.tab *.dat *.data *.xlsx *.xls *.ods *.libsvm *.mat *.arff *.npy *.npz"


@dataclass(frozen=True)
class _Source:
    name: str
    read: Callable[[ImportChoices], Steps[Table]]
    arrived: Callable[[Opened], None]
    failed: Callable[[], None] = lambda: None  # or was cancelled


class Loading:
    def __init__(self, store: Store, parent: QWidget, saving: Saving, trainer: Trainer) -> None:
        self._store, self._parent, self._saving, self._trainer = store, parent, saving, trainer

    def new(self) -> None:
        def clear() -> None:
            self.stop()
            document = self._with_present_model(Document(Scene()))
            self._store.open(document, Origin(saved=document.scene))

        self._saving.protect(clear)

    def stop(self) -> None:
        self._store.worker("files").stop()

    def browse(self, choosing: bool = False) -> None:
        """With `choosing`, even a clear table goes through the import dialog."""
        known = tr("Scenes, lessons and data") + f" (*{SUFFIX} *{LESSON_SUFFIX} {_TABLES} *.png)"
        # Data comes under any ending or none, so nothing is hidden at first.
        kinds = [tr("All files") + " (*)", tr("Tables") + f" ({_TABLES})" if choosing else known]
        title = tr("Import with choices") if choosing else tr("Open")
        pick_file(self._parent, title, recent_folder(), kinds, partial(self.open, choosing=choosing))

    def open(
        self,
        path: Path,
        choices: ImportChoices = NO_CHOICES,
        adjust: Callable[[Document], Document] = lambda document: document,
        failed: Callable[[], None] = lambda: None,
        notes: tuple[str, ...] = (),
        choosing: bool = False,
    ) -> None:
        from margin_gui.files.opening import open_file, read_table

        path = path.absolute()
        if path.suffix.lower() == LESSON_SUFFIX:
            failed()  # A lesson only borrows the canvas, so no scene is coming.
            self._open_lesson(path)
            return
        stamp, choices = stamp_of(path), self._for_present_model(choices)

        def arrived(opened: Opened) -> None:
            opened = self._with_suitable_model(opened) if opened.is_table else opened
            try:
                with naming(path):
                    document = adjust(opened.document)
            except InputError as error:
                failed()
                self._store.complain(error)
                return
            origin = Origin(path.name, saved=document.scene)
            if opened.is_scene_file:
                origin = Origin(path.name, path, opened.document.scene, stamp)
            self._saving.protect(partial(self._show, path, document, origin, _notes_of(opened) + notes))

        source = _Source(path.name, partial(read_table, path), arrived, failed)
        if choosing and path.suffix.lower() not in (SUFFIX, ".png"):
            self.stop()
            self._ask(source, choices)
        else:
            self._load(source, open_file(path, choices), choices)

    def take(self, content: QMimeData | None) -> None:
        """What was dropped or pasted: a file, or cells."""
        from margin_gui.files.opening import read_text_table

        if content and (files := [url.toLocalFile() for url in content.urls() if url.isLocalFile()]):
            if len(files) > 1:
                self._open_several([Path(file) for file in files])
            else:
                self.open(Path(files[0]))
        elif content and (text := content.text()).strip():
            source = _Source(tr("Pasted cells"), partial(read_text_table, text), self._show_pasted)
            choices = self._for_present_model(NO_CHOICES)
            self._load(source, _opening_cells(source.name, text, choices), choices)
        else:
            self._store.complain(InputError(tr("There is nothing to paste. Copy cells from a spreadsheet first.")))

    def _open_several(self, paths: list[Path]) -> None:
        """Points and their labels, or else the first file alone."""
        from margin_gui.files.opening import pair_files

        def paired(pair: tuple[Path, Path | None]) -> None:
            path, labels = pair
            notes = () if labels else (tr("Only the first file was opened: a window holds one scene."),)
            self.open(path, ImportChoices(labels=labels), notes=notes)

        self._store.worker("files").submit(Job(tr("Reading…"), pair_files(paths), paired, self._store.complain))

    def _open_lesson(self, path: Path) -> None:
        from margin_gui.lessons.lesson import read_lesson

        try:
            run = LessonRun(self._store, self._trainer, read_lesson(path))
        except InputError as error:
            self._store.complain(error)
        else:
            self._store.leave(partial(self._play, run, path))

    def _play(self, run: LessonRun, path: Path) -> None:
        self.stop()
        run.start()
        add_recent(path)

    def _load(self, source: _Source, steps: Steps[Opened], choices: ImportChoices) -> None:
        def refused(error: InputError) -> None:
            if isinstance(error, NeedsChoice):
                self._ask(source, choices, error)
            else:
                source.failed()
                self._store.complain(error)

        self._store.worker("files").submit(Job(tr("Reading…"), steps, source.arrived, refused, source.failed))

    def _ask(self, source: _Source, choices: ImportChoices, need: NeedsChoice | None = None) -> None:
        from margin_gui.ui.dialogs.importing.import_dialog import ImportDialog

        dialog = ImportDialog(self._parent, self._store, source.name, source.read, choices, need)
        dialog.imported.connect(source.arrived)
        dialog.rejected.connect(source.failed)
        dialog.open()

    def _show(self, path: Path, document: Document, origin: Origin, notes: tuple[str, ...]) -> None:
        store = self._store
        if origin.path and stamp_of(path) != origin.stamp:  # The answer to the question was to save over this file.
            self.open(path)
            return
        store.open(document, origin)
        add_recent(path)
        store.announce("\n".join(notes) or tr("Opened “{name}”.", name=path.name))

    def _show_pasted(self, opened: Opened) -> None:
        """One step of undo, so the user's own work needs no question."""

        def show() -> None:
            suited = self._with_suitable_model(opened)
            self._store.replace_scene(suited.document, Origin(tr("Pasted cells")))
            self._store.announce("\n".join(suited.notes))

        self._store.leave(show)

    def _for_present_model(self, choices: ImportChoices) -> ImportChoices:
        model = MODELS[self._store.own_work[0].present.scene.choice.name]
        return choices if model.uses_labels else replace(choices, labels_optional=True)

    def _with_suitable_model(self, opened: Opened) -> Opened:
        """The present one, unless that needs labels and the table has none."""
        document = self._with_present_model(opened.document)
        if opened.has_labels or not MODELS[document.scene.choice.name].uses_labels:
            return replace(opened, document=document)
        scene = replace(document.scene, choice=ModelChoice("one-class", document.scene.choice.options))
        note = tr("These points have no labels. The one-class SVM and regression can fit them.")
        return replace(opened, document=replace(document, scene=scene), notes=(*opened.notes, note))

    def _with_present_model(self, document: Document) -> Document:
        """That of the user's own work, and not a lesson's."""
        history, view = self._store.own_work
        return Document(replace(document.scene, choice=history.present.scene.choice), View(hidden=view.hidden))


def _notes_of(opened: Opened) -> tuple[str, ...]:
    if not opened.guessed_encoding:
        return opened.notes
    guess = tr(
        "Read the text as {encoding}. If the names look wrong, choose another encoding in File ▸ Import with choices.",
        encoding=opened.guessed_encoding,
    )
    return (guess, *opened.notes)


def _opening_cells(name: str, text: str, choices: ImportChoices) -> Steps[Opened]:
    from margin_gui.files.opening import open_text

    with naming(name):
        return (yield from open_text(text, choices))
