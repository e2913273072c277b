"""The place that is worked through: the one selected point, or the probe."""

from __future__ import annotations

import math
from typing import NamedTuple

from margin_gui.core.i18n import tr
from margin_gui.explain.maths.expression import printed
from margin_gui.explain.maths.writing import point_name
from margin_gui.figures.marks.primitives import Spot
from margin_gui.figures.stage import Stage
from margin_gui.models.result import Fit


class Subject(NamedTuple):
    x: Spot
    y: float  # a probe counts as +1
    f: float
    row: int | None = None  # None for the probe

    @staticmethod
    def of(stage: Stage, fit: Fit) -> Subject | None:
        if len(stage.selection) != 1:
            probe = stage.subject
            return Subject(probe, 1.0, f) if probe and math.isfinite(f := float(fit.decision([probe])[0])) else None
        if fit.f is None or fit.n != len(stage.scene.points):
            return None
        # In a drag the fit can be a moment behind, so the place is the fit's too.
        row = int(stage.selection[0])
        x1, x2 = fit.points.X[row].tolist()
        return Subject((x1, x2), float(fit.points.y[row]), float(fit.f[row]), row)

    @property
    def margin(self) -> float:
        return self.y * self.f

    @property
    def title(self) -> str:
        place = printed(self.x).text
        if self.row is None:
            return tr("The probe at {place}", place=place)
        return tr("Point {name} at {place}, y = {y}", name=point_name(self.row), place=place, y=class_name(self.y))


def class_name(y: float) -> str:
    return "+1" if y > 0 else "−1"
