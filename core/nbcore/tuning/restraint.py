"""How far to trust the fit, found by cross-validating it within the training rows."""

import math
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Ints
from nbcore.progress import Progress
from nbcore.tuning.evidence import Columns
from nbcore.tuning.shapes import log_losses
from nbcore.tuning.weights import Problem, Solution

_FOLDS = 3
# No more folds are tried once this many rows have been.
_ENOUGH_ROWS = 1_500
# Each choice has a handicap in total log-loss, which on a few rows keeps the model plain.
_PRICE_HANDICAPS = {100: 0.0, 25: 0.5, 6: 1.2, 1.5: 2.0, 0.4: 3.0}
_TEMPERS = np.exp(np.linspace(-3, 0.5, 36))
_TEMPER_HANDICAPS = 2 * np.log(_TEMPERS) ** 2


@dataclass(frozen=True, eq=False)
class Restraint:
    # The higher, the smaller the corrections stay, and the closer together the weights.
    price: float
    # Multiplies all weights and corrections, to undo the overconfidence of a fit on its own rows.
    temper: float = 1.0
    # A trial's solution, from which the real fit has less far to go.
    start: Solution | None = None


def best_restraint(columns: Columns, rows: Ints, progress: Progress) -> Restraint:
    """Lowers the price for as long as that helps on held-out rows. `rows` are in random order."""
    best, least = Restraint(max(_PRICE_HANDICAPS)), math.inf
    if len(rows) < 3 * _FOLDS:
        return best
    done = 0.0

    def watch() -> None:
        progress(done)

    dealt = rows[np.argsort(columns.labelled.truth[rows], kind="stable")]
    trials = []
    for fold in range(min(_FOLDS, math.ceil(_ENOUGH_ROWS * _FOLDS / len(rows)))):
        held = np.arange(len(dealt)) % _FOLDS == fold
        problem = Problem(columns.left_out(dealt[~held], watch))
        trials.append((problem, columns.held_out(dealt[held], dealt[~held], watch)))
    solutions: list[Solution | None] = [None] * len(trials)
    for step, (price, handicap) in enumerate(_PRICE_HANDICAPS.items()):
        done = step / len(_PRICE_HANDICAPS)
        losses = _TEMPER_HANDICAPS + handicap
        for at, (problem, evidence) in enumerate(trials):
            solution = solutions[at] = problem.solve(price, solutions[at], watch)
            scores, priors = solution.log_likelihoods(evidence), evidence.log_priors
            losses += [log_losses(t * scores + priors, evidence.truth).sum() for t in _TEMPERS]
        if losses.min() >= least:
            break
        best, least = Restraint(price, float(_TEMPERS[losses.argmin()]), solutions[0]), losses.min()
    return best
