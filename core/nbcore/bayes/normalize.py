"""The last step of Bayes' rule, in logs. Every float posterior in the program is made here."""

import numpy as np

from nbcore.arrays import Floats, Mask, blocks, logs_of


def normalize(log_joints: Floats) -> Floats:
    """Turns log-joints of shape (hypotheses, rows) into posteriors, in place.

    Gives each row's log normalizer, ln Σ exp(log-joint). The largest joint is divided out first, so
    nothing underflows. A row that every hypothesis rules out is left as zeros, and gives -inf.

    >>> joints = np.log([[0.009], [0.099]]) - 1000
    >>> np.exp(normalize(joints) + 1000).round(3), joints.round(3).tolist()
    (array([0.108]), [[0.083], [0.917]])
    """
    top = log_joints.max(axis=0)
    log_joints -= np.where(top > -np.inf, top, 0)
    np.exp(log_joints, out=log_joints)
    totals = np.maximum(log_joints.sum(axis=0), 1)  # The largest joint alone is now 1.
    log_joints /= totals
    log_normalizers: Floats = top + np.log(totals)
    return log_normalizers


def apply_priors(priors: Floats, log_likelihoods: Floats) -> Mask:
    """Turns log-likelihoods of shape (hypotheses, rows) into posteriors, in place.

    `priors` has one column, or one for each row. Gives the rows that every hypothesis rules out,
    where the priors stand.
    """
    log_priors = np.broadcast_to(logs_of(priors), log_likelihoods.shape)
    ruled_out = np.empty(log_likelihoods.shape[1], bool)
    for block in blocks(len(ruled_out)):
        log_likelihoods[:, block] += log_priors[:, block]
        ruled_out[block] = normalize(log_likelihoods[:, block]) == -np.inf
    log_likelihoods[:, ruled_out] = np.broadcast_to(priors, log_priors.shape)[:, ruled_out]
    return ruled_out


def joints_or_priors(priors: Floats, log_likelihoods: Floats) -> Floats:
    """Log-joints of shape (hypotheses, rows). Where all are ruled out, the priors stand."""
    log_priors = logs_of(priors)[:, None]
    joints = log_likelihoods + log_priors
    joints[:, joints.max(axis=0) == -np.inf] = log_priors
    return joints
