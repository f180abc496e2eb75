"""Trains and tests on the set-up as it stands, and puts each outcome in the session."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from nbcore.evaluation.evaluate import other_mode
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.rivals import Standings
from nbcore.messages import Refusal
from nbcore.model.trained import Trained, train_untested
from nbcore.progress import Progress, stage
from nbcore.wording.results import MODES
from nbgui.session.analysis import Analysis
from nbgui.session.run import Run, ScoredRun
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.classify.results.pages import ResultPages
from nbgui.tabs.classify.rivalry import Rivalry, textbook_smoothing
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner


class Trainer(QObject):
    # Carries the Refusal.
    refused = Signal(object)
    # Another model has been tested on the result's splits.
    compared = Signal()

    def __init__(self, store: Store, settings: Settings, pages: ResultPages, error: Banner) -> None:
        super().__init__(pages)
        self._store, self._settings, self._pages, self._error = store, settings, pages, error
        self._training, self._switching = Job(self), Job(self, "views")
        self._training.ended.connect(lambda: pages.show_training(self._training.running))
        strip = pages.summary.standings
        self._rivalry = Rivalry(store, strip, lambda: self._training.running)
        self._rivalry.advanced.connect(self.compared)
        strip.switch_asked.connect(self._switch_mode)
        pages.columns.training.textbook_asked.connect(self._use_textbook)

    def cancel(self) -> None:
        self._training.cancel()
        self._switching.cancel()

    def train(self, restoring: Run | None = None) -> None:
        self._train(lambda now: now, "train and test", restoring)

    def show_training(self, then: Callable[[], object]) -> None:
        """Trains a set-up that has no test, and opens Columns at its training tables."""

        def show() -> None:
            columns = self._pages.columns
            self._pages.go_to(columns)
            columns.segments.go_to(columns.training)
            then()

        self._train(lambda now: now, "train", once_learned=show)

    def test_every_row(self) -> None:
        """By ten folds. The form changes with the result, so that the two are one step to undo."""
        self._train(_with_ten_folds, "test every row")

    def use_tuned(self) -> None:
        if (result := self._store.analysis.result) and not result.model.recipe.tuned:
            self._switch_mode()

    def compare_modes(self) -> None:
        """Shows the other models, and tests those that have not been."""
        self._pages.go_to(self._pages.summary)
        self._rivalry.start()
        self._pages.summary.reveal_standings()

    def _use_textbook(self) -> None:
        if self._store.analysis.result:
            self._switch_mode()
        else:
            self._store.fill_in(tuned=False)
            self.train()

    def _train(
        self,
        set_up: Callable[[Analysis], Analysis],
        name: str,
        restoring: Run | None = None,
        once_learned: Callable[[], object] | None = None,
    ) -> None:
        now = set_up(self._store.analysis)
        try:
            choices = now.form.choices(now.table)
        except Refusal as refusal:
            self.refused.emit(refusal)
            return

        def tested(found: tuple[Evaluation, ScoredRun]) -> None:
            self._trained(set_up(self._store.analysis), *found, name, restoring)

        def learned(trained: Trained) -> None:
            taught = self._store.analysis.with_untested(trained, choices)
            if not once_learned:  # A lesson can give its rows again.
                taught = taught.with_run(Run.of_model(choices, trained))
            self._keep(taught, "train", restoring)
            if once_learned:
                once_learned()
            elif not self._pages.columns.isVisible():  # The one other page that needs no test.
                self._pages.go_to(self._pages.summary)

        self._error.hide()
        if now.form.testing.is_untested:
            learn = partial(train_untested, now.table, now.form.recipe())
            self._training.start(learn, learned, self.refused.emit, "Training")
        else:
            work = partial(now.run, choices)
            self._training.start(work, tested, self.refused.emit, "Training and testing")
        self._pages.show_training(True)

    def remember(self) -> None:
        """Store the choices for this file, for the next visit."""
        now = self._store.session.analysis
        if now and now.table.reading.path and (choices := now.choices or now.earlier_choices):
            self._settings.remember(now.table.reading.path, choices.to_json())

    def _trained(
        self, now: Analysis, result: Evaluation, run: ScoredRun, name: str, restoring: Run | None
    ) -> None:
        if isinstance(restoring, ScoredRun) and restoring.scores != run.scores:
            self._error.say(
                f"The file has changed since run {restoring.number}. Its settings are back, but "
                "this result is on the rows that the file holds now."
            )
        self._keep(now.with_result(result, run.choices).with_run(run), name, restoring)
        if restoring and restoring.has_rivals:
            self._rivalry.start()
        if self._pages.current is self._pages.data:
            self._pages.go_to(self._pages.summary)

    def _keep(self, trained: Analysis, name: str, restoring: Run | None) -> None:
        if restoring:
            self._store.change(restoring_name(restoring), True, analysis=trained)
        else:
            self._store.change(name, analysis=trained)
        self.remember()

    def _switch_mode(self) -> None:
        """It trains only if the other mode has not been tested yet. The rule of decision stays."""
        now = self._store.analysis
        if (result := now.result) is None or (made_from := now.made_from) is None:
            return
        known, smoothing = now.standings or Standings(result), textbook_smoothing(now.form)
        tuned = not result.model.recipe.tuned

        def work(progress: Progress) -> tuple[Evaluation, ScoredRun]:
            other = known.other_result or other_mode(result, smoothing, stage(progress, 0, 0.9))
            choices = made_from.in_mode_of(other.model.recipe)
            return other, ScoredRun.of(choices, other, stage(progress, 0.9, 1))

        def switch(found: tuple[Evaluation, ScoredRun]) -> None:
            (other, run), now = found, self._store.analysis
            if now.result is None or now.result.held_out is not result.held_out:
                return
            standings = replace(now.standings or Standings(now.result), other=other)
            now = now.with_standings(standings)
            if now.result is not result:  # The rule has changed meanwhile.
                self._store.derive(analysis=now)
                self._switch_mode()
                return
            now = now.with_form(replace(now.form, tuned=tuned)).with_result(other, run.choices)
            self._store.change(f"use {MODES[tuned]}", analysis=now.with_run(run))
            self.remember()

        self._error.hide()
        if known.other:
            self._switching.start(work, switch)
        else:
            self._training.start(work, switch, self.refused.emit, f"Testing {MODES[tuned]}")


def _with_ten_folds(now: Analysis) -> Analysis:
    return now.with_form(replace(now.form, testing=now.form.testing.with_ten_folds()))


def restoring_name(run: Run) -> str:
    """Of the step to undo."""
    return f"restore run {run.number}"
