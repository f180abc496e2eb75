"""A drop-down list for users' texts."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QStyle, QStyleOptionComboBox

from nbgui import theme
from nbgui.widgets.painting import write
from nbgui.widgets.text import tooltip

_MOST_MEASURED = 1000


class _Chooser(QComboBox):
    """Its list is as wide as its texts need, and a choice that does not fit ends in …."""

    def showPopup(self) -> None:
        texts = map(self.itemText, range(min(self.count(), _MOST_MEASURED)))
        widest = max(map(self.fontMetrics().horizontalAdvance, texts), default=0)
        self.view().setMinimumWidth(min(widest + 40, self.window().width() // 2))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isEditable():
            super().paintEvent(event)
            return
        option, control = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        field = QStyle.SubControl.SC_ComboBoxEditField
        box = self.style().subControlRect(control, option, field, self)
        colors, is_chosen = theme.scheme(), self.currentIndex() >= 0
        ink = colors.edge if not self.isEnabled() else colors.text if is_chosen else colors.muted
        with QPainter(self) as painter:
            self.style().drawComplexControl(control, option, painter, self)
            write(painter, box, self.currentText() if is_chosen else self.placeholderText(), ink)


def chooser(name: str, tip: str = "", letters: int = 10) -> QComboBox:
    """A combo box whose width does not depend on users' texts."""
    box = _Chooser()
    box.setAccessibleName(name)
    box.setToolTip(tooltip(tip))
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(letters)
    box.setMaxVisibleItems(16)
    return box


def let_type(box: QComboBox) -> None:
    """What is typed stands as it is: it is neither completed nor added to the list."""
    box.setEditable(True)
    box.setCompleter(None)  # type: ignore[arg-type]
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)


def set_items(box: QComboBox, texts: Sequence[str], chosen: int) -> None:
    """A `chosen` of -1 shows the placeholder."""
    if [box.itemText(at) for at in range(box.count())] != list(texts):
        box.clear()
        box.addItems(texts)
    box.setCurrentIndex(chosen)
