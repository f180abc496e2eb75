"""Chooses each column's shape or smoothing, by how well it predicts rows that it has not seen."""

import numpy as np

from nbcore.arrays import Floats
from nbcore.bayes.normalize import normalize
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.rows import TrainingRows
from nbcore.progress import Watch


def counted_log_priors(rows: TrainingRows) -> Floats:
    """In the shape (classes, 1). Finite, even for a class with none of these rows."""
    counts = rows.class_counts + 0.01
    log_priors: Floats = np.log(counts[:, None] / counts.sum())
    return log_priors


def total_log_loss(log_joints: Floats, rows: TrainingRows) -> float:
    """−Σ ln P(true class | row). The finite `log_joints` are turned into posteriors, in place."""
    log_joints -= log_joints.max(axis=0)  # Or the two sums would be huge, and cancel.
    own = rows.weighted(log_joints[rows.truth, np.arange(len(rows))]).sum()
    return float(rows.weighted(normalize(log_joints)).sum() - own)


def best_shape(learner: Learner, watch: Watch) -> Learner:
    """The best of the family's candidates, each judged alone by leave-one-out."""
    log_priors = counted_log_priors(learner.rows)

    def loss(entry: tuple[Learner, float]) -> float:
        watch()
        candidate, handicap = entry
        return total_log_loss(candidate.score_left_out() + log_priors, learner.rows) + handicap

    return min(learner.family.candidates(learner), key=loss)[0]
