"""The calculator's problem, as it is typed into its two forms."""

from dataclasses import dataclass, replace
from typing import Self

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.examples import EXAMPLES
from nbcore.bayes.worksheet import Solution, Worksheet

_FIRST_TEST = Diagnosis("sick", "1%", "90%", "90%")


@dataclass(frozen=True)
class Problem:
    diagnosis: Diagnosis = _FIRST_TEST
    worksheet: Worksheet = EXAMPLES[0].worksheet
    story: str = EXAMPLES[0].story
    # Which of the two is in use.
    is_diagnosis: bool = True
    # Whether the user has typed in either.
    is_typed: bool = False

    def solve(self) -> Solution:
        return Solution(self.diagnosis.solve()) if self.is_diagnosis else self.worksheet.solve()

    def with_diagnosis(self, diagnosis: Diagnosis) -> Self:
        return replace(self, diagnosis=diagnosis, is_diagnosis=True)

    def with_worksheet(self, worksheet: Worksheet, story: str = "") -> Self:
        return replace(self, worksheet=worksheet, story=story, is_diagnosis=False)

    def chained(self) -> Self:
        """With the posteriors as the next priors."""
        if self.is_diagnosis:
            return self.with_diagnosis(self.diagnosis.chained())
        return self.with_worksheet(self.worksheet.chained())
