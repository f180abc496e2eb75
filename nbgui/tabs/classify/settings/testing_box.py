"""Step 4: how the model is tested."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox, QWidget

from nbcore import limits
from nbcore.messages import quoted
from nbgui.session.analysis import Analysis
from nbgui.session.scheme_form import ways
from nbgui.store import Store
from nbgui.widgets import dialogs
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, caption, down, panel
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Name, Text, restyle, tooltip

_GROUPINGS = {None: "copies and subjects, if found", False: "no: split rows one by one"}


class TestingBox(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._ways = store, ways()
        self.way = chooser(
            "How to test", "The model is tested on rows that it has not learned from."
        )
        self.way.addItems([way.title for way in self._ways])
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
        self.stratified = QCheckBox("Stratified: keep the class mix")
        self.stratified.setToolTip(tooltip("Each class gets its usual share of the test rows."))
        self.column = chooser("Column that steers the test")
        self.column.setPlaceholderText("choose the column")
        self._column_prompt = caption("")
        self.groups = chooser(
            "Keep groups together",
            "Rows that belong together, such as one patient's, stay on one side of each split. "
            "Else the model would be tested on rows that it has as good as seen.",
        )
        self.groups.activated.connect(self._groups_chosen)
        self._grouping = panel(
            across(caption("Keep groups together", self.groups), (self.groups, 1))
        )
        self.doubt = Text(muted=True)
        self.ten_folds = button("Use 10 folds", self._use_ten_folds)
        self._advice = panel(across((self.doubt, 1), self.ten_folds))
        self.file_name, self._note = Name(), Text(muted=True)
        self.choose_file = button("Choose…", self._ask_for_file)
        self._title = TermLink("4  Test", "holdout")
        restyle(self._title, strong=True)
        self._counts = {"repeats": self.repeats, "folds": self.folds, "seed": self.seed}
        for option, spin in self._counts.items():
            spin.valueChanged.connect(partial(self._set, option))
        self.share.valueChanged.connect(lambda share: self._set("share", round(share / 100, 4)))
        self.stratified.toggled.connect(partial(self._set, "stratified"))
        self.column.textActivated.connect(partial(self._set, "column"))
        # Each is shown for the ways that have this option.
        self._controls: dict[str, QWidget] = {
            "share": self.share,
            "repeats": self.repeats,
            "folds": self.folds,
            "seed": panel(across(TermLink("Seed", "seed"), self.seed, None, self.stratified)),
            "column": panel(across(self._column_prompt, (self.column, 1))),
            "data": panel(across((self.file_name, 1), self.choose_file)),
        }
        head = across(self._title, (self.way, 1), self.share, self.repeats, self.folds)
        below = (self._controls[option] for option in ("seed", "column", "data"))
        self.setLayout(down(head, self._advice, *below, self._grouping, self._note, spacing=4))
        store.watch_analysis(lambda now: (now.table, now.form.groups), self._show_groups)
        store.watch_analysis(lambda now: now.form.testing_doubt, self._show_doubt)
        store.watch_analysis(lambda now: (now.table, now.form.testing), self._show)

    def _show(self, now: Analysis) -> None:
        way, options = now.form.testing.way, now.form.testing.options
        self.way.setCurrentText(way.title)
        _show_value(self.share, round(100 * options["share"], 1))
        for option, spin in self._counts.items():
            _show_value(spin, min(options[option], spin.maximum()))
        self.stratified.setChecked(options["stratified"])
        names, column = now.table.names, options["column"]
        set_items(self.column, names, names.index(column) if column in names else -1)
        self.file_name.setText(options["data"].name if options["data"] else "No test file yet")
        self._title.key = way.scheme.glossary_key
        self._column_prompt.setText(way.scheme.column_prompt)
        self._grouping.setVisible(not now.form.testing.is_untested)
        self._note.setText(way.scheme.note)
        self._note.setVisible(bool(way.scheme.note))
        for option, control in self._controls.items():
            control.setVisible(option in way.options)

    def _show_groups(self, now: Analysis) -> None:
        choices = [*_GROUPINGS, *now.table.names]
        texts = [*_GROUPINGS.values(), *(f"by {name}" for name in now.table.names)]
        set_items(self.groups, texts, choices.index(now.form.groups))

    def _groups_chosen(self, index: int) -> None:
        self._store.fill_in(groups=[*_GROUPINGS, *self._store.analysis.table.names][index])

    def _show_doubt(self, now: Analysis) -> None:
        self.doubt.setText(now.form.testing_doubt)
        self._advice.setVisible(bool(now.form.testing_doubt))

    def _use_ten_folds(self) -> None:
        self._store.fill_in(testing=self._store.form.testing.with_ten_folds())

    def _set(self, option: str, value: object) -> None:
        self._store.fill_in(testing=self._store.form.testing.with_options(**{option: value}))

    def _way_chosen(self, index: int) -> None:
        self._store.fill_in(testing=replace(self._store.form.testing, way=self._ways[index]))
        if self._store.form.testing.lacks("data"):
            self._ask_for_file()

    def _ask_for_file(self) -> None:
        near = self._store.form.testing.file or self._store.analysis.table.reading.path
        title = "Choose the file to test on"
        dialogs.ask_to_open(self, title, dialogs.TABLE_FILES, self._set_file, near)

    def _set_file(self, path: Path) -> None:
        now = self._store.analysis
        testing = now.form.testing.with_options(data=path, match_labels=False)
        chosen = now.with_form(replace(now.form, testing=testing)).with_tests_from_disk()
        self._store.change(f"test on {quoted(path.name)}", analysis=chosen)


def _show_value(box: QSpinBox | QDoubleSpinBox, value: Any) -> None:
    if box.value() != value:  # Else the text that is being typed would be spelled anew.
        with QSignalBlocker(box):
            box.setValue(value)
