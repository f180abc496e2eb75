"""The table, beside the chosen column's profile and the steps that prepared it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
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

# The side pane takes this share of the page, within these widths.
_SIDE_SHARE, _LEAST_SIDE, _MOST_SIDE = 0.31, 248, 340
_FIND_SHARE, _LEAST_FIND, _MOST_FIND = 0.16, 104, 220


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
        self._side = SidePane(self.profile, steps)
        above = down(across(tools, None, self.listing.field), self.listing)
        above.setContentsMargins(12, 8, 12, 8)
        table = down(above, across(12, (self.grid, 1), spacing=0), spacing=0)
        table.setStretch(1, 1)
        self._table = panel(across((table, 1), rule(upright=True), self._side, spacing=0))
        self._stack = stack(self._table)
        self.setLayout(down(self._stack))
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        def share(part: float, least: int, most: int) -> int:
            return min(max(round(part * self.width()), theme.scaled(least)), theme.scaled(most))

        self._side.setFixedWidth(share(_SIDE_SHARE, _LEAST_SIDE, _MOST_SIDE))
        self.listing.field.setFixedWidth(share(_FIND_SHARE, _LEAST_FIND, _MOST_FIND))

    def _wire(self) -> None:
        grid, profile = self.grid, self.profile
        grid.link_followed.connect(lambda row: self.cell_opened.emit(row, self.column))
        grid.column_chosen.connect(self._show_profile)
        profile.sort_asked.connect(lambda: grid.sort_by(grid.current_place))
        profile.pair_asked.connect(self._enter_pair)
        profile.rows_asked.connect(self._list)
        self.listing.changed.connect(lambda: profile.mark(self.listing.query))
        QShortcut(QKeySequence.StandardKey.Find, self, self._start_finding)
        self._on_escape(self._table, self.listing.show_all)

    def _on_escape(self, part: QWidget, do: Callable[[], None]) -> None:
        within = Qt.ShortcutContext.WidgetWithChildrenShortcut
        QShortcut(QKeySequence("Esc"), part, do, context=within)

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
            self._on_escape(self.pair, self._leave_pair)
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
