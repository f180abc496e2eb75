"""How soon the GUI thread gets the interpreter back from a busy worker.

Each of Qt's many calls into Python waits for one switch interval, which is 5 ms by default.
"""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def switch_interval(platform: str = sys.platform) -> float:
    """In seconds. On Windows, Python cuts a wait to whole milliseconds, and spins on one of 0."""
    return 0.001 if platform == "win32" else 0.0002


@contextmanager
def fine_clock() -> Iterator[None]:
    """Windows stretches a wait to its clock's next tick, of 15.6 ms unless it is asked for less.

    A fast clock costs battery, so it is asked for only while a worker runs.
    """
    if sys.platform == "win32":
        ctypes.windll.winmm.timeBeginPeriod(1)
    try:
        yield
    finally:
        if sys.platform == "win32":
            ctypes.windll.winmm.timeEndPeriod(1)
