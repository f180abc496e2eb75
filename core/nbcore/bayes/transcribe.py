"""Writes a finished table back into a worksheet, so that its numbers can be played with."""

import math

from nbcore.bayes.observations import TypedObservation
from nbcore.bayes.styles import SMALLEST_TYPED, typed, typed_from_log
from nbcore.bayes.table import BayesTable, Observation
from nbcore.bayes.worksheet import Worksheet, check_size
from nbcore.messages import Notice, names

_LOWEST_TOP, _HIGHEST_TOP = -9000 * math.log(10), 99 * math.log(10)
_SMALLEST_TYPED_LOG = float(SMALLEST_TYPED.ln())


def transcribe(table: BayesTable) -> tuple[Worksheet, tuple[Notice, ...]]:
    """Likelihoods too small or large to type are divided by their observation's largest."""
    check_size(len(table.hypotheses), len(table.observations))
    notices, divided = [], []
    if table.is_exact:
        columns = [tuple(map(typed, each.likelihoods)) for each in table.observations]
    else:
        logs = [_within_reach(each) for each in table.observations]
        columns = [tuple(map(typed_from_log, column)) for column in logs]
        pairs = list(zip(table.observations, logs, strict=True))
        if divided := [each.name for each, column in pairs if column != each.log_likelihoods]:
            notices.append(
                Notice(
                    f"The likelihoods of {names(divided, 2)} were too small or large to type, so "
                    "each was divided by the largest of its kind. Only their ratios count, so the "
                    "posterior is unchanged."
                )
            )
        if any(-math.inf < log < _SMALLEST_TYPED_LOG for column in logs for log in column):
            notices.append(
                Notice(
                    f"Ratios below {SMALLEST_TYPED:e} were raised to that. It moves the posterior "
                    "only if every hypothesis has one."
                )
            )
    priors = tuple(map(typed, table.priors))
    seen = tuple(
        # What has been divided counts no cases either.
        TypedObservation(x.name, (column,), "density")
        if x.is_density or x.name in divided
        else TypedObservation.of(x.name, *column)
        for x, column in zip(table.observations, columns, strict=True)
    )
    return Worksheet(table.hypotheses, priors, seen), tuple(notices)


def _within_reach(observation: Observation) -> tuple[float, ...]:
    logs = observation.log_likelihoods
    top = max(logs)
    if top > _HIGHEST_TOP or -math.inf < top < _LOWEST_TOP:
        return tuple(log - top for log in logs)
    return logs
