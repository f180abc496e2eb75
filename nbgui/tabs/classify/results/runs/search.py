"""“Find the best columns”: tests the search against using them all, and offers its result."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from nbcore.evaluation.result import Evaluation
from nbcore.messages import Refusal, counted
from nbcore.progress import Progress, stage
from nbcore.wording.leaderboard import SearchVerdict, search_verdict
from nbgui.session.analysis import Analysis
from nbgui.session.choices import Choices
from nbgui.session.run import ScoredRun
from nbgui.store import Store
from nbgui.tasks import Job
from nbgui.widgets.buttons import allow, button, icon_button
from nbgui.widgets.layout import across, down
from nbgui.widgets.text import Text

_TIP = "Searches the training rows for the ticked columns that help, and tests that search."


class _Found(NamedTuple):
    result: Evaluation
    # With all the ticked columns, and with the search.
    runs: tuple[ScoredRun, ScoredRun]
    verdict: SearchVerdict


class SearchCard(QFrame):
    """Hidden until a search has ended. Its `button` is for the page to place."""

    # Carries the numbers of the run with the search, and of the one without.
    listed = Signal(int, int)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._searching = store, Job(self)
        self._found: _Found | None = None
        self.button = button("Find the best columns", self._search, _TIP, icon="scan-search")
        self._sentence, self._detail = Text(strong=True), Text(muted=True)
        self._use = button("", self._apply)
        close = icon_button("x", "Dismiss the search's result", self._dismiss)
        layout = across((down(self._sentence, self._detail, spacing=2), 1), self._use, close)
        layout.setContentsMargins(12, 8, 8, 8)
        self.setProperty("surface", "tile")
        self.setLayout(layout)
        self.hide()
        store.watch_analysis(lambda now: (now.table, now.choices), lambda _: self._dismiss())
        store.watch_analysis(
            _obstacle, lambda now: allow(self.button, not _obstacle(now), _obstacle(now))
        )
        store.leaving.connect(self._dismiss)

    def _dismiss(self) -> None:
        self._searching.cancel()
        self._found = None
        self.hide()

    def _search(self) -> None:
        self._dismiss()
        now = self._store.analysis
        self._searching.start(
            partial(_searched, now), self._show, self._refuse, "Searching columns"
        )

    def _show(self, found: _Found) -> None:
        now = self._store.analysis
        listed = now.with_run(found.runs[0]).with_run(found.runs[1])
        if listed is not now:
            self._store.change("search for the best columns", analysis=listed)
        self.listed.emit(*(next(filter(x.repeats, listed.runs)).number for x in found.runs[::-1]))
        kept, self._found = len(found.result.model.columns), found
        can_use = kept < len(found.result.dataset.learners) and now.result is not found.result
        anyway = " anyway" * (found.verdict.is_better is False)
        self._say(*found.verdict[:2], f"Use {counted(kept, 'column')}{anyway}" * can_use)

    def _refuse(self, refusal: Refusal) -> None:
        self._say("The search could not be made.", refusal.message, "")

    def _say(self, sentence: str, detail: str, offer: str) -> None:
        self._sentence.setText(sentence)
        self._detail.setText(detail)
        self._use.setText(offer)
        self._use.setVisible(bool(offer))
        self.show()

    def _apply(self) -> None:
        """The search stays in the recipe: a plain test of its columns would flatter."""
        assert self._found
        result, (_, run), _ = self._found
        now = self._store.analysis
        now = now.with_form(replace(now.form, best_columns=True)).with_result(result, run.choices)
        self._dismiss()
        self._store.change("use the best columns", analysis=now.with_run(run))


def _obstacle(now: Analysis) -> str:
    if now.form.testing.is_untested:
        return "The search is judged by a test. Choose one under “4 Train and test”."
    return now.form.obstacle


def _searched(now: Analysis, progress: Progress) -> _Found:
    choices = now.form.choices(now.table)
    every = _tested(now, choices, False, stage(progress, 0, 0.3))[1]
    result, run = _tested(now, choices, True, stage(progress, 0.3, 1))
    return _Found(result, (every, run), search_verdict(every.outcome, run.outcome, result))


def _tested(
    now: Analysis, choices: Choices, searches: bool, progress: Progress
) -> tuple[Evaluation, ScoredRun]:
    assert choices.recipe
    choices = replace(choices, recipe=replace(choices.recipe, best_columns=searches))
    if now.result and now.made_from == choices and not now.is_result_stale:
        return now.result, ScoredRun.of(choices, now.result, progress)
    return now.run(choices, progress)
