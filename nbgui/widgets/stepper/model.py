"""A Bayes table for Qt's item views, with what the current step has reached and lit."""

from dataclasses import dataclass

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from nbcore.bayes.formula import one_line
from nbcore.bayes.working import Column, Highlight, Stage, Working
from nbcore.wording.steps import MAP_MEANING, ML_MEANING, WorkedStep
from nbgui.widgets.text import tooltip

Index = QModelIndex | QPersistentModelIndex
_MOST_COMPARED = 100
_ROOT = QModelIndex()
_MEANINGS = {"MAP": f"\nMAP, {MAP_MEANING}", "ML": f"\nML, {ML_MEANING}", "": ""}


@dataclass(frozen=True)
class Cell:
    """`hypothesis` is the row whose colour goes beside the text, in the first column."""

    text: str = ""
    highlight: Highlight = Highlight.PLAIN
    mark: str = ""
    hypothesis: int | None = None


class WorkingModel(QAbstractTableModel):
    """The first column holds the names, and the last row the normalizer."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.working: Working | None = None
        self._step: WorkedStep | None = None
        self._shape = 0, 0
        self._cells: dict[tuple[int, int], Cell] = {}

    def set_working(self, working: Working, step: WorkedStep | None) -> None:
        """With no step, everything is shown. A table of the same shape keeps the view's place."""
        rows, columns = len(working.table.hypotheses) + 1, len(working.columns) + 1
        reshaped = (rows, columns) != self._shape
        is_retitled = self.working is None or self.working.columns != working.columns
        if reshaped:
            self.beginResetModel()
        self.working, self._step = working, step
        read, self._shape, self._cells = self._cells, (rows, columns), {}
        if reshaped:
            self.endResetModel()
        else:
            self._announce_changes(read)
            if is_retitled:
                self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self._shape[0]

    def columnCount(self, parent: Index = _ROOT) -> int:
        return self._shape[1]

    def column_at(self, section: int) -> Column | None:
        return self.working.columns[section - 1] if self.working and section > 0 else None

    def heading(self, section: int) -> tuple[str, str]:
        if self.working is None:
            return "", ""
        if column := self.column_at(section):
            return one_line(column.title), column.note or column.symbol
        return self.working.nouns.hypothesis.capitalize(), self.working.nouns.letter

    def cell(self, row: int, section: int) -> Cell:
        if (row, section) not in self._cells:
            self._cells[row, section] = self._make_cell(row, section)
        return self._cells[row, section]

    def _make_cell(self, row: int, section: int) -> Cell:
        if self.working is None:
            return Cell()
        working, column = self.working, self.column_at(section)
        is_total = row == len(working.table.hypotheses)
        if column is None:
            if is_total:
                return Cell(working.normalizer_title)
            return Cell(one_line(working.table.hypotheses[row]), hypothesis=row)
        if is_total and column.stage is not Stage.JOINT:
            return Cell()
        highlight = self._highlight(Stage.NORMALIZER if is_total else column.stage)
        if highlight is Highlight.TO_COME:
            return Cell("?", highlight)
        if is_total:
            return Cell(working.normalizer().text, highlight)
        return Cell(working.cell(row, column).text, highlight, working.mark(row, column))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.cell(index.row(), index.column()).text
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            cell = self.cell(index.row(), index.column())
            text = cell.text + _MEANINGS[cell.mark]
            return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip("\n".join(self.heading(section)))
        return self.heading(section)[0] if role == Qt.ItemDataRole.DisplayRole else None

    def _announce_changes(self, read: dict[tuple[int, int], Cell]) -> None:
        """Only a cell that has been `read` can be out of date in a view."""
        changed = [(0, 0), (self.rowCount() - 1, self.columnCount() - 1)]
        if len(read) <= _MOST_COMPARED:
            changed = [place for place, old in read.items() if self.cell(*place) != old]
        if changed:
            rows, sections = zip(*changed, strict=True)
            self.dataChanged.emit(
                self.index(min(rows), min(sections)), self.index(max(rows), max(sections))
            )

    def _highlight(self, stage: Stage) -> Highlight:
        if self._step is None:
            return Highlight.WORKED_OUT if stage is Stage.POSTERIOR else Highlight.PLAIN
        if stage > self._step.stage:
            return Highlight.TO_COME
        if stage is self._step.stage:
            return Highlight.WORKED_OUT
        return Highlight.USED if stage in self._step.uses else Highlight.PLAIN
