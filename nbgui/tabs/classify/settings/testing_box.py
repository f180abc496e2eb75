"""Step 4: the mode, the way to test, and the button. It is of one height whatever is chosen."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QWidget

from nbcore import limits
from nbcore.messages import quoted
from nbcore.wording.results import MODES
from nbgui import theme
from nbgui.session.analysis import Analysis
from nbgui.session.scheme_form import ways
from nbgui.store import Store
from nbgui.tabs.classify.settings.options_box import OptionsBox, describe, set_option, show_value
from nbgui.tabs.classify.settings.steps import step_title
from nbgui.widgets import dialogs
from nbgui.widgets.buttons import NameField, allow, button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, down, panel
from nbgui.widgets.notices import Notes
from nbgui.widgets.pages import Segments
from nbgui.widgets.popover import Popover
from nbgui.widgets.text import Text, tooltip

_MODE_TIPS = (
    "Naive Bayes exactly as it is taught.",
    "Chooses a shape and a weight for each column. Slower, and usually better.",
)
# Beside the one figure that a way to test asks for.
_PROMPTS = {"share": "Rows kept for the test", "folds": "Each is tested in turn"}
_OPTIONS_WIDTH = 400


class TestingBox(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._ways = store, ways()
        self.options_button = button("", tip="Priors, smoothing, the seed and groups", look="link")
        self.options = OptionsBox(store)
        Popover(self.options_button, "Options", self.options, _OPTIONS_WIDTH)
        self.mode = Segments("Mode", *MODES.values(), fills=True)
        for index, tip in enumerate(_MODE_TIPS):
            self.mode.setTabToolTip(index, tooltip(tip))
        self.mode.currentChanged.connect(lambda index: store.fill_in(tuned=bool(index)))
        self.way = chooser(
            "How to test", "The model is tested on rows that it has not learned from."
        )
        self.way.addItems([way.title for way in self._ways])
        self.way.activated.connect(self._way_chosen)
        details = self._build_details()
        tip = "Learn from the training rows, and test on the others (Ctrl+Return)"
        self.train = button("&Train and test", tip=tip, look="primary", icon="play")
        self.train.setMinimumHeight(theme.scaled(34))
        self._doubt = Notes(self)
        title = step_title(4, "Train and test", self.options_button)
        self.setLayout(down(title, self.mode, self.way, details, 2, self.train, spacing=6))
        store.watch_analysis(lambda now: now.form.obstacle, self._allow_training)
        store.watch_analysis(lambda now: now.form.tuned, self._show_mode)
        store.watch_analysis(lambda now: now.form.options_set, self._name_options)
        store.watch_analysis(lambda now: now.form.testing_doubt, self._show_doubt)
        store.watch_analysis(lambda now: (now.table, now.form.testing), self._show)

    def _build_details(self) -> QWidget:
        self.share = QDoubleSpinBox(minimum=1, maximum=99, decimals=1, singleStep=5, suffix="%")
        self.repeats = QSpinBox(minimum=2, maximum=limits.REPEATS, suffix=" times")
        self.folds = QSpinBox(minimum=2, maximum=limits.FOLDS, suffix=" folds")
        describe(self.share, "Test share", "The share of the rows that is kept aside for the test.")
        describe(self.repeats, "Repeats", "How many random splits to test on.")
        describe(
            self.folds, "Folds", "The rows are dealt into this many groups, each tested in turn."
        )
        self.column = chooser("Column that steers the test", letters=6)
        self.column.setPlaceholderText("Which column?")
        self.file = NameField("The file to test on", "folder-open")
        self.file.clicked.connect(self._ask_for_file)
        change = partial(set_option, self._store)
        self.share.valueChanged.connect(lambda share: change("share", round(share / 100, 4)))
        self.repeats.valueChanged.connect(partial(change, "repeats"))
        self.folds.valueChanged.connect(partial(change, "folds"))
        self.column.textActivated.connect(partial(change, "column"))
        # Each is shown for the ways that have this option.
        self._controls: dict[str, QWidget] = {
            "column": self.column,
            "data": self.file,
            "share": self.share,
            "repeats": self.repeats,
            "folds": self.folds,
        }
        self._prompt = Text("", "caption", muted=True)
        wide = ((each, 1) for each in (self._prompt, self.column, self.file))
        details = panel(across(*wide, self.share, self.repeats, self.folds, spacing=6))
        details.setFixedHeight(theme.scaled(32))
        return details

    def _show(self, now: Analysis) -> None:
        way, options = now.form.testing.way, now.form.testing.options
        self.way.setCurrentText(way.title)
        show_value(self.share, round(100 * options["share"], 1))
        show_value(self.repeats, options["repeats"])
        show_value(self.folds, options["folds"])
        names, column = now.table.names, options["column"]
        self.column.setToolTip(tooltip(way.scheme.column_prompt))
        set_items(self.column, names, names.index(column) if column in names else -1)
        self.file.show_name(options["data"].name if options["data"] else "Choose the test file…")
        asked = [option for option in self._controls if option in way.options]
        prompt = _PROMPTS.get(asked[0], "") if len(asked) == 1 else ""
        self._prompt.setText(way.scheme.note or prompt)
        self._prompt.setVisible(bool(self._prompt.text()))
        for option, control in self._controls.items():
            control.setVisible(option in asked)
        self.train.setText("&Train" if now.form.testing.is_untested else "&Train and test")

    def _allow_training(self, now: Analysis) -> None:
        allow(self.train, not now.form.obstacle, now.form.obstacle)

    def _show_mode(self, now: Analysis) -> None:
        self.mode.show_choice(int(now.form.tuned))

    def _name_options(self, now: Analysis) -> None:
        count = now.form.options_set
        self.options_button.setText(f"Options ({count})" if count else "Options")

    def _show_doubt(self, now: Analysis) -> None:
        self._doubt.say(now.form.testing_doubt, ("Use 10 folds", self._use_ten_folds))

    def _use_ten_folds(self) -> None:
        self._store.fill_in(testing=self._store.form.testing.with_ten_folds())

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
