"""The Data menu."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from margin_gui.core import edits
from margin_gui.core.scene import Document
from margin_gui.core.words import translatable
from margin_gui.ui.actions.command import Command, Menu
from margin_gui.ui.store import Store

if TYPE_CHECKING:
    from margin_gui.ui.window import Window


def standardise(store: Store) -> None:
    view = replace(store.stage.view, bounds=None, equal_axes=None, probe=None)
    store.replace_scene(Document(edits.standardise(store.scene), view))


def _has_points(window: Window) -> bool:
    return len(window.store.scene.points) > 0


MENU = Menu(
    translatable("&Data"),
    [
        Command("standardise", translatable("Standardise"), lambda w: standardise(w.store), enabled=_has_points),
    ],
)
