"""The points at which a column is corrected, and the patterns that a correction is made of.

The fit pays the same penalty for an amount of any pattern, so a larger one is more readily used.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from nbcore.arrays import Floats, Ints, Singles
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.domains.base import Points

_NORMAL = NormalDist()
_QUANTILES = [0, *map(_NORMAL.cdf, np.linspace(-2.4, 2.4, 13)), 1]
# A number column's patterns: bumps along its normal scores; and a slope in its values, and in those
# scores, with which columns can cancel what they have in common.
_BUMP_CENTRES, _BUMP_WIDTH = np.linspace(-2.5, 2.5, 11), 0.5
_VALUE_SLOPE, _SCORE_SLOPE = 0.5, 0.3


@dataclass(frozen=True, eq=False)
class Basis:
    points: Points
    # Of shape (patterns, points). None: each point is a pattern of its own.
    patterns: Floats | None = None

    @property
    def size(self) -> int:
        return len(self.points if self.patterns is None else self.patterns)

    def corrections(self, amounts: Singles) -> Floats:
        """From the shape (classes, patterns) to (classes, points)."""
        return amounts.astype(float) if self.patterns is None else amounts @ self.patterns


def basis_for(learner: Learner, most_labels: int) -> Basis:
    domain, data = learner.domain, learner.data
    if domain.is_numeric:
        return _slopes_and_bumps(data[~domain.missing(data)])
    return Basis(commonest(learner.codes_learned(), most_labels))


def commonest(codes: Ints, most: int) -> Ints:
    """In rising order. None, if all the codes are the same."""
    counts = np.bincount(codes)
    ranked = np.argsort(-counts, kind="stable")[: most if np.count_nonzero(counts) > 1 else 0]
    # A label or word of one row cannot be told from that row's luck.
    return np.sort(ranked[counts[ranked] > 1])


def _slopes_and_bumps(values: Floats) -> Basis:
    values = np.sort(values)
    points = np.unique(values)
    if len(points) < 2:
        return Basis(np.empty(0))
    if len(points) > len(_QUANTILES):
        points = np.unique(_at_shares(values, _QUANTILES))
    ranks = np.searchsorted(values, points, "left") + np.searchsorted(values, points, "right")
    scores = np.array([_NORMAL.inv_cdf(rank / 2 / len(values)) for rank in ranks.tolist()])
    bumps = np.exp(-(((scores[:, None] - _BUMP_CENTRES) / _BUMP_WIDTH) ** 2))
    bumps /= np.linalg.norm(bumps, axis=1, keepdims=True)
    slopes = _VALUE_SLOPE * _standardized(points, values), _SCORE_SLOPE * scores
    return Basis(points, np.vstack([*slopes, bumps.T]))


def _at_shares(ordered: Floats, shares: list[float]) -> Floats:
    return ordered[[round(share * (len(ordered) - 1)) for share in shares]]


def _standardized(points: Floats, ordered: Floats) -> Floats:
    """In standard deviations from the mean, with wild values drawn in so that they set neither."""
    low, high = _at_shares(ordered, [0.02, 0.98])
    reach = (high - low) / 2 or np.inf
    clipped, points = (np.clip(each, low - reach, high + reach) for each in (ordered, points))
    clipped, points = ((each - points[0]) / (points[-1] - points[0]) for each in (clipped, points))
    standardized: Floats = np.clip((points - clipped.mean()) / clipped.std(), -6, 6)
    return standardized
