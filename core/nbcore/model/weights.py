"""The columns that say how much each row counts, and which rows belong together."""

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Notice, Refusal, quoted
from nbcore.tables.column import Column

_ROUNDING = 1e-12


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
    # Counts that were worked out in floats, as share × total, are counts still.
    whole = weights.round()
    return whole if np.allclose(weights, whole, rtol=_ROUNDING, atol=0) else weights


def split_notices(weights: str | None, rows: TrainingRows) -> list[Notice]:
    """Counts and survey weights look alike, and each must be split in its own way."""
    if weights is None or rows.groups is not None:
        return []
    if rows.has_counts:
        message = (
            "are whole, so a row is taken for that many cases, which a random split may part. If "
            "a row is one individual, as in a survey, the score is too high: use its ID as groups."
        )
    else:
        message = (
            "are not all whole, so a split takes each row whole. If they are shares in a table "
            "of counts, the score is too low: use the counts."
        )
    return [Notice(f"The weights in {quoted(weights)} {message}")]


def read_groups(column: Column) -> Ints:
    """A code for each row. A row with no value is a group of its own."""
    codes = column.labels().codes
    return np.where(codes >= 0, codes, -1 - np.arange(len(codes)))
