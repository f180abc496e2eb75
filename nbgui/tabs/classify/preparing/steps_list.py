"""How the file was read, and each step since."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.tables.table import Table
from nbgui.store import Store
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.text import Text


class StepsList(QWidget):
    reload_asked = Signal()
    change_asked = Signal()
    sheet_chosen = Signal(str)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.reading = Text(muted=True)
        self.sheet = chooser("Sheet", "The sheet of the workbook to read.")
        self.sheet.textActivated.connect(self.sheet_chosen)
        tip = "Change how the file is read: its separator, decimal mark, header and more."
        self.change = button("Change…", self.change_asked.emit, tip, look="link")
        tip = "Read the file again, and keep your choices (Ctrl+R)"
        self.reload = button("Reload", self.reload_asked.emit, tip, look="link")
        title = caption("Preparing steps", size="heading")
        self.setLayout(
            down(title, self.reading, self.sheet, across(self.change, self.reload, None), spacing=4)
        )
        store.watch_analysis(lambda now: now.table, lambda now: self.show_reading(now.table))

    def show_reading(self, table: Table) -> None:
        reading, sheets = table.reading, table.reading.sheets
        self.reading.setText(f"Read with: {reading.summary()}.")
        allow(self.reload, reading.path, "This table did not come from a file.")
        allow(self.change, reading.origin is not None, "This table was made here, and not read.")
        set_items(
            self.sheet, sheets, sheets.index(reading.sheet) if reading.sheet in sheets else -1
        )
        self.sheet.setVisible(len(sheets) > 1)
