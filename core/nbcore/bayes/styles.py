"""Spells a probability as a decimal, a percentage or a fraction, and knows when that rounds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache

from nbcore.bayes.probability import LARGEST_EXPONENT, rescaled
from nbcore.bayes.table import Number
from nbcore.formatting import WIDE, scientific, to_digits

SMALLEST_TYPED = Decimal(f"1e-{LARGEST_EXPONENT}")
DIGITS = 3

_LONGEST_DENOMINATOR = 10**12
_TYPED_DIGITS = 9
_NEARLY_ONE = 1 - Fraction(1, 10**12)


class Style(Enum):
    DECIMALS = "Decimals"
    PERCENTAGES = "Percentages"
    FRACTIONS = "Exact fractions"


@dataclass(frozen=True)
class Shown:
    """A number's text, and whether that is the whole of it."""

    text: str
    exact: bool = True

    @property
    def equals(self) -> str:
        """The end of an equation: `= 0.108`, `≈ 0.0833` or `> 0.99999999`."""
        if self.text[0] in "<>":
            return f"{self.text[0]} {self.text[1:]}"
        return f"{'=' if self.exact else '≈'} {self.text}"


@lru_cache(maxsize=512, typed=True)  # A table asks for each cell to measure it, then to paint it.
def show(value: Number, style: Style, digits: int = DIGITS) -> Shown:
    """At least four decimals and so many digits. Only 0 shows as 0, and only 1 as 1.

    A fraction too long to read is shown as a decimal, and so is a number above 1.

    >>> [show(Fraction(1, 12), style).text for style in Style]
    ['0.0833', '8.33%', '1/12']
    """
    if style is Style.FRACTIONS and isinstance(value, Fraction) and is_short(value):
        return Shown(str(value))
    if isinstance(value, Fraction) and _NEARLY_ONE < value < 1:
        value = _NEARLY_ONE  # Any nearer, and even the wide context might round it to 1.
    return _show_decimal(_decimal(value), style is Style.PERCENTAGES and value <= 1, digits)


def show_signed(value: Number, digits: int = DIGITS) -> Shown:
    """A number of any size, such as a mean. One that was typed keeps its digits.

    >>> show_signed(Fraction("-176.255")), show_signed(Fraction(200, 3)).equals
    (Shown(text='−176.255', exact=True), '≈ 66.67')
    """
    size = -value if value < 0 else value
    shown = show(size, Style.DECIMALS, digits)
    if 10**6 <= size < 10**12 and size == round(size):
        shown = Shown(str(round(size)))
    return Shown(f"−{shown.text}", shown.exact) if value < 0 else shown


def show_from_log(log: float, style: Style, digits: int = DIGITS) -> Shown:
    """Like `show`, for a probability given by its log, which may be too small for a float."""
    if log > -700 or log == -math.inf:
        return show(math.exp(log), style, digits)
    # Past this, a float's log holds too few digits after the point to give the leading digits.
    if log < -1e12:
        return Shown(f"<{scientific(SMALLEST_TYPED, DIGITS)}", exact=False)
    return _show_decimal(WIDE.exp(Decimal(log)), style is Style.PERCENTAGES, digits)


def show_log(log: float, decimals: int = DIGITS) -> Shown:
    """A logarithm itself, with a true minus sign."""
    if log == 0:
        return Shown("0")
    if math.isinf(log):
        return Shown("−∞" if log < 0 else "∞")
    size = f"{abs(log):.{decimals}f}" if abs(log) < 1e9 else scientific(Decimal(abs(log)), DIGITS)
    return Shown(f"−{size}" if log < 0 else size, exact=False)


def is_short(value: Fraction) -> bool:
    """Whether a fraction has few enough digits to be read as one."""
    return value.denominator <= _LONGEST_DENOMINATOR


def typed(value: Number) -> str:
    """Text for an input field: exact where that is short, and otherwise nine digits."""
    if isinstance(value, float):
        simple = Fraction(value).limit_denominator(10_000)
        value = simple if math.isclose(simple, value, rel_tol=1e-13) else value
    number = _decimal(value)
    # The nines of 0.99999999997 carry nothing, so the digits that count start after them.
    nines = -(1 - number).adjusted() - 1 if 0.9 < number < 1 else 0
    rounded = to_digits(number, _TYPED_DIGITS + nines)
    if rounded != number and isinstance(value, Fraction) and is_short(value):
        return str(value)
    return _plain(rounded)


def typed_from_log(log: float) -> str:
    """Like `typed`, from a log. What is above 0 but below `SMALLEST_TYPED` is raised to it."""
    if log > -700 or log == -math.inf:
        return typed(math.exp(log))
    return _plain(max(to_digits(WIDE.exp(Decimal(log)), _TYPED_DIGITS), SMALLEST_TYPED))


def typed_shares(total: Fraction, weights: Sequence[Fraction]) -> list[str]:
    """Like `typed`, for `total` shared out in proportion; evenly, if all the weights are 0."""
    shares = rescaled(weights if any(weights) else [Fraction(1)] * len(weights))
    return [typed(share * total) for share in shares]


def typed_percentage(value: Number) -> str:
    """Like `typed`, as a percentage where the value is a plain decimal."""
    text = typed(value)
    return text if "/" in text or "e" in text else f"{Decimal(text).scaleb(2, WIDE):f}%"


@lru_cache(maxsize=512, typed=True)  # Slow for a fraction of thousands of digits.
def _decimal(value: Number) -> Decimal:
    if isinstance(value, Fraction):
        return WIDE.divide(value.numerator, value.denominator)
    # Floats that came through logs are off in their last bits: 0.009 must not be 0.00899999….
    return Decimal(f"{value:.13g}")


def _show_decimal(number: Decimal, as_percentage: bool, digits: int) -> Shown:
    unit, shift = ("%", 2) if as_percentage else ("", 0)
    if number and not -6 <= number.adjusted() < 6:
        text = scientific(number.scaleb(shift, WIDE), digits)
        return Shown(text + unit, exact=to_digits(number, digits) == number)
    if 0 < 1 - number < Decimal("1e-8"):
        return Shown(">99.999999%" if as_percentage else ">0.99999999", exact=False)
    rounded = number if number == round(number, 6) else round(number, _places(number, digits))
    scaled = rounded.scaleb(shift)
    # A rounded number keeps its last zeros, so that 0.5000 is not taken for exactly a half.
    return Shown(
        f"{scaled.normalize() if rounded == number else scaled:f}{unit}", rounded == number
    )


def _places(number: Decimal, digits: int) -> int:
    if number > 1:
        return max(0, max(4, digits) - 1 - number.adjusted())
    return max(4, digits - 1 - number.adjusted(), -(1 - number).adjusted())


def _plain(number: Decimal) -> str:
    return f"{number:e}" if number and number.adjusted() < -5 else f"{number:f}"
