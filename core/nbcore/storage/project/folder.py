"""Parts as files in a folder, for work that is kept as it changes: only new parts are written."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from nbcore import limits
from nbcore.files import atomic_writer, stamp_of
from nbcore.progress import Progress, unwatched
from nbcore.storage.json_file import as_json
from nbcore.storage.project import INDEX
from nbcore.storage.project.parts import (
    Array,
    PartReader,
    PartWriter,
    check_part,
    missing_part,
    write_content,
)

_PRIVATE = 0o600
_ENDING = ".kept"


class FolderWriter(PartWriter):
    """The index is replaced last, so the folder holds one whole state at every moment."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder, self._numbers = folder, count(1)
        self._progress: Progress = unwatched

    def begin(self, progress: Progress) -> None:
        self._progress, self._used = progress, set()
        with suppress(OSError):  # The writing will say what is wrong.
            self._folder.mkdir(mode=0o700, exist_ok=True)
        # Something may have cleaned the folder.
        written = self._written.items()
        self._written = {key: each for key, each in written if stamp_of(self._folder / each[1])}

    def finish(self, index: object) -> None:
        self._write(INDEX, as_json(index, "The project's index"))
        self._keep_only(self._used)
        self._progress = unwatched  # It holds its task, and that the whole session.

    def clear(self) -> None:
        self._remove(INDEX)
        self._keep_only(set())

    def _keep_only(self, names: set[str]) -> None:
        for key, (_, name) in list(self._written.items()):
            if name not in names:
                del self._written[key]
                self._remove(name)

    def _remove(self, name: str) -> None:
        with suppress(OSError):
            (self._folder / name).unlink()

    def _store(self, name: str, content: bytes | Array) -> str:
        self._progress(0)
        return self._write(f"{next(self._numbers)}{_ENDING}", content)

    def _write(self, name: str, content: bytes | Array) -> str:
        with atomic_writer(self._folder / name, mode=_PRIVATE) as stream:
            write_content(stream, content)
        return name


class FolderReader(PartReader):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, name: str, most: int = limits.PROJECT_BYTES) -> bytes:
        path = self._folder / Path(name).name
        try:
            check_part(name, path.stat().st_size, most)
            return path.read_bytes()
        except OSError:
            raise missing_part(name) from None
