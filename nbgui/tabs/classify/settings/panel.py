"""The four steps and the Train button. Together they spell out a recipe and a way to test it."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QWidget

from nbcore.messages import Refusal
from nbcore.model.recipe import Recipe
from nbcore.model.target import ClassCounts
from nbgui.tabs.classify.loading import Loaded
from nbgui.tabs.classify.settings.columns_box import ColumnsBox
from nbgui.tabs.classify.settings.data_box import DataBox
from nbgui.tabs.classify.settings.mode_box import ModeBox
from nbgui.tabs.classify.settings.priors_box import PriorsBox
from nbgui.tabs.classify.settings.target_box import TargetBox
from nbgui.tabs.classify.settings.testing_box import TestingBox
from nbgui.widgets.buttons import PrimaryButton
from nbgui.widgets.layout import down, panel, scrolling


class SettingsPanel(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        # Set in the Decide view, and part of the recipe: the positive class and the threshold.
        self.decision: tuple[str | None, float] = (None, 0.5)
        self.data = DataBox()
        self.target = TargetBox()
        self.columns = ColumnsBox()
        self.mode = ModeBox()
        self.priors = PriorsBox()
        self.testing = TestingBox()
        self.train = PrimaryButton("&Train and test")
        self.train.setToolTip("Learn from the training rows, and test on the others (Ctrl+Return)")
        self.target.picked.connect(self._retarget)
        self.target.counted.connect(self._show_classes)
        self.columns.model.changed.connect(self.changed)
        self.mode.changed.connect(self._mode_changed)
        self.priors.changed.connect(self.changed)
        self.testing.changed.connect(self._reassign)
        steps = down(
            *(self.data, _rule(), self.target, _rule()),
            *((self.columns, 1), self.mode, self.priors, _rule(), self.testing),
        )
        self.setLayout(down((scrolling(panel(steps)), 1), self.train, margin=4, spacing=8))
        self.setMinimumWidth(24 * self.fontMetrics().height())

    def load(self, loaded: Loaded) -> None:
        table, recipe = loaded.table, loaded.recipe or Recipe("")
        self.decision = (recipe.positive, recipe.threshold)
        self.data.show_table(table)
        self.columns.list.table = table
        features = {name: kind for name, kind in recipe.kinds.items() if name != recipe.target}
        self.columns.model.load(loaded.suggestions, features, recipe.zeros_missing)
        self.mode.choose(tuned=recipe.tuned)
        self.priors.load(recipe.priors, recipe.smoothing)
        self.testing.load(loaded.testing, table.names, table.reading.path)
        forced = recipe.kinds.get(recipe.target) == "categorical"
        self.target.show_table(table, recipe.target or None, forced)
        self._reassign()

    def recipe(self) -> Recipe:
        return replace(
            self.column_choices(),
            priors=self.priors.priors(),
            smoothing=1.0 if self.mode.is_tuned else self.priors.alpha(),
            tuned=self.mode.is_tuned,
            positive=self.decision[0],
            threshold=self.decision[1],
        )

    def column_choices(self) -> Recipe:
        """The target and the columns, with the defaults for all else."""
        target, columns = self.target.target, self.columns.model
        if target is None:
            raise Refusal(
                "No target is chosen yet. Under “2 Target”, choose the column to predict."
            )
        kinds = columns.chosen_kinds()
        if self.target.forced:
            kinds[target] = "categorical"
        return Recipe(target, kinds=kinds, zeros_missing=columns.zeros_missing())

    def _mode_changed(self) -> None:
        self.priors.leave_smoothing_to_tuning(self.mode.is_tuned)
        self.changed.emit()

    def _retarget(self) -> None:
        self.decision = (None, 0.5)
        self.priors.forget_classes()
        self._reassign()

    def _show_classes(self, counts: ClassCounts | None) -> None:
        # A file that was read again may have other classes than the decision was made for.
        if counts is None or len(counts.classes) != 2 or self.decision[0] not in counts.classes:
            self.decision = (None, 0.5)
        self.priors.show_classes(counts)
        self.changed.emit()

    def _reassign(self) -> None:
        roles = {self.testing.fold_column: "names the folds", self.target.target: "the target"}
        self.columns.model.set_roles(roles)
        self.changed.emit()


def _rule() -> QFrame:
    rule = QFrame(frameShape=QFrame.Shape.HLine)
    rule.setForegroundRole(QPalette.ColorRole.Mid)
    return rule
