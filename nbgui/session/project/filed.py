"""The file that a window's work was last saved in, or opened from. This imports nothing slow."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from nbcore.files import Stamp
from nbcore.messages import Refusal, quoted
from nbcore.tables.typed_text import plate_of
from nbgui.session.session import Session

ENDING = ".nbgui"
_LETTERS_COMPARED = 1_000_000


def check_ending(path: Path) -> None:
    if path.suffix.lower() != ENDING:
        raise Refusal(f"{quoted(path.name)} cannot be a project. End its name in {ENDING}.")


class Holding(NamedTuple):
    """Tells a table's source from another's: a file by its path, whatever has changed in it."""

    name: str
    key: str

    @classmethod
    def of(cls, session: Session) -> "Holding | None":
        if (now := session.analysis) is None:
            return None
        if path := now.moved_from or now.table.reading.path:
            return cls(path.name, str(path))
        if plate := plate_of(now.table.reading.pasted):
            return cls(plate.name, plate.key)
        pasted = now.table.reading.pasted or ""
        digest = zlib.crc32(pasted[:_LETTERS_COMPARED].encode(errors="replace"))
        return cls(now.table.name, f"{now.table.name} {len(pasted)} {digest}")

    def is_in(self, session: Session) -> bool:
        """A typed table is the same one under another name."""
        return (now := self.of(session)) is not None and now.key == self.key


@dataclass(frozen=True)
class Filed:
    path: Path
    stamp: Stamp | None
    table: Holding | None

    @classmethod
    def of(cls, path: Path, stamp: Stamp | None, session: Session) -> Self:
        return cls(path, stamp, Holding.of(session))
