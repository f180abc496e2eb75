"""A bell curve for each class: p(x | class) = exp(−(x − μ)² / 2σ²) / √(2πσ²)."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Mask
from nbcore.likelihoods.base import Kind, Labelled, Stored
from nbcore.likelihoods.moments import Moments, MomentsLearner, new_numbers, training_numbers
from nbcore.messages import Notice
from nbcore.tables.column import Column

# No class's variance is below this share of its own column's, so no column can silence another.
VARIANCE_FLOOR = 1e-9
# A column whose variance is below this counts as constant: its floor would underflow.
LEAST_VARIANCE = 1e-290


class Gaussian:
    """μ and σ² are maximum-likelihood estimates, so the variance divides by n."""

    kind: Kind = "gaussian"

    def __init__(self, moments: Moments) -> None:
        self._moments = moments
        overall = moments.pooled()
        empty = moments.count == 0
        self.constant = overall.variance < LEAST_VARIANCE
        self.mean = np.where(empty, overall.mean, moments.mean)
        own = np.where(empty, overall.variance, moments.variance)
        self.variance = np.maximum(own, VARIANCE_FLOOR * overall.variance)
        self.borrowed: Mask = empty[:, 0]
        self.says_nothing = bool(self.constant.all())

    @classmethod
    def learner(cls, column: Column, labelled: Labelled) -> MomentsLearner:
        return MomentsLearner(training_numbers(column, "Gaussian")[labelled.rows], labelled, cls)

    @classmethod
    def from_json(cls, stored: Stored) -> "Gaussian":
        return cls(Moments.from_json(stored))

    def to_json(self) -> dict[str, Any]:
        return self._moments.to_json()

    def encode(self, column: Column) -> tuple[Floats, list[Notice]]:
        return new_numbers(column)

    def score(self, data: Floats, fit: int | None = None) -> Floats:
        """Where the moments hold many fits, `fit` picks one; without it, each row has its own."""
        which = slice(None) if fit is None else slice(fit, fit + 1)
        constant = self.constant[:, which]
        variance = np.where(constant, 1.0, self.variance[:, which])
        scores: Floats = data - self.mean[:, which]
        with np.errstate(over="ignore"):
            scores *= scores
            scores *= -0.5 / variance
        scores -= 0.5 * np.log(2 * np.pi * variance)
        scores[:, np.isnan(data) | constant[0]] = 0
        return scores

    def unseen(self, data: Floats) -> Mask:
        return np.zeros(len(data), bool)

    def parameters(self) -> Mapping[str, Floats]:
        return {
            "rows": self._moments.count[:, 0],
            "mean μ": self.mean[:, 0],
            "standard deviation σ": np.sqrt(self.variance[:, 0]),
            "variance σ²": self.variance[:, 0],
        }
