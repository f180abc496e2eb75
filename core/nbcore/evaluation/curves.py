"""ROC and calibration, for one class against the rest."""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.evaluation.ranking import each_split, ordering, tie_codes

CALIBRATION_BINS = 10
_MEAN_POINTS = 1001


@dataclass(frozen=True, eq=False)
class Roc:
    """The rates of false and true positives as the threshold falls, and the area under them."""

    false_rate: Floats
    true_rate: Floats
    auc: float
    # At each point; of several splits, the median of theirs.
    thresholds: Floats


@dataclass(frozen=True, eq=False)
class Calibration:
    """For each tenth of the scale that holds rows: what was predicted, what came true, how many."""

    predicted: Floats
    observed: Floats
    rows: Floats


def roc(is_positive: Mask, scores: Floats, splits: Ints, weights: Floats | None) -> Roc | None:
    """Of log-odds. With several splits, the mean curve. None unless one tested both sides."""
    if (order := ordering(is_positive, scores, splits, weights)) is None:
        return None
    found = []
    for entries in each_split(splits):
        codes = tie_codes(scores[entries])
        # Rows with equal scores pass the threshold together, the highest first.
        steps, own = codes.max() - codes, is_positive[entries]
        sides = (np.bincount(steps, order.shares[entries] * side) for side in (~own, own))
        alarms, hits = (np.append(0, np.cumsum(side)) for side in sides)
        least = np.full(len(hits), np.inf)
        least[steps + 1] = scores[entries]
        if hits[-1]:
            found.append((alarms / alarms[-1], hits / hits[-1], np.exp(-np.logaddexp(0, -least))))
    if len(found) == 1:
        return Roc(*found[0][:2], order.auc, found[0][2])
    grid = np.linspace(0, 1, _MEAN_POINTS)
    mean = np.mean([np.interp(grid, alarms, hits) for alarms, hits, _ in found], axis=0)
    middle = np.median([np.interp(grid, alarms, each) for alarms, _, each in found], axis=0)
    return Roc(np.append(0, grid), np.append(0, mean), order.auc, np.append(1, middle))


def calibration(is_positive: Mask, scores: Floats, weights: Floats | None) -> Calibration:
    bins = np.searchsorted(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1], scores)
    times = np.ones(len(bins)) if weights is None else weights
    sums = np.array([np.bincount(bins, times * each) for each in (scores, is_positive, 1)])
    predicted, observed, rows = sums[:, sums[2] > 0]
    return Calibration(predicted / rows, observed / rows, rows)
