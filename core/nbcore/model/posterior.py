"""From log-likelihoods to posteriors, and from posteriors to a decision."""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints, Mask


def normalize(priors: Floats, log_likelihoods: Floats) -> tuple[Floats, Mask]:
    """Bayes' rule by log-sum-exp, on arrays of shape (classes, rows).

    Gives the posteriors, and the rows that every class rules out: those keep the priors.
    """
    with np.errstate(divide="ignore"):
        joints = log_likelihoods + np.log(priors)
    top = joints.max(axis=0)
    ruled_out = np.isneginf(top)
    top[ruled_out] = 0
    joints -= top
    np.exp(joints, out=joints)
    if ruled_out.any():
        joints[:, ruled_out] = np.broadcast_to(priors, joints.shape)[:, ruled_out]
    joints /= joints.sum(axis=0)
    return joints, ruled_out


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
