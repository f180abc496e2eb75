"""The aim of every fit in Tuned mode: the log-loss, −Σ ln P(true class | row).

The search runs in single precision: twice as fast, and still far finer than the luck of the rows.
"""

import numpy as np

from nbcore.arrays import Floats, Singles
from nbcore.likelihoods.rows import TrainingRows

# A score this far below a row's best rules the class out. Any lower would only upset the search.
_DEEPEST_SCORE = -200
# Past this a posterior would be subnormal, and sums of those are very slow.
_LEAST_LOG_POSTERIOR = -40


def counted_log_priors(rows: TrainingRows) -> Floats:
    """In the shape (classes, 1). Finite, even for a class with none of these rows."""
    counts = rows.class_counts + 0.01
    log_priors: Floats = np.log(counts[:, None] / counts.sum())
    return log_priors


def relative(scores: Floats) -> Singles:
    """Scores of shape (..., classes, rows), with 0 for the class that a row suits best."""
    below: Floats = scores - scores.max(axis=-2, keepdims=True)
    return np.maximum(below, _DEEPEST_SCORE, out=below).astype(np.float32)


def centred(scores: Floats) -> Singles:
    """Likewise, with a mean of 0 over the classes."""
    singles = relative(scores)
    singles -= singles.mean(axis=-2, keepdims=True)
    return singles


class Loss:
    """Of these rows, with their counted priors. Scores have the shape (..., classes, rows)."""

    def __init__(self, rows: TrainingRows) -> None:
        self.rows, self.log_priors = rows, counted_log_priors(rows).astype(np.float32)
        self.weights = np.asarray(rows.weighted(np.ones(len(rows))), np.float32)
        self._own = rows.truth * len(rows) + np.arange(len(rows))
        self.is_true = rows.in_class().astype(np.float32)

    def own(self, scores: Singles) -> Singles:
        """Each row's score for its true class."""
        return scores.reshape(*scores.shape[:-2], -1).take(self._own, axis=-1)

    def by_row(self, scores: Singles) -> tuple[Singles, Singles]:
        """Each row's loss, and its posteriors."""
        losses, joints, normalizers = self._working(scores)
        joints *= 1 / normalizers[..., None, :]
        return losses, joints

    def total(self, scores: Singles) -> Singles:
        totals: Singles = self._working(scores)[0] @ self.weights
        return totals

    def luck(self, before: Singles, after: Singles) -> float:
        """How many times more a gain varies by luck than on independent rows of equal weight."""
        gains = self._working(before)[0] - self._working(after)[0]
        gains -= gains @ self.weights / self.weights.sum()
        shares, groups = (self.weights * gains).astype(float), self.rows.groups
        sums = (
            shares
            if groups is None
            else np.bincount(np.unique(groups, return_inverse=True)[1], shares)
        )
        return max(float(sums @ sums / max(shares @ gains, 1e-9)), 1)

    def _working(self, scores: Singles) -> tuple[Singles, Singles, Singles]:
        joints = scores + self.log_priors
        joints -= joints.max(axis=-2, keepdims=True)
        own = self.own(joints)
        np.exp(np.maximum(joints, _LEAST_LOG_POSTERIOR, out=joints), out=joints)
        normalizers = joints.sum(axis=-2)
        return np.log(normalizers) - own, joints, normalizers
