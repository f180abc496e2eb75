"""The calculator's own table and pictures, inside a lesson."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QFontMetrics, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from nbcore.bayes.working import Working
from nbcore.wording.steps import WorkedStep, step_for
from nbgui.tabs.learn.views.controls import SMALLEST_POINTS, Apply
from nbgui.widgets.layout import down
from nbgui.widgets.pictures.bars import Bars
from nbgui.widgets.pictures.picture import Picture
from nbgui.widgets.pictures.square import Square
from nbgui.widgets.pictures.tree import Tree
from nbgui.widgets.stepper.cells import PADDING, bold
from nbgui.widgets.stepper.table_view import WorkingView
from nblearn.parts import Diagram, WorkedTable

_MOST_IN_VIEW = 4
_TITLE_LETTERS = 17
_PICTURES: dict[str, type[Picture]] = {"bars": Bars, "tree": Tree, "square": Square}


class _WholeTable(WorkingView):
    """As tall as its rows: the panel does the scrolling."""

    _widest_factor = 1

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self._height_for(self.cells.rowCount()))

    def _measure(self, working: Working) -> dict[int, int]:
        """A lesson's factors are short, so more of them fit than the calculator allows for."""
        columns = [each for each in working.columns if each.observation is not None]
        rows = range(len(working.table.hypotheses))
        texts = {working.cell(row, column).text for column in columns for row in rows}
        texts |= {"0.0000", *(column.symbol for column in columns)}
        texts |= {column.title[:_TITLE_LETTERS] for column in columns}
        self._widest_factor = max(map(QFontMetrics(bold(self.font())).horizontalAdvance, texts))
        return super()._measure(working)

    def _observation_width(self) -> int:
        return self._widest_factor + 2 * PADDING + 2


class WorkedTableView(QWidget):
    _shown: tuple[Working, WorkedStep | None]

    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.table = _WholeTable()
        self._observations = 0
        self.table.slider.setAccessibleName("Which observations are in view")
        self.table.slid.connect(self._show_slider)
        self.setLayout(down(self.table, self.table.slider, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_part(self, part: WorkedTable) -> None:
        self._shown = (
            part.working,
            None if part.stage is None else step_for(part.working, part.stage),
        )
        before, self._observations = self._observations, len(part.working.table.observations)
        if self._observations < before:
            self._set_size(self.font().pointSizeF())
        self.table.show_working(*self._shown)
        self._shrink_to_fit()
        if 0 < before < self._observations:  # The one that was just added comes into view.
            self.table.slider.setValue(self.table.slider.maximum())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._set_size(self.font().pointSizeF())
            self._shrink_to_fit()

    def _shrink_to_fit(self) -> None:
        """Smaller type, sooner than a posterior that is out of sight."""
        while self.isVisible():
            size = self.table.font().pointSizeF() * 0.94
            # Further observations are worth a little shrinking, but not much.
            observations = _MOST_IN_VIEW if size > 0.7 * self.font().pointSizeF() else 1
            if size < SMALLEST_POINTS or self.table.width_for(observations) <= self.width() - 2:
                return
            self._set_size(size)

    def _set_size(self, points: float) -> None:
        font = self.font()
        font.setPointSizeF(points)
        self.table.setFont(font)

    def showEvent(self, event: QShowEvent) -> None:
        self._shrink_to_fit()

    def _show_slider(self) -> None:
        """Once it has been needed it keeps its room, so that nothing jumps under a drag."""
        slider = self.table.slider
        if slider.isVisible():
            policy = slider.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            slider.setSizePolicy(policy)
        slider.setVisible(slider.maximum() > 0)


class DiagramView(QWidget):
    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self._column = down()
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_part(self, part: Diagram) -> None:
        if self.picture is None:
            self.picture = _PICTURES[part.kind]()
            self._column.addWidget(self.picture)
        if isinstance(self.picture, Tree):
            self.picture.cases = part.cases
        self.picture.setMinimumHeight(9 * self.picture.line)
        self.picture.show_working(part.working)
