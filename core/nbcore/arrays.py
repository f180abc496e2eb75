"""The arrays that the core passes around."""

import math
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
# Integers, unless rows have fractional weights.
Counts = NDArray[Any]
_Array = TypeVar("_Array", bound=NDArray[Any])

# Long columns are worked this many rows at a time, which stay in the processor's cache.
BLOCK_ROWS = 1 << 14


class Span(NamedTuple):
    """The least and the greatest of some values, and whether none of them is NaN."""

    low: float = np.inf
    high: float = -np.inf
    is_complete: bool = True

    @classmethod
    def of(cls, values: Floats) -> "Span":
        low, high = values.min(initial=np.inf), values.max(initial=-np.inf)
        if is_complete := not np.isnan(low):
            return cls(float(low), float(high), is_complete)
        low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
        return cls(float(low), float(high), is_complete)

    def joined(self, other: "Span") -> "Span":
        is_complete = self.is_complete and other.is_complete
        return Span(min(self.low, other.low), max(self.high, other.high), is_complete)

    @property
    def size(self) -> float:
        """The farthest that a value lies from 0."""
        return max(-self.low, self.high)

    def rounded(self) -> tuple[float, float]:
        """Widened to two digits of its width, so that a model file gives no row's value away."""
        step = 10.0 ** max(math.floor(math.log10(self.high - self.low)) - 1, -300)
        low, high = math.floor(self.low / step) * step, math.ceil(self.high / step) * step
        return min(float(f"{low:.15g}"), self.low), max(float(f"{high:.15g}"), self.high)


def blocks(row_count: int) -> list[slice]:
    starts = range(0, row_count, BLOCK_ROWS)
    return [slice(start, min(start + BLOCK_ROWS, row_count)) for start in starts]


def divided(part: Floats | Ints, whole: Floats | Ints) -> Floats:
    """`part / whole`, taking a whole of 0 for 1: the mean of nothing comes out as 0."""
    ratios: Floats = part / (whole + (whole == 0))
    return ratios


def logs_of(chances: Floats) -> Floats:
    """Natural logs, with -inf for 0 and no warning of it."""
    with np.errstate(divide="ignore"):
        logs: Floats = np.log(chances)
    return logs


def halfway(low: Floats, high: Floats) -> Floats:
    """Below `high`, even where no float lies between the two."""
    middle = low + (high - low) / 2
    return np.where(middle < high, middle, low)


def frozen(array: _Array) -> _Array:
    """For an array that callers get to see, and that later results still depend on."""
    array.setflags(write=False)
    return array


def as_counts(sums: Floats | Ints) -> Counts:
    """Sums of weights, as integers if they are all whole."""
    return sums if np.any(sums % 1) else sums.astype(np.int64)
