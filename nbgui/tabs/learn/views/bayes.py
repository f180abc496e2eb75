"""The calculator's own table and pictures, inside a lesson."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from nbcore.wording.steps import step_for
from nbgui import theme
from nbgui.tabs.learn.views.controls import Apply
from nbgui.widgets.layout import down
from nbgui.widgets.pictures.bars import Bars
from nbgui.widgets.pictures.picture import Picture
from nbgui.widgets.pictures.square import Square
from nbgui.widgets.pictures.tree import Tree
from nbgui.widgets.stepper.steps_table import StepsTable
from nblearn.parts import Diagram, WorkedTable

_PICTURES: dict[str, type[Picture]] = {"bars": Bars, "tree": Tree, "square": Square}


class WorkedTableView(StepsTable):
    """As tall as its rows: the panel does the scrolling."""

    def __init__(self, apply: Apply) -> None:
        super().__init__(scrolls=False)
        self.unfold(True)
        self.picture_menu.button.setParent(self)  # In the corner above the names, which is empty.
        self.picture_menu.button.resize(theme.scaled(36), theme.scaled(30))

    def show_part(self, part: WorkedTable) -> None:
        before = len(self.view.cells.factors)
        step = None if part.stage is None else step_for(part.working, part.stage)
        self.show_working(part.working, step)
        if 0 < before < len(self.view.cells.factors):  # The one just added comes into view.
            self.factors.slider.setValue(self.factors.slider.maximum())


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
        self.picture.setMinimumHeight((12 if part.kind == "tree" else 9) * self.picture.line)
        self.picture.show_working(part.working)
