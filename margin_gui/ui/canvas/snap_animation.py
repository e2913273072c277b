"""Snap to best: your line glides onto the optimum, as one step of undo."""

import math
from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation

from margin_gui.core.line import Line
from margin_gui.ui.state.store import Store

DURATION_MS = 550


class SnapAnimation(QVariantAnimation):
    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._ends: tuple[Line, Line] | None = None
        self._last: Line | None = None
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(DURATION_MS)
        self.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.valueChanged.connect(self._step)
        store.interrupted.connect(self._let_go)

    def to(self, goal: Line) -> None:
        self.stop()
        self._store.commit()
        self._ends, self._last = (self._store.stage.line or goal, goal), self._store.scene.line
        self.start()

    def _let_go(self) -> None:
        self._ends = None

    def _step(self, share: float) -> None:
        if self._ends is None or self._store.scene.line != self._last:  # the user has moved the line
            return
        start, goal = self._ends
        viewport = self._store.viewport
        centre = viewport.point(viewport.area.centre)
        angle = start.angle + share * math.remainder(goal.angle - start.angle, math.tau)
        pivot = (1 - share) * start.foot(centre) + share * goal.foot(centre)
        line = goal if share == 1 else start.turned(angle, pivot).scaled((goal.norm / start.norm) ** share)
        self._store.preview(replace(self._store.scene, line=line))
        self._last = self._store.scene.line
        if share == 1:
            self._store.commit()
