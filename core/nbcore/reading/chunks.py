"""A file's sound rows in memory, in chunks that can be parsed one by one."""

import io
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Chunk:
    """Each piece holds whole rows of UTF-8. They are never joined, which spares a copy."""

    pieces: tuple[bytes, ...]

    def __len__(self) -> int:
        return sum(map(len, self.pieces))

    def holds(self, text: bytes) -> bool:
        return any(text in piece for piece in self.pieces)


class PieceReader(io.RawIOBase):
    """Pieces as one file."""

    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._later, self._piece = iter(pieces), io.BytesIO()

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        if size <= 0:
            return self._piece.read() + b"".join(self._later) if size else b""
        while not (given := self._piece.read(size)):
            if (piece := next(self._later, None)) is None:
                break
            self._piece = io.BytesIO(piece)
        return given
