"""Saving a file so that a failure at any moment leaves the old one whole."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nbcore.messages import Refusal, quoted


@contextmanager
def atomic_writer(path: Path, protect: Iterable[Path | None] = ()) -> Iterator[BinaryIO]:
    """A stream whose content replaces `path` once the block ends well.

    `protect` names the user's input files, which are never written over.
    """
    target = Path(os.path.realpath(path))  # A link stays a link.
    draft = target.parent / f".{os.urandom(8).hex()}.part"
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise Refusal(f"{quoted(path.name)} is not an ordinary file. Choose another name.")
        if path.exists() and any(p and p.exists() and path.samefile(p) for p in protect):
            raise Refusal(
                f"{quoted(path.name)} is an input of this work, and is never written over. "
                "Choose another name."
            )
        with draft.open("xb") as stream:
            with suppress(OSError):  # There may be no earlier file, or no modes on this disk.
                draft.chmod(target.stat().st_mode | stat.S_IWUSR)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise Refusal(
            f"{quoted(path.name)} could not be saved in {path.parent}: "
            f"{error.strerror or error}. Choose another place."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
