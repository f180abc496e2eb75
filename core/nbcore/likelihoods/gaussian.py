"""A bell curve for each class: p(x | class) = exp(−(x − μ)² / 2σ²) / √(2πσ²).

μ and σ² are the class's mean and variance in the training rows. They are the maximum-likelihood
estimates, so the variance divides by n. But σ² is at least step² / 12, where the step is the
smallest gap between the column's values: a class that never varies would else be a spike.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from nbcore.arrays import Floats, Mask
from nbcore.likelihoods.base import Likelihood
from nbcore.likelihoods.moments import Moments, MomentsLearner
from nbcore.likelihoods.rows import Folds
from nbcore.likelihoods.steps import Steps, rounding_variance

# No class's variance is below this share of its own column's, so no column can silence another.
VARIANCE_FLOOR = 1e-9
# A column whose variance is below this counts as constant: its floor would underflow.
LEAST_VARIANCE = 1e-290


def log_density(x: Floats, mean: Floats, variance: Floats) -> Floats:
    """ln p(x) = −½ ((x − μ)² / σ² + ln 2πσ²)."""
    with np.errstate(over="ignore"):
        logs: Floats = (x - mean) ** 2 / variance
    logs += np.log(2 * np.pi * variance)
    logs *= -0.5
    return logs


class Gaussian(Likelihood):
    """Its arrays have a row for each class, so they broadcast against a row of values.

    >>> x, classes = np.array([1.0, 3, 4, 8]), np.array([0, 0, 1, 1])
    >>> bells = Gaussian(Moments.of(x, classes, 2))
    >>> bells.mean.ravel(), bells.variance.ravel()
    (array([2., 6.]), array([1., 4.]))
    >>> np.exp(bells.score(np.array([2.0]))).ravel().round(3)
    array([0.399, 0.027])
    """

    def __init__(self, moments: Moments, step: Floats | float = 0.0) -> None:
        self.moments, self.support, self.step = moments, moments.count[:, 0], step
        overall = moments.pooled()
        own = moments.filled_from(overall)
        self.mean = own.mean
        floor = np.maximum(rounding_variance(step), VARIANCE_FLOOR * overall.variance)
        self.variance = np.maximum(own.variance, floor)
        self.is_constant = overall.variance[0] < LEAST_VARIANCE
        self.says_nothing = bool(self.is_constant.all())

    def score(self, data: Floats) -> Floats:
        scores = log_density(data, self.mean, np.where(self.is_constant, 1, self.variance))
        # Neither a missing cell nor a constant column is evidence.
        scores[:, np.isnan(data) | self.is_constant] = 0
        return scores

    def spreads(self) -> tuple[Floats, Floats]:
        return self.mean[:, 0], self.variance[:, 0]

    def floored(self) -> Mask:
        return np.equal(self.variance[:, 0], rounding_variance(self.step)) & (self.step > 0)

    def parameters(self) -> Mapping[str, Floats]:
        mean, variance = self.spreads()
        return {"mean μ": mean, "standard deviation σ": np.sqrt(variance), "variance σ²": variance}


class GaussianLearner(MomentsLearner):
    def fit(self) -> Gaussian:
        moments = Moments.by_class(self.data, self.rows)
        return Gaussian(moments, Steps(self.data).of_all(_least_variances(moments)[0]))

    def from_folds(self, moments: Moments, folds: Folds) -> Iterator[Gaussian]:
        steps = Steps(self.data).without_folds(folds, _least_variances(moments))
        return (Gaussian(moments[at], step) for at, step in enumerate(steps))

    def from_each_rest(self, moments: Moments, rows: slice) -> Gaussian:
        return Gaussian(moments, self._steps.without_each(rows, _least_variances(moments).min()))

    @cached_property
    def _steps(self) -> Steps:
        """Kept, since a long column's rows are left out a block at a time."""
        return Steps(self.data, self.rows.weights if self.rows.has_counts else None)


def _least_variances(moments: Moments) -> Floats:
    """For each fit, that of the narrowest class."""
    least: Floats = moments.variance.min(axis=0, where=moments.count > 0, initial=np.inf)
    return least
