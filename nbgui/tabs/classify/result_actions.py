"""The ways to keep a result or carry it on, at the end of the row of tabs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction

from nbgui.report import repeat
from nbgui.report.save import save_report
from nbgui.session.analysis import Analysis
from nbgui.session.brief import Brief
from nbgui.session.deciding import rule_of
from nbgui.session.predicting import work_of
from nbgui.store import Store
from nbgui.tabs.classify.report_dialog import ReportDialog
from nbgui.tabs.classify.rivalry import textbook_smoothing
from nbgui.widgets import dialogs, status
from nbgui.widgets.buttons import ActionRow, allow, button, with_menu
from nbgui.widgets.exporting import ask_to_export_tested
from nbgui.widgets.keeping import ask_to_save_model, beside
from nbgui.widgets.text import tooltip

_NO_MODEL = "There is no model yet. Click Train and test first."
_NO_TEST = "This needs a tested model. Choose a test under “4 Train and test”."


class ResultActions(ActionRow):
    predict_asked = Signal()
    network_asked = Signal()
    table_asked = Signal()
    model_saved = Signal(object)

    def __init__(self, store: Store) -> None:
        export = button("E&xport", tip="Save the model or a report", look="quiet", icon="download")
        tip = "Predict new cases: type one, or classify a file"
        predict = button("Predict new cases", tip=tip, look="quiet", icon="signpost")
        super().__init__(export, predict)
        self._store, self._buttons = store, (export, predict)
        predict.clicked.connect(self.predict_asked)
        self._menu = with_menu(export, arrow=False)
        # With the tooltip that each has while there is a test.
        self._needing_a_test: dict[QAction, str] = {}
        self._fill_menu()
        store.watch_analysis(lambda now: (now.result, now.untested), self._show)

    def _fill_menu(self) -> None:
        add, add_for_test = self._add, partial(self._add, needs_a_test=True)
        add("Save model…", self.save_model, "The model, refitted on all the labelled rows.")
        add_for_test("Save report…", self.save_report, "One page for a decision, and the details.")
        tip = "Each with its true class and the prediction."
        add_for_test("Export the tested rows…", self.export_tested, tip)
        add("Export the table…", self.table_asked.emit, "As the preparing steps leave it.")
        tip = "The command line that repeats this result."
        add_for_test("Copy command", self.copy_command, tip)
        add_for_test("Copy as Python", self.copy_python, "Code that gives the same numbers.")
        add("Show as a network", self.network_asked.emit, "The model as a Bayesian network.")

    def _add(
        self, text: str, effect: Callable[[], object], tip: str, *, needs_a_test: bool = False
    ) -> None:
        action = self._menu.addAction(text, effect)
        action.setToolTip(tooltip(tip))
        if needs_a_test:
            self._needing_a_test[action] = tip

    def _show(self, now: Analysis) -> None:
        for each in self._buttons:
            allow(each, now.trained, _NO_MODEL)
        for action, tip in self._needing_a_test.items():
            action.setEnabled(bool(now.result))
            action.setToolTip(tooltip(tip if now.result else _NO_TEST))

    def save_model(self) -> None:
        now = self._store.analysis
        if kept := now.result or now.model:
            ask_to_save_model(self, kept, self.model_saved.emit)

    def export_tested(self) -> None:
        if result := self._store.analysis.result:
            ask_to_export_tested(self, result)

    def save_report(self, *, one_page: bool = False) -> None:
        if result := self._store.analysis.result:
            dialog = ReportDialog(self, self._store, result, one_page)
            dialog.accepted.connect(lambda: self._name_report(dialog.brief, one_page))
            dialog.open()

    def _name_report(self, brief: Brief, is_from_decide: bool) -> None:
        now = self._store.analysis
        if (result := now.result) is None:
            return
        rule, session = rule_of(now), self._store.session
        if is_from_decide and rule.way == "likeliest":  # That page then shows a round top list.
            rule = replace(rule, way="top")
        case = work_of(session).case if session.model_in_use is result.model else None

        def write(path: Path) -> None:
            # More rivals may have come in while the file was being named.
            latest = self._store.analysis.standings
            standings = (latest and latest.following(result)) or now.standings
            save = partial(
                save_report,
                result,
                path,
                brief=brief,
                rule=rule,
                standings=standings,
                smoothing=textbook_smoothing(now.form),
                is_apart=True,
                case=case,
            )
            status.save(self, path, save)

        endings = {"html": "Web page", "pdf": "PDF document"}
        if brief.sections == ("summary",):  # One page is for handing over.
            endings = dict(reversed(endings.items()))
        name = beside(result.dataset.table.reading.path, "report")
        dialogs.ask_to_save(self, "Save the report", endings, name, write)

    def copy_command(self) -> None:
        if result := self._store.analysis.result:
            status.copy(self, repeat.command(result), "the command")

    def copy_python(self) -> None:
        if result := self._store.analysis.result:
            status.copy(self, repeat.python(result), "the Python code")
