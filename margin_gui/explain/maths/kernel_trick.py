"""A feature space of three dimensions: the plane in it, and K(x, x′) both with and without φ."""

from functools import reduce
from operator import add

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.core.i18n import tr
from margin_gui.explain.maths.expression import Expression, Printer
from margin_gui.explain.maths.writing import Entry, Equality, Section, point_name, worked
from margin_gui.models.kernel.kernel_svm import lift_of
from margin_gui.models.result import Fit
from margin_gui.solvers.kernel.solution import KernelClassifier

_RULES = {"bowl": "x·x′ + ‖x‖²‖x′‖²", "saddle": "x·x′ + (x₁x₁′)(x₂x₂′)", "poly": "(γ x·x′)²"}


def lift_sections(fit: Fit) -> list[Section]:
    lift = lift_of(fit.options)
    if lift is None or not isinstance(fit.classifier, KernelClassifier):
        return []
    w, b = lift.plane(fit.classifier)
    w[np.abs(w) * np.abs(lift.phi(fit.points.X)).max(axis=0) <= fit.classifier.rounding] = 0
    entries: list[Entry] = [Equality("φ(x)", f"= ({', '.join(lift.names)})"), Equality("f", "= w·φ(x) + b")]
    return [Section(tr("The plane in feature space"), [*entries, worked("w", "Σ αᵢyᵢφ(xᵢ)", w), worked("b", "", b)])]


def trick_sections(fit: Fit, selection: Rows, hints: bool = True) -> list[Section]:
    """For the two selected points. Support vectors stand in for any that are missing."""
    lift = lift_of(fit.options)
    if lift is None or fit.n < 2:
        return []
    chosen = [row for row in selection[:2].tolist() if row < fit.n]
    stand_ins = [] if fit.support is None else fit.support[:2].tolist()
    first, second, *_ = dict.fromkeys([*chosen, *stand_ins, 0, 1])
    x, z = fit.points.X[[first, second]]
    phi_x, phi_z, kernel = lift.phi(x), lift.phi(z), fit.options["kernel"]
    value, rule = lift.product(x, z), f"({', '.join(lift.names)})"

    def directly(n: Printer) -> Expression:
        if kernel == "poly":
            return (n(lift.gamma) * _dot(n, x, z)).squared()
        return _dot(n, x, z) + (n(x @ x) * n(z @ z) if kernel == "bowl" else n(x[0] * z[0]) * n(x[1] * z[1]))

    entries: list[Entry] = [
        worked("x", "", x, remark=point_name(first)),
        worked("x′", "", z, remark=point_name(second)),
        tr("Lift both points, and take the inner product up there:"),
        worked("φ(x)", rule, phi_x),
        worked("φ(x′)", "", phi_z),
        worked("K", "φ(x)·φ(x′)", value, lambda n: _dot(n, phi_x, phi_z)),
        tr("Or stay in the plane, and never form φ:"),
        worked("K", _RULES[kernel], value, directly),
    ]
    advice = [] if len(selection) == 2 or not hints else [tr("Shift-click two points to work it out for them.")]
    return [Section(tr("The kernel trick"), [*entries, *advice])]


def _dot(n: Printer, a: Floats, b: Floats) -> Expression:
    return reduce(add, (n(left) * n(right) for left, right in zip(a, b, strict=True)))
