"""Everything that a figure or a panel is drawn from, as one frozen value."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache

import numpy as np

from margin_gui.core.arrays import NO_ROWS, Floats, Rows
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Machine, Points
from margin_gui.core.scene import EXTRA_LAYERS, MAX_PINS, Layer, Scene, View
from margin_gui.figures.answer import Answer
from margin_gui.figures.marks.primitives import Rect, Spot
from margin_gui.figures.marks.theme import LIGHT, Theme
from margin_gui.figures.marks.viewport import framed
from margin_gui.figures.study import Fold, Study
from margin_gui.models.fitting import assess
from margin_gui.models.model import Model
from margin_gui.models.multiclass import AnyFit, MulticlassFit, machines_of
from margin_gui.models.multipliers import fit_of_alpha, obstacle
from margin_gui.models.registry import MODELS, strategy
from margin_gui.models.result import Fit
from margin_gui.models.training import Curves

LAYER_TITLES = {
    Layer.GRID: translatable("Grid"),
    Layer.SIDES: translatable("The two sides"),
    Layer.BOUNDARY: translatable("Boundary"),
    Layer.NORMAL: translatable("Normal w"),
    Layer.MARGINS: translatable("L1, L2 and the band"),
    Layer.GAP: translatable("Gap"),
    Layer.DISTANCES: translatable("Distance to each class"),
    Layer.SUPPORT: translatable("Support vectors"),
    Layer.SLACK: translatable("Slack"),
    Layer.ERRORS: translatable("Misclassified points"),
    Layer.REGION: translatable("The region"),
    Layer.OUTLIERS: translatable("Outliers"),
    Layer.TUBE: translatable("The ε tube"),
    Layer.PROBABILITY: translatable("Probability map"),
    Layer.ELLIPSES: translatable("Class ellipses"),
    Layer.HULLS: translatable("Convex hulls"),
    Layer.ALPHA: translatable("Your α"),
    Layer.OPTIMUM: translatable("Solver’s line behind yours"),
    Layer.PINS: translatable("Pinned results"),
    Layer.LEGEND: translatable("Legend"),
    Layer.VECTORS: translatable("w, x and their angle"),
    Layer.NUMBERS: translatable("The points’ numbers"),
    Layer.SCALE: translatable("‖w‖ and the levels of f"),
}
_OF_EVERY_MODEL = {Layer.GRID, Layer.SIDES, Layer.BOUNDARY, Layer.ERRORS, Layer.HULLS, Layer.PINS, Layer.LEGEND}
_OF_EVERY_MODEL |= {Layer.NUMBERS}
_OF_CLASSIFIERS = {Layer.SIDES, Layer.ERRORS, Layer.HULLS}
_AMONG_MANY = {Layer.SUPPORT, Layer.PROBABILITY, Layer.ELLIPSES}
_OF_YOUR_LINE = {Layer.NORMAL, Layer.MARGINS, Layer.GAP, Layer.DISTANCES, Layer.SUPPORT, Layer.OPTIMUM, *EXTRA_LAYERS}

_assess = lru_cache(maxsize=1)(assess)
_fit_of_alpha = lru_cache(maxsize=1)(fit_of_alpha)
_at_threshold = lru_cache(maxsize=2 + MAX_PINS)(
    Fit.at_threshold
)  # the same object each time, for the caches that know it


def applies(layer: Layer, model: Model) -> bool:
    if not model.uses_labels and layer in _OF_CLASSIFIERS:
        return False
    return layer in _OF_EVERY_MODEL or layer in model.layers or (model.straight and layer in _OF_YOUR_LINE)


@dataclass(frozen=True, eq=False)
class Playback:
    """A step of training. While one is shown, its line stands in for yours."""

    line: Line
    caption: str  # the line's name in the legend, such as "step 12"
    trail: tuple[Line, ...] = ()  # earlier lines, the oldest first
    used: Rows = field(default_factory=lambda: NO_ROWS)  # the points that this step looked at
    alpha: Floats | None = None
    path: Floats | None = None  # (k, 3): w₁, w₂ and b from the start until now, thinned, for the loss landscape
    curves: Curves | None = None  # the loss and ‖w‖ until now
    loss_title: str = ""  # what that loss is; translatable


class Part(Enum):
    """What a press can grab."""

    POINT = auto()
    LINE = auto()
    HANDLE = auto()
    PROBE = auto()
    NOTE = auto()  # its words, or the tail of a bare arrow
    SHAFT = auto()
    TIP = auto()
    LABEL = auto()  # an automatic one, or an entry of the legend


@dataclass(frozen=True)
class Target:
    part: Part
    index: int = 0  # a point's row, or which handle or note
    name: str = ""  # a label's

    @property
    def owner(self) -> int | str | None:
        """That of its grip, if it is part of a note or a label."""
        if self.part is Part.LABEL:
            return self.name
        return self.index if self.part in (Part.NOTE, Part.SHAFT, Part.TIP) else None


@dataclass(frozen=True, eq=False)
class Pointer:
    """What only the screen shows. An export has none."""

    target: Target | None = None
    handles: tuple[Spot, Spot] | None = None  # where in the plane the last drag left them
    box: Rect | None = None  # a selection being drawn
    brush: tuple[Spot, float] | None = None  # centre and radius
    caret: Spot | None = None  # the keyboard's place in the plane
    resting: Points | None = None  # the points as they were before the selection was picked up
    chosen: Target | None = None  # the note or label that the keys act on
    writing: Part | None = None  # whether a note or a label is being typed


@dataclass(frozen=True, eq=False)
class Stage:
    scene: Scene
    view: View = field(default_factory=View)
    answer: Answer | None = None  # during a drag it can be a moment behind; each fit names its own points
    theme: Theme = LIGHT
    outdated: bool = False  # the answer is more than a moment behind
    selection: Rows = field(default_factory=lambda: NO_ROWS)
    playback: Playback | None = None
    concealed: bool = False  # a challenge hides the optimum everywhere
    explaining: bool = False  # the Maths panel is open, and the canvas projects the selected point
    key_numbers: bool = False  # written on the canvas, for presenting
    caption: str = ""  # written on the canvas, such as "C = 10" during a sweep
    pointer: Pointer | None = None
    study: Study | None = None  # the last sweep or search, which may be of an earlier scene
    fold: Fold | None = None
    whole: Stage | None = None  # of a machine's stage: the one with all the classes

    @property
    def model(self) -> Model:
        return MODELS[self.scene.choice.name]

    def as_drawn(self, points: Points) -> Points:
        """To a model that ignores labels, all points look alike."""
        return points if self.model.uses_labels else points.unlabelled

    def offers(self, layer: Layer) -> bool:
        """Whether switching this layer on would draw anything."""
        if not self.two_class:
            way = strategy(self.scene.choice)
            if layer is Layer.NORMAL:
                return way == "softmax"
            if layer is Layer.PROBABILITY and way == "ovo":
                return False
            return layer in _OF_EVERY_MODEL or (layer in _AMONG_MANY and layer in self.model.layers)
        return applies(layer, self.model)

    def shows(self, layer: Layer) -> bool:
        return layer not in self.view.hidden and self.offers(layer)

    @property
    def solved(self) -> AnyFit | None:
        """`best` or `many`, whichever there is."""
        return self.best or self.many

    @cached_property
    def best(self) -> Fit | None:
        """The solver's fit of two classes, at the scene's threshold."""
        fit = self._answered
        return self.at_threshold(fit) if isinstance(fit, Fit) else None

    @property
    def many(self) -> MulticlassFit | None:
        """The solver's fit of more than two classes."""
        fit = self._answered
        return fit if isinstance(fit, MulticlassFit) else None

    @property
    def _answered(self) -> AnyFit | None:
        """None if it is concealed, out of date, or of another model or other classes."""
        if self.answer is None or self.concealed or self.outdated:
            return None
        fit = self.answer.fit
        has_these_classes = fit.points.class_count == self.scene.points.class_count
        return fit if has_these_classes and fit.choice.name == self.scene.choice.name else None

    def at_threshold(self, fit: Fit) -> Fit:
        return _at_threshold(fit, self.scene.threshold) if self.scene.threshold else fit

    @cached_property
    def machine(self) -> Machine | None:
        """The selected one, if the scene has it."""
        machine = self.view.machine
        return machine if machine and machine in machines_of(self.scene.points, self.scene.choice) else None

    @property
    def two_class(self) -> Stage | None:
        """What two-class code works on: this stage, or the selected machine's, or with many classes and none, None."""
        return self._of_machine if self.scene.points.has_many_classes and self.model.uses_labels else self

    @cached_property
    def _of_machine(self) -> Stage | None:
        if (machine := self.machine) is None:
            return None
        rows = self.scene.points.machine_rows(machine)
        return replace(
            self,
            scene=self.scene.machine(machine),
            view=replace(framed(self.view, self.scene.points), machine=None),
            answer=self.answer and self.answer.of_machine(machine),
            theme=self.theme.of_machine(machine),
            selection=np.searchsorted(rows, self.selection[np.isin(self.selection, rows)]),
            pointer=self.pointer and replace(self.pointer, resting=None),
            whole=self,
        )

    def whole_rows(self, rows: Rows) -> Rows:
        """Where these rows are in the scene that is edited, which for a machine is the whole one."""
        whole = self.whole
        return whole.scene.points.machine_rows(whole.machine)[rows] if whole and whole.machine else rows

    @cached_property
    def yours(self) -> Fit | None:
        """Your line, or the training step's, measured on the present points."""
        line = self.playback.line if self.playback else self.scene.line
        if line is None or not self.model.straight or self.scene.points.has_many_classes:
            return None
        return self.at_threshold(_assess(self.scene.points, self.scene.choice, line))

    @cached_property
    def of_alpha(self) -> Fit | None:
        """Your α and the line that they make. It is never the one in focus."""
        if self.scene.alpha is None or self.concealed or obstacle(self.scene):
            return None
        return _fit_of_alpha(self.scene)

    @property
    def shows_alpha(self) -> bool:
        return self.of_alpha is not None and self.shows(Layer.ALPHA) and not self.playback

    @property
    def focus(self) -> Fit | None:
        """The one that the canvas and the panels explain: yours if there is one, else the solver's."""
        return self.yours or self.best

    @property
    def line(self) -> Line | None:
        """The line that the user can drag."""
        line = self.focus.line if self.focus and self.model.straight else None
        return line if line and line.exists else None

    @property
    def subject(self) -> Spot | None:
        """The place whose arithmetic is written out: the one selected point, or else the probe."""
        if len(self.selection) == 1:
            x1, x2 = self.scene.points.X[self.selection[0]].tolist()
            return x1, x2
        return self.view.probe

    @property
    def projected(self) -> Spot | None:
        """The subject, if the canvas is to drop a perpendicular from it to the line."""
        is_wanted = self.explaining or self.subject == self.view.probe
        return self.subject if is_wanted and self.shows(Layer.NORMAL) else None
