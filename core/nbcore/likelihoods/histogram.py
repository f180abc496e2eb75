"""A smoothed histogram: the values are cut into ranges, and each class has a share of each.

The ranges hold about equally many rows, and a value that many rows have gets one to itself. Each
row's count is spread over the ranges near its own, where nearness goes by rank. So the shape can
follow skew, several peaks or a spike at zero, and an outlier is merely the highest value.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.bell import TunedShape
from nbcore.likelihoods.moments import Moments

MOST_RANGES = 64
# Each class gets this many rows that are spread as the whole column is, so no share is 0.
_LENT_ROWS = 0.5


class Histogram(TunedShape):
    """Range `i` is above `cuts[i - 1]` and up to `cuts[i]`. The arrays are (classes, ranges)."""

    def __init__(self, moments: Moments, cuts: Floats, counts: Floats, shares: Floats) -> None:
        super().__init__(moments)
        self.cuts, self.counts, self.shares = cuts, counts, shares

    def score(self, data: Floats) -> Floats:
        scores: Floats = np.log(self.shares)[:, np.searchsorted(self.cuts, data)]
        scores[:, np.isnan(data)] = 0
        return scores

    def parameters(self) -> Mapping[str, Floats]:
        deviation = np.sqrt(self.moments.variance[:, 0])
        return {"mean": self.moments.mean[:, 0], "standard deviation": deviation}


def normal_scores(counts: Ints) -> Floats:
    """Where groups of these sizes would stand, in order, on a standard bell curve."""
    middles = (np.cumsum(counts) - counts / 2) / counts.sum()
    return np.array(list(map(NormalDist().inv_cdf, middles.tolist())))


def cuts_for(distinct: Floats, counts: Ints) -> tuple[Floats, Ints]:
    """The cuts between ranges for these sorted values, and how many rows each range holds."""
    below = np.arange(len(distinct) - 1)
    ends = np.cumsum(counts)
    if len(distinct) > MOST_RANGES:
        even = np.searchsorted(ends, ends[-1] * np.arange(1, MOST_RANGES) / MOST_RANGES)
        spikes = np.flatnonzero(counts * MOST_RANGES > ends[-1])
        below = np.intersect1d(below, np.concatenate([even, spikes, spikes - 1]))
    low, high = distinct[below], distinct[below + 1]
    middle = low + (high - low) / 2
    return np.where(middle < high, middle, low), np.diff([0, *ends[below], ends[-1]])


def spreading(sizes: Ints, places: Floats, width: float) -> Floats:
    """Entry (i, j) is the share of a row in range i that is counted in range j."""
    nearness = sizes * np.exp(-0.5 * ((places[:, None] - places) / width) ** 2)
    spread: Floats = nearness / nearness.sum(axis=1, keepdims=True)
    return spread


@dataclass(frozen=True, eq=False)
class HistogramLearner(Learner):
    cuts: Floats
    spread: Floats

    def fit(self) -> Histogram:
        rows, counts = self.rows, self.rows.tally(self._ranges(), len(self.spread))
        shares = self._shares(counts @ self.spread, counts.sum(axis=1, keepdims=True))
        moments = Moments.of(self.data, rows.truth, rows.class_count, rows.weights)
        return Histogram(moments, self.cuts, counts, shares)

    def score_left_out(self) -> Floats:
        ranges, rows = self._ranges(), self.rows
        counts = rows.tally(ranges, len(self.spread))
        own = (np.arange(len(counts))[:, None] == rows.truth) * (ranges >= 0) * rows.case_weights
        smooth = (counts @ self.spread)[:, ranges] - own * self.spread.diagonal()[ranges]
        totals = counts.sum(axis=1, keepdims=True) - own
        return np.where(ranges >= 0, np.log(self._shares(np.maximum(smooth, 0), totals)), 0)

    def _shares(self, smooth: Floats, totals: Floats) -> Floats:
        overall = (smooth.sum(axis=0) + 1 / len(self.spread)) / (totals.sum(axis=0) + 1)
        shares: Floats = (smooth + _LENT_ROWS * overall) / (totals + _LENT_ROWS)
        return shares

    def _ranges(self) -> Ints:
        """Each row's range, or -1 where it has no value."""
        return np.where(np.isnan(self.data), -1, np.searchsorted(self.cuts, self.data))
