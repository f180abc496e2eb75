"""A line for each state, with its bar. A state can be observed from it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from nbcore.arrays import Ints
from nbcore.formatting import UNDEFINED, exact
from nbcore.networks.network import Network
from nbcore.networks.posteriors import Posteriors
from nbcore.wording.networks import chance_text, change_text
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.icons import Ink
from nbgui.widgets.items import CHOOSING_KEYS
from nbgui.widgets.network.inquiry import Inquiry

_STATE_COLUMN = 1
_CHANGE = "How far the evidence has moved it from its prior, in percentage points"


class PosteriorList(Grid):
    """A click on a state observes it or takes that back, and so do Space and Return."""

    def __init__(self, name: str, inquiry: Inquiry, *, has_changes: bool) -> None:
        super().__init__(f"{name}. Space observes a state", by_rows=True, fills=True)
        self._inquiry, self._has_changes = inquiry, has_changes
        self.shown = Posteriors(Network(), {})

    def show_lines(self, shown: Posteriors, lines: Ints) -> None:
        """New numbers for the same states leave the list where it is."""
        earlier, line, top = self.shown, self.line, self.verticalScrollBar().value()
        is_alike = earlier is not shown and earlier.lines == shown.lines
        self.shown, columns = shown, _columns(shown)
        self.show_columns(columns if self._has_changes else columns[:-1], lines)
        if is_alike:
            self.move_to(line)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(top)

    def enter(self) -> None:
        if len(self.entries):
            self.setCurrentIndex(self.model().index(0, _STATE_COLUMN))
            self.setFocus()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        index = self.indexAt(event.position().toPoint())
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        is_alone = len(self.selectionModel().selectedRows()) == 1
        if is_plain and is_alone and index.column() == _STATE_COLUMN:
            self._inquiry.toggle(*self.shown.lines[self.entries[index.row()]])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in CHOOSING_KEYS:
            super().keyPressEvent(event)
        elif (line := self.line) is not None:
            self._inquiry.toggle(*self.shown.lines[line])

    @property
    def line(self) -> int | None:
        index = self.currentIndex()
        return int(self.entries[index.row()]) if index.isValid() else None

    def move_to(self, line: int | None) -> None:
        """Quietly, and only if it is listed."""
        for row in np.flatnonzero(self.entries == line):
            with QSignalBlocker(self):
                self.setCurrentIndex(self.model().index(int(row), _STATE_COLUMN))


def _columns(shown: Posteriors) -> list[GridColumn]:
    lines, chances, changes = shown.lines, shown.chances, shown.changes

    def name_ink(at: int) -> Ink:
        return "muted" if at and lines[at - 1][0] == lines[at][0] else "text"

    def sign(at: int) -> tuple[str, Ink]:
        return ("circle-check-big", "accent") if shown.is_seen(at) else ("circle", "edge")

    def chance(at: int, *, in_full: bool = False) -> str:
        if shown.beliefs is None:
            return UNDEFINED
        return exact(chances[at]) if in_full else chance_text(chances[at])

    def change(at: int) -> str:
        if lines[at][0] in shown.evidence:
            return "observed" if shown.is_seen(at) else ""
        return change_text(changes[at]) if shown.evidence else ""

    return [
        GridColumn("Node", lambda at: lines[at][0], ink=name_ink),
        GridColumn("State", lambda at: lines[at][1], "Click a state to observe it", sign=sign),
        GridColumn(
            "Probability" if shown.is_exact else "Estimate",
            chance,
            is_number=True,
            copied=partial(chance, in_full=True),
            bar=lambda at: float(np.nan_to_num(chances[at])),
        ),
        GridColumn(
            "From prior",
            change,
            _CHANGE,
            is_number=True,
            ink=lambda at: "accent" if shown.is_seen(at) else "muted",
        ),
    ]
