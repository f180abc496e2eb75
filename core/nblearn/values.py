"""The named results of a panel, which a lesson's prose, formulas and questions refer to."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import Self

from nbcore.bayes.styles import DIGITS, Shown, Style, show, show_log
from nbcore.bayes.table import Number
from nbcore.formatting import UNDEFINED

HIDDEN = "?"
_MOST_FACTORS = 12


class Sort(Enum):
    PROBABILITY = auto()
    COUNT = auto()
    AMOUNT = auto()
    LOGARITHM = auto()


@dataclass(frozen=True)
class Slip:
    """What a known mistake would give, and what to say to someone who gives it."""

    gives: Number | str
    says: str
    # No mistake, but a right result on the way to the answer.
    is_partway: bool = False


@dataclass(frozen=True)
class Quantity:
    number: Number
    sort: Sort
    slips: tuple[Slip, ...] = ()
    # More, where the table that it stands in needs them.
    digits: int = DIGITS

    def shown(self, style: Style = Style.DECIMALS, digits: int = DIGITS) -> Shown:
        number, digits = self.number, max(digits, self.digits)
        if isinstance(number, float) and not math.isfinite(number):
            return Shown(UNDEFINED if math.isnan(number) else "−∞" if number < 0 else "∞")
        if self.sort is Sort.COUNT and number < 10**18:
            return Shown(f"{round(number):,}")
        if self.sort is Sort.LOGARITHM:
            return show_log(float(number), digits)
        size = show(-number if number < 0 else number, style, digits)
        return Shown(f"−{size.text}", size.exact) if number < 0 else size


class Sum(str):
    """Numbers with plus signs between them. Unlike a name, it is notation, and may wrap."""

    is_exact = True


class Product(Sum):
    """With × between them. It keeps its factors, since a formula may need more of their digits."""

    factors: Sequence[Number] = ()

    @classmethod
    def of(cls, factors: Sequence[Number], digits: int = DIGITS) -> Self:
        shown = [amount(each).shown(digits=digits) for each in factors[:_MOST_FACTORS]]
        texts = [each.text for each in shown]
        made = cls(" × ".join(texts + ["…"] * (len(factors) > _MOST_FACTORS)) or "1")
        made.factors, made.is_exact = factors, all(each.exact for each in shown)
        return made


Value = Quantity | str


def probability(number: Number, *slips: Slip) -> Quantity:
    return Quantity(number, Sort.PROBABILITY, slips)


def count(number: int, *slips: Slip) -> Quantity:
    return Quantity(Fraction(number), Sort.COUNT, slips)


def amount(number: Number, *slips: Slip) -> Quantity:
    return Quantity(number, Sort.AMOUNT, slips)


def logarithm(number: float) -> Quantity:
    return Quantity(number, Sort.LOGARITHM)


def written_sum(numbers: Sequence[Number], most: int = 10) -> Sum:
    shown = [amount(each).shown() for each in numbers[:most]]
    terms = [each.text for each in shown]
    written = Sum(" + ".join([*terms, "…"] if len(numbers) > most else terms))
    written.is_exact = all(each.exact for each in shown)
    return written


def covers(family: str, name: str) -> bool:
    """`joint` covers `joint.1` and `joint.2`, as well as itself."""
    return name == family or name.startswith(f"{family}.")


@dataclass(frozen=True)
class Values:
    """`hidden` names what an open question asks for, which shows as a question mark."""

    by_name: Mapping[str, Value] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()

    def is_hidden(self, name: str) -> bool:
        return any(covers(family, name) for family in self.hidden)

    def shown(self, name: str, style: Style = Style.DECIMALS, digits: int = DIGITS) -> Shown:
        """A dash where the learner's inputs have left the value undefined."""
        value = HIDDEN if self.is_hidden(name) else self.by_name.get(name, UNDEFINED)
        if isinstance(value, Product) and digits > DIGITS:
            value = Product.of(value.factors, digits)
        if isinstance(value, str):
            return Shown(value, not isinstance(value, Sum) or value.is_exact)
        return value.shown(style, digits)
