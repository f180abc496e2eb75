"""A table of how probable each outcome is under each hypothesis, and the outcomes that came."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from nbcore.bayes.observations import SortName, TypedObservation
from nbcore.bayes.solution import Factors, Solution
from nbcore.bayes.table import BayesTable, Number
from nbcore.bayes.worksheet import Worksheet, check_size, fresh_name
from nbcore.formulas.scalar import as_number
from nbcore.messages import Notice, Refusal, names, quoted
from nbcore.progress import Progress, unwatched

_GAP = re.compile(r"[\s,;]*")
_REPEATS = r"(?:\s*[×x*]\s*(\d{1,9}))?(?=[\s,;]|$)"
_WORD = re.compile(r"[^\s,;]+")
# Each of a die's six sixths may be typed as 0.17.
_ROUNDING = 0.005
_QUICK_SEEN = 400


@dataclass(frozen=True)
class Outcomes(Worksheet):
    """Its `observations` are what could be seen. `seen` lists some by name, as `love, deal × 2`."""

    seen: str = ""

    @property
    def outcomes(self) -> tuple[str, ...]:
        return tuple(each.name.strip() for each in self.observations)

    @property
    def is_quick(self) -> bool:
        return super().is_quick and len(self._picks_or_none() or ()) < _QUICK_SEEN

    def solve(self, progress: Progress = unwatched) -> Solution:
        priors, chances, picks = self._checked_priors(), self.factors(progress), self.picks()
        check_size(len(self.hypotheses), len(picks))
        solution = self._solved(priors, [chances[at] for at in picks])
        return replace(solution, notices=(*solution.notices, *self._sum_notice(chances)))

    def picks(self) -> list[int]:
        """The places of the outcomes that were seen, in order. The longest name that fits is it."""
        outcomes = self.outcomes
        if twice := next((x for at, x in enumerate(outcomes) if x in outcomes[:at]), None):
            raise Refusal(
                f"More than one outcome is called {quoted(twice)}. Give each its own name."
            )
        known = "|".join(map(re.escape, sorted(filter(None, outcomes), key=len, reverse=True)))
        pattern = re.compile(f"({known or '(?!)'}){_REPEATS}", re.IGNORECASE)
        picks: list[int] = []
        at = _after_gap(self.seen, 0)
        while at < len(self.seen):
            found = pattern.match(self.seen, at)
            if not found:
                word = _WORD.findall(self.seen[at:][:60])[0]
                cure = f"Pick from {names(outcomes, 8)}." if outcomes else "Add it to the table."
                raise Refusal(f"{quoted(word)}, in what was seen, is none of the outcomes. {cure}")
            times = int(found[2] or 1)
            check_size(1, len(picks) + times)
            picks += [_place_of(found[1], outcomes)] * times
            at = _after_gap(self.seen, found.end())
        return picks

    def next_chances(self, table: BayesTable) -> list[Number]:
        """P(outcome | what was seen) = Σ P(H | what was seen) × P(outcome | H), for each."""
        return [
            sum(p * as_number(x) for p, x in zip(table.posteriors, each.values, strict=True))
            for each in self.factors()
        ]

    def with_pick(self, at: int) -> Self:
        start = self.seen.rstrip(" ,;")
        return replace(self, seen=f"{start}{', ' * bool(start)}{self.outcomes[at]}")

    def with_cell(self, row: int, column: int, text: str) -> Self:
        """What was seen follows an outcome's new name."""
        new, picks = super().with_cell(row, column, text), self._picks_or_none()
        are_distinct = len(set(filter(None, new.outcomes))) == len(new.outcomes)
        if picks is None or new.outcomes == self.outcomes or not are_distinct:
            return new
        return new._with_picks(picks)

    def with_new_observation(self, sort: SortName = "probability") -> Self:
        name = fresh_name("Outcome", self.outcomes)
        new = TypedObservation.of(name, *["0"] * len(self.hypotheses))
        return replace(self, observations=(*self.observations, new))

    def without_observation(self, at: int) -> Self:
        new, picks = super().without_observation(at), self._picks_or_none()
        if picks is None or at not in picks:
            return new
        return new._with_picks([each - (each > at) for each in picks if each != at])

    def chained(self, table: BayesTable) -> Self:
        return replace(self.with_posteriors_as_priors(table), seen="")

    def _picks_or_none(self) -> list[int] | None:
        try:
            return self.picks()
        except Refusal:
            return None

    def _with_picks(self, picks: Sequence[int]) -> Self:
        outcomes = self.outcomes
        return replace(self, seen=", ".join(outcomes[at] for at in picks))

    def _sum_notice(self, chances: Sequence[Factors]) -> list[Notice]:
        """Less than 1 is sound: outcomes that never came may be left out."""
        for row, name in enumerate(self.hypotheses):
            total = math.fsum(float(each.values[row]) for each in chances)
            if total > 1 + _ROUNDING * len(chances):
                message = (
                    f"The outcomes' chances under {quoted(name)} add up to {total:.4g}. If only "
                    "one can come at a time, a row adds up to 1: check it."
                )
                return [Notice(message, is_warning=True)]
        return []


def _after_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _place_of(word: str, outcomes: Sequence[str]) -> int:
    if word in outcomes:
        return outcomes.index(word)
    alike = (re.fullmatch(re.escape(each), word, re.IGNORECASE) for each in outcomes)
    return next(at for at, found in enumerate(alike) if found)
