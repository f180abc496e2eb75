"""The calculator's problem, as it is typed into its four forms."""

from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

from nbcore.bayes import examples
from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.examples import Posed
from nbcore.bayes.outcomes import Outcomes
from nbcore.bayes.solution import Solution
from nbcore.bayes.unknown import Unknown
from nbcore.bayes.worksheet import Worksheet, check_size
from nbcore.progress import Progress, unwatched

Kind = Literal["diagnosis", "worksheet", "outcomes", "unknown"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_KIND_OF = dict(zip((Diagnosis, Worksheet, Outcomes, Unknown), KINDS, strict=True))


@dataclass(frozen=True)
class Problem:
    """A project stores it as it is."""

    diagnosis: Diagnosis = examples.DISEASE
    worksheet: Worksheet = examples.LOVE_DEAL
    outcomes: Outcomes = examples.WORDS
    unknown: Unknown = examples.COIN
    # Which of the four is in use.
    kind: Kind = "diagnosis"
    # Whether the user has typed in any.
    is_typed: bool = False
    # One that has been handed out opens at its first step.
    is_held_back: bool = False

    def __post_init__(self) -> None:
        for sheet in (self.worksheet, self.outcomes):
            check_size(len(sheet.hypotheses), len(sheet.observations))

    @property
    def posed(self) -> Posed:
        posed: Posed = getattr(self, self.kind)
        return posed

    @property
    def is_quick(self) -> bool:
        posed = self.posed
        return posed.is_quick if isinstance(posed, Worksheet) else isinstance(posed, Diagnosis)

    def solve(self, progress: Progress = unwatched) -> Solution:
        if isinstance(posed := self.posed, Diagnosis):
            return Solution(posed.solve())
        return posed.solve(progress)

    def with_posed(self, posed: Posed) -> Self:
        kind = _KIND_OF[type(posed)]
        return replace(self, **{kind: posed}, kind=kind)  # type: ignore[arg-type]

    def handed_out(self) -> "Problem":
        """With nothing of the other forms, and no answer standing in its own."""
        posed = self.posed
        if isinstance(posed, Diagnosis) and posed.is_solving and posed == posed.solved():
            posed = posed.with_input(posed.sought, "1/2" if posed.needed() * 2 != 1 else "1/4")
        return Problem(is_held_back=True).with_posed(posed)
