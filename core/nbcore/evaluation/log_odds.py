"""The tested rows' log-odds, which keep their order where posteriors round to 0 or 1."""

import numpy as np

from nbcore.arrays import Floats, logs_of
from nbcore.evaluation.held_out import HeldOutPredictions
from nbcore.model.naive_bayes import NaiveBayes

# A posterior below this has lost digits, or soon would.
_LEAST_EXACT = 1e-290


def against_the_rest(log_joints: Floats, positive: int) -> Floats:
    """One class's log-odds, from joints of shape (classes, rows)."""
    others = np.logaddexp.reduce(np.delete(log_joints, positive, axis=0), axis=0)
    odds: Floats = log_joints[positive] - others
    return odds


class LogOdds:
    """Most follow from the posteriors. The entries with one that is too small are scored again."""

    def __init__(self, tested: HeldOutPredictions, model: NaiveBayes) -> None:
        self._posteriors = tested.posteriors
        deep = np.flatnonzero(tested.posteriors[:, : len(model.classes)].min(axis=1) < _LEAST_EXACT)
        joints = tested.log_joints(deep, model) if len(deep) else np.empty((len(model.classes), 0))
        # Where every class is ruled out, the priors stand.
        is_possible = joints.max(axis=0) > -np.inf
        self._deep, self._joints = deep[is_possible], joints[:, is_possible]
        self._total, self._top = self._posteriors.sum(axis=1), self._posteriors.argmax(axis=1)

    def of(self, positive: int) -> Floats:
        """For one class against the rest."""
        own = self._posteriors[:, positive]
        rest, leading = self._total - own, np.flatnonzero(self._top == positive)
        # There the difference would cancel.
        rest[leading] = np.delete(self._posteriors[leading], positive, axis=1).sum(axis=1)
        odds = logs_of(own) - logs_of(rest)
        if positive < len(self._joints):
            lost = np.minimum(own, rest)[self._deep] < _LEAST_EXACT
            odds[self._deep[lost]] = against_the_rest(self._joints[:, lost], positive)
        return odds
