"""Puts an example or generated points on the canvas."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject

from margin_gui.core.points import Points
from margin_gui.core.scene import Document, Scene
from margin_gui.ui.state.history import Origin
from margin_gui.ui.state.store import Store


def load_scene(store: Store, scene: Scene, title: str, settings: Mapping[str, Any] | None = None) -> None:
    """One step of undo, so nothing is asked. Unsaved work behind it still makes closing ask.

    `settings` are the panels' for as long as this scene is worked on.
    """
    store.commit()
    store.give_back()
    view = replace(store.stage.view, bounds=None, equal_axes=None, probe=None)
    store.replace_scene(Document(scene, view), Origin(title, saved=scene))
    if settings:
        _Loan(store, settings)


@dataclass(frozen=True, eq=False)
class Identity:
    """Tells one piece of work from the next. An edit keeps the origin, and saving keeps the points."""

    origin: Origin
    points: Points

    @staticmethod
    def of(store: Store, own: bool = False) -> Identity:
        """`own` looks past a lesson or a challenge to the user's work."""
        present = (store.own_work[0] if own else store.history).present
        return Identity(present.origin, present.scene.points)

    def matches(self, other: Identity) -> bool:
        return self.origin is other.origin or self.points is other.points


class _Loan(QObject):
    """Puts the user's settings back when another scene comes, by whatever way."""

    def __init__(self, store: Store, settings: Mapping[str, Any]) -> None:
        super().__init__(store)
        self._store, self._work, self._names = store, Identity.of(store), list(settings)
        self._own = {name: store.panel_settings[name] for name in settings if name in store.panel_settings}
        store.set_panel(**settings)
        store.changed.connect(self._follow_store)

    def _follow_store(self) -> None:
        store, before = self._store, self._work
        self._work = Identity.of(store, own=True)
        if not before.matches(self._work):
            store.changed.disconnect(self._follow_store)
            self.deleteLater()
            store.restore_panel(self._names, self._own)
