"""The columns of a grid, as functions of an entry's number, and the Qt model over them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor

from nbcore.arrays import Floats, Ints
from nbcore.messages import shortened
from nbcore.progress import Progress
from nbgui.session.blocks import tabbed_text
from nbgui.widgets.icons import Ink
from nbgui.widgets.items import ROOT, Index
from nbgui.widgets.painting import LEFT, RIGHT
from nbgui.widgets.text import tooltip

_Role = Qt.ItemDataRole
_LETTERS_SHOWN = 300


@dataclass(frozen=True)
class GridColumn:
    """Each function takes an entry's number. `keys` gives a sorting key for every entry."""

    title: str
    text: Callable[[int], str]
    tip: str = ""
    is_number: bool = False
    keys: Callable[[], Floats | Ints] | None = None
    # The class whose colour marks the cell.
    swatch: Callable[[int], int | None] | None = None
    # What a copy holds, where that is more exact than what is shown.
    copied: Callable[[int], str] | None = None
    fill: Callable[[int], QColor | None] | None = None
    # The length, from 0 to 1, of a bar before the text. It has the swatch's colour, or is grey.
    bar: Callable[[int], float] | None = None
    ink: Callable[[int], Ink] | None = None
    # The name and the ink of an icon before the text.
    sign: Callable[[int], tuple[str, Ink] | None] | None = None
    # Painted, faintly, in an empty cell.
    blank: str = ""
    # A text to leave room for, though the rows that are measured may lack it.
    longest: str = ""
    cell_tip: Callable[[int], str] | None = None
    is_link: bool = False
    largest_first: bool = False


def text_columns(
    titles: Sequence[str], rows: Sequence[Sequence[str]], left: int = 1, tips: Sequence[str] = ()
) -> list[GridColumn]:
    """Columns over ready-made text, of which the first `left` are words and the rest figures."""
    return [
        GridColumn(title, partial(_cell, rows, at), tips[at] if tips else "", is_number=at >= left)
        for at, title in enumerate(titles)
    ]


def _cell(rows: Sequence[Sequence[str]], column: int, row: int) -> str:
    return rows[row][column]


class GridModel(QAbstractTableModel):
    columns: Sequence[GridColumn] = ()
    entries: Ints = np.empty(0, np.intp)
    row_title: Callable[[int], str] | None = None

    def take_entries(self, entries: Ints) -> None:
        """With no reset, which would cost the columns their widths."""
        had, has = len(self.entries), len(entries)
        if has > had:
            self.beginInsertRows(ROOT, had, has - 1)
        elif has < had:
            self.beginRemoveRows(ROOT, has, had - 1)
        self.entries = entries
        if has > had:
            self.endInsertRows()
        elif has < had:
            self.endRemoveRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        answer = _ANSWERS.get(role)
        return answer and answer(self.columns[index.column()], int(self.entries[index.row()]))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            is_text = role in (_Role.DisplayRole, _Role.ToolTipRole)
            if not (is_text and self.row_title and section < len(self.entries)):
                return None
            title = self.row_title(int(self.entries[section]))
            return title if role == _Role.DisplayRole else tooltip(title)
        answer = _HEADINGS.get(role) if section < len(self.columns) else None
        return answer and answer(self.columns[section])


def shown_text(column: GridColumn, entry: int) -> str:
    return column.text(entry)[:_LETTERS_SHOWN].replace("\n", " ")


def as_text(
    entries: Ints, columns: Sequence[GridColumn], headings: bool, progress: Progress
) -> str:
    """For the clipboard."""

    def lines() -> Iterator[list[str]]:
        if headings:
            yield [column.title for column in columns]
        for done, entry in enumerate(entries.tolist()):
            if done % 500 == 0:
                progress(done / len(entries))
            yield [(column.copied or column.text)(entry) for column in columns]

    return tabbed_text(lines())


def _cell_tip(column: GridColumn, entry: int) -> str:
    if column.cell_tip:
        return tooltip(column.cell_tip(entry))
    text = (column.copied or column.text)(entry)
    return tooltip(text[:2000] if column.copied or len(text) > 20 else "")


# `Cells` paints without these, which are for screen readers, searching and tooltips.
_ANSWERS: dict[int, Callable[[GridColumn, int], Any]] = {
    _Role.DisplayRole: shown_text,
    _Role.ToolTipRole: _cell_tip,
}
_HEADINGS: dict[int, Callable[[GridColumn], Any]] = {
    _Role.DisplayRole: lambda column: shortened(column.title, _LETTERS_SHOWN),
    _Role.TextAlignmentRole: lambda column: RIGHT if column.is_number and not column.bar else LEFT,
    _Role.ToolTipRole: lambda column: tooltip(column.tip or column.title),
}
