"""The table as it was read, and the ways to read it otherwise."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.tables.table import Table
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.grid import Grid
from nbgui.widgets.layout import across, page
from nbgui.widgets.table_columns import data_columns
from nbgui.widgets.text import Text


class DataView(QWidget):
    reload_asked = Signal()
    change_asked = Signal()
    sheet_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.reading = Text(muted=True)
        self.sheet = chooser("Sheet", "The sheet of the workbook to read.")
        self.sheet.textActivated.connect(self.sheet_chosen)
        tip = "Change how the file is read: its separator, decimal mark, header and more."
        self.change = button(
            "Change…", self.change_asked.emit, tip, look="quiet", icon="sliders-horizontal"
        )
        tip = "Read the file again, and keep your choices (Ctrl+R)"
        self.reload = button("Reload", self.reload_asked.emit, tip, look="quiet", icon="rotate-ccw")
        self.grid = Grid("The data")
        head = across((self.reading, 1), self.sheet, self.change, self.reload, spacing=4)
        body = page(head, (self.grid, 1), spacing=4)
        body.setContentsMargins(body.contentsMargins().left(), 8, 16, 0)
        self.setLayout(body)

    def show_table(self, table: Table) -> None:
        columns = [replace(each, blank="missing") for each in data_columns(table.columns)]
        self.grid.show_columns(columns, len(table), lambda row: f"{row + 1:,}")
        self.show_reading(table)

    def show_reading(self, table: Table) -> None:
        reading, sheets = table.reading, table.reading.sheets
        self.reading.setText(f"Read with: {reading.summary()}. Click a heading to sort.")
        allow(self.reload, reading.path, "This table did not come from a file.")
        allow(self.change, reading.origin is not None, "This table was made here, and not read.")
        set_items(
            self.sheet, sheets, sheets.index(reading.sheet) if reading.sheet in sheets else -1
        )
        self.sheet.setVisible(len(sheets) > 1)
