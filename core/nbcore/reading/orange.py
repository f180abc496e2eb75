"""Orange's headers, which declare each column's type and role."""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from nbcore.reading.heading import Heading, Lines
from nbcore.tables.declared import Declared
from nbcore.tables.numbers import is_number

_NUMBER_TYPES = ("continuous", "c", "numeric", "n")
_TEXT_TYPES = ("discrete", "d", "categorical", "string", "s", "text")
_TYPES = (*_NUMBER_TYPES, *_TEXT_TYPES, "time", "t")
# Of several on one column, the earliest here counts.
_ROLES: dict[str, Literal["target", "weights", "aside"]] = {
    "ignore": "aside",
    "i": "aside",
    "meta": "aside",
    "m": "aside",
    "weight": "weights",
    "w": "weights",
    "class": "target",
    "c": "target",
}
_BETWEEN_WORDS = re.compile(r"(?<!\\) +")
# A role in lower case and a type in upper case. C#4 and D#m are music.
_PREFIXED = re.compile(r"([cimw]?[CDNST]|[CDNST][cimw]|[cimw])#(?=[^\W\d])(.+)")
_SHORTEST_LONE_NAME = 3
_LEAST_SHARE_THAT_FITS = 0.8


def orange_heading(lines: Lines) -> Heading | None:
    """Names, types and roles. Either of the last two may be blank, and is then no record."""
    names, second, third = map(lines.cells, range(3))
    if not names or not second or sum(map(bool, names)) < sum(map(bool, second)):
        return None
    blank = [""] * lines.width
    # A column that was added later may have been filled down through the header.
    for at, (upper, lower) in enumerate(zip(second, third, strict=False)):
        if upper == lower and upper not in _TYPES:
            second[at] = third[at] = ""
    if lines.follows_a_gap(1) and _names_a_role(second, lines, 2):
        rows, types, roles = 2, blank, second
    elif _has_roles_below_types(second, third, lines):
        rows, types, roles = 3, second, third
    elif _are_types(second, lines, 2, has_roles=lines.follows_a_gap(2)):
        rows, types, roles = 2, second, blank
    else:
        return None
    declared = list(map(_declared, types, map(_words, roles)))
    meaning = "an Orange header: the columns' names, then their types and roles"
    return Heading(lines.records[:rows], lines.records[0].cells, meaning, dict(enumerate(declared)))


def orange_prefixes(lines: Lines) -> Heading | None:
    """One row, with names such as `C#wing` and `cD#bird`."""
    cells = lines.cells(0)
    found = {at: match for at, cell in enumerate(cells) if (match := _PREFIXED.fullmatch(cell))}
    if not found or not _are_prefixes(found, cells, lines):
        return None
    names = [found[at][2] if at in found else cell for at, cell in enumerate(cells)]
    declared = {
        at: _declared(re.sub("[a-z]", "", match[1]).lower(), re.findall("[a-z]", match[1]))
        for at, match in found.items()
    }
    meaning = "an Orange header: the letters before each # give a column's type and role"
    return Heading(lines.records[:1], names, meaning, declared)


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in _BETWEEN_WORDS.split(cell) if word]


def _declared(type_cell: str, flags: Collection[str]) -> Declared:
    role = next((role for flag, role in _ROLES.items() if flag in flags), None)
    if type_cell in _NUMBER_TYPES:
        return Declared("number", role)
    is_text = type_cell in _TEXT_TYPES or len(_words(type_cell)) > 1
    return Declared("text" if is_text else None, role)


def _are_roles(cells: Sequence[str]) -> bool:
    """Beside its role, a column may have attributes such as `unit=cm`."""
    flags = (flag for cell in cells for flag in _words(cell))
    return bool(cells) and all(flag in _ROLES or "=" in flag[1:] for flag in flags)


def _names_a_role(cells: Sequence[str], lines: Lines, first_row: int) -> bool:
    """Whether these are roles, with one in full that is no value of its column."""
    return _are_roles(cells) and any(
        len(flag) > 1 and flag in _ROLES and cell not in values
        for cell, values in zip(cells, lines.columns(first_row), strict=True)
        for flag in _words(cell)
    )


def _has_roles_below_types(types: Sequence[str], roles: Sequence[str], lines: Lines) -> bool:
    if _names_a_role(roles, lines, 3) and not any(map(is_number, types)):
        columns = lines.columns(3)
        return any(cell in _TYPES for cell in types) or any(map(_is_proven, types, columns))
    # Single letters may be a row's labels.
    return (
        _are_roles(roles)
        and not lines.follows_a_gap(2)
        and _are_types(types, lines, 3, has_roles=True)
    )


def _are_types(cells: Sequence[str], lines: Lines, first_row: int, *, has_roles: bool) -> bool:
    """Whether each column is of its type, and one is so in a way that no row's cell could be."""
    if not all(cell in ("", *_TYPES) or len(_words(cell)) > 1 for cell in cells):
        return False
    pairs = list(zip(cells, lines.columns(first_row), strict=True))
    if not all(_fits(cell, values) for cell, values in pairs):
        return False
    is_proven = any(_is_proven(cell, values) for cell, values in pairs)
    are_new = all(cell and cell not in values for cell, values in pairs)
    if has_roles:
        return is_proven or (are_new and len(pairs) > 1 and set(cells) == {"d"})
    return is_proven and are_new and any(cell in _TYPES for cell in cells)


def _fits(type_cell: str, values: Sequence[str]) -> bool:
    if type_cell in _NUMBER_TYPES:
        fitting = sum(map(is_number, values))
    elif len(listed := set(_words(type_cell))) > 1:
        fitting = sum(value in listed for value in values)
    else:
        return True
    return fitting >= _LEAST_SHARE_THAT_FITS * len(values)


def _is_proven(type_cell: str, values: Sequence[str]) -> bool:
    can_prove = type_cell in (*_NUMBER_TYPES, "discrete") or len(_words(type_cell)) > 1
    return can_prove and bool(values) and type_cell not in values and _fits(type_cell, values)


def _are_prefixes(found: dict[int, re.Match[str]], cells: Sequence[str], lines: Lines) -> bool:
    columns = lines.columns(1)
    if any(_PREFIXED.fullmatch(value) for at in found for value in columns[at]):
        return False
    if not all(_fits("c", columns[at]) for at, match in found.items() if "C" in match[1]):
        return False
    if any(len(match[1]) > 1 for match in found.values()):
        return True
    if any(cell[1:2] == "#" for at, cell in enumerate(cells) if at not in found):
        return False
    first, *others = found.values()
    # By itself, C# is likelier the language.
    return bool(others) or (first[1] != "C" and len(first[2]) >= _SHORTEST_LONE_NAME)
