"""The course of a challenge: two rounds on a borrowed canvas, each concealed until its reveal."""

from dataclasses import replace

from margin_gui.core.arrays import NO_ROWS
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Layer, Scene
from margin_gui.lessons.puzzles import LEVELS, SEEDS, Code, puzzle
from margin_gui.ui.state.history import History, Origin
from margin_gui.ui.state.store import Activity, Store
from margin_gui.ui.state.tools import Tool

LINE_ROUND, SUPPORT_ROUND = 1, 2
_ANSWER_LAYERS = {Layer.OPTIMUM, Layer.BOUNDARY, Layer.MARGINS, Layer.SUPPORT}
_IN_THE_WAY_OF_VERDICTS = {Layer.GAP, Layer.DISTANCES, Layer.NORMAL}


class Challenge(Activity):
    """One round."""

    locks_points = True

    def __init__(self, store: Store, code: Code, round: int = LINE_ROUND) -> None:
        super().__init__()
        self._store = store
        self.code, self.round, self.puzzle = code, round, puzzle(code, round)
        self.revealed = False
        self.line: Line | None = None  # yours at the reveal: moving it afterwards changes no score
        self.picks: frozenset[int] = frozenset()

    @property
    def is_picking(self) -> bool:
        return self.round == SUPPORT_ROUND and not self.revealed

    def start(self) -> None:
        self._store.borrow(self, self._begin)

    def objection(self, scene: Scene) -> str:
        if replace(scene, line=None) == self.puzzle.document(with_line=False).scene:
            return ""
        return tr("In a challenge, the points and the model stay as they are.")

    def toggle_picks(self, rows: list[int]) -> None:
        self.picks ^= frozenset(rows)
        self.changed.emit()

    def restore_line(self) -> None:
        self._store.apply(replace(self._store.scene, line=self.puzzle.start))

    def reveal(self) -> None:
        store = self._store
        store.commit()
        self.revealed, self.line = True, store.scene.line
        hidden = store.stage.view.hidden - _ANSWER_LAYERS
        if self.round == SUPPORT_ROUND:  # the support vectors are ringed only without a line of yours
            store.apply(replace(store.scene, line=None), NO_ROWS)
            hidden |= _IN_THE_WAY_OF_VERDICTS
        store.show(concealed=False, view=replace(store.stage.view, hidden=hidden))

    def go_on(self) -> None:
        """The next code follows from this one, so a class stays together."""
        store, code = self._store, self.code
        if self.round == LINE_ROUND:
            Challenge(store, code, SUPPORT_ROUND).start()
        elif code.level + 1 in LEVELS:
            Challenge(store, replace(code, level=code.level + 1)).start()
        else:
            Challenge(store, replace(code, seed=(code.seed + 1) % SEEDS)).start()

    def _begin(self) -> None:
        store, document = self._store, self.puzzle.document(with_line=self.round == LINE_ROUND)
        history = History(document.scene, Origin(str(self.code), saved=document.scene))
        store.resume(history, document.view, concealed=True)
        store.open_page(None)  # the puzzle needs the room
        store.set_tools(tool=Tool.ADD)  # the brushes and the probe cannot take hold of a line


def running(store: Store) -> Challenge | None:
    return store.activity if isinstance(store.activity, Challenge) else None
