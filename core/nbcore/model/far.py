"""New values that lie far outside those that a model was trained on."""

import math
from collections.abc import Mapping

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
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
# A value weighs heavily if it sets two classes so far apart, in log-odds.
_HEAVY = math.log(100)
_Spreads = tuple[Floats, Floats]
_Ends = tuple[float, float] | None


def far_cells(
    model: NaiveBayes, columns: Mapping[str, Column], *, is_one_case: bool = False
) -> dict[str, Mask]:
    """For each column that has any, the rows that lie far out."""
    found = {}
    for name, column in columns.items():
        term, ends = model.columns[name], model.trained_on.ranges.get(name)
        if spreads := term.spreads:
            rows = _beyond(column, spreads, ends)
            rows[_heavy_strays(term, column, spreads, ends, is_one_case)] = True
            if rows.any():
                found[name] = rows
    return found


def weighs_heavily(logs: Floats) -> Mask:
    """For each row of a term's log-factors."""
    is_heavy: Mask = logs.max(axis=0) > logs.min(axis=0) + _HEAVY
    return is_heavy


def far_columns(far: Mapping[str, Mask], row: int) -> list[str]:
    return [name for name, rows in far.items() if rows[row]]


def far_notices(
    model: NaiveBayes, columns: Mapping[str, Column], far: Mapping[str, Mask], cure: str
) -> list[Notice]:
    places = [
        f"{quoted(name)} ({why_far(model, name, columns[name].numbers().values[rows])}) in "
        + ("every row" if rows.all() else which_rows(np.flatnonzero(rows)))
        for name, rows in far.items()
    ]
    message = (
        f"Some values lie far outside training, so their posteriors are in doubt: {listed(places)}."
    )
    return [Notice(f"{message} {cure}", columns=tuple(far), is_warning=True)] if far else []


def why_far(model: NaiveBayes, name: str, values: Floats) -> str:
    """Such as `training went no higher than 70`: the ends are rounded outwards, and only bounds."""
    low, high = model.trained_on.ranges.get(name, (-np.inf, np.inf))
    spelled, is_under, is_over = model.columns[name].domain.spelled, values < low, values > high
    if not np.all(is_under | is_over):
        return "unusual in every class"
    if is_under.any() and is_over.any():
        return f"training kept within {spelled(low)} to {spelled(high)}"
    if is_under.any():
        return f"training went no lower than {spelled(low)}"
    return f"training went no higher than {spelled(high)}"


def _heavy_strays(
    term: Term, column: Column, spreads: _Spreads, ends: _Ends, is_one_case: bool
) -> Ints:
    """The rows that weigh heavily and fit no class, though the range lets them pass.

    One slip in training is enough to widen that. Many a column has a long upper tail, so a whole
    table is searched only below the classes.
    """
    numbers, means, deviations = column.numbers(), spreads[0], np.sqrt(spreads[1])
    floor = np.min(means - _FAR * deviations)
    if ends and ends[0] >= 0:  # Nothing was negative in training.
        floor = max(floor, min(np.min(means - _FAR_TOGETHER * deviations), 0))
    ceiling = np.max(means + _FAR * deviations) if is_one_case else np.inf
    if floor <= numbers.span.low and numbers.span.high <= ceiling:
        return np.empty(0, np.intp)
    rows = np.flatnonzero((numbers.values < floor) | (numbers.values > ceiling))
    return rows[weighs_heavily(term.log_factor(numbers.values[rows]))] if len(rows) else rows


def _beyond(column: Column, spreads: _Spreads, ends: _Ends) -> Mask:
    numbers, (mean, variance) = column.numbers(), spreads
    values, (low, high) = numbers.values, ends or (np.inf, -np.inf)
    if ends:
        low, high = low - _MARGIN * (high - low), high + _MARGIN * (high - low)
    if low <= numbers.span.low and numbers.span.high <= high:
        return np.zeros(len(values), bool)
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
