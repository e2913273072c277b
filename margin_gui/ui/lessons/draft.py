"""The lesson that a window is writing. Start-up imports this, so it loads no lesson code."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from margin_gui.lessons.lesson import Lesson, Step
    from margin_gui.ui.state.store import Store


@dataclass(frozen=True)
class Draft:
    lesson: Lesson
    saved: Lesson | None  # the lesson that needs no saving
    path: Path | None = None
    stamp: str = ""  # of the file as it was last read or written
    index: int = 0  # the step being edited

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson.steps else None


def unsaved_draft(store: Store) -> Draft | None:
    draft: Draft | None = store.panel_settings.get("draft")
    return draft if draft and draft.lesson != draft.saved else None
