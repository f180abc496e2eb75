"""A smoothed histogram: the values are cut into ranges, and each class has a share of each.

The ranges hold about equally many rows, and a value that many rows have gets one to itself. Each
row's count is spread over the ranges near its own, where nearness goes by rank. So the shape can
follow skew, several peaks or a spike at zero, and an outlier is merely the highest value.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from nbcore.arrays import Floats, Ints, halfway
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.bell import TunedShape
from nbcore.likelihoods.moments import Moments

MOST_RANGES = 64
# Each class gets this many rows that are spread as the whole column is, so no share is 0.
_LENT_ROWS = 0.5


class Histogram(TunedShape):
    """Range `i` is above `cuts[i - 1]` and up to `cuts[i]`. The arrays are (classes, ranges)."""

    is_density = False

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
        is_spike = counts * MOST_RANGES > ends[-1]
        is_cut = is_spike | np.append(is_spike[1:], False)
        is_cut[np.searchsorted(ends, ends[-1] * np.arange(1, MOST_RANGES) / MOST_RANGES)] = True
        below = np.flatnonzero(is_cut[:-1])
    return halfway(distinct[below], distinct[below + 1]), np.add.reduceat(
        counts, np.append(0, below + 1)
    )


def spreading(sizes: Ints, widths: Floats) -> Floats:
    """For each width: entry (i, j) is the share of a row in range i that is counted in range j."""
    places = normal_scores(sizes)
    spreads: Floats = (places[:, None] - places) ** 2 * (-0.5 / widths**2)[:, None, None]
    np.exp(np.maximum(spreads, -100, out=spreads), out=spreads)  # An underflow would be slow.
    spreads *= sizes
    spreads /= spreads.sum(axis=2, keepdims=True)
    return spreads


@dataclass(frozen=True, eq=False)
class HistogramLearner(Learner):
    cuts: Floats
    spread: Floats

    def fit(self) -> Histogram:
        rows, counts = self.rows, self.rows.tally(self._ranges(), len(self.spread))
        smooth, totals = counts @ self.spread, counts.sum(axis=1, keepdims=True)
        shares = (smooth + self._lent(smooth.sum(axis=0), totals.sum())) / (totals + _LENT_ROWS)
        moments = Moments.of(self.data, rows.truth, rows.class_count, rows.weights)
        return Histogram(moments, self.cuts, counts, shares)

    def score_left_out(self, first: int | None = None) -> Floats:
        scores: Floats = self.left_out_at(self.spread[None], first)[0]
        return scores

    def left_out_at(self, spreads: Floats, first: int | None) -> Floats:
        """`score_left_out` under each of several `spreads`."""
        counts = self.rows.tally(ranges := self._ranges(), len(self.spread))
        ranges, truth = ranges[:first], self.rows.truth[:first]
        weights, each_row = self.rows.case_weights[:first] * (ranges >= 0), np.arange(len(truth))
        smooth, totals = counts @ spreads, counts.sum(axis=1, keepdims=True)
        own = weights * spreads.diagonal(0, 1, 2)[:, ranges]
        lent = self._lent(smooth.sum(axis=1)[:, ranges] - own, totals.sum() - weights)
        shares = smooth.take(ranges, axis=2)
        rest = np.maximum(shares[:, truth, each_row] - own, 0) + lent
        shares += lent[:, None]
        shares /= totals + _LENT_ROWS
        shares[:, truth, each_row] = rest / (totals[truth, 0] - weights + _LENT_ROWS)
        scores: Floats = np.log(shares, out=shares)
        scores[..., ranges < 0] = 0
        return scores

    def _lent(self, overall: Floats, total: Floats) -> Floats:
        return _LENT_ROWS * (overall + 1 / len(self.spread)) / (total + 1)

    def _ranges(self) -> Ints:
        """Each row's range, or -1 where it has no value."""
        return np.where(np.isnan(self.data), -1, np.searchsorted(self.cuts, self.data))
