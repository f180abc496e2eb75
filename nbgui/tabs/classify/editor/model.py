"""A sheet as a grid that always has blank cells to go on into."""

from string import ascii_uppercase

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from nbcore.messages import quoted
from nbgui.session.sheet import MOST_COLUMNS, MOST_ROWS, Sheet
from nbgui.widgets.items import ROOT, Index

Role = Qt.ItemDataRole

_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_LEAST_ROWS, _LEAST_COLUMNS, _SPARE = 60, 26, 5


class SheetModel(QAbstractTableModel):
    # Carries a row, a column and the text that was typed there.
    typed = Signal(int, int, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.sheet = Sheet()
        self._rows, self._columns = _LEAST_ROWS, _LEAST_COLUMNS
        self._shows_names = False

    def begin(self, sheet: Sheet) -> None:
        self.beginResetModel()
        self.sheet, (self._rows, self._columns) = sheet, _room_for(sheet)
        self.endResetModel()

    def follow(self, sheet: Sheet) -> None:
        """The grid only grows, so the view keeps its place."""
        self.sheet, (rows, columns) = sheet, _room_for(sheet)
        if rows > self._rows:
            self.beginInsertRows(ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        if columns > self._columns:
            self.beginInsertColumns(ROOT, self._columns, columns - 1)
            self._columns = columns
            self.endInsertColumns()
        self.dataChanged.emit(self.index(0, 0), self.index(self._rows - 1, self._columns - 1))
        self.show_names(self._shows_names)

    def show_names(self, is_on: bool) -> None:
        """In place of the columns' letters, for while the row of headings is out of sight."""
        self._shows_names = is_on
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self._columns - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._columns

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def meaning(self, row: int, column: int) -> str:
        """Such as `row 3 of “Wind”`."""
        heading = self.sheet.cell(0, column)
        name = quoted(heading, 30) if heading and row else f"column {_letters(column)}"
        return f"row {row:,} of {name}" if row else f"the heading of {name}"

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if role in (Role.DisplayRole, Role.EditRole):
            return self.sheet.cell(index.row(), index.column())
        if role == Role.AccessibleDescriptionRole:
            return self.meaning(index.row(), index.column())
        return None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        self.typed.emit(index.row(), index.column(), str(value).strip())
        return True

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> str | None:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return f"{section:,}" if section else ""
        name = " ".join(self.sheet.cell(0, section).split()) if self._shows_names else ""
        return name or _letters(section)


def _room_for(sheet: Sheet) -> tuple[int, int]:
    return (
        min(max(sheet.height + _SPARE, _LEAST_ROWS), MOST_ROWS + 1),
        min(max(sheet.width + _SPARE, _LEAST_COLUMNS), MOST_COLUMNS),
    )


def _letters(column: int) -> str:
    rounds, place = divmod(column, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[place]
