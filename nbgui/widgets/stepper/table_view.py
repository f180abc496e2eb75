"""The five steps as the columns of a table, which is as tall as its rows."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QSizePolicy, QTableView

from nbcore.bayes.working import Stage, Working
from nbcore.wording.gloss import Gloss
from nbcore.wording.steps import WorkedStep
from nbgui import theme
from nbgui.widgets.items import ENTER_KEYS, Index
from nbgui.widgets.stepper.body import Body
from nbgui.widgets.stepper.cells import set_column_widths
from nbgui.widgets.stepper.content import Content, content_of
from nbgui.widgets.stepper.headings import Headings
from nbgui.widgets.stepper.model import FIRST_FACTOR, WorkingModel
from nbgui.widgets.stepper.plan import Plan, plan_for

_FEW_FACTORS = 4
# Half a row tells that there are more.
_MOST_WHOLE_ROWS, _SCROLLED_ROWS = 11, 8.5
_ROWS_OF_A_CROWD = 5
_BARS = Qt.ScrollBarPolicy.ScrollBarAlwaysOff, Qt.ScrollBarPolicy.ScrollBarAlwaysOn


class _Fit(NamedTuple):
    plan: Plan
    height: int
    scrolls_across: bool
    scrolls_down: bool


class WorkingView(QTableView):
    """A few factors get columns of their own, where there is room: those `in_view`.

    `placed` tells of a new layout, and `stage_chosen` of a click on a step's heading.
    """

    observation_selected = Signal(int)
    stage_chosen = Signal(int)
    placed = Signal()

    def __init__(self, *, scrolls: bool) -> None:
        super().__init__()
        self.cells = WorkingModel(self)
        self.in_view = range(0)
        self._scrolls = scrolls
        self._content: Content | None = None
        self._plan: Plan | None = None
        self._headings = Headings(self.cells, self)
        self.setHorizontalHeader(self._headings)
        self._headings.sectionClicked.connect(self._go_to_section)
        self.setModel(self.cells)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setAccessibleName("Bayes' rule as a table")
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_working(self, working: Working, step: WorkedStep | None, gloss: Gloss) -> None:
        old, lit, shape = self.cells.working, self.cells.lit_stage, self._shape()
        self.cells.set_working(working, step, gloss)
        if working is not old:
            before = self._content if old and _kind(old) == _kind(working) else None
            content = content_of(self.cells, before, has_factors=self._lists_factors())
            if content != self._content or shape != self._shape():
                self._content, self._plan = content, None
                self._place_columns()
                self.updateGeometry()
                self.executeDelayedItemsLayout()  # Or a new shape is painted twice.
        if lit is not self.cells.lit_stage:
            self._headings.viewport().update()
            self.viewport().update()

    def bring_into_view(self, part: Stage) -> None:
        """Scroll to the normalizer's row, or to the winner's, where the rows do not all fit."""
        if working := self.cells.working:
            table = working.table
            row = 0 if working.unknown.map else table.hypotheses.index(table.map[0])
            if part is Stage.NORMALIZER and not self.isRowHidden(len(table.hypotheses)):
                row = len(table.hypotheses)
            self.scrollTo(self.cells.index(row, 0), QAbstractItemView.ScrollHint.PositionAtCenter)

    def heightForWidth(self, width: int) -> int:
        return self._fitted(self._content, width).height if self._content else 0

    def minimumSizeHint(self) -> QSize:
        return QSize(200, min(self.sizeHint().height(), 8 * self.fontMetrics().height()))

    def sizeHint(self) -> QSize:
        return QSize(width := theme.scaled(560), self.heightForWidth(width))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self._content:
            self._place_columns()
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._plan:
            sections = self.cells.factors[self.in_view.start : self.in_view.stop]
            Body(self, self.cells, self._plan, sections).paint(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_columns()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.bring_into_view(Stage.POSTERIOR)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()  # The normalizer does not move with the rows.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._go_to_section(self.currentIndex().column())
        else:
            super().keyPressEvent(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        column = self.cells.column_at(current.column())
        if column and column.observation is not None and current.column() != previous.column():
            self.observation_selected.emit(column.observation)

    def dataChanged(self, first: Index, last: Index, roles: object = ()) -> None:
        super().dataChanged(first, last, [])
        if self._plan:  # The normalizer is painted across the rows, whichever has changed.
            section = self.cells.section_of(Stage.NORMALIZER)
            if first.column() <= section <= last.column():
                left, viewport = self.columnViewportPosition(section), self.viewport()
                viewport.update(left, 0, self.columnWidth(section), viewport.height())
            if self._plan.form.sums_below:
                top = self.rowViewportPosition(self.cells.rowCount() - 1)
                self.viewport().update(0, top, self.width(), self._plan.row_height)

    def _shape(self) -> tuple[int, int]:
        return self.cells.rowCount(), self.cells.columnCount()

    def _lists_factors(self) -> bool:
        return len(self.cells.factors) <= _FEW_FACTORS

    def _plan_for(self, content: Content, width: int) -> Plan:
        return plan_for(content, QFont(self.font()), width)

    def _pick_factors(self, plan: Plan) -> range:
        return range(len(plan.factor_widths))

    def _fitted(self, content: Content, width: int, height: int | None = None) -> _Fit:
        """Scroll bars are not left to Qt, which would keep each for the room the other takes."""
        bar = self.verticalScrollBar().sizeHint().width()
        scrolls_down = self._is_capped()
        while True:
            plan = self._plan_for(content, room := width - bar * scrolls_down)
            scrolls_across = plan.names_width + sum(plan.widths) + plan.factor_room > room
            needed = self._height_of(plan) + bar * scrolls_across
            if scrolls_down or height is None or needed <= height:
                return _Fit(plan, needed, scrolls_across, scrolls_down)
            scrolls_down = True

    def _is_capped(self) -> bool:
        return self._scrolls and self.cells.rowCount() - 1 > _MOST_WHOLE_ROWS

    def _height_of(self, plan: Plan) -> int:
        rows = self.cells.rowCount() - (not plan.form.sums_below)
        in_view = _ROWS_OF_A_CROWD if self.cells.is_crowd else _SCROLLED_ROWS
        return plan.heading_height + int((in_view if self._is_capped() else rows) * plan.row_height)

    def _go_to_section(self, section: int) -> None:
        self.setCurrentIndex(self.cells.index(max(self.currentIndex().row(), 0), section))
        if section not in self.cells.factors and (column := self.cells.column_at(section)):
            self.stage_chosen.emit(column.stage)

    def _place_columns(self) -> None:
        if self._content is None:
            return
        old, cells = self._plan, self.cells
        fit = self._fitted(self._content, self.width(), self.height())
        self._plan = plan = fit.plan
        self._headings.shown = self._content, plan
        self.in_view = shown = self._pick_factors(plan)
        spare = plan.factor_room - sum(plan.factor_widths[at] for at in shown)
        widths = {at + FIRST_FACTOR: plan.factor_widths[at] + spare // len(shown) for at in shown}
        widths |= {0: plan.names_width} | {cells.section_of(s): plan.widths[s] for s in Stage}
        if plan is not old:
            for row in range(cells.rowCount()):  # A row that was hidden comes back as it was.
                self.setRowHidden(row, row == cells.rowCount() - 1 and not plan.form.sums_below)
                self.setRowHeight(row, plan.row_height)
        set_column_widths(self, [widths.get(at, 0) for at in range(cells.columnCount())])
        if plan is not old:
            self.updateGeometries()
            self.viewport().update()
        self._headings.viewport().update()
        bars = _BARS[fit.scrolls_across], _BARS[fit.scrolls_down]
        if bars != (self.horizontalScrollBarPolicy(), self.verticalScrollBarPolicy()):
            self.setHorizontalScrollBarPolicy(bars[0])
            self.setVerticalScrollBarPolicy(bars[1])
        self.placed.emit()


def _kind(working: Working) -> object:
    """What stays the same under a slider, or from one row of data to the next."""
    table = working.table
    return table.hypotheses, len(table.observations), working.style, working.in_logs
