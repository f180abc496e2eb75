"""A file's bytes in memory, which can be read again, or stored, whatever becomes of the file."""

import io
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal

_BLOCK_BYTES = 1 << 20


@dataclass(frozen=True, eq=False, repr=False)
class FileCopy:
    # Where it came from. There may be another file there by now, or none.
    path: Path
    data: bytes
    # That of the system it was copied on, so that it reads alike on any other.
    code_page: str
    # Whether it came in a project. Until Reload, it then stands in for the file.
    is_stored: bool = False

    @property
    def name(self) -> str:
        return self.path.name

    def open(self, mode: Literal["rb"]) -> BinaryIO:
        return io.BytesIO(self.data)

    def is_behind(self) -> bool:
        """Whether its file is still there, and holds something else by now."""
        with suppress(OSError):
            if self.path.is_file():
                with self.path.open("rb") as file, self.open("rb") as own:
                    # Block by block, or the comparing would hold up every other thread.
                    while (block := own.read(_BLOCK_BYTES)) == file.read(_BLOCK_BYTES):
                        if not block:
                            return False
                return True
        return False


File = Path | FileCopy


def size_of(file: File) -> int:
    return file.stat().st_size if isinstance(file, Path) else len(file.data)
