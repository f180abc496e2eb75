"""ROC and calibration, for one class against the rest."""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints, Mask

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
    rows: Ints


def roc(is_positive: Mask, scores: Floats) -> Roc | None:
    """None unless both positive and other rows were tested."""
    if is_positive.all() or not is_positive.any():
        return None
    order = np.argsort(-scores)
    # Rows with equal scores pass the threshold together.
    steps = np.flatnonzero(np.diff(scores[order], append=-1))
    hits = np.append(0, np.cumsum(is_positive[order])[steps])
    alarms = np.append(0, steps + 1) - hits
    false_rate, true_rate = alarms / alarms[-1], hits / hits[-1]
    return Roc(false_rate, true_rate, float(np.trapezoid(true_rate, false_rate)))


def calibration(is_positive: Mask, scores: Floats) -> Calibration:
    bins = np.searchsorted(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1], scores)
    rows = np.bincount(bins)
    used = rows > 0
    return Calibration(
        np.bincount(bins, scores)[used] / rows[used],
        np.bincount(bins, is_positive)[used] / rows[used],
        rows[used],
    )
