"""How Tuned mode turns a likelihood into evidence: weight × ln P(cell | class) + correction.

The correction is a small table with a figure for each class at each of a column's points: its
labels, its commonest words, or some of its values, between which it runs in straight lines.

Both allow for what the other columns say, so they change for a row that lacks some. How much of a
row is *known* is the sum of the strengths of its columns that say something.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.domains.base import Domain, Points


@dataclass(frozen=True, eq=False)
class Partial:
    """Where so much of a row is `known`: the weight, and the share of the correction.

    At the last figure a row is as full as those in training, and both are the usual ones.
    """

    known: Floats
    weights: Floats
    shares: Floats


@dataclass(frozen=True, eq=False)
class Adjustment:
    weight: float
    points: Points
    # Natural logs, of shape (classes, points).
    corrections: Floats
    strength: int = 0
    partial: Partial | None = None

    @classmethod
    def of_weight(cls, weight: float, class_count: int, partial: Partial | None) -> "Adjustment":
        """With no correction."""
        return cls(weight, np.empty(0), np.empty((class_count, 0)), 0, partial)

    def exponents(self, known: Floats | None) -> tuple[Any, Any]:
        """Each row's weight, and its share of the correction. None stands for full rows."""
        if known is None or (partial := self.partial) is None:
            return self.weight, 1.0
        weights, shares = np.append(partial.weights, self.weight), np.append(partial.shares, 1)
        return np.interp(known, partial.known, weights), np.interp(known, partial.known, shares)

    def correction(self, domain: Domain, data: Any) -> Floats:
        if not len(self.points):
            return np.zeros((len(self.corrections), len(data)))
        return domain.looked_up(self.points, self.corrections, data)
