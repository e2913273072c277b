"""Puts an example or generated points on the canvas."""

from __future__ import annotations

from dataclasses import replace

from margin_gui.core.scene import Document, Scene
from margin_gui.ui.history import Origin
from margin_gui.ui.store import Store


def load_scene(store: Store, scene: Scene, title: str) -> None:
    """One step of undo, so nothing is asked. Unsaved work behind it still makes closing ask."""
    store.commit()
    store.give_back()
    store.set_panel(lesson=None, challenge=None)
    view = replace(store.stage.view, bounds=None, equal_axes=None, probe=None)
    store.replace_scene(Document(scene, view), Origin(title, saved=scene))
