"""What a cell of the calculator holds: a number in any usual spelling, or else a formula."""

import re
from fractions import Fraction
from functools import lru_cache

from nbcore.bayes.probability import parse_probability, readings_of
from nbcore.formulas.calculation import Calculated, calculate
from nbcore.formulas.scalar import Scalar
from nbcore.messages import Refusal, capitalized, located, quoted

LONGEST_FORMULA = 300

_HAS_ARITHMETIC = re.compile(r"[-−+*×·÷/^(!√²³⁴⁵⁶⁷⁸⁹π]|\d ?x|pi\b", re.IGNORECASE)
_PLAINLY = "Type it like 1500, 1.5 or sqrt(2), with no unit."
_CURVES = frozenset({"normal", "beta", "pi"})


def read_likelihood(text: str, what: str) -> Calculated:
    """A probability, or a density, which alone may be above 1. `what` names it in a refusal.

    >>> read_likelihood("0.5^3", "it").value, is_density(read_likelihood("normal(0, 0, 0.1)", "it"))
    (Fraction(1, 8), True)
    """
    if not is_formula(text):
        return Calculated(parse_probability(text, what))
    found = _calculated(text, what)
    if found.value < 0 or (found.value > 1 and not is_density(found)):
        raise _out_of_range(text, what, found.value)
    return found


def is_density(found: Calculated) -> bool:
    """One of a curve's formulas. With `exp` alone it may be a Poisson chance, until it passes 1."""
    return bool(found.words & _CURVES or (found.words & {"exp", "e"} and found.value > 1))


def read_probability(text: str, what: str) -> Fraction:
    """One that is not rational is taken to the digits of a float."""
    if not is_formula(text):
        return parse_probability(text, what)
    found = _calculated(text, what)
    if not 0 <= found.value <= 1:
        raise _out_of_range(text, what, found.value)
    return found.number if isinstance(found.number, Fraction) else Fraction(repr(found.number))


def read_number(text: str, what: str) -> Scalar:
    """Of any sign and size, such as a mean."""
    if is_formula(text):
        return _calculated(text, what).value
    # “a” and “one” are for such as “1 in a million”.
    readings = readings_of(text) if any(map(str.isnumeric, text)) else frozenset()
    if re.fullmatch(r"[-−+]?\d+\.\d+", text.strip()):  # Nobody measures 1.500 and means 1,500.
        readings = frozenset([min(readings, key=abs)] if readings else [])
    if len(readings) == 1 and -(10**100) <= min(readings) <= 10**100:
        return min(readings)
    if len(readings) > 1:
        raise faulty(text, what, "where the mark could be for decimals or for thousands", _PLAINLY)
    cause = "which is not a number of a usual size" if readings else "which is not a number"
    raise faulty(text, what, cause, _PLAINLY)


def read_positive(text: str, what: str, *, or_zero: bool = False) -> Scalar:
    value = read_number(text, what)
    if value < 0 or not (value or or_zero):
        least = "0 or more" if or_zero else "above 0"
        raise faulty(text, what, f"but must be {least}", "Type a larger number.")
    return value


def read_fraction(text: str, what: str, *, is_positive: bool = False) -> Fraction:
    """One that has no short fraction is taken to the digits of a float."""
    value = (read_positive if is_positive else read_number)(text, what)
    if value and not 1e-30 < abs(float(value)) < 1e30:
        raise faulty(text, what, "which is too extreme", "Use another unit.")
    is_short = isinstance(value, Fraction) and value.denominator < 10**30
    return Fraction(value) if is_short else Fraction(repr(float(value)))


def read_count(text: str, what: str, least: int = 0, most: int = 10**9) -> int:
    value = read_number(text, what)
    if not least <= value <= most or value != int(value):
        cure = f"Type a whole number from {least:,} to {most:,}."
        raise faulty(text, what, "which cannot be", cure)
    return int(value)


def faulty(text: str, what: str, cause: str, cure: str) -> Refusal:
    subject = capitalized(what)
    if not text.strip():
        return Refusal(f"{subject} is empty. {cure}")
    return Refusal(f"{subject} is {quoted(text.strip())}, {cause}. {cure}")


@lru_cache(maxsize=2**15)
def value_of(text: str) -> Fraction | None:
    """The probability that a cell holds, if it holds one."""
    try:
        return read_probability(text, "it")
    except Refusal:
        return None


@lru_cache(maxsize=2**15)
def is_formula(text: str) -> bool:
    """Whatever reads as a number keeps that meaning: 1×10^-2, 1/1,000."""
    return bool(_HAS_ARITHMETIC.search(text)) and not readings_of(text)


def check_length(text: str, what: str) -> None:
    if len(text) > LONGEST_FORMULA:
        cause = f"which is longer than {LONGEST_FORMULA} characters"
        raise faulty(text, what, cause, "Type a shorter formula.")


def _calculated(text: str, what: str) -> Calculated:
    check_length(text, what)
    with located(f"In {what}"):
        return calculate(text)


def _out_of_range(text: str, what: str, value: Scalar) -> Refusal:
    cause = f"which comes to {float(value):.4g}, but a probability lies between 0 and 1"
    return faulty(text, what, cause, "Check it. A density is written as normal(x, mean, sd).")
