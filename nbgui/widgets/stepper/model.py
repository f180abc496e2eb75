"""A Bayes table for Qt's item views, with what the current step has reached and lit."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from nbcore.bayes.formula import one_line
from nbcore.bayes.working import Column, Highlight, Stage, Working
from nbcore.wording.gloss import Gloss
from nbcore.wording.steps import MAP_MEANING, ML_MEANING, WorkedStep
from nbgui.widgets.items import ROOT, Index
from nbgui.widgets.text import tooltip

FIRST_FACTOR = 2
"""The section of the first observation, where there are several."""

_MOST_COMPARED = 100
_A_CROWD = 50
_MEANINGS = {"MAP": f"MAP, {MAP_MEANING}", "ML": f"ML, {ML_MEANING}", "": ""}


@dataclass(frozen=True)
class Cell:
    text: str = ""
    highlight: Highlight = Highlight.PLAIN
    mark: str = ""
    note: str = ""


class WorkingModel(QAbstractTableModel):
    """The names, and a column for each stage, with any factors before the likelihood's.

    The last row has the normalizer again, under the joints. A view shows that, or its column.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.working: Working | None = None
        self.gloss = Gloss(())
        self.columns: tuple[Column, ...] = ()
        self._step: WorkedStep | None = None
        self._shape = 0, 0
        self._cells: dict[tuple[int, int], Cell] = {}

    def set_working(self, working: Working, step: WorkedStep | None, gloss: Gloss) -> None:
        """With no step, everything is shown. A table of the same shape keeps the view's place."""
        columns = _columns(working)
        shape = len(working.table.hypotheses) + 1, len(columns) + 1
        reshaped = shape != self._shape
        is_retitled = (columns, gloss.lines) != (self.columns, self.gloss.lines)
        if reshaped:
            self.beginResetModel()
        self.working, self._step, self.gloss, self.columns = working, step, gloss, columns
        read, self._shape, self._cells = self._cells, shape, {}
        if reshaped:
            self.endResetModel()
        else:
            self._announce_changes(read)
            if is_retitled:
                self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(columns))

    @property
    def lit_stage(self) -> Stage:
        return Stage.POSTERIOR if self._step is None else self._step.stage

    @property
    def is_crowd(self) -> bool:
        """Among so many rows none matters much, nor has a colour of its own."""
        return self.rowCount() > _A_CROWD

    @property
    def factors(self) -> range:
        """The sections of the observations that have a column of their own."""
        return range(FIRST_FACTOR, self.section_of(Stage.LIKELIHOOD))

    def section_of(self, stage: Stage) -> int:
        return 1 if stage is Stage.PRIOR else len(self.columns) + stage - Stage.POSTERIOR

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._shape[0]

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._shape[1]

    def column_at(self, section: int) -> Column | None:
        return self.columns[section - 1] if section > 0 else None

    def heading(self, section: int) -> tuple[str, str]:
        if self.working is None:
            return "", ""
        if column := self.column_at(section):
            return one_line(column.title), column.note or column.symbol
        return self.working.nouns.hypothesis.capitalize(), "H"

    def cell(self, row: int, section: int) -> Cell:
        if (row, section) not in self._cells:
            self._cells[row, section] = self._make_cell(row, section)
        return self._cells[row, section]

    def figure(self, row: int, column: Column) -> str:
        """A number's text, whether or not its step has come."""
        assert self.working is not None
        if column.stage is Stage.NORMALIZER:
            return self.working.normalizer().text
        is_logged = column.stage is Stage.PRIOR and self.working.in_logs
        return "ln " * is_logged + self.working.cell(row, column).text

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.cell(index.row(), index.column()).text
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            cell = self.cell(index.row(), index.column())
            text = "\n".join(filter(None, (cell.text, cell.note, _MEANINGS[cell.mark])))
            return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.ToolTipRole and (column := self.column_at(section)):
            line = () if section in self.factors else (self.gloss.lines[column.stage],)
            return tooltip("\n".join((*self.heading(section), *line)))
        return self.heading(section)[0] if role == Qt.ItemDataRole.DisplayRole else None

    def _make_cell(self, row: int, section: int) -> Cell:
        if self.working is None:
            return Cell()
        working, column = self.working, self.column_at(section)
        if row == len(working.table.hypotheses):
            if section == self.section_of(Stage.JOINT):
                return self.cell(0, self.section_of(Stage.NORMALIZER))
            return Cell("" if column else working.normalizer_title)
        if column is None:
            return Cell(one_line(working.table.hypotheses[row]))
        highlight = self._highlight(column.stage)
        if highlight is Highlight.TO_COME:
            return Cell("?", highlight)
        note = "" if section in self.factors else self.gloss.notes.get((row, column.stage), "")
        return Cell(self.figure(row, column), highlight, working.mark(row, column), note)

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
        if stage is self.lit_stage:
            return Highlight.WORKED_OUT
        if stage > self.lit_stage:
            return Highlight.TO_COME
        return Highlight.USED if self._step and stage in self._step.uses else Highlight.PLAIN


def _columns(working: Working) -> tuple[Column, ...]:
    prior, *middle, posterior = working.columns
    ln = "ln " * working.in_logs
    normalizer = Column(Stage.NORMALIZER, working.normalizer_title, f"{ln}P(E)")
    return replace(prior, symbol=ln + prior.symbol), *middle, normalizer, posterior
