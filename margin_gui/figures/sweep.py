"""A sweep as a film: a stage for each value of one parameter."""

from collections.abc import Sequence
from dataclasses import replace

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import short
from margin_gui.core.steps import Steps, at_progress
from margin_gui.figures.answer import Question, answer
from margin_gui.figures.stage import Stage
from margin_gui.figures.study import Reading, Sweep, require_classes, sweepable, swept_values
from margin_gui.models.model import Parameter


def sweep_frames(stage: Stage, parameter: str) -> Steps[list[Stage]]:
    scene = replace(stage.scene, line=None)
    swept = next((each for each in sweepable(scene.choice) if each.name == parameter), None)
    if not stage.model.uses_labels:
        raise InputError(tr("A sweep counts errors, and {model} ignores labels.", model=tr(stage.model.title)))
    if swept is None:
        raise InputError(tr("{model} has no {name} to sweep.", model=tr(stage.model.title), name=parameter))
    if stage.concealed:
        raise InputError(tr("The solver’s answers are hidden during a challenge."))
    require_classes(scene.points)

    values = swept_values(swept, scene.points)
    frames: list[Stage] = []
    frame = replace(stage, outdated=False, playback=None, pointer=None, fold=None)
    for value in values:
        scene = replace(scene, choice=scene.choice.with_options(**{parameter: value}))
        found = yield from at_progress(answer(Question.of(scene, None), frame.answer), len(frames) / len(values))
        if found.refusal:
            raise InputError(found.refusal)
        frame = replace(frame, scene=scene, answer=found, caption=value_caption(swept, value))
        frames.append(frame)
    return frames


def value_caption(parameter: Parameter, value: float) -> str:
    return f"{tr(parameter.symbol)} = {short(value, 3)}"


def sweep_of(frames: Sequence[Stage]) -> Sweep:
    first, last = frames[0].scene.choice, frames[-1].scene.choice
    swept = next(p for p in sweepable(first) if first.options.get(p.name) != last.options.get(p.name))
    values = [frame.scene.choice.options[swept.name] for frame in frames]
    return Sweep(swept, values, [Reading.of(frame.solved) for frame in frames])
