"""ROC and calibration, for one class against the rest."""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Mask

CALIBRATION_BINS = 10


@dataclass(frozen=True, eq=False)
class Roc:
    """The rates of false and true positives as the threshold falls, and the area under them."""

    false_rate: Floats
    true_rate: Floats
    auc: float


@dataclass(frozen=True, eq=False)
class Calibration:
    """For each tenth of the scale that holds rows: what was predicted, what came true, how many."""

    predicted: Floats
    observed: Floats
    rows: Floats


def roc(is_positive: Mask, scores: Floats, weights: Floats | None) -> Roc | None:
    """None unless both positive and other rows were tested."""
    if is_positive.all() or not is_positive.any():
        return None
    order = np.argsort(-scores)
    # Rows with equal scores pass the threshold together.
    steps = np.flatnonzero(np.diff(scores[order], append=-1))
    times = 1 if weights is None else weights[order]
    sides = is_positive[order], ~is_positive[order]
    hits, alarms = (np.append(0, np.cumsum(times * side)[steps]) for side in sides)
    false_rate, true_rate = alarms / alarms[-1], hits / hits[-1]
    return Roc(false_rate, true_rate, float(np.trapezoid(true_rate, false_rate)))


def calibration(is_positive: Mask, scores: Floats, weights: Floats | None) -> Calibration:
    bins = np.searchsorted(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1], scores)
    times = np.ones(len(bins)) if weights is None else weights
    sums = np.array([np.bincount(bins, times * each) for each in (scores, is_positive, 1)])
    predicted, observed, rows = sums[:, sums[2] > 0]
    return Calibration(predicted / rows, observed / rows, rows)
