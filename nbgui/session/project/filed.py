"""The file that a window's work was last saved in, or opened from. This imports nothing slow."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from nbcore.files import Stamp
from nbgui.session.session import Session

ENDING = ".nbgui"


class Holding(NamedTuple):
    """Tells one table from another, whatever has changed in its file."""

    name: str
    key: str

    @classmethod
    def of(cls, session: Session) -> "Holding | None":
        if session.analysis is None:
            return None
        table = session.analysis.table
        return cls(table.name, str(table.reading.path or len(table.reading.pasted or "")))


@dataclass(frozen=True)
class Filed:
    path: Path
    stamp: Stamp | None
    table: Holding | None

    @classmethod
    def of(cls, path: Path, stamp: Stamp | None, session: Session) -> Self:
        return cls(path, stamp, Holding.of(session))
