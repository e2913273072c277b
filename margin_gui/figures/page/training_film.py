"""A run of training as the frames of a film."""

from dataclasses import replace

import numpy as np

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.scene import Layer
from margin_gui.core.steps import Steps
from margin_gui.figures.panel_settings import TrainingChoices
from margin_gui.figures.stage import Stage
from margin_gui.figures.training_run import Plan, playback_of
from margin_gui.models.model import Model
from margin_gui.models.result import Status
from margin_gui.models.training import MAX_STEPS, Ending

MOST_FRAMES = 80
_MOST_WORK = 100_000_000  # steps times points
_TRAIL = 3  # earlier lines
_CUT_SHORT = Ending(Status.STOPPED, translatable("With this many points, a figure follows only the first steps."))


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
