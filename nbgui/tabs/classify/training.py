"""Trains and tests on the set-up as it stands, and puts each outcome in the session."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from nbcore.evaluation.evaluate import other_mode
from nbcore.evaluation.result import Evaluation
from nbcore.messages import Refusal
from nbcore.model.trained import Trained, train_untested
from nbcore.progress import Progress, stage
from nbcore.wording.comparison import Advice, modes_verdict
from nbcore.wording.results import MODES
from nbgui.session.run import Run
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.classify.results.pages import ResultPages
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner


class Trainer(QObject):
    # Carries the Refusal.
    refused = Signal(object)
    compared = Signal()

    def __init__(self, store: Store, settings: Settings, pages: ResultPages, error: Banner) -> None:
        super().__init__(pages)
        self._store, self._settings, self._pages, self._error = store, settings, pages, error
        self._training = Job(self)
        pages.summary.comparison_asked.connect(self.compare_modes)

    def cancel(self) -> None:
        self._training.cancel()

    def train(self, restoring: Run | None = None) -> None:
        now = self._store.analysis
        try:
            choices = now.form.choices(now.table)
        except Refusal as refusal:
            self.refused.emit(refusal)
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
            self._pages.go_to(self._pages.summary)

        self._error.hide()
        if now.form.testing.is_untested:
            learn = partial(train_untested, now.table, now.form.recipe())
            self._training.start(learn, learned, self.refused.emit, "Training")
        else:
            label = "Training and testing"
            self._training.start(
                work, lambda x: self._trained(*x, restoring), self.refused.emit, label
            )

    def remember(self) -> None:
        """Store the choices for this file, for the next visit."""
        now = self._store.session.analysis
        if now and now.table.reading.path and (choices := now.choices or now.earlier_choices):
            self._settings.remember(now.table.reading.path, choices.to_json())

    def _trained(self, result: Evaluation, run: Run, restoring: Run | None = None) -> None:
        if restoring and restoring.scores != run.scores:
            self._error.say(
                f"The file has changed since run {restoring.number}. Its settings are back, but "
                "this result is on the rows that the file holds now."
            )
        trained = self._store.analysis.with_result(result, run.choices).with_run(run)
        if restoring:
            self._store.change(restoring_name(restoring), True, analysis=trained)
        else:
            self._store.change("train and test", analysis=trained)
        self.remember()
        if self._pages.current is self._pages.data:
            self._pages.go_to(self._pages.summary)

    def compare_modes(self) -> None:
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
                self._pages.go_to(self._pages.summary)
                offer = f"Use {MODES[tuned]}", partial(self._switch_mode, other, run)
                is_worse = advice.is_second_better is (not tuned)
                self._pages.summary.show_comparison(advice.text, None if is_worse else offer)
                self.compared.emit()

        self._error.hide()
        self._training.start(work, show, self.refused.emit, "Testing the other mode")

    def _switch_mode(self, result: Evaluation, run: Run) -> None:
        now, tuned = self._store.analysis, result.model.recipe.tuned
        switched = now.with_form(replace(now.form, tuned=tuned)).with_result(result, run.choices)
        self._store.change(f"use {MODES[tuned]}", analysis=switched.with_run(run))
        self.remember()


def restoring_name(run: Run) -> str:
    """Of the step to undo."""
    return f"restore run {run.number}"
