"""Brings files and pasted cells onto the canvas. Unsaved work is asked about last, when the new scene is ready."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Document, Scene, View
from margin_gui.core.steps import Steps
from margin_gui.files.atomic import stamp_of
from margin_gui.files.failures import naming
from margin_gui.files.opening import Opened, Table, open_file, open_text, read_table, read_text_table
from margin_gui.files.scenes.scene_file import SUFFIX
from margin_gui.files.tables.choices import NO_CHOICES, ImportChoices, NeedsChoice
from margin_gui.ui.documents.saving import Saving
from margin_gui.ui.state.history import Origin
from margin_gui.ui.state.preferences import add_recent, recent_folder
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.prompts import pick_file

if TYPE_CHECKING:
    from margin_gui.ui.window import Window

LESSON_SUFFIX = ".margin-lesson"
_TABLES = "*.csv *.tsv *.txt *.tab *.dat *.data *.xlsx *.xls *.ods *.libsvm"


@dataclass(frozen=True)
class _Source:
    name: str
    read: Callable[[ImportChoices], Steps[Table]]
    arrived: Callable[[Opened], None]
    failed: Callable[[], None] = lambda: None  # or was cancelled


class Loading:
    def __init__(self, window: Window, saving: Saving) -> None:
        self._window, self._store, self._saving = window, window.store, saving

    def new(self) -> None:
        self.stop()
        self._store.give_back()
        document = self._with_present_model(Document(Scene()))
        self._saving.protect(partial(self._store.open, document, Origin(saved=document.scene)))

    def stop(self) -> None:
        self._store.worker("files").stop()

    def browse(self, choosing: bool = False) -> None:
        """With `choosing`, even a clear table goes through the import dialog."""
        known = tr("Scenes, lessons and data") + f" (*{SUFFIX} *{LESSON_SUFFIX} {_TABLES} *.png)"
        # Data comes under any ending or none, so nothing is hidden at first.
        kinds = [tr("All files") + " (*)", tr("Tables") + f" ({_TABLES})" if choosing else known]
        title = tr("Import with choices") if choosing else tr("Open")
        pick_file(self._window, title, recent_folder(), kinds, partial(self.open, choosing=choosing))

    def open(
        self,
        path: Path,
        choices: ImportChoices = NO_CHOICES,
        adjust: Callable[[Document], Document] = lambda document: document,
        failed: Callable[[], None] = lambda: None,
        notes: tuple[str, ...] = (),
        choosing: bool = False,
    ) -> None:
        path = path.absolute()
        if path.suffix.lower() == LESSON_SUFFIX:
            failed()  # A lesson only borrows the canvas, so no scene is coming.
            self._open_lesson(path)
            return
        stamp = stamp_of(path)

        def arrived(opened: Opened) -> None:
            self._store.give_back()
            try:
                with naming(path):
                    document = adjust(self._with_present_model(opened.document) if opened.is_table else opened.document)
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
        if content and (files := [url.toLocalFile() for url in content.urls() if url.isLocalFile()]):
            several = (tr("Only the first file was opened: a window holds one scene."),)
            self.open(Path(files[0]), notes=several if len(files) > 1 else ())
        elif content and (text := content.text()).strip():
            source = _Source(tr("Pasted cells"), partial(read_text_table, text), self._show_pasted)
            self._load(source, _opening_cells(source.name, text), NO_CHOICES)
        else:
            self._store.complain(InputError(tr("There is nothing to paste. Copy cells from a spreadsheet first.")))

    def _open_lesson(self, path: Path) -> None:
        from margin_gui.ui.lessons.open_file import open_lesson_file

        self.stop()
        try:
            open_lesson_file(self._window, path)
        except InputError as error:
            self._store.complain(error)
        else:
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

        dialog = ImportDialog(self._window, self._store, source.name, source.read, choices, need)
        dialog.imported.connect(source.arrived)
        dialog.rejected.connect(source.failed)
        dialog.open()

    def _show(self, path: Path, document: Document, origin: Origin, notes: tuple[str, ...]) -> None:
        store = self._store
        store.give_back()
        if origin.path and stamp_of(path) != origin.stamp:  # The answer to the question was to save over this file.
            self.open(path)
            return
        store.open(document, origin)
        add_recent(path)
        store.announce("\n".join(notes) or tr("Opened “{name}”.", name=path.name))

    def _show_pasted(self, opened: Opened) -> None:
        """One step of undo, so there is nothing to ask."""
        self._store.give_back()
        self._store.replace_scene(self._with_present_model(opened.document), Origin(tr("Pasted cells")))
        self._store.announce("\n".join(opened.notes))

    def _with_present_model(self, document: Document) -> Document:
        scene = replace(document.scene, choice=self._store.scene.choice)
        return Document(scene, View(hidden=self._store.stage.view.hidden))


def _notes_of(opened: Opened) -> tuple[str, ...]:
    if not opened.guessed_encoding:
        return opened.notes
    guess = tr(
        "Read the text as {encoding}. If the names look wrong, choose another encoding in File ▸ Import with choices.",
        encoding=opened.guessed_encoding,
    )
    return (guess, *opened.notes)


def _opening_cells(name: str, text: str) -> Steps[Opened]:
    with naming(name):
        return (yield from open_text(text))
