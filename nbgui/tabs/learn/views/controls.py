"""The sliders and fields of a panel, its remarks, and what its figures share."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy, QSlider, QWidget

from nbgui.widgets.icons import Sign
from nbgui.widgets.layout import across, down
from nbgui.widgets.text import Line, Text, show_text
from nblearn.parts import Changes, Covered, Entry, Remark

Apply = Callable[[Changes], object]
# How far a table's type may shrink to make it fit.
SMALLEST_POINTS = 8


class CaptionedControl(QWidget):
    """A row that starts with a label, whose width the panel evens out."""

    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.apply = apply
        self.label = Line(strong=True)
        self.row = across(self.label, spacing=12)
        self.setLayout(self.row)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)


class EntryView(CaptionedControl):
    _entry: Entry

    def __init__(self, apply: Apply) -> None:
        super().__init__(apply)
        self.field = QLineEdit()
        self.field.textEdited.connect(self._type)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.valueChanged.connect(self._slide)
        self.row.addWidget(self.slider, 4)
        self.row.addWidget(self.field, 1)

    def show_part(self, entry: Entry) -> None:
        self._entry = entry
        if self.label.text() != entry.label:
            self.label.setText(entry.label)
            self.field.setAccessibleName(entry.label)
            self.slider.setAccessibleName(f"{entry.label} slider")
        show_text(self.field, entry.text)
        self.slider.setVisible(bool(entry.stops))
        self.field.setAlignment(
            Qt.AlignmentFlag.AlignRight if entry.stops else Qt.AlignmentFlag.AlignLeft
        )
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, len(entry.stops) - 1)
            self.slider.setPageStep(min(1 + len(entry.stops) // 10, 10))
            self.slider.setValue(entry.stop)

    def _type(self, text: str) -> None:
        self.apply({self._entry.place: text})

    def _slide(self, stop: int) -> None:
        self.field.setText(self._entry.stops[stop])
        self._type(self.field.text())


class RemarkView(Text):
    def __init__(self, apply: Apply) -> None:
        super().__init__()

    def show_part(self, remark: Remark) -> None:
        self.setText(remark.text)


class CoveredView(QFrame):
    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.setProperty("surface", "tile")
        words = Text("Answer the question to uncover this.", muted=True)
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(down(None, Sign("eye-off", "edge", 24), words, None, margin=16))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_part(self, covered: Covered) -> None:
        """It is always the same."""
