"""The challenge's puzzles, and the short codes that name them.

A puzzle is built around its answer in whole tenths, from `random.Random.random` alone, whose sequence Python
guarantees. No solver and no numpy generator has a say, so a code means the same points on every machine.
"""

import math
import random
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import plain
from margin_gui.core.points import Points
from margin_gui.core.scene import Bounds, Document, ModelChoice, Scene, View

Pair: TypeAlias = tuple[int, int]

# No vowels and no look-alikes. Its length is prime, so the check sign catches any one slip or swap.
_SIGNS = "23456789CDFHJKMNPQRTVWX"
_LOOK_ALIKES = str.maketrans("BSZGIL", "852611", " -–—")
_SEED_SIGNS = 3
SEEDS = len(_SIGNS) ** _SEED_SIGNS

_TENTHS = 10
_WIDTH, _HEIGHT = 130, 80
_SPACING = 6  # between any two points, so that each can be clicked
_DECOY_DEPTH = 3


class Level(NamedTuple):
    """Lengths are in tenths."""

    size: int
    margin: int  # roughly
    three_supports: float  # the chance of a third support vector
    clearance: int  # of every other point, beyond L1 or L2
    decoys: int  # points with hardly more than that clearance
    lopsided: bool = False  # the classes lie at opposite ends of the line, so their centres mislead


LEVELS = {
    1: Level(8, 13, 0.0, 9, 0),
    2: Level(12, 11, 0.5, 6, 1),
    3: Level(18, 9, 0.7, 4, 2),
    4: Level(26, 7, 0.7, 3, 4, lopsided=True),
    5: Level(36, 5, 0.8, 2, 6, lopsided=True),
}


@dataclass(frozen=True)
class Code:
    level: int
    seed: int

    def __str__(self) -> str:
        digits = [self.seed // len(_SIGNS) ** place % len(_SIGNS) for place in range(_SEED_SIGNS)]
        check = -sum(weight * digit for weight, digit in enumerate([self.level, *digits], 2)) % len(_SIGNS)
        return f"{self.level}-" + "".join(_SIGNS[digit] for digit in [*digits, check])

    @classmethod
    def read(cls, text: str) -> Self:
        """Case, spaces and the dash do not matter."""
        typed = plain(text).upper().translate(_LOOK_ALIKES)
        if len(typed) != _SEED_SIGNS + 2 or typed[0] not in map(str, LEVELS):
            example = Code(2, 5000)
            raise InputError(
                tr("A code is a level from 1 to {last} and four signs, such as {code}.", last=len(LEVELS), code=example)
            )
        code = cls(int(typed[0]), sum(_SIGNS.find(sign) * len(_SIGNS) ** at for at, sign in enumerate(typed[1:-1])))
        if str(code).replace("-", "") != typed:
            raise InputError(tr("That code has a typing mistake. Check each sign."))
        return code


@dataclass(frozen=True)
class Puzzle:
    points: Points
    start: Line  # it gets at least one point wrong
    support: frozenset[int]  # no other point touches L1 or L2, so α is unique

    def document(self, with_line: bool) -> Document:
        scene = Scene(self.points, ModelChoice("hard"), self.start if with_line else None)
        return Document(scene, View(Bounds(-0.6, _WIDTH / _TENTHS + 0.6, -0.6, _HEIGHT / _TENTHS + 0.6), True))


def puzzle(code: Code, round: int) -> Puzzle:
    """Each round has points of its own: the answer to the first would give the second away."""
    dice = _Dice((code.seed * 10 + code.level) * 10 + round)
    while not (found := _attempt(LEVELS[code.level], dice)):
        pass
    return found


class _Dice(random.Random):
    def whole(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def sign(self) -> int:
        return 2 * self.whole(0, 1) - 1

    def direction(self) -> Pair:
        return self.sign() * self.whole(1, 4), self.sign() * self.whole(1, 4)


def _attempt(level: Level, dice: _Dice) -> Puzzle | None:
    """A puzzle, or None if these random choices make a poor one."""
    (a, b), (x0, y0) = dice.direction(), (dice.whole(50, 80), dice.whole(30, 50))
    square = a * a + b * b
    steps = max(1, math.isqrt(level.margin**2 // square))  # of (a, b), from the best line to L1

    def support(label: int, along: int) -> Pair:
        return x0 + label * steps * a - along * b, y0 + label * steps * b + along * a

    def reach() -> int:
        return math.isqrt(dice.whole(12, 32) ** 2 // square)

    # The lone support vector faces the other, or a place between the other two: the hulls are closest there.
    lone = dice.sign()
    alongs = [reach(), -reach()] if dice.random() < level.three_supports else [0]
    labels = {support(lone, 0): lone} | {support(-lone, along): -lone for along in alongs}
    supports = set(labels)
    if not all(0 <= x <= _WIDTH and 0 <= y <= _HEIGHT for x, y in supports):
        return None

    lean = dice.sign() * level.lopsided
    for _ in range(4000):
        x, y = dice.whole(0, _WIDTH), dice.whole(0, _HEIGHT)
        across, along = a * (x - x0) + b * (y - y0), a * (y - y0) - b * (x - x0)
        label, beyond = 1 if len(labels) % 2 else -1, abs(across) - steps * square
        is_decoy = len(labels) < len(supports) + level.decoys
        depth = level.clearance + (_DECOY_DEPTH if is_decoy else 40)
        if (
            label * across > 0 < beyond
            and level.clearance**2 * square <= beyond**2 <= depth**2 * square
            and (is_decoy or lean * label * along >= 0)
            and all((x - u) ** 2 + (y - v) ** 2 >= _SPACING**2 for u, v in labels)
        ):
            labels[x, y] = label
        if len(labels) == level.size:
            break

    p, q = dice.direction()
    offset = -(p * _WIDTH + q * _HEIGHT) // 2
    errors = sum(label * (p * x + q * y + offset) < 0 for (x, y), label in labels.items())
    if len(labels) < level.size or not 0 < errors <= level.size // 3 or a * q == b * p:
        return None
    order = sorted(labels)  # the order of making would show the support vectors in the table of points
    return Puzzle(
        Points.of([(x / _TENTHS, y / _TENTHS) for x, y in order], [labels[place] for place in order]),
        Line(float(p), float(q), offset / _TENTHS),
        frozenset(row for row, place in enumerate(order) if place in supports),
    )
