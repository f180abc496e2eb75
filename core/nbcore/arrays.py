"""The arrays that the core passes around."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
# Integers, unless rows have fractional weights.
Counts = NDArray[Any]
_Array = TypeVar("_Array", bound=NDArray[Any])

# Long columns are worked this many rows at a time, which stay in the processor's cache.
BLOCK_ROWS = 1 << 14


def blocks(row_count: int) -> list[slice]:
    return [slice(start, start + BLOCK_ROWS) for start in range(0, row_count, BLOCK_ROWS)]


def divided(part: Floats | Ints, whole: Floats | Ints) -> Floats:
    """`part / whole`, taking a whole of 0 for 1: the mean of nothing comes out as 0."""
    ratios: Floats = part / (whole + (whole == 0))
    return ratios


def frozen(array: _Array) -> _Array:
    """For an array that callers get to see, and that later results still depend on."""
    array.setflags(write=False)
    return array


def as_counts(sums: Floats | Ints) -> Counts:
    """Sums of weights, as integers if they are all whole."""
    return sums if np.any(sums % 1) else sums.astype(np.int64)
