"""How the grid shows a column's cells: with its classes, its marks and what was found in it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from PySide6.QtGui import QColor

from nbcore.arrays import Mask
from nbcore.insight.sketch import Mark
from nbcore.tables.column import Column
from nbcore.tables.yes_no import NO
from nbcore.wording.profiles import MARK_TIPS, stray_tip
from nbgui import theme
from nbgui.colors import mixed
from nbgui.tabs.classify.data.sketches import Sketches
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.icons import Ink

_SIGNS: dict[Mark, tuple[str, Ink]] = {
    Mark.VOID: ("circle-slash", "edge"),
    Mark.WILD: ("triangle-alert", "warning"),
}
_INKS: dict[Mark, Ink] = {Mark.VOID: "edge", Mark.WILD: "warning", Mark.UNTICKED: "muted"}
# A shorter text needs no tooltip, and a longer one is cut.
_SHORTEST_TIP, _LONGEST_TIP = 20, 2000


class DataColumns(Sequence[GridColumn]):
    """Each is made when it is first asked for, since there may be ten thousand."""

    def __init__(self, columns: Sequence[Column], target: str | None, sketches: Sketches) -> None:
        self._columns, self._target, self._sketches = columns, target, sketches
        self._made: Callable[[int], GridColumn] = cache(self._make)
        self.chosen = ""
        self.found: Mapping[str, Mask] = {}

    def __len__(self) -> int:
        return len(self._columns)

    def __getitem__(self, place: Any) -> Any:
        at = range(len(self))[place]
        return list(map(self._made, at)) if isinstance(at, range) else self._made(at)

    def _make(self, place: int) -> GridColumn:
        column = self._columns[place]
        is_target = column.name == self._target

        def mark(row: int) -> Mark:
            found = self._sketches.of(column)
            return found.mark(row) if found else Mark.NONE

        def swatch(row: int) -> int | None:
            found = self._sketches.of(column)
            index = -1 if found is None or found.truth is None else int(found.truth[row])
            return index if index >= 0 else None

        return GridColumn(
            column.name,
            lambda row: column.shown(row) or NO * (mark(row) is Mark.UNTICKED),
            is_number=column.is_numeric and not is_target,
            keys=column.sort_keys,
            swatch=swatch if is_target else None,
            copied=column.shown,
            fill=lambda row: self._fill(column.name, row),
            ink=lambda row: _INKS.get(mark(row), "text"),
            sign=lambda row: _SIGNS.get(mark(row)),
            blank="missing",
            cell_tip=lambda row: MARK_TIPS.get(mark(row)) or _tip(column, row),
        )

    def _fill(self, name: str, row: int) -> QColor | None:
        colors = theme.scheme()
        # If only one column has it, all of that one's listed cells do.
        if len(self.found) > 1 and name in self.found and self.found[name][row]:
            return QColor(mixed(colors.page, colors.accent, 0.24))
        # Paler than a selection, which must still show in it.
        return QColor(mixed(colors.page, colors.tint, 0.5)) if name == self.chosen else None


def _tip(column: Column, row: int) -> str:
    if text := column.shown(row):
        return text[:_LONGEST_TIP] * (len(text) > _SHORTEST_TIP)
    typed = column.cells().text(row).strip() if column.cells_at_hand else ""
    return typed and stray_tip(typed)
