"""The way from a Lagrangian to its dual and the KKT conditions, in five steps that every kind of SVM fills in."""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import tr
from margin_gui.explain.maths.expression import Expression, Printer
from margin_gui.explain.maths.writing import Entry, Equality, Section, summed, worked

_MOST_VECTORS = 3  # four would make ten terms
_CLOSED_GAP = 1e-9  # as a share of the primal


class Check(NamedTuple):
    """One of the KKT conditions."""

    rule: str
    holds: bool
    evidence: str = ""  # the scene's numbers, such as "min γ̂ = 1"


def derivation(
    lagrangian: Sequence[Entry],
    derivatives: Sequence[Entry],
    dual: Sequence[Entry],
    kkt: Sequence[Entry],
    gap: Sequence[Entry],
) -> list[Section]:
    steps = (
        (tr("The Lagrangian"), lagrangian),
        (tr("Set its derivatives to zero"), derivatives),
        (tr("Put them back in: the dual"), dual),
        (tr("The KKT conditions"), kkt),
        (tr("The primal and the dual meet"), gap),
    )
    return [Section(f"{number}. {title}", entries) for number, (title, entries) in enumerate(steps, 1)]


def kkt_entries(stationarity: Check, primal: Check, dual: Check, slackness: Check) -> list[Entry]:
    named = (
        (tr("Stationarity"), stationarity),
        (tr("Primal feasibility"), primal),
        (tr("Dual feasibility"), dual),
        (tr("Complementary slackness"), slackness),
    )
    entries: list[Entry] = []
    for name, check in named:
        entries += [name, Equality("✓" if check.holds else "✗", check.rule, check.evidence)]
    return entries


def gap_entries(primal: float, dual: float, size: float = 0.0) -> list[Entry]:
    """`size` is that of the terms, where they can be far larger than the primal, and their rounding with them."""
    gap = primal - dual if abs(primal - dual) > _CLOSED_GAP * max(abs(primal), size) else 0.0
    return [worked(tr("duality gap"), "", gap, lambda n: n(primal) - n(dual), remark="" if gap else tr("optimal"))]


def double_sum(name: str, rule: str, coefficients: Floats, gram: Callable[[], Floats], total: float) -> list[Entry]:
    """Σ Σ aᵢaⱼKᵢⱼ, term by term for a few vectors. Each pair is written once, and doubled."""
    if not 0 < len(coefficients) <= _MOST_VECTORS:
        return [worked(name, rule, total)]
    K, pairs = gram(), list(combinations_with_replacement(range(len(coefficients)), 2))

    def terms(n: Printer) -> list[Expression]:
        products = [n(coefficients[i]) * n(coefficients[j]) * n(K[i, j]) for i, j in pairs]
        return [term if i == j else n(2) * term for term, (i, j) in zip(products, pairs, strict=True)]

    return summed(name, rule, total, terms, ["i = j" if i == j else "i ≠ j" for i, j in pairs])
