"""Joins the pieces of a column, as each chunk of a file is parsed."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nbcore.arrays import Floats, Ints, Span
from nbcore.tables.labels import Coded

_GLANCE = 2_000


@dataclass(frozen=True)
class NumberPiece:
    values: Floats
    strays: Mapping[int, str]
    # Found while the piece is still in the processor's cache.
    span: Span


@dataclass(frozen=True)
class TextPiece:
    """Row `i` holds `texts[codes[i]]`. A text may be listed more than once."""

    codes: Ints
    texts: NDArray[np.object_]

    @classmethod
    def of(cls, cells: NDArray[np.object_]) -> "TextPiece":
        # Texts that seldom repeat are matched up once only, when the pieces are joined.
        if len(set(cells[:_GLANCE])) == _GLANCE:
            return cls(np.arange(len(cells), dtype=np.int32), cells)
        codes, texts = pd.factorize(cells)
        return cls(codes.astype(np.int32), texts)


Piece = TextPiece | NumberPiece | None
"""One column of one chunk. None: taken for plain numbers, but it is not that simple."""


class GatheredNumbers:
    """Fills one array as the pieces arrive, so that they need not all be held at once."""

    def __init__(self, room: Floats) -> None:
        """`room` holds the rows that are expected. More may come."""
        self._room = room
        self.values = self._room[:0]
        self.strays: dict[int, str] = {}
        self.is_plain, self.span = True, Span()

    def add(self, piece: Piece) -> None:
        if not isinstance(piece, NumberPiece):
            self.is_plain = False
            return
        self.span = self.span.joined(piece.span)
        start = len(self.values)
        end = start + len(piece.values)
        if end > len(self._room):
            self._room = np.empty(2 * end)
            self._room[:start] = self.values
        self.values = self._room[:end]
        self.values[start:] = piece.values
        self.strays |= {start + row: text for row, text in piece.strays.items()}


class GatheredCells:
    def __init__(self) -> None:
        self._pieces: list[TextPiece] = []

    def add(self, piece: Piece) -> None:
        if isinstance(piece, TextPiece):
            self._pieces.append(piece)

    def joined(self) -> Coded:
        ends = np.cumsum([len(piece.texts) for piece in self._pieces])
        places, texts = pd.factorize(np.concatenate([piece.texts for piece in self._pieces]))
        parts = zip(self._pieces, np.split(places.astype(np.int32), ends), strict=False)
        return Coded(np.concatenate([own[piece.codes] for piece, own in parts]), texts.tolist())
