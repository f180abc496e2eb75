"""Weka's ARFF is rewritten line for line as CSV text, so that messages keep its line numbers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from nbcore import limits
from nbcore.messages import Refusal, quoted
from nbcore.reading.records import refuse_long_row
from nbcore.reading.source import Source, check_width
from nbcore.reading.workbook import csv_blocks
from nbcore.tables.column import Declared

START = re.compile(rb"(?:\s*+%[^\r\n]*+)*+\s*+@relation\b", re.IGNORECASE)

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|[{{}},]|[^{{}},%\s'"][^{{}},%\t]*|['"]""")
_SPARSE_TOKEN = re.compile(rf"""{_QUOTED}|[^{{}},\s]+""")
_ESCAPES = {"n": " ", "r": " ", "t": " "}


@dataclass(frozen=True)
class _Attribute:
    name: str
    is_text: bool
    # What a sparse row means by leaving it out: 0, or the first declared value.
    default: str


def from_arff(source: Source) -> Source:
    lines = enumerate(_lines(source.blocks), 1)
    attributes, data_line = _declarations(lines)

    def rows() -> Iterator[list[str]]:
        yield from ([] for _ in range(data_line - 1))
        yield [attribute.name for attribute in attributes]
        for number, line in lines:
            yield (
                _sparse_row(line, number, attributes)
                if line[:1] == "{"
                else _row(line, len(attributes))
            )

    return replace(
        source,
        blocks=csv_blocks(rows()),
        form="ARFF",
        is_csv=True,
        header=True,
        missing=("?",),
        declared={
            at: Declared("text" if each.is_text else "number") for at, each in enumerate(attributes)
        },
    )


def _lines(blocks: Iterable[bytes]) -> Iterator[str]:
    pending, number = b"", 0
    for block in blocks:
        *whole, pending = (pending + block).splitlines(keepends=True) or [b""]
        number += len(whole)
        if len(pending) > limits.ROW_BYTES:
            refuse_long_row(number + 1)
        yield from (line.decode().strip() for line in whole)
    yield pending.decode().strip()


def _declarations(lines: Iterator[tuple[int, str]]) -> tuple[list[_Attribute], int]:
    attributes: list[_Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes, number
        if not line or line.lower().startswith(("%", "@relation")):
            continue
        declared = _ATTRIBUTE.fullmatch(line)
        if declared is None or declared[2].lower().startswith("relational"):
            raise Refusal(
                f"line {number:,}, {quoted(line)}, is not a numeric, nominal, string or date "
                "@attribute. Mend or remove it."
            )
        name, kind = declared.groups()
        is_number = kind.lower().startswith(("numeric", "real", "integer"))
        default = "0" if is_number else next(iter(_values(kind[1:])), "")
        attributes.append(_Attribute(_unquoted(name), not is_number, default))
        check_width(len(attributes))
    raise Refusal("it has no @data line, so it may be cut off. Save it again from its source.")


def _row(line: str, width: int) -> list[str]:
    """Weka takes spaces as it takes commas."""
    cells = _values(line)
    spaced = _SPARSE_TOKEN.findall(line) if len(cells) != width and "," not in line else []
    return (
        [_unquoted(cell) for cell in spaced] if len(spaced) == width and line[0] != "%" else cells
    )


def _values(line: str) -> list[str]:
    """The cells of a row. One with an unclosed quote is cut short there, and so is damaged."""
    cells: list[str] = []
    expecting = True
    for token in _TOKEN.findall(line):
        if token in ("'", '"'):
            return [line]
        if token[0] in "%{}":  # A comment, or the row's weight.
            return cells
        if token != ",":
            cells.append(_unquoted(token.strip()))
        elif expecting:
            cells.append("")
        expecting = token == ","
    return cells


def _sparse_row(line: str, number: int, attributes: list[_Attribute]) -> list[str]:
    cells = [attribute.default for attribute in attributes]
    body, closed, _ = line.rpartition("}, {" if "}, {" in line else "}")
    tokens = _SPARSE_TOKEN.findall(body)
    places = tokens[::2]
    known = all(re.fullmatch(r"[0-9]{1,9}", place) and int(place) < len(cells) for place in places)
    if not closed or len(tokens) % 2 or not known:
        raise Refusal(
            f"line {number:,} is not a sparse row of the form {{0 value, 3 value}}. "
            "Mend or remove it."
        )
    for place, value in zip(places, tokens[1::2], strict=True):
        cells[int(place)] = _unquoted(value)
    return cells


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])
