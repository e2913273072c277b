"""Opens a teacher's lesson file."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from margin_gui.lessons.lesson import read_lesson
from margin_gui.ui.lessons.session import play

if TYPE_CHECKING:
    from margin_gui.ui.window import Window


def open_lesson_file(window: Window, path: Path | str) -> None:
    """Plays it. A file that cannot be read raises `InputError`, and changes nothing."""
    play(window.store, read_lesson(Path(path)))
