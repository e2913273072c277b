"""The perceptron: the loss that its updates lower."""

from margin_gui.core.i18n import tr
from margin_gui.explain.explanation import Explanation, Working
from margin_gui.explain.maths.margins import margin_section, training_margins
from margin_gui.explain.maths.point import LossRule, Subject, line_score
from margin_gui.explain.maths.writing import Entry, Section, worked
from margin_gui.explain.script import FIT, UNCENTRED, Recipe
from margin_gui.models.result import Fit

_FITTING = f"""\
# Once no point is wrong, further passes change nothing.
for passes in (10, 100, 1_000, 10_000, 100_000, 1_000_000):
    model = Perceptron(shuffle=False, tol=None, max_iter=passes)
    {FIT}
    if (y * model.decision_function(X))[train].min() > 0:
        break"""
_VERDICT = """\
for name, scores in (("scikit-learn", f), ("Margin", margin_f)):
    print(name, "separated the points." if (y * scores)[train].min() > 0 else "stopped before it separated the points.")
"""


def _working(fit: Fit, best: Fit | None, subject: Subject | None) -> Working:
    entries: list[Entry] = [worked("Σ ℓᵢ", "Σ max(0, −γ̂ᵢ)", fit.objective)]
    if (training_margins(fit) == 0).any():
        entries.append(tr("A point with γ̂ = 0 adds no loss, but the perceptron still corrects it."))
    return Working(answer=[Section(tr("The objective"), entries), margin_section(fit)])


EXPLANATION = Explanation(
    line_score,
    LossRule("max(0, −γ̂)", lambda margin: (-margin).at_least_zero()),
    _working,
    recipe=lambda fit: Recipe("linear_model", "Perceptron", _FITTING, UNCENTRED, verdict=_VERDICT),
    first_plot="loss",
)
