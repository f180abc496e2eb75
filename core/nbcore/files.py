"""Saving a file so that a failure at any moment leaves the old one whole."""

import os
import re
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO, NamedTuple

from nbcore import held_files
from nbcore.messages import Refusal, quoted

_DRAFT = re.compile(r"\.[0-9a-f]{16}\.part")
# A draft that has not grown for this long is one whose program was killed.
_ABANDONED_SECONDS = 3600
# In seconds. A virus scanner or a folder's synchroniser holds a new file for a moment.
_PAUSES = (0.01, 0.04, 0.15, 0.3)
_HELD = "open in another program, such as Excel. Close it there and try again"
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_BLOCK_BYTES = 1 << 20
_OPEN_FILES = Path("/proc/self/fd")


class Stamp(NamedTuple):
    """It changes whenever a file is written."""

    modified: int
    size: int
    inode: int


def stamp_of(path: Path) -> Stamp | None:
    """None, if there is no such file."""
    try:
        found = path.stat()
    except OSError:
        return None
    return Stamp(found.st_mtime_ns, found.st_size, found.st_ino)


def as_file_name(name: str) -> str:
    """Without the characters that some system forbids. It may be empty.

    >>> as_file_name("Rain: yes/no?")
    'Rain_ yes_no_'
    """
    return _NOT_IN_FILE_NAMES.sub("_", name).strip(". ")


def why_unread(path: Path | None, error: OSError) -> str:
    """The cause and the cure, in words that follow a colon."""
    if held_files.is_cause(path, error):
        return f"it is {_HELD}."
    return f"{error.strerror or error}. Check that {path} is there and may be read."


def read_at_most(stream: BufferedIOBase, most: int) -> bytes:
    """In blocks. One `read(most)` claims all that memory first, which Windows really sets aside."""
    blocks = []
    while most > 0 and (block := stream.read(min(most, _BLOCK_BYTES))):
        blocks.append(block)
        most -= len(block)
    return b"".join(blocks)


def check_replaceable(path: Path, protect: Iterable[Path | None] = ()) -> None:
    """`protect` names the user's input files, which are never written over."""
    try:
        found = path.stat()
    except OSError:
        return  # There is nothing to lose, and the writing will say what is wrong.
    name = quoted(path.name)
    if not stat.S_ISREG(found.st_mode):
        raise Refusal(f"{name} is not an ordinary file. Choose another name.")
    if any(each and stamp_of(each) and path.samefile(each) for each in protect):
        raise Refusal(
            f"{name} is an input of this work, and is never written over. Choose another name."
        )
    # A rename asks only the folder's leave, and the system's administrator may write anything.
    if not (found.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise Refusal(f"{name} is read-only. Choose another name, or allow it to be written.")
    for pause in _PAUSES:
        if not held_files.is_held(path):
            return
        time.sleep(pause)
    raise _held(path)


@contextmanager
def atomic_writer(
    path: Path, protect: Iterable[Path | None] = (), mode: int = 0o666
) -> Iterator[BinaryIO]:
    """A stream whose content replaces `path` once the block ends well. `mode` is for a new file."""
    check_replaceable(path, protect)
    target = Path(os.path.realpath(path))  # A link stays a link.
    draft = target.parent / f".{os.urandom(8).hex()}.part"
    try:
        with _drafted(draft, mode) as stream:
            with suppress(OSError, AttributeError):  # No earlier file, or no modes on this system.
                os.fchmod(stream.fileno(), target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _replace(draft, target)
    except OSError as error:
        if held_files.is_cause(target, error):
            raise _held(path) from error
        raise Refusal(
            f"{quoted(path.name)} could not be saved in {path.parent}: "
            f"{error.strerror or error}. Choose another place."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
    _remove_abandoned_drafts(target.parent)


def _replace(draft: Path, target: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _held(path: Path) -> Refusal:
    return Refusal(f"{quoted(path.name)} is {_HELD}, or choose another name.")


@contextmanager
def _drafted(draft: Path, mode: int) -> Iterator[BinaryIO]:
    """Where the system allows, a draft has no name until it is whole, so a kill leaves none."""
    if (nameless := _nameless_file(draft.parent, mode)) is None:
        with open(draft, "xb", opener=lambda name, how: os.open(name, how, mode)) as stream:
            yield stream
        return
    with os.fdopen(nameless, "wb") as stream:
        yield stream
        # Only when it is given a folder's descriptor does os.link follow the link to the file.
        folder = os.open(_OPEN_FILES, os.O_RDONLY)
        try:
            os.link(str(nameless), draft, src_dir_fd=folder)
        finally:
            os.close(folder)


def _nameless_file(folder: Path, mode: int) -> int | None:
    if (nameless := getattr(os, "O_TMPFILE", None)) and _OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.open(folder, nameless | os.O_WRONLY, mode)
    return None


def _remove_abandoned_drafts(folder: Path) -> None:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                is_draft = _DRAFT.fullmatch(entry.name)
                if is_draft and entry.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                    Path(entry).unlink()
