"""Which decimal mark a column of numbers uses."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.formatting import exact
from nbcore.messages import Cure, Notice, quoted
from nbcore.tables.numbers import Number, proven_decimal, read_number

OTHER_MARK = {".": ",", ",": "."}
MARK_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True)
class DecimalRule:
    """The mark for a column that proves none itself, and the grounds for it."""

    mark: str = "."
    # The user said so: it holds against any column's own evidence.
    forced: bool = False
    # The rest of the file shows it, so following it needs no notice.
    proven: bool = False
    # The separator makes `1,234` likelier a decimal than a thousand, and casts doubt on `1.234`.
    comma_is_likely: bool = False
    # A workbook's own numbers are spelled with points, whatever its text cells use.
    points_are_sure: bool = False


def commonest_decimal(cells: Iterable[str]) -> str | None:
    return _best_proven(Counter(cells))


def decimal_of(cells: Mapping[str, int], rule: DecimalRule) -> tuple[str, list[Notice]]:
    """For a column's cells, each with its count: the mark, and a remark if that is in doubt."""
    own = None if rule.forced else _best_proven(cells)
    return (own, []) if own else _presumed_decimal(list(cells), rule)


def _best_proven(cells: Mapping[str, int]) -> str | None:
    proofs: Counter[str] = Counter()
    for cell, count in cells.items():
        if mark := proven_decimal(cell):
            proofs[mark] += count
    return max(proofs, key=lambda mark: (proofs[mark], mark), default=None)


def _presumed_decimal(texts: Sequence[str], rule: DecimalRule) -> tuple[str, list[Notice]]:
    """The mark for a column where nothing settles it, such as one of `1,234` throughout."""
    example = next((text for text in texts if _reads_two_ways(text)), None)
    if rule.forced or example is None:
        return rule.mark, []
    has_comma = "," in example
    if rule.points_are_sure and not has_comma:
        return ".", []
    mark = rule.mark if rule.proven else "," if has_comma and rule.comma_is_likely else "."
    # A plain 1.234 read as itself surprises no one, unless the file hints at decimal commas.
    if not has_comma and mark == "." and not points_are_in_doubt(texts, rule):
        return mark, []
    if has_comma and mark == "," and rule.proven:
        return mark, []
    taken, other = (
        read_number(example, each) or Number(np.nan) for each in (mark, OTHER_MARK[mark])
    )
    message = (
        f"{quoted(example.strip())} could mean {exact(other.value)}, and was read as "
        f"{exact(taken.value)}. If that is wrong, set the decimal mark."
    )
    return mark, [Notice(message, Cure.CHANGE_READING)]


def points_are_in_doubt(texts: Sequence[str], rule: DecimalRule) -> bool:
    """Whether `1.234` may be a thousand: between semicolons, or beside the likes of `950`."""
    dotted = [text for text in texts if "." in text]
    if rule.forced or rule.proven or not dotted or not all(map(_reads_two_ways, dotted)):
        return False
    hundreds = any(text.strip().isdigit() and len(text.strip()) == 3 for text in texts)
    return rule.comma_is_likely or hundreds


def _reads_two_ways(text: str) -> bool:
    if "." not in text and "," not in text:
        return False
    point, comma = read_number(text, "."), read_number(text, ",")
    return point is not None and comma is not None and point != comma
