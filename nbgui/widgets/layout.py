"""Shorthand for the rows, columns and surfaces that most panels are made of."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, TypeVar

from PySide6.QtCore import QEvent, QRect, QSize, Qt, QTimer
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from nbgui.theme import TypeSize
from nbgui.widgets.text import restyle

_Box = TypeVar("_Box", bound=QBoxLayout)
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
"""A part; a part with its share of the spare room; a gap in pixels; or None, for all that room."""
Surface = Literal["side", "tile", "drop", "rule"]
# Gaps are 4, 8, 12, 16, 24 or 32 pixels. This one lies left and right of a page.
MARGIN = 24


def across(*items: Item, spacing: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, 0, spacing)


def down(*items: Item, margin: int = 0, spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def page(*items: Item, spacing: int = 16) -> QVBoxLayout:
    """A column with a page's margins."""
    layout = down(*items, spacing=spacing)
    layout.setContentsMargins(MARGIN, 16, MARGIN, 12)
    return layout


def panel(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def stack(*pages: QWidget) -> QStackedWidget:
    """Shows one of them at a time, beginning with the first."""
    made = QStackedWidget()
    for each in pages:
        made.addWidget(each)
    return made


def surface(kind: Surface, layout: QLayout | None = None) -> QFrame:
    frame = QFrame()
    frame.setProperty("surface", kind)
    if layout is not None:
        frame.setLayout(layout)
    return frame


def rule(*, upright: bool = False) -> QFrame:
    """A hairline."""
    line = surface("rule")
    (line.setFixedWidth if upright else line.setFixedHeight)(1)
    return line


def clear(layout: QLayout) -> None:
    """Takes out its widgets, and deletes them.

    If Qt deleted the items itself, as `removeRow` does, PySide would keep any that it has seen, and
    give one in place of the next widget at that address.
    """
    while layout.count() and (item := layout.takeAt(0)):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
    while isinstance(layout, QFormLayout) and layout.rowCount():
        layout.removeRow(0)


def keep_room(widget: QWidget) -> None:
    """Nothing moves when it is hidden."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def reveal(widget: QWidget, part: QRect | None = None) -> None:
    """Scrolls the page that holds it until it, or that `part` of it, is in sight."""
    area = widget.parentWidget()
    while area is not None and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if area is not None and (content := area.widget()):
        part = part or widget.rect()
        for corner in (part.bottomLeft(), part.topLeft()):
            area.ensureVisible(0, widget.mapTo(content, corner).y(), 0, 8)


def scrolling(content: QWidget) -> QScrollArea:
    """Scrolls where the content does not fit, and lets the background show through."""
    return _holding(QScrollArea(), content)


class SnugArea(QScrollArea):
    """Asks for the height that its content needs, and scrolls if it gets less."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        _holding(self, content)
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        wraps = self._content.hasHeightForWidth()
        return self._content.heightForWidth(width) if wraps else self._content.sizeHint().height()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            # A bar narrows the content, which can then wrap far enough to go on needing one.
            bars, fits = Qt.ScrollBarPolicy, self.heightForWidth(self.width()) <= self.height()
            self.setVerticalScrollBarPolicy(
                bars.ScrollBarAlwaysOff if fits else bars.ScrollBarAsNeeded
            )
        return super().event(event)


def _holding(area: QScrollArea, content: QWidget) -> QScrollArea:
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    return area


def caption(
    text: str,
    buddy: QWidget | None = None,
    size: TypeSize = "body",
    *,
    strong: bool = False,
    muted: bool = False,
) -> QLabel:
    """The program's own words beside a control, with an `&` before their shortcut letter."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    restyle(label, size, strong=strong)
    if muted:
        label.setProperty("tone", "muted")
    if buddy is not None:
        label.setBuddy(buddy)
        label.setContentsMargins(0, 0, 1, 0)  # An underlined letter is not kerned.
        label.setToolTip(buddy.toolTip())
    return label


def in_layout_order(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    """A widget and those that it lays out, as they are read."""
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from in_layout_order(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from in_layout_order(part.widget())
    elif part is not None:
        yield part
        yield from in_layout_order(part.layout())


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
        elif isinstance(part, int):
            layout.addSpacing(part)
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
