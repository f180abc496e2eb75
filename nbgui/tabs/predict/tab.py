"""Says which model predicts, and offers the two ways to use it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from nbcore.messages import Refusal, counted, listed, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.storage.model_file import load_model
from nbcore.wording import results as wording
from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.tabs.predict.case_view import CaseView
from nbgui.tabs.predict.file_view import FileView
from nbgui.tasks import Job
from nbgui.widgets import dialogs
from nbgui.widgets.banner import Banner
from nbgui.widgets.keeping import ask_to_save_model
from nbgui.widgets.layout import across, button, caption, chooser, down, panel, set_items
from nbgui.widgets.text import Text
from nbgui.widgets.why.page import WhyPage

_NO_MODEL = (
    "There is no model yet.\n\nTrain one in the Classify tab, or open one that you saved earlier."
)


@dataclass(frozen=True)
class _Candidate:
    title: str
    make: Callable[[], NaiveBayes]


class PredictTab(QWidget):
    table_sent = Signal(object)
    file_used = Signal(object)
    training_asked = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.model: NaiveBayes | None = None
        self._trained: list[_Candidate] = []
        self._opened: list[_Candidate] = []
        self._is_behind = False
        self._store = store
        self._opening, self._fitting = Job(self), Job(self, "views")
        self.chooser = chooser("The model that predicts", letters=30)
        self.chooser.setPlaceholderText("none yet")
        self.chooser.activated.connect(self._use_chosen)
        self.save_button = button("Save model…", self.save_model)
        self.save_button.setEnabled(False)
        self.description = Text(muted=True)
        self.stale = Banner("warning")
        self.error = Banner("error", closable=True)
        self.case, self.file, self.why = CaseView(), FileView(), WhyPage()
        self.ways = QTabWidget()
        self.ways.tabBar().setAccessibleName("What to classify")
        self.ways.addTab(self.case, "Type one case")
        self.ways.addTab(self.file, "Classify a file")
        self.ways.hide()
        self._empty = Text(_NO_MODEL, muted=True, scale=1.2)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.open_button = button("&Open model…", self.ask_for_model)
        head = across(
            caption("Model", self.chooser, bold=True),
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
        self.setLayout(down(self._pages))
        self.file.why_asked.connect(self.why.explain)
        self.why.ready.connect(self._enter_why)
        self.why.left.connect(self._leave_why)
        for view in (self.case.explanation, self.why.view):
            view.table_sent.connect(self.table_sent)
        store.watch_analysis(lambda now: now.model, self._offer)
        store.watch_analysis(lambda now: now.staleness, lambda _: self._mark_staleness())

    @property
    def wants_files(self) -> bool:
        """Whether a table that is dropped here is one to classify."""
        return self.model is not None

    @property
    def awaits_file(self) -> bool:
        """Whether “Classify a file” is on screen, so that Open and Paste are meant for it."""
        return self.isVisible() and self.wants_files and self.ways.currentWidget() is self.file

    def _offer(self, now: Analysis) -> None:
        """A newly trained model takes over. Its result is gone once another table is open."""
        if (model := now.model) is None:
            return
        table, result = model.trained_on.name, now.result
        title = f"Refitted on all {counted(model.rows_trained, 'labelled row')} of {table}"
        self._trained = [_Candidate(title, lambda: model)]
        if result and result.held_out.model_of and not result.held_out.has_several_splits:
            rows = counted(model.rows_trained - result.rows_tested, "training row")
            title = f"The one that was tested, fitted on the {rows} of {table}"
            self._trained.append(_Candidate(title, partial(result.model_for, 0)))
        self._list_models(0)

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
        self.ways.setCurrentWidget(self.file)
        self.file.open(origin)

    def save_model(self) -> None:
        if (model := self.model) is not None:
            ask_to_save_model(self, self._store, model, self.file_used.emit)

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_behind:
            self._use_chosen()

    def _enter_why(self) -> None:
        if self._pages.currentWidget() is not self.why:
            self._pages.setCurrentWidget(self.why)
            self.why.view.stepper.next_button.setFocus()

    def _leave_why(self) -> None:
        if self._pages.currentWidget() is self.why:
            self._pages.setCurrentWidget(self._main)
            self.file.grid.setFocus()

    def _mark_staleness(self) -> None:
        if (
            self.chooser.currentIndex() in range(len(self._trained))
            and self._store.analysis.staleness
        ):
            offer = "Train and test", self.training_asked.emit
            self.stale.say(f"This model is out of date: {self._store.analysis.staleness}.", offer)
        else:
            self.stale.hide()

    def _add_opened(self, path: Path, model: NaiveBayes) -> None:
        rows = counted(model.rows_trained, "row")
        title = f"Saved as {path.name}, fitted on {rows} of {model.trained_on.name}"
        self._opened = [_Candidate(title, lambda: model)]
        self.error.hide()
        self._list_models(len(self._trained))
        self.file_used.emit(path)

    def _refused(self, refusal: Refusal) -> None:
        self.error.say(refusal.message)

    def _list_models(self, chosen: int) -> None:
        set_items(self.chooser, [each.title for each in (*self._trained, *self._opened)], chosen)
        # The threshold slider sends a model at every move, so a hidden tab waits until it is seen.
        self._is_behind = True
        if self.isVisible():
            self._use_chosen()

    def _use_chosen(self) -> None:
        self._is_behind = False
        candidate = (*self._trained, *self._opened)[self.chooser.currentIndex()]
        self._mark_staleness()
        self.ways.setEnabled(False)
        self._fitting.start(lambda _: candidate.make(), self._use)

    def _use(self, model: NaiveBayes) -> None:
        self.model = model
        classes = listed((quoted(name, 24) for name in model.classes), 4)
        self.description.setText(
            f"Predicts {quoted(model.recipe.target)} ({classes}). "
            f"Its settings: {wording.recipe(model)}."
        )
        self.why.forget()
        self._pages.setCurrentWidget(self._main)
        self._empty.hide()
        self.ways.show()
        self.ways.setEnabled(True)
        self.save_button.setEnabled(True)
        self.case.set_model(model)
        self.file.set_model(model)
