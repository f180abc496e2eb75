"""How the file was read, and each step since."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from nbcore.preparing.prepared import StepReport, outcomes_of, steps_of
from nbcore.preparing.steps import Derive, Step
from nbcore.tables.table import Table
from nbcore.wording.preparing import standing, summary
from nbgui.store import Store
from nbgui.tabs.classify.preparing.forms.formula import FormulaForm
from nbgui.tabs.classify.preparing.preparer import Preparer
from nbgui.tabs.classify.preparing.sorts import sort_of
from nbgui.tabs.classify.preparing.step_row import StepRow
from nbgui.widgets.buttons import allow, button, icon_button, with_menu
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import SnugArea, across, caption, down, panel, tab_after
from nbgui.widgets.text import set_property, tooltip


class StepsList(QWidget):
    reload_asked = Signal()
    change_asked = Signal()
    sheet_chosen = Signal(str)
    export_asked = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.preparer = Preparer(store, self)
        self._steps: tuple[Step, ...] = ()
        self.rows: list[StepRow] = []
        self.menus: list[QPushButton] = []
        self.add = button("Add", tip="Add a preparing step", look="link", icon="plus")
        self.sheet = chooser("Sheet", "The sheet of the workbook to read.")
        self.sheet.textActivated.connect(self.sheet_chosen)
        tip = "Change how the file is read: its separator, decimal mark, header and more."
        self.change = button("Change…", self.change_asked.emit, tip, look="link")
        tip = "Read the file again, and keep your choices and steps (Ctrl+R)"
        self.reload = button("Reload", self.reload_asked.emit, tip, look="link")
        self.reading = StepRow(None, self.sheet, across(self.change, self.reload, None))
        self._listing = down(spacing=0)
        tip = "Save the table as these steps leave it, in a new file"
        self.export = button(
            "Export the table…", self.export_asked.emit, tip, look="link", icon="download"
        )
        head = across(caption("Preparing steps", size="heading"), None, self.add)
        parts = self.reading, self._listing, across(self.export, None)
        body = down(*parts, None, spacing=0)
        for each in (head, body):
            each.setContentsMargins(16, 0, 16, 0)
        # The heading stays in sight, however long the list.
        self._area = SnugArea(panel(body))
        self._area.verticalScrollBar().rangeChanged.connect(self._follow)
        self._has_grown = False
        self.setLayout(down(head, (self._area, 1)))
        store.watch_analysis(lambda now: now.table, lambda now: self._show(now.table))

    def show_reading(self, table: Table) -> None:
        reading, sheets = table.reading, table.reading.sheets
        title = "Read the file" if reading.path else "Read the table"
        self.reading.show_step("file-text", title, f"Read with: {reading.summary()}")
        allow(self.reload, reading.path, "This table did not come from a file.")
        allow(self.change, reading.origin is not None, "This table was made here, and not read.")
        set_items(
            self.sheet, sheets, sheets.index(reading.sheet) if reading.sheet in sheets else -1
        )
        self.sheet.setVisible(len(sheets) > 1)

    def _show(self, table: Table) -> None:
        self._has_grown = len(steps_of(table)) > len(self._steps)
        self._steps = steps = steps_of(table)
        self.reading.is_last = not steps
        self.show_reading(table)
        while len(self.rows) < len(steps):
            self._add_row()
        for at, row in enumerate(self.rows):
            row.is_last = at >= len(steps) - 1
            row.setVisible(at < len(steps))
        for at, (step, outcome) in enumerate(zip(steps, outcomes_of(table), strict=True)):
            self._show_step(at, step, outcome)
        self.export.setVisible(bool(steps))

    def _follow(self, _: int, end: int) -> None:
        """Keeps a new step in sight."""
        if self._has_grown:
            self._area.verticalScrollBar().setValue(end)

    def _show_step(self, at: int, step: Step, outcome: StepReport) -> None:
        row, (title, detail) = self.rows[at], summary(step, outcome)
        icon = sort_of(step).icon if step.is_on else "circle-off"
        is_at_fault = outcome.fault is not None
        row.show_step(icon, title, detail, standing(step, outcome), is_at_fault=is_at_fault)
        set_property(row.title, "tone", "" if outcome.applied or is_at_fault else "muted")
        self.menus[at].setAccessibleName(f"Step {at + 1}: {title}")

    def _add_row(self) -> None:
        at, more = len(self.rows), icon_button("ellipsis", "Change, switch off or remove this step")
        menu = with_menu(more, arrow=False)
        menu.aboutToShow.connect(partial(self._fill_menu, menu, at))
        row = StepRow(more)
        row.setCursor(Qt.CursorShape.PointingHandCursor)
        row.setToolTip(tooltip("Click to change this step"))
        row.clicked.connect(lambda: self.preparer.change(self._steps[at]))
        self._listing.addWidget(row)
        tab_after(self.menus[-1] if self.menus else self.reload, [more])
        self.rows.append(row)
        self.menus.append(more)

    def _fill_menu(self, menu: QMenu, at: int) -> None:
        step, preparer = self._steps[at], self.preparer
        menu.clear()
        menu.addAction("&Change…", partial(preparer.change, step))
        if isinstance(step, Derive) and sort_of(step) is not FormulaForm:
            menu.addAction("Change its &formula…", partial(preparer.change, step, as_formula=True))
        menu.addAction(f"&Switch {'off' if step.is_on else 'on'}", partial(preparer.switch, step))
        if at:
            menu.addAction("Move &up", partial(preparer.move, step, -1))
        if at < len(self._steps) - 1:
            menu.addAction("Move &down", partial(preparer.move, step, 1))
        menu.addAction("&Remove", partial(preparer.remove, step))
