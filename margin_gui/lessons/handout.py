"""What a handout says and shows of each step. This is the slow part, and needs no Qt."""

from dataclasses import replace
from typing import NamedTuple

from margin_gui.core.steps import Steps
from margin_gui.figures.canvas.picture import picture, picture_viewport, solved
from margin_gui.figures.canvas.pointer import selection_symbol
from margin_gui.figures.marks.primitives import Figure, PaintLayer, Symbols
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.figures.stage import Stage
from margin_gui.lessons.lesson import Lesson, Step
from margin_gui.lessons.quantities import filled

PICTURE_SIZE, PLOT_SIZE = (500, 400), (900, 320)
_POINT_RADIUS = 5


class HandoutStep(NamedTuple):
    title: str
    text: str
    task: str
    hint: str
    answer: str
    picture: Figure
    plot: Figure | None


def sections(lesson: Lesson, answers: bool = False) -> Steps[list[HandoutStep]]:
    """The tasks' hints and answers are left empty unless `answers` asks for them."""
    found: list[HandoutStep] = []
    for step in lesson.steps:
        work = _section(step, answers)
        try:
            while True:
                next(work)
                yield len(found) / len(lesson.steps)
        except StopIteration as end:
            found.append(end.value)
    return found


def _section(step: Step, answers: bool) -> Steps[HandoutStep]:
    setup, task = step.setup, step.task
    stage = yield from solved((yield from setup.staged()), *PICTURE_SIZE)
    plot = None
    if setup.page == "plots":
        plot = PLOTS[setup.panel.plot].draw(stage, *PLOT_SIZE, setup.panel)
    asked = filled(task.text, stage, setup.panel) if task else ""
    hint = answer = ""
    if task and answers:
        hint = filled(task.hint, stage, setup.panel)
    if task and task.solution and answers:
        solution = step.solution
        answer = filled(task.done, (yield from solution.staged()), solution.panel)
    yield None
    return HandoutStep(
        step.title, filled(step.text, stage, setup.panel), asked, hint, answer, _step_picture(stage), plot
    )


def _step_picture(stage: Stage) -> Figure:
    """An export leaves the selection out, but a step's text speaks of it."""
    figure, points = picture(stage, *PICTURE_SIZE), stage.scene.points
    viewport = picture_viewport(stage.view, points, *PICTURE_SIZE)
    rings = Symbols(viewport.spots(points.X[stage.selection]), selection_symbol(stage.theme.accent, _POINT_RADIUS))
    return replace(figure, layers=[*figure.layers, PaintLayer([rings], viewport.area)])
