"""A document as plain data: the form in which scene files and lesson files hold it."""

import math
from dataclasses import asdict, astuple
from itertools import chain
from typing import TypeAlias

import numpy as np
from msgspec import UNSET, Struct, UnsetType, field, structs

from margin_gui.core.arrays import Floats
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.line import MAX_COEFFICIENT, Line
from margin_gui.core.points import Points
from margin_gui.core.scene import EXTRA_LAYERS, MAX_PINS, Bounds, Document, Layer, ModelChoice, Names, Pin, Scene, View
from margin_gui.models.registry import choose

PointRecord: TypeAlias = tuple[float, float, float]  # x₁, x₂, label
LineRecord: TypeAlias = tuple[float, float, float]  # w₁, w₂, b
OptionsRecord: TypeAlias = dict[str, int | float | str]


class Record(Struct, forbid_unknown_fields=True):
    """A misspelt key is an error, not a setting that is silently lost."""


class NamesRecord(Record):
    x1: str = ""
    x2: str = ""
    positive: str = ""
    negative: str = ""


class PinRecord(Record):
    model: str = ModelChoice().name
    options: OptionsRecord = field(default_factory=dict)
    line: LineRecord | None = None
    label: str = ""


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
    shown: tuple[Layer, ...] | UnsetType = UNSET  # the extra layers that are on; not written without any


class SettingsRecord(Record, kw_only=True):
    """All but the points, which a large file converts a block at a time."""

    model: str = ModelChoice().name
    options: OptionsRecord = field(default_factory=dict)
    line: LineRecord | None = None
    names: NamesRecord = field(default_factory=NamesRecord)
    pins: tuple[PinRecord, ...] = ()
    view: ViewRecord = field(default_factory=ViewRecord)
    held_out: list[int] = field(default_factory=list)  # positions in `points`, from 0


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
    scene, view = document.scene, document.view
    return SettingsRecord(
        model=scene.choice.name,
        options=options_record(scene.choice),
        line=_line_record(scene.line),
        names=NamesRecord(**asdict(scene.names)),
        pins=tuple(
            PinRecord(pin.choice.name, options_record(pin.choice), _line_record(pin.line), pin.label)
            for pin in scene.pins
        ),
        view=ViewRecord(
            BoundsRecord(*map(float, astuple(view.bounds))) if view.bounds else None,
            None if view.equal_axes is None else bool(view.equal_axes),
            tuple(sorted(view.hidden - EXTRA_LAYERS)),
            None if view.probe is None else (float(view.probe[0]), float(view.probe[1])),
            tuple(sorted(EXTRA_LAYERS - view.hidden)) or UNSET,
        ),
        held_out=np.flatnonzero(scene.points.held_out).tolist(),
    )


def assemble(record: SettingsRecord, rows: Floats) -> Document:
    """`rows` holds x₁, x₂ and the label of each point."""
    if len(record.pins) > MAX_PINS:
        raise InputError(tr("A scene holds at most {limit} pinned results.", limit=MAX_PINS))
    scene = Scene(
        _points(rows, record.held_out),
        choose(record.model, **record.options),
        _line(record.line),
        Names(**structs.asdict(record.names)),
        tuple(Pin(choose(pin.model, **pin.options), _line(pin.line), pin.label) for pin in record.pins),
    )
    return Document(scene, _view(record.view))


def options_record(choice: ModelChoice) -> OptionsRecord:
    checked = choose(choice.name, **choice.options).options
    return {name: "inf" if value == math.inf else value for name, value in checked.items()}  # JSON has no ∞.


def _line_record(line: Line | None) -> LineRecord | None:
    return (float(line.w1), float(line.w2), float(line.b)) if line else None


def _line(record: LineRecord | None) -> Line | None:
    return None if record is None else Line.of(record[:2], record[2])


def _points(rows: Floats, positions: list[int]) -> Points:
    if positions and not 0 <= min(positions) <= max(positions) < len(rows):
        raise InputError(tr("held_out must list positions of points, counted from 0."))
    held_out = np.zeros(len(rows), bool)
    held_out[positions] = True
    return Points.of(rows[:, :2], rows[:, 2], held_out)


def _view(record: ViewRecord) -> View:
    bounds = Bounds(*structs.astuple(record.bounds)) if record.bounds else None
    places = (*(astuple(bounds) if bounds else ()), *(record.probe or ()))
    if not all(abs(place) <= MAX_COEFFICIENT for place in places):
        raise InputError(tr("The view's bounds and probe must be numbers between −1e100 and 1e100."))
    if bounds and not (bounds.left < bounds.right and bounds.bottom < bounds.top):
        raise InputError(tr("The view's bounds must have left below right, and bottom below top."))
    hidden = EXTRA_LAYERS.difference(record.shown or ()).union(record.hidden)
    return View(bounds, record.equal_axes, hidden, record.probe)
