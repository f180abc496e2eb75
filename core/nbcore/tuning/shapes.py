"""Chooses each column's shape or smoothing, by how well it predicts rows that it has not seen."""

import math

from nbcore.arrays import Floats
from nbcore.likelihoods.base import Learner
from nbcore.progress import Watch
from nbcore.tuning.loss import Loss, relative


def best_shape(learner: Learner, loss: Loss, watch: Watch) -> tuple[Learner, Floats]:
    """The best of the family's candidates, and its left-out scores for the rows of the `loss`.

    Those are the learner's first rows, or all.
    """
    least = math.inf
    for learners, handicaps, scores in learner.family.candidates(learner, len(loss.rows)):
        watch()
        totals = loss.total(relative(scores)) + handicaps
        if totals[at := int(totals.argmin())] < least:
            least, best = totals[at], (learners[at], scores[at])
    return best
