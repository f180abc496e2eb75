"""Settings on the left, results on the right, and the flow from the one to the other."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget

from nbcore.evaluation.evaluate import other_mode
from nbcore.evaluation.result import Evaluation
from nbcore.file_copy import File
from nbcore.insight.explanation import Explanation, explain_tested
from nbcore.messages import Cure, Refusal, names
from nbcore.model.hints import hints_for
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.trained import Trained, train_untested
from nbcore.networks.star import as_network
from nbcore.progress import Progress, stage
from nbcore.tables.table import Table
from nbcore.wording.comparison import Advice, modes_verdict
from nbcore.wording.explanation import Caption, tested_row
from nbcore.wording.results import MODES
from nbgui.session.analysis import Analysis
from nbgui.session.choices import Choices
from nbgui.session.opening import Loaded
from nbgui.session.run import Run
from nbgui.session.session import Session
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.classify.cures import network_offer, settings_offer
from nbgui.tabs.classify.rereading import Opener, Rereader
from nbgui.tabs.classify.result_actions import ResultActions
from nbgui.tabs.classify.results.pages import ResultPages
from nbgui.tabs.classify.settings.panel import SettingsPanel
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner, Offer
from nbgui.widgets.layout import down, panel
from nbgui.widgets.why.page import WhyPage

_SETTLE_MILLISECONDS = 300


class Workbench(QStackedWidget):
    # A message is up that the user must see, whichever tab asked for the work.
    refused = Signal()
    # Carries the model as a Network.
    network_made = Signal(object)

    def __init__(self, store: Store, settings: Settings, error: Banner, opener: Opener) -> None:
        super().__init__()
        self._store, self._settings, self._error, self._open = store, settings, error, opener
        self._training, self._hinting = Job(self), Job(self, "views")
        self._converting, self._recording = Job(self), Job(self, "views")
        self._hint_timer = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._record_timer = QTimer(self, singleShot=True, interval=3 * _SETTLE_MILLISECONDS)
        self.panel = SettingsPanel(store)
        self.rereader = Rereader(store, self.panel, opener)
        self.pages = ResultPages(store, self._offer)
        self.stale, self.changed_file = Banner("warning"), Banner("note", closable=True)
        self.keep = ResultActions(store)
        self.why = WhyPage()
        self.splitter = QSplitter(childrenCollapsible=False)
        self.splitter.addWidget(self.panel)
        results = down(self.changed_file, self.stale, (self.pages, 1), self.keep, margin=4)
        self.splitter.addWidget(panel(results))
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([min(max(settings.get("panel_width", 400), 1), 800), 800])
        self.addWidget(self.splitter)
        self.addWidget(self.why)
        self._wire()

    def show_table(self, loaded: Loaded, step_name: str) -> None:
        self._leave_the_table()
        earlier, table, form = self._store.session.analysis, loaded.table, loaded.form
        if earlier is None:
            analysis = Analysis(table, form)
        elif loaded.lost:
            analysis = earlier.found_again(loaded.lost, table, form)
        else:
            analysis = earlier.opened(table, form)
        self._store.change(step_name, analysis=analysis)
        if loaded.restored and (source := table.reading.source) is not None:
            afresh = "Start afresh", partial(self._open, source, Choices(), "start afresh")
            self.pages.data.restored.say(
                "Your last choices for this file are back in place.", afresh
            )
        if self._store.analysis.result is None:
            self.pages.go_to(self.pages.data)
        self.panel.train.setFocus()

    def offer_reload(self, changed: Sequence[str]) -> None:
        has = "has" if len(changed) == 1 else "have"
        message = f"{names(changed)} {has} changed on disk. The project uses its own, earlier copy."
        self.changed_file.say(message, ("Reload", self.rereader.reload))

    def train(self, restoring: Run | None = None) -> None:
        self._leave_why()
        now = self._store.analysis
        try:
            choices = now.form.choices(now.table)
        except Refusal as refusal:
            self._refused(refusal)
            return

        def work(progress: Progress) -> tuple[Evaluation, Run]:
            # The window's only way to a threshold is the slider, over the test rows.
            result = replace(now.tested(choices, stage(progress, 0, 0.8)), is_threshold_tuned=True)
            return result, Run.of(choices, result, stage(progress, 0.8, 1))

        def learned(trained: Trained) -> None:
            self._store.change(
                "train", analysis=self._store.analysis.with_untested(trained, choices)
            )
            self.remember()
            self.pages.go_to(self.pages.summary)

        self._error.hide()
        if now.form.testing.is_untested:
            learn = partial(train_untested, now.table, now.form.recipe())
            self._training.start(learn, learned, self._refused, "Training")
        else:
            label = "Training and testing"
            self._training.start(work, lambda x: self._trained(*x, restoring), self._refused, label)

    def remember(self) -> None:
        """Store the choices for this file, for the next visit."""
        now = self._store.session.analysis
        if now and now.table.reading.path and (choices := now.choices or now.earlier_choices):
            self._settings.remember(now.table.reading.path, choices.to_json())
        if self.splitter.isVisible():
            self._settings.set("panel_width", self.splitter.sizes()[0])

    def _wire(self) -> None:
        pages = self.pages
        self._store.leaving.connect(self._leave_why)
        self._store.watch_session(lambda session: session.table, self._leave_the_table)
        self._store.watch_analysis(lambda now: (now.table, now.form), self._await_hints)
        self._store.watch_analysis(
            lambda now: (now.is_result_stale, now.form.testing.is_untested), self._mark_staleness
        )
        self.rereader.refused.connect(self._refused)
        self.panel.data.sample_chosen.connect(self._open)
        self.panel.train.clicked.connect(lambda: self.train())
        pages.summary.comparison_asked.connect(self._compare_modes)
        pages.rows.why_asked.connect(self._explain)
        pages.decide.decided.connect(self._decide)
        pages.history.restore_asked.connect(self._restore)
        self.keep.network_asked.connect(self._make_network)
        self.why.ready.connect(self._enter_why)
        self.why.left.connect(self._leave_why)
        self._hint_timer.timeout.connect(self._look_for_hints)
        self._record_timer.timeout.connect(self._record)

    def _mark_staleness(self, now: Analysis) -> None:
        message = "This result is out of date: the data or the settings have changed since."
        if now.is_result_stale:
            again = "Train again" if now.form.testing.is_untested else "Train and test again"
            self.stale.say(message, (again, self.train))
        else:
            self.stale.hide()

    def _await_hints(self, now: Analysis) -> None:
        self._hinting.cancel()
        self._hint_timer.start()

    def _look_for_hints(self) -> None:
        """Hints are about the columns, so they stay while the priors or the test are unsound."""
        if (now := self._store.session.analysis) is None:
            return
        table, form = now.table, now.form
        if form.target is None:
            self.pages.data.show_hints([])
        else:
            work = partial(hints_for, table, form.column_recipe(), form.testing.reserved)
            self._hinting.start(work, self.pages.data.show_hints)

    def _trained(self, result: Evaluation, run: Run, restoring: Run | None = None) -> None:
        if restoring and restoring.scores != run.scores:
            self._error.say(
                f"The file has changed since run {restoring.number}. Its settings are back, but "
                "this result is on the rows that the file holds now."
            )
        self._leave_why()
        trained = self._store.analysis.with_result(result, run.choices).with_run(run)
        if restoring:
            self._store.change(_restoring(restoring), True, analysis=trained)
        else:
            self._store.change("train and test", analysis=trained)
        self.remember()
        if self.pages.current is self.pages.data:
            self.pages.go_to(self.pages.summary)

    def _compare_modes(self) -> None:
        result, made_from = self._store.analysis.result, self._store.analysis.made_from
        if result is None or made_from is None or (recipe := made_from.recipe) is None:
            return
        tuned, smoothing = not recipe.tuned, 1.0
        with suppress(Refusal):  # The field is hidden in Tuned mode, and may hold anything.
            smoothing = self._store.form.alpha()

        def work(progress: Progress) -> tuple[Evaluation, Run, Advice]:
            other = other_mode(result, smoothing, stage(progress, 0, 0.9))
            run = Run.of(made_from.in_mode_of(other.model.recipe), other, stage(progress, 0.9, 1))
            return other, run, modes_verdict(result, other)

        def show(found: tuple[Evaluation, Run, Advice]) -> None:
            other, run, advice = found
            if (compared := self._store.analysis.with_run(run)) is not self._store.analysis:
                self._store.change(f"compare with {MODES[tuned]}", analysis=compared)
            if self._store.analysis.result is result:
                self.pages.go_to(self.pages.summary)
                offer = f"Use {MODES[tuned]}", partial(self._switch_mode, other, run)
                is_worse = advice.is_second_better is (not tuned)
                self.pages.summary.show_comparison(advice.text, None if is_worse else offer)

        self._error.hide()
        self._training.start(work, show, self._refused, "Testing the other mode")

    def _switch_mode(self, result: Evaluation, run: Run) -> None:
        now, tuned = self._store.analysis, result.model.recipe.tuned
        switched = now.with_form(replace(now.form, tuned=tuned)).with_result(result, run.choices)
        self._store.change(f"use {MODES[tuned]}", analysis=switched.with_run(run))
        self.remember()

    def _decide(self, positive: str, threshold: float) -> None:
        decided = self._store.analysis.decided(positive, threshold)
        self._store.change("set the threshold", True, analysis=decided)
        self._record_timer.start()

    def _record(self) -> None:
        """The run goes into every step that has this threshold, so Undo takes the two together."""
        now = self._store.session.analysis
        if not (now and (result := now.result) and (choices := now.made_from)):
            return

        def with_run(run: Run, session: Session) -> Session:
            if session.analysis is None or session.analysis.result is not result:
                return session
            return replace(session, analysis=session.analysis.with_run(run))

        def keep(run: Run) -> None:
            self._store.amend(partial(with_run, run))
            self.remember()

        self._recording.start(lambda _: Run.of(choices, result), keep)

    def _restore(self, run: Run) -> None:
        table = self._store.analysis.table
        origin: File | str | Table = run.origin
        if table.reading.origin == run.origin:
            is_alike = table.reading.options == run.choices.options
            origin = table if is_alike else table.reading.source or origin
        self.pages.go_to(self.pages.data)
        self._open(origin, run.choices, _restoring(run), partial(self.train, run))

    def _leave_the_table(self) -> None:
        """Its work and its remarks would be taken for the next one's."""
        self._training.cancel()
        self._converting.cancel()
        self._leave_why()
        self.pages.data.restored.dismiss()
        self.changed_file.dismiss()

    def _refused(self, refusal: Refusal) -> None:
        self._error.say(refusal.message, self._offer(refusal.cure, ()))
        self.refused.emit()

    def _make_network(self) -> None:
        if model := self._store.analysis.model:
            refused = partial(self._refuse_network, model)
            self._converting.start(lambda _: as_network(model), self.network_made.emit, refused)

    def _refuse_network(self, model: NaiveBayes, refusal: Refusal) -> None:
        self._error.say(refusal.message, network_offer(self._store, model, self.train))

    def _offer(self, cure: Cure | None, columns: Sequence[str]) -> Offer | None:
        if cure is Cure.TRY_TUNED:
            return "Compare", self._compare_modes
        return settings_offer(self._store, cure, columns, self.train) or self.rereader.offer(cure)

    def _explain(self, entry: int) -> None:
        if result := self._store.analysis.result:
            self.why.explain(partial(_explained, result), self.pages.rows.grid.entries, entry)

    def _enter_why(self) -> None:
        if self.currentWidget() is not self.why:
            self.setCurrentWidget(self.why)
            self.why.take_focus()

    def _leave_why(self) -> None:
        self.why.forget()
        if self.currentWidget() is self.why:
            self.setCurrentWidget(self.splitter)
            self.pages.rows.grid.setFocus()


def _restoring(run: Run) -> str:
    return f"restore run {run.number}"


def _explained(result: Evaluation, entry: int) -> tuple[Caption, Explanation]:
    explanation = explain_tested(result, entry)
    return tested_row(result, entry, explanation), explanation
