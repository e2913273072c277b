"""The challenge's commands, for the Lessons menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from margin_gui.core.i18n import translatable
from margin_gui.ui.actions.command import Command, Item, Menu, opening
from margin_gui.ui.challenge.rules import running, start_new

if TYPE_CHECKING:
    pass

_LEVEL_TITLES = (
    translatable("Level 1: warm-up"),
    translatable("Level 2: easy"),
    translatable("Level 3: medium"),
    translatable("Level 4: hard"),
    translatable("Level 5: expert"),
)


def _new(level: int, title: str) -> Command:
    return Command(f"challenge-{level}", title, lambda window: start_new(window.store, level))


COMMANDS: list[Item] = [
    Menu(translatable("New challenge"), [_new(level, title) for level, title in enumerate(_LEVEL_TITLES, 1)]),
    Command("challenge-code", translatable("Enter a challenge code…"), opening("challenge.code:CodeDialog")),
    Command(
        "challenge-leave",
        translatable("Leave the challenge"),
        lambda w: w.store.give_back(),
        enabled=lambda w: running(w.store),
    ),
]
