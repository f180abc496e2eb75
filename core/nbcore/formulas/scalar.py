"""The operators and functions on single numbers: in exact fractions where they can be.

What is not rational, or has too many digits, is a Decimal, whose range is so wide that the far
tail of a bell curve is not 0.
"""

import math
import operator
from collections.abc import Callable, Mapping
from decimal import MAX_EMAX, MIN_EMIN, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from nbcore.formatting import WIDE

Scalar = Fraction | Decimal

PI = Decimal("3.141592653589793238462643383279502884197")
CONTEXT = Context(prec=34, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
# Exact arithmetic slows with the square of the digits.
MOST_BITS = 20_000
_MOST_EXACT_TRIES = 2_000


class Undefined(Exception):
    """Its argument is the rest of a sentence about the call."""


def as_number(value: Scalar) -> Fraction | float:
    return value if isinstance(value, Fraction) else float(value)


def as_decimal(value: Scalar) -> Decimal:
    if isinstance(value, Fraction):
        return CONTEXT.divide(value.numerator, value.denominator)
    return value


def log_of_size(value: Scalar) -> float:
    """ln |value|, however small it is; -inf for 0."""
    if not value:
        return -math.inf
    if isinstance(value, Fraction):
        if 1e-300 < abs(value) < 1e300:
            return math.log(abs(value))
        return math.log(abs(value.numerator)) - math.log(value.denominator)
    power = value.adjusted() if abs(value.adjusted()) > 300 else 0
    return math.log(abs(float(value.scaleb(-power, WIDE)))) + power * math.log(10)


def bits_of(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _alike(operation: Callable[..., Scalar]) -> Callable[..., Scalar]:
    """The operation on fractions if all are, and otherwise on decimals."""

    def apply(*values: Scalar) -> Scalar:
        is_exact = all(isinstance(each, Fraction) for each in values)
        return operation(*(values if is_exact else map(as_decimal, values)))

    return apply


_add, _subtract, _multiply = map(_alike, (operator.add, operator.sub, operator.mul))


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise Undefined(complaint)


def _divide(top: Scalar, bottom: Scalar) -> Scalar:
    _require(bool(bottom), "divides by zero. Change what it divides by.")
    return _alike(operator.truediv)(top, bottom)


def _is_whole(value: Scalar) -> bool:
    return value == _floor(value)


def _floor(value: Scalar) -> Scalar:
    if isinstance(value, Fraction):
        return Fraction(math.floor(value))
    return value.to_integral_value(ROUND_FLOOR)


def _power(base: Scalar, exponent: Scalar) -> Scalar:
    if not exponent:
        return Fraction(1)
    _require(bool(base) or exponent > 0, "divides by zero. Change its base or its power.")
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        if exponent.denominator == 1 and (bits_of(base) - 1) * abs(exponent) <= MOST_BITS:
            return base**exponent.numerator
        if exponent == Fraction(1, 2):
            return _sqrt(base)
    _require(base >= 0 or _is_whole(exponent), "is a root of a number below 0. Check its sign.")
    return as_decimal(base) ** as_decimal(exponent)


def _sqrt(value: Scalar) -> Scalar:
    _require(value >= 0, "is a root of a number below 0. Check its sign.")
    if isinstance(value, Fraction):
        root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
        if root**2 == value:
            return root
    return as_decimal(value).sqrt()


def _exp(value: Scalar) -> Scalar:
    return as_decimal(value).exp() if value else Fraction(1)


def _log(value: Scalar) -> Scalar:
    _require(value > 0, "takes the log of a number that is not above 0. Check that number.")
    return Fraction(0) if value == 1 else as_decimal(value).ln()


def _round(value: Scalar, decimals: Scalar = Fraction(0)) -> Scalar:
    """As at school: a half goes away from 0."""
    _require(-300 <= decimals <= 300, "asks for too many decimals. Give at most 300.")
    unit = Fraction(10) ** -int(decimals) * (1 if value >= 0 else -1)
    return _multiply(_floor(_add(_divide(value, unit), Fraction(1, 2))), unit)


def _check_count(*counts: Scalar) -> None:
    _require(
        all(0 <= each <= 10**9 and _is_whole(each) for each in counts),
        "needs a count: a whole number from 0 to a billion.",
    )


@lru_cache(maxsize=16, typed=True)  # A grid asks for the same at each of its points.
def _gamma(value: Scalar) -> Scalar:
    """(value − 1)!, which is exact for a small whole number."""
    _require(value <= 2 * 10**9, "has a number above a billion. Use a smaller one.")
    if value <= _MOST_EXACT_TRIES + 1 and _is_whole(value):
        return Fraction(math.factorial(int(value) - 1))
    _require(value > 1e-300, "has a number too near to 0. Use a larger one.")
    return Decimal(math.lgamma(value)).exp()


def _choose(n: Scalar, k: Scalar) -> Scalar:
    _check_count(n, k)
    return _ways(int(k), int(n) - int(k)) if k <= n else Fraction(0)


def _factorial(n: Scalar) -> Scalar:
    _check_count(n)
    return _gamma(n + 1)


def _normal(x: Scalar, mean: Scalar, sd: Scalar) -> Scalar:
    _require(sd > 0, "needs an sd above 0.")
    z = as_decimal(_divide(_subtract(x, mean), sd))
    return (-z * z / 2).exp() / (as_decimal(sd) * (2 * PI).sqrt())


def _poisson(k: Scalar, rate: Scalar) -> Scalar:
    _check_count(k)
    _require(rate >= 0, "needs a rate of 0 or more.")
    return _divide(_multiply(_power(rate, k), _exp(-rate)), _gamma(k + 1))


def _binomial(k: Scalar, n: Scalar, p: Scalar) -> Scalar:
    _check_count(k, n)
    _require(0 <= p <= 1, "needs a chance from 0 to 1.")
    hits, misses = int(k), int(n) - int(k)
    if misses < 0:
        return Fraction(0)
    one_way = _multiply(_power(p, Fraction(hits)), _power(1 - p, Fraction(misses)))
    return _multiply(_ways(hits, misses), one_way)


@lru_cache(maxsize=16)
def _ways(hits: int, misses: int) -> Scalar:
    whole, *parts = (_gamma(Fraction(each + 1)) for each in (hits + misses, hits, misses))
    return _divide(whole, _multiply(*parts))


def _beta(x: Scalar, a: Scalar, b: Scalar) -> Scalar:
    _require(a > 0 and b > 0, "needs an a and a b above 0.")
    if not 0 <= x <= 1:
        return Fraction(0)
    _require(
        (x > 0 or a >= 1) and (x < 1 or b >= 1),
        "is infinite at 0 or 1. Keep clear of those, or give an a and a b of 1 or more.",
    )
    scale = _divide(_gamma(_add(a, b)), _multiply(_gamma(a), _gamma(b)))
    return _multiply(scale, _multiply(_power(x, a - 1), _power(1 - x, b - 1)))


OPERATIONS: Mapping[str, Callable[..., Scalar]] = {
    "+": _add,
    "-": _subtract,
    "*": _multiply,
    "/": _divide,
    "^": _power,
    "negative": operator.neg,
    "positive": operator.pos,
    "abs": abs,
    "floor": _floor,
    "log": _log,
    "log10": lambda value: _divide(_log(value), _log(Fraction(10))),
    "exp": _exp,
    "sqrt": _sqrt,
    "round": _round,
    "min": min,
    "max": max,
    "choose": _choose,
    "factorial": _factorial,
    "normal": _normal,
    "poisson": _poisson,
    "binomial": _binomial,
    "beta": _beta,
}
