"""Additive smoothing, which categories and words share.

P(value | class) = (n + α) / (N + αV), where n counts the value in the class, N counts all the
class's values, and V is the number of different values seen in training.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.base import Labelled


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


def log_share(count: Floats, total: Floats | float, distinct: Any, smoothing: float) -> Floats:
    # The log of 0 is meant: without smoothing, a value never seen in a class rules it out.
    with np.errstate(divide="ignore", invalid="ignore"):
        share: Floats = np.log((count + smoothing) / (total + smoothing * distinct))
    return share


def left_out_scores(
    entries: Entries, labelled: Labelled, class_counts: Iterable[Floats], overall: Floats
) -> Floats:
    """Each row's scores with its own entries taken out of the counts."""
    rows, owners, size = entries.rows, labelled.truth[entries.rows], len(labelled.truth)
    elsewhere = overall[entries.codes] - entries.times
    length = np.bincount(rows, entries.times, size)[rows]
    distinct = np.count_nonzero(overall) - np.bincount(rows, elsewhere == 0, size)[rows]
    scores = np.empty((labelled.class_count, size))
    for owner, own_counts in enumerate(class_counts):
        count = own_counts[entries.codes] - entries.times * (owners == owner)
        total = own_counts.sum() - length * (owners == owner)
        count = np.where(total > 0, count, elsewhere)
        total = np.where(total > 0, total, overall.sum() - length)
        logs = log_share(count, total, distinct, labelled.smoothing)
        scores[owner] = np.bincount(rows, np.where(elsewhere > 0, logs, 0) * entries.times, size)
    return scores


def count_lone_rows(entries: Entries) -> int:
    """How many rows hold values, but none that another row has."""
    shared = np.bincount(entries.codes)[entries.codes] > 1
    filled, known = np.bincount(entries.rows), np.bincount(entries.rows, shared)
    return int(np.count_nonzero((filled > 0) & (known == 0)))
