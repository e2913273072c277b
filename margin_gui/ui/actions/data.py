"""The Data menu."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from margin_gui.core import edits
from margin_gui.core.i18n import translatable
from margin_gui.core.scene import Document
from margin_gui.ui.actions.command import Command, Menu, opening
from margin_gui.ui.challenge.rules import running
from margin_gui.ui.lazy import lazy
from margin_gui.ui.state.store import Store

if TYPE_CHECKING:
    from margin_gui.ui.window import Window


def standardise(store: Store) -> None:
    view = replace(store.stage.view, bounds=None, equal_axes=None, probe=None)
    store.replace_scene(Document(edits.standardise(store.scene), view))


def _is_editable(window: Window) -> bool:
    return running(window.store) is None


def _has_points(window: Window) -> bool:
    return _is_editable(window) and len(window.store.scene.points) > 0


MENU = Menu(
    translatable("&Data"),
    [
        Command("examples", translatable("Examples…"), opening("dialogs.gallery:Gallery")),
        Command("generate", translatable("Generate…"), opening("dialogs.generator_dialog:GeneratorDialog")),
        None,
        Command(
            "names",
            translatable("Name the classes and axes…"),
            opening("dialogs.names_dialog:NamesDialog"),
            enabled=_is_editable,
        ),
        Command(
            "hold-out",
            translatable("Hold out test points"),
            lambda w: lazy("pages.compare.held_out:toggle_hold_out")(w.store),
            enabled=_has_points,
            checked=lambda w: w.store.scene.points.any_held_out,
        ),
        Command("standardise", translatable("Standardise"), lambda w: standardise(w.store), enabled=_has_points),
    ],
)
