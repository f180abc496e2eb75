"""A table that is made of labels, and read from no file."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from nbcore.arrays import blocks
from nbcore.progress import Progress, watched
from nbcore.tables.labels import Coded
from nbcore.tables.missing import MissingWords
from nbcore.tables.options import Reading, ReadOptions
from nbcore.tables.table import Table
from nbcore.tables.typed import CellRules, from_cells


def table_of_labels(
    name: str, cells: Mapping[str, Coded], keep_case: bool, progress: Progress
) -> Table:
    """Every text stays a label, even `NA` or `1`."""
    rules = CellRules(MissingWords(own=()), keep_case=keep_case)
    columns = tuple(
        from_cells(heading, coded, rules, is_text=True)
        for heading, coded in watched(cells.items(), progress)
    )
    size = len(next(iter(cells.values())).codes)
    reading = Reading(options=ReadOptions(missing=(), keep_case=keep_case))
    return Table(name, size, columns, partial(_rows, list(cells.values()), size), reading)


def _rows(columns: Sequence[Coded], size: int) -> Iterator[Sequence[str]]:
    texts = [np.array(each.texts, object) for each in columns]
    for block in blocks(size):
        pairs = zip(texts, columns, strict=True)
        yield from zip(*(own[each.codes[block]].tolist() for own, each in pairs), strict=True)
