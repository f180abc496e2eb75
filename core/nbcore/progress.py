"""How long work reports back. The caller cancels it by raising from the callback."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")
Progress = Callable[[float], None]
"""Called often with the share of the work that is done, from 0 to 1."""
Watch = Callable[[], None]
"""Called often by work that cannot tell how far it is."""


def unwatched(done: float) -> None:
    """The progress callback for callers who do not watch."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The callback for a part of the work that takes the whole from `start` to `end`."""
    return lambda done: progress(start + (end - start) * done)


def nth_of(progress: Progress, at: int, count: int) -> Progress:
    """The callback for one of `count` equal parts of the work."""
    return stage(progress, at / count, (at + 1) / count)


def watched(items: Collection[_Item], progress: Progress) -> Iterator[_Item]:
    """The items, with the share that is done reported before each."""
    for done, item in enumerate(items):
        progress(done / len(items))
        yield item
