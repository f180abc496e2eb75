"""Hundreds of columns at a time, each in its plainest shape, for the widest of tables.

One by one, the calls would take far longer than the sums. `weights` are those of the rows in a fit.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints, Mask, divided
from nbcore.likelihoods.base import Family, Learner, Likelihood
from nbcore.likelihoods.bell import Bell, Scale, pooled_variance, shared_variance
from nbcore.likelihoods.candidates import bell_reach
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.counts import log_share
from nbcore.likelihoods.gaussian import LEAST_VARIANCE
from nbcore.likelihoods.moments import Moments
from nbcore.likelihoods.rows import TrainingRows

_COLUMNS_AT_ONCE, _MOST_LABELS = 500, 64
# The variants of a fit: how many rows the variance that all classes share counts for, in each.
_POOLINGS = np.array([1e9, 3.0])
_SMOOTHING = 1.0
VARIANTS = len(_POOLINGS)
# In standard deviations: in a merit, a wild value counts as no farther out.
_CLIP = 4
# Spreads differ more seldom than means, so their merit counts for this much less.
_SPREAD_HANDICAP = 0.5


class Bulk(ABC):
    """The learners at `places`."""

    def __init__(self, learners: Sequence[Learner], places: list[int], rows: TrainingRows) -> None:
        self.places, self._learners, self._rows = places, [learners[at] for at in places], rows
        # Of shape (rows, columns).
        self._data = np.array([rows.of(each.column) for each in self._learners]).T

    @abstractmethod
    def merits(self, weights: Floats) -> Floats:
        """How far past luck each column differs between the classes, in standard deviations."""

    @abstractmethod
    def scores(self, weights: Floats, used: Mask, rows: Ints) -> Floats:
        """The `used` columns' total log-likelihood, less a constant: (variants, classes, rows)."""

    @abstractmethod
    def fits(self, weights: Floats, variant: int) -> Iterator[tuple[Family, Likelihood]]: ...


class _Numbers(Bulk):
    def __init__(self, learners: Sequence[Learner], places: list[int], rows: TrainingRows) -> None:
        super().__init__(learners, places, rows)
        self._present = ~np.isnan(self._data)
        self._low, self._high = np.fmin.reduce(self._data), np.fmax.reduce(self._data)
        known, cells = self._present.sum(axis=0), np.where(self._present, self._data, 0)
        self._centres = divided(cells.sum(axis=0), known)
        offsets = (cells - self._centres) * self._present
        self._variances = divided((offsets * offsets).sum(axis=0), known)
        self._varies = (self._low < self._high) & (self._variances > LEAST_VARIANCE)
        self._z = offsets / np.sqrt(np.where(self._varies, self._variances, np.inf))

    def merits(self, weights: Floats) -> Floats:
        """By the classes' means, or by their spreads; whichever differ more."""
        z, merits = self._z.clip(-_CLIP, _CLIP), []
        for values in (z, np.abs(z)):
            classes = self._moments(values, weights)
            overall = classes.pooled()
            total = np.where(overall.squares[0] > 1e-9, overall.squares[0], np.inf)
            between = np.maximum(overall.squares[0] - classes.squares.sum(axis=0), 0)
            freedom = np.count_nonzero(classes.count, axis=0) - 1.0
            merits.append(_normal_score(between / total * overall.count[0], freedom))
        return np.maximum(merits[0], merits[1] - _SPREAD_HANDICAP)

    def scores(self, weights: Floats, used: Mask, rows: Ints) -> Floats:
        mean, variance = self._bells(self._moments(self._z, weights))
        z, present, precision = self._z[rows].T, self._present[rows].T, used / variance
        levels = mean * mean * precision + np.log(variance) * used
        scores: Floats = (mean * precision) @ z - (precision @ (z * z) + levels @ present) / 2
        return scores

    def fits(self, weights: Floats, variant: int) -> Iterator[tuple[Family, Likelihood]]:
        own, deviations = self._moments(self._z, weights), np.sqrt(self._variances)
        mean, variances = self._bells(own)
        mean = mean * deviations + self._centres
        variance = np.maximum(variances[variant] * self._variances, LEAST_VARIANCE)
        moments = Moments(own.count, mean, own.squares * self._variances)
        margin = bell_reach(len(self._rows)) * (self._high - self._low)
        ends = np.clip(
            [self._low - margin, self._high + margin], -limits.MAGNITUDE, limits.MAGNITUDE
        )
        for at, (learner, (low, high)) in enumerate(
            zip(self._learners, ends.T.tolist(), strict=True)
        ):
            if self._varies[at]:
                figures = mean[:, at : at + 1], variance[:, at : at + 1]
                yield (
                    learner.family.shapes["bell"],
                    Bell(moments[at], Scale(low, high, None), *figures),
                )
            else:
                yield learner.family, learner.on(self._rows).fit()

    def _moments(self, values: Floats, weights: Floats) -> Moments:
        """With a fit for each column. The `values` are of about 1, so the sums hardly cancel."""
        members = weights * self._rows.in_class()
        count, sums = members @ self._present, members @ values
        mean = divided(sums, count)
        return Moments(count, mean, np.maximum(members @ (values * values) - mean * sums, 0))

    def _bells(self, classes: Moments) -> tuple[Floats, Floats]:
        """The means, and the variances in each variant."""
        freedom, is_empty = np.maximum(classes.count - 1, 0), classes.count == 0
        shared = shared_variance(classes.squares.sum(axis=0), freedom.sum(axis=0), np.ones(1))
        variance = pooled_variance(classes.squares, freedom, shared, _POOLINGS[:, None, None])
        return classes.mean, np.where(is_empty | ~self._varies, 1, variance)


class _Labels(Bulk):
    def merits(self, weights: Floats) -> Floats:
        """By Pearson's χ²."""
        counts = self._counts(weights)
        by_class, by_label = counts.sum(axis=2, keepdims=True), counts.sum(axis=1, keepdims=True)
        expected = divided(by_class * by_label, by_class.sum(axis=1, keepdims=True))
        sides = (np.count_nonzero(each, axis=(1, 2)) - 1.0 for each in (by_class, by_label))
        chi_squares = divided((counts - expected) ** 2, expected).sum(axis=(1, 2))
        return _normal_score(chi_squares, np.multiply(*sides))

    def scores(self, weights: Floats, used: Mask, rows: Ints) -> Floats:
        counts = self._counts(weights)
        seen = counts.any(axis=1, keepdims=True)
        distinct = np.maximum(seen.sum(axis=2, keepdims=True), 1)
        logs = log_share(counts, counts.sum(axis=2, keepdims=True), distinct, _SMOOTHING)
        # The code of a missing cell points at a last column of zeros.
        logs = np.pad(logs * seen * used[:, None, None], ((0, 0), (0, 0), (0, 1)))
        columns, codes = np.arange(len(logs)), self._data[rows]
        sums = [own[columns, codes].sum(axis=1) for own in logs.swapaxes(0, 1)]
        return np.array([sums] * VARIANTS)

    def fits(self, weights: Floats, variant: int) -> Iterator[tuple[Family, Likelihood]]:
        for learner, counts in zip(self._learners, self._counts(weights), strict=True):
            own = counts[:, : len(learner.domain.texts)]
            yield learner.family, Categorical(learner.domain, own, _SMOOTHING)

    def _counts(self, weights: Floats) -> Floats:
        """Of shape (columns, classes, labels)."""
        columns, classes = len(self.places), self._rows.class_count
        size = max(len(each.domain.texts) for each in self._learners) + 1
        cells = (np.arange(columns) * classes + self._rows.truth[:, None]) * size + self._data + 1
        counts = np.bincount(cells.ravel(), np.repeat(weights, columns), columns * classes * size)
        return counts.reshape(columns, classes, size)[..., 1:].astype(float)


def in_bulk(learners: Sequence[Learner], rows: TrainingRows) -> Iterator[Bulk]:
    """The measurements, and the labels of few values. Any other column is in none."""
    domains = enumerate(each.domain for each in learners)
    numbers = [at for at, each in enumerate(learners) if "bell" in each.family.shapes]
    labels = [at for at, each in domains if each.is_label and len(each.texts) <= _MOST_LABELS]
    for sort, places in ((_Numbers, numbers), (_Labels, labels)):
        for start in range(0, len(places), _COLUMNS_AT_ONCE):
            yield sort(learners, places[start : start + _COLUMNS_AT_ONCE], rows)


def _normal_score(chi_squares: Floats, freedom: Floats) -> Floats:
    """Wilson and Hilferty, 1931."""
    freedom = np.maximum(freedom, 1)
    variance = 2 / (9 * freedom)
    scores: Floats = (np.cbrt(chi_squares / freedom) - 1 + variance) / np.sqrt(variance)
    return scores
