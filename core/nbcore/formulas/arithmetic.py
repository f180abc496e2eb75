"""The operators and functions on numbers. Where there is no answer they give NaN or infinity."""

from collections.abc import Callable, Mapping
from functools import reduce

import numpy as np

from nbcore.arrays import Floats, Mask

_WHOLE_FLOATS = 2.0**52
# As a share of the number; and at most, so that large whole numbers stay apart.
_ROUNDING, _LARGEST_ROUNDING = 1e-12, 1e-6


def snapped(x: Floats, to: Floats | float) -> Floats:
    """`to`, where `x` differs from it only by rounding, as 0.7 + 0.1 does from 0.8."""
    is_near = np.abs(x - to) <= np.minimum(_ROUNDING * np.abs(to), _LARGEST_ROUNDING)
    return np.where(is_near, to, x)


def _floor(x: Floats) -> Floats:
    whole: Floats = np.floor(snapped(x, np.round(x)))
    return whole


def _power(base: Floats, exponent: Floats) -> Floats:
    """numpy would give 1 for a missing cell to the power of 0."""
    return np.where(np.isnan(base) | np.isnan(exponent), np.nan, np.power(base, exponent))


def _round(x: Floats, decimals: Floats | float = 0) -> Floats:
    """As at school and in spreadsheets: 2.5 gives 3, and 1.005 to two decimals gives 1.01."""
    places = np.trunc(decimals)
    up, down = 10.0 ** np.maximum(places, 0), 10.0 ** np.maximum(-places, 0)
    size = np.abs(x) * up / down
    whole = np.floor(size)
    # The float of a number that was typed with a final 5 may lie just below it.
    whole += size - whole >= 0.5 - np.minimum(2 * np.spacing(size), 1e-6)
    return np.where(size >= _WHOLE_FLOATS, x, np.copysign(whole * down / up, x))


def _choose(n: Floats, k: Floats) -> Floats:
    from scipy.special import comb

    return _where_sound(np.round(comb(n, k)), _is_count(n), _is_count(k))


def _factorial(n: Floats) -> Floats:
    from scipy.special import gamma

    return _where_sound(np.round(gamma(n + 1)), _is_count(n))


def _normal(x: Floats, mean: Floats, sd: Floats) -> Floats:
    return _where_sound(np.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * np.sqrt(2 * np.pi)), sd > 0)


def _poisson(k: Floats, rate: Floats) -> Floats:
    from scipy.special import gammaln, xlogy

    return _where_sound(np.exp(xlogy(k, rate) - rate - gammaln(k + 1)), _is_count(k), rate >= 0)


def _binomial(k: Floats, n: Floats, p: Floats) -> Floats:
    from scipy.special import gammaln, xlog1py, xlogy

    ways = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
    chance = np.where(k > n, 0, np.exp(ways + xlogy(k, p) + xlog1py(n - k, -p)))
    return _where_sound(chance, _is_count(k), _is_count(n), p >= 0, p <= 1)


def _beta(x: Floats, a: Floats, b: Floats) -> Floats:
    from scipy.special import betaln, xlog1py, xlogy

    height = np.exp(xlogy(a - 1, x) + xlog1py(b - 1, -x) - betaln(a, b))
    return _where_sound(np.where((x < 0) | (x > 1), 0, height), a > 0, b > 0, ~np.isnan(x))


def _is_count(x: Floats) -> Mask:
    is_count: Mask = (x >= 0) & (x == np.floor(x))
    return is_count


def _where_sound(values: Floats, *conditions: Mask) -> Floats:
    return np.where(reduce(np.logical_and, conditions), values, np.nan)


ARITHMETIC: Mapping[str, Callable[..., Floats]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": _power,
    "negative": np.negative,
    "positive": np.positive,
    "abs": np.abs,
    "floor": _floor,
    "log": np.log,
    "log10": np.log10,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "round": _round,
    "min": np.minimum,
    "max": np.maximum,
    "choose": _choose,
    "factorial": _factorial,
    "normal": _normal,
    "poisson": _poisson,
    "binomial": _binomial,
    "beta": _beta,
}
COMPARISONS: Mapping[str, Callable[[Floats, Floats], Mask]] = {
    "=": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}
