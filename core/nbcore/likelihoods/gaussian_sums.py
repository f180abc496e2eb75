"""Adds up the scores of many Gaussian columns by matrix products, a block of rows at a time.

With y = x − c for a centre c, and d = μ − c, a cell's score is a·y² + b·y + k, where a = −1/2σ²,
b = d/σ² and k = −d²/2σ² − ln √(2πσ²). So one product gives all classes' sums over all columns.
"""

from collections.abc import Sequence

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.progress import Progress, stage

_COLUMNS_AT_ONCE = 24
# Few enough for the cache; and no power of two, at which the rows of a block would compete for it.
_ROWS_AT_ONCE = 2_000
# The three terms cancel, and leave a rounding error that grows with d²/σ². Past this value, a
# column is scored by the plain formula.
_MOST_CANCELLING = 1e3


def add_gaussian_scores(
    totals: Sequence[Floats],
    gaussians: Sequence[Gaussian],
    columns: Sequence[Floats],
    tests: Sequence[Ints] | None,
    progress: Progress,
) -> None:
    """Adds to `totals[s]` the scores of the rows `tests[s]` under each Gaussian's fit number `s`.

    With no `tests`, there is one fit and one total, for all the rows.
    """
    for first in range(0, len(columns), _COLUMNS_AT_ONCE):
        group = slice(first, first + _COLUMNS_AT_ONCE)
        part = stage(progress, first / len(columns), min(group.stop / len(columns), 1))
        sums = _Sums(gaussians[group])
        if tests is None:
            _add_in_order(totals[0], sums, columns[group], part)
        else:
            _add_by_split(totals, sums, columns[group], tests, part)


class _Sums:
    def __init__(self, gaussians: Sequence[Gaussian]) -> None:
        self._gaussians = gaussians
        # Each has the shape (fits, classes, columns).
        mean = np.array([each.mean for each in gaussians]).T
        variance = np.array([each.variance for each in gaussians]).T
        constant = np.array([each.constant for each in gaussians]).T
        variance = np.where(constant, 1, variance)
        self._centre = mean.mean(axis=1)[:, :, None]
        self._is_centred = bool(np.any(mean**2 > _MOST_CANCELLING * variance))
        self._centre *= self._is_centred
        gap = mean - self._centre.mT
        cancelling = gap**2 / variance
        plain = ~constant & (cancelling.max(axis=1, keepdims=True) > _MOST_CANCELLING)
        self._plain = [np.flatnonzero(each).tolist() for each in plain]
        used = ~constant & ~plain
        self._slopes = np.concatenate([gap / variance * used, -0.5 / variance * used], axis=2)
        self._levels = -0.5 * (cancelling + np.log(2 * np.pi * variance)) * used
        self._level = self._levels.sum(axis=2, keepdims=True)

    def add(self, total: Floats, fit: int, work: Floats) -> None:
        """`work` has a row of values for each column, then as many rows to spare."""
        values, squares = work[: len(work) // 2], work[len(work) // 2 :]
        for at in self._plain[fit]:
            total += self._gaussians[at].score(values[at], fit)
        if self._is_centred:
            values -= self._centre[fit]
        np.square(values, out=squares)
        with np.errstate(over="ignore", invalid="ignore"):
            sums, levels = self._slopes[fit] @ work, self._level[fit]
            if np.isnan(sums[0]).any():
                missing = np.isnan(values)
                values[missing] = squares[missing] = 0
                sums, levels = self._slopes[fit] @ work, self._levels[fit] @ (1.0 - missing)
        sums += levels
        total += sums


def _add_in_order(
    total: Floats, sums: _Sums, columns: Sequence[Floats], progress: Progress
) -> None:
    size = len(columns[0])
    room = np.empty((2 * len(columns), min(size, _ROWS_AT_ONCE)))
    for start in range(0, size, _ROWS_AT_ONCE):
        progress(start / size)
        block, work = slice(start, start + _ROWS_AT_ONCE), room[:, : size - start]
        for at, column in enumerate(columns):
            work[at] = column[block]
        sums.add(total[:, block], 0, work)


def _add_by_split(
    totals: Sequence[Floats],
    sums: _Sums,
    columns: Sequence[Floats],
    tests: Sequence[Ints],
    progress: Progress,
) -> None:
    """Goes through the table once, since picking each split's rows in turn would miss the cache."""
    size, entries = len(columns[0]), sum(map(len, tests))
    blocks = -(-entries // max(_ROWS_AT_ONCE, min(1_000 * len(tests), 100_000)))
    edges = np.linspace(0, size, blocks + 1).astype(int)
    marks = np.array([np.searchsorted(test, edges) for test in tests])
    sizes = np.diff(marks)
    picked = np.empty((len(columns), sizes.sum(axis=0).max()))
    room = np.empty((2 * len(columns), sizes.max()))
    for block in range(blocks):
        progress(block / blocks)
        spans = [slice(*pair) for pair in marks[:, block : block + 2].tolist()]
        picks = np.concatenate([test[span] for test, span in zip(tests, spans, strict=True)])
        for at, column in enumerate(columns):
            # Any mode but the default writes straight into `out`.
            column.take(picks, out=picked[at, : len(picks)], mode="clip")
        start = 0
        for fit, span in enumerate(spans):
            work = room[:, : span.stop - span.start]
            work[: len(columns)] = picked[:, start : start + work.shape[1]]
            sums.add(totals[fit][:, span], fit, work)
            start += work.shape[1]
