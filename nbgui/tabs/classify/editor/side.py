"""What stands in for the set-up while a table is typed: its name, the keys, and the ways out."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from nbcore.messages import counted
from nbgui.session.draft import USUAL_NAME, Draft
from nbgui.session.history import is_keystroke
from nbgui.store import Store
from nbgui.tabs.classify.editor.saving import ask_to_save_table
from nbgui.tabs.classify.settings.steps import set_up_column, step_title
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import across, caption, down, panel, scrolling
from nbgui.widgets.text import Line, Text, show_text

_LONGEST_NAME = 80
_NO_ROWS = "Type at least one row under the headings first."
_KEYS = {
    "Tab": "Next cell",
    "Enter": "Next row",
    "Right arrow": "Take the grey word",
    "F2": "Change part of a cell",
    "Ctrl+V": "Paste a block",
    "Esc": "Leave the cells",
}


class SheetSide(QWidget):
    use_asked = Signal()
    close_asked = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.name = QLineEdit(maxLength=_LONGEST_NAME, placeholderText=USUAL_NAME)
        self.name.setAccessibleName("The table's name")
        self.name.textEdited.connect(self._rename)
        tip = "Save these cells in a file that any spreadsheet opens"
        self._save = button("&Save as CSV…", self._save_file, tip, look="link")
        self._size, self._about = Line("", "caption", muted=True), Text("", "caption", muted=True)
        tip = "Close the editor, and go on to train. Ctrl+Enter trains at once."
        self.use = button("&Use this table", self.use_asked.emit, tip, look="primary", icon="check")
        cancel = button("&Cancel", self.close_asked.emit, "Close the editor, and keep no change")
        steps = down(
            down(step_title(1, "Table", self._save), self.name, self._size, spacing=4),
            self._about,
            down(caption("Keys", strong=True), _keys(), spacing=6),
            None,
            spacing=16,
        )
        self.setLayout(set_up_column(scrolling(panel(steps)), across((self.use, 1), cancel)))
        store.watch(lambda session: session.draft, self._show)

    def _show(self, draft: Draft) -> None:
        rows, columns = draft.sheet.row_count, len(draft.sheet.filled_columns)
        show_text(self.name, draft.plate.name)
        self._size.setText(f"{counted(rows, 'row')}, {counted(columns, 'column')}")
        about = (
            "Name the columns in the top row. Under it, type a row for each case, with its class "
            "in one column. A blank cell counts as missing."
        )
        copy = " This is a copy: the file stays as it is." if draft.plate.copied_from else ""
        now = self._store.session.analysis
        has_steps = draft.is_edit and now and now.form.steps
        steps = " Your preparing steps are applied afterwards." if has_steps else ""
        self._about.setText(about + copy + steps)
        for each in (self.use, self._save):
            allow(each, rows, _NO_ROWS)

    def _rename(self, name: str) -> None:
        if draft := self._store.session.draft:
            merge = is_keystroke(draft.plate.name, name)
            self._store.change("name the table", merge, draft=draft.with_name(name))

    def _save_file(self) -> None:
        self._store.settling.emit()
        ask_to_save_table(self, self._store.session)


def _keys() -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(4)
    for row, (key, effect) in enumerate(_KEYS.items()):
        grid.addWidget(caption(key, size="caption"), row, 0)
        grid.addWidget(caption(effect, size="caption", muted=True), row, 1)
    grid.setColumnStretch(1, 1)
    return grid
