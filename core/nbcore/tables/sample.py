"""A column's type is judged by a sample of its cells."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from nbcore.tables.labels import Coded

_SAMPLE = 200


def spread_sample(cells: Coded) -> list[str]:
    """Cells from all over the column; of a column that is mostly empty, its distinct ones too."""
    rows = cells.codes[:: len(cells.codes) // _SAMPLE + 1]
    distinct = cells.texts[:: len(cells.texts) // _SAMPLE + 1]
    return [*(cells.texts[code] for code in rows.tolist() if code >= 0), *distinct]


def holds_for(share: float, test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    """Whether at least this share of the cells pass. It stops once that is settled."""
    wanted = share * len(cells)
    for done, passed in enumerate(accumulate(map(test, cells), initial=0)):
        if not passed < wanted <= passed + len(cells) - done:
            break
    return passed >= wanted
