"""Says which model predicts, and picks, opens or saves one."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from nbcore.evaluation.keeping import with_scorecard
from nbcore.messages import quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.storage.model_file import load_model
from nbcore.wording.predictions import about_model
from nbgui import theme
from nbgui.session.candidates import Candidate, candidates
from nbgui.session.predicting import OpenedModel, result_in_use, work_of
from nbgui.session.session import Session
from nbgui.store import Store
from nbgui.tabs.predict.scorecard_box import ScorecardBox
from nbgui.tabs.predict.side import heading
from nbgui.tasks import Job
from nbgui.widgets import dialogs
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.keeping import ask_to_save_model
from nbgui.widgets.layout import SnugArea, down
from nbgui.widgets.text import Text

_NO_MODEL = "There is no model yet. Train one in Classify, or open one."
_DESCRIPTION_HEIGHT = 92


class ModelBox(QWidget):
    file_used = Signal(object)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._candidates: list[Candidate] = []
        self._opening, self._fitting = Job(self, "opens"), Job(self, "views")
        self.open_button = button("&Open…", self.ask_to_open, "Open a saved model", look="link")
        self.save_button = button("Save…", self.ask_to_save, "Save this model", look="link")
        self.open_button.setAccessibleName("Open a model")
        self.save_button.setAccessibleName("Save the model")
        self.chooser = chooser("The model that predicts")
        self.chooser.setPlaceholderText("None yet")
        self.chooser.activated.connect(self._choose)
        self.description = Text(size="caption", muted=True)
        self.description.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.test_result = ScorecardBox()
        about = SnugArea(self.description)
        about.setMaximumHeight(theme.scaled(_DESCRIPTION_HEIGHT))
        self.error = Banner("error", closable=True)
        head = heading("Model", self.open_button, self.save_button)
        self.setLayout(down(head, self.chooser, about, self.test_result, self.error))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        store.leaving.connect(self.error.hide)
        store.watch_session(_what_is_listed, self._list_models)

    def ask_to_open(self) -> None:
        dialogs.ask_to_open(self, "Open a model", dialogs.MODEL_FILES, self.open)

    def open(self, path: Path) -> None:
        self._opening.start(
            lambda _: load_model(path),
            partial(self._add_opened, path),
            self.error.refuse,
            f"Opening {path.name}",
        )

    def ask_to_save(self) -> None:
        if model := self._model_with_result():
            ask_to_save_model(self, model, self.file_used.emit)

    def show_test_result(self) -> None:
        self.test_result.show_model(self._model_with_result())

    def describe(self, model: NaiveBayes | None) -> None:
        self.description.setText(about_model(model) if model else "Train one, or open a saved one.")

    def _model_with_result(self) -> NaiveBayes | None:
        model, result = self._store.session.model_in_use, result_in_use(self._store.session)
        return with_scorecard(model, result) if model and result else model

    def _add_opened(self, path: Path, model: NaiveBayes) -> None:
        self.error.hide()
        opened = work_of(self._store.session).with_opened(OpenedModel(path.name, model))
        self._store.change(f"open {quoted(path.name)}", predicting=opened)
        self.file_used.emit(path)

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
        allow(self.chooser, self._candidates, _NO_MODEL)
        allow(self.save_button, chosen >= 0, _NO_MODEL)


def _what_is_listed(session: Session) -> object:
    now, opened = session.analysis, work_of(session).opened
    return session.model_in_use, opened, now and (now.model, now.result)
