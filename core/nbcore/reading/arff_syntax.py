"""The lines of an ARFF file: an attribute, a dense row and a sparse row.

Weka takes commas and spaces alike. A row that it would refuse is still read where its commas
alone divide it as the attributes ask, as in `New York,5`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from nbcore.messages import Refusal, quoted
from nbcore.tables.labels import label_key
from nbcore.tables.numbers import PLAIN

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(
    rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*+(?:(numeric|real|integer|string|date)\b.*|(\{{.*))",
    re.IGNORECASE,
)
_WORD = re.compile(rf"""{_QUOTED}|%.*|[{{}}]|[^{{}},%\s'"][^{{}},% \t]*+|['"]""")
_PHRASE = re.compile(rf"""{_QUOTED}|%.*|[{{}},]|[^{{}},%\s'"][^{{}},%\t]*+|['"]""")
_ONE_WORD = r"""(?:[^\s,'"{}%]++|'[^'",\\]*+')"""
_PLAIN_ROW = re.compile(rf"{_ONE_WORD}(?:, ?{_ONE_WORD})*+")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPES = {"n": " ", "r": " ", "t": " "}
_PLACE = re.compile(r"[0-9]{1,9}")
# As a token by itself, a quote is one that does not close.
_QUOTES = frozenset("'\"")


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Literal["numeric", "nominal", "string", "date"]
    levels: frozenset[str] = frozenset()
    # What a sparse row means by leaving it out: 0, the first level, or else nothing.
    default: str = ""

    @property
    def tells_case_apart(self) -> bool:
        with_case = {label_key(level, keep_case=True) for level in self.levels}
        return len(set(map(label_key, with_case))) < len(with_case)

    def admits(self, cell: str) -> bool:
        if self.kind == "numeric":
            return not cell or PLAIN["."].fullmatch(cell) is not None
        return not cell or self.kind != "nominal" or cell in self.levels


class Row(NamedTuple):
    """A missing cell is empty. A damaged row has another number of cells than it should."""

    cells: Sequence[str]
    weight: str | None = None
    # The places that a sparse row names.
    places: Sequence[int] | None = None


def read_attribute(line: str, number: int) -> Attribute:
    declared = _ATTRIBUTE.fullmatch(line)
    if declared is None:
        raise Refusal(
            f"line {number:,}, {quoted(line)}, is not a numeric, nominal, string or date "
            "@attribute. Mend or remove it, and put quotes round a name with spaces."
        )
    name = _unquoted(declared[1])
    match (declared[2] or "").lower():
        case "":
            return _nominal(name, declared[3][1:])
        case "string":
            return Attribute(name, "string")
        case "date":
            return Attribute(name, "date")
        case _:
            return Attribute(name, "numeric", default="0")


def _nominal(name: str, listing: str) -> Attribute:
    words = [_unquoted(word) for word in _up_to_brace(_tokens(_WORD, listing))]
    phrases = [_unquoted(phrase) for phrase in _phrases(listing) if phrase]
    # Weka refuses a level that is listed twice, so {very low, very high} has two.
    levels = words if len(set(words)) == len(words) else phrases
    return Attribute(name, "nominal", frozenset((*levels, *phrases)), next(iter(levels), ""))


def read_dense(line: str, number: int, attributes: Sequence[Attribute]) -> Row:
    # Most rows need no tokens, which take three times as long.
    if line.count(",") == len(attributes) - 1 and _PLAIN_ROW.fullmatch(line):
        plain = line.replace(", ", ",").split(",")
        return Row(["" if cell == "?" else cell.strip("'") for cell in plain])
    tokens = _tokens(_WORD, line)
    words = _up_to_brace(tokens)
    weight = _weight(tokens[len(words) :], number)
    if len(words) == len(attributes) and _QUOTES.isdisjoint(words):
        cells = list(map(_cell, words))
        # “New York,5” may have lost a cell, so only the attributes can vouch for a mixed row.
        if "," not in line or all(map(Attribute.admits, attributes, cells)):
            return Row(cells, weight)
    phrases = _phrases(line)
    if not _QUOTES.isdisjoint(phrases):
        return Row([line])
    return Row(list(map(_cell, phrases)) if len(phrases) == len(attributes) else phrases, weight)


def read_sparse(line: str, number: int, defaults: Sequence[str]) -> Row:
    tokens = _tokens(_WORD, line)[1:]
    pairs = _up_to_brace(tokens)
    places = [int(place) for place in pairs[::2] if _PLACE.fullmatch(place)]
    if (
        tokens[len(pairs) : len(pairs) + 1] != ["}"]
        or 2 * len(set(places)) != len(pairs)
        or max(places, default=0) >= len(defaults)
        or not _QUOTES.isdisjoint(pairs)
    ):
        raise Refusal(
            f"line {number:,} is not a sparse row of the form {{0 value, 3 value}}, with places "
            f"from 0 to {len(defaults) - 1}, each once. Mend or remove it."
        )
    cells = list(defaults)
    for place, value in zip(places, pairs[1::2], strict=True):
        cells[place] = _cell(value)
    return Row(cells, _weight(tokens[len(pairs) + 1 :], number), places)


def _weight(rest: list[str], number: int) -> str | None:
    """`rest` are the tokens that follow a row's cells."""
    match rest:
        case []:
            return None
        case ["{", weight, "}"] if PLAIN["."].fullmatch(_unquoted(weight)):
            return _unquoted(weight)
    raise Refusal(
        f"line {number:,} ends in {quoted(' '.join(rest), 24)}, which is no weight such as {{2}}. "
        "Mend it, and put quotes round a value with braces."
    )


def _tokens(pattern: re.Pattern[str], line: str) -> list[str]:
    """Without the comment."""
    tokens: list[str] = pattern.findall(line)
    return tokens[:-1] if tokens and tokens[-1][0] == "%" else tokens


def _up_to_brace(tokens: list[str]) -> list[str]:
    return tokens[: min((tokens.index(brace) for brace in "{}" if brace in tokens), default=None)]


def _phrases(line: str) -> list[str]:
    """What stands between commas or tabs, spaces and all."""
    phrases: list[str] = []
    expecting = True
    for token in _up_to_brace(_tokens(_PHRASE, line)):
        if token != ",":
            phrases.append(token.strip())
        elif expecting:
            phrases.append("")
        expecting = token == ","
    return phrases


def _cell(token: str) -> str:
    return "" if token == "?" else _unquoted(token)


def _unquoted(token: str) -> str:
    if token[:1] not in _QUOTES:
        return token
    return _ESCAPE.sub(lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])
