"""The table, beside the chosen column's profile and the steps that prepared it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QWidget

from nbgui import theme
from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.tabs.classify.data.data_grid import DataGrid
from nbgui.tabs.classify.data.listing import Listing
from nbgui.tabs.classify.data.looks import Looks, what_looks_rest_on
from nbgui.tabs.classify.data.profile_pane import ProfilePane
from nbgui.tabs.classify.data.queries import Query
from nbgui.tabs.classify.data.side_pane import SidePane
from nbgui.widgets.layout import (
    across,
    down,
    in_layout_order,
    panel,
    rule,
    stack,
    tab_after,
)

if TYPE_CHECKING:
    from nbgui.tabs.classify.data.pair_view import PairView

# The side pane takes so many percent of the page, within these widths.
_SIDE_SHARE, _SIDE_WIDTHS, _FIND_WIDTHS = 31, (248, 340), (104, 200)


class DataView(QWidget):
    """`tools` stand above the table, and `steps` beside it."""

    # A double click, Return or F2. Carries the row's position in the table, and the column's name.
    cell_opened = Signal(int, str)

    def __init__(self, store: Store, tools: QWidget, steps: QWidget) -> None:
        super().__init__()
        self._looks: Looks | None = None
        self.grid, self.profile = DataGrid(), ProfilePane()
        self.listing = Listing(self.grid)
        # Made on first use.
        self.pair: PairView | None = None
        side, field = SidePane(self.profile, steps), self.listing.field
        for part, (least, most) in ((side, _SIDE_WIDTHS), (field, _FIND_WIDTHS)):
            part.setMinimumWidth(theme.scaled(least))
            part.setMaximumWidth(theme.scaled(most))
        above = down(across(tools, None, (field, 3)), self.listing)
        above.setContentsMargins(12, 8, 12, 8)
        table = down(above, across(12, (self.grid, 1), spacing=0), spacing=0)
        table.setStretch(1, 1)
        self._table = panel(
            across((table, 100 - _SIDE_SHARE), rule(upright=True), (side, _SIDE_SHARE), spacing=0)
        )
        self._stack = stack(self._table)
        # In no layout, or each line above the grid would have the whole window laid out anew.
        self._stack.setParent(self)
        self._wire()
        store.watch_analysis(what_looks_rest_on, self._show)

    @property
    def column(self) -> str:
        """The name of the chosen one."""
        return self.grid.column

    @property
    def row(self) -> int | None:
        """The current cell's position in the table."""
        return self.grid.row

    def choose(self, name: str) -> None:
        """Also brings it into sight."""
        self.grid.choose(name)

    def minimumSizeHint(self) -> QSize:
        return self._stack.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._stack.resize(self.size())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc is no shortcut, which would clash with the one that cancels long work."""
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self._stack.currentWidget() is self.pair:
            self._leave_pair()
        else:
            self.listing.show_all()

    def _wire(self) -> None:
        grid, profile = self.grid, self.profile
        grid.link_followed.connect(lambda row: self.cell_opened.emit(row, self.column))
        grid.column_chosen.connect(self._show_profile)
        profile.pair_asked.connect(self._enter_pair)
        profile.rows_asked.connect(self._list)
        self.listing.changed.connect(lambda: profile.mark(self.listing.query))
        QShortcut(QKeySequence.StandardKey.Find, self, self._start_finding)

    def _show(self, now: Analysis) -> None:
        earlier = self._looks
        looks = self._looks = Looks(now, earlier)
        is_same = earlier is not None and earlier.table.reading.origin == now.table.reading.origin
        self.grid.show_looks(looks, keeps_place=is_same)
        self.listing.follow(looks, keeps_place=is_same)
        self._show_profile()
        if not (is_same and self.pair and self.pair.follow(looks)):
            self._leave_pair()

    def _show_profile(self) -> None:
        assert self._looks
        self.profile.show_column(self._looks, self.column)
        self.profile.mark(self.listing.query)

    def _start_finding(self) -> None:
        self._leave_pair()
        self.listing.field.setFocus()
        self.listing.field.selectAll()

    def _list(self, query: Query) -> None:
        self._leave_pair()
        self.listing.ask(query)
        self.grid.choose(query.columns[0])

    def _enter_pair(self) -> None:
        from nbgui.tabs.classify.data.pair_view import PairView

        assert self._looks
        if self.pair is None:
            self.pair = PairView()
            self.pair.left.connect(self._leave_pair)
            self.pair.rows_asked.connect(self._list)
            self._stack.addWidget(self.pair)
            tab_after(self.profile.pair, in_layout_order(self.pair))
        self._stack.setCurrentWidget(self.pair)
        self.pair.start(self._looks, self.column)

    def _leave_pair(self) -> None:
        if self.pair and self._stack.currentWidget() is self.pair:
            had_focus = self.pair.isAncestorOf(self.window().focusWidget() or self)
            self._stack.setCurrentWidget(self._table)
            self.pair.let_go()
            if had_focus:
                self.grid.setFocus()
