"""The form's columns as a list: which are used, and as what kind."""

from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QObject, Qt, Signal

from nbcore.likelihoods.families import FAMILIES
from nbcore.model.recipe import IGNORE
from nbgui.session.analysis import Analysis
from nbgui.session.form import GIVES_AWAY
from nbgui.store import Store
from nbgui.tabs.classify.settings.steps import KIND_NAMES, KindName
from nbgui.widgets.items import ROOT, Index
from nbgui.widgets.text import tooltip

_Role = Qt.ItemDataRole
_NOTES = {"zeros_missing": "0 is missing", "wild_missing": "no wild cells", "as_is": "as it is"}


class Standing(NamedTuple):
    """What a column is to the model: in full, and in a word for where the full text has no room."""

    icon: str
    full: str
    brief: str
    is_used: bool


def kind_name(kind: str) -> KindName:
    title = FAMILIES[kind].title
    return KIND_NAMES.get(kind, KindName("hash", title.lower(), title))


def _passed_over(now: Analysis) -> frozenset[str]:
    """The ticked columns that the model's search did not keep, unless that is out of date."""
    if not (now.form.best_columns and (trained := now.trained)) or now.staleness:
        return frozenset()
    offered = trained.dataset.schema.sources(trained.dataset.learners)
    kept = {name for each in trained.model.sources.values() for name in each}
    return frozenset(name for each in offered.values() for name in each) - kept


class ColumnsModel(QAbstractListModel):
    # Carries the new names, by the old.
    rename_asked = Signal(object)

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self.names: tuple[str, ...] = ()
        self._subjects: tuple[str, ...] = ()
        self.passed_over: frozenset[str] = frozenset()
        store.watch_analysis(lambda now: now.table, self._reset)
        store.watch_analysis(lambda now: (now.form, _passed_over(now)), self._repaint)

    def standing(self, name: str) -> Standing:
        form, kind = self._form, self._form.kind(name)
        if role := form.roles.get(name) or (name in self._subjects and "gives the groups"):
            if role == GIVES_AWAY:
                return Standing("link", f"left out: {role}", "left out", False)
            return Standing(
                "target" if name == form.target else "settings-2", role, role.split()[-1], False
            )
        suggestion = form.suggested[name]
        if kind == IGNORE:
            why = f"left out: {suggestion.reason}" if suggestion.reason else "left out by you"
            why = "left out for its bands" if name in form.banded else why
            return Standing("circle-dashed", why, "left out", False)
        if name in self.passed_over:
            return Standing("circle-dashed", "dropped by the search", "dropped", True)
        notes = [suggestion.note] if suggestion.meaning or kind == suggestion.kind else []
        notes += [note for option, note in _NOTES.items() if name in form.marks[option]]
        icon, plain, _ = kind_name(kind)
        full = ", ".join(filter(None, (plain, *notes)))
        return Standing(icon, full, plain if full == plain else f"{plain}, …", True)

    def show_subjects(self, names: tuple[str, ...]) -> None:
        """The columns that training would take for groups, unasked."""
        if names != self._subjects:
            self._subjects = names
            self._repaint(self._store.analysis)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.names)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index) | Qt.ItemFlag.ItemIsEditable
        is_free = index.isValid() and self.names[index.row()] not in self._form.roles
        return flags | Qt.ItemFlag.ItemIsUserCheckable if is_free else flags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        name = self.names[index.row()]
        if role in (_Role.DisplayRole, _Role.EditRole):
            return name
        if role == _Role.CheckStateRole and name not in self._form.roles:
            is_ticked = self._form.kind(name) != IGNORE
            return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        if role == _Role.AccessibleDescriptionRole:
            return self.standing(name).full
        return self._tip(name) if role == _Role.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        name = self.names[index.row()]
        if role == _Role.CheckStateRole:
            used = Qt.CheckState(value) == Qt.CheckState.Checked
            self._store.fill_in(self._store.form.with_used([name], used))
        elif value != name:
            self.rename_asked.emit({name: value})
        return True

    def _tip(self, name: str) -> str:
        standing, kind = self.standing(name), self._form.kind(name)
        lines = [f"{name}: {standing.full}"]
        lines += [f"{kind_name(kind).proper}. {FAMILIES[kind].purpose}"] if standing.is_used else []
        return tooltip(
            "\n".join([*lines, "Click the kind to change it. Double-click the name to rename it."])
        )

    def _reset(self, now: Analysis) -> None:
        self.beginResetModel()
        # The form that goes with `names`: the store's may be another table's until this is called.
        self.names, self._form, self._subjects = now.table.names, now.form, ()
        self.endResetModel()

    def _repaint(self, now: Analysis) -> None:
        self._form, self.passed_over = now.form, _passed_over(now)
        self.dataChanged.emit(self.index(0), self.index(len(self.names) - 1))
