"""A lesson as plain data: what a .margin-lesson file holds. docs/reference/lessons.md describes it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, UnsetType, field

from margin_gui.core.scene import Layer
from margin_gui.files.scenes.scene_record import (
    BoundsRecord,
    CameraRecord,
    LabelRecord,
    LineRecord,
    NoteRecord,
    OptionsRecord,
    PinRecord,
    PointRecord,
    Record,
    SceneRecord,
)
from margin_gui.models import training

MAX_STEPS = 100
MAX_STEP_POINTS = 20_000
MAX_TITLE = 120
MAX_TEXT = 2000
MAX_CONDITIONS = 10

Title: TypeAlias = Annotated[str, Meta(max_length=MAX_TITLE)]
Text: TypeAlias = Annotated[str, Meta(max_length=MAX_TEXT)]
Page: TypeAlias = Literal["points", "maths", "plots", "training", "compare"]
PanelRecord: TypeAlias = dict[str, bool | int | float | str | tuple[float, float]]


class Changes(Record, kw_only=True, omit_defaults=True):
    """What a step or a task's solution does to the scene, in this order. Points are counted from 0."""

    points: tuple[PointRecord, ...] | None = None  # in place of all that there are
    held_out: tuple[int, ...] = ()  # of those
    move: tuple[tuple[int, float, float], ...] = ()  # a point, and its new x₁ and x₂
    flip: tuple[int, ...] = ()
    add: tuple[PointRecord, ...] = ()
    hold_out: Annotated[float, Meta(ge=0, le=1)] | None = None
    standardise: bool = False
    weights: tuple[float, ...] | None = None  # of all the points; empty is 1 for each
    class_weight: str | tuple[float, ...] | UnsetType | None = UNSET
    model: str | None = None
    multiclass: str | None = None
    machine: tuple[int, int | None] | UnsetType | None = UNSET
    options: OptionsRecord = field(default_factory=dict)
    threshold: float | None = None
    line: LineRecord | UnsetType | None = UNSET
    alpha: tuple[float, ...] | UnsetType | None = UNSET
    pins: tuple[PinRecord, ...] | None = None
    notes: tuple[NoteRecord, ...] | None = None  # in place of all that there are
    labels: tuple[LabelRecord, ...] | None = None
    layers: tuple[Layer, ...] | None = None  # all that are shown
    bounds: BoundsRecord | None = None
    probe: tuple[float, float] | None = None
    camera: CameraRecord = field(default_factory=dict)
    select: tuple[int, ...] | None = None
    page: Page | None = None
    panel: PanelRecord = field(default_factory=dict)
    training_step: Annotated[int, Meta(ge=0, le=training.MAX_STEPS)] | None = None


class Condition(Record, kw_only=True, omit_defaults=True):
    of: str  # the name of a quantity
    point: int | None = None  # it is measured as if this point were the selected one
    min: float | None = None
    max: float | None = None
    equals: str | None = field(name="is", default=None)


class Task(Record, kw_only=True, omit_defaults=True):
    text: Text
    hint: Text = ""
    done: Text = ""  # said while the goal is met
    goal: Annotated[tuple[Condition, ...], Meta(min_length=1, max_length=MAX_CONDITIONS)]
    may_change: tuple[str, ...] | None = None  # names from `freedoms`; None lets the student change anything
    numbers: Annotated[tuple[str, ...], Meta(max_length=MAX_CONDITIONS)] = ()  # the quantities shown with it, live
    solution: Changes | None = None


class StepRecord(Record, kw_only=True, omit_defaults=True):
    """With neither an example nor a scene, a step starts from the scene that the one before it opened with."""

    title: Title = ""
    text: Text = ""
    example: str | None = None
    scene: SceneRecord | None = None
    changes: Changes | None = field(name="set", default=None)
    task: Task | None = None


class DraftRecord(Record):
    """A lesson being written, which may be past the limits of a file. So its captions stand apart from its steps."""

    title: str
    steps: list[tuple[StepRecord, str]]


class LessonRecord(Record, kw_only=True):
    format: str
    version: int
    title: Title
    steps: Annotated[tuple[StepRecord, ...], Meta(min_length=1, max_length=MAX_STEPS)]
