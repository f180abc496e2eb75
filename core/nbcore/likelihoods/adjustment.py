"""How Tuned mode turns a likelihood into evidence: weight × ln P(cell | class) + correction.

The correction is a small table with a figure for each class at each of a column's points: its
labels, its commonest words, or some of its values, between which it runs in straight lines.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.domains.base import Domain, Points


@dataclass(frozen=True, eq=False)
class Adjustment:
    weight: float
    points: Points
    # Natural logs, of shape (classes, points).
    corrections: Floats

    def correction(self, domain: Domain, data: Any) -> Floats:
        entries = domain.placed(self.points, data)
        parts = (each[entries.codes] * entries.times for each in self.corrections)
        return np.array([np.bincount(entries.rows, each, len(data)) for each in parts], float)
