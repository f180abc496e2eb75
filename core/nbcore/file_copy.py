"""A file's bytes in memory, which can be read again, or stored, whatever becomes of the file."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal


@dataclass(frozen=True, eq=False, repr=False)
class FileCopy:
    # Where it came from. There may be another file there by now, or none.
    path: Path
    data: bytes
    # That of the system it was copied on, so that it reads alike on any other.
    code_page: str

    @property
    def name(self) -> str:
        return self.path.name

    def open(self, mode: Literal["rb"]) -> BinaryIO:
        return io.BytesIO(self.data)


File = Path | FileCopy


def size_of(file: File) -> int:
    return file.stat().st_size if isinstance(file, Path) else len(file.data)
