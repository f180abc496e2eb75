"""The table as it was read."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from nbcore.messages import Notice
from nbcore.tables.table import Table
from nbgui.widgets.banner import Banner
from nbgui.widgets.grid import Grid
from nbgui.widgets.layout import down
from nbgui.widgets.notices import Cures, Notes
from nbgui.widgets.table_columns import data_columns
from nbgui.widgets.text import Line

_HINT = "Click a heading to sort. A blank cell holds no value."
_UNNAMED = "The file has no header: double-click a name under “3 Columns” to rename it."


class DataView(QWidget):
    def __init__(self, cures: Cures) -> None:
        super().__init__()
        self._own_notices: Sequence[Notice] = ()
        self._hints: Sequence[Notice] = ()
        self.restored = Banner("note", closable=True)
        self.notices, self._cures = Notes(self), cures
        self.grid = Grid("The data")
        self.hint = Line(muted=True)
        self.setLayout(down(self.restored, (self.grid, 1), self.hint, margin=6, spacing=4))

    def show_table(self, table: Table) -> None:
        self._own_notices = table.notices
        self.grid.show_columns(data_columns(table.columns), len(table), lambda row: f"{row + 1:,}")
        self.hint.setText(_HINT if table.reading.has_header else f"{_HINT} {_UNNAMED}")
        self._hints = ()
        self.notices.show_notices(self._own_notices, self._cures)

    def show_hints(self, hints: Sequence[Notice]) -> None:
        # The same hints stay: a button that is replaced under the mouse loses its click.
        if tuple(hints) != self._hints:
            self._hints = tuple(hints)
            self.notices.show_notices([*hints, *self._own_notices], self._cures)
