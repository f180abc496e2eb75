"""The lines of the page as they are listed, with what the grid needs to size them."""

from collections.abc import Callable
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from nbcore.arrays import Ints
from nbcore.insight.training_tables import HEAD, MORE, Spot, TrainingTables
from nbcore.likelihoods.tabulation import Entry

_LINES_SAMPLED, _LONGEST_KEPT = 300, 8


class Listed(NamedTuple):
    tables: TrainingTables
    # For each row of the grid, its table's place and its line's.
    lines: Ints
    # The longest in a sample of the rows: of their titles, the headings' cells, and the others.
    titled: list[int]
    heads: list[Entry]
    entries: list[Entry]
    # The rows with no fraction, if the sample is of all.
    plain: list[int]

    @classmethod
    def of(cls, tables: TrainingTables, wanted: str, unfolded: frozenset[int]) -> "Listed":
        listed = cls(tables, lines := tables.listing(wanted, unfolded), [], [], [], [])
        # A few columns of labels among thousands of measurements must be measured too.
        shuffled = np.random.default_rng(0).permutation(len(lines))
        has_shares = np.array([x.body.counts is not None for x in tables.tables])[
            lines[shuffled, 0]
        ]
        rows = [
            x
            for sort in (has_shares, ~has_shares)
            for x in shuffled[sort][:_LINES_SAMPLED].tolist()
        ]
        counts = tables.model.class_counts
        owners = {0, 1 % len(counts), int(counts.argmax()), len(counts) - 1}
        heads, entries, plain = set[Entry](), set[Entry](), []
        for row in rows:
            if (line := lines[row, 1]) != MORE:
                found = [tables.entry(listed.spot(row, owner)) for owner in owners]
                (heads if line == HEAD else entries).update(found)
            if line == MORE or (line != HEAD and not any(each.ratios for each in found)):
                plain.append(row)
        lengths: list[Callable[[Entry], int]] = [
            lambda each: len(str(each)) - len(each.result),
            lambda each: sum(max(map(len, ratio)) + 3 for ratio in each.ratios),
            lambda each: len(each.result) * bool(each.ratios),
            lambda each: len(each.result),
        ]
        return listed._replace(
            titled=nlargest(2 * _LONGEST_KEPT, rows, key=lambda row: len(listed.title(row))),
            heads=nlargest(_LONGEST_KEPT, heads, key=lengths[-1]),
            entries=[x for key in lengths for x in nlargest(_LONGEST_KEPT, entries, key=key)],
            plain=plain if len(rows) == len(lines) else [],
        )

    def title(self, row: int) -> str:
        at, line = self.lines[row].tolist()
        table = self.tables.tables[at]
        return f"{table.folded:,} more" if line == MORE else table.line(line).title

    def spot(self, row: int, owner: int) -> Spot:
        table, line = self.lines[row].tolist()
        return Spot(table, line, owner)

    def text(self, owner: int, row: int) -> str:
        spot = self.spot(row, owner)
        return "" if spot.line == MORE else str(self.tables.entry(spot))
