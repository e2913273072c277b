"""Generalisation: hold a seeded share of the points out, and compare training with test."""

from PySide6.QtWidgets import QSpinBox

from margin_gui.core import edits
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import parse_number, short
from margin_gui.core.points import Points
from margin_gui.figures.panel_settings import MAX_SEED
from margin_gui.figures.stage import Stage
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Split
from margin_gui.ui.widgets.controls import label, named, row
from margin_gui.ui.widgets.panel import Panel
from margin_gui.ui.widgets.sliders import SliderRow

THRESHOLD_PLOTS = ("roc", "precision-recall", "confusion")
JUDGING_PLOTS = (*THRESHOLD_PLOTS, "sweep", "validation")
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
        if store.page != "plots" or store.panel.plot not in JUDGING_PLOTS:
            store.set_panel(plot="confusion")
        store.open_page("plots")


def _held_out_count(points: Points) -> int:
    return int(points.held_out.sum())


class HoldOut(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        hint = tr("This share of each class is drawn hollow, and no solver sees it.")
        self.share = SliderRow(tr("Hold out"), hint, key_steps=18)
        self.share.slider.moved.connect(self._slide)
        self.share.slider.settled.connect(store.commit)
        self.share.entry.entered.connect(self._type_share)
        self.seed = named(QSpinBox(maximum=MAX_SEED), tr("Seed"))
        self.seed.setKeyboardTracking(False)
        self.seed.valueChanged.connect(self._reseed)
        self.setLayout(row(self.share, label(tr("Seed")), self.seed, spacing=10, stretch=self.share))

    def refresh(self, stage: Stage) -> None:
        split = split_of(self.store)
        self.share.show_value(split.share / _LARGEST_SHARE, f"{short(100 * split.share, 3)}%")
        if split.seed != self.seed.value():
            self.seed.setValue(split.seed)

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
