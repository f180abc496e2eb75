"""Runs long work off the GUI thread, and hands the outcome back on it.

Work of one lane is done in turn, and no lane waits for another. The foot names what is in
"saves", "opens" and "work", with its progress and Cancel. "views" takes what a view needs to show
itself, "recovery" the keeping of the session, and "rivals" the testing of other models.
"""

import gc
import queue
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

import shiboken6
from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal

from nbcore.messages import Refusal
from nbcore.progress import Progress
from nbgui.switching import fine_clock, switch_interval

_Value = TypeVar("_Value")
LaneName = Literal["saves", "opens", "work", "views", "recovery", "rivals"]
LANES: tuple[LaneName, ...] = get_args(LaneName)
_SAVES_AT_ONCE = 4
_REPORT_SECONDS = 0.03


class Cancelled(BaseException):
    """Raised inside a task by its progress callback. Not an Exception, so none can swallow it."""


@dataclass(eq=False)
class Task:
    job: "Job"
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    refused: Callable[[Refusal], object] | None
    label: str
    file: Path | None
    # If the work gives its values one by one: what takes each.
    each: Callable[[Any], object] | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)
    finished: threading.Event = field(default_factory=threading.Event)
    # The end of an earlier task that it must not overtake.
    after: threading.Event | None = None
    share_done: float = 0.0


class Lane(QObject):
    """A queue of tasks. `changed` says that what is `named` may be new, or further on."""

    changed = Signal()
    # A task has ended, and has not done its work.
    fell_short = Signal()
    _posted = Signal(object)

    def __init__(self, threads: int = 1) -> None:
        super().__init__(QCoreApplication.instance())
        self._pending: list[Task] = []
        self._queue: queue.Queue[Task] = queue.Queue()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self._threads_to_start = threads

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    @property
    def named(self) -> list[Task]:
        """What the user is waiting for."""
        return [task for task in self._pending if task.label]

    def cancel_all(self) -> None:
        for task in list(self._pending):
            task.job.cancel()

    def wait(self, seconds: float) -> bool:
        """Block until the thread is idle, and say whether it got there in time."""
        deadline = time.monotonic() + seconds
        while self._queue.unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.005)
        return not self._queue.unfinished_tasks

    def add(self, task: Task) -> None:
        if self._threads_to_start:  # Not before they are needed, so that the window appears sooner.
            self._threads_to_start -= 1
            threading.Thread(target=self._serve, daemon=True).start()
        self._pending.append(task)
        self._queue.put(task)
        self.changed.emit()

    def cancel(self, task: Task) -> None:
        self.drop(task)
        if shiboken6.isValid(task.job):
            task.job.ended.emit()

    def drop(self, task: Task) -> None:
        task.cancelled.set()
        if task in self._pending:
            self._pending.remove(task)
            self.changed.emit()

    def _serve(self) -> None:
        while True:
            self._run(self._queue.get())
            self._queue.task_done()

    def _run(self, task: Task) -> None:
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
            if task.after:
                task.after.wait()
            progress(0)
            with fine_clock():
                outcome = task.work(progress)
                for value in outcome if task.each else ():
                    self._posted.emit(partial(self._hand_over, task, value))
        except MemoryError:
            failure = Refusal("There is not enough memory for that. Use fewer rows or columns.")
        except BaseException as error:  # Raised again on the GUI thread.
            failure = error
        self._posted.emit(partial(self._finish, task, outcome, failure))
        # Only now, or a save that waits for this one could be reported before it.
        task.finished.set()

    def _call(self, function: Callable[[], None]) -> None:
        function()

    def _report(self, task: Task, done: float) -> None:
        if not task.cancelled.is_set():
            task.share_done = done
            self.changed.emit()

    def _hand_over(self, task: Task, value: Any) -> None:
        if task.each and not task.cancelled.is_set() and shiboken6.isValid(task.job):
            task.each(value)

    def _is_void(self, task: Task, failure: BaseException | None) -> bool:
        return task.cancelled.is_set()

    def _finish(self, task: Task, outcome: Any, failure: BaseException | None) -> None:
        is_void = self._is_void(task, failure) or not shiboken6.isValid(task.job)
        if failure is not None:
            self.fell_short.emit()
        self.drop(task)
        if is_void:
            return
        task.job.ended.emit()
        if failure is None:
            task.done(outcome)
        elif isinstance(failure, Refusal) and task.refused:
            task.refused(failure)
        else:
            raise failure


class _SavingLane(Lane):
    """A save starts at once, unless one of the same file is under way.

    One that is cancelled too late has replaced its file, so it is reported like any other.
    """

    def add(self, task: Task) -> None:
        earlier = [each for each in self._pending if each.file == task.file]
        task.after = earlier[-1].finished if earlier else None
        super().add(task)

    def cancel(self, task: Task) -> None:
        task.cancelled.set()

    def _is_void(self, task: Task, failure: BaseException | None) -> bool:
        return isinstance(failure, Cancelled)


@cache
def lane(name: LaneName) -> Lane:
    return _SavingLane(_SAVES_AT_ONCE) if name == "saves" else Lane()


def named() -> list[Task]:
    """All that the user is waiting for. The first is the one that the foot names."""
    return [task for name in LANES for task in lane(name).named]


class Job(QObject):
    """One sort of work for one owner. Starting it again drops the earlier run's outcome."""

    # However it ended: done, refused, failed or cancelled.
    ended = Signal()

    def __init__(self, owner: QObject, lane_name: LaneName = "work") -> None:
        super().__init__(owner)
        self._lane = lane(lane_name)
        self._task: Callable[[], Task | None] = lambda: None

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
        file: Path | None = None,
    ) -> None:
        """`work` runs on the lane's thread, and must not touch any Qt object.

        It calls its argument with the share that is done, which is also how it gets cancelled.
        Work with a `label` shows in the foot. A save names the `file` that it writes.
        """
        self._begin(Task(self, work, done, refused, label, file))

    def stream(
        self,
        work: Callable[[Progress], Iterable[_Value]],
        each: Callable[[_Value], object],
        label: str = "",
    ) -> None:
        """As `start`, for work that yields. `each` gets every value as soon as it is there."""
        self._begin(Task(self, work, lambda _: None, None, label, None, each))

    def _begin(self, task: Task) -> None:
        if earlier := self._task():
            self._lane.drop(earlier)
        # Weakly, so that a finished task's data does not outlive it.
        self._task = weakref.ref(task)
        self._lane.add(task)

    def cancel(self) -> None:
        if (task := self._task()) and self.running:
            self._lane.cancel(task)


def share_the_interpreter(owner: QObject) -> None:
    """Settings that keep the window safe and lively while a worker runs Python code."""
    sys.setswitchinterval(switch_interval())
    # A collection on a worker's thread would destroy Qt objects there, which crashes.
    gc.disable()
    timer = QTimer(owner)
    timer.timeout.connect(_collect)
    timer.start(500)


def _collect() -> None:
    young, middle, old = gc.get_count()
    # A full collection takes tens of milliseconds, so it waits for a quiet moment.
    if old > 3 and not named():
        gc.collect()
    elif young > 700:
        gc.collect(int(middle > 3))
