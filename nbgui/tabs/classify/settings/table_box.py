"""Step 1: which table is open."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.messages import counted
from nbgui.session.analysis import Analysis
from nbgui.session.editing import is_typed_in, why_not_editable
from nbgui.store import Store
from nbgui.tabs.classify.settings.steps import step_title
from nbgui.widgets.buttons import NameField, button, with_menu
from nbgui.widgets.layout import down
from nbgui.widgets.text import Line, tooltip
from nbresources import SAMPLES, is_sample


class TableBox(QWidget):
    open_asked = Signal()
    paste_asked = Signal()
    type_asked = Signal()
    edit_asked = Signal()
    save_asked = Signal()
    sample_chosen = Signal(object)

    def __init__(self, store: Store) -> None:
        super().__init__()
        tip = "Change cells, and add or delete rows and columns (Ctrl+E)"
        self._edit_link = button("Edit", self.edit_asked.emit, tip, look="link")
        link = button("&Open…", self.open_asked.emit, "Open another file (Ctrl+O)", look="link")
        self.name = NameField("The table", "file-spreadsheet")
        menu = with_menu(self.name, arrow=False)
        menu.addAction("Open a file…", self.open_asked.emit)
        menu.addAction("Paste a table", self.paste_asked.emit)
        menu.addAction("Type a table", self.type_asked.emit)
        samples = menu.addMenu("Samples")
        for sample in SAMPLES:
            samples.addAction(sample.title, partial(self.sample_chosen.emit, sample.path))
        menu.addSeparator()
        self._edit = menu.addAction("", self.edit_asked.emit)
        self._save = menu.addAction("Save as CSV…", self.save_asked.emit)
        self._size = Line("", "caption", muted=True)
        title = step_title(1, "Table", self._edit_link, link)
        self.setLayout(down(title, self.name, self._size, spacing=4))
        store.watch_analysis(lambda now: (now.table, now.form.weights_column), self._show)

    def _show(self, now: Analysis) -> None:
        table = now.table
        obstacle, is_typed = why_not_editable(table.source), is_typed_in(table)
        is_a_sample = bool(not obstacle and (path := table.reading.path) and is_sample(path))
        self._edit.setText("Edit a copy" if table.reading.path else "Edit the table")
        self._edit.setEnabled(not obstacle)
        self._edit.setToolTip(tooltip(obstacle))
        self._edit_link.setVisible(is_typed or is_a_sample)
        self._save.setVisible(is_typed)
        self.name.show_name(table.name)
        self.name.setToolTip(tooltip(str(table.reading.path or table.name)))
        kept = f"{len(table):,} of " if len(table) < len(table.source) else ""
        noun = "line of counts", "lines of counts"
        rows = counted(len(table.source), *(noun if now.form.weights_column else ("row",)))
        self._size.setText(f"{kept}{rows}, {counted(len(table.columns), 'column')}")
