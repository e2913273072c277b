"""Every model. Options that name no model choose the first that has them all."""

from dataclasses import replace
from typing import Any

import numpy as np

from margin_gui.core.errors import InputError, excerpt
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.numbers import short
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice
from margin_gui.models import bayes
from margin_gui.models.kernel import kernel_svm, nu, one_class, svr
from margin_gui.models.linear import hard, logistic, perceptron, soft
from margin_gui.models.model import GROUPS, Model, Parameter, one_of

MODELS: dict[str, Model] = {}
PARAMETERS: dict[str, Parameter] = {}


def add_model(model: Model) -> None:
    MODELS[model.name] = model
    PARAMETERS.update({parameter.name: parameter for parameter in model.parameters})


for module in (hard, soft, logistic, kernel_svm, perceptron, bayes, nu, one_class, svr):
    add_model(module.MODEL)


def grouped_models() -> dict[str, list[Model]]:
    """By the translatable titles of their groups."""
    return {group: [model for model in MODELS.values() if model.group == group] for group in GROUPS}


STRATEGIES = {
    "ovo": translatable("One against one"),
    "ovr": translatable("One against the rest"),
    "softmax": translatable("Softmax"),
}


def choose(name: str, /, **options: Any) -> ModelChoice:
    """Checks a model's name and options. Another model's options are allowed, and have no effect."""
    one_of("model", MODELS, name)
    for key in options:
        if key not in PARAMETERS:
            known = ", ".join(PARAMETERS)
            raise InputError(tr("“{key}” is no option. Choose from: {choices}.", key=excerpt(key, 40), choices=known))
    return ModelChoice(name, {key: PARAMETERS[key].checked(value) for key, value in options.items()})


def resolved(choice: ModelChoice) -> ModelChoice:
    """The choice with exactly its model's options, defaults filled in."""
    parameters = MODELS[choice.name].parameters
    return ModelChoice(
        choice.name, {p.name: choice.options.get(p.name, p.default) for p in parameters}, choice.multiclass
    )


def with_strategy(choice: ModelChoice, multiclass: str) -> ModelChoice:
    """Checks that the model has this way with many classes. Empty is its usual one."""
    if multiclass != "" and one_of("multiclass", STRATEGIES, multiclass) not in MODELS[choice.name].strategies:
        owners = ", ".join(name for name, model in MODELS.items() if multiclass in model.strategies)
        message = translatable("The model {model} has no option {key}. Leave it out, or choose from: {choices}.")
        raise InputError(tr(message, model=choice.name, key=f"multiclass={multiclass}", choices=owners))
    return replace(choice, multiclass=multiclass)


def strategy(choice: ModelChoice) -> str:
    """How many classes are fitted: one of `STRATEGIES`, or empty for a model that takes them as they come."""
    own = MODELS[choice.name].strategies
    return choice.multiclass if choice.multiclass in own else next(iter(own), "")


def has_enough_points(points: Points, choice: ModelChoice) -> bool:
    """A classifier needs training points of two classes, and a model without labels needs one point."""
    return int(np.count_nonzero(points.class_sizes)) >= (2 if MODELS[choice.name].uses_labels else 1)


def uses_weights(choice: ModelChoice) -> bool:
    return MODELS[choice.name].uses_weights(resolved(choice).options)


def weights_note(points: Points, choice: ModelChoice) -> str:
    """What to tell a user whose weights have no effect, or else nothing."""
    if points.class_weight and not MODELS[choice.name].uses_labels:
        return tr("This model ignores the labels, and so the weights of the classes too.")
    if not points.is_weighted or uses_weights(choice):
        return ""
    return tr("This model has no use for weights: it counts every point alike. A soft margin with a finite C has.")


def describe(choice: ModelChoice) -> str:
    """Such as "Soft-margin SVM, C = 10"."""
    return ", ".join([tr(MODELS[choice.name].title), *describe_options(choice)])


def describe_options(choice: ModelChoice) -> list[str]:
    model, options = MODELS[choice.name], resolved(choice).options
    parts = []
    for parameter in model.parameters:
        value = options[parameter.name]
        if parameter.choices:
            parts.append(tr(dict(parameter.choices)[value]))
        elif parameter.applies(options):
            parts.append(f"{tr(parameter.symbol)} = {value if isinstance(value, str) else short(value, 3)}")
    return parts
