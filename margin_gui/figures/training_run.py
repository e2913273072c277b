"""From the panel's choices to a run of training, and from one of its steps to what the figures show."""

from typing import Any, NamedTuple, Self

import numpy as np

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice
from margin_gui.figures.panel_settings import TrainingChoices
from margin_gui.figures.stage import Playback, Stage
from margin_gui.models.model import Parameter
from margin_gui.models.training import LOSS, RATE, SEED, Method, Recording, Settings
from margin_gui.models.training.recording import checked_method
from margin_gui.models.training.records import ZERO

START = Parameter(
    "start",
    translatable("Start from"),
    translatable("The line that training begins with."),
    default="zero",
    choices=(("zero", translatable("From zero")), ("line", translatable("From your line"))),
)
_MOST_CURVE_STEPS = 400


class Plan(NamedTuple):
    """All that a run depends on: equal plans give equal runs."""

    points: Points
    choice: ModelChoice
    method: Method
    settings: Settings

    @classmethod
    def of(cls, stage: Stage, chosen: TrainingChoices) -> Self:
        """Choices that the model or the method has no use for are passed over, because they outlive a switch."""
        scene, model = stage.scene, stage.model
        if stage.concealed:
            raise InputError(tr("Training would give the answer away, so it waits until the answer is revealed."))
        method = checked_method(scene.points, model, chosen.method if chosen.method in model.trainers else "")

        def value(parameter: Parameter, usual: object) -> Any:
            given = getattr(chosen, parameter.name) if parameter.name in method.settings else None
            return usual if given is None else parameter.checked(given)

        start = scene.line if scene.line and value(START, START.default) == "line" else ZERO
        rate = value(RATE, method.default_rate(scene.points, scene.choice))
        settings = Settings(rate, value(LOSS, LOSS.default), start, value(SEED, SEED.default))
        return cls(scene.points, scene.choice, method, settings)

    def record(self) -> Recording:
        return Recording(self.points, self.choice, self.method.name, self.settings)


def playback_of(recording: Recording, number: int) -> Playback:
    step = recording.step(number)
    curves = recording.curves(step.number, _MOST_CURVE_STEPS)
    return Playback(
        line=step.after,
        caption=tr("step {number}", number=f"{step.number:,}"),
        trail=tuple(recording.trail(step.number)),
        used=np.array(step.rows, np.intp),
        alpha=recording.alpha(step.number),
        path=np.roll(curves.theta, -1, axis=1),
        curves=curves,
        loss_title=recording.loss_title,
    )
