"""How much of a model's hits and misses is the luck of its training rows.

That share is what makes the folds of a cross-validation agree more than separate tests would. It is
near 1 on noise and on few rows, and falls to 0 as a table grows.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats
from nbcore.evaluation.splits import Units
from nbcore.likelihoods.rows import TrainingRows
from nbcore.model.dataset import Dataset
from nbcore.model.decision import Decision
from nbcore.model.fitters import Textbook
from nbcore.progress import Progress, nth_of

_MOST_UNITS = 6_000
# The rows are dealt again, up to so many times, until so many cells have been judged.
_MOST_DEALS, _ENOUGH_CELLS = 6, 20_000
# Until rows show otherwise, it is all luck. This weighs as much as eight rows of noise.
_PRIOR_VARIANCE = 2


@dataclass(frozen=True, eq=False)
class Rematch:
    """The posteriors that two models, with no training row in common, give the same third rows."""

    rows: TrainingRows
    posteriors: tuple[Floats, Floats]


def rematches(dataset: Dataset, progress: Progress) -> list[Rematch]:
    """The rows are dealt into thirds. Textbook models stand in for tuned ones, which are slow."""
    cases, fitter = dataset.rows.cases, Textbook(dataset)
    units, random = Units(cases), np.random.default_rng(0)
    deals = min(math.ceil(_ENOUGH_CELLS / (len(units) * len(dataset.learners))), _MOST_DEALS)
    found = []
    for deal in range(deals if len(units) >= 3 else 0):
        drawn = random.choice(len(units), min(len(units), _MOST_UNITS), replace=False)
        thirds = [cases.within(units.split(np.sort(drawn[at::3])).test) for at in range(3)]
        models = [fitter.fit(each, nth_of(progress, deal, deals)) for each in thirds]
        for at, rows in enumerate(thirds):
            data = dataset.data_of(rows)
            first, second = (models[at - back].score(data, len(rows))[0] for back in (1, 2))
            found.append(Rematch(rows, (first, second)))
    return found


def instability(found: Sequence[Rematch], decision: Decision, size: float) -> float:
    """From 0 to 1. `size` is how many independent rows the rematches are worth."""
    if not found:
        return 1.0
    right, unlike = [], []
    for each in found:
        first, second = (decision.choose(one) == each.rows.truth for one in each.posteriors)
        right.append(np.average((first + 0.0 + second) / 2, weights=each.rows.weights))
        unlike.append(np.average(first != second, weights=each.rows.weights))
    accuracy, size = np.mean(right), min(size, _MOST_UNITS)
    from_training, in_all = size * np.mean(unlike) / 2, size * accuracy * (1 - accuracy)
    return float(min((from_training + _PRIOR_VARIANCE) / (in_all + _PRIOR_VARIANCE), 1))
