"""One spelling for each sort of figure, wherever it is shown."""

import math
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

UNDEFINED = "–"
# For numbers that are far too large or too small for a float.
WIDE = Context(prec=60, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
_ROWS_FOR_A_PERCENT = 20
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def percent(share: float, decimals: int = 1) -> str:
    """`97.1%`. Only a share that is exactly 0 or 1 shows as 0% or 100%."""
    if math.isnan(share):
        return UNDEFINED
    if share in (0, 1):
        return f"{share:.0%}"
    step = 10.0 ** -(decimals + 2)
    if share <= step / 2:
        return f"<{step:.{decimals}%}"
    if share >= 1 - step / 2:
        return f">{1 - step:.{decimals}%}"
    return f"{share:.{decimals}%}"


def are_few(rows: float) -> bool:
    """Whether to give a count of these rows, since a percentage would look surer than it is."""
    return rows < _ROWS_FOR_A_PERCENT and float(rows).is_integer()


def fine_percent(share: float) -> str:
    """For a threshold, where it matters how near it is to 0 or 1.

    >>> fine_percent(1 / 11), fine_percent(1 / 1001), fine_percent(0.99997)
    ('9.1%', '0.100%', '99.9970%')
    """
    gap = min(share, 1 - share)
    return percent(share, min(max(-math.floor(math.log10(gap)) - 1, 1), 6) if gap > 0 else 1)


def amount(value: float) -> str:
    """A cost, or a sum of them: `0.025`, `172.5`, `14,669`."""
    return count_text(round(value) if value >= 10_000 else value)


def figure(value: float, digits: int = 4) -> str:
    """A measured number to `digits` significant digits, its whole part never rounded away."""
    if math.isnan(value):
        return UNDEFINED
    if 10 ** (digits - 1) <= abs(value) < 1e15:
        return f"{value:.0f}"
    return f"{value:.{digits}g}"


def count_text(count: float) -> str:
    """A number of rows, which weights may make a fraction: `1,200`, `37.25`, `0.00291`."""
    return f"{count:.3g}" if count < 1 else f"{count:,.2f}".rstrip("0").removesuffix(".")


def how_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times:,} times")


def loss(value: float) -> str:
    """A log-loss, always to three decimals so that two can be compared at a glance."""
    return f"{value:.3f}"


def exact(value: float) -> str:
    """The shortest text that reads back as `value`, with no `.0` on a whole number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def from_log(log: float, digits: int = 4) -> str:
    """The number whose natural log is given, even where a float could not hold it."""
    if math.isnan(log) or math.isinf(log) or -9 < log < 13.8:
        value = math.exp(log)
        return f"{value:,.0f}" if 1000 <= value < math.inf else figure(value, digits)
    if abs(log) > 1e9:
        return f"exp({log:.3g})"
    return scientific(WIDE.exp(Decimal(log)), digits)


def scientific(number: Decimal, digits: int) -> str:
    """With a power of ten.

    >>> scientific(Decimal("0.000099999"), 3)
    '1×10⁻⁴'
    """
    leading, exponent = f"{to_digits(number, digits):e}".split("e")
    return f"{leading}×10{raised(int(exponent))}"


def to_digits(number: Decimal, digits: int) -> Decimal:
    """Rounded to so many significant digits, with no zeros at the end."""
    return Context(prec=digits, Emin=MIN_EMIN, Emax=MAX_EMAX).normalize(number)


def raised(exponent: int) -> str:
    return str(exponent).translate(_RAISED)


def term_note(weight: float | None, is_joint: bool) -> str:
    """What sets a factor of a tuned model apart from the textbook's."""
    return "" if weight is None else f"{'not naive, ' * is_joint}weight {weight:.2f}"
