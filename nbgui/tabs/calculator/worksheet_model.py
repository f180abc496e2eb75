"""A worksheet as an editable grid."""

from functools import cache

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPixmap

from nbcore.bayes.formula import subscripted
from nbcore.bayes.table import likelihood_label, prior_label
from nbcore.bayes.worksheet import Worksheet, value_of
from nbgui import theme
from nbgui.widgets.painting import paint_dot
from nbgui.widgets.text import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

NAMES_CAPTION = "What was seen:"
PRIOR_COLUMN = 1
FIRST_OBSERVATION = 2

_ROOT = QModelIndex()
_DOT_SIDE, _SHARPNESS = 10, 4


class WorksheetModel(QAbstractTableModel):
    """Row 0 names the observations; under it, each row is a name, a prior and likelihoods."""

    edited = Signal(object, str, bool)

    def __init__(self, worksheet: Worksheet, parent: QObject) -> None:
        super().__init__(parent)
        self.worksheet = worksheet

    def set_worksheet(self, worksheet: Worksheet) -> None:
        """A worksheet of the same shape keeps the view's place and its open editor."""
        reshaped = _shape(worksheet) != _shape(self.worksheet)
        if reshaped:
            self.beginResetModel()
        self.worksheet = worksheet
        if reshaped:
            self.endResetModel()
        else:
            last = self.index(self.rowCount() - 1, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, 0), last)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, last.row())

    def edit(self, worksheet: Worksheet, name: str, is_slide: bool = False) -> None:
        """Like `set_worksheet`, for a change that the user made."""
        if worksheet != self.worksheet:
            self.set_worksheet(worksheet)
            self.edited.emit(worksheet, name, is_slide)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.worksheet.hypotheses) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.worksheet.observations) + FIRST_OBSERVATION

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.row() == 0 and index.column() < FIRST_OBSERVATION:
            return Qt.ItemFlag.NoItemFlags
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def text(self, index: Index) -> str:
        sheet, row, at = self.worksheet, index.row() - 1, index.column() - FIRST_OBSERVATION
        if row < 0:
            return sheet.observations[at] if at >= 0 else (NAMES_CAPTION, "")[index.column()]
        if at >= 0:
            return sheet.likelihoods[at][row]
        return (sheet.priors if index.column() == PRIOR_COLUMN else sheet.hypotheses)[row]

    def meaning(self, index: Index) -> str:
        """What a cell is for, as in "the prior of “Chris”"."""
        sheet, row, at = self.worksheet, index.row() - 1, index.column() - FIRST_OBSERVATION
        if row < 0:
            return f"the name of observation {at + 1}" if at >= 0 else "no entry"
        if at >= 0:
            return likelihood_label(sheet.observations[at], sheet.hypotheses[row])
        if index.column() == PRIOR_COLUMN:
            return prior_label(sheet.hypotheses[row])
        return f"the name of hypothesis {row + 1}"

    def data(
        self, index: Index, role: int = Role.DisplayRole
    ) -> str | QColor | QFont | QIcon | None:
        if role in (Role.DisplayRole, Role.EditRole):
            return self.text(index)
        if not self.flags(index):
            return None
        if role == Role.ToolTipRole:
            return tooltip(f"This is {self.meaning(index)}:\n{self.text(index)}")
        if role == Role.AccessibleDescriptionRole:
            return self.meaning(index)
        return self._look(index, role)

    def _look(self, index: Index, role: int) -> QColor | QFont | QIcon | None:
        """Observations are strong, a hypothesis has its dot, and a faulty number is tinted."""
        if holds_probability(index):
            is_faulty = role == Role.BackgroundRole and value_of(self.text(index)) is None
            return QColor(theme.scheme().warning_tint) if is_faulty else None
        if role == Role.DecorationRole and index.row() > 0:
            return _dot(theme.scheme().class_color(index.row() - 1))
        return theme.font(strong=index.row() == 0) if role == Role.FontRole else None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        typed = with_cell(self.worksheet, index.row(), index.column(), str(value))
        self.edit(typed, f"change {self.meaning(index)}")
        return True

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> str | None:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return self.worksheet.hypotheses[section - 1] if section > 0 else ""
        if section < FIRST_OBSERVATION:
            return ("Hypothesis\nH", "Prior\nP(H)")[section]
        return f"Likelihood\nP({subscripted('e', section - FIRST_OBSERVATION + 1)} | H)"


def with_cell(sheet: Worksheet, grid_row: int, column: int, text: str) -> Worksheet:
    row, at = grid_row - 1, column - FIRST_OBSERVATION
    if row < 0:
        return sheet.with_observation_name(at, text)
    if at >= 0:
        return sheet.with_likelihood(row, at, text)
    if column == PRIOR_COLUMN:
        return sheet.with_prior(row, text)
    return sheet.with_hypothesis_name(row, text)


def holds_probability(index: Index) -> bool:
    return index.row() > 0 and index.column() > 0


@cache
def _dot(color: str) -> QIcon:
    made = QPixmap(_DOT_SIDE * _SHARPNESS, _DOT_SIDE * _SHARPNESS)
    made.fill(Qt.GlobalColor.transparent)
    with QPainter(made) as painter:
        painter.scale(_SHARPNESS, _SHARPNESS)
        paint_dot(painter, QRect(1, 0, _DOT_SIDE, _DOT_SIDE), color)
    return QIcon(made)


def _shape(worksheet: Worksheet) -> tuple[int, int]:
    return len(worksheet.hypotheses), len(worksheet.observations)
