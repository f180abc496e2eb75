"""Runs long work off the GUI thread, and hands the outcome back on it.

There are two lanes, each one thread. WORK takes what the user asked for and waits on, with its
progress and Cancel in the status bar. VIEWS takes what a view needs to show itself, so that a
plot never queues behind a training run.
"""

import gc
import queue
import sys
import threading
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Literal, TypeVar

import shiboken6
from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal

from nbcore.messages import Refusal
from nbcore.progress import Progress

_Value = TypeVar("_Value")
LaneName = Literal["work", "views"]
LANES: tuple[LaneName, ...] = ("work", "views")
_REPORT_SECONDS = 0.03


class Cancelled(BaseException):
    """Raised inside a task by its progress callback. Not an Exception, so none can swallow it."""


@dataclass(eq=False)
class _Task:
    job: "Job"
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    refused: Callable[[Refusal], object] | None
    label: str
    cancelled: threading.Event = field(default_factory=threading.Event)


class Lane(QObject):
    """One worker thread. `changed` says that `label` or `done` may be new."""

    changed = Signal()
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self.done = 0.0
        self._pending: list[_Task] = []
        self._queue: queue.Queue[_Task] = queue.Queue()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        threading.Thread(target=self._serve, daemon=True).start()

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    @property
    def label(self) -> str:
        """What the user is waiting for, if anything."""
        return next((task.label for task in self._pending if task.label), "")

    def cancel_all(self) -> None:
        for task in list(self._pending):
            task.job.cancel()

    def wait(self, seconds: float) -> bool:
        """Block until the thread is idle, and say whether it got there in time."""
        deadline = time.monotonic() + seconds
        while self._queue.unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.005)
        return not self._queue.unfinished_tasks

    def add(self, task: _Task) -> None:
        self._pending.append(task)
        self._queue.put(task)
        self.changed.emit()

    def drop(self, task: _Task) -> None:
        task.cancelled.set()
        if task in self._pending:
            self._pending.remove(task)
            self.done = 0.0
            self.changed.emit()

    def _serve(self) -> None:
        while True:
            self._run(self._queue.get())
            self._queue.task_done()

    def _run(self, task: _Task) -> None:
        last_report = 0.0

        def progress(done: float) -> None:
            nonlocal last_report
            if task.cancelled.is_set():
                raise Cancelled
            if task.label and time.monotonic() > last_report + _REPORT_SECONDS:
                last_report = time.monotonic()
                self._posted.emit(partial(self._report, task, done))

        outcome: Any = None
        failure: BaseException | None = None
        try:
            progress(0)
            outcome = task.work(progress)
        except MemoryError:
            failure = Refusal("There is not enough memory for that. Use fewer rows or columns.")
        except BaseException as error:  # Raised again on the GUI thread.
            failure = error
        self._posted.emit(partial(self._finish, task, outcome, failure))

    def _call(self, function: Callable[[], None]) -> None:
        function()

    def _report(self, task: _Task, done: float) -> None:
        if not task.cancelled.is_set():
            self.done = done
            self.changed.emit()

    def _finish(self, task: _Task, outcome: Any, failure: BaseException | None) -> None:
        stale = task.cancelled.is_set() or not shiboken6.isValid(task.job)
        self.drop(task)
        if stale:
            return
        task.job.ended.emit()
        if failure is None:
            task.done(outcome)
        elif isinstance(failure, Refusal) and task.refused:
            task.refused(failure)
        else:
            raise failure


@cache
def lane(name: LaneName) -> Lane:
    return Lane()


class Job(QObject):
    """One sort of work for one owner. Starting it again drops the earlier run's outcome."""

    # However it ended: done, refused, failed or cancelled.
    ended = Signal()

    def __init__(self, owner: QObject, lane_name: LaneName = "work") -> None:
        super().__init__(owner)
        self._lane = lane(lane_name)
        self._task: Callable[[], _Task | None] = lambda: None

    @property
    def running(self) -> bool:
        task = self._task()
        return task is not None and not task.cancelled.is_set()

    def start(
        self,
        work: Callable[[Progress], _Value],
        done: Callable[[_Value], object],
        refused: Callable[[Refusal], object] | None = None,
        label: str = "",
    ) -> None:
        """`work` runs on the lane's thread, and must not touch any Qt object.

        It calls its argument with the share that is done, which is also how it gets cancelled.
        Work with a `label` shows in the status bar.
        """
        if earlier := self._task():
            self._lane.drop(earlier)
        task = _Task(self, work, done, refused, label)
        # Weakly, so that a finished task's data does not outlive it.
        self._task = weakref.ref(task)
        self._lane.add(task)

    def cancel(self) -> None:
        running, task = self.running, self._task()
        if task is not None:
            self._lane.drop(task)
        if running and shiboken6.isValid(self):
            self.ended.emit()


def share_the_interpreter(owner: QObject) -> None:
    """Settings that keep the window safe and lively while a worker runs Python code."""
    # Each of Qt's many calls into Python waits this long for a busy worker: 5 ms by default.
    sys.setswitchinterval(0.0002)
    # A collection on a worker's thread would destroy Qt objects there, which crashes.
    gc.disable()
    timer = QTimer(owner)
    timer.timeout.connect(_collect)
    timer.start(500)


def _collect() -> None:
    young, middle, old = gc.get_count()
    # A full collection takes tens of milliseconds, so it waits for a quiet moment.
    if old > 3 and not lane("work").busy:
        gc.collect()
    elif young > 700:
        gc.collect(int(middle > 3))
