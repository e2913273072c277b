"""A document as plain data: the form in which scene files and lesson files hold it."""

import math
from collections.abc import Sequence
from dataclasses import asdict, astuple, replace
from itertools import chain
from typing import TypeAlias

import numpy as np
from msgspec import UNSET, Struct, UnsetType, field, structs

from margin_gui.core.arrays import Floats
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import MAX_COEFFICIENT, Line
from margin_gui.core.i18n import tr
from margin_gui.core.measurement import checked_threshold
from margin_gui.core.notes import LabelEdit, Note, Place, check_notes
from margin_gui.core.points import Machine, Points
from margin_gui.core.scene import (
    EXTRA_LAYERS,
    MAX_ALPHA,
    MAX_ALPHA_POINTS,
    MAX_PINS,
    Bounds,
    Camera,
    Document,
    Layer,
    ModelChoice,
    Names,
    Pin,
    Scene,
    View,
)
from margin_gui.models.registry import choose, strategy, with_strategy

PointRecord: TypeAlias = tuple[float, float, float]  # x₁, x₂, label
LineRecord: TypeAlias = tuple[float, float, float]  # w₁, w₂, b
OptionsRecord: TypeAlias = dict[str, int | float | str]
CameraRecord: TypeAlias = dict[str, bool | float]


class Record(Struct, forbid_unknown_fields=True):
    """A misspelt key is an error, not a setting that is silently lost."""


class NamesRecord(Record):
    x1: str = ""
    x2: str = ""
    positive: str = ""
    negative: str = ""
    classes: tuple[str, ...] = ()


class PinRecord(Record):
    model: str = ModelChoice().name
    options: OptionsRecord = field(default_factory=dict)
    line: LineRecord | None = None
    label: str = ""
    multiclass: str = ""


class NoteRecord(Record, omit_defaults=True):
    text: str = ""
    at: Place | None = None
    to: Place | None = None
    point: int | None = None
    arrow: bool = False


class LabelRecord(Record, omit_defaults=True):
    name: str
    text: str = ""
    at: Place | None = None
    hidden: bool = False


class BoundsRecord(Record):
    left: float
    right: float
    bottom: float
    top: float


class ViewRecord(Record):
    bounds: BoundsRecord | None = None
    equal_axes: bool | None = None
    hidden: tuple[Layer, ...] = tuple(sorted(View().hidden - EXTRA_LAYERS))
    probe: tuple[float, float] | None = None
    machine: tuple[int, int | None] | None = None
    shown: tuple[Layer, ...] | UnsetType = UNSET  # the extra layers that are on; not written without any
    camera: CameraRecord | UnsetType = UNSET  # what differs from the usual one


class SettingsRecord(Record, kw_only=True):
    """All but the points, which a large file converts a block at a time."""

    model: str = ModelChoice().name
    options: OptionsRecord = field(default_factory=dict)
    multiclass: str = ""
    threshold: float = 0.0
    line: LineRecord | None = None
    alpha: tuple[float, ...] | None = None  # one for each point
    class_count: int = 2
    class_weight: str | tuple[float, ...] | None = None
    names: NamesRecord = field(default_factory=NamesRecord)
    pins: tuple[PinRecord, ...] = ()
    notes: tuple[NoteRecord, ...] = ()
    labels: tuple[LabelRecord, ...] = ()
    view: ViewRecord = field(default_factory=ViewRecord)
    held_out: list[int] = field(default_factory=list)  # positions in `points`, from 0
    weights: list[float] | None = None  # one for each point


class SceneRecord(SettingsRecord, kw_only=True):
    points: list[PointRecord]


def to_record(document: Document) -> SceneRecord:
    settings = structs.asdict(settings_record(document))
    return SceneRecord(**settings, points=point_records(document.scene.points, slice(None)))


def from_record(record: SceneRecord) -> Document:
    """Checks every value."""
    return assemble(record, as_rows(record.points))


def point_records(points: Points, rows: slice) -> list[PointRecord]:
    return list(zip(*points.X[rows].T.tolist(), points.y[rows].astype(int).tolist(), strict=True))


def as_rows(records: list[PointRecord]) -> Floats:
    return np.fromiter(chain.from_iterable(records), float, 3 * len(records)).reshape(-1, 3)


def settings_record(document: Document) -> SettingsRecord:
    scene, points, view = document.scene, document.scene.points, document.view
    return SettingsRecord(
        model=scene.choice.name,
        options=options_record(scene.choice),
        multiclass=_multiclass_record(scene.choice),
        threshold=float(scene.threshold),
        line=_line_record(scene.line),
        alpha=scene.alpha,
        class_count=points.class_count,
        class_weight=points.class_weight,
        names=NamesRecord(**asdict(scene.names)),
        pins=tuple(
            PinRecord(
                pin.choice.name,
                options_record(pin.choice),
                _line_record(pin.line),
                pin.label,
                _multiclass_record(pin.choice),
            )
            for pin in scene.pins
        ),
        notes=tuple(NoteRecord(*astuple(note)) for note in scene.notes),
        labels=tuple(LabelRecord(*astuple(label)) for label in scene.labels),
        view=ViewRecord(
            BoundsRecord(*map(float, astuple(view.bounds))) if view.bounds else None,
            None if view.equal_axes is None else bool(view.equal_axes),
            tuple(sorted(view.hidden - EXTRA_LAYERS)),
            None if view.probe is None else (float(view.probe[0]), float(view.probe[1])),
            view.machine if view.machine and points.has_machine(view.machine) else None,
            tuple(sorted(EXTRA_LAYERS - view.hidden)) or UNSET,
            view.camera.changes_from(Camera()) or UNSET,
        ),
        held_out=np.flatnonzero(points.held_out).tolist(),
        weights=None if points.point_weights is None else points.point_weights.tolist(),
    )


def assemble(record: SettingsRecord, rows: Floats) -> Document:
    """`rows` holds x₁, x₂ and the label of each point."""
    if len(record.pins) > MAX_PINS:
        raise InputError(tr("A scene holds at most {limit} pinned results.", limit=MAX_PINS))
    points = _points(rows, record)
    if record.names.classes and not len(record.names.classes) == points.class_count > 2:
        raise InputError(tr("names.classes must name each class, and is for more than two."))
    scene = Scene(
        points,
        _choice(record),
        _line(record.line),
        Names(**structs.asdict(record.names)),
        tuple(Pin(_choice(pin), _line(pin.line), pin.label) for pin in record.pins),
        checked_threshold(record.threshold, points),
        checked_alpha(record.alpha, points),
    )
    return Document(with_notes(scene, record.notes, record.labels), _view(record.view, points))


def with_notes(scene: Scene, notes: Sequence[NoteRecord] | None, labels: Sequence[LabelRecord] | None) -> Scene:
    """None keeps those that the scene has."""
    if notes is not None:
        scene = replace(scene, notes=tuple(Note(*structs.astuple(note)) for note in notes))
    if labels is not None:
        scene = replace(scene, labels=tuple(LabelEdit(*structs.astuple(label)) for label in labels))
    check_notes(scene.notes, scene.labels, len(scene.points))
    return scene


def checked_alpha(alpha: tuple[float, ...] | None, points: Points) -> tuple[float, ...] | None:
    if alpha and not (len(alpha) == len(points) <= MAX_ALPHA_POINTS and all(0 <= each <= MAX_ALPHA for each in alpha)):
        message = tr(
            "alpha must hold a number from 0 to 1e50 for each point, of at most {limit}.", limit=MAX_ALPHA_POINTS
        )
        raise InputError(message)
    return alpha or None


def _choice(record: SettingsRecord | PinRecord) -> ModelChoice:
    return with_strategy(choose(record.model, **record.options), record.multiclass)


def _multiclass_record(choice: ModelChoice) -> str:
    return choice.multiclass if choice.multiclass == strategy(choice) else ""


def options_record(choice: ModelChoice) -> OptionsRecord:
    checked = choose(choice.name, **choice.options).options
    return {name: "inf" if value == math.inf else value for name, value in checked.items()}  # JSON has no ∞.


def _line_record(line: Line | None) -> LineRecord | None:
    return (float(line.w1), float(line.w2), float(line.b)) if line else None


def _line(record: LineRecord | None) -> Line | None:
    return None if record is None else Line.of(record[:2], record[2])


def _points(rows: Floats, record: SettingsRecord) -> Points:
    positions = record.held_out
    if positions and not 0 <= min(positions) <= max(positions) < len(rows):
        raise InputError(tr("held_out must list positions of points, counted from 0."))
    held_out = np.zeros(len(rows), bool)
    held_out[positions] = True
    return Points.of(rows[:, :2], rows[:, 2], held_out, record.weights, record.class_count, record.class_weight)


def _view(record: ViewRecord, points: Points) -> View:
    bounds = Bounds(*structs.astuple(record.bounds)) if record.bounds else None
    places = (*(astuple(bounds) if bounds else ()), *(record.probe or ()))
    if not all(abs(place) <= MAX_COEFFICIENT for place in places):
        raise InputError(tr("The view's bounds and probe must be numbers between −1e100 and 1e100."))
    if bounds and not (bounds.left < bounds.right and bounds.bottom < bounds.top):
        raise InputError(tr("The view's bounds must have left below right, and bottom below top."))
    hidden = EXTRA_LAYERS.difference(record.shown or ()).union(record.hidden)
    machine = Machine(*record.machine) if record.machine else None
    if machine and not points.has_machine(machine):
        raise InputError(
            tr("view.machine must be two different classes' numbers, or one and null, among more than two.")
        )
    return View(bounds, record.equal_axes, hidden, record.probe, machine, Camera().changed(record.camera or {}))
