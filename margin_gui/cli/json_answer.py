"""The answer of `fit` as strict JSON. docs/command-line.md lists the keys."""

import math
from typing import Any

import numpy as np

from margin_gui.cli.scene_fits import SceneFits
from margin_gui.files.scenes.scene_record import options_record
from margin_gui.models.perceptron import TOO_SLOW, radius_and_margin
from margin_gui.models.result import Fit


def as_json(answer: SceneFits) -> dict[str, Any]:
    points, (positive, negative) = answer.scene.points, answer.classes
    result = _whole_fit(answer.fit) | {"n": len(points), "positive": positive, "negative": negative}
    if points.any_held_out:
        result["held_out"] = np.flatnonzero(points.held_out).tolist()
    if answer.line:
        result["line"] = _numbers(answer.line)
    if answer.pins:
        result["pins"] = [{"label": label} | _whole_fit(fit) for label, fit in answer.pins]
    return result


def _whole_fit(fit: Fit) -> dict[str, Any]:
    heading: dict[str, Any] = {
        "status": fit.status.value,
        "model": fit.choice.name,
        "options": options_record(fit.choice),
    }
    if fit.reason == TOO_SLOW:
        radius, margin = radius_and_margin(fit.points.training)
        heading["update_bound"] = {"R": radius, "gamma": margin, "updates": (radius / margin) ** 2}
    return heading | ({"reason": fit.reason} if fit.reason else {}) | _numbers(fit)


def _numbers(fit: Fit) -> dict[str, Any]:
    """What the model or the status does not have is left out. What it has, but is undefined here, is null."""
    names = ("w", "b", "objective", "f", "alpha", "support", "touching", "b_interval")
    result = {name: _plain(value) for name in names if (value := getattr(fit, name)) is not None}
    if fit.alpha is not None:
        result |= {"at_bound": _plain(fit.at_bound), "alpha_is_unique": bool(fit.alpha_is_unique)}
    if measured := fit.measured:
        margins = ("functional_margin",) if measured.norm is None else ("functional_margin", "margin", "gap")
        result |= {name: _plain(getattr(measured, name)) for name in (*margins, "errors")}
        if fit.points.any_held_out:
            for name, held_out in (("training", False), ("test", True)):
                counts = measured.confusion(held_out)
                result[name] = {"n": sum(counts), "accuracy": counts.accuracy, **counts._asdict()}
    return result


def _plain(value: Any) -> Any:
    """Python's own numbers and lists, with no −0, and null for what JSON cannot hold."""
    array = np.asarray(value)
    if array.dtype.kind != "f":
        return array.tolist()
    if np.isfinite(array).all():
        return (array + 0.0).tolist()
    return [number if math.isfinite(number) else None for number in array.tolist()] if array.ndim else None
