"""The ways to keep a result or carry it on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.evaluation.result import Evaluation
from nbcore.model.naive_bayes import NaiveBayes
from nbgui.report import repeat
from nbgui.report.save import save_report
from nbgui.widgets import dialogs, status
from nbgui.widgets.keeping import ask_to_save_model, beside
from nbgui.widgets.layout import across, button


class KeepBar(QWidget):
    predict_asked = Signal()
    network_asked = Signal()
    model_saved = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._result: Evaluation | None = None
        # The last model outlives its result: Predict can still use it, and it may need saving.
        self.model: NaiveBayes | None = None
        self.is_unsaved = False
        self.buttons = {
            text: button(text, clicked, tip)
            for text, clicked, tip in (
                ("Save model…", self.save_model, "The model, refitted on all the labelled rows."),
                ("Save report…", self.save_report, "The data, choices, results and plots."),
                ("Copy command", self.copy_command, "The command line that repeats this result."),
                ("Copy as Python", self.copy_python, "Code that gives the same numbers."),
                ("Show as a network", self.network_asked.emit, "The model as a Bayesian network."),
                (
                    "Predict new cases ›",
                    self.predict_asked.emit,
                    "Type a case, or classify a file.",
                ),
            )
        }
        *keeping, network, predict = self.buttons.values()
        self.setLayout(across(*keeping, None, network, predict))
        self.hide()

    def set_result(self, result: Evaluation | None) -> None:
        self._result = result
        self.setVisible(result is not None)
        if result is not None:
            self.model, self.is_unsaved = result.model, True

    def mark_saved(self, model: NaiveBayes) -> None:
        if model is self.model:
            self.is_unsaved = False

    def save_model(self, then: Callable[[], object] = lambda: None) -> None:
        if (model := self.model) is None:
            return

        def saved(path: Path) -> None:
            self.mark_saved(model)
            self.model_saved.emit(path)
            then()

        ask_to_save_model(self, model, saved)

    def save_report(self) -> None:
        if (result := self._result) is None:
            return

        def write(path: Path) -> None:
            status.save(self, path, partial(save_report, result, path))

        endings = {"html": "Web page", "pdf": "PDF document"}
        name = beside(result.dataset.table.reading.path, "report")
        dialogs.ask_to_save(self, "Save the report", endings, name, write)

    def copy_command(self) -> None:
        if self._result is not None:
            status.copy(self, repeat.command(self._result), "the command")

    def copy_python(self) -> None:
        if self._result is not None:
            status.copy(self, repeat.python(self._result), "the Python code")
