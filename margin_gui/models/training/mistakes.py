"""The perceptron's own updates, each with its numbers."""

from itertools import islice

from margin_gui.core.line import Line
from margin_gui.core.points import Points
from margin_gui.core.separation import Sides, shortest_bridge
from margin_gui.core.steps import finish
from margin_gui.core.words import translatable
from margin_gui.models.losses import perceptron_loss
from margin_gui.models.perceptron import NEVER_ENDS, TOO_SLOW, updates
from margin_gui.models.result import Status
from margin_gui.models.training.records import MAX_STEPS, Ending, Move, PerceptronUpdate, Run, Settings

ALL_RIGHT = Ending(Status.OPTIMAL, translatable("Every point is on its own side, so nothing is left to update."))


def perceptron(points: Points, C: float, rate: float, settings: Settings) -> Run:
    def scored(line: Line) -> float:
        return float(perceptron_loss(points.y * line.decision(points.X)).sum())

    line = settings.start
    yield Move(line, scored(line))
    if finish(shortest_bridge(Sides.of(points))) is None:
        return Ending(Status.NOT_SEPARABLE, NEVER_ENDS)
    mistakes = updates(points, line, rate)
    for row, w1, w2, b in islice(mistakes, MAX_STEPS):
        update, line = PerceptronUpdate(rate, line.at(points.X[row])), Line(w1, w2, b)
        yield Move(line, scored(line), (row,), update)
    return Ending(Status.STOPPED, TOO_SLOW) if next(mistakes, None) else ALL_RIGHT
