"""One spelling for each sort of figure, wherever it is shown."""

import math
from collections.abc import Sequence

UNDEFINED = "–"
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def percent(share: float, decimals: int = 1) -> str:
    """`97.1%`. Only a share that is exactly 0 or 1 shows as 0% or 100%."""
    if math.isnan(share):
        return UNDEFINED
    if share in (0, 1):
        return f"{share:.0%}"
    step = 10.0 ** -(decimals + 2)
    if share < step / 2:
        return f"<{step:.{decimals}%}"
    if share >= 1 - step / 2:
        return f">{1 - step:.{decimals}%}"
    return f"{share:.{decimals}%}"


def figure(value: float, digits: int = 4) -> str:
    """A measured number to `digits` significant digits, its whole part never rounded away."""
    if math.isnan(value):
        return UNDEFINED
    if 10 ** (digits - 1) <= abs(value) < 1e15:
        return f"{value:.0f}"
    return f"{value:.{digits}g}"


def loss(value: float) -> str:
    """A log-loss, always to three decimals so that two can be compared at a glance."""
    return f"{value:.3f}"


def exact(value: float) -> str:
    """The shortest text that reads back as `value`, with no `.0` on a whole number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def need_numbers(names: Sequence[str], letters: int) -> bool:
    """Whether names are too long to head columns `letters` wide in all, so numbers must serve."""
    return sum(len(name) + 2 for name in names) > letters and max(map(len, names)) > 3


def from_log(log: float, digits: int = 4) -> str:
    """The number whose natural log is given, even where a float could not hold it."""
    if math.isnan(log) or math.isinf(log) or -9 < log < 13.8:
        value = math.exp(log)
        return f"{value:,.0f}" if 1000 <= value < math.inf else figure(value, digits)
    if abs(log) > 1e9:
        return f"exp({log:.3g})"
    exponent, fraction = divmod(log / math.log(10), 1)
    leading = f"{10**fraction:.{digits}g}"
    if float(leading) == 10:
        leading, exponent = "1", exponent + 1
    return f"{leading}×10{raised(int(exponent))}"


def raised(exponent: int) -> str:
    return str(exponent).translate(_RAISED)
