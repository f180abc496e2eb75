"""Fits all columns' weights and corrections together, by regularised conditional likelihood.

The weights are WANBIA's (Zaidi, Cerquides, Carman and Webb, 2013). The corrections go a step
towards training the tables themselves on the same aim (Greiner and Zhou, 2002).
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import Bounds, minimize

from nbcore.arrays import Floats
from nbcore.progress import Watch
from nbcore.tuning.design_matrix import DesignMatrix
from nbcore.tuning.shapes import total_log_loss

# The weights are pulled towards their mean, and that towards a usual value.
_USUAL_WEIGHT, _MEAN_PULL = 0.7, 10.0
_STOPPING = {"maxiter": 100, "ftol": 1e-4}


@dataclass(frozen=True, eq=False)
class Solution:
    weights: Floats
    # How much of each pattern each class's correction has, in the shape (patterns, classes).
    amounts: Floats

    def log_likelihoods(self, matrix: DesignMatrix) -> Floats:
        corrections = matrix.places @ (matrix.patterns @ self.amounts)
        total: Floats = np.tensordot(self.weights, matrix.scores, 1) + corrections.T
        return total


def _pull(l2_penalty: float) -> float:
    """The penalty on a weight's squared distance from the mean weight."""
    return 5 + l2_penalty / 2


class Problem:
    def __init__(self, matrix: DesignMatrix) -> None:
        self._matrix = matrix
        self._scores = matrix.scores.reshape(len(matrix.scores), -1)
        self._places_back, self._patterns_back = matrix.places.T, matrix.patterns.T
        # Rough curvatures. In units that even them out, the search takes far fewer steps.
        doubt = 0.3 / len(matrix.log_priors)
        self._weight_curvature = doubt * np.array([np.minimum(s**2, 9).sum() for s in self._scores])
        self._amount_curvature = doubt * (matrix.places.sum(axis=0) @ matrix.patterns**2)

    def solve(self, l2_penalty: float, start: Solution | None, watch: Watch) -> Solution:
        """`l2_penalty` is on the corrections' squared amounts."""
        columns, shape = len(self._scores), (len(self._amount_curvature), self._classes)
        start = start or Solution(np.full(columns, min(0.5, 3 / columns)), np.zeros(shape))
        by_amount = np.repeat(self._amount_curvature + l2_penalty, self._classes)
        units = np.append(self._weight_curvature + _pull(l2_penalty), by_amount) ** -0.5

        def unpacked(scaled: Floats) -> Solution:
            flat = scaled * units
            return Solution(flat[:columns], flat[columns:].reshape(shape))

        def objective(scaled: Floats) -> tuple[float, Floats]:
            watch()
            loss, slopes = self.loss(unpacked(scaled), l2_penalty)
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

    def loss(self, at: Solution, l2_penalty: float) -> tuple[float, Floats]:
        """−Σ ln P(true class | row) with the penalties, and its gradient."""
        rows, errors = self._matrix.rows, at.log_likelihoods(self._matrix) + self._matrix.log_priors
        loss = total_log_loss(errors, rows)
        errors[rows.truth, np.arange(len(rows))] -= 1
        errors = rows.weighted(errors)
        mean = at.weights.mean()
        pull = _pull(l2_penalty)
        apart = at.weights - mean
        loss += (pull * (apart @ apart) + _MEAN_PULL * (mean - _USUAL_WEIGHT) ** 2) / 2
        loss += l2_penalty * np.sum(at.amounts**2) / 2
        by_weight = self._scores @ errors.ravel() + pull * apart
        by_weight += _MEAN_PULL * (mean - _USUAL_WEIGHT) / len(apart)
        by_amount = self._patterns_back @ (self._places_back @ errors.T) + l2_penalty * at.amounts
        return float(loss), np.append(by_weight, by_amount)

    @property
    def _classes(self) -> int:
        return len(self._matrix.log_priors)
