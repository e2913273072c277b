"""The Lessons menu, which also holds the challenge."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from margin_gui.core.i18n import tr, translatable
from margin_gui.lessons.course import NUMBERED_TITLES, following
from margin_gui.lessons.puzzles import SEEDS, Code
from margin_gui.ui.actions.menus import Command, Item, Menu
from margin_gui.ui.dialogs.forms import CodeDialog
from margin_gui.ui.documents.lifecycle import Documents
from margin_gui.ui.documents.loading import LESSON_SUFFIX
from margin_gui.ui.documents.quick_exports import export_handout
from margin_gui.ui.state.challenge import Challenge, running
from margin_gui.ui.state.lesson_run import LessonRun, play_built_in, playing
from margin_gui.ui.state.preferences import recent_folder
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.trainer import Trainer
from margin_gui.ui.widgets.devices import step_keys
from margin_gui.ui.widgets.prompts import pick_file

if TYPE_CHECKING:
    from margin_gui.lessons.lesson import Lesson

_PARTS = {  # of the course, by their first lessons
    "sample-space": translatable("Lines, margins and kernels"),
    "probability": translatable("Probability and training"),
    "many-classes": translatable("Classifiers in practice"),
    "lift": translatable("Deeper into the SVM"),
}


def lessons_menu(store: Store, trainer: Trainer, documents: Documents, parent: QWidget) -> Menu:
    course = [
        Command(f"lesson-{id}", tr(title), partial(play_built_in, store, trainer, id))
        for id, title in NUMBERED_TITLES.items()
    ]
    limits = pairwise([*map(list(NUMBERED_TITLES).index, _PARTS), len(course)])
    parts = [
        Menu(f"{tr(title)} ({start + 1}–{end})", course[start:end])
        for title, (start, end) in zip(_PARTS.values(), limits, strict=True)
    ]
    return Menu(
        tr("&Lessons"),
        [
            *parts,
            None,
            Menu(tr("This lesson"), _this_lesson(store, trainer, documents, parent)),
            Menu(tr("Your own lessons"), _own_lessons(documents, parent)),
            None,
            *_challenge(store, parent),
        ],
    )


def turn_step(store: Store, trainer: Trainer, offset: int) -> None:
    """Past the last step of a lesson of the course comes the next lesson."""
    if not (run := playing(store)):
        return
    if run.has_step(offset):
        run.turn(offset)
    elif offset > 0 and (id := following(run.lesson.id)):
        play_built_in(store, trainer, id)


def _this_lesson(store: Store, trainer: Trainer, documents: Documents, parent: QWidget) -> list[Item]:
    def on_run(id: str, title: str, act: Callable[[LessonRun], None], *keys: str) -> Command:
        return Command(id, title, lambda: act(run) if (run := playing(store)) else None, keys, partial(playing, store))

    def lesson() -> Lesson | None:
        """The one being played, or else the one being written."""
        holder = playing(store) or documents.drafting.draft
        return holder.lesson if holder and holder.lesson.steps else None

    def handout(answers: bool) -> None:
        if present := lesson():
            export_handout(parent, documents.exports, present, answers)

    return [
        on_run("lesson-next", tr("Next step"), lambda _: turn_step(store, trainer, 1), *step_keys(1)),
        on_run("lesson-previous", tr("Previous step"), lambda run: run.turn(-1), *step_keys(-1)),
        on_run("lesson-leave", tr("Leave the lesson"), LessonRun.leave),
        None,
        Command("lesson-handout", tr("Export a handout…"), partial(handout, False), enabled=lesson),
        Command("lesson-answers", tr("Export a handout with answers…"), partial(handout, True), enabled=lesson),
        on_run("lesson-copy", tr("Edit a copy"), lambda run: documents.drafting.begin(run.lesson)),
    ]


def _own_lessons(documents: Documents, parent: QWidget) -> list[Item]:
    drafting = documents.drafting
    save_as = partial(drafting.save, rename=True)

    def picking(title: str, then: Callable[[Path], None]) -> Callable[[], None]:
        return lambda: pick_file(parent, title, recent_folder(), [f"*{LESSON_SUFFIX}"], then)

    return [
        Command("lesson-new", tr("Write a new lesson"), drafting.begin),
        Command("lesson-edit", tr("Edit a lesson file…"), picking(tr("Edit a lesson"), drafting.open)),
        Command("lesson-open", tr("Play a lesson file…"), picking(tr("Play a lesson"), documents.loading.open)),
        Command("lesson-save-as", tr("Save the lesson as…"), save_as, enabled=lambda: drafting.draft),
    ]


def _challenge(store: Store, parent: QWidget) -> list[Item]:
    def start(level: int) -> None:
        Challenge(store, Code(level, random.randrange(SEEDS))).start()

    titles = (
        tr("Level 1: warm-up"),
        tr("Level 2: easy"),
        tr("Level 3: medium"),
        tr("Level 4: hard"),
        tr("Level 5: expert"),
    )
    levels = [Command(f"challenge-{level}", title, partial(start, level)) for level, title in enumerate(titles, 1)]
    return [
        Menu(tr("New challenge"), levels),
        Command("challenge-code", tr("Enter a challenge code…"), lambda: CodeDialog(store, parent).open()),
        Command("challenge-leave", tr("Leave the challenge"), store.leave, enabled=partial(running, store)),
    ]
