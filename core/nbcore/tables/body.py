"""Parses sound rows into typed columns, with pandas' C parser."""

import csv
import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd

from nbcore.progress import Progress, stage, unwatched
from nbcore.tables.column import Column, Numbers
from nbcore.tables.dialect import Dialect
from nbcore.tables.gathering import GatheredCells, GatheredNumbers, NumberPiece, Piece
from nbcore.tables.labels import Coded
from nbcore.tables.layout import Layout
from nbcore.tables.number_column import are_tame, finished, is_number_column, points_are_in_doubt
from nbcore.tables.numbers import PLAIN, is_number
from nbcore.tables.options import SPACES
from nbcore.tables.parts import Part, PieceReader
from nbcore.tables.records import Scan
from nbcore.tables.source import Source
from nbcore.tables.typed import CellRules, from_cells, from_numbers

# Below this size every cell is read as text, which keeps its spelling at hand.
SMALL_BYTES = 1 << 18
_THREADS = min(os.cpu_count() or 1, 4)
_PARTS_AHEAD = 4 * _THREADS


class Body:
    """The rows as text. It outlives the reading, to give a number column's cells on demand."""

    def __init__(
        self, scan: Scan, dialect: Dialect, layout: Layout, rules: CellRules, source: Source
    ) -> None:
        """Runs the `scan`, and parses each part that it finds."""
        self._parts, self._dialect, self._layout, self._rules = scan.parts, dialect, layout, rules
        self._text_columns = source.text_columns
        later_cells = [cell for row in layout.rows[:20] for cell in row[1:]]
        self._spaced = sum(cell[:1] == " " for cell in later_cells) > len(later_cells) / 2
        # pandas is told only the missing words that have turned up: “-” alone slows it by a fifth.
        first_cells = {cell for row in layout.rows for cell in row[:200]}
        self._missing_seen = {"", *filter(rules.missing.among_numbers, first_cells)}
        parts = iter(scan)
        first = list(islice(parts, 1))
        is_large = sum(map(len, first)) > SMALL_BYTES
        rows = int(1.05 * source.size * first[0].lines / len(first[0])) if is_large else 0
        plain = [
            at
            for at in range(layout.width)
            if is_large and at not in source.text_columns and self._is_plain(at)
        ]
        rooms = np.empty((len(plain), rows))  # One array, for the sake of large pages.
        self._numbers = dict(zip(plain, map(GatheredNumbers, rooms), strict=True))
        self._texts = {at: GatheredCells() for at in range(layout.width) if at not in self._numbers}
        if is_large:
            _keep_buffers_warm()
        self._read(chain(first, parts), {**self._numbers, **self._texts}, unwatched)

    def columns(self, names: Sequence[str], progress: Progress) -> list[Column]:
        """To be called once."""
        numbers, texts = self._numbers, self._texts
        self._numbers, self._texts = {}, {}
        columns: dict[int, Column] = {}
        for at, gathered in numbers.items():
            progress(0)
            if found := self._finished(gathered, at):
                columns[at] = from_numbers(names[at], found, partial(self.cells, at), self._rules)
        if again := {at: GatheredCells() for at in sorted(numbers.keys() - columns.keys())}:
            self._read(self._parts, again, stage(progress, 0, 0.5))
        texts |= again
        for at in sorted(texts):
            check = partial(progress, 0.5 + 0.5 * at / len(names))
            check()
            cells, is_text = texts.pop(at).joined(), at in self._text_columns
            columns[at] = from_cells(names[at], cells, self._rules, is_text=is_text, check=check)
        return [columns[at] for at in range(len(names))]

    def cells(self, place: int) -> Coded:
        gathered = GatheredCells()
        self._read(self._parts, {place: gathered}, unwatched)
        return gathered.joined()

    def rows(self) -> Iterator[Sequence[str]]:
        """Every row's cells as they were typed, a part at a time."""
        for part in self._parts:
            frame = self._parse(part, range(self._layout.width), dtype=object, na_filter=False)
            yield from frame.to_numpy().tolist()

    def _is_plain(self, place: int) -> bool:
        """Whether the first rows hold numbers that pandas can read by itself, beyond doubt."""
        rule = self._rules.decimal
        cells = [row[place].strip() for row in self._layout.rows]
        filled = [cell for cell in cells if not self._rules.missing.among_numbers(cell)]
        odd = [cell for cell in filled if not PLAIN[rule.mark].fullmatch(cell)]
        return (
            len(odd) < 0.1 * len(filled)
            and not any(map(is_number, odd))
            and not points_are_in_doubt(filled, rule)
        )

    def _read(
        self,
        parts: Iterable[Part],
        into: Mapping[int, GatheredNumbers | GatheredCells],
        progress: Progress,
    ) -> None:
        places = sorted(into)
        plain = {at for at in places if isinstance(into[at], GatheredNumbers)}
        running: deque[Future[list[Piece]]] = deque()

        def gather() -> None:
            for at, piece in zip(places, running.popleft().result(), strict=True):
                into[at].add(piece)

        # pandas lets go of the interpreter while it parses, so threads do work side by side.
        pool = ThreadPoolExecutor(_THREADS)
        try:
            for done, part in enumerate(parts):
                progress(done / len(self._parts))
                running.append(pool.submit(self._read_part, part, places, plain))
                while running and (running[0].done() or len(running) > _PARTS_AHEAD):
                    gather()
            while running:
                progress(1)
                gather()
        finally:
            pool.shutdown(cancel_futures=True)

    def _read_part(self, part: Part, places: Sequence[int], plain: set[int]) -> list[Piece]:
        frame = self._parse(
            part,
            places,
            # Not as categories: pandas would take those for numbers, and merge 01 with 1.
            dtype={at: object for at in places if at not in plain},
            na_values=dict.fromkeys(plain, tuple(self._missing_seen)),
            decimal=self._rules.decimal.mark,
        )
        return [self._as_numbers(frame[at]) if at in plain else _coded(frame[at]) for at in places]

    def _parse(self, part: Part, places: Sequence[int], **options: Any) -> pd.DataFrame:
        spaces = self._dialect.separator == SPACES
        # The search for one byte is far the quicker, and settles most files.
        has_spaced_quote = part.holds(b'"') and part.holds(b' "')
        frame: pd.DataFrame = pd.read_csv(
            PieceReader(part.pieces),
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
            low_memory=False,
            **options,
        )
        return frame

    def _as_numbers(self, series: "pd.Series[Any]") -> NumberPiece | None:
        if series.dtype.kind in "fiu":
            values = series.to_numpy(float)
            return NumberPiece(values, {}, are_tame(values))
        cells = _coded(series)
        pattern = PLAIN[self._rules.decimal.mark]
        values = np.full(len(cells.texts) + 1, np.nan)
        is_stray = np.zeros(len(values), bool)
        for code, text in enumerate(cells.texts):
            if not isinstance(text, str):  # pandas made something else of it, such as True.
                return None
            if pattern.fullmatch(text.strip()):
                values[code] = float(text.replace(",", "."))
            elif self._rules.missing.among_numbers(text):
                self._missing_seen = self._missing_seen | {text}
            elif is_number(text):
                return None
            else:
                is_stray[code] = True
        rows = np.flatnonzero(is_stray[cells.codes]).tolist()
        return NumberPiece(values[cells.codes], {row: cells.text(row) for row in rows})

    def _finished(self, gathered: GatheredNumbers, place: int) -> Numbers | None:
        if not gathered.is_plain:
            return None
        mark, strays = self._rules.decimal.mark, gathered.strays
        numbers = finished(
            gathered.values,
            np.array(list(strays), np.intp),
            strays.__getitem__,
            self._rules.missing,
            mark if any(mark in row[place] for row in self._layout.rows) else None,
            known_tame=gathered.is_tame,
        )
        return numbers if not strays or is_number_column(numbers, strays.__getitem__) else None


@cache
def _keep_buffers_warm() -> None:
    """Spares most page faults on Linux, and does nothing elsewhere.

    glibc hands large freed blocks back to the system, so pandas' buffers would be paged in anew
    for each part. Freeing one larger block raises its idea of large (see mallopt(3)). Only once:
    a second such block would come from the heap, and stay in memory.
    """
    bytes(31 << 20)


def _coded(series: "pd.Series[Any]") -> Coded:
    codes, texts = pd.factorize(series.to_numpy(object))
    return Coded(codes.astype(np.int32), texts.tolist())
