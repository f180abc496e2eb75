"""How far to trust the fit, found by cross-validating it within the training rows."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from nbcore.arrays import Mask, Singles
from nbcore.progress import Progress
from nbcore.tuning.design_matrix import DesignMatrix
from nbcore.tuning.inner_folds import InnerFolds
from nbcore.tuning.loss import Loss
from nbcore.tuning.mixing import best_temperature
from nbcore.tuning.weights import Problem, Solution

# Each choice has a handicap in total log-loss, which on a few rows keeps the model plain.
_PENALTY_HANDICAPS = {100: 0.0, 25: 0.5, 6: 1.2, 1.5: 2.0, 0.4: 3.0}
FIRMEST = max(_PENALTY_HANDICAPS)


@dataclass(frozen=True, eq=False)
class Regularization:
    # The higher, the smaller the corrections stay, and the closer together the weights.
    l2_penalty: float
    # A fit for each inner fold.
    solution: Solution


def best_regularization(
    matrix: DesignMatrix, folds: InnerFolds, loss: Loss, allowed: Mask, progress: Progress
) -> Regularization:
    """Lowers the penalty for as long as that helps on held-out rows, each time from the last fit.

    A fit is judged at its best temperature, since its overconfidence will be undone.
    """
    problem = Problem(matrix, loss, folds.training_weights, allowed)
    solution: Solution | None = None
    start, least = None, math.inf
    for step, (penalty, handicap) in enumerate(_PENALTY_HANDICAPS.items()):
        watch = partial(progress, step / len(_PENALTY_HANDICAPS))
        earlier, solution = solution, problem.solve(penalty, start, watch)
        start = solution.beyond(earlier) if earlier else solution
        scores = folds.held_out(solution.log_likelihoods(matrix))
        total = best_temperature(scores, loss)[1] + handicap
        if total >= least:
            break
        least, best = total, Regularization(penalty, solution)
    return best


def held_out_terms(matrix: DesignMatrix, folds: InnerFolds, solution: Solution) -> Singles:
    """Each column's log-factor by the fit that lacked the row: (columns, classes, rows)."""
    terms: Singles = matrix.scores * solution.weights.T[:, None, folds.of_row]
    for own, span, (block, lines) in zip(terms, matrix.spans, matrix.places, strict=True):
        sums = np.concatenate(solution.amounts[..., span]) @ matrix.blocks[block][lines]
        own += folds.held_out(sums.reshape(-1, *own.shape))
    return terms
