"""Additive smoothing, which categories and words share.

P(value | class) = (n + α) / (N + αV), where n counts the value in the class, N counts all the
class's values, and V is the number of different values seen in training.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.base import Encoded, Labelled, Likelihood

_Data = TypeVar("_Data", bound=Encoded)


@dataclass(frozen=True, eq=False)
class Entries:
    """A sparse table: in row `rows[i]`, value `codes[i]` occurs `times[i]` times."""

    rows: Ints
    codes: Ints
    times: Floats


class SmoothedCounts:
    """`counts` has shape (classes, values), and may list values that training never saw."""

    def __init__(self, counts: Floats, smoothing: float) -> None:
        self.counts = counts
        self.smoothing = smoothing
        overall = counts.sum(axis=0)
        self.seen = overall > 0
        self.borrowed = counts.sum(axis=1) == 0
        self.says_nothing = bool(self.seen.sum() < 2)
        self.used = np.where(self.borrowed[:, None], overall, counts)
        self.totals = self.used.sum(axis=1, keepdims=True)
        self.logs = np.where(
            self.seen, log_share(self.used, self.totals, self.seen.sum(), smoothing), 0
        )

    def seen_json(self, key: str, texts: Sequence[str]) -> dict[str, Any]:
        return {
            key: [texts[code] for code in np.flatnonzero(self.seen).tolist()],
            "counts": self.counts[:, self.seen].astype(int).tolist(),
        }


def log_share(count: Floats, total: Floats, distinct: Any, smoothing: float) -> Floats:
    # The log of 0 is meant: without smoothing, a value never seen in a class rules it out.
    with np.errstate(divide="ignore", invalid="ignore"):
        share: Floats = np.log((count + smoothing) / (total + smoothing * distinct))
    return share


def sum_by_row(rows: Ints, scores: Floats, row_count: int) -> Floats:
    return np.array([np.bincount(rows, each, row_count) for each in scores], float)


@dataclass(frozen=True, eq=False)
class CountsLearner(Generic[_Data]):
    data: _Data
    labelled: Labelled
    value_count: int
    entries: Callable[[_Data], Entries]
    family: Callable[[Floats], Likelihood]

    def within(self, rows: Ints) -> "CountsLearner[_Data]":
        return replace(self, data=self.data[rows], labelled=self.labelled.within(rows))

    def fit(self, rows: Ints | slice) -> Likelihood:
        return self.family(self._counts(rows))

    def fit_without_each(self, folds: Sequence[Ints]) -> Iterator[Likelihood]:
        # Counts are whole numbers, so taking a fold's away is exact.
        everything = self._counts(np.concatenate(folds))
        return (self.family(everything - self._counts(fold)) for fold in folds)

    def score_left_out(self) -> Floats:
        counts, entries, size = self._counts(slice(None)), self.entries(self.data), len(self.data)
        rows, owners = entries.rows, self.labelled.truth[entries.rows]
        overall = counts.sum(axis=0)
        elsewhere = overall[entries.codes] - entries.times
        length = np.bincount(rows, entries.times, size)[rows]
        distinct = np.count_nonzero(overall) - np.bincount(rows, elsewhere == 0, size)[rows]
        scores = np.empty((len(counts), size))
        for owner, own_counts in enumerate(counts):
            count = own_counts[entries.codes] - entries.times * (owners == owner)
            total = own_counts.sum() - length * (owners == owner)
            count = np.where(total > 0, count, elsewhere)
            total = np.where(total > 0, total, overall.sum() - length)
            logs = log_share(count, total, distinct, self.labelled.smoothing)
            scores[owner] = np.bincount(
                rows, np.where(elsewhere > 0, logs, 0) * entries.times, size
            )
        return scores

    def count_unseen_left_out(self) -> int:
        entries = self.entries(self.data)
        shared = np.bincount(entries.codes)[entries.codes] > 1
        filled, known = np.bincount(entries.rows), np.bincount(entries.rows, shared)
        return int(np.count_nonzero((filled > 0) & (known == 0)))

    def _counts(self, rows: Ints | slice) -> Floats:
        entries = self.entries(self.data[rows])
        shape = (self.labelled.class_count, self.value_count)
        cells = self.labelled.truth[rows][entries.rows] * shape[1] + entries.codes
        return np.bincount(cells, entries.times, shape[0] * shape[1]).reshape(shape).astype(float)
