"""Which predicted rows to list: right or wrong in sight, and classes and probability on request."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QFormLayout, QWidget

from nbcore.insight.judged import Judged
from nbcore.insight.row_filter import RowFilter
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, caption, panel
from nbgui.widgets.pages import Segments
from nbgui.widgets.popover import Popover

_OUTCOMES = (None, False, True)
_ANY = "any class"


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._classes: object = None
        self.outcome = Segments("Which rows to list", "All", "Wrong", "Right")
        tip = "List only the rows of a class, or within a range of probability"
        self.more = button("Filter", tip=tip, look="quiet", icon="funnel")
        self.reset = button("Show all", lambda: self.show_only(RowFilter()), look="link")
        self.true, self.predicted = chooser("True class"), chooser("Predicted class")
        self.judged_class = chooser("The class whose probability counts")
        self.low, self.high = _percentage("Least probability"), _percentage("Greatest probability")
        self._form = QFormLayout(verticalSpacing=8)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.addRow("Truly", self.true)
        self._form.addRow("Predicted", self.predicted)
        self._form.addRow("Probability of", self.judged_class)
        self._form.addRow("is from", across((self.low, 1), caption("to"), (self.high, 1)))
        Popover(self.more, "Filter the rows", panel(self._form), 340)
        self.setLayout(across(self.outcome, self.more, self.reset))
        self.show_only(RowFilter())
        self.outcome.currentChanged.connect(self._follow)
        for box in (self.true, self.predicted, self.judged_class):
            box.activated.connect(self._follow)
        for field in (self.low, self.high):
            field.valueChanged.connect(self._follow)

    @property
    def filter(self) -> RowFilter:
        true, predicted, judged_class = (
            box.currentIndex() - 1 if box.currentIndex() > 0 else None for box in self._choosers
        )
        is_right = _OUTCOMES[self.outcome.currentIndex()]
        low, high = sorted((self.low.value() / 100, self.high.value() / 100))
        return RowFilter(is_right, true, predicted, judged_class, low, high)

    def suit(self, judged: Judged) -> None:
        """The filter stays for as long as the classes do."""
        has_truth, own = judged.truth is not None, judged.model.classes
        if (classes := (judged.classes, own, has_truth)) == self._classes:
            return
        self._classes = classes
        self.outcome.setVisible(has_truth)
        self._form.setRowVisible(self.true, has_truth)
        set_items(self.true, [_ANY, *judged.classes], 0)
        set_items(self.predicted, [_ANY, *judged.classes], 0)
        set_items(self.judged_class, ["the predicted class", *own], 0)
        self.clear()

    def clear(self) -> None:
        """With no signal."""
        with QSignalBlocker(self):
            self.show_only(RowFilter())

    def show_only(self, wanted: RowFilter) -> None:
        with QSignalBlocker(self):
            self.outcome.setCurrentIndex(_OUTCOMES.index(wanted.is_right))
            places = wanted.true, wanted.predicted, wanted.judged_class
            for box, place in zip(self._choosers, places, strict=True):
                box.setCurrentIndex(0 if place is None else place + 1)
            self.low.setValue(100 * wanted.low)
            self.high.setValue(100 * wanted.high)
        self._follow()

    @property
    def _choosers(self) -> Sequence[QComboBox]:
        return self.true, self.predicted, self.judged_class

    def _follow(self) -> None:
        """What is folded away must not filter unseen."""
        folded = self.filter
        count = (folded.true is not None) + (folded.predicted is not None) + folded.has_range
        self.more.setText(f"Filter ({count})" if count else "Filter")
        self.reset.setVisible(count > 0)
        self.changed.emit()


def _percentage(name: str) -> QDoubleSpinBox:
    field = QDoubleSpinBox(suffix="%", decimals=1, maximum=100, singleStep=5)
    field.setAccessibleName(name)
    return field
