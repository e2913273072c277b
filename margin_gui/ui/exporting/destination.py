"""Asks where an export is to go."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from margin_gui.core.words import tr
from margin_gui.ui.preferences import preferences, recent_folder
from margin_gui.ui.prompts import pick_file, unless_replacing
from margin_gui.ui.store import Store

_FOLDER = "export/folder"


def ask_destination(parent: QWidget, store: Store, endings: Sequence[str], then: Callable[[Path], object]) -> None:
    """The first of `endings` is added to a name that has none of them."""

    def picked(path: Path) -> None:
        preferences().setValue(_FOLDER, str(path.parent))
        if path.suffix.lower() not in endings:
            path = path.with_name(path.name + endings[0])
        unless_replacing(parent, path, then)

    # Not the bare name of the open file, which a CSV would offer to replace.
    stem = Path(store.history.present.origin.name).stem
    folder = Path(str(preferences().value(_FOLDER, recent_folder())))
    start = folder / f"{stem}{'-' if stem else ''}margin{endings[0]}"
    pick_file(parent, tr("Export"), start, [f"*{endings[0]}"], picked, saving=True)
