"""Work on a few threads. It pays where numpy or pandas lets go of the interpreter."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager
from functools import cache, partial
from typing import Any, TypeVar

from nbcore.progress import Progress

_Result = TypeVar("_Result")
_THREADS = min(os.cpu_count() or 1, 4)
# No more tasks than this wait at a time, which bounds the memory.
_TASKS_AHEAD = 4 * _THREADS
_POLL_SECONDS = 0.02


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


class _Dropped(Exception):
    """Ends a task whose result nobody waits for any more."""


def watched_side_by_side(
    tasks: Sequence[Callable[[Progress], _Result]], progress: Progress
) -> list[_Result]:
    """For long tasks. Only the caller's thread calls `progress`, and all stop if that raises."""
    shares, is_dropped = [0.0] * len(tasks), False

    def report(at: int, done: float) -> None:
        if is_dropped:
            raise _Dropped
        shares[at] = done

    pool = ThreadPoolExecutor(_THREADS)
    try:
        running = [pool.submit(task, partial(report, at)) for at, task in enumerate(tasks)]
        for at, each in enumerate(running):
            while not wait([each], _POLL_SECONDS).done:
                progress(sum(shares) / len(tasks))
            each.result()  # A failure ends the others.
            shares[at] = 1
        return [each.result() for each in running]
    finally:
        is_dropped = True
        pool.shutdown(cancel_futures=True)


def one_thread_a_product() -> AbstractContextManager[object]:
    """Holds BLAS to one thread. On small matrices, more only burn the other cores."""
    limit: AbstractContextManager[object] = _libraries().limit(limits=1, user_api="blas")
    return limit


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
