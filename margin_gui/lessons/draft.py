"""A lesson being written, as a frozen value with pure edits."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # launch does not wait for the lessons' code
    from margin_gui.lessons.lesson import Lesson, Step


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

    def turned_to(self, index: int) -> Draft:
        """The editor's list can be a moment behind the draft, so it may ask for a step that is gone."""
        return replace(self, index=max(min(index, len(self.lesson.steps) - 1), 0))

    def spliced(self, start: int, end: int, *steps: Step) -> Draft:
        """With `steps` in place of those from `start` up to `end`, and turned to the first of them."""
        whole = (*self.lesson.steps[:start], *steps, *self.lesson.steps[end:])
        return replace(self, lesson=replace(self.lesson, steps=whole)).turned_to(start)

    def with_step(self, **changes: Any) -> Draft:
        return self.spliced(self.index, self.index + 1, replace(self.step, **changes)) if self.step else self

    def moved(self, offset: int) -> Draft:
        """The present step changes places with a neighbour."""
        first = min(self.index, self.index + offset)
        if first < 0:
            return self
        swapped = reversed(self.lesson.steps[first : first + 2])
        return self.spliced(first, first + 2, *swapped).turned_to(self.index + offset)
