"""The list of columns: a tick, a name and a kind for each, and the menu that changes the kind."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QListView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from nbcore.likelihoods.families import FAMILIES
from nbcore.messages import Refusal
from nbcore.model.kinds import possible_kinds
from nbcore.tables.column import Column
from nbgui import theme
from nbgui.session.form import Form
from nbgui.session.pasted_names import names_in, renames
from nbgui.store import Store
from nbgui.tabs.classify.settings.columns_model import ColumnsModel, kind_name
from nbgui.widgets import icons, status
from nbgui.widgets.items import ENTER_KEYS, Index
from nbgui.widgets.painting import RIGHT, broken, write, write_lines

_ROW_HEIGHT = 26
# From a row's left edge.
_ICON_START, _NAME_START = 26, 46
_ROWS_WANTED = 12
# A long name wraps, unless so many columns would be slow to measure.
_NAME_LINES, _MOST_WRAPPED = 3, 300


class _Cells(QStyledItemDelegate):
    # Several names were pasted into the editor.
    names_pasted = Signal()

    def __init__(self, model: ColumnsModel, parent: QListView) -> None:
        super().__init__(parent)
        self._model, self._list = model, parent

    def kind_text(self, row: QRect, index: Index) -> str:
        name = self._model.names[index.row()]
        standing, room = self._model.standing(name), row.width() - _NAME_START - 12
        room -= QFontMetrics(theme.font()).horizontalAdvance(name)
        return standing.full if _kind_width(standing.full) <= room else standing.brief

    def kind_box(self, row: QRect, index: Index) -> QRect:
        return row.adjusted(row.width() - _kind_width(self.kind_text(row, index)) - 6, 0, -4, 0)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        more = len(self.name_lines(index)) - 1
        return QSize(1, theme.scaled(_ROW_HEIGHT) + more * QFontMetrics(theme.font()).height())

    def name_lines(self, index: Index) -> list[str]:
        name = self._model.names[index.row()]
        if self._list.uniformItemSizes():
            return [name]
        # As if the scroll bar showed, since that comes only after the rows are measured.
        width = self._list.width() - self._list.verticalScrollBar().sizeHint().width()
        room = width - _NAME_START - _kind_width(self._model.standing(name).brief) - 14
        return broken(name, QFontMetrics(theme.font()), room, _NAME_LINES)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""  # The style paints the selection and the tick, and `paint` the rest.

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        colors, row, name = theme.scheme(), option.rect, self._model.names[index.row()]
        standing, kind = self._model.standing(name), self.kind_box(row, index)
        square = QRect(row.left() + _ICON_START, row.top(), icons.SIZE - 2, row.height())
        icons.paint_icon(painter, square, standing.icon)
        painter.setFont(theme.font())
        box = row.adjusted(_NAME_START, 0, kind.left() - row.right() - 4, 0)
        ink = colors.text if standing.is_used else colors.muted
        write_lines(painter, box, self.name_lines(index), ink)
        painter.setFont(theme.font("caption"))
        is_pointed = option.state & QStyle.StateFlag.State_MouseOver
        write(
            painter,
            kind,
            self.kind_text(row, index),
            colors.accent if is_pointed else colors.muted,
            RIGHT,
        )

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect.adjusted(_NAME_START - 6, 1, 0, -1))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and _is_paste(event):
            text = QGuiApplication.clipboard().text().strip()
            if "\t" in text or "\n" in text:
                self.names_pasted.emit()
                return True
        return super().eventFilter(editor, event)


def _kind_width(text: str) -> int:
    return QFontMetrics(theme.font("caption")).horizontalAdvance(text)


def _is_paste(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)


class ColumnList(QListView):
    """A click on a kind, or Return, opens that column's menu; Space ticks; F2 renames."""

    # Carries the name of a column of words.
    words_asked = Signal(str)

    def __init__(self, store: Store, model: ColumnsModel) -> None:
        super().__init__()
        self._store, self._model, self._cells = store, model, _Cells(model, self)
        self.menu = QMenu(self)
        self.setModel(model)
        self.setItemDelegate(self._cells)
        self.setAccessibleName("Columns and their kinds")
        self.setProperty("look", "ticks")
        self.setUniformItemSizes(len(model.names) > _MOST_WRAPPED)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        model.dataChanged.connect(self.scheduleDelayedItemsLayout)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        triggers = QAbstractItemView.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed)
        # The names that were listed before a reset, the current row and how far it was scrolled.
        self._before: tuple[tuple[str, ...], int, int] = (), -1, 0
        model.modelAboutToBeReset.connect(self._leave_table)
        model.modelReset.connect(self._keep_place)
        self._cells.names_pasted.connect(self.paste_names)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: self._offer_menu(self.indexAt(at)))

    def paste_names(self, first: int | None = None) -> None:
        """From the row `first` down, or else from the current one."""
        self._drop_half_typed_name()
        first = max(self.currentIndex().row(), 0) if first is None else first
        try:
            new_names = renames(self._model.names, first, QGuiApplication.clipboard().text())
        except Refusal as refusal:
            status.tell(self, refusal.message)
        else:
            self._model.rename_asked.emit(new_names)

    def sizeHint(self) -> QSize:
        return QSize(1, min(len(self._model.names), _ROWS_WANTED) * theme.scaled(_ROW_HEIGHT))

    def event(self, event: QEvent) -> bool:
        # With a whole table on the clipboard, the key stays the window's.
        is_key = event.type() == QEvent.Type.ShortcutOverride and _is_paste(event)
        if is_key and names_in(QGuiApplication.clipboard().text()):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_editing = self.state() == QAbstractItemView.State.EditingState
        if event.key() in ENTER_KEYS and not is_editing:
            self._offer_menu(self.currentIndex())
        elif _is_paste(event):
            self.paste_names()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        spot = event.position().toPoint()
        index = self.indexAt(spot)
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid():
            return
        if spot.x() >= self._cells.kind_box(self.visualRect(index), index).left():
            self._offer_menu(index)

    def _drop_half_typed_name(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def _leave_table(self) -> None:
        self._drop_half_typed_name()
        self.menu.close()  # Its choices were for another table.
        self._before = (
            self._model.names,
            self.currentIndex().row(),
            self.verticalScrollBar().value(),
        )

    def _keep_place(self) -> None:
        """After a rename or a reload."""
        names, row, scrolled = self._before
        self.setUniformItemSizes(len(self._model.names) > _MOST_WRAPPED)
        self.updateGeometry()
        if len(names) == len(self._model.names):
            self.setCurrentIndex(self._model.index(row))
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)

    def _offer_menu(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        form, column = self._store.form, self._store.analysis.table.columns[index.row()]
        name, is_free = column.name, column.name not in form.roles
        self.menu.clear()
        for kind in possible_kinds(column) if is_free else ():
            (_, plain, proper), purpose = kind_name(kind), FAMILIES[kind].purpose
            text = f"{plain.capitalize()} ({proper}): {purpose[0].lower()}{purpose[1:].rstrip('.')}"
            chosen = partial(Form.with_kind, names=[name], kind=kind)
            self._add_choice(text, kind == form.kind(name), chosen)
        self.menu.addSeparator()
        for option, text in _marks(form, column).items() if is_free else ():
            # One click undoes a meaning for all the columns that share it.
            meaning, is_on = form.suggestions[name].meaning, name in form.marks[option]
            names = meaning.sources if meaning and option == "as_is" else [name]
            marked = partial(Form.with_marks, option=option, names=names, is_on=not is_on)
            self._add_choice(text, is_on, marked)
        is_weight = name == form.weights_column
        if column.type == "number" and (is_free or is_weight):
            weighted = partial(Form.with_weights, name=None if is_weight else name)
            self._add_choice("Each row counts this many times", is_weight, weighted)
        if name in form.word_columns:
            self.menu.addAction("Word options…", partial(self.words_asked.emit, name))
        self.menu.addAction("Rename", partial(self._rename, index.row()))
        self.menu.addAction("Paste names, from here down", partial(self.paste_names, index.row()))
        below = self._cells.kind_box(self.visualRect(index), index).bottomLeft()
        self.menu.popup(self.viewport().mapToGlobal(below))

    def _add_choice(self, text: str, is_chosen: bool, change: Callable[[Form], Form]) -> None:
        action = self.menu.addAction(text, lambda: self._store.fill_in(change(self._store.form)))
        action.setCheckable(True)
        action.setChecked(is_chosen)

    def _rename(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(row))
        self.edit(self.currentIndex())


def _marks(form: Form, column: Column) -> dict[str, str]:
    """The recipe's lists that the column can be put in, each with its line in the menu."""
    marks = {"zeros_missing": "A 0 means a missing value"} if column.type == "number" else {}
    if column.is_numeric:
        marks["wild_missing"] = "A cell far from all others is missing"
    has_limits = column.type == "number" and len(column.numbers().limits)
    if form.suggestions[column.name].meaning or has_limits or column.name in form.marks["as_is"]:
        marks["as_is"] = (
            "A cell such as <0.5 is missing" if has_limits else "Take the cells as they are"
        )
    return marks
