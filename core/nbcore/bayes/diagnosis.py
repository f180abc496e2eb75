"""The commonest use of Bayes' rule: what the results of tests say about a condition."""

import math
import operator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Self

from nbcore.bayes.cells import faulty, read_probability
from nbcore.bayes.solution import Story
from nbcore.bayes.styles import typed_percentage
from nbcore.bayes.table import BayesTable
from nbcore.messages import Refusal
from nbcore.schema import Checked

MOST_TESTS = 10
Lines = tuple[tuple[Fraction, Fraction], ...]


@dataclass(frozen=True)
class Trial:
    """One test and its result, as typed."""

    sensitivity: str
    specificity: str
    positive: bool = True

    @property
    def outcome(self) -> str:
        return "positive" if self.positive else "negative"


@dataclass(frozen=True)
class Diagnosis(Story):
    """A test and its result, and any `further` ones, which are independent given the condition.

    With a `wanted` posterior, the question is which value of the input at `sought` gives that.

    >>> Diagnosis("sick", "1%", "90%", "90%", positive=True).solve().posteriors[0]
    Fraction(1, 12)
    """

    condition: str
    prevalence: str
    sensitivity: str
    specificity: str
    positive: bool = True
    further: Annotated[tuple[Trial, ...], Checked(max_length=MOST_TESTS - 1)] = ()
    sought: Annotated[int, Checked(ge=0)] = 0
    wanted: str = ""

    def __post_init__(self) -> None:
        if self.sought >= len(self.inputs):
            raise Refusal("The input to solve for is not one of the tests'.")

    @property
    def names(self) -> tuple[str, ...]:
        return (self.condition,)

    @property
    def trials(self) -> tuple[Trial, ...]:
        return (Trial(self.sensitivity, self.specificity, self.positive), *self.further)

    @property
    def inputs(self) -> tuple[str, ...]:
        """The prevalence, and then each test's sensitivity and specificity."""
        pairs = ((each.sensitivity, each.specificity) for each in self.trials)
        return (self.prevalence, *(text for pair in pairs for text in pair))

    def input_name(self, at: int) -> str:
        name = ("specificity", "sensitivity")[at % 2] if at else "prevalence"
        return f"{name} of test {(at + 1) // 2}" if at and self.further else name

    def shares(self) -> list[Fraction]:
        """The `inputs`, read."""
        numbered = enumerate(self.inputs)
        return [read_probability(text, f"the {self.input_name(at)}") for at, text in numbered]

    def solve(self) -> BayesTable:
        """P(+ | condition) = sensitivity, and P(− | no condition) = specificity."""
        condition = self.condition.strip()
        if not condition:
            raise Refusal("The condition has no name. Type what the test looks for.")
        priors, *likelihoods = self._pairs(shares := self.shares())
        if not any(self._joints(shares)):
            outcomes = ", then ".join(each.outcome for each in self.trials)
            raise Refusal(
                f"With these numbers nobody ever tests {outcomes}, so there is no answer. "
                "Move one of them away from 0% or 100%."
            )
        seen = [(each.outcome, pair) for each, pair in zip(self.trials, likelihoods, strict=True)]
        return BayesTable((condition, f"not {condition}"), priors, seen)

    def joint_lines(self) -> Lines:
        """Each joint is a straight line in any one input: these are their heights at 0 and at 1."""
        shares, at = self.shares(), self.sought
        ends = (self._joints([*shares[:at], Fraction(end), *shares[at + 1 :]]) for end in (0, 1))
        return tuple(zip(*ends, strict=True))

    def needed(self) -> Fraction:
        """The sought input's value that gives the wanted posterior.

        >>> Diagnosis("sick", "1%", "90%", "90%", wanted="50%").needed()
        Fraction(1, 10)
        """
        what = "the posterior that is wanted"
        wanted, lines = read_probability(self.wanted, what), self.joint_lines()
        # Where (1 − wanted) × having − wanted × lacking is 0.
        start, end = ((1 - wanted) * h - wanted * n for h, n in zip(*lines, strict=True))
        value: Fraction | None = start / (start - end) if start != end else None
        if value is not None and 0 <= value <= 1 and posterior_on(lines, value) is not None:
            return value
        name = self.input_name(self.sought)
        cause = f"which {'no' if start or end else 'every'} {name} gives"
        raise faulty(self.wanted, what, cause, "Pick one that the curve passes through.")

    @property
    def is_solving(self) -> bool:
        """Whether a posterior is wanted, and some value gives it."""
        try:
            self.needed()
        except Refusal:
            return False
        return True

    def solved(self) -> Self:
        """With the value that is needed in the sought input."""
        needed = self.needed()
        is_there = self.shares()[self.sought] == needed
        return self if is_there else self.with_input(self.sought, typed_percentage(needed))

    def with_trials(self, first: Trial, *further: Trial) -> Self:
        sought = self.sought if self.sought <= 2 * len(further) + 2 else 0
        return replace(self, **vars(first), further=further, sought=sought)

    def with_input(self, at: int, text: str) -> Self:
        prevalence, *texts = [text if n == at else old for n, old in enumerate(self.inputs)]
        results = (each.positive for each in self.trials)
        trials = map(Trial, texts[::2], texts[1::2], results)
        return replace(self, prevalence=prevalence).with_trials(*trials)

    def chained(self, table: BayesTable) -> Self:
        """The last test again, starting from what these results have shown."""
        after = typed_percentage(table.posteriors[0])
        return replace(self, prevalence=after).with_trials(self.trials[-1])

    def _pairs(self, shares: list[Fraction]) -> list[tuple[Fraction, Fraction]]:
        """The priors, and then each result's likelihoods."""
        tests = zip(self.trials, shares[1::2], shares[2::2], strict=True)
        return [
            (shares[0], 1 - shares[0]),
            *((hit, 1 - clear) if x.positive else (1 - hit, clear) for x, hit, clear in tests),
        ]

    def _joints(self, shares: list[Fraction]) -> list[Fraction]:
        columns = zip(*self._pairs(shares), strict=True)
        return [math.prod(each, start=Fraction(1)) for each in columns]


def posterior_on(lines: Lines, value: Fraction) -> Fraction | None:
    """With this value of the input that `joint_lines` follow. None if nobody gets the results."""
    having, lacking = ((1 - value) * start + value * end for start, end in lines)
    return having / (having + lacking) if having or lacking else None


def running_odds(table: BayesTable) -> list[tuple[Fraction, Fraction]]:
    """For the first of two hypotheses against the other: before, and after each observation."""
    pairs = [tuple(Fraction(each) for each in table.priors)]
    for seen in table.observations:
        pairs.append(tuple(map(operator.mul, pairs[-1], seen.likelihoods)))
    return [(one / (one + other), other / (one + other)) for one, other in pairs]


def predictive_values(
    prevalence: Fraction, sensitivity: Fraction, specificity: Fraction
) -> tuple[Fraction | None, Fraction | None]:
    """PPV and NPV: the shares of positive, and of negative, results that are right.

    >>> predictive_values(Fraction(1, 100), Fraction(9, 10), Fraction(9, 10))
    (Fraction(1, 12), Fraction(891, 892))
    """
    hits, cleared = prevalence * sensitivity, (1 - prevalence) * specificity
    positives = hits + (1 - prevalence) - cleared
    negatives = 1 - positives
    return hits / positives if positives else None, cleared / negatives if negatives else None
