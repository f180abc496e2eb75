"""Narrows a very wide table to the columns that differ most between the classes.

The best of thousands look good by luck alone. So each inner fold screens without its own held-out
rows, and the restraint that the folds choose allows for that luck.
"""

from collections.abc import Sequence

import numpy as np

from nbcore.arrays import Floats, Ints, Mask, divided
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.rows import TrainingRows
from nbcore.progress import Watch
from nbcore.tuning.inner_folds import FOLDS, InnerFolds

# A table is screened if it has more columns than this, and more columns than rows.
_WIDE = 300
# It keeps at least so many, and up to as many as it has rows if they stand out so far from luck.
_FEWEST_KEPT, _STANDS_OUT = 60, 3.0
_COLUMNS_AT_ONCE = 500
# In standard deviations: a wild value counts as no farther out.
_CLIP = 4


def screened(learners: Sequence[Learner], folds: InnerFolds, watch: Watch) -> Mask:
    """Of shape (folds + 1, columns): those that each inner fold keeps, and then all the rows."""
    rows = folds.rows
    if len(learners) <= max(_WIDE, len(rows)):
        return np.ones((FOLDS + 1, len(learners)), bool)
    weights = np.vstack([folds.training_weights, rows.weighted(np.ones(len(rows)))])
    members = weights[:, None] * np.equal(np.arange(rows.class_count)[:, None], rows.truth)
    merits = np.full((len(weights), len(learners)), np.inf)  # A text always stays.
    numbers = [at for at, each in enumerate(learners) if each.domain.is_numeric]
    for start in range(0, len(numbers), _COLUMNS_AT_ONCE):
        watch()
        some = numbers[start : start + _COLUMNS_AT_ONCE]
        values = np.array([rows.of(learners[at].column) for at in some]).T
        merits[:, some] = _of_numbers(values, members)
    for at, each in enumerate(learners):
        if each.domain.is_label:
            watch()
            merits[:, at] = _of_labels(rows.of(each.column), rows, weights)
    counts = np.clip((merits > _STANDS_OUT).sum(axis=1), _FEWEST_KEPT, max(_WIDE, len(rows)))
    is_kept: Mask = (-merits).argsort(kind="stable").argsort() < counts[:, None]
    return is_kept


def _of_numbers(values: Floats, members: Floats) -> Floats:
    """By the χ² of the classes' means. `members` has the shape (fits, classes, rows)."""
    present = ~np.isnan(values)
    known = present.sum(axis=0)
    offsets = np.nan_to_num(values - divided(np.nansum(values, axis=0), known))
    z = np.clip(divided(offsets, np.sqrt(divided((offsets**2).sum(axis=0), known))), -_CLIP, _CLIP)
    counts, sums, squares = (members @ each for each in (present, z, z * z))
    whole = divided(sums.sum(axis=1) ** 2, counts.sum(axis=1))
    between, total = divided(sums**2, counts).sum(axis=1) - whole, squares.sum(axis=1) - whole
    chi_squares = divided(between * counts.sum(axis=1), np.where(total > 1e-9, total, np.inf))
    return _normal_score(chi_squares, np.count_nonzero(counts, axis=1) - 1.0)


def _of_labels(codes: Ints, rows: TrainingRows, weights: Floats) -> Floats:
    """By Pearson's χ²."""
    levels, places = np.unique(codes, return_inverse=True)
    size = rows.class_count * len(levels)
    cells = [np.bincount(rows.truth * len(levels) + places, each, size) for each in weights]
    counts = np.reshape(cells, (len(weights), rows.class_count, -1)) * (levels >= 0)
    by_class, by_level = counts.sum(axis=2, keepdims=True), counts.sum(axis=1, keepdims=True)
    expected = divided(by_class * by_level, by_class.sum(axis=1, keepdims=True))
    sides = (np.count_nonzero(each, axis=(1, 2)) - 1.0 for each in (by_class, by_level))
    chi_squares = divided((counts - expected) ** 2, expected).sum(axis=(1, 2))
    return _normal_score(chi_squares, np.multiply(*sides))


def _normal_score(chi_squares: Floats, freedom: Floats) -> Floats:
    """How far past luck, in standard deviations (Wilson and Hilferty, 1931)."""
    freedom = np.maximum(freedom, 1)
    variance = 2 / (9 * freedom)
    scores: Floats = (np.cbrt(chi_squares / freedom) - 1 + variance) / np.sqrt(variance)
    return scores
