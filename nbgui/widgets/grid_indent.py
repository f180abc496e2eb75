"""Indents a text column that follows a number column, lest the two read as one."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionHeader,
    QStyleOptionViewItem,
    QTableView,
)

from nbgui.widgets.grid_model import GridColumn, Index

INDENT = "\N{EM SPACE}"


class _IndentedCells(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = INDENT + option.text


class IndentingHeader(QHeaderView):
    """A table's headings. It also indents the cells under those that it indents."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self.setSectionsClickable(True)
        self.indented: set[int] = set()
        self._table = table
        self._cells = _IndentedCells(self)

    def set_columns(self, columns: Sequence[GridColumn]) -> None:
        for place in self.indented:
            self._table.setItemDelegateForColumn(place, None)  # type: ignore[arg-type]
        self.indented = {
            place
            for place, (left, column) in enumerate(pairwise(columns), 1)
            if left.is_number and not (column.is_number or column.swatch)
        }
        # Only these cells pay for a delegate in Python.
        for place in self.indented:
            self._table.setItemDelegateForColumn(place, self._cells)

    def initStyleOptionForIndex(self, option: QStyleOptionHeader, section: int) -> None:
        super().initStyleOptionForIndex(option, section)
        if section in self.indented:
            option.text = INDENT + option.text
