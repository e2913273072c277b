"""Every training method. A model's `trainers` names those that suit it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from margin_gui.core.i18n import translatable
from margin_gui.core.points import MAX_POINTS, Points
from margin_gui.core.scene import ModelChoice
from margin_gui.models.model import Parameter
from margin_gui.models.registry import resolved
from margin_gui.models.training import descent, smo
from margin_gui.models.training.records import Run, Settings
from margin_gui.models.training.surface import LOSSES

SPEED = Parameter(
    "speed",
    translatable("Speed"),
    translatable("Steps a second."),
    default=4.0,
    limits=(0.1, 10_000),
    slider=(0.5, 2000),
    logarithmic=True,
)
RATE = Parameter(
    "rate",
    translatable("Rate η"),
    translatable("The length of each step. Too small a rate crawls, and too large a rate overshoots."),
    default=descent.USUAL_RATE,
    limits=(1e-40, 1e6),
    slider=(1e-4, 100),
    logarithmic=True,
)
LOSS = Parameter(
    "loss",
    translatable("Loss"),
    translatable("What training makes smaller."),
    default=Settings.loss,
    choices=tuple((name, loss.title) for name, loss in LOSSES.items()),
)
SEED = Parameter(
    "seed",
    translatable("Seed"),
    translatable("Decides the order in which the points are taken."),
    default=Settings.seed,
    limits=(0, 2**32 - 1),
    slider=(0, 100),
    whole=True,
)


@dataclass(frozen=True)
class Method:
    name: str
    title: str  # translatable
    run: Callable[[Points, float, float, Settings], Run]  # gets the training points, C and the rate
    settings: tuple[str, ...]  # the fields of `Settings` that it reads
    safe_rate: Callable[[Points, float], float] = lambda points, C: 1.0
    loss_title: str = ""  # what `TrainingStep.loss` is, unless `Settings.loss` chooses that; translatable
    max_points: int = MAX_POINTS

    def default_rate(self, points: Points, choice: ModelChoice) -> float:
        """A rate at which the method cannot diverge on these points."""
        return self.safe_rate(points.training, resolved(choice).options.get("C", math.inf))


_DESCENT = ("rate", "loss", "start")
METHODS = {
    method.name: method
    for method in (
        Method("batch", translatable("Batch gradient descent"), descent.batch, _DESCENT, descent.batch_rate),
        Method(
            "single", translatable("Single-point updates"), descent.single, (*_DESCENT, "seed"), descent.single_rate
        ),
        Method("newton", translatable("Newton's method"), descent.newton, _DESCENT),
        Method(
            "perceptron",
            translatable("Perceptron"),
            descent.perceptron,
            ("rate", "start"),
            loss_title=translatable("Errors"),
        ),
        Method("smo", translatable("SMO"), smo.smo, (), loss_title="½‖w‖² − Σα", max_points=20_000),
    )
}
