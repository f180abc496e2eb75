"""The ways to keep a result or carry it on."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbgui.report import repeat
from nbgui.report.save import save_report
from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.widgets import dialogs, status
from nbgui.widgets.buttons import button
from nbgui.widgets.keeping import ask_to_save_model, beside
from nbgui.widgets.layout import across


class ResultActions(QWidget):
    predict_asked = Signal()
    network_asked = Signal()
    model_saved = Signal(object)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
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
        store.watch_analysis(lambda now: (now.result, now.untested), self._show)

    def _show(self, now: Analysis) -> None:
        self.setVisible(bool(now.trained))
        for text in ("Save report…", "Copy command", "Copy as Python"):
            self.buttons[text].setVisible(bool(now.result))

    def save_model(self) -> None:
        if model := self._store.analysis.model:
            ask_to_save_model(self, model, self.model_saved.emit)

    def save_report(self) -> None:
        if (result := self._store.analysis.result) is None:
            return

        def write(path: Path) -> None:
            status.save(self, path, partial(save_report, result, path))

        endings = {"html": "Web page", "pdf": "PDF document"}
        name = beside(result.dataset.table.reading.path, "report")
        dialogs.ask_to_save(self, "Save the report", endings, name, write)

    def copy_command(self) -> None:
        if result := self._store.analysis.result:
            status.copy(self, repeat.command(result), "the command")

    def copy_python(self) -> None:
        if result := self._store.analysis.result:
            status.copy(self, repeat.python(result), "the Python code")
