"""Count, mean and spread for each class: all that the Gaussian and Poisson families learn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.base import BLOCK_ROWS, Labelled, Likelihood, Stored
from nbcore.messages import Notice, Refusal, quoted
from nbcore.tables.column import Column

# Taking a row away from a sum that it dominates leaves only rounding error. Where less than this
# share of the sum would remain, the rest is summed afresh.
_CANCELLATION = 1e-4


@dataclass(frozen=True, eq=False)
class Moments:
    """Arrays of shape (classes, 1); or (classes, rows), where each row has a fit of its own."""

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

    def fit(self, rows: Ints | slice) -> Likelihood:
        return self.family(self._moments(rows))

    def fit_without_each(self, folds: Sequence[Ints]) -> Iterator[Likelihood]:
        # Merged, never subtracted: one huge held-out value would wipe out the others' spread.
        parts = [self._moments(fold) for fold in folds]
        nothing = self._moments(slice(0))
        before = accumulate(parts[:-1], Moments.merged, initial=nothing)
        after = list(accumulate(reversed(parts[1:]), Moments.merged, initial=nothing))
        return (self.family(a.merged(b)) for a, b in zip(before, reversed(after), strict=True))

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
