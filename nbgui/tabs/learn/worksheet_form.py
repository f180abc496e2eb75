"""The choices for a printed worksheet, and the controls that Practice shares with them."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QComboBox, QFormLayout, QSpinBox

from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser
from nbgui.widgets.layout import across, caption, down, panel
from nbgui.widgets.popover import Popover
from nbgui.widgets.text import Text
from nblearn.practice import MIXED, MOST_SEED, TOPICS, fresh_seed
from nblearn.worksheet import MOST_PROBLEMS

_SECRET = (
    "Whoever has the seed can look the solutions up in Practice, so only the key's pages show it."
)


class WorksheetForm(Popover):
    """`asked` gives the topic, the seed, the number of problems, and whether the key is wanted."""

    asked = Signal(str, int, int, bool)

    def __init__(self, anchor: QAbstractButton) -> None:
        self.topic, self.seed = topic_box(), seed_box()
        self.length = _number_box("How many problems the worksheet has", 1, MOST_PROBLEMS, 10)
        self.with_key = QCheckBox("Add the answer key, on its own pages")
        self.with_key.setChecked(True)
        self.save_button = button("Save as PDF…", self._ask, look="primary")
        form = QFormLayout()
        for name, box in (("Topic", self.topic), ("Problems", self.length), ("Seed", self.seed)):
            form.addRow(caption(name, box), box)
        note = Text(_SECRET, "caption", muted=True)
        content = panel(down(form, self.with_key, note, across(None, self.save_button)))
        super().__init__(anchor, "Make a worksheet", content, 340)

    def _ask(self) -> None:
        self.hide()
        numbers = self.seed.value(), self.length.value()
        self.asked.emit(self.topic.currentText(), *numbers, self.with_key.isChecked())


def topic_box() -> QComboBox:
    box = chooser("Topic", letters=18)
    box.addItems([MIXED, *TOPICS])
    box.setMaxVisibleItems(box.count())
    return box


def seed_box() -> QSpinBox:
    return _number_box("Seed: the same seed gives the same problems", 0, MOST_SEED, fresh_seed())


def _number_box(name: str, low: int, high: int, value: int) -> QSpinBox:
    box = QSpinBox()
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setRange(low, high)
    box.setValue(value)
    return box
