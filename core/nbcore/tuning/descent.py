"""L-BFGS (Liu and Nocedal, 1989), with a floor of 0 under some of the unknowns.

scipy's works in double precision, and takes longer to import than a small table takes to tune.
"""

from collections import deque
from collections.abc import Callable

import numpy as np

from nbcore.arrays import Singles

_MOST_STEPS, _MOST_RETREATS, _MEMORY = 100, 12, 6
# It stops at a step that gains less than this share of the loss.
_SETTLED = 4e-4
Objective = Callable[[Singles], tuple[float, Singles]]
"""Gives the loss at a point, and its gradient."""


def minimum(objective: Objective, at: Singles, floored: int) -> Singles:
    """The first `floored` unknowns stay at 0 or above. All curvatures should be of about 1."""
    loss, slopes = objective(at)
    history: deque[tuple[Singles, Singles, float]] = deque(maxlen=_MEMORY)
    for _ in range(_MOST_STEPS):
        held = np.flatnonzero((at[:floored] <= 0) & (slopes[:floored] > 0))
        free = slopes.copy()
        free[held] = 0
        step = _newton_step(free, history)
        step[held] = 0
        for _ in range(_MOST_RETREATS):
            new = at - step
            np.maximum(new[:floored], 0, out=new[:floored])
            new_loss, new_slopes = objective(new)
            if new_loss <= loss:
                break
            step *= 0.25
        else:
            break
        moved, turned = new - at, new_slopes - slopes
        turned[held] = 0
        if (bend := float(moved @ turned)) > 1e-10:
            history.append((moved, turned, bend))
        gain, at, loss, slopes = loss - new_loss, new, new_loss, new_slopes
        if gain <= _SETTLED * max(loss, 1) and len(history) != 1:
            break
    return at


def _newton_step(slopes: Singles, history: deque[tuple[Singles, Singles, float]]) -> Singles:
    """The `slopes`, changed in place by the inverse of the curvature that the last steps show."""
    if not history:
        return slopes * 0.25
    shares = []
    for moved, turned, bend in reversed(history):
        shares.append(float(moved @ slopes) / bend)
        slopes -= shares[-1] * turned
    _, turned, bend = history[-1]
    slopes *= bend / float(turned @ turned)
    for (moved, turned, bend), share in zip(history, reversed(shares), strict=True):
        slopes += (share - float(turned @ slopes) / bend) * moved
    return slopes
