"""What a lesson and a challenge have in common: each borrows the canvas, while the user's own work waits."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from margin_gui.core.scene import Scene
from margin_gui.ui.state.history import History, Work


class Activity(QObject):
    changed = Signal()  # the store passes it on
    locks_points = False  # and the model, so that only your line can be edited

    def objection(self, scene: Scene) -> str:
        """Why an edit may not lead to this scene. Empty if it may."""
        return ""

    def histories(self) -> Sequence[History]:
        """Those that it keeps."""
        return ()

    def unsaved(self) -> list[Work]:
        """What the user would lose if it ended now, the newest first."""
        return []

    def end(self) -> None:
        """Called by the store, just before the user's own work comes back."""
