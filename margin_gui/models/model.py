"""What a model declares. Controls, flags and file checks derive from this, and never ask for a model by name."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

from margin_gui.core.arrays import Floats
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.numbers import parse_number, short
from margin_gui.core.points import MAX_POINTS, Points
from margin_gui.core.scene import Layer, Options
from margin_gui.core.steps import Steps
from margin_gui.models.result import Fit, Joint
from margin_gui.solvers.kernel.gram import Tables

# The groups of the model list.
LINEAR_SVMS, KERNEL_SVMS = translatable("Linear SVMs"), translatable("SVMs with kernels")
WITHOUT_LABELS, OTHER_CLASSIFIERS = translatable("Without labels"), translatable("Other classifiers")
GROUPS = (LINEAR_SVMS, KERNEL_SVMS, OTHER_CLASSIFIERS, WITHOUT_LABELS)


class WarmStart(NamedTuple):
    """What earlier fits of the same points hand on. It saves time, and does not change the answer."""

    alpha: Floats  # a guess for each point
    tables: Tables | None = None  # where kernel values may be kept for the next fit


def one_of(name: str, choices: Collection[str], value: object) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(tr("{name} must be one of: {choices}.", name=name, choices=", ".join(choices)))
    return value


@dataclass(frozen=True)
class Parameter:
    name: str  # the keyword, the flag and the key in files
    symbol: str  # what the screen calls it; translatable
    hint: str  # translatable
    default: float | str
    limits: tuple[float, float] = (-math.inf, math.inf)
    slider: tuple[float, float] = (0, 1)
    logarithmic: bool = False
    decimals: int = 1  # that a slider gives, unless it is logarithmic
    whole: bool = False
    infinity_label: str = ""  # translatable; what ∞ means here, where ∞ is allowed
    word: str = ""  # allowed in place of a number, which the points then decide
    choices: tuple[tuple[str, str], ...] = ()  # each value with its translatable title
    applies: Callable[[Options], bool] = lambda options: True  # degree, say, is for one kernel alone

    def checked(self, value: Any) -> Any:
        """The value in its proper type. Text is read as it would be typed."""
        if self.choices:
            return one_of(self.name, dict(self.choices), value)
        if self.word and isinstance(value, str) and value.strip() == self.word:
            return self.word
        number = parse_number(value) if isinstance(value, str) else value
        low, high = self.limits
        if isinstance(number, Real) and not isinstance(number, bool):
            if self.infinity_label and number == math.inf:
                return math.inf
            if not (number < low or not number <= high or (self.whole and number % 1)):
                return math.floor(number) if self.whole else float(number)
        message = (
            translatable("{name} must be a whole number from {low} to {high}.")
            if self.whole
            else translatable("{name} must be a number from {low} to {high}.")
        )
        refusal = tr(message, name=self.name, low=short(low), high=short(high))
        other = self.word or ("inf" if self.infinity_label else "")
        raise InputError(f"{refusal} {tr('It may also be {word}.', word=other)}" if other else refusal)


def penalty(infinity_label: str) -> Parameter:
    """C, which several models share."""
    hint = translatable("The price of a badly placed point. A larger C follows the points more closely.")
    return Parameter("C", "C", hint, 1.0, (1e-12, 1e12), (1e-4, 1e6), logarithmic=True, infinity_label=infinity_label)


@dataclass(frozen=True)
class Model:
    name: str
    title: str  # translatable
    # Gets training points of both classes, and a checked value for each parameter.
    solve: Callable[[Points, Options], Steps[Fit]]
    parameters: tuple[Parameter, ...] = ()
    max_points: int = MAX_POINTS
    # The same as `solve`, with a head start.
    solve_from: Callable[[Points, Options, WarmStart], Steps[Fit]] | None = None
    group: str = OTHER_CLASSIFIERS

    uses_labels: bool = True  # else `solve` gets one point or more, all of one class, and returns an `UnlabelledFit`
    uses_weights: Callable[[Options], bool] = lambda options: False  # then `solve` gets no point of weight 0
    strategies: tuple[str, ...] = ("ovo", "ovr")  # its ways with many classes, the usual one first
    # One model of all the classes that have points. It serves softmax, and a model with no strategies.
    solve_jointly: Callable[[Points, Options], Steps[Joint]] | None = None

    straight: bool = False  # its classifier is a `Line`, so your line can compete with it
    has_probability: bool = False  # f is the log-odds of +1
    scored_by_margin: bool = False  # your line is; else by the objective

    layers: tuple[Layer, ...] = ()  # what the canvas draws of its fit, besides the boundary, the sides and the errors
    key_numbers: tuple[str, ...] = ("accuracy",)  # of a classifier: at most two of `figures.readout.KEY_NUMBERS`
    own_plots: tuple[str, ...] = ()  # the plots that only some models have

    loss: Callable[[Floats], Floats] | None = None  # of each point, from its γ̂
    # From the training points' γ̂ and weights, and ‖w‖.
    objective: Callable[[Floats, Floats, float, Options], float] | None = None
    # The bound on a point's share in its class's mean weighted by α, for each unit of weight. It reduces the hulls.
    most_share: Callable[[Fit], float] | None = None
    problem: Callable[[Options], tuple[str, ...]] = lambda options: ()  # what it solves, as lines of LaTeX
    trainers: tuple[str, ...] = ()  # the methods of `training` that can be stepped through, the usual one first
