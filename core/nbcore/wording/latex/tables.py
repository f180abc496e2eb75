"""A table, cut into as many pieces as the page needs."""

from collections.abc import Sequence

from nbcore.wording.latex.formulas import PAGE_WIDTH
from nbcore.wording.latex.text import Set

Rows = Sequence[Sequence[Set]]

_PADDING = 12
_MOST_ROWS = 30


def tabulars(rows: Rows) -> list[str]:
    """The first row and column are headings, and each piece has them. It is turned on its side if
    that takes fewer pieces.
    """
    return min(_pieces(rows), _pieces(list(zip(*rows, strict=True))), key=len)


def _pieces(rows: Rows) -> list[str]:
    head, *body = rows
    return [
        _tabular([[row[at] for at in columns] for row in (head, *body[top : top + _MOST_ROWS])])
        for columns in _column_groups(rows)
        for top in range(0, len(body), _MOST_ROWS)
    ]


def _column_groups(rows: Rows) -> list[list[int]]:
    widths = [max(cell.width for cell in column) + _PADDING for column in zip(*rows, strict=True)]
    groups = [[0, 1]]
    for at in range(2, len(widths)):
        if sum(widths[each] for each in (*groups[-1], at)) > PAGE_WIDTH:
            groups.append([0])
        groups[-1].append(at)
    return groups


def _tabular(rows: Rows) -> str:
    head, *body = [" & ".join(cell.latex for cell in row) + r" \\" for row in rows]
    begin = rf"\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}"
    return "\n".join([begin, head, r"\hline", *body, r"\end{tabular}"])
