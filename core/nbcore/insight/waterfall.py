"""From the prior to the posterior, one piece of evidence at a time, on the scale of log-odds."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from nbcore.arrays import logs_of
from nbcore.insight.explanation import Explanation, Move

DECADE = math.log(10)
# So many are shown until all are asked for.
FEW_BARS = 7
# The shares to mark on an axis that stays near even odds, the finest first. Each has its mirror.
_ROUND_SHARES = (
    (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999),
    (0.5, 0.75, 0.9, 0.99, 0.999),
    (0.5, 0.9, 0.99, 0.999),
)
_MOST_TICKS = 16
# The axis always reaches 40% and 60%, so that feeble evidence does not look strong.
_LEAST_REACH = math.log(1.5)
# The part of the axis's length that is added where a bar runs off to infinity.
_RUN_OFF = 0.3


@dataclass(frozen=True)
class Bar:
    """One move, or the weak ones together. It takes the log-odds from `start` to `end`."""

    moves: tuple[Move, ...]
    shift: float
    start: float
    end: float


class Waterfall:
    """The log-odds are the winner's against the runner-up's, and there are at `most` so many bars.

    What speaks for the winner comes first, then what speaks against it, each from the strongest
    down. What rules a class out comes last, since nothing after it would have any length.
    """

    def __init__(self, explanation: Explanation, most: int) -> None:
        self.explanation = explanation
        rivals = [explanation.winner, explanation.runner_up]
        winner, runner_up = logs_of(explanation.model.priors[rivals]).tolist()
        self.prior: float = winner - runner_up
        moves = explanation.moves
        # Blank cells come last among the moves, and are not worth a bar that others could have.
        known = [each for each in moves if explanation.evidence[each.term].value or each.shift]
        alone = moves if len(moves) <= most else known[: most - 1]
        groups = [(each,) for each in sorted(alone, key=lambda it: (not it.shift, it.shift < 0))]
        rest = [tuple(moves[len(alone) :])] if len(moves) > most else []
        self.bars: list[Bar] = []
        self.posterior = self.prior
        for group in sorted([*groups, *rest], key=lambda group: math.isinf(group[0].shift)):
            start, shift = self.posterior, sum(each.shift for each in group)
            self.posterior += shift
            self.bars.append(Bar(group, shift, start, self.posterior))

    @cached_property
    def boundary(self) -> float:
        """The log-odds past which the winner is predicted; of more classes, the even odds."""
        decision = self.explanation.model.decision
        if decision.threshold is None or len(self.explanation.model.classes) > 2:
            return 0.0
        sign = 1 if self.explanation.winner == decision.positive else -1
        return sign * log_odds(decision.threshold)

    def place(self, value: float) -> float:
        """Where log-odds lie along the axis, from 0 to 1. Infinite ones lie at its ends."""
        low, high = self._span
        return min(max((value - low) / (high - low), 0), 1)

    def tick_sets(self) -> Iterator[list[float]]:
        """Ways to mark the axis, from the finest down to even odds alone."""
        for marks in self._finite_ticks():
            yield sorted(marks + [self.posterior] * math.isinf(self.posterior))

    def _finite_ticks(self) -> Iterator[list[float]]:
        low, high = self._finite_span
        if max(-low, high) < 4 * DECADE:
            for shares in _ROUND_SHARES:
                marks = {sign * log_odds(share) for share in shares for sign in (1, -1)}
                yield [each for each in marks if low <= each <= high]
        for power in count(max(math.floor(math.log10((high - low) / DECADE / _MOST_TICKS)), 0)):
            # Never single decades: 10 to 1 is no round share.
            for step in (times * 10.0**power * DECADE for times in (2, 5, 10)):
                steps = range(math.ceil(low / step), math.floor(high / step) + 1)
                if len(steps) <= _MOST_TICKS:
                    yield [each * step for each in steps]
                if len(steps) == 1:
                    return

    @cached_property
    def _finite_span(self) -> tuple[float, float]:
        reached = self.prior, self.boundary, *(bar.end for bar in self.bars)
        finite = [*filter(math.isfinite, reached), -_LEAST_REACH, _LEAST_REACH]
        return min(finite), max(finite)

    @cached_property
    def _span(self) -> tuple[float, float]:
        (low, high), end = self._finite_span, self.posterior
        beyond = (high - low) * _RUN_OFF
        return low - beyond * (end == -math.inf), high + beyond * (end == math.inf)


def log_odds(share: float) -> float:
    if share in (0, 1):
        return math.inf if share else -math.inf
    return math.log(share / (1 - share))


def share_at(value: float) -> float:
    """The probability with these log-odds. Only infinite ones give 0 or 1."""
    if math.isinf(value):
        return float(value > 0)
    return 1 / (1 + math.exp(-min(max(value, -30), 30)))
