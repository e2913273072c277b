"""Each model's explanation, by the model's name."""

from margin_gui.explain.by_model import (
    kernel_svm,
    linear_svm,
    logistic_regression,
    naive_bayes,
    nu_svm,
    one_class_svm,
    perceptron_rule,
    regression,
)
from margin_gui.explain.explanation import Explanation
from margin_gui.models.model import Model
from margin_gui.models.registry import add_model

EXPLANATIONS: dict[str, Explanation] = {
    "hard": linear_svm.HARD,
    "soft": linear_svm.SOFT,
    "logistic": logistic_regression.EXPLANATION,
    "kernel": kernel_svm.EXPLANATION,
    "perceptron": perceptron_rule.EXPLANATION,
    "bayes": naive_bayes.EXPLANATION,
    "nu": nu_svm.EXPLANATION,
    "one-class": one_class_svm.EXPLANATION,
    "svr": regression.EXPLANATION,
}


def register(model: Model, explanation: Explanation) -> None:
    """Adds a model from outside the package. Call it before the window or the command line starts."""
    add_model(model)
    EXPLANATIONS[model.name] = explanation
