"""Which columns are used and as what kind: the user's choices, laid over the suggestions."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor

from nbcore.likelihoods.base import Kind
from nbcore.likelihoods.families import FAMILIES
from nbcore.model.kinds import Suggestion
from nbgui import theme
from nbgui.widgets.grid_model import ROOT, Index
from nbgui.widgets.text import tooltip

_Role = Qt.ItemDataRole
NAME, KIND = 0, 1


class ColumnsModel(QAbstractTableModel):
    changed = Signal()
    rename_asked = Signal(str, str)

    names: tuple[str, ...] = ()

    def load(
        self, suggestions: Mapping[str, Suggestion], kinds: Mapping[str, Kind], zeros: Iterable[str]
    ) -> None:
        self.beginResetModel()
        self.names = tuple(suggestions)
        self._suggestions = suggestions
        self._chosen = dict(kinds)
        # The kind that an unticked column had, for when it is ticked again.
        self._resting: dict[str, Kind] = {}
        self._zeros = set(zeros)
        self._roles: Mapping[str | None, str] = {}
        self.endResetModel()

    def set_roles(self, roles: Mapping[str | None, str]) -> None:
        """The columns that have another job, such as being the target."""
        self._roles = roles
        self._repaint()

    def kind(self, name: str) -> Kind:
        return self._chosen.get(name, self._suggestions[name].kind)

    def chosen_kinds(self) -> dict[str, Kind]:
        """Only those that differ from the suggestion."""
        return {
            name: self.kind(name)
            for name in self.names
            if name not in self._roles and self.kind(name) != self._suggestions[name].kind
        }

    def zeros_missing(self) -> tuple[str, ...]:
        return tuple(name for name in self.names if name in self._zeros)

    def is_feature(self, name: str) -> bool:
        return name not in self._roles

    def reasons(self) -> set[str]:
        """The texts of the columns that are left out by default."""
        return {_left_out(each.reason) for each in self._suggestions.values() if each.reason}

    def set_kind(self, name: str, kind: Kind) -> None:
        self._chosen[name] = kind
        self._announce()

    def set_used(self, names: Iterable[str], used: bool) -> None:
        # A notice on an older result may name a column that has been renamed since.
        for name in self._suggestions.keys() & set(names):
            kind, suggestion = self.kind(name), self._suggestions[name]
            if not used and kind != "ignore":
                self._resting[name], self._chosen[name] = kind, "ignore"
            elif used and kind == "ignore":
                usual = suggestion.fallback if suggestion.kind == "ignore" else suggestion.kind
                self._chosen[name] = self._resting.get(name, usual)
        self._announce()

    def use_suggested(self) -> None:
        for name, suggestion in self._suggestions.items():
            if "ignore" in (self.kind(name), suggestion.kind):
                self._chosen[name] = suggestion.kind
        self._announce()

    def set_zeros_missing(self, name: str, missing: bool) -> None:
        self._zeros = self._zeros | {name} if missing else self._zeros - {name}
        self._announce()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.names)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if index.column() == NAME:
            flags |= Qt.ItemFlag.ItemIsEditable
            if self.is_feature(self.names[index.row()]):
                flags |= Qt.ItemFlag.ItemIsUserCheckable
        return flags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        name = self.names[index.row()]
        used = self.is_feature(name) and self.kind(name) != "ignore"
        if role in (_Role.DisplayRole, _Role.EditRole):
            return name if index.column() == NAME else self._kind_text(name)
        if role == _Role.CheckStateRole and index.column() == NAME and self.is_feature(name):
            return Qt.CheckState.Checked if used else Qt.CheckState.Unchecked
        if role == _Role.ForegroundRole and not used:
            return QColor(theme.scheme().muted)
        if role == _Role.ToolTipRole and index.column() == NAME:
            return tooltip(f"{name}\nDouble-click to rename it.")
        if role == _Role.ToolTipRole:
            return tooltip(FAMILIES[self.kind(name)].purpose if used else self._kind_text(name))
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        name = self.names[index.row()]
        if role == _Role.CheckStateRole:
            self.set_used([name], Qt.CheckState(value) == Qt.CheckState.Checked)
        elif value != name:
            self.rename_asked.emit(name, value)
        return True

    def _kind_text(self, name: str) -> str:
        if name in self._roles:
            return self._roles[name]
        kind = self.kind(name)
        if kind == "ignore":
            return _left_out(self._suggestions[name].reason)
        return f"{FAMILIES[kind].title}{', 0 is missing' if name in self._zeros else ''}  ▾"

    def _repaint(self) -> None:
        self.dataChanged.emit(self.index(0, NAME), self.index(len(self.names) - 1, KIND))

    def _announce(self) -> None:
        self._repaint()
        self.changed.emit()


def _left_out(reason: str) -> str:
    return f"left out: {reason}" if reason else "left out by you"
