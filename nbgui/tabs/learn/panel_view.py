"""The right-hand side of a step: the rows of a panel's parts."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QSizePolicy, QWidget

from nbgui.tabs.learn.views import VIEWS
from nbgui.tabs.learn.views.controls import Apply, CaptionedControl
from nbgui.widgets.layout import across, down, panel
from nblearn.panel import Panel
from nblearn.parts import Changes, Part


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
        page, self._page, self._outline, self.views = self._page, None, [], []
        if page:
            page.hide()
            page.deleteLater()

    def show_panel(self, shown: Panel, show: Sequence[Sequence[str]]) -> None:
        rows = shown.rows_of_parts(show)
        outline = [[type(part) for part in row] for row in rows]
        is_new = outline != self._outline
        if is_new:
            self._build(outline)
        for view, part in zip(self.views, (part for row in rows for part in row), strict=True):
            view.show_part(part)
        if is_new:
            self._line_up_labels()

    def _build(self, outline: list[list[type[Part]]]) -> None:
        self.clear()
        column = down()
        self._page, self._outline = panel(column), outline
        self._holder.addWidget(self._page)
        for row in outline:
            views = [VIEWS[sort](partial(self._apply_from, self._page)) for sort in row]
            grows = any(
                each.sizePolicy().verticalPolicy() == QSizePolicy.Policy.Expanding for each in views
            )
            column.addLayout(across(*((view, 1) for view in views)), 1000 * grows)
            self.views += views
        column.addStretch(1)

    def _apply_from(self, page: QWidget, changes: Changes) -> None:
        """An editor that was left open hands in its text after the step has been turned."""
        if page is self._page:
            self._apply(changes)

    def _line_up_labels(self) -> None:
        labels = [view.label for view in self.views if isinstance(view, CaptionedControl)]
        widest = max(
            (label.fontMetrics().horizontalAdvance(label.text()) for label in labels), default=0
        )
        for label in labels:
            label.setFixedWidth(min(widest + 4, 10 * label.fontMetrics().height()))
