"""What Classify has to say in the notice line, and the doubt that stands beside the verdict."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.messages import Cure, Notice, counted, names
from nbcore.model.hints import hints_for
from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.tabs.classify.cures import is_cured
from nbgui.tabs.classify.results.pages import ResultPages
from nbgui.tasks import Job
from nbgui.widgets.banner import Offer
from nbgui.widgets.notices import Cures, Notes

_SETTLE_MILLISECONDS = 300
_STALE = "This result is out of date."
_CURED = "Done, in the set-up. The figures here are still from before that."
_UNNAMED = Notice(
    "The file has no header: double-click a name under “3 Columns” to rename it, or paste many "
    "names there."
)


def _gravest(notices: Sequence[Notice]) -> Notice | None:
    """Of the warnings. One on the target itself puts all the others in the shade."""
    warnings = (each for each in notices if each.is_warning)
    return min(warnings, key=lambda each: each.cure is not Cure.MAKE_BANDS, default=None)


def _cured(now: Analysis) -> list[Notice]:
    """The result's notices that the set-up has since answered."""
    if now.trained is None or not now.staleness:
        return []
    notices = now.result.notices if now.result else now.trained.model.notices
    return [each for each in notices if is_cured(now.form, each)]


class Remarks(QObject):
    """Data has the notices on the table and the set-up as they stand. The other tabs have the
    model's, once there is one."""

    # Carries the names of the columns that training would take for groups.
    subjects_found = Signal(object)

    def __init__(
        self, store: Store, pages: ResultPages, cures: Cures, train: Callable[[], object]
    ) -> None:
        super().__init__(pages)
        self._store, self._pages, self._cures, self._train = store, pages, cures, train
        self._hints: Sequence[Notice] = ()
        self._hinting = Job(self, "views")
        self._hint_timer = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._hint_timer.timeout.connect(self._look_for_hints)
        self.stale, self._changed_file = Notes(pages), Notes(pages)
        self._restored, self._notices = Notes(pages.data), Notes(pages)
        store.watch_session(lambda now: now.table and now.table.source, self.leave_the_table)
        # Hints leave words aside, and a click on one must not have every text split again.
        store.watch_analysis(
            lambda now: (now.table, replace(now.form, words=WordOptions())), self._await_hints
        )
        store.watch_analysis(
            lambda now: (now.table, now.trained, _cured(now)), lambda _: self.show_notices()
        )
        store.watch_analysis(
            lambda now: (now.is_result_stale, now.form.testing.is_untested), self._mark_staleness
        )
        pages.changed.connect(self.show_notices)

    def offer_reload(self, changed: Sequence[str], reload: Callable[[], object]) -> None:
        has = "has" if len(changed) == 1 else "have"
        message = f"{names(changed)} {has} changed on disk. The project uses its own, earlier copy."
        self._changed_file.say(message, ("Reload", reload), "warning")

    def offer_fresh_start(self, offer: Offer) -> None:
        """Steps change the table itself, so they are not to be overlooked."""
        count = len(self._store.form.steps)
        steps = f", with {counted(count, 'preparing step')}" if count else ""
        message = f"Your last choices for this file are back in place{steps}."
        self._restored.say(message, offer, "stale" if count else "note")

    def offer_to_classify(self, classify: Callable[[], object]) -> None:
        message = "This file has the columns of your last model, but not its target."
        self._restored.say(message, ("Go back, and classify it", classify), "stale")

    def leave_the_table(self) -> None:
        """Its remarks would be taken for the next one's."""
        self._hints = ()
        self._restored.dismiss()
        self._changed_file.dismiss()

    def show_notices(self) -> None:
        now, summary = self._store.session.analysis, self._pages.summary
        if now is None:
            return
        if now.trained is None or self._pages.current is self._pages.data:
            notices = [*self._hints, *now.table.notices]
            notices += [] if now.table.reading.has_header else [_UNNAMED]
        else:
            notices = list(now.result.notices if now.result else now.trained.model.notices)
        if now.standings and now.standings.other:
            notices = [each for each in notices if each.cure is not Cure.TRY_TUNED]
        doubt = _gravest(now.result.notices) if now.result else None
        cured = _cured(now)
        if doubt in cured:
            summary.doubt.say(_CURED, ("Train and test again", self._train))
        elif doubt:
            summary.doubt.say(doubt.message, self._cures(doubt.cure, doubt.columns))
        else:
            summary.doubt.dismiss()
        is_in_sight = self._pages.title == "Result"
        unsaid = [*cured, *[doubt] * is_in_sight]
        self._notices.show_notices([each for each in notices if each not in unsaid], self._cures)

    def _mark_staleness(self, now: Analysis) -> None:
        if now.is_result_stale:
            again = "Train again" if now.form.testing.is_untested else "Train and test again"
            self.stale.say(_STALE, (again, self._train), "stale")
        else:
            self.stale.dismiss()

    def _await_hints(self, now: Analysis) -> None:
        self._hinting.cancel()
        self._hint_timer.start()

    def _look_for_hints(self) -> None:
        """Hints are about the columns, so they stay while the priors or the test are unsound."""
        if (now := self._store.session.analysis) is None:
            return
        if now.form.target is None:
            self._take_hints([])
        else:
            work = partial(
                hints_for, now.table, now.form.column_recipe(), now.form.testing.reserved
            )
            self._hinting.start(work, self._take_hints)

    def _take_hints(self, hints: Sequence[Notice]) -> None:
        self._hints = hints
        self.show_notices()
        self.subjects_found.emit(
            tuple(n for each in hints if each.cure is Cure.NO_GROUPS for n in each.columns)
        )
