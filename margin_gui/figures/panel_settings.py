"""What the pages beside the canvas are set to. Plots, lessons and exports read it."""

from dataclasses import dataclass

from margin_gui.core.scene import Bounds

MATHS_PARTS = ("working", "dual", "alpha")
MAX_SEED = 999_999
CURVES = ("sigmoid", "logit", "tanh", "step")


@dataclass(frozen=True)
class TrainingChoices:
    """What the user has chosen for a run. None leaves a choice to the model or the method."""

    method: str | None = None
    rate: float | None = None
    loss: str | None = None
    start: str | None = None  # "zero" or "line"
    seed: int | None = None
    speed: float | None = None  # steps a second


@dataclass(frozen=True)
class PanelSettings:
    plot: str = "output"  # the open one
    curve: str = CURVES[0]  # the one that turns the score into an output
    swapped: bool = False  # the open plot has changed places with the canvas
    slice: str = "w1-w2"  # the two parameters of the loss landscape
    shift: tuple[float, float] = (0.1, 0.65)  # of both softmax vectors, along their difference and across it
    maths: str = MATHS_PARTS[0]  # the open part of the Maths page
    parameter: str = ""  # that a sweep or a search varies; empty is the first for a sweep, and two for a search
    folds: int = 5
    fold_seed: int = 0
    fold: int = 0  # the one on the canvas, from 1; 0 is none
    training: TrainingChoices = TrainingChoices()
    held_bounds: Bounds | None = None  # of the plot, so that its axes keep still during a drag

    @property
    def shows_fold(self) -> bool:
        return self.plot == "validation" and 0 < self.fold <= self.folds
