"""The tabs, each built when it is first needed, and the ways from one to another."""

from collections.abc import Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from nbgui import tasks
from nbgui.session.project.filed import ENDING
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.classify.tab import ClassifyTab
from nbgui.widgets import status
from nbgui.widgets.dialogs import NETWORK_ENDINGS
from nbgui.widgets.layout import down, panel
from nbgui.widgets.typing_in import finish_typing
from nbgui.window.rail import Rail
from nbresources import SAMPLES

if TYPE_CHECKING:
    from nbcore.bayes.table import BayesTable
    from nbcore.networks.network import Network
    from nbcore.tables.table import Table
    from nbgui.tabs.calculator.tab import CalculatorTab
    from nbgui.tabs.classify.workbench import Workbench
    from nbgui.tabs.learn.tab import LearnTab
    from nbgui.tabs.networks.tab import NetworksTab
    from nbgui.tabs.predict.tab import PredictTab
    from nbgui.widgets.pages import Pages
    from nbgui.window.foot import Foot
    from nblearn.panel import RowsToSend

Name = Literal["classify", "predict", "calculator", "learn", "networks"]
NAMES: tuple[Name, ...] = ("classify", "predict", "calculator", "learn", "networks")
# Each one's icon, and what it is for.
_PLACES: dict[Name, tuple[str, str]] = {
    "classify": ("shapes", "Train a model on a table, and test it"),
    "predict": ("signpost", "Use a model on new cases"),
    "calculator": ("calculator", "Work Bayes' rule on your own numbers"),
    "learn": ("graduation-cap", "Lessons, practice and the glossary"),
    "networks": ("waypoints", "Build a Bayesian network, and question it"),
}
_Tab = TypeVar("_Tab", bound=QWidget)


class Tabs(QTabWidget):
    project_chosen = Signal(object)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, self.store = settings, Store(self)
        self._built: set[Name] = set()
        self.setTabBar(Rail())
        self.setTabPosition(QTabWidget.TabPosition.West)
        self._frames = {name: down() for name in NAMES}
        for name, frame in self._frames.items():
            index, (icon, purpose) = self.addTab(panel(frame), name.capitalize()), _PLACES[name]
            self.tabBar().setTabData(index, icon)
            self.setTabToolTip(index, f"{purpose} (Ctrl+{index + 1})")
        self.classify = self._place("classify", ClassifyTab(self.store, settings))
        self.classify.path_chosen.connect(self.open_path)
        self.classify.start.place_asked.connect(self.go_to)
        self.classify.built.connect(self._wire_workbench)
        self.store.settling.connect(finish_typing)
        self.currentChanged.connect(self._enter)
        self.classify.notes_changed.connect(self._enter)
        for lane in map(tasks.lane, tasks.LANES):
            lane.changed.connect(self._show_work)

    @property
    def current(self) -> Name:
        return NAMES[self.currentIndex()]

    @property
    def workbench(self) -> "Workbench | None":
        return self.classify.workbench

    @cached_property
    def foot(self) -> "Foot":
        """Start has none until there is work to show, so that the window appears sooner."""
        from nbgui.window.foot import Foot

        foot = Foot()
        foot.move_to(getattr(self, self.current))
        return foot

    @cached_property
    def predict(self) -> "PredictTab":
        from nbgui.tabs.predict.tab import PredictTab

        tab = self._place("predict", PredictTab(self.store))
        tab.table_sent.connect(self._to_calculator)
        tab.file_used.connect(self._settings.add_recent)
        tab.training_asked.connect(self._train)
        tab.classify_asked.connect(lambda: self.go_to("classify"))
        return tab

    @cached_property
    def calculator(self) -> "CalculatorTab":
        from nbgui.tabs.calculator.tab import CalculatorTab

        return self._place("calculator", CalculatorTab(self.store, self._settings))

    @cached_property
    def learn(self) -> "LearnTab":
        from nbgui.tabs.learn.tab import LearnTab

        tab = self._place("learn", LearnTab(self._settings))
        tab.table_sent.connect(self._to_calculator)
        tab.table_sent.connect(lambda: status.tell(self, "To go back to the lesson, click Learn."))
        tab.rows_sent.connect(self._open_rows)
        tab.sample_sent.connect(self._open_sample)
        return tab

    @cached_property
    def networks(self) -> "NetworksTab":
        from nbgui.tabs.networks.tab import NetworksTab

        tab = self._place("networks", NetworksTab(self.store))
        tab.table_sent.connect(self._to_calculator)
        tab.rows_sent.connect(self.open_table)
        tab.file_used.connect(self._settings.add_recent)
        return tab

    @property
    def awaits_cases(self) -> bool:
        """Whether a table that is opened or pasted now is one to classify."""
        return self.current == "predict" and self.predict.awaits_file

    @property
    def view(self) -> dict[str, str]:
        """What is on screen, as a project stores it: the tab, and the page that each shows."""
        pages = {name: self._pages(name) for name in NAMES if self.is_built(name)}
        titles = {name: each.title for name, each in pages.items() if each}
        return {"tab": self.current, **{str(name): title for name, title in titles.items()}}

    def show_view(self, view: Mapping[str, str]) -> None:
        """A page that there no longer is leaves the usual one."""
        self.go_to(next((name for name in NAMES if name == view.get("tab")), "classify"))
        now = self.store.session.analysis
        usual = {"classify": "Result" if now and now.made_from else "Data"}
        for name, title in (usual | dict(view)).items():
            if pages := self._pages(name):
                pages.go_to_title(title)

    def _pages(self, name: str) -> "Pages | None":
        if name == "predict":
            return self.predict.ways
        if name == "networks":
            return self.networks.pages
        return self.workbench.pages if name == "classify" and self.workbench else None

    def is_built(self, name: Name) -> bool:
        return name in self._built

    def go_to(self, name: Name) -> None:
        self.setCurrentIndex(NAMES.index(name))

    def show_term(self, key: str) -> None:
        self.go_to("learn")
        self.learn.show_term(key)

    def open_path(self, path: Path) -> None:
        """Hand a file to the tab that it belongs to, by the ending of its name."""
        path, ending = path.absolute(), path.suffix.lower()
        if ending == ENDING:
            self.project_chosen.emit(path)
        elif ending == ".json":
            self.go_to("predict")
            self.predict.open_model(path)
        elif ending == ".toml":
            self.go_to("learn")
            self.learn.open_lesson(path)
        elif ending in NETWORK_ENDINGS:
            self.go_to("networks")
            self.networks.open_file(path)
        else:
            self.open_table(path)

    def open_table(self, origin: "Path | Table") -> None:
        self.go_to("classify")
        self.classify.open(origin)

    def open_chosen(self, path: Path) -> None:
        """A file from the Open dialog or the recent ones."""
        (self.drop if self.awaits_cases else self.open_path)(path)

    def drop(self, path: Path) -> None:
        """A table that is dropped on a model is one to classify."""
        is_table = path.suffix.lower() not in (ENDING, ".json", ".toml", *NETWORK_ENDINGS)
        if is_table and self.current == "predict" and self.predict.wants_files:
            self.predict.classify_file(path)
        else:
            self.open_path(path)

    def _show_work(self) -> None:
        self.foot.activity.refresh()

    def _enter(self) -> None:
        self.foot.move_to(getattr(self, self.current))

    def _place(self, name: Name, tab: _Tab) -> _Tab:
        self._frames[name].addWidget(tab)
        self._built.add(name)
        return tab

    def _wire_workbench(self, workbench: "Workbench") -> None:
        workbench.pages.rows.why.view.table_sent.connect(self._to_calculator)
        workbench.pages.decide.test_sent.connect(self._test_to_calculator)
        workbench.keep.predict_asked.connect(partial(self.go_to, "predict"))
        workbench.pages.decide.predict_asked.connect(self._offer_to_classify)
        workbench.classify_asked.connect(self._classify)
        workbench.refused.connect(self._show_refusal)
        workbench.network_made.connect(self._to_networks)
        workbench.keep.model_saved.connect(self._settings.add_recent)

    def _offer_to_classify(self) -> None:
        self.go_to("predict")
        self.predict.ways.go_to_title("Classify a file")

    def _classify(self, path: Path) -> None:
        self.go_to("predict")
        self.predict.classify_file(path)

    def _train(self) -> None:
        if self.workbench:
            self.workbench.train()

    def _show_refusal(self) -> None:
        if self.current == "predict":
            self.go_to("classify")

    def _open_rows(self, rows: "RowsToSend") -> None:
        from nbgui.session.lesson_rows import as_typed, welcome, with_case

        before = self.store.session.analysis
        tell = partial(status.tell, self, welcome(rows, before.table.name if before else ""))

        def train() -> None:
            self.store.derive(predicting=with_case(self.store.session, rows))
            self.classify.build_workbench().show_training(tell)

        self.go_to("classify")
        self.classify.open(*as_typed(rows), "open the lesson's rows", train)

    def _open_sample(self, file_name: str) -> None:
        self.open_table(next(each.path for each in SAMPLES if each.file_name == file_name))

    def _to_calculator(self, table: "BayesTable") -> None:
        self.go_to("calculator")
        self.calculator.load_table(table)

    def _test_to_calculator(
        self, prevalence: float, sensitivity: float, specificity: float, name: str
    ) -> None:
        self.go_to("calculator")
        self.calculator.load_test(prevalence, sensitivity, specificity, name)

    def _to_networks(self, network: "Network") -> None:
        self.go_to("networks")
        self.networks.show_model(network)
