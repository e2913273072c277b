"""A document as plain data: the form in which scene files and lesson files hold it."""

import math
from dataclasses import asdict, astuple
from itertools import chain
from typing import TypeAlias

import numpy as np
from msgspec import Struct, field, structs

from margin_gui.core.errors import InputError
from margin_gui.core.line import MAX_COEFFICIENT, Line
from margin_gui.core.points import Points, check_count
from margin_gui.core.scene import MAX_PINS, Bounds, Document, Layer, ModelChoice, Names, Pin, Scene, View
from margin_gui.core.words import tr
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
    hidden: tuple[Layer, ...] = tuple(sorted(View().hidden))
    probe: tuple[float, float] | None = None


class SceneRecord(Record, kw_only=True):
    model: str = ModelChoice().name
    options: OptionsRecord = field(default_factory=dict)
    line: LineRecord | None = None
    names: NamesRecord = field(default_factory=NamesRecord)
    pins: tuple[PinRecord, ...] = ()
    view: ViewRecord = field(default_factory=ViewRecord)
    held_out: list[int] = field(default_factory=list)  # positions in `points`, from 0
    points: list[PointRecord]


def to_record(document: Document) -> SceneRecord:
    scene, view = document.scene, document.view
    return SceneRecord(
        model=scene.choice.name,
        options=options_record(scene.choice),
        line=_line_record(scene.line),
        names=NamesRecord(**asdict(scene.names)),
        pins=tuple(
            PinRecord(pin.choice.name, options_record(pin.choice), _line_record(pin.line), pin.label)
            for pin in scene.pins
        ),
        view=ViewRecord(
            view.bounds and BoundsRecord(*map(float, astuple(view.bounds))),
            None if view.equal_axes is None else bool(view.equal_axes),
            tuple(sorted(view.hidden)),
            None if view.probe is None else (float(view.probe[0]), float(view.probe[1])),
        ),
        held_out=np.flatnonzero(scene.points.held_out).tolist(),
        points=list(zip(*scene.points.X.T.tolist(), scene.points.y.astype(int).tolist(), strict=True)),
    )


def from_record(record: SceneRecord) -> Document:
    """Checks every value."""
    if len(record.pins) > MAX_PINS:
        raise InputError(tr("A scene holds at most {limit} pinned results.", limit=MAX_PINS))
    scene = Scene(
        _points(record),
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
    return line and (float(line.w1), float(line.w2), float(line.b))


def _line(record: LineRecord | None) -> Line | None:
    return None if record is None else Line.of(record[:2], record[2])


def _points(record: SceneRecord) -> Points:
    count = len(record.points)
    check_count(count)
    if record.held_out and not 0 <= min(record.held_out) <= max(record.held_out) < count:
        raise InputError(tr("held_out must list positions of points, counted from 0."))
    rows = np.fromiter(chain.from_iterable(record.points), float, 3 * count).reshape(count, 3)
    held_out = np.zeros(count, bool)
    held_out[record.held_out] = True
    return Points.of(rows[:, :2], rows[:, 2], held_out)


def _view(record: ViewRecord) -> View:
    bounds = record.bounds and Bounds(*structs.astuple(record.bounds))
    places = (*(astuple(bounds) if bounds else ()), *(record.probe or ()))
    if not all(abs(place) <= MAX_COEFFICIENT for place in places):
        raise InputError(tr("The view's bounds and probe must be numbers between −1e100 and 1e100."))
    if bounds and not (bounds.left < bounds.right and bounds.bottom < bounds.top):
        raise InputError(tr("The view's bounds must have left below right, and bottom below top."))
    return View(bounds, record.equal_axes, frozenset(record.hidden), record.probe)
