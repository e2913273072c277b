"""The course of a challenge: two rounds on a borrowed canvas, each concealed until its reveal."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

from margin_gui.core.arrays import NO_ROWS
from margin_gui.core.i18n import tr
from margin_gui.core.line import Line
from margin_gui.core.scene import Layer, Scene
from margin_gui.lessons.puzzles import LEVELS, SEEDS, Code, Puzzle, puzzle
from margin_gui.ui.state.history import History
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Tool

LINE_ROUND, SUPPORT_ROUND = 1, 2
_ANSWER_LAYERS = {Layer.OPTIMUM, Layer.BOUNDARY, Layer.MARGINS, Layer.SUPPORT}
_IN_THE_WAY_OF_VERDICTS = {Layer.GAP, Layer.DISTANCES, Layer.NORMAL}


@dataclass(frozen=True)
class Challenge:
    code: Code
    round: int
    puzzle: Puzzle
    history: History  # whoever takes the canvas over brings another, and that ends the challenge
    revealed: bool = False
    line: Line | None = None  # yours at the reveal: moving it afterwards changes no score
    picks: frozenset[int] = frozenset()

    @property
    def is_picking(self) -> bool:
        return self.round == SUPPORT_ROUND and not self.revealed

    def allows(self, scene: Scene) -> bool:
        return replace(scene, line=None) == self.puzzle.document(with_line=False).scene


def running(store: Store) -> Challenge | None:
    challenge: Challenge | None = store.panel_settings.get("challenge")
    return challenge if challenge and store.is_borrowed and challenge.history is store.history else None


def start_new(store: Store, level: int) -> None:
    start(store, Code(level, random.randrange(SEEDS)))


def start(store: Store, code: Code, round: int = LINE_ROUND) -> None:
    made = puzzle(code, round)
    document = made.document(with_line=round == LINE_ROUND)
    store.borrow(document, str(code), lambda: store.set_panel(challenge=None), concealed=True)
    store.open_page(None)  # the puzzle needs the room
    store.set_tools(tool=Tool.ADD)  # the brushes and the probe cannot take hold of a line
    store.set_panel(challenge=Challenge(code, round, made, store.history))


def reveal(store: Store, challenge: Challenge) -> None:
    store.commit()
    store.set_panel(challenge=replace(challenge, revealed=True, line=store.scene.line))
    hidden = store.stage.view.hidden - _ANSWER_LAYERS
    if challenge.round == SUPPORT_ROUND:  # the support vectors are ringed only without a line of yours
        store.apply(replace(store.scene, line=None), NO_ROWS)
        hidden |= _IN_THE_WAY_OF_VERDICTS
    store.show(concealed=False, view=replace(store.stage.view, hidden=hidden))


def go_on(store: Store, challenge: Challenge) -> None:
    """The next code follows from this one, so a class stays together."""
    code = challenge.code
    if challenge.round == LINE_ROUND:
        start(store, code, SUPPORT_ROUND)
    elif code.level + 1 in LEVELS:
        start(store, replace(code, level=code.level + 1))
    else:
        start(store, replace(code, seed=(code.seed + 1) % SEEDS))


def toggle_picks(store: Store, challenge: Challenge, rows: list[int]) -> None:
    store.set_panel(challenge=replace(challenge, picks=challenge.picks ^ frozenset(rows)))


def take_back_edit(store: Store, challenge: Challenge) -> None:
    """Undoes an edit of anything but your line, leaving no trace of it in the history."""
    if challenge.allows(store.history.present.scene):
        store.revert()
    else:
        store.undo()
        store.history.future.clear()
    store.announce(tr("In a challenge, the points and the model stay as they are."))
