"""One parameter run from end to end: a stage for each value."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import short
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import Steps
from margin_gui.figures.answer import Answer, Question, answer
from margin_gui.figures.stage import Stage
from margin_gui.models.model import Parameter
from margin_gui.models.registry import MODELS, resolved

FRAMES_PER_DECADE = 4
_FEWEST_FRAMES = 6
_MOST_POINTS_KEPT = 4_000_000  # over all the frames, each of which holds a few numbers for every point


def sweepable(choice: ModelChoice) -> list[Parameter]:
    options = resolved(choice).options
    return [p for p in MODELS[choice.name].parameters if p.logarithmic and p.applies(options)]


def sweep_frames(stage: Stage, parameter: str) -> Steps[list[Stage]]:
    """The solver's answers over the range of the parameter's slider. Very many points get fewer frames."""
    scene = replace(stage.scene, line=None)
    swept = next((each for each in sweepable(scene.choice) if each.name == parameter), None)
    if swept is None:
        raise InputError(tr("{model} has no {name} to sweep.", model=tr(stage.model.title), name=parameter))
    if stage.concealed:
        raise InputError(tr("The solver’s answers are hidden during a challenge."))
    if not scene.points.has_both_classes:
        raise InputError(tr("A sweep needs points of both classes."))
    low, high = swept.slider
    count = round(FRAMES_PER_DECADE * math.log10(high / low)) + 1
    count = min(count, max(_FEWEST_FRAMES, _MOST_POINTS_KEPT // len(scene.points)))

    frames: list[Stage] = []
    frame = replace(stage, outdated=False, playback=None, pointer=None)
    for value in (float(f"{exact:.2g}") for exact in np.geomspace(low, high, count)):
        scene = replace(scene, choice=scene.choice.with_options(**{parameter: value}))
        found = yield from _reporting(answer(Question.of(scene, None), frame.answer), len(frames) / count)
        if found.refusal:
            raise InputError(found.refusal)
        frame = replace(frame, scene=scene, answer=found, caption=value_caption(swept, value))
        frames.append(frame)
    return frames


def value_caption(parameter: Parameter, value: float) -> str:
    return f"{tr(parameter.symbol)} = {short(value)}"


def _reporting(steps: Steps[Answer], share: float) -> Steps[Answer]:
    """The same work, reporting the progress of the whole sweep and not its own."""
    while True:
        yield share
        try:
            next(steps)
        except StopIteration as end:
            found: Answer = end.value
            return found


def swept_values(frames: Sequence[Stage]) -> tuple[Parameter, list[float]]:
    first, last = frames[0].scene.choice, frames[-1].scene.choice
    swept = next(p for p in sweepable(first) if first.options.get(p.name) != last.options.get(p.name))
    return swept, [frame.scene.choice.options[swept.name] for frame in frames]
