"""A column's step: the smallest gap between its values, to which they were perhaps rounded.

Rounding to a step spreads a value evenly over that width, which is a variance of step² / 12. No
class's variance is taken to be less, so the step is sought only where some class's may be.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.rows import Folds

_SAMPLE = 64
# Values so many floats apart, as 0.1 + 0.2 and 0.3 are, count as one.
_ROUNDING = 4


def rounding_variance(step: Floats | float) -> Floats:
    variance: Floats = np.square(step) / 12
    return variance


class Steps:
    """`cases` says how many cases each of the `values` stands for, if not one."""

    def __init__(self, values: Floats, cases: Floats | None = None) -> None:
        self._values, self._cases = values, cases
        self._sampled = np.arange(0, len(values), len(values) // _SAMPLE + 1)

    def of_all(self, variance: float) -> float:
        """The step, or 0 if its floor is not above this `variance`."""
        # No sample has a smaller step than the whole.
        if not _floor_step(_distinct(self._values[self._sampled]), variance, otherwise=np.inf):
            return 0.0
        return _floor_step(_distinct(self._values), variance)

    def without_folds(self, folds: Folds, variances: Floats) -> Iterator[float]:
        """Likewise for all rows but each fold's, against that fold's variance."""
        order = self._sampled[np.argsort(self._values[self._sampled])]
        gaps, owners = np.diff(self._values[order]), folds.of_row[order]
        is_kept = owners != np.arange(len(variances))[:, None]
        is_gap = is_kept[:, 1:] & is_kept[:, :-1] & _are_apart(self._values[order])
        bounds = rounding_variance(np.where(is_gap, gaps, np.inf).min(axis=1, initial=np.inf))
        for test, bound, variance in zip(folds.tests, bounds, variances, strict=True):
            if bound <= variance:
                yield 0.0
                continue
            distinct, codes, counts = self._levels
            is_left = counts > np.bincount(codes[test], minlength=len(counts))
            yield _floor_step(distinct[is_left[:-1]], variance)

    def without_each(self, rows: slice, variance: float) -> Floats | float:
        """For each of these rows, the step less one case of that row; or 0, if none matters."""
        sample = _distinct(self._values[self._sampled])
        # Of any three neighbours, two are left.
        if rounding_variance(np.min(sample[2:] - sample[:-2], initial=np.inf)) <= variance:
            return 0.0
        return self._left_out[self._levels[1][rows]]

    @cached_property
    def _levels(self) -> tuple[Floats, Ints, Floats]:
        """The different values; each row's place among them, or one more; each place's cases."""
        distinct = _distinct(self._values)
        codes = np.searchsorted(distinct, self._values, side="right") - 1
        codes[np.isnan(self._values)] = len(distinct)
        return distinct, codes, np.bincount(codes, self._cases, len(distinct) + 1).astype(float)

    @cached_property
    def _left_out(self) -> Floats:
        """By place: a value of one case takes its two gaps with it, and leaves their sum."""
        distinct, _, cases = self._levels
        gaps = np.concatenate([[np.inf] * 2, np.diff(distinct), [np.inf] * 2])
        below, above = np.minimum.accumulate(gaps), np.minimum.accumulate(gaps[::-1])[::-1]
        rest = np.minimum(np.minimum(below[:-3], above[3:]), gaps[1:-2] + gaps[2:-1])
        steps = np.full(len(cases), gaps.min())
        lone = np.flatnonzero(cases[:-1] == 1)
        steps[lone] = rest[lone]
        return np.where(steps < np.inf, steps, 0)


def _distinct(values: Floats) -> Floats:
    ordered = np.sort(values[~np.isnan(values)])
    return np.append(ordered[:1], ordered[1:][_are_apart(ordered)])


def _are_apart(ordered: Floats) -> Mask:
    with np.errstate(invalid="ignore"):  # On Windows, the spacing of a missing value warns.
        return np.diff(ordered) > _ROUNDING * np.spacing(np.abs(ordered[1:]))


def _floor_step(distinct: Floats, variance: float, otherwise: float = 0.0) -> float:
    """The smallest gap, if its floor is above the `variance`; `otherwise` is for no gap at all."""
    if len(distinct) < 2:
        return otherwise
    step = float(np.diff(distinct).min())
    return step if rounding_variance(step) > variance else 0.0
