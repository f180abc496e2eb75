"""A problem as it is typed, which may be unfinished or wrong, and the edits a form makes to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Self

from nbcore.bayes.probability import log_of, parse_probability, rescaled
from nbcore.bayes.styles import typed, typed_from_log
from nbcore.bayes.table import BayesTable, impossible_evidence, likelihood_label, prior_label
from nbcore.messages import Notice, Refusal

MOST_HYPOTHESES = 100
MOST_OBSERVATIONS = 1000
# Each is text that has to be read again, so many more would hold the window up.
MOST_LIKELIHOODS = 10_000

# Exact arithmetic slows with the square of the digits; up to here it follows a slider.
_MOST_EXACT_BITS = 20_000


@dataclass(frozen=True)
class Solution:
    table: BayesTable
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Worksheet:
    """`likelihoods` has one tuple for each observation, following `hypotheses`."""

    hypotheses: tuple[str, ...]
    priors: tuple[str, ...]
    observations: tuple[str, ...]
    likelihoods: tuple[tuple[str, ...], ...]

    def solve(self) -> Solution:
        """Exactly, unless the fractions would run to thousands of digits; then in logs."""
        self._check_outline()
        priors, columns = self._read_priors(), self._read_likelihoods()
        named = list(zip(self.observations, columns, strict=True))
        bits = sum(each.denominator.bit_length() for cells in (priors, *columns) for each in cells)
        if bits <= _MOST_EXACT_BITS:
            return Solution(BayesTable(self.hypotheses, priors, named), _rounding_notice(priors))
        logs = [(name, [log_of(each) for each in cells]) for name, cells in named]
        table = BayesTable.from_logs(self.hypotheses, priors, logs)
        if table.log_normalizer == log_of(0):
            raise impossible_evidence([name for name, cells in named if 0 in cells])
        return Solution(table, _rounding_notice(priors))

    def with_hypothesis_name(self, row: int, name: str) -> Self:
        return replace(self, hypotheses=_with(self.hypotheses, row, name))

    def with_observation_name(self, at: int, name: str) -> Self:
        return replace(self, observations=_with(self.observations, at, name))

    def with_prior(self, row: int, text: str) -> Self:
        return replace(self, priors=_with(self.priors, row, text))

    def with_likelihood(self, row: int, at: int, text: str) -> Self:
        columns = list(self.likelihoods)
        columns[at] = _with(columns[at], row, text)
        return replace(self, likelihoods=tuple(columns))

    def with_balanced_prior(self, row: int, prior: Fraction) -> Self:
        """One prior set, and the others sharing what is left in their old proportions."""
        others = [value_of(text) for text in _without(self.priors, row)]
        if None in others or not others:
            return self.with_prior(row, typed(prior))
        weights = [each or Fraction(0) if any(others) else Fraction(1) for each in others]
        texts = [typed(share * (1 - prior)) for share in rescaled(weights)]
        return replace(self, priors=(*texts[:row], typed(prior), *texts[row:]))

    def with_rescaled_priors(self) -> Self:
        return replace(self, priors=tuple(map(typed, rescaled(self._read_priors()))))

    def with_new_hypothesis(self) -> Self:
        """Its prior is 0, so that the result stands until it is filled in."""
        return replace(
            self,
            hypotheses=(*self.hypotheses, _fresh_name("Hypothesis", self.hypotheses)),
            priors=(*self.priors, "0"),
            likelihoods=tuple((*column, "0") for column in self.likelihoods),
        )

    def with_new_observation(self) -> Self:
        """Its likelihoods are 1, so that it says nothing until it is filled in."""
        return replace(
            self,
            observations=(*self.observations, _fresh_name("Clue", self.observations)),
            likelihoods=(*self.likelihoods, ("1",) * len(self.hypotheses)),
        )

    def without_hypothesis(self, row: int) -> Self:
        return replace(
            self,
            hypotheses=_without(self.hypotheses, row),
            priors=_without(self.priors, row),
            likelihoods=tuple(_without(column, row) for column in self.likelihoods),
        )

    def without_observation(self, at: int) -> Self:
        return replace(
            self,
            observations=_without(self.observations, at),
            likelihoods=(*self.likelihoods[:at], *self.likelihoods[at + 1 :]),
        )

    def chained(self) -> Self:
        """The posteriors as the priors, and a blank observation in place of those now counted."""
        table = self.solve().table
        if table.is_exact:
            priors = tuple(map(typed, table.posteriors))
        else:
            priors = tuple(typed_from_log(log - table.log_normalizer) for log in table.log_joints)
        return replace(self, priors=priors, observations=(), likelihoods=()).with_new_observation()

    def _check_outline(self) -> None:
        check_size(len(self.hypotheses), len(self.observations))
        for noun, given in (("Hypothesis", self.hypotheses), ("Observation", self.observations)):
            for place, name in enumerate(given, 1):
                if not name.strip():
                    raise Refusal(f"{noun} {place} has no name. Give it one.")

    def _read_priors(self) -> list[Fraction]:
        return [
            parse_probability(text, prior_label(name))
            for name, text in zip(self.hypotheses, self.priors, strict=True)
        ]

    def _read_likelihoods(self) -> list[list[Fraction]]:
        return [
            [
                value_of(text) or parse_probability(text, likelihood_label(seen, name))
                for name, text in zip(self.hypotheses, column, strict=True)
            ]
            for seen, column in zip(self.observations, self.likelihoods, strict=True)
        ]


@lru_cache(maxsize=2**17)
def value_of(text: str) -> Fraction | None:
    """The probability that a cell holds, if it holds one. Cached: each edit reads every cell."""
    try:
        return parse_probability(text, "it")
    except Refusal:
        return None


def check_size(hypotheses: int, observations: int) -> None:
    for size, most, plural in (
        (hypotheses, MOST_HYPOTHESES, "hypotheses"),
        (observations, MOST_OBSERVATIONS, "observations"),
        (hypotheses * observations, MOST_LIKELIHOODS, "likelihoods (hypotheses × observations)"),
    ):
        if size > most:
            raise Refusal(
                f"The calculator takes up to {most:,} {plural}, and this problem has {size:,}. "
                "Leave some out."
            )


def _rounding_notice(priors: Sequence[Fraction]) -> tuple[Notice, ...]:
    total = float(sum(priors))
    if abs(total - 1) < 1e-6:
        return ()
    return (Notice(f"The priors add up to {total:.10g}. That was taken for 1, with rounding."),)


def _with(texts: tuple[str, ...], at: int, text: str) -> tuple[str, ...]:
    return (*texts[:at], text, *texts[at + 1 :])


def _without(texts: tuple[str, ...], at: int) -> tuple[str, ...]:
    return (*texts[:at], *texts[at + 1 :])


def _fresh_name(noun: str, taken: Sequence[str]) -> str:
    candidates: Iterable[str] = (f"{noun} {number}" for number in count(len(taken) + 1))
    return next(name for name in candidates if name not in taken)
