"""Splits that train on earlier rows, and test on later ones."""

import math

import numpy as np
import pandas as pd

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.rows import Split, TrainingRows
from nbcore.messages import Refusal, quoted
from nbcore.tables.column import Column
from nbcore.tables.date_values import read_dates

# A test row's group is taken out of training, unless less than this share of that would be left.
_LEAST_KEPT = 0.5
_YEAR, _MONTH = r"((?:19|20)\d\d)", r"(0?[1-9]|1[0-2])"
# Months, and dates with no marks, which would be out of order as numbers or as text.
_SHORT_DATES = {
    rf"{_MONTH}[-/.]{_YEAR}": r"\2/\1/1",
    rf"([^\W\d]{{3,10}})\.?[- ]{_YEAR}": r"1 \1 \2",
    rf"([0-3]?\d)([0-3]\d){_YEAR}": r"\1/\2/\3",
}


def in_order(column: Column, cases: TrainingRows, share: float, folds: int | None) -> list[Split]:
    """The last `share` is tested; or else each of the last `folds` of one more equal blocks."""
    moments, size = _moments(column, cases.positions), len(cases)
    ordered = np.sort(moments)
    block = size // (folds + 1) if folds else math.ceil(share * size)
    wanted = size - block * np.arange(folds or 1, 0, -1)
    # Rows of one moment stay together, so a cut moves to the nearest change.
    changes = np.flatnonzero(np.diff(ordered)) + 1
    cuts = np.unique(_nearest(changes, wanted)) if len(changes) and block else changes[:0]
    if len(cuts) < len(wanted):
        raise Refusal(
            f"{quoted(column.name)} has too few different values to cut the rows into "
            f"{len(wanted) + 1} parts of about that size. Choose another column"
            f"{', or fewer folds' if folds else ''}."
        )
    starts, splits = ordered[cuts], []
    for start, end in zip(starts, [*starts[1:], np.inf], strict=True):
        test = np.flatnonzero((moments >= start) & (moments < end))
        splits.append(Split(test, _without_twins(np.flatnonzero(moments < start), test, cases)))
    return splits


def _nearest(choices: Ints, wanted: Ints) -> Ints:
    above = np.searchsorted(choices, wanted)
    low, high = (choices.take(at, mode="clip") for at in (above - 1, above))
    return np.where(wanted - low <= high - wanted, low, high)


def _without_twins(training: Ints, test: Ints, cases: TrainingRows) -> Ints:
    if cases.groups is None:
        return training
    kept = training[~np.isin(cases.groups[training], cases.groups[test])]
    return kept if len(kept) >= _LEAST_KEPT * len(training) else training


def _moments(column: Column, rows: Ints) -> Floats:
    name = quoted(column.name)
    dates = _as_dates(column)
    if dates is None and column.type == "text" and not _are_periods(column):
        raise Refusal(
            f"{name} holds text, which has no earlier and later. Choose dates or numbers."
        )
    values = (column.sort_keys() if dates is None else _days(column, dates))[rows]
    if np.isnan(values).any():
        row = rows[np.isnan(values).argmax()]
        cell = column.cells().text(row).strip()
        fault = f"{quoted(cell)}, which is no clear date or number," if cell else "no value"
        doubt = " Where day and month could be either way round, write it as 2024-01-31."
        raise Refusal(
            f"Row {column.row_number(row):,} has {fault} in {name}, which orders the rows. Mend "
            f"it, or test in another way.{doubt if cell and dates is not None else ''}"
        )
    return values


def _are_periods(column: Column) -> bool:
    """Such as 2024-03 or 2024 Q1, which sort as text."""
    texts = pd.Series(column.labels().texts, dtype=str)
    are_alike = texts.str.replace(r"\d", "0", regex=True).nunique() == 1
    return bool(are_alike and texts.str.fullmatch(r"(?i)[12]\d{3}[-/. ]?[qmw]?\d\d?").all())


def _as_dates(column: Column) -> "pd.Series[str] | None":
    """The column's different texts as whole dates, if that is what they stand for."""
    if column.type == "number" and not _may_be_dates(column.numbers().values):
        return None
    texts = pd.Series(column.labels().texts, dtype=str)
    is_year_first = texts.str.fullmatch(rf"{_YEAR}{_MONTH}[0-3]\d").all()
    for pattern, whole in _SHORT_DATES.items():
        if not is_year_first and texts.str.fullmatch(pattern).all():
            return texts.str.replace(f"^{pattern}$", whole, regex=True)
    are_numbers = texts.str.fullmatch(r"[\d.,]+").all() and not len(column.numbers().strays)
    if column.type != "date" or are_numbers:
        return None
    return texts.str.replace(r" (UTC|GMT)$", "Z", regex=True)


def _may_be_dates(values: Floats) -> bool:
    """Such as 03.2024 or 31012024. It saves spelling out a large column of other numbers."""
    some = values[~np.isnan(values)][:100]
    years = np.where(some < 13, (some * 10_000).round(), some) % 10_000
    return bool(np.all((years >= 1900) & (years < 2100)))


def _days(column: Column, texts: "pd.Series[str]") -> Floats:
    """NaN for a date that could be more than one."""
    moments = pd.to_datetime(texts, format="ISO8601", utc=True, errors="coerce")
    if moments.isna().any() or not texts.str.match(r"\d{4}").all():
        moments = pd.to_datetime(texts.map(read_dates(texts)), utc=True)
    ranks = np.append(moments.rank(method="dense").to_numpy(float), np.nan)
    days: Floats = ranks[column.labels().codes]
    return days
