"""A lesson being written, and its files. The draft is the store's, and is never dropped without asking."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.files.atomic import stamp_of, write_atomically
from margin_gui.lessons.handout import Section, sections
from margin_gui.lessons.lesson import SUFFIX, Lesson, Step, read_lesson, save_lesson
from margin_gui.lessons.quantities import step_number
from margin_gui.lessons.records import MAX_STEPS
from margin_gui.lessons.setup import Setup, check_size
from margin_gui.render.formats.handout_pdf import handout_pdf
from margin_gui.ui.lessons import session
from margin_gui.ui.lessons.draft import Draft, unsaved_draft
from margin_gui.ui.state.preferences import add_recent, recent_folder
from margin_gui.ui.state.store import Store
from margin_gui.ui.widgets.prompts import Answer, Role, ask, pick_file, pick_target

if TYPE_CHECKING:
    from margin_gui.ui.window import Window

Then = Callable[[], object]
_BLANK = Lesson("")


def draft_of(store: Store) -> Draft:
    draft: Draft = store.panel_settings["draft"]
    return draft


def amend(store: Store, **changes: Any) -> None:
    """The editor's list can be a moment behind the draft, so it may ask for a step that is gone."""
    draft = replace(draft_of(store), **changes)
    store.set_panel(draft=replace(draft, index=max(min(draft.index, len(draft.lesson.steps) - 1), 0)))


# Steps.


def splice(store: Store, start: int, end: int, steps: list[Step], index: int) -> None:
    """Puts `steps` in place of those from `start` up to `end`, and turns to step `index`."""
    lesson = draft_of(store).lesson
    whole = (*lesson.steps[:start], *steps, *lesson.steps[end:])
    if len(whole) > MAX_STEPS:
        raise InputError(tr("A lesson holds at most {limit} steps.", limit=MAX_STEPS))
    amend(store, lesson=replace(lesson, steps=whole), index=index)


def change_step(store: Store, **changes: Any) -> None:
    draft = draft_of(store)
    if draft.step:
        splice(store, draft.index, draft.index + 1, [replace(draft.step, **changes)], draft.index)


def capture(store: Store) -> None:
    """The canvas and the drawer become a new step, after the present one."""
    draft = draft_of(store)
    index = draft.index + 1 if draft.step else 0
    splice(store, index, index, [Step("", "", _on_screen(store))], index)


def recapture(store: Store) -> None:
    step, setup = draft_of(store).step, _on_screen(store)
    if step and step.task:
        try:
            setup.changed(step.task.solution)
        except InputError as error:
            message = tr("The solution of this step’s task does not fit this scene, so nothing was replaced.")
            raise InputError(message) from error
    change_step(store, setup=setup)


def move(store: Store, offset: int) -> None:
    draft = draft_of(store)
    first = min(draft.index, draft.index + offset)
    if first >= 0:
        splice(store, first, first + 2, [*reversed(draft.lesson.steps[first : first + 2])], draft.index + offset)


def _on_screen(store: Store) -> Setup:
    store.commit()
    stage = store.stage
    check_size(len(stage.scene.points))
    training_step = step_number(stage) if stage.playback else None
    return Setup(
        store.document, tuple(stage.selection.tolist()), store.page, session.drawer_settings(store), training_step
    )


# Files.


def begin(window: Window, lesson: Lesson = _BLANK, path: Path | None = None) -> None:
    own = replace(lesson, id="")
    take_up(window, Draft(own, own, path, stamp_of(path) if path else ""))


def take_up(window: Window, draft: Draft, then: Then = lambda: None) -> None:
    """Opens the editor, once the draft that it holds is safe."""
    store = window.store

    def start() -> None:
        session.leave(store)
        store.give_back()
        store.set_panel(draft=draft)
        then()

    protect(window, start)


def pick_to_edit(window: Window) -> None:
    _pick(window, tr("Edit a lesson"), lambda path: begin(window, read_lesson(path), path))


def pick_to_play(window: Window) -> None:
    _pick(window, tr("Play a lesson"), window.documents.loading.open)


def close(window: Window, then: Then = lambda: None) -> None:
    def drop() -> None:
        window.store.set_panel(draft=None)
        then()

    protect(window, drop)


def protect(window: Window, then: Then) -> None:
    if (draft := unsaved_draft(window.store)) is None:
        then()
        return
    ask(
        window,
        tr("Save the lesson “{name}”?", name=_name(draft.lesson)),
        tr("Your changes to it are lost if you do not save them."),
        Answer(tr("Save"), Role.AcceptRole, partial(window.store.attempt, partial(save, window, then=then))),
        Answer(tr("Don’t save"), Role.DestructiveRole, then),
        Answer(tr("Cancel"), Role.RejectRole),
    )


def save(window: Window, rename: bool = False, then: Then = lambda: None) -> None:
    """Asks for a name also if something else has written to the file since."""
    store, draft = window.store, draft_of(window.store)
    if not draft.step:
        raise InputError(tr("Capture a step first."))

    def write(path: Path) -> None:
        save_lesson(path, draft.lesson)
        amend(store, saved=draft.lesson, path=path, stamp=stamp_of(path))
        add_recent(path)
        store.announce(tr("Saved “{name}”.", name=path.name))
        then()

    if draft.path and not rename and stamp_of(draft.path) in (draft.stamp, ""):
        write(draft.path)
    else:
        _pick_target(window, tr("Save the lesson"), draft.path or _usual_path(draft.lesson, SUFFIX), SUFFIX, write)


def export_handout(window: Window, lesson: Lesson) -> None:
    def write(path: Path) -> None:
        def print_out(made: list[Section]) -> None:
            """Not in the worker: the typesetter reads one font file, which two threads cannot share."""
            write_atomically(path, handout_pdf(_name(lesson), made))

        window.documents.exports.start(path, tr("Making the handout…"), sections(lesson), print_out)

    _pick_target(window, tr("Export a handout"), _usual_path(lesson, ".pdf"), ".pdf", write)


def _name(lesson: Lesson) -> str:
    return lesson.title.strip() or tr("Untitled")


def _usual_path(lesson: Lesson, suffix: str) -> Path:
    return recent_folder() / ("".join(" " if letter in '\\/:*?"<>|' else letter for letter in _name(lesson)) + suffix)


def _pick(window: Window, title: str, then: Callable[[Path], object]) -> None:
    pick_file(window, title, recent_folder(), [f"*{SUFFIX}"], partial(window.store.attempt, then))


def _pick_target(window: Window, title: str, start: Path, suffix: str, write: Callable[[Path], None]) -> None:
    pick_target(window, title, start, [suffix], partial(window.store.attempt, write))
