"""Asks where an export is to go."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from margin_gui.core.i18n import tr
from margin_gui.ui.state.preferences import preferences, recent_folder
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.prompts import pick_target

_FOLDER = "export/folder"


def ask_destination(parent: QWidget, store: Store, endings: Sequence[str], then: Callable[[Path], object]) -> None:
    """The first of `endings` is added to a name that has none of them."""

    def picked(path: Path) -> None:
        preferences().setValue(_FOLDER, str(path.parent))
        then(path)

    # Not the bare name of the open file, which a CSV would offer to replace.
    stem = Path(store.history.present.origin.name).stem
    folder = Path(str(preferences().value(_FOLDER, recent_folder())))
    start = folder / f"{stem}{'-' if stem else ''}margin{endings[0]}"
    pick_target(parent, tr("Export"), start, endings, picked)
