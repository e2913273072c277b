"""Generalisation: hold a seeded share of the points out, and compare training with test."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QSpinBox

from margin_gui.core import edits
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import plural, tr
from margin_gui.core.measurement import Confusion
from margin_gui.core.numbers import MISSING, parse_number, short
from margin_gui.core.points import Points
from margin_gui.core.scene import Names, Pin
from margin_gui.explain.table_cells import percent, why_no_answer
from margin_gui.figures.canvas.scatter import class_name
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.stage import Stage
from margin_gui.models.registry import describe
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Split
from margin_gui.ui.widgets.controls import column, holder, label, named, restyle, row, steady_label
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.sliders import SliderRow

USUAL_SHARE = 0.25
_LARGEST_SHARE = 0.9


def split_of(store: Store) -> Split:
    split = store.last_used.split
    count = _held_out_count(store.scene.points)
    return split if count == split.held else Split(count / max(len(store.scene.points), 1), split.seed, count)


def preview_split(store: Store, share: float, seed: int) -> None:
    scene = edits.hold_out(store.scene, share, seed)
    store.set_last_used(split=Split(share, seed, _held_out_count(scene.points)))
    store.preview(scene)


def toggle_hold_out(store: Store) -> None:
    holding = not store.scene.points.any_held_out
    preview_split(store, USUAL_SHARE if holding else 0, split_of(store).seed)
    store.commit()
    if holding:
        store.set_panel(compare="test")
        store.open_page("compare")


def _held_out_count(points: Points) -> int:
    return int(points.held_out.sum())


class ConfusionCard(QFrame):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.accuracy, self.summary = label(role="figure"), steady_label("muted")
        self.counts = [label(role="heading") for _ in Confusion._fields]
        self._classes = [steady_label(), steady_label()]
        grid = QGridLayout()
        grid.setSpacing(3)
        for at, sign in enumerate(("+1", "−1")):
            heading = label(tr("Predicted {label}", label=sign), "muted")
            grid.addWidget(heading, 0, 1 + at, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
            grid.addLayout(column(None, self._classes[at], None), 1 + at, 0)
        for at, count in enumerate(self.counts):
            count.setAlignment(Qt.AlignmentFlag.AlignCenter)
            count.setMinimumHeight(30)
            grid.addWidget(count, 1 + at // 2, 1 + at % 2)
        for at, stretch in enumerate((4, 3, 3)):
            grid.setColumnStretch(at, stretch)
        layout = column(row(label(title, "heading"), None, self.accuracy), self.summary, grid, spacing=0, stretch=grid)
        layout.setContentsMargins(12, 6, 12, 10)
        self.setLayout(layout)

    def show_counts(self, confusion: Confusion | None, names: Names, theme: Theme, otherwise: str) -> None:
        total = sum(confusion or ())
        self.accuracy.setText(percent(confusion.accuracy if confusion else None))
        self.summary.setText(otherwise)
        if confusion and total:
            right = f"{confusion.true_positives + confusion.true_negatives:,}"
            self.summary.setText(
                plural("{right} of {n} point right", "{right} of {n} points right", total, right=right)
            )
        for name, sign in zip(self._classes, (1, -1), strict=True):
            name.setText(tr("Truly {label}", label=class_name(sign, names)))
        for at, cell in enumerate(self.counts):
            count = confusion[at] if confusion else 0
            cell.setText(f"{count:,}" if total else MISSING)
            tint = faded(theme.measure, 0.18) if at in (0, 3) else faded(theme.warning, 0.5)
            style = f"background: {tint if count else faded(theme.ink, 0.05)}; border-radius: 5px;"
            restyle(cell, style)


class TestSetPage(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        hint = tr("This share of each class is drawn hollow, and no solver sees it.")
        self.share = SliderRow(tr("Hold out"), hint, key_steps=18)
        self.share.slider.moved.connect(self._slide)
        self.share.slider.settled.connect(store.commit)
        self.share.entry.entered.connect(self._type_share)
        self.seed = named(QSpinBox(maximum=999_999), tr("Seed"))
        self.seed.setKeyboardTracking(False)
        self.seed.valueChanged.connect(self._reseed)
        self.controls = holder(row(self.share, label(tr("Seed")), self.seed, spacing=10, stretch=self.share))
        self.training, self.test = ConfusionCard(tr("Training accuracy")), ConfusionCard(tr("Test accuracy"))
        self.subject = steady_label("muted")
        self.setLayout(column(self.controls, self.training, self.test, self.subject, None, spacing=8))
        self._shown: tuple[object, ...] = ()

    def refresh(self, stage: Stage) -> None:
        split, scene, fit = split_of(self.store), stage.scene, stage.focus
        self.share.show_value(split.share / _LARGEST_SHARE, f"{short(100 * split.share, 3)}%")
        if split.seed != self.seed.value():
            self.seed.setValue(split.seed)
        self.controls.setEnabled(not stage.concealed)
        state = (fit, scene, stage.theme, stage.concealed)
        if state == self._shown:
            return
        self._shown = state
        yours = stage.playback.caption if stage.playback else tr("your line")
        self.subject.setText(tr("Counted for: {name}", name=yours if stage.yours else describe(scene.choice)))
        measured = fit.measured if fit else None
        note = tr("Hold some points out with the slider.") if measured else why_no_answer(stage, Pin(scene.choice), fit)
        for card, held_out in ((self.training, False), (self.test, True)):
            card.show_counts(measured.confusion(held_out) if measured else None, scene.names, stage.theme, note)

    def _slide(self, position: float) -> None:
        preview_split(self.store, round(position * _LARGEST_SHARE, 2), self.seed.value())

    def _type_share(self, text: str) -> None:
        try:
            share = parse_number(text.strip().rstrip("%％")) / 100
            if not 0 <= share <= _LARGEST_SHARE:
                raise InputError(tr("Hold out from 0% to {most} of the points.", most=f"{_LARGEST_SHARE:.0%}"))
        except InputError as error:
            self.store.complain(error)
        else:
            preview_split(self.store, share, self.seed.value())
            self.store.commit()

    def _reseed(self, seed: int) -> None:
        split = split_of(self.store)
        if seed != split.seed:
            preview_split(self.store, split.share, seed)
            self.store.commit()
