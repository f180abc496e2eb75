"""How far to trust the fit, found by cross-validating it within the training rows."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from nbcore.likelihoods.rows import TrainingRows
from nbcore.progress import Progress
from nbcore.tuning.design_matrix import ShapedColumns
from nbcore.tuning.shapes import total_log_loss
from nbcore.tuning.weights import Problem, Solution

_FOLDS = 3
# No more folds are tried once this many rows have been.
_ENOUGH_ROWS = 1_500
# Each choice has a handicap in total log-loss, which on a few rows keeps the model plain.
_PENALTY_HANDICAPS = {100: 0.0, 25: 0.5, 6: 1.2, 1.5: 2.0, 0.4: 3.0}
_INVERSE_TEMPERATURES = np.exp(np.linspace(-3, 0.5, 36))
_TEMPERATURE_HANDICAPS = 2 * np.log(_INVERSE_TEMPERATURES) ** 2


@dataclass(frozen=True, eq=False)
class Regularization:
    # The higher, the smaller the corrections stay, and the closer together the weights.
    l2_penalty: float
    # Multiplies all weights and corrections, to undo the overconfidence of a fit on its own rows.
    inverse_temperature: float = 1.0
    # A trial's solution, from which the real fit has less far to go.
    warm_start: Solution | None = None


def best_regularization(
    columns: ShapedColumns, rows: TrainingRows, progress: Progress
) -> Regularization:
    """Lowers the penalty for as long as that helps on held-out rows. `rows` are in random order."""
    best, least = Regularization(max(_PENALTY_HANDICAPS)), math.inf
    if len(rows) < 3 * _FOLDS:
        return best
    dealt, watch = np.argsort(rows.truth, kind="stable"), partial(progress, 0)
    turns = np.arange(len(dealt))
    if rows.groups is not None:  # A group takes one turn, and so stays on one side.
        turns = pd.factorize(rows.groups[dealt])[0]
    if turns.max() + 1 < _FOLDS:
        return best
    trials = []
    for fold in range(min(_FOLDS, math.ceil(_ENOUGH_ROWS * _FOLDS / len(rows)))):
        held = turns % _FOLDS == fold
        training, test = rows.within(dealt[~held]), rows.within(dealt[held])
        problem = Problem(columns.left_out(training, watch))
        trials.append((problem, columns.held_out(test, training, watch)))
    solutions: list[Solution | None] = [None] * len(trials)
    for step, (penalty, handicap) in enumerate(_PENALTY_HANDICAPS.items()):
        watch = partial(progress, step / len(_PENALTY_HANDICAPS))
        losses = _TEMPERATURE_HANDICAPS + handicap
        for at, (problem, matrix) in enumerate(trials):
            solution = solutions[at] = problem.solve(penalty, solutions[at], watch)
            scores, priors = solution.log_likelihoods(matrix), matrix.log_priors
            losses += [
                total_log_loss(t * scores + priors, matrix.rows) for t in _INVERSE_TEMPERATURES
            ]
        if losses.min() >= least:
            break
        factor, least = float(_INVERSE_TEMPERATURES[losses.argmin()]), losses.min()
        best = Regularization(penalty, factor, solutions[0])
    return best
