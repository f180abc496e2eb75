"""Step 3: a tick box and a kind for each column."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QMenu,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from nbcore.likelihoods.families import FAMILIES
from nbcore.model.kinds import possible_kinds
from nbcore.tables.column import Column
from nbgui import theme
from nbgui.colors import DARK
from nbgui.session.form import Form
from nbgui.store import Store
from nbgui.tabs.classify.settings.columns_model import KIND, NAME, ColumnsModel, kind_text, left_out
from nbgui.widgets.buttons import button
from nbgui.widgets.grid_model import Index
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.terms import TermLink


class _OutlinedTicks(QStyledItemDelegate):
    """In the dark scheme Fusion's own outline is too faint to show an unticked box."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if theme.scheme() is DARK and index.data(Qt.ItemDataRole.CheckStateRole) is not None:
            own = QStyleOptionViewItem(option)
            self.initStyleOption(own, index)
            part = QStyle.SubElement.SE_ItemViewItemCheckIndicator
            painter.setPen(QColor(DARK.muted))
            painter.drawRect(QApplication.style().subElementRect(part, own).adjusted(0, 0, -1, -1))


class ColumnList(QTableView):
    """A click on a kind, or Return, opens that column's menu; Space ticks; F2 renames."""

    def __init__(self, store: Store, model: ColumnsModel) -> None:
        super().__init__()
        self._store, self._model = store, model
        self.menu = QMenu(self)
        self.setModel(model)
        self.setItemDelegateForColumn(NAME, _OutlinedTicks(self))
        self.setAccessibleName("Columns and their kinds")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        triggers = QAbstractItemView.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        model.modelAboutToBeReset.connect(self._drop_half_typed_name)
        model.modelReset.connect(self._fit_kinds)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.setMinimumHeight(4 * self.verticalHeader().defaultSectionSize())
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: self._offer_menu(self.indexAt(at)))
        self.clicked.connect(self._clicked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, key = self.currentIndex(), event.key()
        editing = self.state() == QAbstractItemView.State.EditingState
        opens = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not editing
        if opens or (key == Qt.Key.Key_Space and index.column() == KIND):
            self._offer_menu(index)
        else:
            super().keyPressEvent(event)

    def _drop_half_typed_name(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def _fit_kinds(self) -> None:
        self.menu.close()  # Its choices were for another table.
        suggestions = self._store.form.suggestions.values()
        texts = {"Categorical, 0 is missing  ▾", *(left_out(each.reason) for each in suggestions)}
        texts |= {kind_text(each.kind, each.note) for each in suggestions if each.kind in FAMILIES}
        self.setColumnWidth(KIND, max(map(self.fontMetrics().horizontalAdvance, texts)) + 10)

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == KIND:
            self._offer_menu(index)

    def _offer_menu(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        form, column = self._store.form, self._store.analysis.table.columns[index.row()]
        name, is_free = column.name, column.name not in form.roles
        self.menu.clear()
        for kind in possible_kinds(column) if is_free else ():
            family = FAMILIES[kind]
            text = f"{family.title}: {family.purpose[0].lower()}{family.purpose[1:].rstrip('.')}"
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
        self.menu.addAction("Rename", partial(self._rename, index.row()))
        below = self.visualRect(index.siblingAtColumn(KIND)).bottomLeft()
        self.menu.popup(self.viewport().mapToGlobal(below))

    def _add_choice(self, text: str, is_chosen: bool, change: Callable[[Form], Form]) -> None:
        action = self.menu.addAction(text, lambda: self._store.fill_in(change(self._store.form)))
        action.setCheckable(True)
        action.setChecked(is_chosen)

    def _rename(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(row, NAME))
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


class ColumnsBox(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.model = ColumnsModel(store, self)
        self.list = ColumnList(store, self.model)
        self.suggested = button(
            "Tick suggested", lambda: store.fill_in(store.form.with_suggested())
        )
        self.none = button(
            "Untick all", lambda: store.fill_in(store.form.with_used(self.model.names, False))
        )
        title = across(
            caption("3  Columns", strong=True), caption("and"), TermLink("kinds", "kind"), spacing=4
        )
        self.setLayout(
            down(across(title, None, self.suggested, self.none), (self.list, 1), spacing=2)
        )
