"""A cost for each mistake: true classes down the side, and answers across."""

from typing import Any

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from nbcore.formatting import amount
from nbcore.messages import quoted
from nbcore.model.costs import MOST_COST, CostTable, mistake
from nbgui import theme
from nbgui.tabs.classify.results.decide.number_field import NumberField
from nbgui.widgets.items import ROOT, Index
from nbgui.widgets.text import tooltip

_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag
_ROW_HEIGHT, _LETTERS = 32, 14


class _Costs(QAbstractTableModel):
    # Carries the CostTable.
    edited = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._classes: tuple[str, ...] = ()
        self._costs: dict[tuple[str, str], float] = {}

    def show(self, classes: tuple[str, ...], table: CostTable) -> None:
        self._costs = {(true, predicted): cost for true, predicted, cost in table}
        if classes != self._classes:
            self.beginResetModel()
            self._classes = classes
            self.endResetModel()
        self.dataChanged.emit(self.index(0, 0), self.index(len(classes) - 1, len(classes) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._classes)

    columnCount = rowCount

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = super().flags(index)
        return usual if index.row() == index.column() else usual | _Flag.ItemIsEditable

    def headerData(self, at: int, way: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        start = "Truly" if (is_true := way == Qt.Orientation.Vertical) else "Answering"
        name = " ".join(self._classes[at].split())
        if role == _Role.ToolTipRole:
            return tooltip(f"{start} {quoted(name)}")
        shown = f"{start} {quoted(name, _LETTERS)}" if is_true else quoted(name, _LETTERS)
        return shown if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        pair, is_right = self._pair(index), index.row() == index.column()
        cost = self._costs.get(pair, float(not is_right))
        if role == _Role.ToolTipRole:
            return tooltip("A right answer costs nothing." if is_right else mistake(*pair))
        return {
            _Role.DisplayRole: amount(cost),
            _Role.EditRole: cost,
            _Role.TextAlignmentRole: Qt.AlignmentFlag.AlignCenter,
            _Role.ForegroundRole: QColor(theme.scheme().muted) if is_right else None,
            _Role.BackgroundRole: QColor(theme.scheme().panel) if is_right else None,
        }.get(_Role(role))

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if value != self.data(index, _Role.EditRole):
            costs = self._costs | {self._pair(index): float(value)}
            self.edited.emit(tuple((*pair, cost) for pair, cost in costs.items() if cost != 1))
        return True

    def _pair(self, index: Index) -> tuple[str, str]:
        return self._classes[index.row()], self._classes[index.column()]


class _Fields(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = NumberField("Cost of this mistake", 0, MOST_COST)
        field.setParent(parent)
        return field

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, NumberField)
        editor.show_value(index.data(_Role.EditRole))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, NumberField)
        model.setData(index, editor.value)


class CostGrid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.costs = _Costs(self)
        self.setModel(self.costs)
        self.setItemDelegate(_Fields(self))
        self.setAccessibleName("The cost of each mistake")
        self.setProperty("look", "field")
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setEditTriggers(
            QTableView.EditTrigger.AnyKeyPressed | QTableView.EditTrigger.EditKeyPressed
        )
        self.clicked.connect(self._edit)
        side, top = self.verticalHeader(), self.horizontalHeader()
        side.setDefaultSectionSize(theme.scaled(_ROW_HEIGHT))
        side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        top.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for header in (side, top):
            header.setSectionsClickable(False)
        self.costs.modelReset.connect(self._fit_headings)

    def _fit_headings(self) -> None:
        top = self.horizontalHeader()
        top.setMinimumSectionSize(0)
        top.setMinimumSectionSize(max(map(top.sectionSizeHint, range(top.count()))))

    def _edit(self, index: QModelIndex) -> None:
        if index.flags() & _Flag.ItemIsEditable:
            self.edit(index)
