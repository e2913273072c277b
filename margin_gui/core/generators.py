"""Seeded synthetic data, a few units across, so that the default C and γ suit it."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.points import Points, check_class_count, check_count

Random: TypeAlias = "np.random.Generator"  # in quotes, so that np.random loads on first use

MIN_SIZE = 2
_DECIMALS = 3  # few enough to check a sum by hand
_ACROSS_AND_ALONG = np.array([[0.8, 0.6], [-0.6, 0.8]])  # the axes of the straight boundaries


@dataclass(frozen=True)
class Generator:
    id: str
    title: str  # translatable
    place: Callable[[Floats, float, Random], Floats]  # from the labels and the noise, a position for each label
    size: int
    noise: float
    balance: float = 0.5  # the share of class +1
    classes: int = 2


def _slanted(across: Floats, along: Floats) -> Floats:
    return np.column_stack([across, along]) @ _ACROSS_AND_ALONG


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blurred(X: Floats, deviation: float, random: Random) -> Floats:
    return X + random.normal(0, deviation, X.shape)


def _spread(y: Floats, random: Random) -> Floats:
    """Numbers from 0 to 1 that cover that range evenly within each class, so that a curve has no holes."""
    shares = np.empty(len(y))
    for label in np.unique(y)[::-1]:
        count = np.count_nonzero(y == label)
        shares[y == label] = (random.permutation(count) + random.random(count)) / count
    return shares


def _separable(y: Floats, noise: float, random: Random) -> Floats:
    # Noise narrows the empty band between the classes, and never closes it.
    distance = 1.0 - 0.9 * noise + random.rayleigh(0.5 + 0.6 * noise, len(y))
    return _slanted(y * distance, random.normal(0, 1.2, len(y)))


def _clouds(y: Floats, noise: float, random: Random) -> Floats:
    return _blurred(_slanted(1.3 * y, 0 * y), 0.2 + 1.6 * noise, random)


def _outlier(y: Floats, noise: float, random: Random) -> Floats:
    X = _separable(y, noise, random)
    # Just short of the other class: a line still separates them, but only a poor one.
    nearest_negative = (X[y < 0] @ _ACROSS_AND_ALONG[0]).max()
    X[np.flatnonzero(y > 0)[-1]] = np.array([nearest_negative + 0.15, 0.5]) @ _ACROSS_AND_ALONG
    return X


def _xor(y: Floats, noise: float, random: Random) -> Floats:
    side = np.where(_spread(y, random) < 0.5, -1.5, 1.5)
    return _blurred(np.column_stack([side, -y * side]), 1.5 * noise, random)


def _moons(y: Floats, noise: float, random: Random) -> Floats:
    arc = _polar(2 * y, math.pi * _spread(y, random))
    return _blurred(arc - np.outer(y, [1.0, 0.5]), noise, random)


def _circles(y: Floats, noise: float, random: Random) -> Floats:
    return _blurred(_polar(np.where(y > 0, 1.2, 3.0), math.tau * _spread(y, random)), noise, random)


def _spirals(y: Floats, noise: float, random: Random) -> Floats:
    # The square root spaces the points evenly along an arm, whose outer turns are the longer.
    angle = 3 * math.pi * np.sqrt(0.02 + 0.98 * _spread(y, random))
    return _blurred(_polar(0.55 * y * angle, angle), noise, random)


def _blobs(y: Floats, noise: float, random: Random) -> Floats:
    count = y.max() + 1
    return _blurred(_polar(np.full(len(y), 1 + count / 3), math.tau * (y / count + 0.25)), 0.2 + 1.6 * noise, random)


def _stripes(y: Floats, noise: float, random: Random) -> Floats:
    # No line parts a middle class from all the rest, though one parts it from each.
    return _slanted(2 * y - y.max() + random.normal(0, 0.1 + noise, len(y)), random.normal(0, 1.2, len(y)))


def _pinwheel(y: Floats, noise: float, random: Random) -> Floats:
    radius = 0.6 + 3 * _spread(y, random)
    return _blurred(_polar(radius, math.tau * y / (y.max() + 1) + 0.8 * radius), noise, random)


GENERATORS: dict[str, Generator] = {
    generator.id: generator
    for generator in (
        Generator("separable", translatable("Separable"), _separable, size=40, noise=0.3),
        Generator("overlapping", translatable("Overlapping"), _clouds, size=80, noise=0.5),
        Generator("outlier", translatable("One outlier"), _outlier, size=40, noise=0.1),
        Generator("unbalanced", translatable("Unbalanced"), _clouds, size=100, noise=0.45, balance=0.1),
        Generator("xor", translatable("XOR"), _xor, size=80, noise=0.35),
        Generator("moons", translatable("Moons"), _moons, size=100, noise=0.25),
        Generator("circles", translatable("Circles"), _circles, size=100, noise=0.25),
        Generator("spirals", translatable("Spirals"), _spirals, size=200, noise=0.15),
    )
}
# Their `place` gets the classes' numbers.
MANY_CLASS_GENERATORS: dict[str, Generator] = {
    generator.id: generator
    for generator in (
        Generator("blobs", translatable("Blobs"), _blobs, size=90, noise=0.35, classes=3),
        Generator("stripes", translatable("Stripes"), _stripes, size=90, noise=0.25, classes=3),
        Generator("pinwheel", translatable("Pinwheel"), _pinwheel, size=160, noise=0.2, classes=4),
    )
}
ALL_GENERATORS = GENERATORS | MANY_CLASS_GENERATORS


def generate(
    id: str,
    size: int | None = None,
    noise: float | None = None,
    balance: float | None = None,
    seed: int = 0,
    classes: int | None = None,
) -> Points:
    """`size` points, of which the share `balance` is +1, with at least one of each class. None takes the default.

    The shapes for many classes take a number of `classes` in place of a balance, and make them equally large.
    """
    if id not in ALL_GENERATORS:
        raise InputError(tr("{name} must be one of: {choices}.", name="generator", choices=", ".join(ALL_GENERATORS)))
    generator, is_many = ALL_GENERATORS[id], id in MANY_CLASS_GENERATORS
    if (balance if is_many else classes) is not None:
        raise InputError(tr("A balance is for the two-class shapes, and a number of classes for the others."))
    size = generator.size if size is None else size
    noise = generator.noise if noise is None else noise
    balance = generator.balance if balance is None else balance
    check_count(size)
    if size < MIN_SIZE or seed < 0 or not (0 <= noise <= 1 and 0 <= balance <= 1):
        raise InputError(tr("The size must be at least 2, the seed at least 0, and noise and balance from 0 to 1."))

    random = np.random.default_rng(seed)
    if is_many:
        count = generator.classes if classes is None else classes
        check_class_count(count)
        y = (random.permutation(size) % count).astype(float)
        X = generator.place(y, noise, random).round(_DECIMALS) + 0.0
        return Points.of(X, y if count > 2 else 2 * y - 1, class_count=count)
    positives = min(max(round(balance * size), 1), size - 1)
    y = np.where(random.permutation(size) < positives, 1.0, -1.0)
    return Points.of(generator.place(y, noise, random).round(_DECIMALS) + 0.0, y)
