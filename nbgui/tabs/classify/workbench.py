"""Joins the set-up, the tabs beside it and the training between them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, QObject, Qt, Signal

from nbcore.file_copy import File
from nbcore.messages import Cure, Refusal, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.networks.star import as_network
from nbcore.tables.table import Table
from nbgui.session.analysis import Analysis
from nbgui.session.choices import Choices
from nbgui.session.opening import Loaded
from nbgui.session.run import Run
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.classify.cures import BANDS, CURED_BY_BANDS, network_offer, settings_offer
from nbgui.tabs.classify.deciding import Decider
from nbgui.tabs.classify.preparing.tools import Tools
from nbgui.tabs.classify.remarks import Remarks
from nbgui.tabs.classify.rereading import Opener, Rereader
from nbgui.tabs.classify.result_actions import ResultActions
from nbgui.tabs.classify.results.pages import ResultPages
from nbgui.tabs.classify.settings.panel import SettingsPanel
from nbgui.tabs.classify.training import Trainer, restoring_name
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner, Offer


class Workbench(QObject):
    """Its `panel` and its `pages` are for the tab to place."""

    # A message is up that the user must see, whichever tab asked for the work.
    refused = Signal()
    # Carries the model as a Network.
    network_made = Signal(object)
    # Carries the path of a file for Predict.
    classify_asked = Signal(object)

    def __init__(self, store: Store, settings: Settings, error: Banner, opener: Opener) -> None:
        super().__init__(error)
        self._store, self._error, self._open = store, error, opener
        self._converting = Job(self)
        self.tools = Tools(store, self)
        self.steps = self.tools.steps
        self.panel = SettingsPanel(store)
        self.pages = ResultPages(store, self.tools.view)
        self.keep = ResultActions(store)
        self.pages.head.addWidget(self.keep, 100)
        self.rereader = Rereader(store, self.steps, opener)
        self._trainer = Trainer(store, settings, self.pages, error)
        Decider(store, self.pages.decide, self._trainer)
        self.remarks = Remarks(store, self.pages, self._offer, self.train)
        self._wire()

    def show_table(self, loaded: Loaded, step_name: str) -> None:
        self._leave_the_table()
        self.remarks.leave_the_table()
        earlier, table, form = self._store.session.analysis, loaded.table, loaded.form
        if earlier is None:
            analysis = Analysis(table, form)
        elif loaded.lost:
            analysis = earlier.found_again(loaded.lost, table, form)
        else:
            analysis = earlier.opened(table, form, loaded.is_edited)
        self._store.change(step_name, analysis=analysis)
        if loaded.restored and (source := table.reading.source) is not None:
            afresh = partial(self._open, source, Choices(), "start afresh")
            self.remarks.offer_fresh_start(("Start afresh", afresh))
        if earlier and (path := table.reading.path) and earlier.has_new_cases_in(table):
            self.remarks.offer_to_classify(partial(self._classify_instead, path, earlier))
        if self._store.analysis.result is None:
            self.pages.go_to(self.pages.data)
        # A rename opens the same table anew, and the next one may well follow.
        if not (
            earlier
            and table.reading.copy is earlier.table.reading.copy
            and self.panel.columns.list.hasFocus()
        ):
            (self.panel.train if form.target else self.panel.target.chooser).setFocus()

    def offer_reload(self, changed: Sequence[str]) -> None:
        self.remarks.offer_reload(changed, self.rereader.reload)

    def train(self) -> None:
        self._trainer.train()

    def show_training(self, then: Callable[[], object]) -> None:
        self._trainer.show_training(then)

    def remember(self) -> None:
        self._trainer.remember()

    def _wire(self) -> None:
        self._store.leaving.connect(self.pages.rows.leave_why)
        self._store.watch_session(lambda session: session.rows_in_use, self._leave_the_table)
        for worker in (self.rereader, self._trainer, self.steps.preparer):
            worker.refused.connect(self._refused)
        self._trainer.compared.connect(self.remarks.show_notices)
        self.remarks.subjects_found.connect(self.panel.columns.model.show_subjects)
        # Queued, because the list that is being edited is loaded anew.
        self.panel.columns.model.rename_asked.connect(
            self.rereader.rename, Qt.ConnectionType.QueuedConnection
        )
        self.panel.table.sample_chosen.connect(self._open)
        self.pages.columns.likelihoods.words_asked.connect(self.panel.columns.words.open)
        self.panel.target.bands_asked.connect(self._band_the_target)
        self.panel.target.measurement_found.connect(self.pages.data.choose)
        self.pages.predict_asked.connect(self.keep.predict_asked)
        classes = self.panel.target.menu
        classes.aboutToShow.connect(partial(self.tools.fill_class_menu, classes))
        self.panel.columns.list.clicked.connect(self._show_column)
        self.keep.table_asked.connect(self.tools.export)
        self.panel.train.clicked.connect(self.train)
        self.pages.runs.train_asked.connect(self.train)
        self.pages.runs.restore_asked.connect(self._restore)
        self.pages.decide.report_asked.connect(partial(self.keep.save_report, one_page=True))
        self.keep.network_asked.connect(self._make_network)

    def _classify_instead(self, path: Path, earlier: Analysis) -> None:
        self._store.change(f"go back to {quoted(earlier.table.name)}", analysis=earlier)
        self.classify_asked.emit(path)

    def _show_column(self, index: QModelIndex) -> None:
        if index.isValid() and self.pages.current is self.pages.data:
            self.pages.data.choose(self.panel.columns.model.names[index.row()])

    def _restore(self, run: Run) -> None:
        table = self._store.analysis.table
        origin: File | str | Table = run.origin
        if table.reading.origin == run.origin:
            is_alike = table.reading.options == run.choices.options
            origin = table if is_alike else table.reading.source or origin
        self.pages.go_to(self.pages.data)
        self._open(origin, run.choices, restoring_name(run), partial(self._trainer.train, run))

    def _leave_the_table(self) -> None:
        """Its work would be taken for the next one's."""
        self._trainer.cancel()
        self._converting.cancel()
        self.pages.rows.leave_why()

    def _refused(self, refusal: Refusal) -> None:
        other = Cure.TARGET_AS_CLASSES if refusal.cure is Cure.BANDS_OR_CLASSES else None
        self._error.say(refusal.message, self._offer(refusal.cure, ()), self._offer(other, ()))
        self.refused.emit()

    def _band_the_target(self) -> None:
        self._error.hide()
        self.tools.band_the_target()

    def _make_network(self) -> None:
        if model := self._store.analysis.model:
            refused = partial(self._refuse_network, model)
            self._converting.start(lambda _: as_network(model), self.network_made.emit, refused)

    def _refuse_network(self, model: NaiveBayes, refusal: Refusal) -> None:
        self._error.say(refusal.message, network_offer(self._store, model, self.train))

    def _offer(self, cure: Cure | None, columns: Sequence[str]) -> Offer | None:
        if cure in CURED_BY_BANDS:
            return BANDS, self._band_the_target
        if cure is Cure.TRY_TUNED:
            return "Compare", self._trainer.compare_modes
        return settings_offer(self._store, cure, columns, self.train) or self.rereader.offer(cure)
