"""Parts in a zip, which is what a project's file is."""

import io
import re
import stat
import time
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO, cast

from nbcore import limits
from nbcore.files import atomic_writer, why_unread
from nbcore.messages import Refusal, quoted
from nbcore.progress import Progress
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

# Packing takes longer than reading a table, and gains little on floats. Larger parts go without.
_MOST_PACKED_TEXT, _MOST_PACKED_ARRAY = 32_000_000, 250_000
_DIRECTORY_BYTES = 400 * limits.PROJECT_PARTS
_LIMITS = (
    f"the limit of {limits.PROJECT_BYTES // 10**9} GB or {limits.PROJECT_PARTS:,} parts for a "
    "project"
)
_NO_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, OSError)


class Unreadable(Refusal):
    """Its message is whole, and says more than that the file is damaged."""


class ZipWriter(PartWriter):
    def __init__(self, archive: zipfile.ZipFile, progress: Progress) -> None:
        super().__init__()
        self._archive, self._progress = archive, progress
        self._names: Counter[PurePosixPath] = Counter()
        self._bytes = 0

    def finish(self, index: dict[str, Any]) -> None:
        index = index | {"crc32": _checksums(self._archive)}
        self._store(INDEX, as_json(index, "The project's index"))

    def _store(self, name: str, content: bytes | Array) -> str:
        count = len(self._archive.filelist)
        self._progress(count / (count + 10))  # Nobody knows beforehand how many there are.
        size = len(content) if isinstance(content, bytes) else content.nbytes
        self._bytes += size
        if self._bytes > 0.999 * limits.PROJECT_BYTES or count == limits.PROJECT_PARTS:
            raise Refusal(f"This work is past {_LIMITS}. Save the model and the report instead.")
        entry = zipfile.ZipInfo(self._unused(name), time.localtime()[:6])
        entry.external_attr = (stat.S_IFREG | 0o644) << 16
        if size <= (_MOST_PACKED_TEXT if isinstance(content, bytes) else _MOST_PACKED_ARRAY):
            self._archive.writestr(entry, _as_bytes(content), zipfile.ZIP_DEFLATED, 1)
        else:
            with self._archive.open(entry, "w") as stream:
                write_content(cast(BinaryIO, stream), content)
        return entry.filename

    def _unused(self, name: str) -> str:
        """Such as `model.json`, then `model-2.json`."""
        path = PurePosixPath(re.sub(r"[^\w./ -]", "_", name))
        self._names[path] += 1
        if (times := self._names[path]) == 1:
            return str(path)
        return self._unused(str(path.with_stem(f"{path.stem}-{times}")))


@contextmanager
def zip_writer(
    path: Path, protect: Iterable[Path | None], progress: Progress
) -> Iterator[ZipWriter]:
    with atomic_writer(path, protect) as stream, zipfile.ZipFile(stream, "w") as archive:
        yield ZipWriter(archive, progress)


class ZipReader(PartReader):
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive

    def check_data(self, index: Mapping[str, Any]) -> None:
        if index.get("crc32") != _checksums(self._archive):
            raise Refusal("its data has been changed since it was saved.")

    def read(self, name: str, most: int = limits.PROJECT_BYTES) -> bytes:
        try:
            entry = self._archive.getinfo(name)
        except KeyError:
            raise missing_part(name) from None
        check_part(name, entry.file_size, most)
        # The other methods unpack without a bound, whatever size the part claims.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal(f"its part {quoted(name)} is packed in a way that nbgui does not use.")
        try:
            with self._archive.open(entry) as stream:
                return stream.read(entry.file_size)
        except (*_NO_ZIP, ValueError):
            raise Refusal(f"its part {quoted(name)} cannot be unpacked.") from None


class _GuardedFile(io.BufferedReader):
    """zipfile reads a whole directory of entries at once, however long it is."""

    most = _DIRECTORY_BYTES

    def read(self, size: int | None = -1) -> bytes:
        if (size or 0) > self.most:
            raise _too_large(Path(self.name))
        return super().read(size)


@contextmanager
def zip_reader(path: Path) -> Iterator[ZipReader]:
    try:
        found = path.stat()
        if found.st_size > limits.PROJECT_BYTES:
            raise _too_large(path)
        if not stat.S_ISREG(found.st_mode):
            raise foreign(path)
        file = _GuardedFile(io.FileIO(path))
    except OSError as error:
        raise Unreadable(f"Could not read {quoted(path.name)}: {why_unread(path, error)}") from None
    with file:
        is_zip = file.peek(4)[:4] == b"PK\x03\x04"
        try:
            archive = zipfile.ZipFile(file)
        except _NO_ZIP:
            cut_off = Refusal("it is cut off, or its list of parts is lost.")
            raise (cut_off if is_zip else foreign(path)) from None
        file.most, entries = limits.PROJECT_BYTES, archive.infolist()
        size = sum(entry.file_size for entry in entries)
        if size > limits.PROJECT_BYTES or len(entries) > limits.PROJECT_PARTS:
            raise _too_large(path)
        if INDEX not in archive.namelist():
            raise foreign(path)
        yield ZipReader(archive)


def foreign(path: Path) -> Unreadable:
    return Unreadable(f"{quoted(path.name)} is not an nbgui project. Choose one that nbgui saved.")


def _too_large(path: Path) -> Unreadable:
    return Unreadable(f"{quoted(path.name)} is past {_LIMITS}. Choose one that nbgui saved.")


def _checksums(archive: zipfile.ZipFile) -> dict[str, int]:
    """zipfile holds each part to its own, but would take a part that was edited and zipped anew."""
    data = (x for x in archive.infolist() if x.filename.startswith("data/") and not x.is_dir())
    return {entry.filename: entry.CRC for entry in data}


def _as_bytes(content: bytes | Array) -> bytes:
    stream = io.BytesIO()
    write_content(stream, content)
    return stream.getvalue()
