"""Work on a few threads. It pays where numpy or pandas lets go of the interpreter."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_Result = TypeVar("_Result")
_THREADS = min(os.cpu_count() or 1, 4)
# No more tasks than this wait at a time, which bounds the memory.
_TASKS_AHEAD = 4 * _THREADS


def side_by_side(tasks: Iterable[Callable[[], _Result]]) -> Iterator[_Result]:
    """The tasks' results, in order. Tasks that have not begun are dropped if the caller stops."""
    running: deque[Future[_Result]] = deque()
    pool = ThreadPoolExecutor(_THREADS)
    try:
        for task in tasks:
            running.append(pool.submit(task))
            while running and (running[0].done() or len(running) > _TASKS_AHEAD):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
