import threading
from functools import partial

import pytest

from nbcore.parallel import watched_side_by_side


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
