import threading
from functools import partial

import numpy  # noqa: F401 (it loads BLAS)
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from nbcore.parallel import ONE_BLAS_THREAD, watched_side_by_side


def endless(progress):
    while True:
        progress(0.5)
        threading.Event().wait(0.001)


def test_results_keep_their_order():
    tasks = [partial(lambda n, progress: n * n, n) for n in range(9)]
    assert watched_side_by_side(tasks, lambda done: None) == [n * n for n in range(9)]


def test_cancelling_on_the_callers_thread_ends_every_task():
    before, callers = threading.active_count(), []

    def cancel(done):
        callers.append(threading.current_thread())
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        watched_side_by_side([endless] * 6, cancel)
    assert callers == [threading.current_thread()] and threading.active_count() <= before


def test_a_failure_ends_the_other_tasks():
    with pytest.raises(ZeroDivisionError):
        watched_side_by_side([lambda progress: 1 / 0, endless, endless], lambda done: None)


def test_overlapping_limits_on_threads_are_lifted_by_the_last_to_leave():
    def threads():
        return max(x["num_threads"] for x in threadpool_info() if x["user_api"] == "blas")

    with threadpool_limits(2, "blas"):
        before = threads()
        with ONE_BLAS_THREAD:
            with ONE_BLAS_THREAD:
                pass
            inside = min(x["num_threads"] for x in threadpool_info() if x["user_api"] == "blas")
        assert (inside, threads()) == (1, before)
