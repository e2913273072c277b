"""The status bar: a hint for the tool, the place under the mouse, and what the workers are doing."""

import math

from PySide6.QtCore import Qt

from margin_gui.core.errors import excerpt
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.numbers import MINUS
from margin_gui.figures.marks.primitives import Spot
from margin_gui.figures.stage import Part, Stage
from margin_gui.models.result import Status
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Tool
from margin_gui.ui.state.worker import Worker
from margin_gui.ui.widgets.controls import JobProgress, button, label, row, steady_label
from margin_gui.ui.widgets.panel import Panel


class StatusPanel(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.hint, self.place, self.state = steady_label("muted"), label(role="muted"), label()
        self.place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.place.setFixedSize(200, 22)  # or each new text would lay out the whole window again
        self.state.setMinimumWidth(84)
        self.progress = JobProgress(self.schedule_refresh, 110)
        self.stop = button(tr("Stop"), self._stop, role="quiet")
        layout = row(self.hint, self.place, self.progress, self.stop, self.state, spacing=14, stretch=self.hint)
        layout.setContentsMargins(10, 0, 0, 0)
        self.setLayout(layout)
        self.setFixedHeight(24)
        self._hovered: Spot | None = None
        store.hovered.connect(self._hover)
        store.activity_changed.connect(self.schedule_refresh)

    def refresh(self, stage: Stage) -> None:
        self.hint.setText(self._hint(stage) if stage.pointer else "")  # an export has no pointer
        self.place.setText(self._place())
        worker = self._longest_busy()
        job = worker.job if worker else None
        is_long = job is not None and job.is_long
        self.progress.show_job(job)
        self.stop.setVisible(is_long)
        shows_job = is_long or not self.store.solving.is_current
        self.state.setText(job.title if job and shows_job else self._outcome(stage))

    def _longest_busy(self) -> Worker | None:
        busy = [(worker.job.submitted, worker) for worker in self.store.workers.values() if worker.job]
        return min(busy, key=lambda pair: pair[0])[1] if busy else None

    def _outcome(self, stage: Stage) -> str:
        if stage.solved is None:
            return ""
        return {Status.OPTIMAL: tr("Solved"), Status.STOPPED: tr("Stopped")}.get(stage.solved.status, tr("No solution"))

    def _hint(self, stage: Stage) -> str:
        tools = self.store.tools
        points = stage.scene.points
        names = [excerpt(name, 24) for name in stage.scene.class_names] if points.has_many_classes else ["✕", "●"]
        this, other = (names[tools.class_in_hand(points, is_other)] for is_other in (False, True))
        if self.store.is_locked:
            return tr("Drag empty space to pan, and scroll to zoom.")
        if hint := self._words_hint(stage):
            return hint
        if len(stage.selection):
            hint = (
                translatable("{n} selected. Drag to move, Delete to remove, F for the next class, W to set the weight.")
                if points.has_many_classes
                else translatable(
                    "{n} selected. Drag to move, Delete to remove, F to flip the label, W to set the weight."
                )
            )
            return tr(hint, n=f"{len(stage.selection):,}")
        if not stage.model.uses_labels and tools.tool in (Tool.ADD, Tool.SPRAY):
            is_adding = tools.tool is Tool.ADD
            return tr("Click to add a point. This model ignores labels.") if is_adding else tr("Drag to spray points.")
        if tools.tool is Tool.ADD and self.store.working_stage.line:
            return tr("Click to add {this}, right-click to add {other}, drag the line.", this=this, other=other)
        return {
            Tool.ADD: tr("Click to add {this}, right-click to add {other}.", this=this, other=other),
            Tool.SPRAY: tr("Drag to spray {this}, or with the right button {other}.", this=this, other=other),
            Tool.SELECT: tr("Click a point or drag a box. Shift adds to the selection."),
            Tool.ERASE: tr("Drag over points to erase them."),
            Tool.PROBE: tr("Click anywhere to measure that place. Escape removes the probe."),
            Tool.NOTE: tr(
                "Click to write, or on a point to name it. Drag for an arrow. Drag or double-click any label."
            ),
        }[tools.tool]

    def _words_hint(self, stage: Stage) -> str:
        """For the note or label that is chosen or being typed."""
        writing, chosen = stage.pointer and stage.pointer.writing, self.store.chosen
        if writing is Part.LABEL:
            return tr("# stands for the measured number. With no words, the label is as it was.")
        if writing:
            return tr("Enter keeps the words, and Escape drops them. Put a formula between $ signs.")
        if chosen and chosen.part is Part.LABEL:
            hint = translatable("Drag to move, double-click or Enter to reword, Delete to hide. Its name is “{name}”.")
            return tr(hint, name=excerpt(chosen.name, 40))
        return tr("Drag to move, double-click or Enter to edit, Delete to remove.") if chosen else ""

    def _place(self) -> str:
        if self._hovered is None:
            return ""
        texts = []
        for value, scale in zip(self._hovered, self.store.viewport.scale, strict=True):
            decimals = max(0, math.ceil(math.log10(abs(scale) / 1.5)))
            texts.append(f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", MINUS))
        return f"({', '.join(texts)})"

    def _hover(self, point: Spot | None) -> None:
        self._hovered = point
        self.schedule_refresh()

    def _stop(self) -> None:
        if worker := self._longest_busy():
            worker.stop()
