"""What a user makes: the scene, which undo restores, and the view of it, which undo leaves alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from string import ascii_uppercase
from typing import Any, Self, TypeAlias

from numpy.typing import NDArray

from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.notes import LabelEdit, Note, Place
from margin_gui.core.points import NO_POINTS, Machine, Points

MAX_PINS = 6
MAX_ALPHA_POINTS = 40  # each has a slider
MAX_ALPHA = 1e50

Options: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class ModelChoice:
    """A model's name and the options set so far. Those of other models stay, so that C outlives a switch."""

    name: str = "hard"
    options: Options = field(default_factory=dict, hash=False)
    multiclass: str = ""  # ovo, ovr or softmax; empty is the model's usual way with many classes

    def with_options(self, **options: Any) -> Self:
        return replace(self, options={**self.options, **options})


@dataclass(frozen=True)
class Names:
    """The user's words for the axes and the classes. Empty means x₁, x₂, +1 and −1, or A, B, C and so on."""

    x1: str = ""
    x2: str = ""
    positive: str = ""
    negative: str = ""
    classes: tuple[str, ...] = ()  # in place of the two above, where there are more than two

    @classmethod
    def of(cls, labels: NDArray[Any] | None, axes: tuple[str, str] = ("", "")) -> Self:
        """From a Python caller's labels, in the order of the classes, and column names."""
        values = [] if labels is None or labels.tolist() == [-1, 1] else labels.tolist()
        names = [
            str(value).removesuffix(".0").replace("-", "−") if isinstance(value, int | float) else str(value)
            for value in values
        ]
        return cls(*axes).with_classes(names + [""] * (2 - len(names)))

    def given(self, count: int) -> tuple[str, ...]:
        """The name of each of `count` classes, empty where it has none."""
        return (self.negative, self.positive) if count == 2 else (*self.classes, *[""] * count)[:count]

    def shown(self, count: int) -> tuple[str, ...]:
        """The same, with the usual name in place of an empty one."""
        usual = ("−1", "+1") if count == 2 else ascii_uppercase
        return tuple(name or usual[number] for number, name in enumerate(self.given(count)))

    def with_classes(self, names: Sequence[str]) -> Self:
        if len(names) == 2:
            return replace(self, negative=names[0], positive=names[1], classes=())
        return replace(self, negative="", positive="", classes=tuple(names) if any(names) else ())


def all_but(positive: str) -> str:
    """The name of all the rest. It is saved with the scene, so it is in no one language."""
    return f"≠ {positive}"


@dataclass(frozen=True)
class Pin:
    """An overlay to compare with: a model, which refits as the points change, or with `line` a fixed line."""

    choice: ModelChoice
    line: Line | None = None
    label: str = ""  # empty means a label made from the model and its options


@dataclass(frozen=True)
class Scene:
    points: Points = NO_POINTS
    choice: ModelChoice = field(default_factory=ModelChoice)
    line: Line | None = None  # "your line"
    names: Names = Names()
    pins: tuple[Pin, ...] = ()
    threshold: float = 0.0  # with two classes, +1 is predicted where f ≥ this
    alpha: tuple[float, ...] | None = None  # "your α", one for each point; read it with `multipliers.your_alpha`
    notes: tuple[Note, ...] = ()
    labels: tuple[LabelEdit, ...] = ()

    @property
    def class_names(self) -> tuple[str, ...]:
        return self.names.shown(self.points.class_count)

    @property
    def texts(self) -> list[str]:
        """Those of the notes and the changed labels."""
        return [note.text for note in self.notes] + [label.text for label in self.labels]

    @property
    def places(self) -> list[Place]:
        """Where the user has put notes, arrows and labels."""
        ends = [place for note in self.notes for place in (note.at, note.to)]
        return [place for place in (*ends, *(label.at for label in self.labels)) if place]

    def label(self, name: str) -> LabelEdit:
        """What the user has made of an automatic label, which may be nothing."""
        return next((label for label in self.labels if label.name == name), None) or LabelEdit(name)

    def machine(self, machine: Machine) -> "Scene":
        """The two-class scene of one machine. Its row i is row `points.machine_rows(machine)[i]` of this one."""
        positive = self.class_names[machine.positive]
        negative = all_but(positive) if machine.negative is None else self.class_names[machine.negative]
        names = self.names.with_classes((negative, positive))
        return replace(self, points=self.points.machine(machine), names=names, threshold=0.0, alpha=None, notes=())


class Layer(StrEnum):
    """The parts of the picture that can be switched off."""

    GRID = "grid"
    SIDES = "sides"
    BOUNDARY = "boundary"
    NORMAL = "normal"
    MARGINS = "margins"
    GAP = "gap"
    DISTANCES = "distances"
    SUPPORT = "support"
    SLACK = "slack"
    ERRORS = "errors"
    REGION = "region"
    OUTLIERS = "outliers"
    TUBE = "tube"
    PROBABILITY = "probability"
    ELLIPSES = "ellipses"
    HULLS = "hulls"
    ALPHA = "alpha"
    OPTIMUM = "optimum"
    PINS = "pins"
    LEGEND = "legend"
    VECTORS = "vectors"
    SCALE = "scale"
    NUMBERS = "numbers"


# A file lists these when they are on, and the others when they are off, so that one which names neither stays the same.
EXTRA_LAYERS = frozenset({Layer.VECTORS, Layer.SCALE, Layer.NUMBERS})


@dataclass(frozen=True)
class Bounds:
    """A rectangle of the plane."""

    left: float
    right: float
    bottom: float
    top: float


CAMERA_LIMITS = {"azimuth": (-360, 360), "elevation": (0, 90), "zoom": (0.5, 8), "lift": (0, 1)}


@dataclass(frozen=True)
class Camera:
    """How the space view is seen. Angles are in degrees."""

    azimuth: float = 25.0  # at 0, x₁ runs to the right, as on the canvas
    elevation: float = 17.0  # 0 is from the side, and 90 from above
    zoom: float = 1.0
    lift: float = 1.0  # 0 leaves everything flat on the floor
    edge_on: bool = False  # it looks along the separating plane, wherever an edit takes that

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """Checks every value."""
        for name, value in changes.items():
            if name not in vars(self):
                raise InputError(tr("{name} must be one of: {choices}.", name="camera", choices=", ".join(vars(self))))
            if name == "edge_on" and not isinstance(value, bool):
                raise InputError(tr("edge_on must be true or false."))
            low, high = CAMERA_LIMITS.get(name, (False, True))
            if not low <= value <= high:
                raise InputError(tr("{name} must be a number from {low} to {high}.", name=name, low=low, high=high))
        return replace(self, **changes)

    def changes_from(self, other: Self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value != getattr(other, name)}


@dataclass(frozen=True)
class View:
    bounds: Bounds | None = None  # the least that is in sight; None fits the points
    equal_axes: bool | None = None  # None decides by the points' ranges
    hidden: frozenset[Layer] = EXTRA_LAYERS | {Layer.HULLS}
    probe: tuple[float, float] | None = None
    machine: Machine | None = None  # the one that is selected, among many classes
    camera: Camera = Camera()


@dataclass(frozen=True)
class Document:
    """What a .margin file holds."""

    scene: Scene
    view: View = View()
