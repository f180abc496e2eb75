"""A node's table for Qt's item views, with the rows that do not yet add up."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtWidgets import (
    QWidget,
)

from nbcore.bayes.probability import parse_probability
from nbcore.formatting import exact, figure
from nbcore.messages import Refusal, quoted
from nbcore.networks import editing
from nbcore.networks.network import Network, Node
from nbcore.networks.notation import assignments, probability_of
from nbcore.networks.rows import adds_up, complement
from nbgui.tabs.networks.document import Document
from nbgui.widgets.items import ROOT, Index
from nbgui.widgets.painting import LEFT, RIGHT
from nbgui.widgets.text import tooltip

_Role = Qt.ItemDataRole
_Drafts = dict[int, list[float]]


class TableModel(QAbstractTableModel):
    """The parents' states, a column for each of the node's own, and their sum.

    A row that does not yet add up to 1 is a draft: it is shown, but the network keeps the old one.
    """

    # With what is wrong, or with nothing once it is put right.
    complained = Signal(str)

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        self._network = Network()
        self.node: Node | None = None
        self._drafts: dict[str, tuple[object, _Drafts]] = {}
        document.replaced.connect(self._drafts.clear)

    @property
    def drafts(self) -> _Drafts:
        """They outlast a look at another node, but not a change in the table's shape."""
        if self.node is None:
            return {}
        shape = (self.node.parents, self.node.table.shape)
        if self._drafts.get(self.node.name, (None,))[0] != shape:
            self._drafts[self.node.name] = (shape, {})
        return self._drafts[self.node.name][1]

    @property
    def label_columns(self) -> int:
        return len(self.node.parents) if self.node else 0

    def show_node(self, network: Network, node: Node | None) -> None:
        """The same table with new numbers keeps the view's place."""
        old = self.node
        same = old and node and (old.family, old.table.shape) == (node.family, node.table.shape)
        if not same:
            self.beginResetModel()
        self._network, self.node = network, node
        if same:
            self._show_changes()
        else:
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.node.rows) if self.node and not parent.isValid() else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.label_columns + len(self.node.states) + 1 if self.node else 0

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_chance = self.label_columns <= index.column() < self.columnCount() - 1
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if is_chance else Qt.ItemFlag(0)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if not self.node or orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole:
            return LEFT if section < self.label_columns else RIGHT
        title = (*self.node.parents, *map(probability_of, self.node.states), "Sum")[section]
        return {_Role.DisplayRole: title, _Role.ToolTipRole: tooltip(title)}.get(_Role(role))

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self._text(index, in_full=role == _Role.EditRole)
        return tooltip(self._given(index.row())) if role == _Role.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if (
            self.node is None
            or self._is_outdated(self.node)
            or value == self._text(index, in_full=True)
        ):
            return False
        row, place = index.row(), index.column() - self.label_columns
        what = probability_of(f"{self.node.name} = {self.node.states[place]}", self._given(row))
        try:
            chance = float(parse_probability(str(value), what))
        except Refusal as refusal:
            self.complained.emit(refusal.message)
            return False
        chances = self._chances(row)
        chances = [complement(chance)] * 2 if len(chances) == 2 else list(chances)
        chances[place] = chance
        self.drafts[row] = chances
        if any(chances) and adds_up(chances):
            self._commit([row])
        self._show_changes()
        return True

    def long_texts(self, column: int) -> list[str]:
        """What the column should be wide enough for."""
        assert self.node
        title = self.headerData(column, Qt.Orientation.Horizontal, _Role.DisplayRole)
        if column < self.label_columns:
            return [title, max(self._network[title].states, key=len)]
        return [title, "0.333333" if column < self.columnCount() - 1 else "1.25"]

    def rescale_drafts(self) -> None:
        self._commit(list(self.drafts))

    def unfinished(self) -> str:
        """What the first draft row lacks, if there is one."""
        for row, chances in self.drafts.items():
            subject = f"The row for {given}" if (given := self._given(row)) else "The row"
            return (
                f"{subject} adds up to {figure(sum(chances), 6)}. The network keeps the old row "
                "until it adds up to 1."
            )
        return ""

    def _is_outdated(self, node: Node) -> bool:
        """Whether the network changed under an open editor, which is now being closed."""
        network = self._document.network
        return node.name not in network or network[node.name].table is not node.table

    def _commit(self, rows: list[int]) -> None:
        assert self.node
        name, typed = self.node.name, {row: self.drafts.pop(row) for row in rows}
        self._document.edit(
            f"edit the table of {quoted(name)}", lambda net: editing.set_rows(net, name, typed)
        )

    def _show_changes(self) -> None:
        columns = self.columnCount() - 1
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, columns))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns)
        self.complained.emit("")

    def _chances(self, row: int) -> list[float]:
        assert self.node
        return self.drafts.get(row) or self.node.rows[row].tolist()

    def _given(self, row: int) -> str:
        assert self.node
        labels = self._network.row_labels(self.node, row)
        return assignments(dict(zip(self.node.parents, labels, strict=True)))

    def _text(self, index: Index, *, in_full: bool) -> str:
        assert self.node
        place, chances = index.column() - self.label_columns, self._chances(index.row())
        if place < 0:
            return self._network.row_labels(self.node, index.row())[index.column()]
        if place == len(chances):
            return figure(sum(chances), 6)
        return exact(chances[place]) if in_full else figure(chances[place], 6)
