"""Predicting with every hypothesis at once, each weighted by its posterior."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from nbcore.messages import Refusal


def predictive(posteriors: Sequence[Fraction], chances: Sequence[Fraction]) -> Fraction:
    """P(x | D) = Σ P(x | h) × P(h | D), where `chances` gives P(x | h)."""
    if len(posteriors) != len(chances):
        raise Refusal("Each hypothesis needs one weight and one prediction. Give as many of each.")
    return sum((p * each for p, each in zip(posteriors, chances, strict=True)), Fraction(0))


def weighted_vote(posteriors: Sequence[Fraction], labels: Sequence[str]) -> dict[str, Fraction]:
    """The probability of each label, where each hypothesis names one: the Bayes-optimal vote.

    >>> weighted_vote([Fraction(n, 10) for n in (4, 3, 3)], "+−−")
    {'+': Fraction(2, 5), '−': Fraction(3, 5)}
    """
    return {
        label: predictive(posteriors, [Fraction(each == label) for each in labels])
        for label in dict.fromkeys(labels)
    }


def leaders(scores: Mapping[str, Fraction | float]) -> tuple[str, ...]:
    """Whichever has the highest score; several, if they tie."""
    top = max(scores.values())
    return tuple(name for name, score in scores.items() if score == top)
