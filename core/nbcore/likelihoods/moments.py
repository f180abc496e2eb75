"""Count, mean and spread for each class: all that the Gaussian and Poisson families learn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from nbcore.arrays import BLOCK_ROWS, Floats, Ints, blocks, divided
from nbcore.likelihoods.base import Learner, Likelihood
from nbcore.likelihoods.grouping import Grouping
from nbcore.likelihoods.rows import Folds, TrainingRows

# Taking a row away from a sum that it dominates leaves only rounding error. Where less than this
# share of the sum would remain, the rest is summed afresh.
_CANCELLATION = 1e-4
# Sums about a common centre may be this many times the spread that is left of them.
_MOST_CANCELLING = 100


@dataclass(frozen=True, eq=False)
class Moments:
    """Arrays of shape (classes, fits): one fit, or one for each fold, or one for each row."""

    count: Floats
    mean: Floats
    # The sum of squared distances from the mean.
    squares: Floats

    @classmethod
    def of(cls, values: Floats, truth: Ints, size: int, weights: Floats | None = None) -> "Moments":
        """Of the values that are not NaN, in `size` classes."""
        present = ~np.isnan(values)
        values, truth = values[present], truth[present]
        times = np.ones(len(values)) if weights is None else weights[present]
        count = np.bincount(truth, times, size).astype(float)
        # Measured from one of the class's own values, equal values have a spread of exactly 0.
        origin = np.zeros(size)
        origin[truth] = values
        offsets = values - origin[truth]
        shift = divided(np.bincount(truth, times * offsets, size), count)
        offsets -= shift[truth]
        squares = np.bincount(truth, times * offsets * offsets, size).astype(float)
        return cls(count[:, None], (origin + shift)[:, None], squares[:, None])

    @classmethod
    def by_class(cls, values: Floats, rows: TrainingRows) -> "Moments":
        if rows.weights is None:
            return cls.by_group(values, rows.by_class)
        return cls.of(values, rows.truth, rows.class_count, rows.weights)

    @classmethod
    def by_group(cls, values: Floats, grouping: Grouping) -> "Moments":
        """The same as `of`. A long column takes one pass, unless its sums would cancel."""
        if len(values) > BLOCK_ROWS:
            sample = values[:: len(values) // 100]
            sample = np.sort(sample[~np.isnan(sample)])
            centre = sample[len(sample) // 2] if len(sample) else 0.0
            count, sums, about_centre = grouping.sums(values, centre)[:, :, None]
            shift = divided(sums, count)
            squares = about_centre - sums * shift
            if np.all(squares * _MOST_CANCELLING >= about_centre):
                return cls(count, centre + shift, squares)
        return cls.of(values, grouping.groups, grouping.size)

    @classmethod
    def side_by_side(cls, parts: Sequence["Moments"]) -> "Moments":
        return cls(*map(np.hstack, zip(*(part.arrays for part in parts), strict=True)))

    def __getitem__(self, fit: int) -> "Moments":
        return Moments(*(each[:, fit : fit + 1] for each in self.arrays))

    @property
    def arrays(self) -> tuple[Floats, Floats, Floats]:
        return self.count, self.mean, self.squares

    @property
    def variance(self) -> Floats:
        return divided(self.squares, self.count)

    def merged(self, other: "Moments") -> "Moments":
        """Both sets of rows together (Chan, Golub and LeVeque, 1979)."""
        count = self.count + other.count
        share = divided(other.count, count)
        gap = other.mean - self.mean
        mean = np.where(self.count > 0, self.mean + gap * share, other.mean)
        return Moments(count, mean, self.squares + other.squares + gap * gap * self.count * share)

    def pooled(self) -> "Moments":
        """All classes together, as one."""
        count = self.count.sum(axis=0, keepdims=True)
        origin = self.mean[self.count.argmax(axis=0), np.arange(self.mean.shape[1])]
        offsets = self.mean - origin
        shift = divided((self.count * offsets).sum(axis=0, keepdims=True), count)
        squares = (self.squares + self.count * (offsets - shift) ** 2).sum(axis=0, keepdims=True)
        return Moments(count, origin + shift, squares)

    def filled_from(self, overall: "Moments") -> "Moments":
        """With `overall` standing in for each class that has no value."""
        pairs = zip(self.arrays, overall.arrays, strict=True)
        return Moments(*(np.where(self.count > 0, own, other) for own, other in pairs))

    def each_without(self, values: Floats, truth: Ints, weights: Floats) -> "Moments":
        """For each of the given rows, these moments with that row taken away."""
        is_own = np.arange(len(self.count))[:, None] == truth
        return self.less(values, is_own * weights)

    def less(self, values: Floats, weights: Floats) -> "Moments":
        """Each fit without a value of that weight. The arrays broadcast, and NaN takes nothing."""
        weights = weights * ~np.isnan(values)
        count, gap = self.count - weights, np.where(weights, values - self.mean, 0)
        shift = divided(weights * gap, count)
        squares = np.maximum(self.squares - shift * gap * self.count, 0)
        return Moments(count, self.mean - shift, squares)


class MomentsLearner(Learner):
    """For any family whose likelihood is made from `Moments`."""

    def fit(self) -> Likelihood:
        return self.family.likelihood(Moments.by_class(self.data, self.rows))

    def from_folds(self, moments: Moments, folds: Folds) -> Iterator[Likelihood]:
        """The `moments` have a fit for each fold, which lacks its rows."""
        return (self.family.likelihood(moments[at]) for at in range(len(folds.tests)))

    def from_each_rest(self, moments: Moments, rows: slice) -> Likelihood:
        """The `moments` have a fit for each of these rows, which lacks one case of it."""
        return self.family.likelihood(moments)

    def fit_without_each(self, folds: Folds) -> Iterator[Likelihood]:
        """All the folds take one pass over the column."""
        classes, size = self.rows.class_count, len(folds.tests)
        cells = Moments.by_group(self.data, folds.cells)
        every = Moments(*(each.reshape(-1, classes).T for each in cells.arrays))
        *parts, untested = (every[at] for at in range(size + 1))
        # Merged, never subtracted: one huge held-out value would wipe out the others' spread.
        nothing = Moments(*np.zeros((3, classes, 1)))
        before = list(accumulate(parts[:-1], Moments.merged, initial=untested))
        after = list(accumulate(reversed(parts[1:]), Moments.merged, initial=nothing))
        rest = Moments.side_by_side(before).merged(Moments.side_by_side(after[::-1]))
        for test, fit in zip(folds.tests, self.from_folds(rest, folds), strict=True):
            # Where a pass is cheap, the fit on all the rows is `train`'s to the last digit.
            is_afresh = not len(test) and len(self.rows) <= BLOCK_ROWS
            yield self.fit() if is_afresh else fit

    def score_left_out(self, first: int | None = None) -> Floats:
        rows, everything = self.rows, Moments.by_class(self.data, self.rows)
        scores = np.empty((rows.class_count, size := first or len(rows)))
        for block in blocks(size):
            values = self.data[block]
            rest = everything.each_without(values, rows.truth[block], rows.case_weights[block])
            for owner, at in np.argwhere(rest.squares < _CANCELLATION * everything.squares):
                own = np.flatnonzero(rows.truth == owner)
                others = rows.within(own).without_one(np.searchsorted(own, block.start + at))
                afresh = Moments.by_class(others.of(self.column), others)
                rest.mean[owner, at] = afresh.mean[owner, 0]
                rest.squares[owner, at] = afresh.squares[owner, 0]
            scores[:, block] = self.from_each_rest(rest, block).score(values)
        return scores
