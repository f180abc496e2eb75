"""Sums a long column by group. The rows are sorted once, and every column reuses the order."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbcore.arrays import Floats, Ints

# Rows are sorted within blocks of this many, so that putting a column in order stays in the cache.
_BLOCK_ROWS = 30_000


@dataclass(frozen=True, eq=False)
class Grouping:
    """Row `i` is in group `groups[i]`, of `size` groups in all."""

    groups: Ints
    size: int

    def sums(self, values: Floats, centre: float) -> Floats:
        """For each group: its values' count, Σ(x − centre) and Σ(x − centre)². NaN is skipped."""
        totals = np.zeros((3, self.size))
        for number, (order, present, starts, counts) in enumerate(self._blocks):
            block = values[number * _BLOCK_ROWS : (number + 1) * _BLOCK_ROWS]
            offsets = (block - centre).take(order, mode="clip")  # The default mode is slower.
            sums = np.add.reduceat(offsets, starts)
            if np.isnan(sums).any():
                missing = np.isnan(offsets)
                offsets[missing] = 0
                sums = np.add.reduceat(offsets, starts)
                counts = counts - np.add.reduceat(missing, starts, dtype=np.intp)
            offsets *= offsets
            totals[:, present] += counts, sums, np.add.reduceat(offsets, starts)
        return totals

    @cached_property
    def _blocks(self) -> list[tuple[Ints, Ints, Ints, Ints]]:
        """For each block: its rows by group; the groups that it has; their starts and sizes."""
        blocks = []
        for start in range(0, len(self.groups), _BLOCK_ROWS):
            groups = self.groups[start : start + _BLOCK_ROWS]
            # numpy sorts small keys by radix, in linear time.
            order = np.argsort(groups.astype(np.min_scalar_type(self.size)), kind="stable")
            counts = np.bincount(groups)
            present = np.flatnonzero(counts)
            counts = counts[present]
            blocks.append((order, present, np.cumsum(counts) - counts, counts))
        return blocks
