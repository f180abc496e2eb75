"""A column's step: the smallest gap between its values, to which they were perhaps rounded.

Rounding to a step spreads a value evenly over that width, which is a variance of step² / 12. No
class's variance is taken to be less, so the step is sought only where some class's may be.
"""

from functools import cached_property

import numpy as np

from nbcore.arrays import Floats, Ints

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

    def without(self, rows: Ints, variance: float) -> float:
        """The step of all the other rows, or 0 if its floor is not above this `variance`."""
        kept = self._sampled
        if len(rows):
            kept = kept[rows.take(np.searchsorted(rows, kept), mode="clip") != kept]
        # No sample has a smaller step than the whole.
        if rounding_variance(_gaps(_distinct(self._values[kept])).min()) <= variance:
            return 0.0
        distinct, codes, _ = self._levels
        counts = np.bincount(codes) - np.bincount(codes[rows], minlength=codes.max() + 1)
        step = _gaps(distinct[counts[: len(distinct)] > 0]).min()
        return float(step) if variance < rounding_variance(step) < np.inf else 0.0

    def without_each(self, rows: slice, variance: float) -> Floats | float:
        """For each of these rows, the step of the column less one case of that row."""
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
    is_new = np.ones(len(ordered), bool)
    is_new[1:] = ordered[1:] - ordered[:-1] > _ROUNDING * np.spacing(np.abs(ordered[1:]))
    return ordered[is_new]


def _gaps(distinct: Floats) -> Floats:
    return distinct[1:] - distinct[:-1] if len(distinct) > 1 else np.array([np.inf])
