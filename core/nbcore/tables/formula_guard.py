"""The apostrophe that keeps a spreadsheet from running a CSV file's cell as a formula."""

from nbcore.tables.numbers import is_number

_FORMULA_SIGNS = "=+-@＝＋－＠"


def looks_like_formula(cell: str) -> bool:
    start = cell.lstrip()
    return len(start) > 1 and start[0] in _FORMULA_SIGNS and not is_number(cell)


def unguarded(cell: str) -> str:
    """The cell without the apostrophe that an export put in front. `'-'` is only in quotes.

    >>> unguarded("'+ve"), unguarded("'tis"), unguarded("'-'")
    ('+ve', "'tis", "'-'")
    """
    is_guarded = cell[:1] == "'" and cell[-1] != "'" and looks_like_formula(cell[1:])
    return cell[1:] if is_guarded else cell
