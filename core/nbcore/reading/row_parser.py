"""Parses sound rows into typed columns, with pandas' C parser."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd

from nbcore.arrays import Span
from nbcore.parallel import side_by_side
from nbcore.progress import Progress, stage, unwatched
from nbcore.reading.chunks import Chunk, PieceReader
from nbcore.reading.dialect import Dialect
from nbcore.reading.gathering import GatheredCells, GatheredNumbers, NumberPiece, Piece, TextPiece
from nbcore.reading.layout import Layout
from nbcore.reading.records import Scan
from nbcore.reading.source import Source, count_lines
from nbcore.tables.codes import FLOAT_DIGITS, is_too_long
from nbcore.tables.column import Column, Numbers
from nbcore.tables.decimal_mark import points_are_in_doubt
from nbcore.tables.labels import Coded
from nbcore.tables.number_column import (
    finished,
    is_number_column,
)
from nbcore.tables.numbers import PLAIN, is_number, list_options, without_limit
from nbcore.tables.options import SPACES
from nbcore.tables.typed import CellRules, are_marked_as_codes, from_cells, from_numbers

# Below this size every cell is read as text, which keeps its spelling at hand.
SMALL_BYTES = 1 << 18
_PADDED = re.compile(r"0[0-9]+")
# `_read_chunk` reads a column of mixed types again.
warnings.filterwarnings("ignore", category=pd.errors.DtypeWarning, module=__name__)


class RowParser:
    """Turns a file's sound rows into columns. It keeps the text, to give cells as typed later."""

    def __init__(
        self, scan: Scan, dialect: Dialect, layout: Layout, rules: CellRules, source: Source
    ) -> None:
        """Runs the `scan`, and parses each chunk that it finds."""
        self._chunks, self._dialect, self._layout, self._rules = scan.chunks, dialect, layout, rules
        self._declared = {**layout.declared, **source.declared}
        self._text_columns = {at for at, each in self._declared.items() if each.type == "text"}
        later_cells = [cell for row in layout.rows[:20] for cell in row[1:]]
        self._spaced = sum(cell[:1] == " " for cell in later_cells) > len(later_cells) / 2
        # pandas is told only the missing words that have turned up: “-” alone slows it by a fifth.
        first_cells = {cell for row in layout.rows for cell in row[:200]}
        self._missing_seen = {"", *filter(rules.missing.among_numbers, first_cells)}
        chunks = iter(scan)
        first = list(islice(chunks, 1))
        is_large = sum(map(len, first)) > SMALL_BYTES
        lines = sum(map(count_lines, first[0].pieces)) if is_large else 0
        rows = int(1.05 * source.size * lines / len(first[0])) if lines else 0
        plain = [
            at
            for at in range(layout.width)
            if is_large and at not in self._text_columns and self._is_plain(at)
        ]
        rooms = np.empty((len(plain), rows))  # One array, for the sake of large pages.
        self._numbers = dict(zip(plain, map(GatheredNumbers, rooms), strict=True))
        self._texts = {at: GatheredCells() for at in range(layout.width) if at not in self._numbers}
        self._read(chain(first, chunks), {**self._numbers, **self._texts}, unwatched)

    def columns(self, names: Sequence[str], progress: Progress) -> list[Column]:
        """To be called once."""
        numbers, texts = self._numbers, self._texts
        self._numbers, self._texts = {}, {}
        columns: dict[int, Column] = {}
        for at, gathered in numbers.items():
            progress(0)
            if found := self._finished(gathered, at, names[at]):
                columns[at] = from_numbers(names[at], found, partial(self.cells, at), self._rules)
        if again := {at: GatheredCells() for at in sorted(numbers.keys() - columns.keys())}:
            self._read(self._chunks, again, stage(progress, 0, 0.5))
        texts |= again
        for at in sorted(texts):
            check = partial(progress, 0.5 + 0.5 * at / len(names))
            check()
            cells, is_text = texts.pop(at).joined(), at in self._text_columns
            columns[at] = from_cells(names[at], cells, self._rules, is_text=is_text, check=check)
        for at in columns.keys() & self._declared.keys():
            columns[at] = replace(columns[at], declared=self._declared[at])
        return [columns[at] for at in range(len(names))]

    def cells(self, place: int) -> Coded:
        gathered = GatheredCells()
        self._read(self._chunks, {place: gathered}, unwatched)
        return gathered.joined()

    def rows(self) -> Iterator[Sequence[str]]:
        """Every row's cells as they were typed, a chunk at a time."""
        for chunk in self._chunks:
            frame = self._parse(chunk, range(self._layout.width), dtype=object, na_filter=False)
            yield from frame.to_numpy().tolist()

    def _is_plain(self, place: int) -> bool:
        """Whether the first rows hold numbers that pandas can read by itself, beyond doubt."""
        rule = self._rules.decimal
        cells = [row[place].strip() for row in self._layout.rows]
        filled = [cell for cell in cells if not self._rules.missing.among_numbers(cell)]
        odd = [cell for cell in filled if not PLAIN[rule.mark].fullmatch(cell)]
        return (
            len(odd) < 0.1 * len(filled)
            and not any(is_number(without_limit(cell)) for cell in odd)
            and not any(_PADDED.fullmatch(cell) or is_too_long(cell) for cell in filled)
            and not points_are_in_doubt(filled, rule)
            and not list_options(filled)
        )

    def _read(
        self,
        chunks: Iterable[Chunk],
        into: Mapping[int, GatheredNumbers | GatheredCells],
        progress: Progress,
    ) -> None:
        places = sorted(into)
        plain = {at for at in places if isinstance(into[at], GatheredNumbers)}
        tasks = (partial(self._read_chunk, chunk, places, plain) for chunk in chunks)
        for done, pieces in enumerate(side_by_side(tasks)):
            progress(done / len(self._chunks))
            for at, piece in zip(places, pieces, strict=True):
                into[at].add(piece)

    def _read_chunk(self, chunk: Chunk, places: Sequence[int], plain: set[int]) -> list[Piece]:
        missing = dict.fromkeys(plain, tuple(self._missing_seen))
        parse = partial(self._parse, chunk, na_values=missing, decimal=self._rules.decimal.mark)
        # Not as categories: pandas would take those for numbers, and merge 01 with 1.
        frame = parse(places, dtype={at: object for at in places if at not in plain})
        # pandas types each stretch of a chunk by itself, so these may mix numbers, texts and True.
        if odd := [at for at in sorted(plain) if frame[at].dtype.kind not in "fiu"]:
            frame[odd] = parse(odd, dtype=object)
        return [
            self._as_numbers(frame[at]) if at in plain else TextPiece.of(frame[at].to_numpy(object))
            for at in places
        ]

    def _parse(self, chunk: Chunk, places: Sequence[int], **options: Any) -> pd.DataFrame:
        spaces = self._dialect.separator == SPACES
        # The search for one byte is far the quicker, and settles most files.
        has_spaced_quote = chunk.holds(b'"') and chunk.holds(b' "')
        frame: pd.DataFrame = pd.read_csv(
            PieceReader(chunk.pieces),
            engine="c",
            sep=r"\s+" if spaces else self._dialect.mark,
            header=None,
            names=range(self._layout.width + self._layout.padding),
            usecols=list(places),
            index_col=False,
            quoting=csv.QUOTE_MINIMAL if self._dialect.quoting else csv.QUOTE_NONE,
            skipinitialspace=not spaces and (self._spaced or has_spaced_quote),
            skip_blank_lines=False,
            keep_default_na=False,
            **options,
        )
        return frame

    def _as_numbers(self, series: "pd.Series[Any]") -> NumberPiece | None:
        if series.dtype.kind in "fiu":
            values = series.to_numpy(float)
            return NumberPiece(values, {}, Span.of(values))
        cells = _coded(series)
        pattern = PLAIN[self._rules.decimal.mark]
        values = np.full(len(cells.texts) + 1, np.nan)
        is_stray = np.zeros(len(values), bool)
        for code, text in enumerate(cells.texts):
            if pattern.fullmatch(text.strip()):
                values[code] = float(text.replace(",", "."))
            elif self._rules.missing.among_numbers(text):
                self._missing_seen = self._missing_seen | {text}
            elif is_number(without_limit(text)):
                return None
            else:
                is_stray[code] = True
        rows = np.flatnonzero(is_stray[cells.codes]).tolist()
        values = values[cells.codes]
        return NumberPiece(values, {row: cells.text(row) for row in rows}, Span.of(values))

    def _finished(self, gathered: GatheredNumbers, place: int, name: str) -> Numbers | None:
        if not gathered.is_plain or self._may_hide_codes(gathered.span, place):
            return None
        mark, strays = self._rules.decimal.mark, gathered.strays
        numbers = finished(
            gathered.values,
            np.array(list(strays), np.intp),
            strays.__getitem__,
            self._rules.missing,
            mark if any(mark in row[place] for row in self._layout.rows) else None,
            span=gathered.span,
        )
        if strays and are_marked_as_codes(name, numbers):
            return None
        return numbers if not strays or is_number_column(numbers, strays.__getitem__) else None

    def _may_hide_codes(self, span: Span, place: int) -> bool:
        """Whether later rows may have lost last digits, or the zeros that fill up a width."""
        cells = {row[place].strip() for row in self._layout.rows}
        numbers = [cell for cell in cells if not self._rules.missing.among_numbers(cell)]
        if not all(map(str.isdigit, numbers)):
            return False
        widths = set(map(len, numbers))
        is_shorter = len(widths) == 1 and min(widths) > 2 and span.low < 10 ** (min(widths) - 1)
        return bool(is_shorter or span.high >= 10**FLOAT_DIGITS)


def _coded(series: "pd.Series[Any]") -> Coded:
    codes, texts = pd.factorize(series.to_numpy(object))
    return Coded(codes.astype(np.int32), texts.tolist())
