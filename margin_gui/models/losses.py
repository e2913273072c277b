"""The sigmoid, its inverse, and the loss of a point as a function of its functional margin γ̂. None overflows."""

import math

import numpy as np

from margin_gui.core.arrays import Floats


def exponential(f: float) -> float:
    """e^f, the odds, and ∞ where that is too large for a float."""
    try:
        return math.exp(f)
    except OverflowError:
        return math.inf


def sigmoid(f: Floats) -> Floats:
    """σ(f) = 1 / (1 + e^−f)."""
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-f))


def softmax(scores: Floats) -> Floats:
    """e^score over its sum, along the first axis."""
    powers = np.exp(scores - scores.max(axis=0))
    return powers / powers.sum(axis=0)


def log_softmax(scores: Floats) -> Floats:
    return scores - np.logaddexp.reduce(scores, axis=0)


def logit(p: Floats) -> Floats:
    """log(p / (1 − p)), the inverse of σ: −∞ at 0 and ∞ at 1."""
    with np.errstate(divide="ignore"):
        return np.log(p) - np.log1p(-p)


def hinge_loss(margins: Floats) -> Floats:
    """max(0, 1 − γ̂), the slack ξ."""
    return np.maximum(1 - margins, 0.0)


def log_loss(margins: Floats) -> Floats:
    """log(1 + e^−γ̂), which is the cross-entropy −[t log p + (1 − t) log(1 − p)]."""
    return np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0.0)


def zero_one_loss(margins: Floats) -> Floats:
    """1 where γ̂ ≤ 0, else 0."""
    return np.heaviside(-margins, 1.0)


def squared_sigmoid_loss(margins: Floats) -> Floats:
    """(t − p)², which is σ(−γ̂)²."""
    return sigmoid(-margins) ** 2


def perceptron_loss(margins: Floats) -> Floats:
    """max(0, −γ̂)."""
    return np.maximum(-margins, 0.0) + 0.0
