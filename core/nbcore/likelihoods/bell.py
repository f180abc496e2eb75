"""Tuned mode's bell curves: a Gaussian on a column's values, or on their logarithms.

Unlike the textbook's, each class's variance leans on the variance that all classes share, and a
value far beyond those in training is read as a limit, so that no one cell can drown the rest.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.base import Learner, Likelihood
from nbcore.likelihoods.gaussian import LEAST_VARIANCE, log_density
from nbcore.likelihoods.moments import Moments

# So that a weighted sum of scores stays finite.
_LOWEST_SCORE = -5e299


@dataclass(frozen=True)
class Scale:
    """Values are held between `low` and `high`. With a `shift`, the bell is on ln(x + shift)."""

    low: float
    high: float
    shift: float | None

    def held(self, values: Floats) -> Floats:
        return np.clip(values, self.low, self.high)

    def __call__(self, values: Floats) -> Floats:
        held = self.held(values)
        return held if self.shift is None else np.log(held + self.shift)


class TunedShape(Likelihood):
    """Whatever its shape, it keeps the `moments` of the values as they were."""

    def __init__(self, moments: Moments) -> None:
        self.moments, self.support = moments, moments.count[:, 0]

    def spreads(self) -> tuple[Floats, Floats]:
        overall = self.moments.pooled()
        return self.moments.filled_from(overall).mean[:, 0], overall.variance[0]


class Bell(TunedShape):
    """`mean` and `variance` are on the `scale`."""

    def __init__(self, moments: Moments, scale: Scale, mean: Floats, variance: Floats) -> None:
        super().__init__(moments)
        self.scale, self.mean, self.variance = scale, mean, variance

    def score(self, data: Floats) -> Floats:
        scaled = self.scale(data)
        scores = np.maximum(log_density(scaled, self.mean, self.variance), _LOWEST_SCORE)
        if self.scale.shift is not None:
            scores -= scaled
        scores[:, np.isnan(data)] = 0
        return scores

    def parameters(self) -> Mapping[str, Floats]:
        of = "" if self.scale.shift is None else " of the logs"
        return {
            f"mean μ{of}": self.mean[:, 0],
            f"standard deviation σ{of}": np.sqrt(self.variance[:, 0]),
            f"variance σ²{of}": self.variance[:, 0],
        }


@dataclass(frozen=True, eq=False)
class BellLearner(Learner):
    scale: Scale
    # How many rows the variance that all classes share counts for, in each class.
    pooling: float

    def fit(self) -> Bell:
        bells = self._bells(self._moments(self.scale(self.data)))
        return Bell(self._moments(self.data), self.scale, *bells)

    def score_left_out(self) -> Floats:
        values, rows = self.scale(self.data), self.rows
        rest = self._moments(values).each_without(values, rows.truth, rows.case_weights)
        return Bell(rest, self.scale, *self._bells(rest)).score(self.data)

    def _moments(self, values: Floats) -> Moments:
        return Moments.of(values, self.rows.truth, self.rows.class_count, self.rows.weights)

    def _bells(self, moments: Moments) -> tuple[Floats, Floats]:
        overall = moments.pooled()
        freedom = np.maximum(moments.count - 1, 0)
        # Half a row of the overall variance, for classes that are each constant.
        shared = (moments.squares.sum(axis=0) + overall.variance / 2) / (freedom.sum(axis=0) + 0.5)
        variance = (moments.squares + self.pooling * shared) / (freedom + self.pooling)
        empty = moments.count == 0
        variance = np.maximum(np.where(empty, overall.variance, variance), LEAST_VARIANCE)
        return np.where(empty, overall.mean, moments.mean), variance
