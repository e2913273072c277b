"""All that a step puts on the screen, and the changes that a step or a solution makes to it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, cast

import numpy as np
from msgspec import UNSET, structs

from margin_gui.core import edits
from margin_gui.core.arrays import Rows
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.notes import untied
from margin_gui.core.points import Machine
from margin_gui.core.scene import Document, Layer, Scene, View
from margin_gui.core.steps import Steps
from margin_gui.figures.answer import Question, answer
from margin_gui.figures.panel_settings import CURVES, MATHS_PARTS, MAX_SEED, PanelSettings
from margin_gui.figures.plots.landscape import SLICES
from margin_gui.figures.plots.plot_list import PLOTS, studied
from margin_gui.figures.stage import Stage
from margin_gui.figures.training_run import START, Plan, playback_of
from margin_gui.files.scenes.scene_record import (
    SceneRecord,
    ViewRecord,
    checked_alpha,
    from_record,
    to_record,
    with_notes,
)
from margin_gui.lessons.lesson_record import MAX_STEP_POINTS, Changes, Page, PanelRecord
from margin_gui.models.model import Parameter, one_of
from margin_gui.models.multiclass import machines_of
from margin_gui.models.registry import PARAMETERS, choose, strategy, with_strategy
from margin_gui.models.training import LOSS, METHODS, RATE, SEED, SPEED
from margin_gui.models.validation import MAX_FOLDS


def _shift(value: Any) -> tuple[float, ...]:
    if not isinstance(value, tuple | list):
        raise InputError(tr("shift must be a pair of numbers."))
    return tuple(value)


def _swapped(value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError(tr("swapped must be true or false."))
    return value


def _whole(name: str, least: int, most: int) -> Callable[[Any], int]:
    return Parameter(name, name, "", least, (least, most), whole=True).checked


# The names that a lesson file gives the pages' settings, each with its check.
_OF_PAGES: dict[str, Callable[[Any], Any]] = {
    "plot": partial(one_of, "plot", PLOTS),
    "curve": partial(one_of, "curve", CURVES),
    "swapped": _swapped,
    "slice": partial(one_of, "slice", SLICES),
    "shift": _shift,
    "maths": partial(one_of, "maths", MATHS_PARTS),
    "parameter": lambda value: value if value == "" else one_of("parameter", PARAMETERS, value),
    "folds": _whole("folds", 2, MAX_FOLDS),
    "fold_seed": _whole("fold_seed", 0, MAX_SEED),
    "fold": _whole("fold", 0, MAX_FOLDS),
}
# Version 1 has these as parts of the Compare page.
_PLOT_OF_PART = {"pins": "", "sweep": "sweep", "test": "confusion"}
_OF_TRAINING: dict[str, Callable[[Any], Any]] = {
    "method": partial(one_of, "method", METHODS),
    **{parameter.name: parameter.checked for parameter in (RATE, LOSS, START, SEED, SPEED)},
}


@dataclass(frozen=True)
class Setup:
    document: Document
    selection: tuple[int, ...] = ()
    page: str | None = None
    panel: PanelSettings = field(default_factory=PanelSettings)
    training_step: int | None = None

    @property
    def rows(self) -> Rows:
        return np.unique(np.array(self.selection, np.intp))

    def changed(self, changes: Changes) -> Setup:
        """Checks every value."""
        scene, view = _changed_scene(self.document.scene, changes), self.document.view
        if changes.standardise:
            view = View(hidden=view.hidden, machine=view.machine)
        if changes.machine is not UNSET:
            view = replace(view, machine=changes.machine and _machine(scene, Machine(*changes.machine)))
        if changes.layers is not None:
            view = replace(view, hidden=frozenset(Layer) - set(changes.layers))
        placed = _checked(view=ViewRecord(changes.bounds, probe=changes.probe)).view
        view = replace(view, bounds=placed.bounds or view.bounds, probe=placed.probe or view.probe)
        view = replace(view, camera=view.camera.changed(changes.camera))
        selection = self.selection if changes.select is None else changes.select
        _check_rows(selection, scene)
        record = dict(changes.panel)
        moved = _PLOT_OF_PART[one_of("compare", _PLOT_OF_PART, record.pop("compare", "pins"))]
        panel = _changed_panel(self.panel, record)
        step = self.training_step if changes.training_step is None else changes.training_step
        page = changes.page or self.page
        if moved and page == "compare":
            page, panel = "plots", replace(panel, plot=moved)
        if step is not None:
            one_of("page", ("training", "plots", "maths", "points"), page)  # the others put a run aside
            Plan.of(Stage(scene, view), panel.training)
        return Setup(Document(scene, view), selection, page, panel, step)

    def staged(self) -> Steps[Stage]:
        """Solved, and with the sweep or the search that its plot draws."""
        stage = yield from self.solved()
        return (yield from studied(self.panel.plot, stage, self.panel)) if self.page == "plots" else stage

    def solved(self) -> Steps[Stage]:
        """Solved, and trained as far as its step."""
        scene, view = self.document.scene, self.document.view
        solved = yield from answer(Question.of(scene, None, view.machine))
        stage = Stage(scene, view, solved, selection=self.rows, explaining=self.page == "maths")
        if self.training_step is None:
            return stage
        recording = Plan.of(stage, self.panel.training).record()
        yield from recording.advance(self.training_step)
        return replace(stage, playback=playback_of(recording, self.training_step))


def check_size(count: int) -> None:
    if count > MAX_STEP_POINTS:
        raise InputError(tr("A step holds at most {limit} points.", limit=f"{MAX_STEP_POINTS:,}"))


def panel_record(panel: PanelSettings, usual: PanelSettings) -> PanelRecord:
    """The settings that differ from the usual ones."""
    pages = {name: value for name in _OF_PAGES if (value := getattr(panel, name)) != getattr(usual, name)}
    chosen = {name: value for name in _OF_TRAINING if (value := getattr(panel.training, name)) is not None}
    return pages | {name: value for name, value in chosen.items() if value != getattr(usual.training, name)}


def _changed_panel(panel: PanelSettings, record: PanelRecord) -> PanelSettings:
    for name, value in record.items():
        if one_of("panel", _OF_PAGES | _OF_TRAINING, name) in _OF_PAGES:
            panel = replace(panel, **{name: _OF_PAGES[name](value)})
        else:
            panel = replace(panel, training=replace(panel.training, **{name: _OF_TRAINING[name](value)}))
    return panel


def changes_between(start: Setup, end: Setup) -> Changes:
    """A solution that was worked on the screen, as changes to its step."""
    old, new = start.document, end.document
    record, before = to_record(new), to_record(old)
    changes = Changes(
        model=record.model if record.model != before.model else None,
        options={name: value for name, value in record.options.items() if value != before.options.get(name)},
        multiclass=strategy(new.scene.choice) if record.multiclass != before.multiclass else None,
        machine=record.view.machine if record.view.machine != before.view.machine else UNSET,
        weights=tuple(record.weights or ()) if record.weights != before.weights else None,
        class_weight=record.class_weight if record.class_weight != before.class_weight else UNSET,
        threshold=new.scene.threshold if new.scene.threshold != old.scene.threshold else None,
        line=record.line if record.line != before.line else UNSET,
        alpha=new.scene.alpha if new.scene.alpha or old.scene.alpha else UNSET,
        notes=record.notes if record.notes != before.notes else None,
        labels=record.labels if record.labels != before.labels else None,
        probe=new.view.probe if new.view.probe != old.view.probe else None,
        camera=new.view.camera.changes_from(old.view.camera),
        select=end.selection if end.selection != start.selection else None,
        page=None if end.page == start.page else cast(Page | None, end.page),
        panel=panel_record(end.panel, start.panel),
        training_step=end.training_step if end.training_step != start.training_step else None,
    )
    if (record.points, record.held_out) == (before.points, before.held_out):
        return changes
    points, held_out = tuple(record.points), tuple(record.held_out)
    weights = None if record.weights is None else tuple(record.weights)
    changes = structs.replace(changes, notes=record.notes or changes.notes)  # new points would drop the tied ones
    return structs.replace(changes, points=points, held_out=held_out, weights=weights, bounds=record.view.bounds)


def _changed_scene(scene: Scene, changes: Changes) -> Scene:
    if changes.points is not None:
        record = SceneRecord(points=list(changes.points), held_out=list(changes.held_out))
        record = structs.replace(record, class_count=scene.points.class_count, class_weight=scene.points.class_weight)
        scene = replace(scene, points=from_record(record).scene.points, alpha=None, notes=untied(scene.notes))
    check_size(len(scene.points) + len(changes.add))
    if changes.move:
        rows = tuple(move[0] for move in changes.move)
        _check_rows(rows, scene)
        scene = edits.move_points(scene, np.array(rows), [move[1:] for move in changes.move])
    _check_rows(changes.flip, scene)
    scene = edits.flip_labels(scene, np.array(changes.flip, np.intp))
    if changes.add:
        scene = edits.add_points(scene, [point[:2] for point in changes.add], [point[2] for point in changes.add])
    if changes.hold_out is not None:
        scene = edits.hold_out(scene, changes.hold_out, seed=0)
    if changes.standardise:
        scene = edits.standardise(scene)
    if changes.weights is not None:
        scene = replace(scene, points=scene.points.changed(point_weights=changes.weights or None))
    if changes.class_weight is not UNSET:
        scene = edits.set_class_weight(scene, changes.class_weight)
    choice = choose(changes.model or scene.choice.name, **{**scene.choice.options, **changes.options})
    kept = scene.choice.multiclass if choice.name == scene.choice.name else ""
    scene = replace(scene, choice=with_strategy(choice, kept if changes.multiclass is None else changes.multiclass))
    if changes.threshold is not None:
        scene = edits.set_threshold(scene, changes.threshold)
    if changes.line is not UNSET:
        scene = replace(scene, line=None if changes.line is None else Line.of(changes.line[:2], changes.line[2]))
    if changes.alpha is not UNSET:
        scene = replace(scene, alpha=checked_alpha(changes.alpha, scene.points))
    scene = with_notes(scene, changes.notes, changes.labels)
    return scene if changes.pins is None else replace(scene, pins=_checked(pins=changes.pins).scene.pins)


def _machine(scene: Scene, machine: Machine) -> Machine:
    if machine not in machines_of(scene.points, scene.choice):
        raise InputError(tr("The model has no such machine. Of a pair, the later class comes first."))
    return machine


def _checked(**settings: Any) -> Document:
    """These settings, read as a scene file's would be."""
    return from_record(SceneRecord(points=[], **settings))


def _check_rows(rows: tuple[int, ...], scene: Scene) -> None:
    if not all(0 <= row < len(scene.points) for row in rows):
        raise InputError(tr("move, flip and select must name points of the scene, counted from 0."))
