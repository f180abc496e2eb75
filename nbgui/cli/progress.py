"""A line of progress for long work, where a person is watching the terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from nbcore.progress import Progress, unwatched
from nbgui.cli.streams import remark

# In seconds: quicker work shows nothing.
_PATIENCE = 0.5
_BAR = 20


@contextmanager
def progress_line(doing: str) -> Iterator[Progress]:
    """It goes to standard error, and is wiped when the work ends in any way."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield unwatched
        return
    due, shown, most = time.monotonic() + _PATIENCE, "", 0.0

    def show(done: float) -> None:
        nonlocal shown, most
        most = max(most, min(done, 1))
        line = f"{doing} [{'#' * int(most * _BAR):<{_BAR}}] {int(100 * most):3}%"
        if line != shown and time.monotonic() >= due:
            remark(f"\r{line}", end="")
            shown = line

    try:
        yield show
    finally:
        if shown:
            remark(f"\r{' ' * len(shown)}\r", end="")
