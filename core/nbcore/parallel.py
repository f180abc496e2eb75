"""Work on a few threads. It pays where numpy or pandas lets go of the interpreter."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache, partial
from threading import Lock
from typing import Any, TypeVar

from nbcore.progress import Progress

_Result = TypeVar("_Result")
THREADS = min(os.cpu_count() or 1, 4)
# No more tasks than this wait at a time, which bounds the memory.
_TASKS_AHEAD = 4 * THREADS
_POLL_SECONDS = 0.02


def side_by_side(tasks: Iterable[Callable[[], _Result]]) -> Iterator[_Result]:
    """The tasks' results, in order. Tasks that have not begun are dropped if the caller stops."""
    running: deque[Future[_Result]] = deque()
    pool = ThreadPoolExecutor(THREADS)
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

    pool = ThreadPoolExecutor(THREADS)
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


class _OneThread:
    """Holds BLAS to one thread. On small matrices, more only burn the other cores.

    The limit is the whole process's, so the last of its users to leave lifts it.
    """

    def __init__(self) -> None:
        self._lock, self._users = Lock(), 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limit = _libraries().limit(limits=1, user_api="blas")
            self._users += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()


ONE_BLAS_THREAD = _OneThread()


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
