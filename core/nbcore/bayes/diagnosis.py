"""The commonest use of Bayes' rule: what the result of a test says about a condition."""

from dataclasses import dataclass, replace
from typing import Self

from nbcore.bayes.probability import parse_probability
from nbcore.bayes.styles import typed_percentage
from nbcore.bayes.table import BayesTable
from nbcore.messages import Refusal


@dataclass(frozen=True)
class Diagnosis:
    """A test and its result, as typed.

    >>> Diagnosis("sick", "1%", "90%", "90%", positive=True).solve().posteriors[0]
    Fraction(1, 12)
    """

    condition: str
    prevalence: str
    sensitivity: str
    specificity: str
    positive: bool = True

    @property
    def outcome(self) -> str:
        return "positive" if self.positive else "negative"

    def solve(self) -> BayesTable:
        """P(+ | condition) = sensitivity, and P(− | no condition) = specificity."""
        condition = self.condition.strip()
        if not condition:
            raise Refusal("The condition has no name. Type what the test looks for.")
        prevalence = parse_probability(self.prevalence, "the prevalence")
        sensitivity = parse_probability(self.sensitivity, "the sensitivity")
        specificity = parse_probability(self.specificity, "the specificity")
        priors = (prevalence, 1 - prevalence)
        likelihoods = (
            (sensitivity, 1 - specificity) if self.positive else (1 - sensitivity, specificity)
        )
        if not any(prior * each for prior, each in zip(priors, likelihoods, strict=True)):
            raise Refusal(
                f"With this prevalence, sensitivity and specificity nobody ever tests "
                f"{self.outcome}, so every hypothesis rules out the evidence. "
                "Move one of them away from 0% or 100%, or choose the other result."
            )
        return BayesTable((condition, f"not {condition}"), priors, [(self.outcome, likelihoods)])

    def chained(self) -> Self:
        """The same test again, starting from what this result has shown."""
        return replace(self, prevalence=typed_percentage(self.solve().posteriors[0]))
