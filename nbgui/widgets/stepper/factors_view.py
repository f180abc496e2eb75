"""The factors of the likelihood in a table of their own, through which they slide sideways."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QFont, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QScrollBar

from nbgui.widgets.stepper.content import Content
from nbgui.widgets.stepper.model import FIRST_FACTOR
from nbgui.widgets.stepper.plan import Plan, plan_for_factors
from nbgui.widgets.stepper.table_view import WorkingView


class FactorsView(WorkingView):
    """The names stay in view. `slider` is for the owner to place: it picks the factors that do."""

    def __init__(self, *, scrolls: bool) -> None:
        super().__init__(scrolls=scrolls)
        self.setAccessibleName("The factors of the likelihood")
        self.slider = QScrollBar(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Which factors are in view")
        self.slider.valueChanged.connect(self._place_columns)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if abs(event.angleDelta().x()) > abs(event.angleDelta().y()) and self.slider.maximum():
            QApplication.sendEvent(self.slider, event)
        else:
            super().wheelEvent(event)

    def moveCursor(
        self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Left and Right walk through the factors that are out of view too."""
        actions = QAbstractItemView.CursorAction
        move = {actions.MoveLeft: -1, actions.MoveRight: 1}.get(action, 0)
        section = self.currentIndex().column() + move
        if not (move and self._plan and section in self.cells.factors):
            return super().moveCursor(action, modifiers)
        if (at := section - FIRST_FACTOR) not in self.in_view:
            self.slider.setValue(at if at < self.in_view.start else _first_with(self._plan, at))
        return self.cells.index(self.currentIndex().row(), section)

    def _lists_factors(self) -> bool:
        return True

    def _plan_for(self, content: Content, width: int) -> Plan:
        return plan_for_factors(content, QFont(self.font()), width)

    def _pick_factors(self, plan: Plan) -> range:
        total = len(plan.factor_widths)
        self.slider.setMaximum(_first_with(plan, total - 1))
        count = _fitting(plan, range(self.slider.value(), total))
        self.slider.setPageStep(count)
        return range(self.slider.value(), self.slider.value() + count)


def _fitting(plan: Plan, factors: range) -> int:
    """How many of them, from the first."""
    room = plan.factor_room
    for count, at in enumerate(factors):
        room -= plan.factor_widths[at]
        if room < 0:
            return max(count, 1)
    return len(factors)


def _first_with(plan: Plan, last: int) -> int:
    """The first factor in view when `last` is at the right-hand end."""
    return last + 1 - _fitting(plan, range(last, -1, -1))
