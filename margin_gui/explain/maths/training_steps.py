"""A step of training, written out with its numbers. The first line of each says in words what the step does."""

import math
from collections.abc import Iterable

from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import plural, tr
from margin_gui.core.numbers import short
from margin_gui.figures.training_run import Plan
from margin_gui.models.registry import resolved, uses_weights
from margin_gui.models.training.records import GradientUpdate, NewtonUpdate, PairUpdate, PerceptronUpdate, TrainingStep

_THETA = "θ = (b, w₁, w₂)"
_ERRORS = {"cross_entropy": "(t − p)", "squared_error": "2(t − p)p(1 − p)"}


def write_step(plan: Plan, step: TrainingStep) -> list[str]:
    match step.update:
        case GradientUpdate():
            return _gradient(plan, step, step.update)
        case NewtonUpdate():
            return _newton(plan, step, step.update)
        case PerceptronUpdate():
            return _perceptron(plan, step, step.update)
        case PairUpdate():
            return _pair(plan, step, step.update)
    start = f"w = {_list(step.after.w)},  b = {short(step.after.b)}"
    return [tr("The start"), start if "start" in plan.method.settings else f"α = 0,  {start}"]


def _gradient(plan: Plan, step: TrainingStep, update: GradientUpdate) -> list[str]:
    error, pull, before = _ERRORS[plan.settings.loss], _list(update.pull), step.before
    weights = plan.points.training.weights if plan.points.is_weighted else None
    if step.rows:
        row = step.rows[0]
        target = int(plan.points.y[row] > 0)
        lines = [
            tr("One point pulls on {theta}", theta=_THETA),
            f"x = {_list(plan.points.X[row])},  t = {target},  f = {short(update.f)},  p = σ(f) = {short(update.p)}",
        ]
        if weights is not None:
            error = f"(s/s̄){error}"
            lines[-1] += f",  s/s̄ = {short(plan.points.weights[row] / weights.mean())}"
        lines.append(f"g = {error}(1, x) = {short(update.error)}·{_list([1, *plan.points.X[row]])} = {pull}")
    else:
        count = len(plan.points.training)
        lines = [
            plural("{n} point pulls on {theta}", "All {n} points pull on {theta}", count, theta=_THETA),
            f"g = (1/m) Σ {'' if weights is None else 's'}{error}(1, x) = {pull}",
        ]
    if weights is not None and (update.decay or not step.rows):
        lines[-1] += f",  m = Σ s = {short(weights.sum())}"
    if update.decay:
        lines.append(f"r = (0, w)/(Cm) = {_list([0, *(update.decay * before.w)])}")
        pull = _list([update.pull[0], *(update.pull[1:] - update.decay * before.w)])
    rule = "θ + η(g − r)" if update.decay else "θ + ηg"
    return [*lines, f"θ ← {rule}", f"   = {_theta(before)} + {short(update.rate)}·{pull}", f"   = {_theta(step.after)}"]


def _newton(plan: Plan, step: TrainingStep, update: NewtonUpdate) -> list[str]:
    if update.gauss_newton:
        headline = tr("The loss curves down here, so H keeps only its upward part")
    else:
        headline = tr("The curvature H steers {theta}", theta=_THETA)
    factor = short(update.rate) + ("" if update.damping == 1 else f"·{short(update.damping)}")
    rule = "θ + ηd" if update.damping == 1 else f"θ + η·{short(update.damping)}·d"
    is_penalised = math.isfinite(resolved(plan.choice).options["C"])
    name, meaning = ("F", ",  F = J + ‖w‖²/(2Cm)") if is_penalised else ("J", "")
    if plan.points.is_weighted:
        meaning += ",  J = Σ sℓ/m,  m = Σ s"
    return [
        headline,
        f"∇{name} = {_list(update.gradient)}{meaning}",
        f"H = [{', '.join(_list(row, 3) for row in update.hessian)}]",
        f"d = −H⁻¹∇{name} = {_list(update.direction)}",
        f"θ ← {rule} = {_theta(step.before)} + {factor}·d",
        f"θ = {_theta(step.after)}",
    ]


def _perceptron(plan: Plan, step: TrainingStep, update: PerceptronUpdate) -> list[str]:
    x, y = plan.points.X[step.rows[0]], plan.points.y[step.rows[0]]
    push = short(update.rate) + ("·1" if y > 0 else "·(−1)")
    return [
        tr("This point is not on its own side"),
        f"x = {_list(x)},  y = {short(y)},  y f = {short(y * update.f)} ≤ 0",
        f"w ← w + ηyx = {_list(step.before.w)} + {push}·{_list(x)} = {_list(step.after.w)}",
        f"b ← b + ηy = {short(step.before.b)} + {push} = {short(step.after.b)}",
    ]


def _pair(plan: Plan, step: TrainingStep, update: PairUpdate) -> list[str]:
    lines = [tr("A pair of points trades α")]
    for index, row, error in zip("ᵢⱼ", step.rows, update.errors, strict=True):
        x, y = _list(plan.points.X[row]), short(plan.points.y[row])
        lines.append(f"x{index} = {x},  y{index} = {y},  E{index} = f − y = {short(error)}")
    first, second = update.errors
    quotient = f"δ = (Eⱼ − Eᵢ)/‖xᵢ − xⱼ‖² = {short(second - first)}/{short(update.curvature)}"
    if update.clipped:
        bounds = "0 ≤ α ≤ sC" if plan.points.is_weighted and uses_weights(plan.choice) else "0 ≤ α ≤ C"
        lines.append(
            tr("{quotient}, cut to {delta} by {bounds}", quotient=quotient, delta=short(update.delta), bounds=bounds)
        )
    else:
        lines.append(f"{quotient} = {short(update.delta)}")
    i, j = (f"{short(old)} → {short(new)}" for old, new in zip(update.alpha_before, update.alpha_after, strict=True))
    lines.append(f"αᵢ + yᵢδ: {i},   αⱼ − yⱼδ: {j}")
    return [*lines, f"w ← w + δ(xᵢ − xⱼ) = {_list(step.after.w)},  b = {short(step.after.b)}"]


def _list(values: Iterable[float], digits: int = 4) -> str:
    return f"({', '.join(short(float(value), digits) for value in values)})"


def _theta(line: Line) -> str:
    return _list([line.b, line.w1, line.w2])
