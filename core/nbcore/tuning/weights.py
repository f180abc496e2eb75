"""Fits all columns' weights and corrections together, by regularised conditional likelihood.

The weights are WANBIA's (Zaidi, Cerquides, Carman and Webb, 2013). The corrections go a step
towards training the tables themselves on the same aim (Greiner and Zhou, 2002).
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import Bounds, minimize

from nbcore.arrays import Floats
from nbcore.progress import Watch
from nbcore.tuning.evidence import Evidence

# The weights are pulled towards their mean, and that towards a usual value.
_USUAL_WEIGHT, _MEAN_PULL = 0.7, 10.0
_STOPPING = {"maxiter": 100, "ftol": 1e-4}


@dataclass(frozen=True, eq=False)
class Solution:
    weights: Floats
    # How much of each pattern each class's correction has, in the shape (patterns, classes).
    amounts: Floats

    def log_likelihoods(self, evidence: Evidence) -> Floats:
        corrections = evidence.places @ (evidence.patterns @ self.amounts)
        total: Floats = np.tensordot(self.weights, evidence.scores, 1) + corrections.T
        return total


def _pull(price: float) -> float:
    """The price of a weight's squared distance from the mean weight."""
    return 5 + price / 2


class Problem:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._scores = evidence.scores.reshape(len(evidence.scores), -1)
        self._places_back, self._patterns_back = evidence.places.T, evidence.patterns.T
        self._own = evidence.truth, np.arange(len(evidence.truth))
        # Rough curvatures. In units that even them out, the search takes far fewer steps.
        doubt = 0.3 / len(evidence.log_priors)
        self._weight_curvature = doubt * np.array([np.minimum(s**2, 9).sum() for s in self._scores])
        self._amount_curvature = doubt * (evidence.places.sum(axis=0) @ evidence.patterns**2)

    def solve(self, price: float, start: Solution | None, watch: Watch) -> Solution:
        """`price` is that of the corrections' squared amounts."""
        columns, shape = len(self._scores), (len(self._amount_curvature), self._classes)
        start = start or Solution(np.full(columns, min(0.5, 3 / columns)), np.zeros(shape))
        by_amount = np.repeat(self._amount_curvature + price, self._classes)
        units = np.append(self._weight_curvature + _pull(price), by_amount) ** -0.5

        def unpacked(scaled: Floats) -> Solution:
            flat = scaled * units
            return Solution(flat[:columns], flat[columns:].reshape(shape))

        def objective(scaled: Floats) -> tuple[float, Floats]:
            watch()
            loss, slopes = self.loss(unpacked(scaled), price)
            return loss, slopes * units

        # No weight may be negative: a left-out row's own class always looks a little less likely,
        # and a negative weight would learn the class from that.
        lowest = np.where(np.arange(len(units)) < columns, 0, -np.inf)
        found = minimize(
            objective,
            np.append(start.weights, start.amounts) / units,
            jac=True,
            method="L-BFGS-B",
            bounds=Bounds(lowest, np.inf),
            options=_STOPPING,
        )
        return unpacked(found.x)

    def loss(self, at: Solution, price: float) -> tuple[float, Floats]:
        """−Σ ln P(true class | row) with the penalties, and its gradient."""
        joints = at.log_likelihoods(self._evidence) + self._evidence.log_priors
        joints -= joints.max(axis=0)
        errors = np.exp(joints)
        totals = errors.sum(axis=0)
        loss = np.log(totals).sum() - joints[self._own].sum()
        errors /= totals
        errors[self._own] -= 1
        mean = at.weights.mean()
        pull = _pull(price)
        apart = at.weights - mean
        loss += (pull * (apart @ apart) + _MEAN_PULL * (mean - _USUAL_WEIGHT) ** 2) / 2
        loss += price * np.sum(at.amounts**2) / 2
        by_weight = self._scores @ errors.ravel() + pull * apart
        by_weight += _MEAN_PULL * (mean - _USUAL_WEIGHT) / len(apart)
        by_amount = self._patterns_back @ (self._places_back @ errors.T) + price * at.amounts
        return float(loss), np.append(by_weight, by_amount)

    @property
    def _classes(self) -> int:
        return len(self._evidence.log_priors)
