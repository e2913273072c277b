"""The best mix of at most three corners, in whole numbers, so that no step of an SVM solver is rounded.

Both linear SVMs come down to one problem: among corners with a vector gⱼ and a height hⱼ, find shares λ ≥ 0 with
Σ λ = 1 that maximise Σ λⱼhⱼ − ½‖Σ λⱼgⱼ‖². With every height 0, that is the point of a polygon nearest to the origin.
There are far too many corners to list, but in the plane three are enough, and a solver offers them one at a time.
"""

from __future__ import annotations

from typing import Any, NamedTuple


class Corner(NamedTuple):
    g1: int
    g2: int
    height: int
    rows: Any  # the points that it was made from


class Mix(NamedTuple):
    """Corner j has the share weights[j] / total, and the mixed vector is (g1, g2) / total."""

    corners: tuple[Corner, ...]
    weights: tuple[int, ...]
    total: int
    g1: int
    g2: int

    @staticmethod
    def of(corners: tuple[Corner, ...], weights: tuple[int, ...]) -> Mix:
        g1 = g2 = 0
        for corner, weight in zip(corners, weights, strict=True):
            g1 += weight * corner.g1
            g2 += weight * corner.g2
        return Mix(corners, weights, sum(weights), g1, g2)

    def gains_from(self, new: Corner) -> bool:
        """Whether a little of `new` would raise the objective."""
        old = self.corners[0]
        return (new.height - old.height) * self.total > self.g1 * (new.g1 - old.g1) + self.g2 * (new.g2 - old.g2)

    def joined_by(self, new: Corner) -> Mix:
        """The best mix of these corners and one that it gains from. That one is sure to have a share."""
        # Seen from the new corner, each old one lies along an edge (e1, e2), on which the objective has a slope.
        edges = []
        for old in self.corners:
            e1, e2 = old.g1 - new.g1, old.g2 - new.g2
            edges.append((old, e1, e2, old.height - new.height - new.g1 * e1 - new.g2 * e2))

        # A mix is the best when its shares are positive and it gains from none of the corners left out.
        for index, (a, a1, a2, slope_a) in enumerate(edges):
            for b, b1, b2, slope_b in edges[:index]:
                # (d1, d2) / area leads from the new corner to the top of the objective over the plane of all three.
                area, d1, d2 = a1 * b2 - a2 * b1, slope_a * b2 - slope_b * a2, slope_b * a1 - slope_a * b1
                weight_a, weight_b = d1 * b2 - d2 * b1, d2 * a1 - d1 * a2
                if weight_a > 0 and weight_b > 0 and (rest := area * area - weight_a - weight_b) > 0:
                    mix = Mix.of((new, a, b), (rest, weight_a, weight_b))
                    if not any(mix.gains_from(old) for old in self.corners if old is not a and old is not b):
                        return mix
        for a, a1, a2, slope_a in edges:
            if slope_a > 0 and (rest := a1 * a1 + a2 * a2 - slope_a) > 0:
                mix = Mix.of((new, a), (rest, slope_a))
                if not any(mix.gains_from(old) for old in self.corners if old is not a):
                    return mix
        return Mix.of((new,), (1,))
