"""Settings on the left, results on the right, and the flow from the one to the other."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget

from nbcore.evaluation.evaluate import run_test
from nbcore.evaluation.modes import modes_verdict, other_mode
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.wording import MODES
from nbcore.insight.explanation import explain_tested
from nbcore.messages import Cure, Refusal, quoted
from nbcore.model.hints import hints_for
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.posterior import Decision
from nbcore.networks.star import as_network
from nbcore.progress import Progress
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table
from nbgui.settings import Settings
from nbgui.tabs.classify.cures import network_offer, settings_offer
from nbgui.tabs.classify.keep_bar import KeepBar
from nbgui.tabs.classify.loading import Choices, Loaded
from nbgui.tabs.classify.rereading import Opener, Rereader
from nbgui.tabs.classify.results.history import Run
from nbgui.tabs.classify.results.pages import ResultPages
from nbgui.tabs.classify.settings.panel import SettingsPanel
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner, Offer
from nbgui.widgets.layout import down, panel
from nbgui.widgets.why.page import WhyPage

_SETTLE_MILLISECONDS = 300


class Workbench(QStackedWidget):
    table_changed = Signal(object)
    # Carries the new Evaluation.
    result_changed = Signal(object)
    staleness_changed = Signal()
    # A message is up that the user must see, whichever tab asked for the work.
    refused = Signal()
    # Carries a model that can be shown as a network.
    network_asked = Signal(object)

    def __init__(self, settings: Settings, error: Banner, opener: Opener) -> None:
        super().__init__()
        self._settings, self._error, self._open = settings, error, opener
        self.table: Table | None = None
        self.result: Evaluation | None = None
        # The choices that the result was made from, and the last ones that made sense.
        self._made_from: Choices | None = None
        self._sound: Choices | None = None
        self._training, self._hinting = Job(self), Job(self, "views")
        self._checking, self._recording = Job(self), Job(self, "views")
        self._hint_timer = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._record_timer = QTimer(self, singleShot=True, interval=3 * _SETTLE_MILLISECONDS)
        self.panel = SettingsPanel()
        self.rereader = Rereader(self.panel, opener)
        self.pages = ResultPages(self._offer)
        self.stale = Banner("warning")
        self.keep = KeepBar()
        self.why = WhyPage()
        self.splitter = QSplitter(childrenCollapsible=False)
        self.splitter.addWidget(self.panel)
        self.splitter.addWidget(panel(down(self.stale, (self.pages, 1), self.keep, margin=4)))
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([min(max(settings.get("panel_width", 400), 1), 800), 800])
        self.addWidget(self.splitter)
        self.addWidget(self.why)
        self._wire()

    @property
    def staleness(self) -> str:
        """Why the last model is out of date, in words that follow a colon; empty if it is not."""
        if self.table is None or self.keep.model is None:
            return ""
        if self.result is None:
            return f"{quoted(self.table.name)} has been opened in Classify since it was trained"
        if self.result.dataset.table is not self.table:
            return "its table has been read again since it was trained"
        made_from = self._made_from and self._made_from.recipe
        with suppress(Refusal):  # Another way to test leaves the model as it is.
            if self.panel.recipe() == made_from:
                return ""
        return "the settings in Classify have changed since it was trained"

    def show_table(self, loaded: Loaded) -> None:
        """A table that was read again keeps its result, which is then out of date."""
        earlier, table = self.table, loaded.table
        origin = table.reading.origin
        again = earlier is not None and (
            earlier.typed_rows is table.typed_rows or (origin and origin == earlier.reading.origin)
        )
        self._training.cancel()
        self._checking.cancel()
        self._leave_why()
        self.table, self._sound = table, None
        self.rereader.set_table(table)
        self.pages.data.show_table(table)
        self.pages.data.restored.hide()
        if loaded.restored and origin is not None:
            afresh = partial(self._open, origin, Choices(ReadOptions()))
            self.pages.data.restored.say(
                "Your last choices for this file are back in place.", ("Start afresh", afresh)
            )
        if not again:
            self._show_result(None, None)
            self.pages.setCurrentWidget(self.pages.data)
        self.panel.load(loaded)
        self.panel.train.setFocus()
        self.table_changed.emit(table)

    def train(self, restoring: Run | None = None) -> None:
        if (table := self.table) is None:
            return
        self._leave_why()
        try:
            recipe, testing = self.panel.recipe(), self.panel.testing.testing()
        except Refusal as refusal:
            self._refused(refusal)
            return
        self._error.hide()
        choices = Choices(table.reading.options, recipe, testing)

        def work(progress: Progress) -> tuple[Evaluation, Run]:
            result = run_test(table, recipe, testing, progress)
            return result, Run.of(choices, result)

        self._training.start(
            work,
            lambda found: self._trained(*found, restoring),
            self._refused,
            "Training and testing",
        )

    def remember(self) -> None:
        """Store the choices for this file, for the next visit."""
        if self.table is not None and self.table.reading.path and self._sound:
            self._settings.remember(self.table.reading.path, self._sound.to_json())
        if self.splitter.isVisible():
            self._settings.set("panel_width", self.splitter.sizes()[0])

    def _wire(self) -> None:
        pages = self.pages
        self.rereader.refused.connect(self._refused)
        self.panel.data.sample_chosen.connect(self._open)
        self.panel.changed.connect(self._choices_changed)
        self.panel.train.clicked.connect(lambda: self.train())
        pages.summary.comparison_asked.connect(self._compare_modes)
        pages.rows.why_asked.connect(self._explain)
        pages.decide.decided.connect(self._decide)
        pages.history.restore_asked.connect(self._restore)
        self.keep.network_asked.connect(self._ask_for_network)
        self.why.ready.connect(self._enter_why)
        self.why.left.connect(self._leave_why)
        self._hint_timer.timeout.connect(self._look_for_hints)
        self._record_timer.timeout.connect(self._record)

    def _choices(self) -> Choices | None:
        """What the controls say now; None while something in them is unsound."""
        if self.table is not None:
            with suppress(Refusal):
                options = self.table.reading.options
                return Choices(options, self.panel.recipe(), self.panel.testing.testing())
        return None

    def _choices_changed(self) -> None:
        self._sound = self._choices() or self._sound
        self._hinting.cancel()
        self._hint_timer.start()
        self._mark_staleness()

    def _mark_staleness(self) -> None:
        result = self.result
        if result is None or (
            result.dataset.table is self.table and self._made_from == self._choices()
        ):
            self.stale.hide()
        else:
            message = "This result is out of date: the data or the settings have changed since."
            self.stale.say(message, ("Train and test again", self.train))
        self.staleness_changed.emit()

    def _look_for_hints(self) -> None:
        """Hints are about the columns, so they stay while the priors or the test are unsound."""
        if self.table is None or self.panel.target.target is None:
            self.pages.data.show_hints([])
            return
        recipe = self.panel.column_choices()
        work = partial(hints_for, self.table, recipe, self.panel.testing.fold_column)
        self._hinting.start(work, self.pages.data.show_hints)

    def _trained(self, result: Evaluation, run: Run, restoring: Run | None = None) -> None:
        if restoring and not restoring.has_scores_of(result):
            self._error.say(
                f"The file has changed since run {restoring.number}. Its settings are back, but "
                "this result is on the rows that the file holds now."
            )
        self._leave_why()
        self._show_result(result, run.choices)
        self._keep_run(run)
        if self.pages.currentWidget() is self.pages.data:
            self.pages.go_to(self.pages.summary)

    def _show_result(self, result: Evaluation | None, choices: Choices | None) -> None:
        self.result, self._made_from = result, choices
        self.pages.show_result(result)
        self.keep.set_result(result)
        self._mark_staleness()
        self.result_changed.emit(result)

    def _compare_modes(self) -> None:
        result, made_from = self.result, self._made_from
        if result is None or made_from is None or (recipe := made_from.recipe) is None:
            return
        tuned, smoothing = not recipe.tuned, 1.0
        with suppress(Refusal):  # The field is hidden in Tuned mode, and may hold anything.
            smoothing = self.panel.priors.alpha()

        def work(progress: Progress) -> tuple[Evaluation, Run, str]:
            other = other_mode(result, smoothing, progress)
            used = replace(recipe, tuned=tuned, smoothing=other.model.recipe.smoothing)
            choices = replace(made_from, recipe=used)
            return other, Run.of(choices, other), modes_verdict(result, other)

        def show(found: tuple[Evaluation, Run, str]) -> None:
            other, run, verdict = found
            self.pages.history.add(run)
            if self.result is result:
                self.pages.go_to(self.pages.summary)
                offer = f"Use {MODES[tuned]}", partial(self._switch_mode, other, run)
                self.pages.summary.show_comparison(verdict, offer)

        self._error.hide()
        self._training.start(work, show, self._refused, "Testing the other mode")

    def _switch_mode(self, result: Evaluation, run: Run) -> None:
        self.panel.mode.choose(tuned=result.model.recipe.tuned)
        self._trained(result, run)

    def _record(self) -> None:
        if (result := self.result) is not None and (choices := self._made_from) is not None:
            self._recording.start(lambda _: Run.of(choices, result), self._keep_run)

    def _keep_run(self, run: Run) -> None:
        self.pages.history.add(run)
        self.remember()

    def _decide(self, decision: Decision) -> None:
        made_from = self._made_from
        if self.result is None or made_from is None or made_from.recipe is None:
            return
        positive = self.result.classes[decision.positive]
        if self.panel.target.target == made_from.recipe.target:
            self.panel.decision = (positive, decision.threshold)
            self._sound = self._choices() or self._sound
        recipe = replace(made_from.recipe, positive=positive, threshold=decision.threshold)
        self._show_result(self.result.decided(decision), replace(made_from, recipe=recipe))
        self._record_timer.start()

    def _restore(self, run: Run) -> None:
        table = self.table
        at_hand = table and (table.reading.origin, table.reading.options) == (
            run.origin,
            run.choices.options,
        )
        self.pages.setCurrentWidget(self.pages.data)
        self._open(
            table if table and at_hand else run.origin, run.choices, partial(self.train, run)
        )

    def _refused(self, refusal: Refusal) -> None:
        self._error.say(refusal.message, self._offer(refusal.cure, None))
        self.refused.emit()

    def _ask_for_network(self) -> None:
        if self.result is not None:
            model = self.result.model
            self._checking.start(
                lambda _: as_network(model),
                lambda _: self.network_asked.emit(model),
                partial(self._refuse_network, model),
            )

    def _refuse_network(self, model: NaiveBayes, refusal: Refusal) -> None:
        self._error.say(refusal.message, network_offer(self.panel, model, self.train))

    def _offer(self, cure: Cure | None, column: str | None) -> Offer | None:
        if cure is Cure.TRY_TUNED:
            return "Compare", self._compare_modes
        return settings_offer(self.panel, cure, column, self.train) or self.rereader.offer(cure)

    def _explain(self, entry: int) -> None:
        if self.result is not None:
            self.why.explain(
                partial(explain_tested, self.result), self.pages.rows.grid.entries, entry
            )

    def _enter_why(self) -> None:
        if self.currentWidget() is not self.why:
            self.setCurrentWidget(self.why)
            self.why.view.stepper.next_button.setFocus()

    def _leave_why(self) -> None:
        self.why.forget()
        if self.currentWidget() is self.why:
            self.setCurrentWidget(self.splitter)
            self.pages.rows.grid.setFocus()
