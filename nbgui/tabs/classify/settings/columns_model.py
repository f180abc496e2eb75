"""The form's columns as a list: which are used, and as what kind."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QColor

from nbcore.likelihoods.families import FAMILIES
from nbcore.model.recipe import IGNORE
from nbgui import theme
from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.widgets.grid_model import ROOT, Index
from nbgui.widgets.text import tooltip

_Role = Qt.ItemDataRole
NAME, KIND = 0, 1
_NOTES = {"zeros_missing": "0 is missing", "wild_missing": "no wild cells", "as_is": "as it is"}


class ColumnsModel(QAbstractTableModel):
    rename_asked = Signal(str, str)

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self.names: tuple[str, ...] = ()
        store.watch_analysis(lambda now: now.table, self._reset)
        store.watch_analysis(lambda now: now.form, self._repaint)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.names)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if index.column() == NAME:
            flags |= Qt.ItemFlag.ItemIsEditable
            if self.names[index.row()] not in self._form.roles:
                flags |= Qt.ItemFlag.ItemIsUserCheckable
        return flags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        name = self.names[index.row()]
        is_free, kind = name not in self._form.roles, self._form.kind(name)
        used = is_free and kind != IGNORE
        if role in (_Role.DisplayRole, _Role.EditRole):
            return name if index.column() == NAME else self._kind_text(name)
        if role == _Role.CheckStateRole and index.column() == NAME and is_free:
            return Qt.CheckState.Checked if used else Qt.CheckState.Unchecked
        if role == _Role.ForegroundRole and not used:
            return QColor(theme.scheme().muted)
        if role == _Role.ToolTipRole and index.column() == NAME:
            return tooltip(f"{name}\nDouble-click to rename it.")
        if role == _Role.ToolTipRole:
            text = self._kind_text(name).removesuffix("  ▾")
            return tooltip(f"{text}\n{FAMILIES[kind].purpose}" if used else text)
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        name = self.names[index.row()]
        if role == _Role.CheckStateRole:
            used = Qt.CheckState(value) == Qt.CheckState.Checked
            self._store.fill_in(self._store.form.with_used([name], used))
        elif value != name:
            self.rename_asked.emit(name, value)
        return True

    def _kind_text(self, name: str) -> str:
        form, kind = self._form, self._form.kind(name)
        if name in form.roles or kind == IGNORE:
            return form.roles.get(name) or left_out(form.suggested[name].reason)
        notes = [note for option, note in _NOTES.items() if name in form.marks[option]]
        suggestion = form.suggested[name]
        holds = suggestion.meaning or kind == suggestion.kind
        return kind_text(kind, suggestion.note if holds else "", *notes)

    def _reset(self, now: Analysis) -> None:
        self.beginResetModel()
        # The form that goes with `names`: the store's may be another table's until this is called.
        self.names, self._form = now.table.names, now.form
        self.endResetModel()

    def _repaint(self, now: Analysis) -> None:
        self._form = now.form
        self.dataChanged.emit(self.index(0, NAME), self.index(len(self.names) - 1, KIND))


def kind_text(kind: str, *notes: str) -> str:
    return f"{', '.join(filter(None, (FAMILIES[kind].title, *notes)))}  ▾"


def left_out(reason: str) -> str:
    return f"left out: {reason}" if reason else "left out by you"
