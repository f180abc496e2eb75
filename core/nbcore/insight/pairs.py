"""Two columns side by side, by class: as marks on a plot, or counted in a cross-table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.insight.looking import Look
from nbcore.insight.parts import FEW_VALUES, Part, Parting
from nbcore.insight.profile import Spread, draw, spread
from nbcore.likelihoods.rows import TrainingRows
from nbcore.tables.distinct import few_distinct

MOST_MARKS = 4_000
_STRIPS, _LEVELS_CROSSED = 12, 30


@dataclass(frozen=True, eq=False)
class CrossTable:
    # Each of these holds some rows.
    down: Sequence[Part]
    across: Sequence[Part]
    # The weight of the rows, of shape (down, across, classes). With no classes, there is one.
    counts: Floats

    @property
    def with_totals(self) -> Floats:
        """The counts, with a last row and a last column of sums."""
        counts = np.concatenate([self.counts, self.counts.sum(axis=0, keepdims=True)])
        return np.concatenate([counts, counts.sum(axis=1, keepdims=True)], axis=1)


@dataclass(frozen=True, eq=False)
class Scale:
    """One side of a plot. Of a column of levels, `values` are places in `levels`."""

    name: str
    unit: str
    values: Floats
    levels: Sequence[Part] = ()


@dataclass(frozen=True, eq=False)
class Marks:
    """A mark for each row that is drawn. If one column has levels, it is `up`."""

    across: Scale
    up: Scale
    # As people call the rows.
    numbers: Sequence[int]
    truth: Ints
    weights: Floats | None
    # The rows that could be drawn; and those left out for a missing cell, or for a wild one.
    complete: int
    lacking: int
    wild: int
    # Both are of all the complete rows: Pearson's r of two scales, or the spread at each level.
    correlation: float | None
    spreads: Sequence[Spread | None]


def has_scale(look: Look) -> bool:
    """A few different numbers are better shown as levels."""
    return look.values is not None and few_distinct(look.values, FEW_VALUES) is None


def cross_table(first: Look, second: Look) -> CrossTable:
    """The `first` runs down."""
    rows = first.counting.rows
    down, across = (_held(each.parted(rows, _LEVELS_CROSSED)) for each in (first, second))
    shape = len(down.parts), len(across.parts)
    counts = rows.tally(down.codes * shape[1] + across.codes, shape[0] * shape[1])
    return CrossTable(down.parts, across.parts, counts.T.reshape(*shape, -1))


def rows_crossed(looks: Sequence[Look], parts: Sequence[Part | None]) -> Ints | None:
    """The positions of the rows in a cell or, with a part of None, in a total."""
    rows = looks[0].counting.rows
    is_in = np.ones(len(rows), bool)
    for look, part in zip(looks, parts, strict=True):
        if part is not None:
            if part not in (parting := look.parted(rows, _LEVELS_CROSSED)).parts:
                return None
            is_in &= parting.codes == parting.parts.index(part)
    positions: Ints = rows.positions[is_in]
    return positions


def marks(first: Look, second: Look) -> Marks:
    """At least one of them `has_scale`."""
    looks = (first, second) if has_scale(first) else (second, first)
    everyone = first.counting.rows
    scales = [_scale(look, everyone) for look in looks]
    is_lacking = np.isnan(scales[0].values) | np.isnan(scales[1].values)
    is_wild: Mask = np.zeros(first.counting.size, bool)
    for look, scale in zip(looks, scales, strict=True):
        is_wild[look.wild_rows] |= not scale.levels
    is_wild = everyone.of(is_wild) & ~is_lacking
    kept = np.flatnonzero(~is_lacking & ~is_wild)
    rows, (x, y), levels = everyone.within(kept), (s.values[kept] for s in scales), scales[1].levels
    spreads = [
        spread(x[y == at], None if rows.weights is None else rows.weights[y == at])
        for at in range(len(levels))
    ]
    picks = draw(len(rows), MOST_MARKS)
    drawn = rows.within(picks)
    return Marks(
        Scale(scales[0].name, scales[0].unit, x[picks]),
        Scale(scales[1].name, scales[1].unit, y[picks], levels),
        [first.column.row_number(row) for row in drawn.positions.tolist()],
        drawn.truth,
        drawn.weights,
        len(rows),
        int(is_lacking.sum()),
        int(is_wild.sum()),
        None if levels else _correlation(x, y, rows.weights),
        spreads,
    )


def _scale(look: Look, rows: TrainingRows) -> Scale:
    if look.values is not None and has_scale(look):
        return Scale(look.name, look.unit, rows.of(look.values))
    parting = _held(look.parted(rows, _STRIPS))
    return Scale(look.name, "", parting.codes.astype(float), parting.parts)


def _held(parting: Parting) -> Parting:
    """Less its empty parts."""
    is_held = np.bincount(parting.codes, minlength=len(parting.parts)) > 0
    parts = [parting.parts[at] for at in np.flatnonzero(is_held).tolist()]
    return Parting(parts, (np.cumsum(is_held) - 1)[parting.codes])


def _correlation(x: Floats, y: Floats, weights: Floats | None) -> float | None:
    if len(x) < 3 or not np.ptp(x) or not np.ptp(y):
        return None
    # Scaled first, so that no square overflows or vanishes.
    (xx, xy), (_, yy) = np.cov(
        [(each - each.min()) / np.ptp(each) for each in (x, y)], aweights=weights, ddof=0
    )
    return float(xy / np.sqrt(xx * yy))
