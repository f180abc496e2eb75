"""Step 4: how the model is tested."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox, QWidget

from nbcore import limits
from nbcore.evaluation.testing import FoldsFrom, Holdout, KFold, LeaveOneOut, SeparateTest, Testing
from nbcore.messages import Refusal
from nbgui.widgets import dialogs
from nbgui.widgets.layout import across, button, caption, chooser, down, panel
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Name, Text, restyle, tooltip

# Each way's name, and the term that explains it.
_WAYS = {
    "holdout": ("Hold out some rows", "holdout"),
    "repeated": ("Hold out, many times", "holdout"),
    "folds": ("Cross-validate (k folds)", "cross-validation"),
    "each": ("Leave one out", "cross-validation"),
    "column": ("Folds from a column", "cross-validation"),
    "file": ("On a separate file", "holdout"),
}


class TestingBox(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._path: Path | None = None
        self._near: Path | None = None
        self._match_labels = False
        self.way = chooser(
            "How to test", "The model is tested on rows that it has not learned from."
        )
        for way, (text, _) in _WAYS.items():
            self.way.addItem(text, way)
        self.way.activated.connect(self._way_chosen)
        self.share = QDoubleSpinBox(minimum=1, maximum=99, decimals=1, singleStep=5, suffix="%")
        self.repeats = QSpinBox(minimum=2, maximum=limits.REPEATS, prefix="× ")
        self.folds = QSpinBox(minimum=2, maximum=limits.FOLDS, suffix=" folds")
        self.seed = QSpinBox(maximum=999_999_999)
        self.seed.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 9))
        tips: dict[QSpinBox | QDoubleSpinBox, tuple[str, str]] = {
            self.share: ("Test share", "The share of the rows that is kept aside for the test."),
            self.repeats: ("Repeats", "How many random splits to test on."),
            self.folds: ("Folds", "The rows are dealt into this many groups, each tested in turn."),
            self.seed: ("Seed", "Picks the random split. The same seed gives the same split."),
        }
        for box, (name, tip) in tips.items():
            box.setAccessibleName(name)
            box.setToolTip(tooltip(tip))
            box.valueChanged.connect(self.changed)
        self.stratified = QCheckBox("Stratified: keep the class mix")
        self.stratified.setToolTip(tooltip("Each class gets its usual share of the test rows."))
        self.stratified.toggled.connect(self.changed)
        self.column = chooser("Column of folds")
        self.column.setPlaceholderText("choose the column")
        self.column.activated.connect(self.changed)
        self.file_name = Name()
        self.choose_file = button("Choose…", self._ask_for_file)
        self._title = TermLink("4  Test", "holdout")
        restyle(self._title, bold=True)
        self._lay_out()

    def load(self, testing: Testing, names: Sequence[str], near: Path | None) -> None:
        self.blockSignals(True)
        holdout = testing if isinstance(testing, Holdout) else Holdout()
        drawn = testing if isinstance(testing, KFold) else holdout
        self.share.setValue(100 * holdout.share)
        self.repeats.setValue(holdout.repeats if holdout.repeats > 1 else 20)
        self.folds.setValue(testing.folds if isinstance(testing, KFold) else 10)
        self.seed.setValue(min(drawn.seed, self.seed.maximum()))
        self.stratified.setChecked(drawn.stratified)
        self.column.clear()
        self.column.addItems(names)
        self.column.setCurrentIndex(
            names.index(testing.column) if isinstance(testing, FoldsFrom) else -1
        )
        self._near = near
        self._path = Path(str(testing.data)) if isinstance(testing, SeparateTest) else None
        self._match_labels = isinstance(testing, SeparateTest) and testing.match_labels
        ways = {KFold: "folds", LeaveOneOut: "each", FoldsFrom: "column", SeparateTest: "file"}
        way = ways.get(type(testing), "repeated" if holdout.repeats > 1 else "holdout")
        self.way.setCurrentIndex(self.way.findData(way))
        self._show_controls()
        self.blockSignals(False)

    @property
    def fold_column(self) -> str | None:
        return self.column.currentText() or None if self.way.currentData() == "column" else None

    def testing(self) -> Testing:
        way, seed, stratified = (
            self.way.currentData(),
            self.seed.value(),
            self.stratified.isChecked(),
        )
        if way in ("holdout", "repeated"):
            repeats = self.repeats.value() if way == "repeated" else 1
            share = round(self.share.value() / 100, 4)
            return Holdout(share, seed=seed, stratified=stratified, repeats=repeats)
        if way == "folds":
            return KFold(self.folds.value(), seed=seed, stratified=stratified)
        if way == "each":
            return LeaveOneOut()
        if self.fold_column is not None:
            return FoldsFrom(self.fold_column)
        if way == "file" and self._path is not None:
            return SeparateTest(self._path, match_labels=self._match_labels)
        lacking = "test file" if way == "file" else "column of folds"
        raise Refusal(f"No {lacking} is chosen yet. Choose one under “4 Test”.")

    def match_labels(self) -> None:
        self._match_labels = True
        self.changed.emit()

    def _lay_out(self) -> None:
        random = panel(across(TermLink("Seed", "seed"), self.seed, None, self.stratified))
        each = Text("Each row is tested on a model of all the others.", muted=True)
        column = panel(across(caption("Each value is one fold:"), (self.column, 1)))
        file = panel(across((self.file_name, 1), self.choose_file))
        self._shown_for: dict[QWidget, tuple[str, ...]] = {
            self.share: ("holdout", "repeated"),
            self.repeats: ("repeated",),
            self.folds: ("folds",),
            random: ("holdout", "repeated", "folds"),
            each: ("each",),
            column: ("column",),
            file: ("file",),
        }
        head = across(self._title, (self.way, 1), self.share, self.repeats, self.folds)
        self.setLayout(down(head, random, each, column, file, spacing=4))

    def _show_controls(self) -> None:
        way = self.way.currentData()
        self._title.key = _WAYS[way][1]
        self.file_name.setText(self._path.name if self._path else "No test file yet")
        for widget, ways in self._shown_for.items():
            widget.setVisible(way in ways)

    def _way_chosen(self) -> None:
        self._show_controls()
        self.changed.emit()
        if self.way.currentData() == "file" and self._path is None:
            self._ask_for_file()

    def _ask_for_file(self) -> None:
        title = "Choose the file to test on"
        dialogs.ask_to_open(
            self, title, dialogs.TABLE_FILES, self._set_file, self._path or self._near
        )

    def _set_file(self, path: Path) -> None:
        self._path, self._match_labels = path, False
        self._way_chosen()
