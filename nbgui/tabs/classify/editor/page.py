"""The sheet under its tools. Each change of it is a step in the store."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QHeaderView, QMenu, QWidget

from nbcore.messages import Refusal, counted
from nbgui.session.blocks import Pasted, pasted, tabbed_text
from nbgui.session.draft import Draft
from nbgui.session.sheet import Sheet
from nbgui.store import Store
from nbgui.tabs.classify.editor.view import SheetView
from nbgui.tasks import Job
from nbgui.widgets import status
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import ActionRow, allow, button, with_menu
from nbgui.widgets.layout import across, caption, page
from nbgui.widgets.notices import Notes
from nbgui.widgets.text import tooltip

_Key = QKeySequence.StandardKey
_Area = tuple[range, range]
_BLANK = "The sheet is blank from here on: just type, and it grows."


class SheetPage(QWidget):
    def __init__(self, store: Store, error: Banner) -> None:
        super().__init__()
        self._store, self._error = store, error
        self.view = SheetView()
        self._title, self._remark = caption("", size="heading"), Notes(self)
        # Its own last copy, which is never taken for lines that are yet to be split.
        self._copied = ""
        self._copying, self._pasting = Job(self, "opens"), Job(self, "opens")
        self._insert = button("&Insert", tip="Insert rows or columns", look="quiet", icon="plus")
        self._delete = button("&Delete", tip="Delete rows or columns", look="quiet", icon="trash-2")
        tip = "Paste copied cells at the current cell (Ctrl+V)"
        paste = button("&Paste", self.paste, tip, look="quiet", icon="clipboard-paste")
        tools = ActionRow(self._insert, self._delete, paste)
        self.setLayout(page(across(self._title, (tools, 1)), (self.view, 1), spacing=8))
        self._build_actions()
        self.view.cells.typed.connect(self._type)
        self.view.paste_asked.connect(self.paste)
        self.view.clear_asked.connect(self._clear)
        self.view.selectionModel().selectionChanged.connect(self._offer_actions)
        store.leaving.connect(self._pasting.cancel)
        store.settling.connect(self.view.finish_typing)
        store.watch(lambda session: session.draft, self._begin, lambda draft: draft.plate.key)
        store.watch(lambda session: session.draft, self._follow, lambda draft: draft.sheet)

    def paste(self) -> None:
        self.view.finish_typing()
        if text := QGuiApplication.clipboard().text():
            self._paste(self._sheet, self.view.area, text, may_split=text != self._copied)
        else:
            status.tell(self, "The clipboard holds no cells.")

    @property
    def _sheet(self) -> Sheet:
        return self.view.cells.sheet

    def _build_actions(self) -> None:
        self._menu, add = QMenu(self), self._add_action
        self._menu.setToolTipsVisible(True)
        add("Cu&t", self._cut, _Key.Cut)
        add("&Copy", self._copy, _Key.Copy)
        add("&Paste", self.paste)
        add("Cl&ear", self._clear)
        self._menu.addSeparator()
        self._above = add("Insert a row &above", partial(self._insert_rows, False))
        self._below = add("Insert a row &below", partial(self._insert_rows, True))
        self._left = add("Insert a column &left", partial(self._insert_columns, False))
        self._right = add("Insert a column &right", partial(self._insert_columns, True))
        self._menu.addSeparator()
        self._rows = add("&Delete the row", self._delete_rows)
        self._columns = add("Delete the colu&mn", self._delete_columns)
        with_menu(self._insert).addActions([self._above, self._below, self._left, self._right])
        with_menu(self._delete).addActions([self._rows, self._columns])
        for part in (self.view, self.view.horizontalHeader(), self.view.verticalHeader()):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            part.customContextMenuRequested.connect(partial(self._show_menu, part))

    def _add_action(
        self, text: str, effect: Callable[[], object], keys: str | _Key = ""
    ) -> QAction:
        def act() -> None:
            self.view.finish_typing()
            effect()
            self.view.setFocus()

        action = self._menu.addAction(text, act)
        action.setShortcut(QKeySequence(keys))
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.view.addAction(action)
        return action

    def _show_menu(self, part: SheetView | QHeaderView, spot: QPoint) -> None:
        """On a row's number or a column's letter, the menu is for that row or column."""
        if isinstance(part, QHeaderView) and (at := part.logicalIndexAt(spot)) >= 0:
            is_column = part.orientation() == Qt.Orientation.Horizontal
            if at not in self.view.area[is_column]:
                (self.view.selectColumn if is_column else self.view.selectRow)(at)
        self._menu.popup(part.viewport().mapToGlobal(spot))

    def _offer_actions(self) -> None:
        rows, columns = self._filled_area()
        many_rows, many_columns = (f"{len(x):,}" if len(x) > 1 else "" for x in (rows, columns))
        self._rows.setText(f"&Delete {many_rows} rows" if many_rows else "&Delete the row")
        self._columns.setText(
            f"Delete {many_columns} colu&mns" if many_columns else "Delete the colu&mn"
        )
        are_columns_selected = len(self.view.area[0]) == self.view.cells.rowCount()
        for insert, delete, filled, has_keys in (
            (self._above, self._rows, rows, not are_columns_selected),
            (self._left, self._columns, columns, are_columns_selected),
        ):
            for action, keys in ((insert, ("Ctrl++", "Ctrl+=")), (delete, ("Ctrl+-",))):
                action.setEnabled(bool(filled))
                action.setToolTip(tooltip("" if filled else _BLANK))
                action.setShortcuts([QKeySequence(key) for key in keys if has_keys])
        allow(self._delete, rows or columns, "There is nothing to delete here.")

    def _filled_area(self) -> _Area:
        """As much of the selection's rows, and of its columns, as the sheet reaches."""
        (rows, columns), sheet = self.view.area, self._sheet
        return (
            range(rows.start, min(rows.stop, sheet.height)),
            range(columns.start, min(columns.stop, sheet.width)),
        )

    def _begin(self, draft: Draft) -> None:
        self._pasting.cancel()
        self._title.setText("Edit the table" if draft.is_edit else "Type a table")
        self._remark.dismiss()
        self.view.begin(draft.sheet)
        self._offer_actions()

    def _follow(self, draft: Draft) -> None:
        """After Undo or Redo, the cursor shows where."""
        changed = self._sheet.first_difference(draft.sheet)
        self._remark.dismiss()
        self.view.follow(draft.sheet)
        if changed:
            self.view.go_to(*changed)
        self._offer_actions()

    def _change(self, name: str, make: Callable[[], Sheet]) -> None:
        try:
            sheet, draft = make(), self._store.session.draft
        except Refusal as refusal:
            self._error.refuse(refusal)
            return
        if draft and sheet != draft.sheet:
            self._error.hide()
            self.view.cells.sheet = sheet  # So the cursor stays where it is.
            self._store.change(name, draft=draft.with_sheet(sheet))

    def _type(self, row: int, column: int, text: str) -> None:
        name = f"type {self.view.cells.meaning(row, column)}"
        self._change(name, partial(self._sheet.with_block, row, column, [[text]]))

    def _clear(self) -> None:
        rows, columns = self._filled_area()
        blank = [[""] * len(columns)] * len(rows)
        name = f"clear {counted(len(rows) * len(columns), 'cell')}"
        self._change(name, partial(self._sheet.with_block, rows.start, columns.start, blank))

    def _copy(self) -> None:
        sheet, area = self._sheet, self._filled_area()
        rows, columns = area if all(area) else (each[:1] for each in self.view.area)

        def copied(text: str) -> None:
            self._copied = text
            status.copy(self, text, counted(len(rows) * len(columns), "cell"))

        self._copying.start(lambda _: tabbed_text(sheet.block(rows, columns)), copied)

    def _cut(self) -> None:
        self._copy()
        self._clear()

    def _paste(self, sheet: Sheet, area: _Area, text: str, may_split: bool) -> None:
        """`sheet` is the present one, or the one before a paste that is made again."""
        present = self._sheet

        def take(done: Pasted) -> None:
            if self._sheet is present:
                self._show_pasted(done, partial(self._paste, sheet, area, text, False))
            else:  # A cell was typed meanwhile.
                self._paste(self._sheet, area, text, may_split)

        self._pasting.start(
            lambda _: pasted(sheet, *area, text, may_split=may_split),
            take,
            lambda refusal: self._error.say(f"Nothing was pasted. {refusal.message}"),
        )

    def _show_pasted(self, done: Pasted, paste_whole: Callable[[], object]) -> None:
        name = f"paste {counted(len(done.rows) * len(done.columns), 'cell')}"
        self._change(name, lambda: done.sheet)
        self.view.select(done.rows, done.columns)
        self.view.setFocus()
        if done.split_at:
            remark = f"The lines were split at {done.split_at}. {done.remark}"
            self._remark.say(remark.strip(), ("Keep them whole", paste_whole))
        elif done.remark:
            self._remark.say(done.remark)

    def _insert_rows(self, is_after: bool) -> None:
        rows, columns = self.view.area
        # A whole column is selected to insert another, and not to double the rows.
        count = len(rows) if len(rows) < self.view.cells.rowCount() else 1
        at = rows[count - 1] + 1 if is_after else rows.start
        self._change(f"insert {counted(count, 'row')}", partial(self._sheet.with_rows, at, count))
        self.view.go_to(at, 0 if len(columns) > 1 or at == self._sheet.height else columns.start)

    def _insert_columns(self, is_after: bool) -> None:
        columns = self.view.area[1]
        count = len(columns) if len(columns) < self.view.cells.columnCount() else 1
        at = columns[count - 1] + 1 if is_after else columns.start
        name = f"insert {counted(count, 'column')}"
        self._change(name, partial(self._sheet.with_columns, at, count))
        self.view.go_to(0, at)

    def _delete_rows(self) -> None:
        rows, columns = self._filled_area()
        self._change(f"delete {counted(len(rows), 'row')}", partial(self._sheet.without_rows, rows))
        self.view.go_to(rows.start, columns.start)

    def _delete_columns(self) -> None:
        rows, columns = self._filled_area()
        name = f"delete {counted(len(columns), 'column')}"
        self._change(name, partial(self._sheet.without_columns, columns))
        self.view.go_to(rows.start, columns.start)
