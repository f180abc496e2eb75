"""New values that lie far outside those that a model was trained on."""

from collections.abc import Mapping

import numpy as np

from nbcore.arrays import Mask
from nbcore.likelihoods.term import Term
from nbcore.messages import Notice, listed, quoted, which_rows
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.tables.column import Column

FAR_HEADING = "Far from training"
# A value is far out if it is past the training range by this share of it, and so many standard
# deviations from every class's mean.
_MARGIN, _FAR = 0.1, 5
# Fewer will do where nearly all of several rows are past the range, as on another scale.
_FAR_TOGETHER, _NEARLY_ALL, _SEVERAL = 2, 0.8, 3
_OTHER_SCALE = 20


def far_cells(model: NaiveBayes, columns: Mapping[str, Column]) -> dict[str, Mask]:
    """For each column that has any, the rows that lie far out."""
    ranges = model.trained_on.ranges
    found = ((n, _far(model.columns[n], each, ranges.get(n))) for n, each in columns.items())
    return {name: rows for name, rows in found if rows is not None and rows.any()}


def far_columns(far: Mapping[str, Mask], row: int) -> list[str]:
    return [name for name, rows in far.items() if rows[row]]


def far_notices(model: NaiveBayes, far: Mapping[str, Mask], cure: str) -> list[Notice]:
    places = [
        f"{quoted(name)}{trained_range(model, name, ' (trained on about {})')} in "
        + ("every row" if rows.all() else which_rows(np.flatnonzero(rows)))
        for name, rows in far.items()
    ]
    message = (
        f"Some values lie far outside training, so their posteriors are in doubt: {listed(places)}."
    )
    return [Notice(f"{message} {cure}", columns=tuple(far), is_warning=True)] if far else []


def trained_range(model: NaiveBayes, name: str, form: str) -> str:
    """Such as `0 to 1`, put into `form`; or nothing, if the model does not know it."""
    ends = model.trained_on.ranges.get(name, ())
    return form.format(" to ".join(map(model.columns[name].domain.spelled, ends))) if ends else ""


def _far(term: Term, column: Column, ends: tuple[float, float] | None) -> Mask | None:
    if term.spreads is None:
        return None
    numbers, (mean, variance) = column.numbers(), term.spreads
    values, (low, high) = numbers.values, ends or (np.inf, -np.inf)
    if ends:
        low, high = low - _MARGIN * (high - low), high + _MARGIN * (high - low)
    if low <= numbers.span.low and numbers.span.high <= high:
        return None
    far = (values < low) | (values > high)
    rows, filled = np.flatnonzero(far), np.count_nonzero(~np.isnan(values))
    is_together = ends and len(rows) >= max(_NEARLY_ALL * filled, _SEVERAL)
    # Cents for euros, or thousands for units, may leave a value near 0 within reach of a wide bell.
    is_tiny = (values != 0) & (abs(values) * _OTHER_SCALE < (ends[0] if ends else 0))
    for centre, deviation in np.broadcast(mean, np.sqrt(variance)):
        far[rows] &= (
            abs(values[rows] - centre) > (_FAR_TOGETHER if is_together else _FAR) * deviation
        )
    far |= is_tiny
    return far
