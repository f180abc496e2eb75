"""How well one class's rows are ranked above the others: the AUC, and each row's part in it.

Scores of models that were fitted apart are not comparable, so each split is ranked by itself.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nbcore.arrays import Floats, Ints, Mask

# Log-odds that are equal on paper may differ by so much, from the order of their sums.
_TIE = 1e-11


@dataclass(frozen=True, eq=False)
class Ordering:
    """`auc` is the mean over the splits that tested both sides. The arrays follow the entries."""

    auc: float
    # Each entry's share of its side; and that times the share of the other side that it is
    # rightly ranked against (DeLong and others, 1988). On each side, they sum to 1 and
    # to the AUC.
    shares: Floats
    placements: Floats
    # What each adds to the AUC's lead over ½. If the order is random, each is as often negative.
    leads: Floats
    # The size that each lead would have, on average, if the split's rows were shuffled.
    spreads: Floats


def each_split(splits: Ints) -> list[slice]:
    """Where each split's entries lie. They come in the order of the splits."""
    edges = [0, *(np.flatnonzero(np.diff(splits)) + 1).tolist(), len(splits)]
    return [slice(start, end) for start, end in pairwise(edges)]


def tie_codes(scores: Floats) -> Ints:
    """Codes from 0 that rise with the score, and are equal for equal scores."""
    order, codes = np.argsort(scores), np.zeros(len(scores), np.intp)
    rising = scores[order]
    codes[order[1:]] = np.cumsum(~np.isclose(rising[:-1], rising[1:], _TIE, _TIE))
    return codes


def ordering(
    is_positive: Mask, scores: Floats, splits: Ints, weights: Floats | None
) -> Ordering | None:
    """None unless some split tested both positive and other rows."""
    times = np.ones(len(scores)) if weights is None else weights / weights.mean()
    ranked = [at for at in each_split(splits) if 0 < is_positive[at].mean() < 1]
    if not ranked:
        return None
    parts = np.zeros((4, len(scores)))
    for at in ranked:
        parts[:, at] = _in_one_split(is_positive[at], tie_codes(scores[at]), times[at])
    parts /= len(ranked)
    return Ordering(float(np.clip(parts[1].sum() / 2, 0, 1)), *parts)


def _in_one_split(is_positive: Mask, codes: Ints, times: Floats) -> tuple[Floats, ...]:
    tied = [np.bincount(codes, times * side) for side in (is_positive, ~is_positive)]
    positives, others = (each.sum() for each in tied)
    positives_below, others_below = ((np.cumsum(each) - each / 2)[codes] for each in tied)
    shares = times / np.where(is_positive, positives, others)
    rightly = np.where(is_positive, others_below / others, 1 - positives_below / positives)
    ranks = (positives_below + others_below) / (positives + others) - 0.5
    leads = np.where(is_positive, shares, -shares) * ranks
    return shares, shares * rightly, leads, shares * np.sqrt(np.average(ranks**2, weights=times))
