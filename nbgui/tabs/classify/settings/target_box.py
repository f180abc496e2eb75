"""Step 2: the column to predict, and how many rows each class has."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.messages import Cure, Refusal
from nbcore.model.target import ClassCounts, class_counts
from nbcore.tables.table import Table
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner
from nbgui.widgets.class_bars import ClassBars
from nbgui.widgets.layout import across, chooser, down
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import restyle


class TargetBox(QWidget):
    # The user picked another column, or asked for a measurement's values as classes.
    picked = Signal()
    # Carries the target's ClassCounts, or None where it has no usable classes.
    counted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self._counting = Job(self, "views")
        self.forced = False
        self.chooser = chooser("Target", "The column to predict. Its values are the classes.")
        self.chooser.setPlaceholderText("choose the column to predict")
        self.chooser.activated.connect(self._pick)
        self.bars = ClassBars("Rows of each class", most_lines=4)
        self.error = Banner("error")
        self._shown: str | None = None
        title = TermLink("2  Target", "target")
        restyle(title, bold=True)
        self.setLayout(
            down(across(title, (self.chooser, 1), spacing=12), self.bars, self.error, spacing=3)
        )

    @property
    def target(self) -> str | None:
        return self.chooser.currentText() or None

    def show_table(self, table: Table, target: str | None, forced: bool) -> None:
        self._table, self.forced = table, forced
        self.chooser.clear()
        self.chooser.addItems(table.names)
        self.chooser.setCurrentIndex(-1 if target is None else table.names.index(target))
        self._count()

    def force(self) -> None:
        self.forced = True
        self._count()
        self.picked.emit()

    def _pick(self) -> None:
        if self.target != self._shown:
            self.forced = False
            self._count()
            self.picked.emit()

    def _count(self) -> None:
        self._shown = self.target
        self._counting.cancel()
        self.bars.show_bars([], [], [])
        self.error.hide()
        if self._table is not None and self.target is not None:
            column, forced = self._table.column(self.target), self.forced
            self._counting.start(lambda _: class_counts(column, forced), self._show, self._refused)

    def _show(self, found: ClassCounts) -> None:
        self.bars.show_bars(found.classes, found.lengths, found.texts)
        self.counted.emit(found)

    def _refused(self, refusal: Refusal) -> None:
        offer = ("Use anyway", self.force) if refusal.cure is Cure.TARGET_AS_CLASSES else None
        self.error.say(refusal.message, offer)
        self.counted.emit(None)
