"""Step 1: which table is open, and how it was read."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from nbcore.messages import counted
from nbcore.tables.table import Table
from nbgui.store import Store
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.text import Name, Text, tooltip
from nbresources import SAMPLES


class DataBox(QWidget):
    open_asked = Signal()
    sample_chosen = Signal(object)
    reload_asked = Signal()
    change_asked = Signal()
    sheet_chosen = Signal(str)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.open_button = button("&Open…", self.open_asked.emit)
        samples = QPushButton("Samples")
        menu = QMenu(samples)
        for sample in SAMPLES:
            menu.addAction(sample.title, partial(self.sample_chosen.emit, sample.path))
        samples.setMenu(menu)
        self.reload = button(
            "Reload", self.reload_asked.emit, "Read the file again, and keep your choices."
        )
        self.name = Name(strong=True)
        self.size_text = caption("")
        self.sheet = chooser("Sheet", "The sheet of the workbook to read.")
        self.sheet.textActivated.connect(self.sheet_chosen)
        self.summary = Text(muted=True)
        self.change = button(
            "Change…", self.change_asked.emit, "Set the separator, decimal mark, header and more."
        )
        self.setLayout(
            down(
                across(
                    caption("1  Data", strong=True), None, self.open_button, samples, self.reload
                ),
                across((self.name, 1), self.size_text),
                across((self.summary, 1), self.sheet, self.change),
                spacing=3,
            )
        )
        store.watch_analysis(lambda now: now.table, lambda now: self.show_table(now.table))

    def show_table(self, table: Table) -> None:
        reading = table.reading
        self.name.setText(table.name)
        self.name.setToolTip(tooltip(str(reading.path or table.name)))
        self.size_text.setText(
            f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}"
        )
        self.summary.setText(f"Read with: {reading.summary()}")
        self.reload.setEnabled(reading.path is not None)
        self.change.setEnabled(reading.origin is not None)
        self.sheet.clear()
        self.sheet.addItems(reading.sheets)
        self.sheet.setCurrentText(reading.sheet or "")
        self.sheet.setVisible(len(reading.sheets) > 1)
