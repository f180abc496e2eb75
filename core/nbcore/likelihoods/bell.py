"""Tuned mode's bell curves: a Gaussian on a column's values, or on their logarithms.

Unlike the textbook's, each class's variance leans on the variance that all classes share, and a
value far beyond those in training is read as a limit, so that no one cell can drown the rest.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.base import Learner, Likelihood
from nbcore.likelihoods.gaussian import log_density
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
        return values.clip(self.low, self.high)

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
        return _scores(self.scale, self.scale(data), self.mean, self.variance)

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
    # On the scale. As in the textbook's, a class that never varies is no spike.
    least_variance: float

    def fit(self) -> Bell:
        own = self._moments(self.scale(self.data))
        overall, freedom = own.pooled(), np.maximum(own.count - 1, 0)
        shared = shared_variance(own.squares.sum(), freedom.sum(), overall.variance)
        variance = pooled_variance(own.squares, freedom, shared, self.pooling)
        variance = np.where(own.count > 0, variance, overall.variance).clip(self.least_variance)
        mean = np.where(own.count > 0, own.mean, overall.mean)
        return Bell(self._moments(self.data), self.scale, mean, variance)

    def score_left_out(self, first: int | None = None) -> Floats:
        scores: Floats = self.left_out_at(np.array([self.pooling]), first)[0]
        return scores

    def left_out_at(self, poolings: Floats, first: int | None) -> Floats:
        """`score_left_out` under each of several `poolings`.

        A row changes its own class, and of the others only the variance that they share.
        """
        classes, rows = self._moments(values := self.scale(self.data)), self.rows
        values, truth, weights = values[:first], rows.truth[:first], rows.case_weights[:first]
        each_row, pooling = np.arange(len(truth)), poolings[:, None]
        before = Moments(*(each[truth, 0] for each in classes.arrays))
        own, overall = (each.less(values, weights) for each in (before, classes.pooled()))
        freedom, own_freedom = np.maximum(classes.count - 1, 0), np.maximum(own.count - 1, 0)
        squares = np.maximum(classes.squares.sum() - before.squares, 0) + own.squares
        spread = overall.variance
        shared = shared_variance(squares, freedom.sum() - freedom[truth, 0] + own_freedom, spread)
        variance = pooled_variance(classes.squares, freedom, shared, pooling[:, None])
        variance[:, truth, each_row] = pooled_variance(own.squares, own_freedom, shared, pooling)
        mean, count = (np.repeat(x, len(truth), axis=1) for x in (classes.mean, classes.count))
        mean[truth, each_row], count[truth, each_row] = own.mean, own.count
        if (empty := count == 0).any():
            mean, variance = np.where(empty, overall.mean, mean), np.where(empty, spread, variance)
        np.maximum(variance, self.least_variance, out=variance)
        return _scores(self.scale, values, mean, variance)

    def _moments(self, values: Floats) -> Moments:
        return Moments.of(values, self.rows.truth, self.rows.class_count, self.rows.weights)


def shared_variance(squares: Floats, freedom: Floats, overall: Floats) -> Floats:
    """With half a row of the `overall` variance, for classes that are each constant."""
    return (squares + overall / 2) / (freedom + 0.5)


def pooled_variance(
    squares: Floats, freedom: Floats, shared: Floats, pooling: Floats | float
) -> Floats:
    return (squares + pooling * shared) / (freedom + pooling)


def _scores(scale: Scale, scaled: Floats, mean: Floats, variance: Floats) -> Floats:
    scores = log_density(scaled, mean, variance)
    np.maximum(scores, _LOWEST_SCORE, out=scores)
    if scale.shift is not None:
        scores -= scaled
    scores[..., np.isnan(scaled)] = 0
    return scores
