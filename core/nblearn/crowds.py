"""Counts as a crowd of icons, however large or fractional they are."""

from collections.abc import Sequence
from fractions import Fraction

from nbcore.bayes.figures import apportioned
from nblearn.parts import Crowd, Group

MOST_ICONS = 1000
OTHERS = Group("the others", None, "faint")


def crowd_of(
    title: str, runs: Sequence[tuple[Group, Fraction | int]], *, are_people: bool = False
) -> Crowd:
    """An icon for each that is counted; or, where that cannot be, icons in proportion."""
    sizes = [Fraction(size) for _, size in runs]
    total = sum(sizes)
    if total > MOST_ICONS or any(size.denominator > 1 for size in sizes):
        sizes = [size * MOST_ICONS / total for size in sizes]
        title = f"{title} (scaled to {MOST_ICONS:,})"
    whole = apportioned(sizes, int(sum(sizes)))
    groups = sorted(dict.fromkeys(group for group, _ in runs), key=lambda each: each == OTHERS)
    places = (groups.index(group) for group, _ in runs)
    return Crowd(title, tuple(groups), tuple(zip(places, whole, strict=True)), are_people)


def typical(chances: Sequence[Fraction], size: int) -> list[int]:
    """How many of `size` have each outcome; and last, how many the outcomes leave over.

    >>> typical([Fraction(1, 2), Fraction(1, 5)], 10)
    [5, 2, 3]
    """
    listed = sum(chances, Fraction(0))
    whole = max(listed, Fraction(1))
    return apportioned([size * each / whole for each in (*chances, whole - listed)], size)
