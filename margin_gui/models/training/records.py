"""What a run is given, and what it reports: each step with the numbers that its arithmetic needs."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from margin_gui.core.geometry.line import Line
from margin_gui.models.result import Status

MAX_STEPS = 50_000
ZERO = Line(0.0, 0.0, 0.0)

Theta: TypeAlias = tuple[float, float, float]  # in the order (b, w₁, w₂), to go with x extended to (1, x₁, x₂)


@dataclass(frozen=True)
class Settings:
    """Each method reads the ones that its `Method.settings` names."""

    rate: float | None = None  # η; None is the method's default rate for the points
    loss: str = "cross_entropy"  # a key of `LOSSES`
    start: Line = ZERO
    seed: int = 0


@dataclass(frozen=True, slots=True)
class GradientUpdate:
    """θ ← θ + rate · (pull − decay · (0, w₁, w₂))."""

    rate: float
    pull: Theta  # error · (1, x₁, x₂): of the one point, or the mean over all points
    decay: float  # 1 / (Cm), which is 0 without a penalty
    # For one point only:
    f: float | None = None
    p: float | None = None
    error: float | None = None  # t − p for cross-entropy, 2(t − p)p(1 − p) for squared error


@dataclass(frozen=True, slots=True)
class NewtonUpdate:
    """θ ← θ + rate · damping · direction, where hessian · direction = −gradient."""

    rate: float
    gradient: Theta
    hessian: tuple[Theta, ...]  # its three rows
    direction: Theta
    damping: float  # 1, halved until a step at rate 1 would not raise the loss
    gauss_newton: bool  # the loss curves downwards here, so `hessian` is only the part of it that curves upwards


@dataclass(frozen=True, slots=True)
class PerceptronUpdate:
    """yf ≤ 0, so w ← w + rate · yx and b ← b + rate · y."""

    rate: float
    f: float


@dataclass(frozen=True, slots=True)
class PairUpdate:
    """For the step's rows (i, j): αᵢ ← αᵢ + yᵢδ and αⱼ ← αⱼ − yⱼδ, so w ← w + δ(xᵢ − xⱼ)."""

    errors: tuple[float, float]  # E = f − y, before the step
    curvature: float  # ‖xᵢ − xⱼ‖²
    delta: float  # (Eⱼ − Eᵢ) / curvature, unless clipped
    clipped: bool  # δ was cut short to keep both α in [0, C]
    alpha_before: tuple[float, float]
    alpha_after: tuple[float, float]


Update: TypeAlias = GradientUpdate | NewtonUpdate | PerceptronUpdate | PairUpdate


@dataclass(frozen=True, slots=True)
class TrainingStep:
    number: int  # step 0 is the starting line, and has no update
    before: Line
    after: Line  # either may have w = 0
    rows: tuple[int, ...]  # the points used, as rows of the scene; empty when all the training points are
    update: Update | None
    loss: float  # after the step; `Recording.loss_title` says what it is

    @property
    def norm(self) -> float:
        """‖w‖ after the step."""
        return self.after.norm


class Move(NamedTuple):
    """What a method yields. The first one is its starting line."""

    line: Line
    loss: float
    rows: tuple[int, ...] = ()  # among the training points
    update: Update | None = None


@dataclass(frozen=True)
class Ending:
    status: Status
    reason: str  # a `translatable` sentence
    blames_units: bool = False  # standardising the points would help
    # For a run that ended short: says how short, in the present language.
    shortfall: Callable[[], str] | None = field(default=None, compare=False)


Run: TypeAlias = Generator[Move, None, Ending]
