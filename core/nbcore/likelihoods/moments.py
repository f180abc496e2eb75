"""Count, mean and spread for each class: all that the Gaussian and Poisson families learn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.base import BLOCK_ROWS, Labelled, Likelihood, Stored
from nbcore.likelihoods.grouping import Grouping
from nbcore.likelihoods.held_out import HeldOut
from nbcore.messages import Notice, Refusal, quoted
from nbcore.tables.column import Column

# Taking a row away from a sum that it dominates leaves only rounding error. Where less than this
# share of the sum would remain, the rest is summed afresh.
_CANCELLATION = 1e-4
# Sums about a common centre may be this many times the spread that is left of them.
_MOST_CANCELLING = 100


@dataclass(frozen=True, eq=False)
class Moments:
    """Arrays of shape (classes, fits): one fit, or one for each split, or one for each row."""

    count: Floats
    mean: Floats
    # The sum of squared distances from the mean.
    squares: Floats

    @classmethod
    def of(cls, values: Floats, truth: Ints, class_count: int) -> "Moments":
        present = ~np.isnan(values)
        if not present.all():
            values, truth = values[present], truth[present]
        count = np.bincount(truth, minlength=class_count).astype(float)
        # Measured from one of the class's own values, equal values have a spread of exactly 0.
        origin = np.zeros(class_count)
        origin[truth] = values
        offsets = values - origin[truth]
        shift = np.bincount(truth, offsets, class_count) / np.maximum(count, 1)
        offsets -= shift[truth]
        squares = np.bincount(truth, offsets * offsets, class_count).astype(float)
        return cls(count[:, None], (origin + shift)[:, None], squares[:, None])

    @classmethod
    def by_group(cls, values: Floats, grouping: Grouping) -> "Moments":
        """The same as `of`. A long column takes one pass, unless its sums would cancel."""
        if len(values) > BLOCK_ROWS:
            sample = values[:: len(values) // 100]
            sample = np.sort(sample[~np.isnan(sample)])
            centre = sample[len(sample) // 2] if len(sample) else 0.0
            count, sums, about_centre = grouping.sums(values, centre)[:, :, None]
            shift = sums / np.maximum(count, 1)
            squares = about_centre - sums * shift
            if np.all(squares * _MOST_CANCELLING >= about_centre):
                return cls(count, centre + shift, squares)
        return cls.of(values, grouping.groups, grouping.size)

    @classmethod
    def from_json(cls, stored: Stored) -> "Moments":
        count, squares = stored.counts("count"), stored.numbers("sum_of_squares")
        mean = stored.numbers("mean", signed=True)
        if np.any(np.abs(mean) > limits.MAGNITUDE):
            raise ValueError("a mean is out of range")
        return cls(count[:, None], mean[:, None], squares[:, None])

    def to_json(self) -> dict[str, Any]:
        return {
            "count": self.count[:, 0].astype(int).tolist(),
            "mean": self.mean[:, 0].tolist(),
            "sum_of_squares": self.squares[:, 0].tolist(),
        }

    @classmethod
    def side_by_side(cls, parts: Sequence["Moments"]) -> "Moments":
        fields = zip(*((part.count, part.mean, part.squares) for part in parts), strict=True)
        return cls(*map(np.hstack, fields))

    def __getitem__(self, fits: slice) -> "Moments":
        return Moments(self.count[:, fits], self.mean[:, fits], self.squares[:, fits])

    @property
    def variance(self) -> Floats:
        return self.squares / np.maximum(self.count, 1)

    def merged(self, other: "Moments") -> "Moments":
        """Both sets of rows together (Chan, Golub and LeVeque, 1979)."""
        count = self.count + other.count
        share = other.count / np.maximum(count, 1)
        gap = other.mean - self.mean
        mean = np.where(self.count > 0, self.mean + gap * share, other.mean)
        return Moments(count, mean, self.squares + other.squares + gap * gap * self.count * share)

    def pooled(self) -> "Moments":
        """All classes together, as one."""
        count = self.count.sum(axis=0, keepdims=True)
        origin = np.take_along_axis(self.mean, self.count.argmax(axis=0, keepdims=True), axis=0)
        offsets = self.mean - origin
        shift = (self.count * offsets).sum(axis=0, keepdims=True) / np.maximum(count, 1)
        squares = (self.squares + self.count * (offsets - shift) ** 2).sum(axis=0, keepdims=True)
        return Moments(count, origin + shift, squares)

    def each_without(self, values: Floats, truth: Ints) -> "Moments":
        """For each of the given rows, these moments with that row taken away."""
        own = (np.arange(len(self.count))[:, None] == truth) & ~np.isnan(values)
        count = self.count - own
        gap = np.where(own, values - self.mean, 0)
        rest = np.maximum(count, 1)
        squares = np.maximum(self.squares - gap * gap * self.count / rest, 0)
        return Moments(count, self.mean - gap / rest, squares)


@dataclass(frozen=True, eq=False)
class MomentsLearner:
    data: Floats
    labelled: Labelled
    family: Callable[[Moments], Likelihood]

    def within(self, rows: Ints) -> "MomentsLearner":
        return replace(self, data=self.data[rows], labelled=self.labelled.within(rows))

    def smoothed(self, smoothing: float) -> "MomentsLearner":
        return self

    def fit(self, rows: Ints | slice) -> Likelihood:
        return self.family(self._moments(rows))

    def fit_without_each(self, held_out: HeldOut) -> Iterator[Likelihood]:
        moments, _ = self.moments_without_each(held_out)
        return (self.family(moments[at : at + 1]) for at in range(len(held_out)))

    def moments_without_each(self, held_out: HeldOut) -> tuple[Moments, Moments]:
        """A fit for each split; and the fit on all the rows, which comes at no further cost."""
        found = [self._without_each(each) for each in held_out.partitions()]
        return Moments.side_by_side([rest for rest, _ in found]), found[0][1]

    def _without_each(self, folds: HeldOut) -> tuple[Moments, Moments]:
        classes, size = self.labelled.class_count, len(folds)
        cells = Moments.by_group(self.data, folds.cells)
        every = Moments(
            *(a.reshape(-1, classes).T for a in (cells.count, cells.mean, cells.squares))
        )
        *parts, untested = (every[at : at + 1] for at in range(size + 1))
        # Merged, never subtracted: one huge held-out value would wipe out the others' spread.
        nothing = Moments(*np.zeros((3, classes, 1)))
        before = list(accumulate(parts[:-1], Moments.merged, initial=untested))
        after = list(accumulate(reversed(parts[1:]), Moments.merged, initial=nothing))
        rest = Moments.side_by_side(before).merged(Moments.side_by_side(after[::-1]))
        return rest, before[-1].merged(parts[-1])

    def score_left_out(self) -> Floats:
        truth, everything = self.labelled.truth, self._moments(slice(None))
        scores = np.empty((self.labelled.class_count, len(truth)))
        for start in range(0, len(truth), BLOCK_ROWS):
            block = slice(start, start + BLOCK_ROWS)
            rest = everything.each_without(self.data[block], truth[block])
            for owner, at in np.argwhere(rest.squares < _CANCELLATION * everything.squares):
                others = np.flatnonzero(truth == owner)
                afresh = self._moments(others[others != start + at])
                rest.mean[owner, at] = afresh.mean[owner, 0]
                rest.squares[owner, at] = afresh.squares[owner, 0]
            scores[:, block] = self.family(rest).score(self.data[block])
        return scores

    def count_unseen_left_out(self) -> int:
        return 0

    def _moments(self, rows: Ints | slice) -> Moments:
        if isinstance(rows, slice) and rows == slice(None):
            return Moments.by_group(self.data, self.labelled.by_class)
        return Moments.of(self.data[rows], self.labelled.truth[rows], self.labelled.class_count)


def training_numbers(column: Column, kind: str) -> Floats:
    """The values of a column that the user wants modelled as numbers."""
    numbers = column.numbers()
    if column.type != "number" and len(numbers.strays) > np.sum(~np.isnan(numbers.values)):
        row = numbers.strays[0]
        raise Refusal(
            f"{quoted(column.name)} cannot be {kind}: it holds text, such as "
            f"{quoted(column.cells().text(row))} in row {row + 1:,}. Make it categorical."
        )
    return numbers.values


def new_numbers(column: Column) -> tuple[Floats, list[Notice]]:
    """A column as numbers, with the notices that its table has not given already."""
    numbers = column.numbers()
    return numbers.values, [] if column.type == "number" else column.with_subject(numbers.remarks)
