"""New names for many columns at once, from the clipboard."""

import csv
from collections.abc import Sequence

from nbcore.messages import Refusal, counted, quoted

_MOST_LETTERS = 100_000


def names_in(text: str) -> list[str]:
    """Those in one column or one row of cells, or on one typed line. A table has none.

    >>> names_in('age; "size; in cm"'), names_in("size, in cm\\nage\\n"), names_in("a\\tb\\n1\\t2")
    (['age', 'size; in cm'], ['size, in cm', 'age'], [])
    """
    lines = text.strip("\r\n").splitlines() if len(text) <= _MOST_LETTERS else []
    if len(lines) == 1:
        separator = next((each for each in "\t;," if each in text), "\t")
        (lines,) = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    elif "\t" in text or any(all(each in line for line in lines) for each in ";,"):
        return []
    return [name.strip() for name in lines]


def renames(columns: Sequence[str], first: int, text: str) -> dict[str, str]:
    """From the column at `first` on; or all, if there is a name for each. A blank is skipped."""
    if not any(names := names_in(text)):
        raise Refusal("The clipboard holds no names. Copy one row or one column of them.")
    old = columns if len(names) == len(columns) else columns[first:]
    if len(names) > len(old):
        raise Refusal(
            f"Nothing was renamed: the clipboard holds {len(names):,} names, for the "
            f"{counted(len(old), 'column')} from {quoted(old[0])} down."
        )
    return {name: new for name, new in zip(old, names, strict=False) if new}
