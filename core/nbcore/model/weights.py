"""The columns that say how much each row counts, and which rows belong together."""

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints
from nbcore.messages import Refusal, quoted
from nbcore.tables.column import Column


def read_weights(column: Column) -> Floats:
    weights = column.numbers().values
    if len(wrong := np.flatnonzero(~(weights >= 0))):
        cell = column.cells().text(wrong[0]).strip()
        raise Refusal(
            f"Row {wrong[0] + 1:,} has {quoted(cell) if cell else 'no value'} in "
            f"{quoted(column.name)}, which holds the weights. Give each row a number, 0 or more."
        )
    if not 0 < weights.sum() <= limits.TOTAL_WEIGHT:
        raise Refusal(
            f"The weights in {quoted(column.name)} add up to {weights.sum():g}, but the sum "
            f"must be above 0 and at most {limits.TOTAL_WEIGHT:g}. Mend them, or choose another."
        )
    return weights


def read_groups(column: Column) -> Ints:
    """A code for each row. A row with no value is a group of its own."""
    codes = column.labels().codes
    return np.where(codes >= 0, codes, -1 - np.arange(len(codes)))
