"""New names for many columns at once, from the clipboard."""

import csv
import re
from collections.abc import Sequence

from nbcore.messages import Refusal, counted, quoted

_MOST_LETTERS = 100_000
_NUMBER = re.compile(r"[-+]?[\d.,]+")


def names_in(text: str) -> list[str]:
    """Those in one column or one row of cells, or on one typed line. A table has none.

    >>> names_in('age; "size; in cm"'), names_in("size, in cm\\nage\\n"), names_in("a\\tb\\n1\\t2")
    (['age', 'size; in cm'], ['size, in cm', 'age'], [])
    """
    lines = text.strip("\r\n").splitlines() if len(text) <= _MOST_LETTERS else []
    if len(lines) == 1:
        separator = next((each for each in "\t;," if each in text), "\t")
        (lines,) = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    elif "\t" in text or _is_a_table([line for line in lines if line.strip()]):
        return []
    return [name.strip() for name in lines]


def _is_a_table(lines: Sequence[str]) -> bool:
    """Each line has the same separator; or, under a line of words, each has a number."""
    has_number = [any(_NUMBER.fullmatch(word) for word in line.split()) for line in lines]
    is_spaced = has_number[:2] == [False, True] and all(has_number[1:])
    is_spaced &= len({len(line.split()) for line in lines}) == 1
    return is_spaced or any(all(each in line for line in lines) for each in ";,|")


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
