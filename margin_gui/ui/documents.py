"""Opening, saving and closing."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from margin_gui.core.scene import Document
from margin_gui.files.opening import ImportChoices, open_file
from margin_gui.ui.history import Origin
from margin_gui.ui.worker import Job

if TYPE_CHECKING:
    from margin_gui.ui.window import Window


class Documents(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._store = window.store

    def start(self, path: Path | None, choices: ImportChoices, adjust: Callable[[Document], Document]) -> None:
        """What happens once the window is up."""
        if path:
            store = self._store
            job = Job(
                "",
                open_file(path, choices),
                lambda opened: store.open(adjust(opened.document), Origin(path.name)),
                store.complain,
            )
            store.worker("files").submit(job)

    def may_close(self) -> bool:
        return True
