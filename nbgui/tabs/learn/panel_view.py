"""The right-hand side of a step: the rows of a panel's parts."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from nbgui.tabs.learn.views import VIEWS
from nbgui.tabs.learn.views.controls import Apply, CaptionedControl
from nbgui.widgets.layout import across, down, page, panel
from nbgui.widgets.text import rescale
from nblearn.panel import Panel
from nblearn.parts import Changes, Part

_GAP = 16


class _Row(QWidget):
    """Parts side by side; or one above the other, where they lack the width that they ask for."""

    def __init__(self, views: Sequence[QWidget]) -> None:
        super().__init__()
        self._views = views
        self._line = across(*((view, 1) for view in views), spacing=_GAP)
        self.setLayout(self._line)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Only then: a slider that lengthens a title must not rearrange the panel."""
        if event.size().width() == event.oldSize().width():
            return
        wanted = [max(view.sizeHint().width(), 1) for view in self._views]
        fits = sum(wanted) + _GAP * (len(wanted) - 1) <= self.width()
        directions = QBoxLayout.Direction
        self._line.setDirection(directions.LeftToRight if fits else directions.TopToBottom)
        for at, width in enumerate(wanted):
            self._line.setStretch(at, width if fits else int(_grows(self._views[at])))


class PanelView(QWidget):
    """Widgets are kept while the parts stay of the same sorts, so a drag is never cut short."""

    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self._apply = apply
        self._outline: list[list[type[Part]]] = []
        self._page: QWidget | None = None
        self.views: list[Any] = []
        self._holder = down()
        self.setLayout(self._holder)

    def clear(self) -> None:
        old, self._page, self._outline, self.views = self._page, None, [], []
        if old:
            old.hide()
            old.deleteLater()

    def show_panel(self, shown: Panel, show: Sequence[Sequence[str]]) -> None:
        rows = shown.rows_of_parts(show)
        outline = [[type(part) for part in row] for row in rows]
        is_new = outline != self._outline
        if is_new:
            self._build(outline)
        for view, part in zip(self.views, (part for row in rows for part in row), strict=True):
            view.show_part(part)
        if is_new:
            rescale(self, self.font())
            self._line_up_labels()

    def _build(self, outline: list[list[type[Part]]]) -> None:
        self.clear()
        column = page(spacing=12)
        self._page, self._outline = panel(column), outline
        self._holder.addWidget(self._page)
        for row in outline:
            views = [VIEWS[sort](partial(self._apply_from, self._page)) for sort in row]
            column.addWidget(_Row(views) if views[1:] else views[0], 1000 * any(map(_grows, views)))
            self.views += views
        column.addStretch(1)

    def _apply_from(self, source: QWidget, changes: Changes) -> None:
        """An editor that was left open hands in its text after the step has been turned."""
        if source is self._page:
            self._apply(changes)

    def _line_up_labels(self) -> None:
        labels = [view.label for view in self.views if isinstance(view, CaptionedControl)]
        widest = max(
            (label.fontMetrics().horizontalAdvance(label.text()) for label in labels), default=0
        )
        for label in labels:
            label.setFixedWidth(min(widest + 4, 12 * label.fontMetrics().height()))


def _grows(view: QWidget) -> bool:
    return view.sizePolicy().verticalPolicy() == QSizePolicy.Policy.Expanding
