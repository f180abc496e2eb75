"""Fits all columns' weights and corrections together, by regularised conditional likelihood.

The weights are WANBIA's (Zaidi, Cerquides, Carman and Webb, 2013). The corrections go a step
towards training the tables themselves on the same aim (Greiner and Zhou, 2002).
"""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Mask, Singles
from nbcore.progress import Watch
from nbcore.tuning.descent import minimum
from nbcore.tuning.design_matrix import DesignMatrix
from nbcore.tuning.loss import Loss

# The weights are pulled towards their mean, and that towards a usual value.
_USUAL_WEIGHT, _MEAN_PULL = 0.7, 10.0


@dataclass(frozen=True, eq=False)
class Solution:
    """Of several fits at once."""

    # Of shape (fits, columns).
    weights: Singles
    # How much of each pattern each class's correction has: (fits, classes, patterns).
    amounts: Singles

    def log_likelihoods(self, matrix: DesignMatrix) -> Singles:
        """Of shape (fits, classes, rows)."""
        (fits, classes, patterns), columns = self.amounts.shape, len(matrix.scores)
        total = matrix.corrections(self.amounts.reshape(fits * classes, patterns))
        total += (self.weights @ matrix.scores.reshape(columns, -1)).reshape(total.shape)
        return total.reshape(fits, classes, -1)

    def beyond(self, earlier: "Solution") -> "Solution":
        """As far on again, which is near the fit for the next lower penalty."""
        weights = np.maximum(2 * self.weights - earlier.weights, 0)
        return Solution(weights, 2 * self.amounts - earlier.amounts)

    def mean(self) -> "Solution":
        return Solution(self.weights.mean(axis=0)[None], self.amounts.mean(axis=0)[None])


def _pull(l2_penalty: float) -> float:
    """The penalty on a weight's squared distance from the mean weight."""
    return 5 + l2_penalty / 2


class Problem:
    """Several fits to the same rows, which share each product of matrices.

    Each has a line of `row_weights`, and one of `allowed`: the columns that it may use.
    """

    def __init__(
        self, matrix: DesignMatrix, loss: Loss, row_weights: Singles, allowed: Mask
    ) -> None:
        self._matrix, self._loss, self._row_weights = matrix, loss, row_weights
        self._scores = matrix.scores.reshape(len(matrix.scores), -1)
        self._allowed = allowed.astype(np.float32)
        self._column_counts = np.maximum(self._allowed.sum(axis=1, keepdims=True), 1)
        self._shape = len(allowed), loss.rows.class_count, matrix.pattern_count
        self._allowed_amounts = np.zeros(self._shape, np.float32)
        for column, span in enumerate(matrix.spans):
            self._allowed_amounts[..., span] = allowed[:, column, None, None]
        # Rough curvatures. In units that even them out, the search takes far fewer steps.
        doubt = 0.3 / loss.rows.class_count * row_weights.mean()
        telling = (each.clip(-3, 3) for each in self._scores)
        self._weight_curvature = doubt * np.array([each @ each for each in telling])
        self._amount_curvature = doubt * matrix.squares()

    def solve(self, l2_penalty: float, start: Solution | None, watch: Watch) -> Solution:
        """`l2_penalty` is on the corrections' squared amounts."""
        allowed, count = self._allowed, self._allowed.size
        start = start or Solution(
            allowed * np.minimum(0.5, 3 / self._column_counts), np.zeros(self._shape, np.float32)
        )
        units = np.append(
            allowed * (self._weight_curvature + _pull(l2_penalty)) ** -0.5,
            self._allowed_amounts * (self._amount_curvature + l2_penalty) ** -0.5,
        )

        def unpacked(scaled: Singles) -> Solution:
            flat = scaled * units
            return Solution(flat[:count].reshape(allowed.shape), flat[count:].reshape(self._shape))

        def objective(scaled: Singles) -> tuple[float, Singles]:
            watch()
            loss, slopes = self.loss(unpacked(scaled), l2_penalty)
            return loss, slopes * units

        # No weight may be negative: a left-out row's own class always looks a little less likely,
        # and a negative weight would learn the class from that.
        first = np.append(start.weights, start.amounts) / np.where(units > 0, units, np.inf)
        return unpacked(minimum(objective, first.astype(np.float32), floored=count))

    def loss(self, at: Solution, l2_penalty: float) -> tuple[float, Singles]:
        """The sum of the fits' log-losses with their penalties, and its gradient."""
        losses, errors = self._loss.by_row(at.log_likelihoods(self._matrix))
        errors -= self._loss.is_true
        errors *= self._row_weights[:, None]
        pull, mean = _pull(l2_penalty), at.weights.sum(axis=1, keepdims=True) / self._column_counts
        apart, unusual = (at.weights - mean) * self._allowed, mean - _USUAL_WEIGHT
        penalty = pull * np.vdot(apart, apart) + _MEAN_PULL * np.vdot(unusual, unusual)
        penalty += l2_penalty * np.vdot(at.amounts, at.amounts)
        by_weight = errors.reshape(len(errors), -1) @ self._scores.T + pull * apart
        by_weight += _MEAN_PULL * unusual / self._column_counts
        by_amount = self._matrix.slopes(errors.reshape(-1, errors.shape[2])).ravel()
        by_amount += l2_penalty * at.amounts.ravel()
        total = np.vdot(losses, self._row_weights) + penalty / 2
        return float(total), np.concatenate([by_weight.ravel(), by_amount])
