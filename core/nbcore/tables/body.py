"""Parses sound rows into typed columns, with pandas' C parser."""

import csv
import io
import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from nbcore.arrays import Floats
from nbcore.progress import Progress, stage, unwatched
from nbcore.tables.column import Column, Numbers
from nbcore.tables.dialect import Dialect
from nbcore.tables.labels import Coded
from nbcore.tables.layout import Layout
from nbcore.tables.number_column import finished, is_number_column
from nbcore.tables.numbers import PLAIN, is_number
from nbcore.tables.options import SPACES
from nbcore.tables.typed import CellRules, from_cells, from_numbers

# Below this size every cell is read as text, which keeps its spelling at hand.
SMALL_BYTES = 1 << 18
_THREADS = min(os.cpu_count() or 1, 4)


@dataclass(frozen=True)
class _NumberPiece:
    values: Floats
    strays: Mapping[int, str]


_Piece = Coded | _NumberPiece | None
"""One column of one part. None: taken for plain numbers, but it is not that simple."""


class Body:
    """The rows as text. It outlives the reading, to give a number column's cells on demand."""

    def __init__(
        self, parts: Sequence[bytes], dialect: Dialect, layout: Layout, rules: CellRules
    ) -> None:
        self._parts = parts
        self._dialect = dialect
        self._layout = layout
        self._rules = rules
        later_cells = [cell for row in layout.rows[:20] for cell in row[1:]]
        self._spaced = sum(cell[:1] == " " for cell in later_cells) > len(later_cells) / 2

    def columns(
        self, names: Sequence[str], text_columns: frozenset[int], progress: Progress
    ) -> list[Column]:
        places = range(len(names))
        is_large = sum(map(len, self._parts)) > SMALL_BYTES
        plain = {at for at in places if is_large and at not in text_columns and self._is_plain(at)}
        pieces = self._read(places, plain, stage(progress, 0, 0.8))
        columns: dict[int, Column] = {}
        for at in sorted(plain):
            progress(0.8)
            if numbers := self._joined_numbers(pieces.pop(at), at):
                columns[at] = from_numbers(names[at], numbers, partial(self.cells, at), self._rules)
        if again := sorted(plain - columns.keys()):
            pieces |= self._read(again, set(), stage(progress, 0.8, 0.9))
        for at in sorted(pieces):
            check = partial(progress, 0.9 + 0.1 * at / len(names))
            cells = _joined_cells(pieces.pop(at), check)
            is_text = at in text_columns
            columns[at] = from_cells(names[at], cells, self._rules, is_text=is_text, check=check)
        return [columns[at] for at in places]

    def cells(self, place: int) -> Coded:
        return _joined_cells(self._read([place], set(), unwatched)[place], lambda: None)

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
        in_doubt = rule.comma_is_likely and not (rule.forced or rule.proven)
        return (
            len(odd) < 0.1 * len(filled)
            and not any(map(is_number, odd))
            and not (in_doubt and any("." in cell for cell in filled))
        )

    def _read(
        self, places: Sequence[int], plain: set[int], progress: Progress
    ) -> dict[int, list[_Piece]]:
        pieces: dict[int, list[_Piece]] = {at: [] for at in places}
        running: deque[Future[list[_Piece]]] = deque()
        # pandas lets go of the interpreter while it parses, so threads do work side by side.
        with ThreadPoolExecutor(_THREADS) as pool:
            for index in range(len(self._parts) + _THREADS):
                if index < len(self._parts):
                    running.append(pool.submit(self._read_part, self._parts[index], places, plain))
                if index >= _THREADS:
                    for at, piece in zip(places, running.popleft().result(), strict=True):
                        pieces[at].append(piece)
                    progress((index - _THREADS + 1) / len(self._parts))
        return pieces

    def _read_part(self, part: bytes, places: Sequence[int], plain: set[int]) -> list[_Piece]:
        words = [before + word for word in self._rules.missing.for_numbers for before in ("", " ")]
        frame = self._parse(
            part,
            places,
            dtype={at: object for at in places if at not in plain},
            na_values={at: ["", " ", *words] for at in plain},
            decimal=self._rules.decimal.mark,
        )
        return [self._numbers(frame[at]) if at in plain else _coded(frame[at]) for at in places]

    def _parse(self, part: bytes, places: Sequence[int], **options: Any) -> pd.DataFrame:
        spaces = self._dialect.separator == SPACES
        frame: pd.DataFrame = pd.read_csv(
            io.BytesIO(part),
            engine="c",
            sep=r"\s+" if spaces else self._dialect.mark,
            header=None,
            names=range(self._layout.width + self._layout.padding),
            usecols=list(places),
            index_col=False,
            quoting=csv.QUOTE_MINIMAL if self._dialect.quoting else csv.QUOTE_NONE,
            skipinitialspace=not spaces and (self._spaced or (b'"' in part and b' "' in part)),
            skip_blank_lines=False,
            keep_default_na=False,
            low_memory=False,
            **options,
        )
        return frame

    def _numbers(self, series: "pd.Series[Any]") -> _NumberPiece | None:
        if series.dtype.kind in "fiu":
            return _NumberPiece(series.to_numpy(float), {})
        cells = _coded(series)
        pattern = PLAIN[self._rules.decimal.mark]
        values = np.full(len(cells.texts) + 1, np.nan)
        is_stray = np.zeros(len(values), bool)
        for code, text in enumerate(cells.texts):
            if not isinstance(text, str):  # pandas made something else of it, such as True.
                return None
            if pattern.fullmatch(text.strip()):
                values[code] = float(text.replace(",", "."))
            elif not self._rules.missing.among_numbers(text):
                if is_number(text):
                    return None
                is_stray[code] = True
        rows = np.flatnonzero(is_stray[cells.codes]).tolist()
        return _NumberPiece(values[cells.codes], {row: cells.text(row) for row in rows})

    def _joined_numbers(self, pieces: Sequence[_Piece], place: int) -> Numbers | None:
        strays: dict[int, str] = {}
        arrays: list[Floats] = []
        offset = 0
        for piece in pieces:
            if not isinstance(piece, _NumberPiece):
                return None
            strays |= {offset + row: text for row, text in piece.strays.items()}
            arrays.append(piece.values)
            offset += len(piece.values)
        mark = self._rules.decimal.mark
        numbers = finished(
            np.concatenate(arrays),
            np.array(list(strays), np.intp),
            strays.__getitem__,
            self._rules.missing,
            mark if any(mark in row[place] for row in self._layout.rows) else None,
        )
        return numbers if not strays or is_number_column(numbers, strays.__getitem__) else None


def _coded(series: "pd.Series[Any]") -> Coded:
    codes, texts = pd.factorize(series.to_numpy(object))
    return Coded(codes.astype(np.int32), texts.tolist())


def _joined_cells(pieces: Sequence[_Piece], check: Callable[[], None]) -> Coded:
    code_of: dict[str, int] = {}
    codes = []
    for piece in pieces:
        check()
        if isinstance(piece, Coded):
            codes.append(piece.recoded([code_of.setdefault(t, len(code_of)) for t in piece.texts]))
    return Coded(np.concatenate(codes), list(code_of))
