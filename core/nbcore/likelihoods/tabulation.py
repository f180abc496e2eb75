"""A table of training as a textbook prints it: a line for each figure, and the classes across."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from nbcore.arrays import Floats

# A float that is this near to its spelling differs from it only by rounding error.
_ROUNDING, _MOST_ROUNDING = 1e-12, 1e-6


def spelled(value: float, digits: int = 8) -> tuple[str, bool]:
    """To so many significant digits, or to the last whole one; and whether that is all of it.

    >>> spelled(1200), spelled(0.1 + 0.2), spelled(-2 / 3, 3), spelled(0.5001, 3)
    (('1,200', True), ('0.3', True), ('−0.667', False), ('0.500', False))
    """
    is_large = 10 ** (digits - 1) <= abs(value) < 1e16
    text = f"{value:,.0f}" if is_large else f"{value + 0.0:,.{digits}g}"
    gap = abs(float(text.replace(",", "")) - value)
    is_exact = gap <= min(_ROUNDING * abs(value), _MOST_ROUNDING)
    if not (is_exact or is_large):  # Its last zeros stay, lest it be taken for a round number.
        text = f"{value:#,.{digits}g}".removesuffix(".")
    return f"−{text[1:]}" if value < 0 else text, is_exact


class Ratio(NamedTuple):
    """A fraction as it was counted, never reduced. Either part may be a sum."""

    top: str
    bottom: str

    @classmethod
    def of(cls, top: float, bottom: float) -> "Ratio":
        return cls(spelled(top)[0], spelled(bottom)[0])

    def __str__(self) -> str:
        return "/".join(f"({part})" if " " in part else part for part in self)


@dataclass(frozen=True)
class Entry:
    """One cell: equal fractions, and what they come to.

    >>> str(Entry.of(1 / 3, Ratio("3 + 1", "9 + 3"), Ratio.of(4, 12), digits=3))
    '(3 + 1)/(9 + 3) = 4/12 ≈ 0.333'
    """

    result: str
    ratios: tuple[Ratio, ...] = ()
    is_exact: bool = True

    @classmethod
    def of(cls, value: float, *ratios: Ratio, digits: int = 4) -> "Entry":
        text, is_exact = spelled(value, digits)
        return cls(text, ratios, is_exact)

    @property
    def sign(self) -> str:
        return "=" if self.is_exact else "≈"

    def __str__(self) -> str:
        working = " = ".join(map(str, self.ratios))
        return f"{working} {self.sign} {self.result}" if working else self.result


@dataclass(frozen=True)
class Line:
    """Each function takes a class's place."""

    title: str
    entry: Callable[[int], Entry]
    # Says how the entry was found. It also takes what the rows are called, such as `“yes” row`.
    meaning: Callable[[int, str], str]
    # Whether the entry is a probability.
    is_share: bool = False
    # The label or word that it counts. With none, it rests on all the rows that have a value.
    code: int | None = None
    # What rows add to it, by heading. It also takes their encoded cells.
    parts: Callable[[int, Any], Mapping[str, Floats]] | None = None


@dataclass(frozen=True, eq=False)
class Tabulation:
    """Lines are made as they are asked for, since a vocabulary may have a million."""

    titles: Sequence[str]
    line: Callable[[int], Line]
    # How common each line's label or word is, in a table of those.
    counts: Floats | None = None

    @classmethod
    def of(cls, *lines: Line) -> "Tabulation":
        return cls([each.title for each in lines], lines.__getitem__)
