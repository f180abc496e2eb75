"""A smoothed histogram: the values are cut into ranges, and each class has a share of each.

The ranges hold about equally many rows, and a value that many rows have gets one to itself. Each
row's count is spread over the ranges near its own, where nearness goes by rank. So the shape can
follow skew, several peaks or a spike at zero, and an outlier is merely the highest value.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.base import Kind, Labelled, Stored
from nbcore.likelihoods.moments import Moments, new_numbers
from nbcore.messages import Notice
from nbcore.tables.column import Column

MOST_RANGES = 64
# Each class gets this many rows that are spread as the whole column is, so no share is 0.
_LENT_ROWS = 0.5


@dataclass(frozen=True, eq=False)
class Histogram:
    """Range `i` is above `cuts[i - 1]` and up to `cuts[i]`. The arrays are (classes, ranges)."""

    cuts: Floats
    counts: Floats
    shares: Floats
    observed: Moments

    kind: Kind = "gaussian"
    says_nothing: bool = False

    @classmethod
    def from_json(cls, stored: Stored) -> "Histogram":
        cuts = stored.ascending("cuts")
        shares = stored.numbers("shares", len(cuts) + 1)
        if shares.min() <= 0 or not np.allclose(shares.sum(axis=1), 1):
            raise ValueError("“shares” must be above 0, and sum to 1 in each class")
        return cls(cuts, stored.counts("counts", len(cuts) + 1), shares, Moments.from_json(stored))

    def to_json(self) -> dict[str, Any]:
        return {
            "shape": "histogram",
            **self.observed.to_json(),
            "cuts": self.cuts.tolist(),
            "counts": self.counts.astype(int).tolist(),
            "shares": self.shares.tolist(),
        }

    @property
    def borrowed(self) -> Mask:
        borrowed: Mask = self.counts.sum(axis=1) == 0
        return borrowed

    def encode(self, column: Column) -> tuple[Floats, list[Notice]]:
        return new_numbers(column)

    def score(self, data: Floats) -> Floats:
        scores: Floats = np.log(self.shares)[:, np.searchsorted(self.cuts, data)]
        scores[:, np.isnan(data)] = 0
        return scores

    def unseen(self, data: Floats) -> Mask:
        return np.zeros(len(data), bool)

    def parameters(self) -> Mapping[str, Floats]:
        return {
            "rows": self.observed.count[:, 0],
            "mean": self.observed.mean[:, 0],
            "standard deviation": np.sqrt(self.observed.variance[:, 0]),
        }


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
class HistogramLearner:
    data: Floats
    labelled: Labelled
    cuts: Floats
    spread: Floats

    def within(self, rows: Ints) -> "HistogramLearner":
        return replace(self, data=self.data[rows], labelled=self.labelled.within(rows))

    def fit(self, rows: Ints | slice) -> Histogram:
        counts = self._counts(*self._placed(rows)[1:])
        shares = self._shares(counts @ self.spread, counts.sum(axis=1, keepdims=True))
        observed = Moments.of(self.data[rows], self.labelled.truth[rows], len(counts))
        return Histogram(self.cuts, counts, shares, observed)

    def score_left_out(self) -> Floats:
        present, ranges, truth = self._placed(slice(None))
        counts = self._counts(ranges, truth)
        own = np.arange(len(counts))[:, None] == truth
        smooth = (counts @ self.spread)[:, ranges] - own * self.spread.diagonal()[ranges]
        totals = counts.sum(axis=1, keepdims=True) - own
        scores = np.zeros((len(counts), len(self.data)))
        scores[:, present] = np.log(self._shares(np.maximum(smooth, 0), totals))
        return scores

    def _shares(self, smooth: Floats, totals: Floats) -> Floats:
        overall = (smooth.sum(axis=0) + 1 / len(self.spread)) / (totals.sum(axis=0) + 1)
        shares: Floats = (smooth + _LENT_ROWS * overall) / (totals + _LENT_ROWS)
        return shares

    def _placed(self, rows: Ints | slice) -> tuple[Mask, Ints, Ints]:
        """Which rows have a value; and those rows' ranges and classes."""
        values = self.data[rows]
        present = ~np.isnan(values)
        ranges = np.searchsorted(self.cuts, values[present])
        return present, ranges, self.labelled.truth[rows][present]

    def _counts(self, ranges: Ints, truth: Ints) -> Floats:
        size = len(self.spread)
        counts = np.bincount(truth * size + ranges, minlength=self.labelled.class_count * size)
        return counts.reshape(-1, size).astype(float)
