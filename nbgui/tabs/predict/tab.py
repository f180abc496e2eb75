"""Says which model predicts, and offers the two ways to use it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from nbcore.messages import Refusal, listed, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.storage.model_file import load_model
from nbcore.wording import results as wording
from nbgui.session.candidates import Candidate, candidates
from nbgui.session.predicting import OpenedModel, work_of
from nbgui.session.session import Session
from nbgui.store import Store
from nbgui.tabs.predict.case_view import CaseView
from nbgui.tabs.predict.file_view import FileView
from nbgui.tasks import Job
from nbgui.widgets import dialogs
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.keeping import ask_to_save_model
from nbgui.widgets.layout import across, caption, down, panel
from nbgui.widgets.pages import Pages
from nbgui.widgets.place import Place
from nbgui.widgets.text import Text
from nbgui.widgets.why.page import WhyPage

_NO_MODEL = (
    "There is no model yet.\n\nTrain one in the Classify tab, or open one that you saved earlier."
)


class PredictTab(Place):
    table_sent = Signal(object)
    file_used = Signal(object)
    training_asked = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(has_notes=True)
        self._shown: NaiveBayes | None = None
        self._candidates: list[Candidate] = []
        self._store = store
        self._opening, self._fitting = Job(self, "opens"), Job(self, "views")
        self.chooser = chooser("The model that predicts", letters=30)
        self.chooser.setPlaceholderText("none yet")
        self.chooser.activated.connect(self._choose)
        self.save_button = button("Save model…", self.save_model)
        self.save_button.setEnabled(False)
        self.description = Text(muted=True)
        self.stale = Banner("warning")
        self.error = Banner("error", closable=True)
        self.case, self.file, self.why = CaseView(store), FileView(store), WhyPage()
        self.ways = Pages("What to classify")
        self.ways.add(self.case, "Type one case")
        self.ways.add(self.file, "Classify a file")
        self.ways.hide()
        self._empty = Text(_NO_MODEL, muted=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.open_button = button("&Open model…", self.ask_for_model)
        head = across(
            caption("Model", self.chooser, strong=True),
            (self.chooser, 1),
            self.open_button,
            self.save_button,
        )
        self._main = panel(
            down(
                head,
                self.description,
                self.stale,
                self.error,
                (self._empty, 1),
                (self.ways, 1),
                margin=8,
            )
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self._main)
        self._pages.addWidget(self.why)
        self.arrange(self._pages)
        self.file.why_asked.connect(self.why.explain)
        self.why.ready.connect(self._enter_why)
        self.why.left.connect(self._leave_why)
        for view in (self.case.explanation, self.why.view):
            view.table_sent.connect(self.table_sent)
        store.leaving.connect(self.error.hide)
        store.leaving.connect(self.why.forget)
        store.leaving.connect(self._leave_why)
        store.watch_session(_what_is_listed, self._list_models)

    @property
    def model(self) -> NaiveBayes | None:
        return self._store.session.model_in_use

    @property
    def wants_files(self) -> bool:
        """Whether a table that is dropped here is one to classify."""
        return self.model is not None

    @property
    def awaits_file(self) -> bool:
        """Whether “Classify a file” is on screen, so that Open and Paste are meant for it."""
        return self.isVisible() and self.wants_files and self.ways.current is self.file

    def ask_for_model(self) -> None:
        dialogs.ask_to_open(self, "Open a model", dialogs.MODEL_FILES, self.open_model)

    def open_model(self, path: Path) -> None:
        self._opening.start(
            lambda _: load_model(path),
            partial(self._add_opened, path),
            self._refused,
            f"Opening {path.name}",
        )

    def classify_file(self, origin: Path | str) -> None:
        self.why.forget()
        self._leave_why()
        self.ways.go_to(self.file)
        self.file.open(origin)

    def save_model(self) -> None:
        if (model := self.model) is not None:
            ask_to_save_model(self, model, self.file_used.emit)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _enter_why(self) -> None:
        if self._pages.currentWidget() is not self.why:
            self._pages.setCurrentWidget(self.why)
            self.why.view.stepper.next_button.setFocus()

    def _leave_why(self) -> None:
        if self._pages.currentWidget() is self.why:
            self._pages.setCurrentWidget(self._main)
            self.file.grid.setFocus()

    def _mark_staleness(self) -> None:
        session = self._store.session
        opened = work_of(session).opened
        is_opened = opened and opened.model is session.model_in_use
        if session.analysis and session.analysis.staleness and not is_opened:
            offer = "Train and test", self.training_asked.emit
            self.stale.say(f"This model is out of date: {session.analysis.staleness}.", offer)
        else:
            self.stale.hide()

    def _add_opened(self, path: Path, model: NaiveBayes) -> None:
        self.error.hide()
        opened = work_of(self._store.session).with_opened(OpenedModel(path.name, model))
        self._store.change(f"open {quoted(path.name)}", predicting=opened)
        self.file_used.emit(path)

    def _refused(self, refusal: Refusal) -> None:
        self.error.say(refusal.message)

    def _choose(self, index: int) -> None:
        def pick(model: NaiveBayes) -> None:
            session = self._store.session
            picked = None if model is session.trained_model else model
            if model is not session.model_in_use:
                self._store.change(
                    "choose the model", predicting=replace(work_of(session), picked=picked)
                )

        make = self._candidates[index].make
        self._fitting.start(lambda _: make(), pick)

    def _list_models(self) -> None:
        self._fitting.cancel()
        self._candidates = candidates(self._store.session)
        chosen = next((at for at, each in enumerate(self._candidates) if each.is_in_use), -1)
        set_items(self.chooser, [each.title for each in self._candidates], chosen)
        self._mark_staleness()
        # The threshold slider sends a model at every move, so a hidden tab waits until it is seen.
        if self.isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        if (model := self.model) is self._shown:
            return
        self._shown = model
        self.why.forget()
        self._pages.setCurrentWidget(self._main)
        self._empty.setVisible(model is None)
        self.ways.setVisible(model is not None)
        self.save_button.setEnabled(model is not None)
        self.description.setText(_description(model) if model else "")
        if model:
            self.case.set_model(model)


def _what_is_listed(session: Session) -> object:
    now, opened = session.analysis, work_of(session).opened
    return session.model_in_use, opened, now and (now.model, now.result, now.staleness)


def _description(model: NaiveBayes) -> str:
    classes = listed((quoted(name, 24) for name in model.classes), 4)
    target = quoted(model.recipe.target)
    return f"Predicts {target} ({classes}). Its settings: {wording.recipe(model)}."
