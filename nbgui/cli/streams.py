"""Standard output and error, wherever they lead: a console, a file, a closed pipe or nowhere."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from nbcore.messages import Refusal

# Windows reports a pipe with no reader as an invalid argument.
_READER_GONE = (errno.EPIPE, errno.EINVAL)


@contextmanager
def standard_streams() -> Iterator[None]:
    """Inside, what is redirected is UTF-8. After it, nothing is left that could fail at exit."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write its ANSI code page, which lacks Σ and most of the world's letters.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")
    try:
        yield
    finally:
        with suppress(Refusal):
            say("", end="")  # argparse prints its help by itself.


def say(text: str, end: str = "\n") -> None:
    """To standard output. A reader that has had enough, as `| head` has, is no failure."""
    try:
        _write(sys.stdout, text + end)
    except OSError as error:
        if error.errno not in _READER_GONE:
            raise Refusal(
                f"The output could not be written: {error.strerror or error}. Send it elsewhere."
            ) from None


def remark(text: str, end: str = "\n") -> None:
    """To standard error. If that fails, there is nowhere left to say so."""
    with suppress(OSError):
        _write(sys.stderr, text + end)


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:  # A program with no console has no streams.
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        # What is still buffered would fail again as Python exits.
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        raise
