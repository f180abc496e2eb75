"""Where a chart's axes are marked."""

import math
from collections.abc import Iterable

from nbcore.formatting import raised
from nblearn.parts import Axis


def around(label: str, values: Iterable[float], margin: float = 0.08) -> Axis:
    """An axis that holds all the values, with some room to spare."""
    given = list(values)
    low, high = min(given), max(given)
    room = margin * (high - low if high - low > 1e-9 * abs(high) else abs(high) or 1)
    return Axis(label, low - room, high + room)


def marks(axis: Axis, most: int) -> list[tuple[float, str]]:
    """About `most` round values at most, each with its text."""
    if axis.names or not axis.is_numbered:
        return list(enumerate(axis.names))
    least = (axis.high - axis.low) / min(max(most, 2), 10)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= least * 0.999)
    step = max(step, 1) if axis.is_whole or axis.is_power else step
    places = range(math.ceil(axis.low / step - 1e-9), math.floor(axis.high / step + 1e-9) + 1)
    return [(at * step, _text(at * step, axis)) for at in places]


def _text(value: float, axis: Axis) -> str:
    if axis.is_power:
        is_short = axis.low >= 0 and axis.high <= 6
        return f"{10 ** round(value):,}" if is_short or not value else f"10{raised(round(value))}"
    return (f"{100 * value:.6g}%" if axis.is_share else f"{value:,.7g}").replace("-", "−")
