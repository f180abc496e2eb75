"""Fits the bell over all number columns, and lets the inner folds choose its shrinking."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from nbcore.arrays import Floats, Ints, Singles, divided
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.domains.joint import JointDomain, stacked
from nbcore.likelihoods.rows import TrainingRows
from nbcore.likelihoods.together.measurements import Bells, Measurements, Ruler, logged
from nbcore.progress import Watch
from nbcore.tuning.inner_folds import InnerFolds
from nbcore.tuning.loss import Loss, centred
from nbcore.tuning.mixing import clear_addition

# The share of a class's covariance that is the pooled one; and of that, the share of its diagonal.
_POOLINGS, _DIAGONALS = (0.1, 0.9), (0.003, 0.05, 0.3)
# The pooled covariance counts for at least so many rows in each class.
_LENT_ROWS = 3
# Where a class has fewer values, the pooled covariance stands in: its own would give them away.
_FEWEST_ROWS = 5
# Each variance gains this times the diagonal's share, on a scale where a whole column has 1.
_RIDGE = 0.25
_SKEWED = 1.0
# These bound the time, and the size of a model file: the columns; classes × columns².
_MOST_COLUMNS, _MOST_COVARIANCES = 100, 250_000


@dataclass(frozen=True, eq=False)
class FoundBell:
    # Places among the learners.
    columns: Ints
    ruler: Ruler
    shrinking: tuple[float, float]
    # The inner folds' rows on the ruler's scale, and the bells that lack each fold.
    z: Floats
    by_fold: Sequence[Bells]
    # Of shape (classes, rows), by the bells that lacked the row.
    scores: Singles

    def fitted(self, learners: Sequence[Learner], rows: TrainingRows) -> Measurements:
        own = [learners[at] for at in self.columns]
        names, parts = zip(*((each.name, each.domain) for each in own), strict=True)
        z = self.ruler(stacked([rows.of(each.column) for each in own]))
        bells, support = _bells(z, rows, [self.shrinking]), rows.class_counts.astype(float)
        return Measurements(JointDomain(names=names, parts=parts), self.ruler, bells, support)


def find_bell(
    learners: Sequence[Learner], folds: InnerFolds, loss: Loss, scores: Singles, watch: Watch
) -> FoundBell | None:
    """None, unless it clearly adds to the held-out `scores`."""
    rows = folds.rows
    most = min(_MOST_COLUMNS, int((_MOST_COVARIANCES / rows.class_count) ** 0.5))
    # The first in the file: the best would have been picked with the rows that judge them.
    columns = np.array([at for at, each in enumerate(learners) if _is_measured(each)][:most])
    if len(columns) < 2:
        return None
    values = stacked([learners[at].data for at in columns.tolist()])
    ruler = _ruler(values)
    z, shrinkings = ruler(values), list(product(_POOLINGS, _DIAGONALS))
    trials = np.empty((len(shrinkings), *scores.shape), np.float32)
    for training, held in folds:
        watch()
        bells = _bells(z[training], rows.within(training), shrinkings)
        logs = bells.log_densities(z[held]).reshape(len(shrinkings), rows.class_count, -1)
        trials[..., held] = centred(logs)
    watch()
    if (found := clear_addition(scores, trials, loss)) is None:
        return None
    best = found.trial
    by_fold = [_bells(z[each], rows.within(each), [shrinkings[best]]) for each, _ in folds]
    return FoundBell(columns, ruler, shrinkings[best], z, by_fold, trials[best].copy())


def _is_measured(learner: Learner) -> bool:
    data = learner.data
    return bool(learner.domain.is_numeric and np.fmin.reduce(data) < np.fmax.reduce(data))


def _ruler(values: Floats) -> Ruler:
    """A column with no value below 0 is logged where it is skewed, and its logs are less so."""
    low = np.nanmin(values, axis=0)
    # Zeros are lifted by the least value above them, so the unit does not matter.
    lifts = np.where(low > 0, 0, np.min(values, axis=0, where=values > 0, initial=np.inf))
    shifts = np.where(low >= 0, lifts, np.nan)
    plain, logs = _moments(values), _moments(logged(values, shifts))
    is_logged = (low >= 0) & (plain[2] > _SKEWED) & (np.abs(logs[2]) < plain[2])
    centres, deviations, _ = np.where(is_logged, logs, plain)
    return Ruler(np.where(is_logged, shifts, np.nan), centres, deviations)


def _moments(values: Floats) -> tuple[Floats, Floats, Floats]:
    """Each column's mean, standard deviation and skewness, with wild values drawn in."""
    present = ~np.isnan(values)
    counts = present.sum(axis=0)
    places = np.outer([0.02, 0.98], counts - 1).round().astype(np.intp)
    low, high = np.take_along_axis(np.sort(values, axis=0), places, axis=0)
    reach = np.where(high > low, high - low, np.inf)
    values = values.clip(low - reach, high + reach)
    means = np.where(present, values, 0).sum(axis=0) / counts
    offsets = np.where(present, values - means, 0)
    deviations = np.maximum(np.sqrt((offsets * offsets).sum(axis=0) / counts), 1e-140)
    offsets /= deviations
    return means, deviations, (offsets * offsets * offsets).sum(axis=0) / counts


def _bells(z: Floats, rows: TrainingRows, shrinkings: Sequence[tuple[float, float]]) -> Bells:
    """A bell for each shrinking and class. A missing cell adds nothing to any sum."""
    present, cells = ~np.isnan(z), np.nan_to_num(z)
    members = rows.weighted(rows.in_class() * 1.0)
    counts = members @ present
    means = divided(members @ cells, counts)
    offsets = (cells - means[rows.truth]) * present
    sizes = np.bincount(rows.truth, minlength=rows.class_count)
    by_class = np.split(np.argsort(rows.truth, kind="stable"), np.cumsum(sizes)[:-1])
    scatters = np.array([rows.weighted(offsets[at].T, at) @ offsets[at] for at in by_class])
    freedom = np.maximum(counts - 1, 0)
    own, pooled = _per_row(scatters, freedom), _per_row(scatters.sum(axis=0), freedom.sum(axis=0))
    is_few = np.array([present[at].sum(axis=0) < _FEWEST_ROWS for at in by_class])
    # Each of the two blocks is a true covariance, and so is the whole with 0 between them.
    own = np.where(is_few[..., None], pooled, own) * (is_few[..., None] == is_few[:, None])
    least = _LENT_ROWS / (sizes + _LENT_ROWS)
    poolings, diagonals = np.array(shrinkings).T
    shares = np.maximum(poolings[:, None], least)[..., None, None]
    identity = np.eye(z.shape[1])
    covariances = own + shares * (pooled - own)
    covariances += diagonals[:, None, None, None] * (
        (covariances + _RIDGE) * identity - covariances
    )
    return Bells(np.tile(means, (len(shrinkings), 1)), np.concatenate(covariances))


def _per_row(scatters: Floats, freedom: Floats) -> Floats:
    """Scaled by each column's own count on both sides, which keeps it a true covariance."""
    roots = np.sqrt(np.maximum(freedom, 1))
    covariances: Floats = scatters / (roots[..., :, None] * roots[..., None, :])
    return covariances
