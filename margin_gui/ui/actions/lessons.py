"""The Lessons menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from margin_gui.core.i18n import translatable
from margin_gui.lessons.catalogue import NUMBERED_TITLES
from margin_gui.ui.actions import challenge
from margin_gui.ui.actions.command import Command, Menu
from margin_gui.ui.lazy import lazy
from margin_gui.ui.lessons.session import leave, play_built_in, playing, turn

if TYPE_CHECKING:
    from margin_gui.lessons.lesson import Lesson
    from margin_gui.ui.window import Window


def _present_lesson(window: Window) -> Lesson | None:
    """The one being played, or else the one being written."""
    holder = playing(window.store) or window.store.panel_settings.get("draft")
    return holder.lesson if holder and holder.lesson.steps else None


def _built_in(id: str) -> Command:
    return Command(
        f"lesson-{id}",
        NUMBERED_TITLES[id],
        lambda w: play_built_in(w.store, id),
    )


def _turning(id: str, title: str, key: str, offset: int) -> Command:
    return Command(id, title, lambda w: turn(w.store, offset), [key], lambda w: playing(w.store))


_LESSONS = [_built_in(id) for id in NUMBERED_TITLES]
_FIRST_OF_PART_TWO = list(NUMBERED_TITLES).index("probability")

MENU = Menu(
    translatable("&Lessons"),
    [
        *_LESSONS[:_FIRST_OF_PART_TWO],
        None,
        *_LESSONS[_FIRST_OF_PART_TWO:],
        None,
        Menu(
            translatable("This lesson"),
            [
                _turning("lesson-next", translatable("Next step"), "PgDown", 1),
                _turning("lesson-previous", translatable("Previous step"), "PgUp", -1),
                Command(
                    "lesson-leave",
                    translatable("Leave the lesson"),
                    lambda w: leave(w.store),
                    enabled=lambda w: playing(w.store),
                ),
                None,
                Command(
                    "lesson-handout",
                    translatable("Export a handout…"),
                    lambda w: lazy("lessons.drafting:export_handout")(w, _present_lesson(w)),
                    enabled=_present_lesson,
                ),
                Command(
                    "lesson-copy",
                    translatable("Edit a copy"),
                    lambda w: lazy("lessons.drafting:begin")(w, _present_lesson(w)),
                    enabled=lambda w: playing(w.store),
                ),
            ],
        ),
        Menu(
            translatable("Your own lessons"),
            [
                Command("lesson-new", translatable("Write a new lesson"), lazy("lessons.drafting:begin")),
                Command("lesson-edit", translatable("Edit a lesson file…"), lazy("lessons.drafting:pick_to_edit")),
                Command("lesson-open", translatable("Play a lesson file…"), lazy("lessons.drafting:pick_to_play")),
                Command(
                    "lesson-save-as",
                    translatable("Save the lesson as…"),
                    lambda w: lazy("lessons.drafting:save")(w, rename=True),
                    enabled=lambda w: w.store.panel_settings.get("draft"),
                ),
            ],
        ),
        None,
        *challenge.COMMANDS,
    ],
)
