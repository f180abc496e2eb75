"""The little that a column's heading shows of it, and the cells that deserve a mark."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from nbcore.arrays import BLOCK_ROWS, Floats, Ints, Span, blocks
from nbcore.insight.days import day_numbers
from nbcore.insight.looking import Look
from nbcore.tables.labels import Coded, listing_order

BARS = 12
# The shape of a column with more different dates than this is drawn from about so many rows.
_DATES_READ = 5_000


class Mark(IntEnum):
    NONE = 0
    # The cell holds a value, such as −999, that counts as missing.
    VOID = 1
    WILD = 2
    # The cell is blank, which means “no”.
    UNTICKED = 3


@dataclass(frozen=True, eq=False)
class Sketch:
    """It holds no column, so it can be kept for as long as its own is."""

    # The weight of the rows in each bar. Of many levels, the commonest come first.
    bars: Floats
    # How many levels there are; None for a histogram.
    levels: int | None
    missing: int
    # One for each row, if any has a mark.
    marks: NDArray[np.int8] | None = None
    # Of the target: each bar's class, and each row's.
    bar_classes: Sequence[int] | None = None
    truth: Ints | None = None

    @property
    def are_all_different(self) -> bool:
        """Bars of many values, each in one row, would look like an even spread of a few."""
        return (self.levels or 0) > BARS and self.truth is None and bool(np.all(self.bars == 1))

    def mark(self, row: int) -> Mark:
        return Mark.NONE if self.marks is None else Mark(self.marks[row])


def sketch(look: Look) -> Sketch:
    counting, missing = look.counting, look.missing_rows
    # Weighed by themselves, the weights would make a picture of nothing in the table.
    weights = None if look.column is counting.weights else counting.row_weights
    marks = _marks(look, missing)
    if look.is_target and (truth := counting.truth):
        counts = _level_counts(truth, weights)
        shown = _shown_levels(counts, truth.texts)
        return Sketch(counts[shown], len(counts), len(missing), marks, shown.tolist(), truth.codes)
    if look.is_measured:
        values, span = look.meant.numbers().values, look.meant.numbers().span
        if len(look.wild_rows):  # They would squeeze all the others into one bar.
            span = Span.of(np.delete(values, look.wild_rows))
        return Sketch(histogram(values, span, weights), None, len(missing), marks)
    labels = look.labels
    if look.treatment.nature == "date" and (bars := _of_dates(labels, weights)) is not None:
        return Sketch(bars, None, len(missing), marks)
    counts = _level_counts(labels, weights)
    levels = int(np.count_nonzero(counts))
    return Sketch(counts[_shown_levels(counts, labels.texts)], levels, len(missing), marks)


def histogram(values: Floats, span: Span, weights: Floats | None) -> Floats:
    """Of those within the `span`. Each bar holds equally many whole numbers, or it would comb."""
    low, high, _ = span
    if low > high:
        return np.empty(0)
    count, width = BARS, (high - low) / BARS or 1.0
    if low == high or _are_whole(values):
        width = (high - low) // BARS + 1
        count = min(int((high - low) // width) + 1, BARS)
    bars = np.zeros(count)
    for block in blocks(len(values)):
        some = values[block]
        inside = (some >= low) & (some <= high)
        places = np.minimum((some[inside] - low) / width, count - 1).astype(np.intp)
        bars += np.bincount(places, None if weights is None else weights[block][inside], count)
    return bars


def _are_whole(values: Floats) -> bool:
    return not any(np.any(values[x] > np.floor(values[x])) for x in blocks(len(values)))


def _level_counts(labels: Coded, weights: Floats | None) -> Floats:
    counts = np.zeros(len(labels.texts) + 1)
    # Blocks stay in the cache, but each would cost as much as there are levels.
    for block in blocks(len(labels.codes)) if len(counts) < BLOCK_ROWS else [slice(None)]:
        own = None if weights is None else weights[block]
        counts += np.bincount(labels.codes[block] + 1, own, len(counts))
    return counts[1:]


def _shown_levels(counts: Floats, texts: Sequence[str]) -> Ints:
    seen = np.flatnonzero(counts)
    if len(seen) <= BARS:
        return seen[listing_order([texts[at] for at in seen.tolist()])]
    # Not by sorting them all, of which there may be a million.
    commonest = np.argpartition(-counts, BARS)[:BARS]
    return commonest[np.argsort(-counts[commonest], kind="stable")]


def _of_dates(dates: Coded, weights: Floats | None) -> Floats | None:
    if len(dates.texts) > _DATES_READ:
        rows = np.random.default_rng(0).integers(len(dates.codes), size=_DATES_READ)
        rows = rows[dates.codes[rows] >= 0]
        dates = Coded(np.arange(len(rows)), [dates.text(row) for row in rows.tolist()])
        weights = None if weights is None else weights[rows]
    days = day_numbers(dates)
    return None if days is None else histogram(days, Span.of(days), weights)


def _marks(look: Look, missing: Ints) -> NDArray[np.int8] | None:
    if look.meant is look.column and not len(look.wild_rows):
        return None
    was_missing = look.column.missing()
    marks = np.where(was_missing, Mark.UNTICKED, Mark.NONE).astype(np.int8)
    marks[missing] = np.where(was_missing[missing], Mark.NONE, Mark.VOID)
    marks[look.wild_rows] = Mark.WILD
    return marks
