"""A cell that is merged down a table belongs to each of its rows. Titles and headings do not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median_high

from nbcore.messages import Notice, listed
from nbcore.reading.sheet_details import Merge
from nbcore.tables.dates import is_date
from nbcore.tables.numbers import is_number

# The header is looked for among this many rows.
_HEAD_ROWS = 100
# The table starts at the first row with this share of the cells that a row usually has.
_FULL_SHARE = 0.6
_MOST_HEADER_ROWS = 3
_MERGES_NAMED = 3


class MergedRows:
    """Iterate over it once for the rows. `notices` then says which merged cells were filled in."""

    def __init__(
        self, rows: Iterator[list[str]], merges: Iterable[Merge], top: int, left: int
    ) -> None:
        """`rows` are those in use, which start at the sheet's row `top` and column `left`."""
        self._top, self._left = top, left
        self._head, self._rest = list(islice(rows, _HEAD_ROWS)), rows
        width = len(self._head[0])
        moved = (merge.moved(-top, -left) for merge in merges)
        inside = sorted(merge for merge in moved if merge.top >= 0 and 0 <= merge.left < width)
        early = [merge for merge in inside if merge.top < len(self._head)]
        self._first = self._first_full_row(early)
        headings = {merge for merge in early if self._is_heading(merge)}
        self.headings = self._head[self._lower_headings(headings)]
        """The cells of the row that looks most like the header."""
        self._tall = [each for each in inside if each.bottom > each.top and each not in headings]
        self._filled: dict[Merge, None] = {}

    @property
    def may_fill(self) -> bool:
        return bool(self._tall)

    def __iter__(self) -> Iterator[list[str]]:
        rows = chain(self._head, self._rest)
        return self._filled_in(rows) if self._tall else rows

    def notices(self) -> list[Notice]:
        count = len(self._filled)
        first = islice(self._filled, _MERGES_NAMED)
        places = listed((str(merge.moved(self._top, self._left)) for merge in first), total=count)
        message = f"The value of a merged cell was given to each of its rows ({places})."
        return [Notice(message)] if count else []

    def _filled_in(self, rows: Iterator[list[str]]) -> Iterator[list[str]]:
        starting = defaultdict(list)
        for merge in self._tall:
            starting[merge.top].append(merge)
        # By their place in a row: the merged cells that reach down to it, and their values.
        reaching: dict[int, tuple[Merge, str]] = {}
        for number, row in enumerate(rows):
            reaching = {at: each for at, each in reaching.items() if each[0].bottom >= number}
            for at in reaching:
                row[at] = ""
            # A row with nothing of its own is only the lower part of a title, a note or a row.
            if any(row):
                for at, (merge, value) in reaching.items():
                    row[at] = value
                    self._filled[merge] = None
            for merge in starting.pop(number, ()):
                if value := row[merge.left]:
                    reaching[merge.left] = merge, value
            yield row

    def _first_full_row(self, merges: Sequence[Merge]) -> int:
        """Titles and group names do not count, nor the first column, which may have no name."""
        filled = [{at for at, cell in enumerate(row) if cell} for row in self._head]
        for merge in merges:
            at = merge.left
            if merge.right > merge.left:
                filled[merge.top].discard(at)
            elif self._head[merge.top][at]:
                for places in filled[merge.top : merge.bottom + 1]:
                    places.add(at)
        counts = [len(places - {0}) for places in filled]
        enough = _FULL_SHARE * median_high([count for count in counts if count] or [0])
        return next((at for at, count in enumerate(counts) if filled[at] and count >= enough), 0)

    def _is_heading(self, merge: Merge) -> bool:
        """Whether it is part of a title or the header, and not of a table's first rows."""
        if merge.top > self._first:
            return False
        if merge.bottom < self._first or merge.bottom == merge.top:
            return True
        if merge.bottom - merge.top >= _MOST_HEADER_ROWS:
            return False
        return merge.top < self._first or not any(map(_is_value, self._head[merge.top]))

    def _lower_headings(self, headings: set[Merge]) -> int:
        """Moves a heading that is merged down to the row of names below the groups' names.

        Gives the number of that row.
        """
        groups = {
            merge.bottom
            for merge in headings
            if merge.right > merge.left and self._names_under(merge) > 1
        }
        lowest = self._first
        for merge in headings:
            beside = [row for row in groups if merge.top <= row < merge.bottom]
            if beside:
                at, names_row = merge.left, max(beside) + 1
                self._head[names_row][at] = self._head[merge.top][at]
                self._head[merge.top][at] = ""
                lowest = max(lowest, names_row)
        return lowest

    def _names_under(self, merge: Merge) -> int:
        places = slice(merge.left, merge.right + 1)
        below = self._head[merge.bottom + 1 : merge.bottom + 2]
        return sum(bool(cell) for row in below for cell in row[places])


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)
