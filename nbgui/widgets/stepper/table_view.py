"""The table. Only the observations slide sideways, so prior, joint and posterior stay in view."""

from PySide6.QtCore import QEvent, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPaintEvent, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QScrollBar, QTableView

from nbcore.bayes.working import Stage, Working
from nbcore.wording.steps import WorkedStep
from nbgui.widgets.stepper.cells import (
    PADDING,
    SWATCH,
    CellPainter,
    Headings,
    bold,
    mark_width,
    paint_cells,
    set_column_widths,
    set_row_height,
    title_lines,
)
from nbgui.widgets.stepper.model import Index, WorkingModel

_FIRST_OBSERVATION = 2
_WIDEST_NAME_LINES = 11


class WorkingView(QTableView):
    """`slider` is for the owner to place; it chooses which observations are in view."""

    observation_selected = Signal(int)
    slid = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cells = WorkingModel(self)
        self.slider = QScrollBar(Qt.Orientation.Horizontal)
        self.slider.valueChanged.connect(self._place_columns)
        self.in_view = range(0)
        self._needed: dict[int, int] = {}
        self._headings = Headings(self.cells, self)
        self.setHorizontalHeader(self._headings)
        self.horizontalHeader().sectionClicked.connect(self._go_to_section)
        self.setModel(self.cells)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setAccessibleName("Bayes' rule as a table")

    def show_working(self, working: Working, step: WorkedStep | None) -> None:
        is_new = working is not self.cells.working
        self.cells.set_working(working, step)
        if is_new:
            self._lay_out(working)

    def bring_into_view(self, part: Stage) -> None:
        """Scroll to the normalizer's row, or to the winner's, where the rows do not all fit."""
        if working := self.cells.working:
            table = working.table
            row = table.hypotheses.index(table.map[0])
            if part is Stage.NORMALIZER:
                row = len(table.hypotheses)
            self.scrollTo(self.cells.index(row, 0))

    def width_for(self, observations: int) -> int:
        """The width that keeps so many of the observations in view."""
        return (
            sum(self._needed.values()) + min(self.sliding, observations) * self._observation_width()
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self._height_for(min(3, self.cells.rowCount())))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.cells.working:
            self._lay_out(self.cells.working)
            self.updateGeometries()
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_cells(self, event, CellPainter(self.cells, self.font()).paint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_columns()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.bring_into_view(Stage.POSTERIOR)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if abs(event.angleDelta().x()) > abs(event.angleDelta().y()) and self.slider.maximum():
            QApplication.sendEvent(self.slider, event)
        else:
            super().wheelEvent(event)

    def moveCursor(
        self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Left and Right walk through the observations that are out of view too."""
        actions = QAbstractItemView.CursorAction
        move = {actions.MoveLeft: -1, actions.MoveRight: 1}.get(action)
        current = self.currentIndex()
        if move is None or not current.isValid():
            return super().moveCursor(action, modifiers)
        section = min(max(current.column() + move, 0), self.cells.columnCount() - 1)
        at = section - _FIRST_OBSERVATION
        if at in range(self.sliding) and at not in self.in_view:
            self.slider.setValue(at if at < self.in_view.start else self._first_with(at))
        return self.cells.index(current.row(), section)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        column = self.cells.column_at(current.column())
        if column and column.observation is not None and current.column() != previous.column():
            self.observation_selected.emit(column.observation)

    @property
    def sliding(self) -> int:
        """How many observations have a column of their own."""
        return max(0, self.cells.columnCount() - 5)

    def _lay_out(self, working: Working) -> None:
        self._needed = self._measure(working)
        self._wrap_titles()
        set_row_height(self, self.fontMetrics().height() + 9)
        self._place_columns()
        self.executeDelayedItemsLayout()  # Or a new shape is painted twice.

    def _spare(self) -> int:
        """The width that is left for the observations."""
        return self.viewport().width() - sum(self._needed.values())

    def _fitting(self, observations: range) -> int:
        """How many, from the first: all if they can be squeezed in, or else with whole titles."""
        room, each = self._spare(), self._observation_width()
        if self.sliding * each > room:
            for count, at in enumerate(observations):
                room -= max(self._title_width(at, wrapped=self._headings.wraps), each)
                if room < 0:
                    return max(count, 1)
        return len(observations)

    def _first_with(self, last: int) -> int:
        """The first observation in view when `last` is at the right-hand end."""
        return last + 1 - self._fitting(range(last, -1, -1))

    def _observation_width(self) -> int:
        return QFontMetrics(bold(self.font())).horizontalAdvance("8.88×10⁻⁸⁸⁸") + 2 * PADDING + 2

    def _title_width(self, observation: int, *, wrapped: bool) -> int:
        title = self.cells.heading(observation + _FIRST_OBSERVATION)[0]
        advance = QFontMetrics(bold(self.font())).horizontalAdvance
        widest = max(map(advance, title_lines(title) if wrapped else [title]))
        return min(widest, _WIDEST_NAME_LINES * self.fontMetrics().height()) + 2 * PADDING + 2

    def _wrap_titles(self) -> None:
        """Titles with values always take two lines, so that they hold still from row to row."""
        titles = (self.cells.heading(at + _FIRST_OBSERVATION)[0] for at in range(self.sliding))
        wraps = any(" = " in title or title.endswith(" (missing)") for title in titles)
        if wraps != self._headings.wraps:
            self._headings.wraps = wraps
            self.updateGeometries()
            self.updateGeometry()

    def _go_to_section(self, section: int) -> None:
        self.setCurrentIndex(self.cells.index(max(self.currentIndex().row(), 0), section))

    def _height_for(self, rows: int) -> int:
        headings = self.horizontalHeader().sizeHint().height()
        return headings + rows * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth()

    def _measure(self, working: Working) -> dict[int, int]:
        """The width that each fixed column needs, whichever step is shown."""
        advance = QFontMetrics(bold(self.font())).horizontalAdvance
        names = (*working.table.hypotheses, working.normalizer_title)
        widest = _WIDEST_NAME_LINES * self.fontMetrics().height()
        needed = {0: min(max(map(advance, names)) + SWATCH, widest)}
        last, badge = len(working.columns), mark_width(self.font()) + 4
        # Room for four decimals, so that the columns hold still under a slider.
        least = advance("0.0000")
        for section in (1, last - 2, last - 1, last):
            column = working.columns[section - 1]
            widths = [
                max(advance(working.cell(row, column).text), least)
                + (badge if working.mark(row, column) else 0)
                for row in range(len(names) - 1)
            ]
            total = working.normalizer().text if column.stage is Stage.JOINT else ""
            needed[section] = max(*widths, *map(advance, (total, column.title, column.symbol)))
        return {section: width + 2 * PADDING + 2 for section, width in needed.items()}

    def _place_columns(self) -> None:
        if not self._needed:
            return
        spare, each = self._spare(), self._observation_width()
        self.slider.setMaximum(self._first_with(self.sliding - 1))
        count = self._fitting(range(self.slider.value(), self.sliding))
        self.slider.setPageStep(count)
        self.in_view = range(self.slider.value(), self.slider.value() + count)
        # What room is left goes first to the titles that would be cut.
        left, wraps = max(0, spare - count * each), self._headings.wraps
        wanted = {at: max(self._title_width(at, wrapped=wraps) - each, 0) for at in self.in_view}
        share = min(left / max(sum(wanted.values()), 1), 1)
        given = {at + _FIRST_OBSERVATION: int(more * share) for at, more in wanted.items()}
        widths = self._needed | {section: each + more for section, more in given.items()}
        extra, left_over = divmod(left - sum(given.values()), len(widths))
        widths = {at: width + extra + (0 if at else left_over) for at, width in widths.items()}
        set_column_widths(self, [widths.get(at, 0) for at in range(self.cells.columnCount())])
        bar = self.horizontalScrollBar().sizeHint().height() if spare < count * each else 0
        self.setMaximumHeight(self._height_for(self.cells.rowCount()) + bar)
        self.slid.emit()
