"""From log-likelihoods to posteriors, and from posteriors to a decision."""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.base import BLOCK_ROWS


def normalize(priors: Floats, log_likelihoods: Floats) -> tuple[Floats, Mask]:
    """Bayes' rule by log-sum-exp, on arrays of shape (classes, rows).

    Gives the posteriors, and the rows that every class rules out: those keep the priors.
    """
    posteriors = log_likelihoods.copy()
    return posteriors, normalize_in_place(priors, posteriors)


def normalize_in_place(priors: Floats, scores: Floats) -> Mask:
    with np.errstate(divide="ignore"):
        log_priors = np.broadcast_to(np.log(priors), scores.shape)
    priors = np.broadcast_to(priors, scores.shape)
    ruled_out = np.empty(scores.shape[1], bool)
    for start in range(0, len(ruled_out), BLOCK_ROWS):
        block = slice(start, start + BLOCK_ROWS)
        joints = scores[:, block]
        joints += log_priors[:, block]
        top = joints.max(axis=0)
        stuck = ruled_out[block] = top == -np.inf
        top[stuck] = 0
        joints -= top
        np.exp(joints, out=joints)
        if stuck.any():
            joints[:, stuck] = priors[:, block][:, stuck]
        joints /= joints.sum(axis=0)
    return ruled_out


@dataclass(frozen=True)
class Decision:
    """The likeliest class wins; or, of two, `positive` once it reaches another `threshold`."""

    positive: int
    threshold: float = 0.5

    def choose(self, posteriors: Floats) -> Ints:
        """`posteriors` has shape (rows, classes). In a tie, the first class wins."""
        if self.threshold == 0.5:
            likeliest: Ints = posteriors.argmax(axis=1)
            return likeliest
        reached = posteriors[:, self.positive] >= self.threshold
        return np.where(reached, self.positive, 1 - self.positive)
