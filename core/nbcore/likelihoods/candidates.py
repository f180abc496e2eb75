"""What Tuned mode may choose from, for a column of measurements and for one that is counted.

A handicap is the total log-loss by which a choice must beat the one nearest the textbook's.
Without it, luck would choose on a small table.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from nbcore import limits
from nbcore.likelihoods.base import Candidates, Learner, only_itself
from nbcore.likelihoods.bell import Scale
from nbcore.likelihoods.gaussian import LEAST_VARIANCE
from nbcore.likelihoods.histogram import cuts_for, spreading
from nbcore.likelihoods.steps import rounding_variance

# How many rows the shared variance counts for: half a row; so many that all classes have it; none.
_POOLING_HANDICAPS = {0.5: 0.0, 1e9: 2.0, 1e-9: 3.0}
_LOG_HANDICAP, _HISTOGRAM_HANDICAP = 1.5, 4.0
_SMOOTHING_HANDICAPS = {1.0: 0.0, 3.0: 1.0, 0.3: 1.0, 0.1: 2.0, 0.03: 3.0}
# The standard deviations by which a histogram may spread a row, on the scale of normal scores.
_WIDTHS = (0.03, 0.08, 0.2, 0.45)
_FEWEST_ROWS_A_SHARE = 10
# A bell follows values beyond its training range by so many ranges over the number of rows.
_REACH = 10


def smoothings(learner: Any, first: int) -> Iterator[Candidates]:
    learners = [replace(learner, smoothing=each) for each in _SMOOTHING_HANDICAPS]
    scores = learner.left_out_at(np.array(list(_SMOOTHING_HANDICAPS)), first)
    yield Candidates(learners, list(_SMOOTHING_HANDICAPS.values()), scores)


def shapes(learner: Learner, first: int) -> Iterator[Candidates]:
    distinct, counts = np.unique(learner.data[~np.isnan(learner.data)], return_counts=True)
    if len(distinct) < 2:
        yield from only_itself(learner, first)
        return
    low, high = float(distinct[0]), float(distinct[-1])
    reach = bell_reach(int(counts.sum()))
    margin = reach * (high - low)
    top = min(high + margin, limits.MAGNITUDE)
    bells = [("bell", Scale(max(low - margin, -limits.MAGNITUDE), top, None), 0.0)]
    if low >= 0:
        # Zeros are lifted by the least value above them, so the unit does not matter.
        shift = 0.0 if low else float(distinct[1])
        scale = Scale(max(low / (1 + reach), min(low, 1e-300)), top, shift)
        bells.append(("log-normal", scale, _LOG_HANDICAP))
    for shape, scale, handicap in bells:
        floor = max(float(rounding_variance(np.diff(scale(distinct)).min())), LEAST_VARIANCE)
        learners = [_shaped(learner, shape, scale, each, floor) for each in _POOLING_HANDICAPS]
        scores = learners[0].left_out_at(np.array(list(_POOLING_HANDICAPS)), first)
        yield Candidates(learners, [handicap + x for x in _POOLING_HANDICAPS.values()], scores)
    cuts, sizes = cuts_for(distinct, counts)
    # A share that rests on a few rows can win by luck, and then be wildly wrong.
    least = _FEWEST_ROWS_A_SHARE / counts.sum()
    if widths := [each for each in _WIDTHS if max(each, 1 / len(sizes)) >= least]:
        spreads = spreading(sizes, np.array(widths))
        learners = [_shaped(learner, "histogram", cuts, spread) for spread in spreads]
        handicaps = [_HISTOGRAM_HANDICAP] * len(widths)
        yield Candidates(learners, handicaps, learners[0].left_out_at(spreads, first))


def bell_reach(rows: int) -> float:
    return min(_REACH / rows, 1)


def _shaped(old: Learner, shape: str, *settings: Any) -> Any:
    family = old.family.shapes[shape]
    return family.learner(old.name, family, old.domain, old.column, old.rows, 1, *settings)
