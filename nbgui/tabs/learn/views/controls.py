"""The sliders, fields and buttons of a panel, and its remarks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QSlider, QWidget

from nbgui import theme
from nbgui.widgets.layout import across
from nbgui.widgets.pictures.card import CENTER, Card
from nbgui.widgets.text import Line, Text, menu_text, tooltip
from nblearn.parts import Changes, Covered, Entry, Options, Remark

Apply = Callable[[Changes], object]
# How far a table's type may shrink to make it fit.
SMALLEST_POINTS = 8


class CaptionedControl(QWidget):
    """A row that starts with a label, whose width the panel evens out."""

    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.apply = apply
        self.label = Line(strong=True)
        self.row = across(self.label)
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
        if self.field.text() != entry.text:
            self.field.setText(entry.text)
        self.slider.setVisible(bool(entry.stops))
        self.slider.blockSignals(True)
        self.slider.setRange(0, len(entry.stops) - 1)
        self.slider.setPageStep(min(1 + len(entry.stops) // 10, 10))
        self.slider.setValue(entry.stop)
        self.slider.blockSignals(False)

    def _type(self, text: str) -> None:
        self.apply({self._entry.place: text})

    def _slide(self, stop: int) -> None:
        self.field.setText(self._entry.stops[stop])
        self._type(self.field.text())


class OptionsView(CaptionedControl):
    _options: Options

    def __init__(self, apply: Apply) -> None:
        super().__init__(apply)
        self.buttons: list[QPushButton] = []
        self.row.addStretch(1)

    def show_part(self, options: Options) -> None:
        self._options = options
        self.label.setText(options.label)
        while len(self.buttons) < len(options.options):
            self._add_button()
        for at, button in enumerate(self.buttons):
            button.setVisible(at < len(options.options))
        for button, option in zip(self.buttons, options.options, strict=False):
            button.setText(menu_text(option.label))
            button.setToolTip(tooltip(option.label))
            button.setAccessibleName(f"{options.label}: {option.label}")
            button.setCheckable(option.chosen is not None)
            button.setChecked(bool(option.chosen))
            button.setEnabled(bool(option.changes))
            font = button.font()
            font.setBold(bool(option.chosen))
            button.setFont(font)

    def _add_button(self) -> None:
        button = _SnugButton(self)
        button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        button.clicked.connect(partial(self._choose, len(self.buttons)))
        self.buttons.append(button)
        self.row.insertWidget(len(self.buttons), button)

    def _choose(self, at: int, _checked: bool = False) -> None:
        self.apply(self._options.options[at].changes)
        self.show_part(self._options)  # A refused change must not leave its button down.


class _SnugButton(QPushButton):
    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = max(metrics.horizontalAdvance(self.text()) + metrics.height(), 2 * metrics.height())
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height(), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():  # In the dark scheme a button that is down looks like a label.
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(theme.scheme().accent), 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 3, 3)


class RemarkView(Text):
    def __init__(self, apply: Apply) -> None:
        super().__init__()

    def show_part(self, remark: Remark) -> None:
        self.setText(remark.text)


class Figure(Card):
    """A card that takes the panel's spare height."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def caption(self) -> str:
        return ""

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 9 * self.line)


class CoveredView(Figure):
    _WORDS = "Answer the question to uncover this."

    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.setAccessibleName(self._WORDS)

    def show_part(self, covered: Covered) -> None:
        self.update()

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        self.write(painter, canvas, self._WORDS, CENTER, muted=True)
