"""Everything that `fit` works out for a scene, whichever way it is then printed."""

from __future__ import annotations

from dataclasses import dataclass

from margin_gui.core.i18n import tr
from margin_gui.core.scene import Pin, Scene
from margin_gui.core.steps import finish
from margin_gui.files.tables.selection import all_but
from margin_gui.models.fitting import assess, solve
from margin_gui.models.registry import describe
from margin_gui.models.result import Fit


@dataclass(frozen=True)
class SceneFits:
    scene: Scene
    fit: Fit
    line: Fit | None  # your line, as the model judges it
    pins: list[tuple[str, Fit]]  # each with its label

    @staticmethod
    def of(scene: Scene) -> SceneFits:
        def pinned(pin: Pin) -> tuple[str, Fit]:
            if pin.line:
                return pin.label or tr("Your line"), assess(scene.points, pin.choice, pin.line)
            return pin.label or describe(pin.choice), finish(solve(scene.points, pin.choice))

        fit = finish(solve(scene.points, scene.choice))
        line = assess(scene.points, scene.choice, scene.line) if scene.line else None
        return SceneFits(scene, fit, line, [pinned(pin) for pin in scene.pins])

    @property
    def classes(self) -> tuple[str, str]:
        """What +1 and −1 stand for."""
        positive, negative = self.scene.names.positive, self.scene.names.negative
        return positive or "+1", "the rest" if negative == all_but(positive) else negative or "-1"
