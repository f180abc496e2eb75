"""Shorthand for the rows, columns and buttons that most panels are made of."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from nbgui.widgets.text import restyle, tooltip

_Box = TypeVar("_Box", bound=QBoxLayout)
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A part; a part with its share of the spare room; or None, for a gap that takes that room."""


def across(*items: Item, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def down(*items: Item, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def panel(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    """Scrolls up and down only, and lets the background show through."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def button(text: str, clicked: Callable[[], object], tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tooltip(tip))
    made.clicked.connect(lambda: clicked())
    return made


def small_button(text: str, clicked: Callable[[], object], *, flat: bool = True) -> QToolButton:
    made = QToolButton()
    made.setText(text)
    made.setAutoRaise(flat)
    made.clicked.connect(lambda: clicked())
    return made


def chooser(name: str, tip: str = "", letters: int = 10) -> QComboBox:
    """A combo box whose width does not depend on users' texts."""
    box = QComboBox()
    box.setAccessibleName(name)
    box.setToolTip(tooltip(tip))
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(letters)
    return box


def set_items(box: QComboBox, texts: Sequence[str], chosen: int) -> None:
    """A `chosen` of -1 shows the placeholder."""
    if [box.itemText(at) for at in range(box.count())] != list(texts):
        box.clear()
        box.addItems(texts)
    box.setCurrentIndex(chosen)


def caption(text: str, buddy: QWidget | None = None, *, bold: bool = False) -> QLabel:
    """The program's own words beside a control, with an `&` before their shortcut letter."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    restyle(label, bold=bold)
    if buddy is not None:
        label.setBuddy(buddy)
        label.setToolTip(buddy.toolTip())
    return label


def tab_after(anchor: QWidget, widgets: Iterable[QWidget]) -> None:
    """For controls that are made later than their page, which Tab would otherwise reach last."""
    last: QWidget | None = anchor
    while last is not None and (last.focusPolicy() == Qt.FocusPolicy.NoFocus or last.focusProxy()):
        last = last.previousInFocusChain()
        if last is anchor:
            return
    for widget in widgets:
        if last is not None:
            QWidget.setTabOrder(last, widget)
        last = widget


def _filled(layout: _Box, items: tuple[Item, ...], margin: int, spacing: int) -> _Box:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        else:
            layout.addLayout(part, stretch)
    return layout


def paint_later(widget: QWidget, turns: int = 1) -> None:
    """Gives a slow painting a turn of the event loop to itself, so that input can get between."""
    widget.setUpdatesEnabled(not turns)
    if turns:
        QTimer.singleShot(5, widget, partial(paint_later, widget, turns - 1))


def finish_typing() -> None:
    """What is typed in a cell or a spin box counts only once its editor is left."""
    field = QApplication.focusWidget()
    viewport = field.parentWidget() if isinstance(field, QLineEdit) else None
    if isinstance(field, QAbstractSpinBox):
        field.interpretText()
    elif viewport and isinstance(grid := viewport.parentWidget(), QAbstractItemView):
        grid.setFocus()
