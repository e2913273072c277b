"""The perceptron's own updates, each with its numbers."""

from itertools import islice

import numpy as np

from margin_gui.core.geometry.separation import Sides, shortest_bridge
from margin_gui.core.i18n import translatable
from margin_gui.core.line import Line
from margin_gui.core.points import Points
from margin_gui.core.steps import finish
from margin_gui.models.perceptron import NEVER_ENDS, TOO_SLOW
from margin_gui.models.result import Status
from margin_gui.models.training.records import MAX_STEPS, Ending, Move, PerceptronUpdate, Run, Settings
from margin_gui.solvers.linear.rosenblatt import updates

HOPELESS_UPDATES = 60  # on points that no line separates: enough to see that the line never settles
ALL_RIGHT = Ending(Status.OPTIMAL, translatable("Every point is on its own side, so nothing is left to update."))


def perceptron(points: Points, C: float, rate: float, settings: Settings) -> Run:
    """It is scored by its errors. Its own loss is 0 at w = 0, and shrinks with ‖w‖ however wrong the line is."""

    def errors(line: Line) -> float:
        return float(np.count_nonzero((line.decision(points.X) >= 0) != (points.y > 0)))

    line = settings.start
    yield Move(line, errors(line))
    if finish(shortest_bridge(Sides.of(points))) is None:
        limit, unfinished = HOPELESS_UPDATES, Ending(Status.NOT_SEPARABLE, NEVER_ENDS)
    else:
        limit, unfinished = MAX_STEPS, Ending(Status.STOPPED, TOO_SLOW, blames_units=True)
    mistakes = updates(points.X, points.y, line, rate)
    for row, w1, w2, b in islice(mistakes, limit):
        update, line = PerceptronUpdate(rate, line.at(points.X[row])), Line(w1, w2, b)
        yield Move(line, errors(line), (row,), update)
    return unfinished if next(mistakes, None) else ALL_RIGHT
