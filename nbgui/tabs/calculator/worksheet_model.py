"""A worksheet as an editable grid."""

from functools import cache

from PySide6.QtCore import (
    QAbstractTableModel,
    QObject,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QIcon, QPainter

from nbcore.bayes.formula import subscripted
from nbcore.bayes.outcomes import Outcomes
from nbcore.bayes.worksheet import FIRST_OBSERVATION, NAME_COLUMN, NAMES_ROW, Worksheet
from nbgui import theme
from nbgui.widgets.items import ROOT, Index
from nbgui.widgets.painting import blank_tile, paint_dot
from nbgui.widgets.text import tooltip

Role = Qt.ItemDataRole

_DOT_SIDE, _SHARPNESS = 10, 4


class WorksheetModel(QAbstractTableModel):
    """The top row names the observations, and the next has their values if any needs one.

    Under those, each row is a hypothesis: its name, its prior and its numbers.
    """

    edited = Signal(object, str, bool)

    def __init__(self, worksheet: Worksheet, parent: QObject) -> None:
        super().__init__(parent)
        self.worksheet, self.heads = worksheet, _heads(worksheet)
        is_outcomes = isinstance(worksheet, Outcomes)
        self.captions = ("What can come:" if is_outcomes else "What was seen:", "Its value:")

    def set_worksheet(self, worksheet: Worksheet) -> None:
        """A worksheet of the same shape keeps the view's place and its open editor."""
        old, reshaped = self.worksheet, _shape(worksheet) != _shape(self.worksheet)
        if reshaped:
            self.beginResetModel()
        self.worksheet, self.heads = worksheet, _heads(worksheet)
        if reshaped:
            self.endResetModel()
            return
        # Only the columns that differ, since a slider must not repaint the whole grid.
        pairs = enumerate(zip(_columns(old), _columns(worksheet), strict=True))
        if changed := [at for at, (before, now) in pairs if before != now]:
            last = self.index(self.rowCount() - 1, changed[-1])
            self.dataChanged.emit(self.index(0, changed[0]), last)
        if old.hypotheses != worksheet.hypotheses:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, self.rowCount() - 1)

    def edit(self, worksheet: Worksheet, name: str, is_slide: bool = False) -> None:
        """Like `set_worksheet`, for a change that the user made."""
        if worksheet != self.worksheet:
            self.set_worksheet(worksheet)
            self.edited.emit(worksheet, name, is_slide)

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.heads + len(self.worksheet.hypotheses)

    def columnCount(self, parent: Index = ROOT) -> int:
        return FIRST_OBSERVATION + len(self.worksheet.places)

    def spot(self, index: Index) -> tuple[int, int]:
        """The row and the column, as the worksheet counts them."""
        row = index.row()
        return row - self.heads if row >= self.heads else NAMES_ROW + row, index.column()

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not (index.isValid() and self.worksheet.has_cell(*self.spot(index))):
            return Qt.ItemFlag.NoItemFlags
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(
        self, index: Index, role: int = Role.DisplayRole
    ) -> str | QColor | QFont | QIcon | None:
        sheet, spot = self.worksheet, self.spot(index)
        if not self.flags(index):
            is_caption = role == Role.DisplayRole and index.column() == NAME_COLUMN
            return self.captions[index.row()] if is_caption else None
        if role in (Role.DisplayRole, Role.EditRole):
            return sheet.cell(*spot)
        if role == Role.ToolTipRole:
            return tooltip(f"This is {sheet.meaning(*spot)}:\n{sheet.cell(*spot)}")
        if role == Role.AccessibleDescriptionRole:
            return sheet.meaning(*spot)
        return self._look(*spot, role)

    def _look(self, row: int, column: int, role: int) -> QColor | QFont | QIcon | None:
        """Observations are strong, a hypothesis has its dot, and a faulty cell is tinted."""
        if role == Role.BackgroundRole and self.worksheet.is_faulty(row, column):
            return QColor(theme.scheme().warning_tint)
        if role == Role.DecorationRole and column == NAME_COLUMN:
            return _dot(theme.scheme().class_color(row))
        return theme.font(strong=row == NAMES_ROW) if role == Role.FontRole else None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        sheet, spot = self.worksheet, self.spot(index)
        self.edit(sheet.with_cell(*spot, str(value)), f"change {sheet.meaning(*spot)}")
        return True

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> str | QColor | QFont | QIcon | None:
        sheet = self.worksheet
        if orientation == Qt.Orientation.Vertical:
            is_copied = role in (Role.DisplayRole, Role.DecorationRole, Role.ToolTipRole)
            return self.data(self.index(section, NAME_COLUMN), role) if is_copied else None
        if role != Role.DisplayRole:
            return None
        if section < FIRST_OBSERVATION:
            return ("Hypothesis\nH", "Prior\nP(H)")[section]
        if isinstance(sheet, Outcomes):
            return "Chance\nP(e | H)"
        parameter, at = sheet.parameter_in(section), sheet.places[section - FIRST_OBSERVATION][0]
        symbol = parameter.symbol or f"P({subscripted('e', at + 1)} | H)"
        return f"{parameter.name.capitalize()}\n{symbol}"


@cache
def _dot(color: str) -> QIcon:
    made = blank_tile(_DOT_SIDE * _SHARPNESS, 1)
    with QPainter(made) as painter:
        painter.scale(_SHARPNESS, _SHARPNESS)
        paint_dot(painter, QRect(1, 0, _DOT_SIDE, _DOT_SIDE), color)
    return QIcon(made)


def _columns(worksheet: Worksheet) -> list[object]:
    seen = (worksheet.observations[at] for at, _ in worksheet.places)
    return [worksheet.hypotheses, worksheet.priors, *seen]


def _heads(worksheet: Worksheet) -> int:
    return 1 + any(each.sort.formula for each in worksheet.observations)


def _shape(worksheet: Worksheet) -> object:
    return len(worksheet.hypotheses), [each.sort_name for each in worksheet.observations]
