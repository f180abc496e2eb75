"""Joins the pieces of a column, as each chunk of a file is parsed."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints, Span
from nbcore.tables.labels import Coded


@dataclass(frozen=True)
class NumberPiece:
    values: Floats
    strays: Mapping[int, str]
    # Found while the piece is still in the processor's cache.
    span: Span


Piece = Coded | NumberPiece | None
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
        self._code_of: dict[str, int] = {}
        self._codes: list[Ints] = []

    def add(self, piece: Piece) -> None:
        if isinstance(piece, Coded):
            known = self._code_of
            self._codes.append(
                piece.recoded([known.setdefault(t, len(known)) for t in piece.texts])
            )

    def joined(self) -> Coded:
        return Coded(np.concatenate(self._codes), list(self._code_of))
