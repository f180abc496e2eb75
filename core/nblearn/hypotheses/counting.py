"""Probabilities from counts, and how many of them a model has to learn."""

from collections.abc import Sequence
from fractions import Fraction

from nbcore.messages import Refusal


def smoothed(counts: Sequence[int | Fraction], alpha: Fraction | int = 0) -> tuple[Fraction, ...]:
    """(n + α) / (N + αV) for each of V counts that add up to N.

    >>> [str(share) for share in smoothed([3, 0], alpha=1)]
    ['4/5', '1/5']
    """
    total = sum(counts) + alpha * len(counts)
    if alpha < 0 or any(count < 0 for count in counts):
        raise Refusal("A count or the smoothing is negative. Make it 0 or more.")
    if not total:
        raise Refusal("The numbers are all 0, so they give no shares. Raise one of them.")
    return tuple(Fraction(count + alpha) / total for count in counts)


def full_parameters(columns: int, values: int, classes: int) -> int:
    """The free probabilities in P(all columns | class), with nothing assumed."""
    return classes * (int(values**columns) - 1)


def naive_parameters(columns: int, values: int, classes: int) -> int:
    """The same, where the columns are independent given the class."""
    return classes * columns * (values - 1)
