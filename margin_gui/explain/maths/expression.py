"""Arithmetic that carries its own text, so that what is printed and what it comes to cannot differ.

In the text, ^{…} is a superscript.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from margin_gui.core.numbers import MINUS, as_fraction, plain, short
from margin_gui.models.losses import exponential, log_loss

DIGITS = 4
_LONGEST_DECIMAL = 6  # digits; 23.456 reads better than 2932/125
_LARGEST_DENOMINATOR = 200  # 1.27 says more than 710/559
_SURE_DIGITS = 10  # with more, a number that was rounded could pass for exact


class Binding(IntEnum):
    """How well a piece holds together without brackets."""

    SUM = 0
    QUOTIENT = 1
    PRODUCT = 2
    WHOLE = 3


@dataclass(frozen=True, eq=False)
class Expression:
    text: str
    value: Any  # of the text: a Fraction while that is exact, else a float; for a vector, an array of them
    faithful: bool = True  # none of its numbers was rounded for print
    binding: Binding = Binding.WHOLE

    def __add__(self, other: Expression) -> Expression:
        return self._joined(other, f"{self.text} {other.signed}", self.value + other.value, Binding.SUM)

    def __sub__(self, other: Expression) -> Expression:
        text = f"{self.text} {MINUS} {other._held(Binding.QUOTIENT)}"
        return self._joined(other, text, self.value - other.value, Binding.SUM)

    def __mul__(self, other: Expression) -> Expression:
        text = f"{self._leading}·{other._held(Binding.PRODUCT)}"
        return self._joined(other, text, self.value * other.value, Binding.PRODUCT)

    def __truediv__(self, other: Expression) -> Expression:
        text = f"{self._leading}/{other._held(Binding.WHOLE)}"
        return self._joined(other, text, self.value / other.value, Binding.QUOTIENT)

    def __neg__(self) -> Expression:
        if self.text.startswith(MINUS) and self.binding > Binding.SUM:
            return replace(self, text=self.text[1:], value=-self.value)
        return replace(self, text=MINUS + self._held(Binding.QUOTIENT) if self.value else self.text, value=-self.value)

    @property
    def signed(self) -> str:
        """As a later term of a sum."""
        return f"{MINUS} {self.text[1:]}" if self.text.startswith(MINUS) else f"+ {self.text}"

    def squared(self) -> Expression:
        return self._becomes(self._held(Binding.WHOLE) + "²", self.value**2)

    def root(self) -> Expression:
        root = math.sqrt(self.value)
        simple = as_fraction(root)
        return self._becomes("√" + self._held(Binding.WHOLE), simple if simple and simple**2 == self.value else root)

    def exp(self) -> Expression:
        return self._becomes(f"e^{{{self.text}}}", exponential(self.value) if self.value else Fraction(1))

    def log(self) -> Expression:
        value = Fraction(0) if self.value == 1 else math.log(self.value)
        return self._becomes(f"log {self._held(Binding.WHOLE)}", value)

    def softplus(self) -> Expression:
        return self._becomes(f"log(1 + {self.exp().text})", float(log_loss(np.array(-float(self.value)))))

    def at_least_zero(self) -> Expression:
        return self._becomes(f"max(0, {self.text})", max(Fraction(0), self.value))

    @property
    def _leading(self) -> str:
        """As a first factor, whose sign needs no brackets."""
        if self.text.startswith(MINUS) and self.binding > Binding.SUM:
            return MINUS + (-self)._held(Binding.PRODUCT)
        return self._held(Binding.PRODUCT)

    def _held(self, least: Binding) -> str:
        return f"({self.text})" if self.binding < least or self.text.startswith(MINUS) else self.text

    def _becomes(self, text: str, value: Any) -> Expression:
        return Expression(text, value, self.faithful)

    def _joined(self, other: Expression, text: str, value: Any, binding: Binding) -> Expression:
        return Expression(text, value, self.faithful and other.faithful, binding)


Printer = Callable[[Any], Expression]
ONE, HALF = Expression("1", Fraction(1)), Expression("½", Fraction(1, 2))


def printed(value: Any, digits: int = DIGITS) -> Expression:
    """A finite number or vector: exactly if it is a short decimal or a simple fraction, and else to `digits`."""
    if isinstance(value, (np.ndarray, tuple)):
        parts = [_number(float(part), digits) for part in value]
        text, values = ", ".join(part.text for part in parts), np.array([part.value for part in parts], object)
        return Expression(f"({text})", values, all(part.faithful for part in parts))
    return _number(float(value), digits)


def normal_density(x: Expression, mean: Expression, variance: Expression) -> Expression:
    value = math.exp(-((x.value - mean.value) ** 2) / (2 * variance.value)) / math.sqrt(math.tau * variance.value)
    faithful = x.faithful and mean.faithful and variance.faithful
    return Expression(f"N({x.text}; {mean.text}, {variance.text})", value, faithful)


@lru_cache(maxsize=512)
def _number(value: float, digits: int) -> Expression:
    longest = max(digits, _LONGEST_DECIMAL)
    faithful = value.is_integer() and abs(value) < 1e7
    faithful = faithful or math.isclose(float(f"{value:.{min(longest, _SURE_DIGITS)}g}"), value, rel_tol=1e-13)
    if not faithful and (fraction := as_fraction(value)) and 1 < fraction.denominator <= _LARGEST_DENOMINATOR:
        return Expression(str(fraction).replace("-", MINUS), fraction, True, Binding.QUOTIENT)
    decimal = short(value, longest if faithful else digits)
    text = re.sub(r"e(.+)", r"×10^{\1}", decimal)
    return Expression(text, Fraction(plain(decimal)), faithful, Binding.WHOLE if text == decimal else Binding.PRODUCT)
