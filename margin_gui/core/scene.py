"""What a user makes: the scene, which undo restores, and the view of it, which undo leaves alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self, TypeAlias

from margin_gui.core.line import Line
from margin_gui.core.points import NO_POINTS, Points

MAX_PINS = 6

Options: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class ModelChoice:
    """A model's name and the options set so far. Those of other models stay, so that C outlives a switch."""

    name: str = "hard"
    options: Options = field(default_factory=dict, hash=False)

    def with_options(self, **options: Any) -> Self:
        return replace(self, options={**self.options, **options})


@dataclass(frozen=True)
class Names:
    """The user's words for the axes and the classes. Empty means x₁, x₂, +1 and −1."""

    x1: str = ""
    x2: str = ""
    positive: str = ""
    negative: str = ""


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
    PROBABILITY = "probability"
    ELLIPSES = "ellipses"
    HULLS = "hulls"
    OPTIMUM = "optimum"
    PINS = "pins"
    LEGEND = "legend"
    VECTORS = "vectors"
    SCALE = "scale"


# A file lists these when they are on, and the others when they are off, so that one which names neither stays the same.
EXTRA_LAYERS = frozenset({Layer.VECTORS, Layer.SCALE})


@dataclass(frozen=True)
class Bounds:
    """A rectangle of the plane."""

    left: float
    right: float
    bottom: float
    top: float


@dataclass(frozen=True)
class View:
    bounds: Bounds | None = None  # the least that is in sight; None fits the points
    equal_axes: bool | None = None  # None decides by the points' ranges
    hidden: frozenset[Layer] = EXTRA_LAYERS | {Layer.HULLS}
    probe: tuple[float, float] | None = None


@dataclass(frozen=True)
class Document:
    """What a .margin file holds."""

    scene: Scene
    view: View = View()
