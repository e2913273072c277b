"""The course of a lesson, on a borrowed canvas. Its state is the store's, so it outlives the player's widgets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import language, tr
from margin_gui.figures.stage import Stage
from margin_gui.ui.state.history import History
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Tool
from margin_gui.ui.state.worker import Job

if TYPE_CHECKING:
    from margin_gui.lessons.lesson import Lesson, Step
    from margin_gui.lessons.setup import Setup

_WORTH_WAITING = 0.02  # seconds
_OF_TRAINING = ("method", "loss", "rate", "start", "seed", "speed")


@dataclass(frozen=True, eq=False)
class Playing:
    lesson: Lesson
    index: int
    language: str
    history: History  # whoever takes the canvas over brings another, and that ends the lesson
    own_drawer: tuple[str | None, Mapping[str, Any]]  # the user's page and its settings, for afterwards
    opening: Stage | None = None  # the step as it opened, once solved: the numbers of its text come from this
    hint_shown: bool = False

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    def has_step(self, offset: int) -> bool:
        return 0 <= self.index + offset < len(self.lesson.steps)


def playing(store: Store) -> Playing | None:
    state: Playing | None = store.panel_settings.get("lesson")
    return state if state and store.is_borrowed and state.history is store.history else None


def play_built_in(store: Store, id: str) -> None:
    from margin_gui.lessons.library import built_in

    play(store, built_in(id))


def play(store: Store, lesson: Lesson, index: int = 0) -> None:
    if not lesson.steps:
        raise InputError(tr("Capture a step first."))
    before, setup = playing(store), lesson.steps[index].setup
    own_drawer = before.own_drawer if before else (store.page, drawer_settings(store))
    store.borrow(setup.document, lesson.title, partial(_end, store, own_drawer[1]))
    store.set_tools(tool=Tool.ADD)  # the brushes cannot take hold of a point or a line
    store.set_panel(lesson=Playing(lesson, index, language(), store.history, own_drawer))
    _arrange(store, setup)
    worker = store.worker("lesson")
    worker.submit(
        Job(tr("Preparing the step…"), setup.staged(), lambda stage: amend(store, opening=stage), store.complain)
    )
    worker.deliver_within(_WORTH_WAITING)


def turn(store: Store, offset: int) -> None:
    """To a neighbouring step, or with 0 to the start of this one."""
    if (state := playing(store)) and state.has_step(offset):
        play(store, state.lesson, state.index + offset)


def leave(store: Store) -> None:
    if state := playing(store):
        store.give_back()
        _set_drawer(store, *state.own_drawer)


def amend(store: Store, **changes: Any) -> None:
    if state := playing(store):
        store.set_panel(lesson=replace(state, **changes))


def show_setup(store: Store, setup: Setup) -> None:
    """As one step of undo."""
    store.replace_scene(setup.document)
    _arrange(store, setup)


def follow_language(store: Store) -> None:
    """A built-in lesson changes its words and the names on its axes, and the student's work stays as it is."""
    from margin_gui.lessons.library import built_in

    state = playing(store)
    if not state or not state.lesson.id or state.language == language():
        return
    lesson, history = built_in(state.lesson.id), store.history
    old, new = (each.steps[state.index].setup.document.scene.names for each in (state.lesson, lesson))
    for entries in (history.past, history.future, present := [history.present]):
        entries[:] = [
            replace(entry, scene=replace(entry.scene, names=new)) if entry.scene.names == old else entry
            for entry in entries
        ]
    history.present = present[0]
    origin = history.present.origin
    history.mark_saved(origin, replace(origin, name=lesson.title, saved=lesson.steps[state.index].setup.document.scene))
    store.show(scene=history.present.scene)
    amend(store, lesson=lesson, language=language())


def drawer_settings(store: Store) -> dict[str, Any]:
    from margin_gui.lessons.setup import PANEL_SETTINGS

    return {key: value for key, value in store.panel_settings.items() if key in PANEL_SETTINGS and value is not None}


def _end(store: Store, own_settings: Mapping[str, Any]) -> None:
    """Whatever comes next may keep the step's page, but its way of training was for its own points."""
    store.worker("lesson").cancel()
    store.set_panel(lesson=None)
    store.restore_panel(_OF_TRAINING, own_settings)


def _set_drawer(store: Store, page: str | None, settings: Mapping[str, Any]) -> None:
    store.restore_panel({*drawer_settings(store), *settings}, settings)
    store.open_page(page)


def _arrange(store: Store, setup: Setup) -> None:
    """Sets all of the setup but its document, which is already on the canvas."""
    from margin_gui.ui.state.trainer import Trainer

    trainer = Trainer.of(store)
    trainer.reset()
    _set_drawer(store, setup.page, setup.panel)
    store.select(setup.rows)
    if setup.training_step is not None:
        trainer.go_to(setup.training_step)
