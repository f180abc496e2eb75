"""Puts each change on the Decide page in the session."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from nbcore.evaluation.payoff import Payoff
from nbcore.model.rule import Rule
from nbgui.session.deciding import decided, edit_name
from nbgui.session.run import ScoredRun
from nbgui.session.session import Session
from nbgui.store import Store
from nbgui.tabs.classify.results.decide.view import DecideView
from nbgui.tabs.classify.training import Trainer
from nbgui.tasks import Job
from nbgui.widgets.exporting import ask_to_export_tested

# A rule that has stood this long is taken into its run.
_SETTLE_MILLISECONDS = 400


class Decider(QObject):
    def __init__(self, store: Store, view: DecideView, trainer: Trainer) -> None:
        super().__init__(view)
        self._store, self._view, self._trainer = store, view, trainer
        self._recording = Job(self, "views")
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._timer.timeout.connect(self._record)
        view.decided.connect(self._decide)
        view.tuned_asked.connect(trainer.use_tuned)
        view.folds_asked.connect(trainer.test_every_row)
        view.export_asked.connect(partial(_export, view))

    def _decide(self, rule: Rule) -> None:
        now = self._store.analysis
        self._store.change(edit_name(self._view.payoff, rule), True, analysis=decided(now, rule))
        self._timer.start()

    def _record(self) -> None:
        """The run changes in every step that has this rule, so Undo takes the two together."""
        now = self._store.session.analysis
        if not (now and (result := now.result) and (choices := now.made_from)):
            return

        def with_run(run: ScoredRun, session: Session) -> Session:
            own = session.analysis
            if own is None or own.result is not result or not any(map(run.repeats, own.runs)):
                return session
            return replace(session, analysis=own.with_run(run))

        def keep(run: ScoredRun) -> None:
            self._store.amend(partial(with_run, run))
            self._trainer.remember()

        self._recording.start(lambda _: ScoredRun.of(choices, result), keep)


def _export(view: DecideView, payoff: Payoff) -> None:
    way, positive = payoff.rule.way, payoff.gains.positive
    if way == "top":
        ask_to_export_tested(view, payoff.result, positive, top=payoff.rule.top)
    else:
        ask_to_export_tested(view, payoff.result, predicted=None if way == "table" else positive)
