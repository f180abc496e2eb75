"""The rule for a row of a table: it adds up to 1, within rounding."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from nbcore.arrays import Floats
from nbcore.bayes.probability import check_priors
from nbcore.messages import Refusal

# A gap this small is a program's single precision, and not worth a word.
UNREMARKABLE_GAP = 1e-5
# A gap this small is only the arithmetic of floats: dividing by it would spoil 0.1.
_NO_GAP = 1e-14


def adds_up(row: Sequence[float]) -> bool:
    """Whether the gap to 1 could come from rounding, as in 0.33, 0.33, 0.33."""
    return abs(sum(row) - 1) <= UNREMARKABLE_GAP or _is_rounded(tuple(row))


def normalized(rows: Floats) -> Floats:
    """Each row divided by its sum. A row of zeros becomes even."""
    rows = np.where(rows.any(axis=-1, keepdims=True), rows, 1.0)
    sums = rows.sum(axis=-1, keepdims=True)
    return rows / np.where(np.abs(sums - 1) <= _NO_GAP, 1, sums)


def complement(chance: float) -> float:
    """1 − chance, as one would write it: 0.3 for 0.7, not 0.30000000000000004."""
    return float(f"{1 - chance:.15f}") if 1e-9 < chance < 1 - 1e-9 else 1 - chance


@lru_cache(maxsize=4096)
def _is_rounded(row: tuple[float, ...]) -> bool:
    try:
        check_priors(row)
    except Refusal:
        return False
    return True
