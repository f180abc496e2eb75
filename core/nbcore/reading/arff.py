"""Weka's ARFF is rewritten line for line as CSV text, so that messages keep its line numbers."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from nbcore import limits
from nbcore.messages import Notice, Refusal, names, quoted
from nbcore.reading.arff_syntax import Attribute, Row, read_attribute, read_dense, read_sparse
from nbcore.reading.csv_text import drained
from nbcore.reading.records import refuse_long_row
from nbcore.reading.source import BLOCK_BYTES, Source, check_unpacked_size, check_width
from nbcore.tables.declared import Declared
from nbcore.tables.labels import name_key

START = re.compile(rb"(?:\s*+%[^\r\n]*+)*+\s*+@relation\b", re.IGNORECASE)

_ROW_END = re.compile(rb"\n(?<=[^\n]\n)")
# Commas alone would be a blank row, which is skipped.
_BLANK_CELL = '" "'


def from_arff(source: Source) -> Source:
    """Reads to the end, since the last row may be the first to have a weight or a quoted `?`."""
    lines = enumerate(_lines(source.blocks), 1)
    attributes, data_line, first_row = _declarations(lines)
    rows = _Rows(attributes)
    rows.read(chain([(data_line, first_row)], lines))
    header = [attribute.name for attribute in attributes]
    declared = {
        at: Declared("number" if each.kind == "numeric" else "text")
        for at, each in enumerate(attributes)
    }
    notices = rows.omission_notices()
    if rows.has_weights:
        declared[len(header)] = Declared("number", "weights")
        header.append(_weights_name(header))
        message = f"The rows' weights were put in a last column, {quoted(header[-1])}"
        notices.append(Notice(f"{message}, with 1 where a row has none."))
    rows.blocks.appendleft(("\n" * max(data_line - 2, 0) + _csv_line(header) + "\n").encode())
    return replace(
        source,
        blocks=drained(rows.blocks),
        size=sum(map(len, rows.blocks)),
        form="ARFF",
        is_csv=True,
        header=True,
        # Missing cells are empty by now. The word is for the files that a model reads later.
        missing=() if rows.has_question_mark else ("?",),
        keep_case=any(attribute.tells_case_apart for attribute in attributes),
        declared=declared,
        notices=(*source.notices, *notices),
    )


class _Rows:
    """Gathers the rows as CSV, and what they show about the whole file."""

    def __init__(self, attributes: Sequence[Attribute]) -> None:
        self.blocks: deque[bytes] = deque()
        self.has_weights = False
        # Whether “?” is a value somewhere.
        self.has_question_mark = False
        self._attributes = attributes
        self._defaults = [each.default for each in attributes]
        self._without_default = {
            at for at, each in enumerate(attributes) if each.kind in ("string", "date")
        }
        self._omitted: set[int] = set()
        self._lines: list[str] = []
        self._size = 0

    def read(self, lines: Iterable[tuple[int, str]]) -> None:
        block_end = BLOCK_BYTES
        for number, line in lines:
            text = self._rewritten(line, number) if line and line[0] != "%" else ""
            self._lines.append(text + "\n")
            self._size += len(text) + 1
            if self._size >= block_end:
                # Sparse rows can grow far past the file's own size.
                check_unpacked_size(self._size)
                self._close_block()
                block_end = self._size + BLOCK_BYTES
        self._close_block()

    def omission_notices(self) -> list[Notice]:
        """Weka puts in a dummy or another row's string, and 1970: no author means those."""
        omitted = names(self._attributes[at].name for at in sorted(self._omitted))
        message = "a string or a date has no zero, so those cells count as missing."
        return [Notice(f"Some sparse rows leave out {omitted}: {message}")] if omitted else []

    def _rewritten(self, line: str, number: int) -> str:
        row = self._row(line, number)
        if not row.cells:
            return ""
        if row.weight is not None and not self.has_weights:
            self._weigh_earlier_rows()
        text = _csv_line(row.cells)
        if "?" in text and "?" in row.cells and len(row.cells) == len(self._attributes):
            self.has_question_mark = True
        return f"{text},{row.weight or 1}" if self.has_weights else text

    def _row(self, line: str, number: int) -> Row:
        if line[0] == "{":
            row = read_sparse(line, number, self._defaults)
            self._omitted |= self._without_default.difference(row.places or ())
            return row
        return read_dense(line, number, self._attributes)

    def _weigh_earlier_rows(self) -> None:
        self._close_block()
        self.blocks = deque(_ROW_END.sub(b",1\n", block) for block in drained(self.blocks))
        self.has_weights = True

    def _close_block(self) -> None:
        self.blocks.append("".join(self._lines).encode())
        self._lines.clear()


def _csv_line(cells: Sequence[str]) -> str:
    line = ",".join(cells)
    # A bare --- would be taken for a drawn rule.
    if '"' in line or "---" in line or line.count(",") >= len(cells):
        return ",".join('"' + cell.replace('"', '""') + '"' for cell in cells)
    return line if line.replace(",", "").strip() else _BLANK_CELL + "," * (len(cells) - 1)


def _weights_name(taken: Iterable[str]) -> str:
    keys = set(map(name_key, taken))
    choices = chain(["weight", "row weight"], (f"row weight {number}" for number in count(2)))
    return next(name for name in choices if name_key(name) not in keys)


def _lines(blocks: Iterable[bytes]) -> Iterator[str]:
    pending, number = b"", 0
    for block in blocks:
        *whole, pending = (pending + block).splitlines(keepends=True) or [b""]
        number += len(whole)
        if len(pending) > limits.ROW_BYTES:
            refuse_long_row(number + 1)
        yield from (line.decode().strip() for line in whole)
    yield pending.decode().strip()


def _declarations(lines: Iterator[tuple[int, str]]) -> tuple[list[Attribute], int, str]:
    """The attributes, the number of the @data line, and what else stands on that line."""
    attributes: list[Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes, number, line[len("@data") :].lstrip(" \t,:")
        if line and not line.lower().startswith(("%", "@relation")):
            attributes.append(read_attribute(line, number))
            check_width(len(attributes))
    raise Refusal("it has no @data line, so it may be cut off. Save it again from its source.")
