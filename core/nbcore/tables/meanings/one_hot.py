"""One category that is spread over columns of 0 and 1, one for each of its levels."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import Literal, Self

import numpy as np

from nbcore.arrays import Floats
from nbcore.messages import Refusal, counted, quoted, shortened
from nbcore.tables.column import Column
from nbcore.tables.meanings.base import Meaning, labelled
from nbcore.tables.yes_no import truth_of

NONE, SEVERAL = "(none of these)", "(several)"
_JOINTS = "_=.:-[( "
_JOINT = re.compile(f"[{re.escape(_JOINTS)}]+")
# R joins a level to its column's name with nothing between.
_LEAST_STEM = 3
# Exactly one 1 in each row is no luck on so many rows: under names with one stem; under any names.
_ROWS_IF_NAMED, _ROWS = 6, 20
# Where a level has no column, rows have at most one 1. Unrelated flags that are as common would
# meet in so many rows.
_LEAST_MEETINGS = 4
_MOST_DEPTH = 4
# The start that some names share, and those names.
_Group = tuple[str, Sequence[str]]


@dataclass(frozen=True)
class OneHot(Meaning):
    # Each column's level.
    levels: Mapping[str, str]
    rule: Literal["one-hot"] = "one-hot"

    heading = "One-hot columns, where each row has a 1 in at most one, count as one category"

    def __post_init__(self) -> None:
        if len({*self.levels.values(), NONE, SEVERAL}) < max(len(self.levels), 2) + 2:
            raise Refusal("“levels” must list different names.")

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(self.levels)

    @property
    def note(self) -> str:
        return f"part of {quoted(self.name, 18)}"

    def make(self, columns: Mapping[str, Column]) -> Sequence[Column]:
        """A row with no 1 is of the level that has no column, unless it has a gap."""
        found = [(at, columns[name]) for at, name in enumerate(self.levels) if name in columns]
        size, none = len(found[0][1].missing()), len(self.levels)
        codes, has_gap = np.full(size, none), np.full(size, len(found) < none)
        for at, column in found:
            flags = _flags(column)
            codes = np.where(flags == 1, np.where(codes == none, at, none + 1), codes)
            has_gap |= (flags != 0) & (flags != 1)
        codes[has_gap & (codes == none)] = -1
        return [labelled(self.name, codes, [*self.levels.values(), NONE, SEVERAL])]

    def described(self, columns: Mapping[str, Column]) -> str:
        return f"{quoted(self.name)} ({counted(len(self.levels), 'column')})"

    def among(self, used: Collection[str]) -> Self | None:
        levels = {name: level for name, level in self.levels.items() if name in used}
        return replace(self, levels=levels) if len(levels) > 1 else None


def find_one_hot(columns: Sequence[Column], taken: Collection[str]) -> list[OneHot]:
    """`columns` have two values or fewer, and are in the table's order. Names are not `taken`."""
    flags = {column.heading: _Flags(column) for column in columns}
    renamed = {column.heading: column.name for column in columns}
    flags = {name: each for name, each in flags.items() if each.are_flags}
    groups: list[_Group] = []
    for search in (_by_stem, _by_first_letters, _side_by_side):
        grouped = {name for _, members in groups for name in members}
        groups += search([name for name in flags if name not in grouped], flags)
    found: dict[str, OneHot] = {}
    for stem, members in groups:
        levels = {renamed[name]: name[len(stem) :].strip("]) ") or name for name in members}
        if len({*levels.values(), NONE, SEVERAL}) < len(levels) + 2:
            continue
        name = stem.rstrip(_JOINTS)
        if name.lower() in ("", "is", "has"):
            name = shortened(" / ".join(levels), 60)
        while name in taken or name in found:
            name += "…"
        found[name] = OneHot(name, levels)
    return list(found.values())


class _Flags:
    """A column's rows with a 1, and those with no value, as the bits of two numbers."""

    def __init__(self, column: Column) -> None:
        values = _flags(column)
        is_one, is_gap = values == 1, column.missing()
        self.are_flags = bool(np.all(is_one | is_gap | (values == 0)) and not is_gap.all())
        self.ones, self.gaps = (int.from_bytes(np.packbits(x).tobytes()) for x in (is_one, is_gap))
        self.rows = len(values)


def _flags(column: Column) -> Floats:
    if column.type == "number":
        return column.numbers().values
    labels = column.labels()
    return np.array([*map(truth_of, labels.texts), None], float)[labels.codes]


def _by_stem(names: Sequence[str], flags: Mapping[str, _Flags], depth: int = 0) -> Iterator[_Group]:
    """The names with one first word are tried together; failing that, those with two, and so on."""
    by_stem: dict[str, list[str]] = {}
    for name in names:
        if joints := list(_JOINT.finditer(name, 1))[depth : depth + 1]:
            by_stem.setdefault(name[: joints[0].end()], []).append(name)
    for members in (each for each in by_stem.values() if len(each) > 1):
        if _are_levels([flags[name] for name in members], is_named=True):
            shared = _shared_start(members)
            yield shared[: list(_JOINT.finditer(shared))[-1].end()], members
        elif depth < _MOST_DEPTH:
            yield from _by_stem(members, flags, depth + 1)


def _by_first_letters(names: Sequence[str], flags: Mapping[str, _Flags]) -> Iterator[_Group]:
    """Neighbours such as `colourred` and `colourblue`."""
    for _, run in groupby(names, lambda name: name[:_LEAST_STEM]):
        members = list(run)
        if _are_levels([flags[name] for name in members], is_named=True):
            yield _shared_start(members), members


def _side_by_side(names: Sequence[str], flags: Mapping[str, _Flags]) -> Iterator[_Group]:
    """Neighbours such as `red` and `blue`."""
    names, start = [name for name in names if flags[name].ones], 0
    while start < len(names):
        ones, end = 0, start
        while end < len(names) and not ones & flags[names[end]].ones:
            ones, end = ones | flags[names[end]].ones, end + 1
        if _are_levels([flags[name] for name in names[start:end]], is_named=False):
            yield "", names[start:end]
            start = end
        else:
            start += 1


def _are_levels(flags: Sequence[_Flags], *, is_named: bool) -> bool:
    ones = gaps = 0
    for each in flags:
        if ones & each.ones:
            return False
        ones, gaps = ones | each.ones, gaps | each.gaps
    counts = np.array([each.ones.bit_count() for each in flags], float)
    if np.count_nonzero(counts) < 2:
        return False
    rows = flags[0].rows - (gaps & ~ones).bit_count()
    if counts.sum() == rows:
        return rows >= (_ROWS_IF_NAMED if is_named else _ROWS)
    meetings = (counts.sum() ** 2 - counts @ counts) / 2 / rows
    return is_named and bool(meetings >= _LEAST_MEETINGS)


def _shared_start(names: Sequence[str]) -> str:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(min(names), max(names), strict=False))
    return "".join(letter for letter, _ in pairs)
