"""The exponents at which a few ready-made scores predict best together, by Newton's method."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nbcore.arrays import Floats, Singles
from nbcore.tuning.loss import Loss

_MOST_STEPS = 30
# In total log-loss: a step that promises less is not taken.
_SETTLED = 0.02
# What draws the exponent of a score towards 1, and that of one which is added to it towards 0.
TEMPERATURE_PULL, ADDITION_PULL = 6.0, 2.0
# An addition must gain this share of the total log-loss, taken between these bounds.
_CLEAR_SHARE, _CLEAR_GAINS = 0.04, (1.0, 2.0)


class Addition(NamedTuple):
    trial: int
    # Those of the scores that it is added to, and its own.
    base_exponent: float
    exponent: float


def clear_addition(scores: Singles, trials: Singles, loss: Loss) -> Addition | None:
    """The best of the `trials`, if it clearly adds to the `scores`. All are of held-out rows."""
    parts = np.stack([np.broadcast_to(scores, trials.shape), trials], axis=1)
    exponents, totals = best_mix(parts, loss, (1, 0), (TEMPERATURE_PULL, ADDITION_PULL))
    alone, without = best_temperature(scores, loss)
    best = int(totals.argmin())
    found = Addition(best, *exponents[best].tolist())
    luck = loss.luck(alone * scores, found.base_exponent * scores + found.exponent * trials[best])
    least_gain = luck * np.clip(_CLEAR_SHARE * without, *_CLEAR_GAINS)
    return found if without - totals[best] > least_gain else None


def best_temperature(scores: Singles, loss: Loss) -> tuple[float, float]:
    """The exponent at which these scores do best by themselves, and their total loss there."""
    exponents, totals = best_mix(scores[None, None], loss, 1, TEMPERATURE_PULL)
    return exponents.item(), totals.item()


def best_mix(
    parts: Singles, loss: Loss, usual: ArrayLike, pull: ArrayLike
) -> tuple[Floats, Floats]:
    """Solves several trials at once: `parts` has the shape (trials, parts, classes, rows).

    An exponent is at least 0, and costs `pull` × (its distance from the `usual` one)² / 2. Gives
    the exponents, of shape (trials, parts), and each trial's total loss with those costs.
    """
    trials, count, *shape = parts.shape
    flat, own = parts.reshape(trials, count, -1), loss.own(parts) @ loss.weights
    centre, pulls = (np.broadcast_to(each, (trials, count)).astype(float) for each in (usual, pull))
    best, least, steps = centre, np.full(trials, np.inf), np.zeros_like(centre)
    for _ in range(_MOST_STEPS):
        at = np.maximum(best - steps, 0)
        scores = (at[:, None].astype(np.float32) @ flat).reshape(trials, *shape)
        losses, posteriors = loss.by_row(scores)
        totals = losses @ loss.weights + (pulls * (at - centre) ** 2).sum(axis=1) / 2
        likely = parts * posteriors[:, None]
        means = likely.sum(axis=2)
        likely *= loss.weights
        slopes = means @ loss.weights - own + pulls * (at - centre)
        spread = likely.reshape(flat.shape) @ flat.mT - (means * loss.weights) @ means.mT
        is_free = (at > 0) | (slopes < 0)
        curvatures = spread * (is_free[:, None] & is_free[..., None])
        # The last part outweighs the rounding of a spread that should be 0.
        curvatures += np.eye(count) * (pulls + 1e-4 * np.abs(spread.diagonal(0, 1, 2)))[:, None]
        newton = np.linalg.solve(curvatures, (slopes * is_free)[..., None])[..., 0]
        # A step that went too far is tried again at a third of its length.
        is_better = (totals <= least)[:, None]
        best, least = np.where(is_better, at, best), np.minimum(totals, least)
        steps = np.where(is_better, newton, steps / 3)
        if np.abs((steps * slopes).sum(axis=1)).max() < _SETTLED:
            break
    return best, least
