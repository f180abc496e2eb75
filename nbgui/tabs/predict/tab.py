"""The model and what it is asked, at the side; and its answer, for a typed case or a file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent

from nbcore.model.naive_bayes import NaiveBayes
from nbgui.session.predicting import result_in_use, uses_opened_model
from nbgui.session.session import Session
from nbgui.store import Store
from nbgui.tabs.predict.case_form import CaseForm
from nbgui.tabs.predict.case_view import CaseView
from nbgui.tabs.predict.file_box import FileBox
from nbgui.tabs.predict.file_view import FileView
from nbgui.tabs.predict.model_box import ModelBox
from nbgui.tabs.predict.side import SIDE_MARGIN
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import down, rule, stack
from nbgui.widgets.notices import Notes
from nbgui.widgets.pages import Pages
from nbgui.widgets.place import Place
from nbgui.widgets.verdict import Empty

_NO_MODEL = (
    "A model learns from a table in Classify. Here it then predicts the class of a case that you "
    "type, or of every row in a file."
)


class PredictTab(Place):
    table_sent = Signal(object)
    file_used = Signal(object)
    training_asked = Signal()
    classify_asked = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(has_notes=True)
        self._shown: NaiveBayes | None = None
        self._store = store
        self.models, self.form, self.file_box = ModelBox(store), CaseForm(store), FileBox()
        self.case, self.file = CaseView(self.form), FileView(store, self.file_box)
        self.stale = Notes(self)
        self.ways = Pages("What to classify")
        self.ways.add(self.case, "Type one case")
        self.ways.add(self.file, "Classify a file")
        tip = "Save the listed rows with their predictions, and perhaps a rank and reasons."
        self.export = button(
            "E&xport…", self.file.ask_to_export, tip, look="quiet", icon="download"
        )
        tip = "To predict several cases at once, and to export them, paste or choose a table."
        to_file = partial(self.ways.go_to, self.file)
        self.several = button("Several cases, to export…", to_file, tip, look="link")
        for each in (self.several, self.export):
            self.ways.head.addWidget(each)
        self._empty = self._build_empty()
        self._pages, self._inputs = stack(self._empty, self.ways), stack(self.form, self.file_box)
        model = down(self.models, rule(), spacing=12)
        model.setContentsMargins(SIDE_MARGIN, 12, SIDE_MARGIN, 0)
        self.arrange(self._pages, down(model, (self._inputs, 1), spacing=12))
        self.models.file_used.connect(self.file_used)
        self.ways.changed.connect(self._show_way)
        for view in (self.case.explanation, self.file.why.view):
            view.table_sent.connect(self.table_sent)
        self._show_model(None)
        store.watch_session(lambda session: session.model_in_use, self._catch_up)
        store.watch_session(result_in_use, self._catch_up)
        store.watch_session(_staleness, self._mark_staleness)
        store.watch_session(lambda _: self.file.predictions, self._show_way)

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

    def open_model(self, path: Path) -> None:
        self.models.open(path)

    def save_model(self) -> None:
        self.models.ask_to_save()

    def classify_file(self, origin: Path | str) -> None:
        self.ways.go_to(self.file)
        self.file.open(origin)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _build_empty(self) -> Empty:
        train = button("Train one in Classify", self.classify_asked.emit, look="primary")
        saved = button("Open a saved model…", self.models.ask_to_open, icon="folder-open")
        return Empty("signpost", "There is no model yet", _NO_MODEL, train, saved)

    def _show_way(self) -> None:
        is_file = self.ways.current is self.file
        self._inputs.setCurrentIndex(int(is_file and self._shown is not None))
        if is_file and self.several.hasFocus():
            self.several.focusPreviousChild()
        self.several.setHidden(is_file)
        self.export.setVisible(is_file)
        obstacle = "This saves the predictions for a file. Choose one first."
        allow(self.export, is_file and self.file.predictions, obstacle)

    def _mark_staleness(self) -> None:
        if cause := _staleness(self._store.session):
            offer = "Train and test", self.training_asked.emit
            self.stale.say(f"This model is out of date: {cause}.", offer, "stale")
        else:
            self.stale.dismiss()

    def _catch_up(self) -> None:
        # The threshold slider sends a model at every move, so a hidden tab waits until it is seen.
        if self.isVisible():
            self.models.show_test_result()
            if self.model is not self._shown:
                self._show_model(self.model)

    def _show_model(self, model: NaiveBayes | None) -> None:
        self._shown = model
        self.models.describe(model)
        self.form.set_model(model)
        self.case.set_model(model)
        self.file.follow_model()
        self._pages.setCurrentWidget(self.ways if model else self._empty)
        self._show_way()


def _staleness(session: Session) -> str:
    now = session.analysis
    return now.staleness if now and not uses_opened_model(session) else ""
