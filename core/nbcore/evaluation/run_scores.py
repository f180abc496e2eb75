"""What is kept of a result to rank it among others: its counts, two scores, and thinned curves."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from nbcore.arrays import Floats
from nbcore.evaluation.metrics import Confusion
from nbcore.evaluation.result import Evaluation

CurveKind = Literal["roc", "gain", "precision"]
CURVE_POINTS = 201


@dataclass(frozen=True, eq=False)
class Curves:
    """Of the scorecard's positive class. Each has shape (2, points), and rises from 0 to 1.

    `roc` has the false and the true positive rates; `gain`, the share of the rows that is acted
    on, and the share of the positive ones that is reached.
    """

    roc: Floats
    gain: Floats


@dataclass(frozen=True, eq=False)
class RunScores:
    matrix: Confusion
    auc: float
    log_loss: float
    positive: int
    # None unless the test had rows of the positive class, and of another.
    curves: Curves | None

    @classmethod
    def of(cls, result: Evaluation) -> Self:
        positive, curves = result.model.class_of_interest, None
        if roc := result.roc(positive):
            gains = result.gains(positive)
            gain = _thinned(gains.rows / gains.rows[-1], gains.found / gains.found[-1])
            curves = Curves(_thinned(roc.false_rate, roc.true_rate), gain)
        return cls(result.matrix, result.mean_auc, result.log_loss, positive, curves)

    def curve(self, kind: CurveKind, positive: int) -> Floats | None:
        """Across and up. Of two classes, the curves of one follow from those of the other."""
        shares = self.matrix.shares
        if self.curves is None or (positive != self.positive and len(shares) > 2):
            return None
        roc, (effort, recall) = self.curves.roc, self.curves.gain
        if positive != self.positive:
            passed = (effort - recall * shares[self.positive]) / shares[positive]
            roc, effort, recall = 1 - roc[::-1, ::-1], 1 - effort[::-1], 1 - passed[::-1]
        pair = _precision(effort, recall, shares[positive]) if kind == "precision" else None
        points: Floats = roc if kind == "roc" else np.clip(pair or (effort, recall), 0, 1)
        return points


def _precision(effort: Floats, recall: Floats, prevalence: float) -> tuple[Floats, Floats]:
    """Against recall. The first step's rows are equally likely, so it begins level."""
    effort, recall = effort[effort > 0], recall[effort > 0]
    precision = recall * prevalence / effort
    return np.append(0, recall), np.append(precision[0], precision)


def _thinned(across: Floats, up: Floats) -> Floats:
    """Its own points, evenly along it. Both ends of a long straight stretch are kept."""
    picks = np.arange(len(up))
    if len(picks) > CURVE_POINTS:
        after = np.searchsorted(across + up, np.linspace(0, 2, CURVE_POINTS // 2))
        picks = np.unique(np.clip([*after - 1, *after, len(up)], 0, len(up) - 1))
    return np.array([across[picks], up[picks]])
