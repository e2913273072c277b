"""From the panel's choices to a run of training, and from its steps to what the figures and films show."""

from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, ModelChoice
from margin_gui.core.steps import Steps
from margin_gui.figures.panel_settings import TrainingChoices
from margin_gui.figures.stage import Playback, Stage
from margin_gui.models.model import Model, Parameter
from margin_gui.models.result import Status
from margin_gui.models.training import LOSS, MAX_STEPS, RATE, SEED, Ending, Method, Recording, Settings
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
MOST_FRAMES = 80
_MOST_WORK = 100_000_000  # steps times points
_TRAIL = 3  # earlier lines
_CUT_SHORT = Ending(Status.STOPPED, translatable("With this many points, a figure follows only the first steps."))


class Plan(NamedTuple):
    """All that a run depends on: equal plans give equal runs."""

    points: Points
    choice: ModelChoice
    method: Method
    settings: Settings

    @classmethod
    def of(cls, stage: Stage, chosen: TrainingChoices) -> Self:
        """Choices that the model or the method has no use for are passed over, because they outlive a switch."""
        scene, model = (stage.two_class or stage).scene, stage.model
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


class NothingSeparates(InputError):
    """The run ends before its first step."""


def training_frames(stage: Stage, choices: TrainingChoices) -> Steps[list[Stage]]:
    """What cannot be trained raises `InputError`."""
    recording = Plan.of(stage, choices).record()
    yield from recording.advance(min(MAX_STEPS, _MOST_WORK // len(stage.scene.points)))
    is_hopeless = recording.ending is not None and recording.ending.status is Status.NOT_SEPARABLE
    if is_hopeless and not recording.last:
        raise NothingSeparates(
            tr("No line separates these points, so there is no training to show. Use the soft margin.")
        )
    frames = []
    for number in _spread(recording.last):
        playback, caption = playback_of(recording, number), tr("Step {number}", number=f"{number:,}")
        if is_hopeless and number == recording.last:
            caption = tr("Step {number}: it will never settle", number=f"{number:,}")
        if number == recording.last and not recording.ending and playback.curves:
            playback = replace(playback, curves=playback.curves._replace(ending=recording.with_shortfall(_CUT_SHORT)))
        playback = replace(playback, trail=playback.trail[-_TRAIL:])
        frames.append(replace(stage, playback=playback, caption=caption, pointer=None))
        yield None
    return frames


def distractions(model: Model) -> frozenset[Layer]:
    """The layers that leap about from step to step, and hide what the line is doing."""
    measures = frozenset({Layer.MARGINS, Layer.GAP, Layer.DISTANCES, Layer.SLACK})
    return measures if Layer.SUPPORT in model.layers else measures | {Layer.SUPPORT}


def _spread(last: int) -> list[int]:
    """Every step at first, where the line moves most, and then ever longer strides up to the last."""
    if last < MOST_FRAMES:
        return list(range(last + 1))
    skipped = np.geomspace(1, last - MOST_FRAMES + 2, MOST_FRAMES).round().astype(int) - 1
    strides = np.sort(1 + np.diff(skipped))  # rounding leaves them out of order
    return [0, *strides.cumsum().tolist()]
