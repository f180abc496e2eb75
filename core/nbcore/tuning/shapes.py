"""Chooses each column's shape or smoothing, by how well it predicts rows that it has not seen."""

from collections.abc import Iterator

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.base import Candidate, Learner
from nbcore.likelihoods.bell import BellLearner, Scale
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.histogram import HistogramLearner, cuts_for, normal_scores, spreading
from nbcore.likelihoods.moments import MomentsLearner
from nbcore.progress import Watch

# A handicap is the total log-loss by which a choice must beat the one nearest the textbook's.
# Without it, luck would choose on a small table.
# How many rows the shared variance counts for: half a row; so many that all classes have it; none.
_POOLING_HANDICAPS = {0.5: 0.0, 1e9: 2.0, 1e-9: 3.0}
_LOG_HANDICAP, _HISTOGRAM_HANDICAP = 1.5, 4.0
_SMOOTHING_HANDICAPS = {1: 0.0, 3: 1.0, 0.3: 1.0, 0.1: 2.0, 0.03: 3.0}
# The standard deviations by which a histogram may spread a row, on the scale of normal scores.
_WIDTHS = (0.03, 0.08, 0.2, 0.45)
_FEWEST_ROWS_A_SHARE = 10
# A bell follows values beyond its training range by so many ranges over the number of rows.
_REACH = 10


def log_losses(log_joints: Floats, truth: Ints) -> Floats:
    """−ln P(true class) for each row, from finite log-joints of shape (classes, rows)."""
    below_top = log_joints - log_joints.max(axis=0)
    losses: Floats = np.log(np.exp(below_top).sum(axis=0)) - below_top[truth, np.arange(len(truth))]
    return losses


def best_shape(learner: Learner, rows: Ints, watch: Watch) -> Candidate:
    """The best of the column's candidates, each judged alone by leave-one-out on `rows`."""
    truth, log_priors = learner.labelled.truth[rows], learner.labelled.log_priors(rows)

    def loss(entry: tuple[Candidate, float]) -> float:
        watch()
        candidate, handicap = entry
        scores = candidate.within(rows).score_left_out()
        return float(log_losses(scores + log_priors, truth).sum()) + handicap

    return min(_candidates(learner, rows), key=loss)[0]


def _candidates(learner: Learner, rows: Ints) -> Iterator[tuple[Candidate, float]]:
    if not isinstance(learner, MomentsLearner):
        yield from ((learner.smoothed(a), cost) for a, cost in _SMOOTHING_HANDICAPS.items())
        return
    data, labelled, values = learner.data, learner.labelled, learner.data[rows]
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if learner.family is not Gaussian or len(distinct) < 2:
        yield learner, 0
        return
    low, high = float(distinct[0]), float(distinct[-1])
    reach = min(_REACH / int(counts.sum()), 1)
    margin = reach * (high - low)
    top = min(high + margin, limits.MAGNITUDE)
    scales = {Scale(max(low - margin, -limits.MAGNITUDE), top, None): 0.0}
    if low >= 0:
        # Zeros are lifted by the least value above them, so the unit does not matter.
        shift = 0.0 if low else float(distinct[1])
        scales[Scale(max(low / (1 + reach), min(low, 1e-300)), top, shift)] = _LOG_HANDICAP
    for scale, handicap in scales.items():
        for pooling, more in _POOLING_HANDICAPS.items():
            yield BellLearner(data, labelled, scale, pooling), handicap + more
    cuts, sizes = cuts_for(distinct, counts)
    places = normal_scores(sizes)
    for width in _WIDTHS:
        # A share that rests on a few rows can win by luck, and then be wildly wrong.
        if counts.sum() * max(width, 1 / len(sizes)) >= _FEWEST_ROWS_A_SHARE:
            spread = spreading(sizes, places, width)
            yield HistogramLearner(data, labelled, cuts, spread), _HISTOGRAM_HANDICAP
