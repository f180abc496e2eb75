"""Tests the other mode and the rivals in the background, and keeps out of the user's way."""

import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from nbcore.evaluation.held_out import HeldOutPredictions
from nbcore.evaluation.rivals import Standings, filled_in
from nbcore.evaluation.yardsticks.effort import is_quick
from nbcore.messages import Refusal
from nbcore.progress import Progress
from nbgui import tasks
from nbgui.session.form import Form
from nbgui.session.session import Session
from nbgui.store import Store
from nbgui.tabs.classify.results.standings import StandingsStrip

# The result's own views go first, and a quick next step finds nothing begun.
_HEAD_START_SECONDS, _POLL_SECONDS = 0.3, 0.02


class Rivalry(QObject):
    """The standings are no step to undo: they go into every step that has their result."""

    # Whether it starts by itself where that takes seconds.
    is_eager = True
    advanced = Signal()

    def __init__(
        self, store: Store, strip: StandingsStrip, is_training: Callable[[], bool]
    ) -> None:
        super().__init__(strip)
        self._store, self._strip, self._is_training = store, strip, is_training
        self._job = tasks.Job(self, "rivals")
        # What the work that is wanted has come to; and whether that takes only seconds.
        self._wanted: Standings | None = None
        self._is_quick = self._is_giving_way = False
        self._stopped: weakref.WeakSet[HeldOutPredictions] = weakref.WeakSet()
        strip.start_asked.connect(self.start)
        strip.stop_asked.connect(self._stop)
        self._job.ended.connect(self._ended)
        for name in ("opens", "work"):
            tasks.lane(name).changed.connect(self._go_on)
        store.watch_session(lambda now: now.analysis and now.analysis.result, self._follow)

    def start(self) -> None:
        standings = _standings(self._store.session)
        if standings and standings.waiting and not self._wanted:
            self._wanted, self._is_quick = standings, is_quick(standings.result)
            self._go_on()
        self._show()

    def _follow(self) -> None:
        result = (now := self._store.session.analysis) and now.result
        if self._wanted and not (result and self._wanted.following(result)):
            self._wanted = None
            self._give_way()
        if self.is_eager and result and result.held_out not in self._stopped and is_quick(result):
            self.start()
        else:
            self._show()

    def _go_on(self) -> None:
        """Long work is not thrown away for a mere export, but only for what may end its result."""
        if (wanted := self._wanted) is None:
            return
        is_at_work = tasks.lane("work").named if self._is_quick else self._is_training()
        if is_at_work or tasks.lane("opens").named:
            self._give_way()
        elif not self._job.running:
            work = partial(_work, wanted, textbook_smoothing(self._store.form))
            self._job.stream(work, self._take, "" if self._is_quick else "Testing other models")

    def _give_way(self) -> None:
        self._is_giving_way = True
        self._job.cancel()
        self._is_giving_way = False

    def _take(self, standings: Standings) -> None:
        self._wanted = standings
        self._store.amend(partial(_with_standings, standings))
        self._show()
        self.advanced.emit()

    def _stop(self) -> None:
        self._give_way()
        self._ended()

    def _ended(self) -> None:
        """Done, stopped or failed: it does not start by itself again."""
        if (wanted := self._wanted) and not self._is_giving_way:
            self._stopped |= {each.held_out for each in (wanted.result, wanted.other) if each}
            self._wanted = None
            self._show()

    def _show(self) -> None:
        self._strip.show_standings(_standings(self._store.session), self._wanted is not None)


def textbook_smoothing(form: Form) -> float:
    with suppress(Refusal):  # The field is off in Tuned mode, and may hold anything.
        return form.alpha()
    return 1.0


def _standings(session: Session) -> Standings | None:
    now = session.analysis
    return now.standings or Standings(now.result) if now and now.result else None


def _with_standings(standings: Standings, session: Session) -> Session:
    now = session.analysis and session.analysis.with_standings(standings)
    return session if now is session.analysis else replace(session, analysis=now)


def _work(standings: Standings, smoothing: float, progress: Progress) -> Iterator[Standings]:
    for _ in range(round(_HEAD_START_SECONDS / _POLL_SECONDS)):
        progress(0)
        time.sleep(_POLL_SECONDS)
    for further in filled_in(standings, smoothing, progress, is_apart=True):
        further.prepare()
        yield further
