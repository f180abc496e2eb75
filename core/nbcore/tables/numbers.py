"""A number as people write it: either decimal mark, grouped digits, percent or currency."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

_CURRENCY = (
    r"(?:[A-Z]{0,2}[$€£¥₹₽₩₺₪฿]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč)"
)
_MINUSES = str.maketrans("−–‒’\u066b", "---'.")
_WITH_UNIT = re.compile(r"(.{0,30}?\d) ?((?:[^\W\d²³]|°)(?:[^\W\d]|[/°²³]){0,11})")
_NO_GROUP = re.compile(r"-?[0-9]{1,30}([.,])(?:[0-9]{1,2}|[0-9]{4,30})")
LIMIT = re.compile(r"\s*(?:[<>]=?|[≤≥＜＞])\s*")
"""The start of a result that lies beyond what was measured, such as `<0.5`."""
_OPTIONS = re.compile(r" *[1-9][0-9]?(?:, ?[1-9][0-9]?)* *")
_LEAST_LEADING = 0.6
_INFINITY = re.compile(r"([-+]?)(?:inf|infinity|∞)", re.IGNORECASE)


def _written(point: str, group: str) -> re.Pattern[str]:
    # Indian grouping (12,34,567) has pairs before the last three digits.
    grouped = (
        rf"[1-9]\d{{0,2}}(?P<group>[{group} '])(?:\d\d(?P=group))*\d{{3}}(?:(?P=group)\d{{3}})*"
    )
    return re.compile(
        rf"(?P<open>\()?(?P<sign>[-+])? ?(?P<before>{_CURRENCY})? ?(?P<late_sign>-)?"
        rf"(?P<whole>{grouped}|\d*+)(?:[{point}](?P<fraction>\d*+))?(?P<exponent>[eE][-+]?\d++)?"
        rf"(?P<last_sign>-)? ?(?P<after>%|{_CURRENCY})?(?(open)\))"
    )


_WRITTEN = {".": _written(".", ","), ",": _written(",", ".")}
PLAIN = {
    mark: re.compile(rf"[-+]?(?:[0-9]++[{mark}]?[0-9]*+|[{mark}][0-9]++)(?:[eE][-+]?[0-9]++)?")
    for mark in ".,"
}
"""For each decimal mark, the spellings that pandas and `float` read by themselves."""


class Number(NamedTuple):
    """`unit` is the percent or currency sign that it carried; `value` is as written before it."""

    value: float
    unit: str = ""


def read_number(cell: str, decimal: str) -> Number | None:
    """The number in `cell`, read with the given decimal mark.

    >>> read_number("−1.234,5 €", ",")
    Number(value=-1234.5, unit='€')
    """
    cell = cell.strip()
    if PLAIN[decimal].fullmatch(cell):
        return Number(float(cell.replace(",", ".")))
    if len(cell) > 64:
        return None
    if not cell.isascii():
        # NFKC turns full-width digits and no-break spaces into plain ones, but 10² into 102.
        if any(unicodedata.category(letter) == "No" for letter in cell):
            return None
        cell = unicodedata.normalize("NFKC", cell).translate(_MINUSES).strip("\u200b\u200e\u200f")
    parts = _WRITTEN[decimal].fullmatch(cell)
    if parts is None or not (parts["whole"] or parts["fraction"]):
        infinite = _INFINITY.fullmatch(cell)
        return Number(float(infinite[1] + "inf")) if infinite else None
    whole = parts["whole"].replace(parts["group"] or " ", "")
    size = float(f"0{whole}.{parts['fraction'] or ''}{parts['exponent'] or ''}")
    negative = parts["open"] or "-" in (parts["sign"], parts["late_sign"], parts["last_sign"])
    return Number(-size if negative else size, parts["before"] or parts["after"] or "")


def any_number(cell: str) -> float | None:
    number = read_number(cell, ".") or read_number(cell, ",")
    return None if number is None else number.value


def is_number(cell: str) -> bool:
    return any_number(cell) is not None


def without_limit(cell: str) -> str:
    sign = LIMIT.match(cell)
    return cell[sign.end() :] if sign else cell


def shared_unit(cells: Sequence[str]) -> str:
    """The unit, such as `kg`, that most of the cells have typed after a number; else nothing."""
    bare = map(without_limit, cells)
    split = (_WITH_UNIT.fullmatch(cell.strip()) for cell in bare if not is_number(cell))
    units = Counter(parts[2] for parts in split if parts and is_number(parts[1]))
    unit, count = units.most_common(1)[0] if units else ("", 0)
    return unit if count > 0.8 * len(cells) else ""


def list_options(cells: Sequence[str]) -> bool:
    """Whether `1,3` and `2` are the numbers of ticked options: they rise, and mix freely."""
    if not any("," in cell for cell in cells) or not all(map(_OPTIONS.fullmatch, cells)):
        return False
    lists = [list(map(int, cell.split(","))) for cell in set(cells)]
    following = {option for each in lists for option in each[1:]}
    leading = following.intersection(each[0] for each in lists)
    all_rise = all(a < b for each in lists for a, b in pairwise(each))
    return all_rise and len(following) > 1 and len(leading) >= _LEAST_LEADING * len(following)


def proven_decimal(cell: str) -> str | None:
    """The decimal mark, if `cell` is a number with only one of them: `1,5`, but not `1,500`."""
    if "." not in cell and "," not in cell:
        return None
    if usual := _NO_GROUP.fullmatch(cell):
        return usual[1]
    point, comma = read_number(cell, "."), read_number(cell, ",")
    if (point is None) == (comma is None):
        return None
    return "," if point is None else "."
