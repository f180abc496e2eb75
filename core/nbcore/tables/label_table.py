"""A table that is made of labels, and read from no file."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from nbcore.progress import Progress, unwatched, watched
from nbcore.tables.labels import Coded
from nbcore.tables.missing import MissingWords
from nbcore.tables.options import Reading, ReadOptions
from nbcore.tables.table import Table
from nbcore.tables.typed import CellRules, from_cells

_BLOCK_ROWS = 1 << 13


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
    return Table(name, size, columns, partial(spelled_rows, list(cells.values())), reading)


def spelled_rows(
    columns: Sequence[Coded], progress: Progress = unwatched
) -> Iterator[Sequence[str]]:
    spelled = [(np.array(each.texts, object), each.codes) for each in columns]
    for start in watched(range(0, len(columns[0].codes), _BLOCK_ROWS), progress):
        block = slice(start, start + _BLOCK_ROWS)
        yield from zip(*(texts[codes[block]].tolist() for texts, codes in spelled), strict=True)
