"""A grid's headings and row titles."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionHeader,
    QStyleOptionViewItem,
    QTableView,
)

from nbgui.widgets.grid_model import GridColumn, Index

INDENT = "\N{EM SPACE}"
_MOST_TITLES_MEASURED = 1000


class _IndentedCells(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = INDENT + option.text


class IndentingHeader(QHeaderView):
    """Indents a text column that follows a number column, lest the two read as one."""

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


class RowTitles(QHeaderView):
    def __init__(self, table: QTableView) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self.setSectionsClickable(True)
        self._longest: QSize | None = None

    def reset(self) -> None:
        self._longest = None
        super().reset()

    def sizeHint(self) -> QSize:
        """Qt would lay out two hundred titles. Of very many, only the longest in a sample is."""
        if self.count() <= _MOST_TITLES_MEASURED:
            return super().sizeHint()
        if self._longest is None:
            title, side = self.model().headerData, self.orientation()
            sample = range(self.count() - 1, 0, -(self.count() // 200))
            longest = max(sample, key=lambda at: len(title(at, side) or ""))
            self._longest = self.sectionSizeFromContents(longest)
        return self._longest
