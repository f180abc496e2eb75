"""Adds up the scores of many Gaussian columns by matrix products, a block of rows at a time.

With y = x − c for a centre c, and d = μ − c, a cell's score is a·y² + b·y + k, where a = −1/2σ²,
b = d/σ² and k = −d²/2σ² − ln √(2πσ²). So one product gives all classes' sums over all columns.
"""

from collections.abc import Sequence

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.progress import Progress, stage

_COLUMNS_AT_ONCE = 24
# Few enough for the cache; and no power of two, at which the rows of a block would compete for it.
_ROWS_AT_ONCE = 2_000
# The three terms cancel, and leave a rounding error that grows with d²/σ². Past this value, a
# column is scored by the plain formula.
_MOST_CANCELLING = 1e3


def add_gaussian_scores(
    total: Floats, gaussians: Sequence[Gaussian], columns: Sequence[Floats], progress: Progress
) -> None:
    for first in range(0, len(columns), _COLUMNS_AT_ONCE):
        group = slice(first, first + _COLUMNS_AT_ONCE)
        part = stage(progress, first / len(columns), min(group.stop / len(columns), 1))
        _add_some(total, gaussians[group], columns[group], part)


def _add_some(
    total: Floats, gaussians: Sequence[Gaussian], columns: Sequence[Floats], progress: Progress
) -> None:
    # These have the shape (classes, columns).
    mean = np.hstack([each.mean for each in gaussians])
    varies = np.array([not each.says_nothing for each in gaussians])
    variance = np.where(varies, np.hstack([each.variance for each in gaussians]), 1)
    is_centred = np.any(mean**2 > _MOST_CANCELLING * variance)
    centre = mean.mean(axis=0) * is_centred
    cancelling = (mean - centre) ** 2 / variance
    used = varies & (cancelling.max(axis=0) <= _MOST_CANCELLING)
    plain = np.flatnonzero(varies & ~used).tolist()
    slopes = np.hstack([(mean - centre) / variance * used, -0.5 / variance * used])
    levels = -0.5 * (cancelling + np.log(2 * np.pi * variance)) * used
    size, whole_level = total.shape[1], levels.sum(axis=1, keepdims=True)
    room = np.empty((2 * len(columns), min(size, _ROWS_AT_ONCE)))
    for start in range(0, size, _ROWS_AT_ONCE):
        progress(start / size)
        block, work = slice(start, start + _ROWS_AT_ONCE), room[:, : size - start]
        values, squares = work[: len(columns)], work[len(columns) :]
        for at, column in enumerate(columns):
            values[at] = column[block]
        for at in plain:
            total[:, block] += gaussians[at].score(values[at])
        if is_centred:
            values -= centre[:, None]
        np.square(values, out=squares)
        with np.errstate(over="ignore", invalid="ignore"):
            sums, level = slopes @ work, whole_level
            if np.isnan(sums[0]).any():
                missing = np.isnan(values)
                values[missing] = squares[missing] = 0
                sums, level = slopes @ work, levels @ (1.0 - missing)
        sums += level
        total[:, block] += sums
