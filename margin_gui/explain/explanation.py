"""What a model supplies to explain its fits. A part that it leaves out is not shown, or is refused by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from margin_gui.core.scene import Options
from margin_gui.explain.maths.classes import Place
from margin_gui.explain.maths.point import LossRule, Subject
from margin_gui.explain.maths.writing import Entry, Section, worked
from margin_gui.explain.script import Recipe
from margin_gui.models.multiclass import MulticlassFit
from margin_gui.models.result import Fit


class Working(NamedTuple):
    """A model's own sections of the Maths page."""

    problem: Sequence[Section] = ()  # what must be known before one place is worked through
    answer: Sequence[Section] = ()  # after it: the fit as a whole


class JointExplanation(NamedTuple):
    """Of one model for many classes. The strings that its parts get are the classes' names."""

    place: Callable[[MulticlassFit, Place, Sequence[str]], list[Entry]]  # the scores and the probabilities there
    working: Callable[[MulticlassFit, Sequence[str]], Working] = lambda fit, names: Working()
    problem: Callable[[Options, bool], tuple[str, ...]] | None = None  # told of weights; None is the model's own
    latex: Callable[[MulticlassFit], list[str]] | None = None  # the score of each fitted class
    recipe: Callable[[MulticlassFit], Recipe] | None = None


@dataclass(frozen=True)
class Explanation:
    # How f comes about at one place. For a model that ignores labels, this is all that is said of the place.
    score: Callable[[Fit, Subject], list[Entry]] = lambda fit, subject: [worked("f", "", subject.f)]
    loss: LossRule | None = None
    # Gets the fit in focus, which may be your line, then the solver's fit and the place that is worked through.
    working: Callable[[Fit, Fit | None, Subject | None], Working] = lambda fit, best, subject: Working()
    curve_latex: Callable[[Fit], str] | None = None  # f = the fit's threshold; a straight boundary writes itself
    recipe: Callable[[Fit], Recipe] | None = None  # the same fit with scikit-learn
    dual: Callable[[Fit], list[Section]] | None = None  # from the Lagrangian on, for a solver's fit with α
    weighting: tuple[str, str] | None = None  # the piece of `Model.problem` that weights change, and what it becomes
    first_plot: str = "output"  # that the Plots page opens with
    joint: JointExplanation | None = None  # machines need none: the parts above explain each
