"""What the views of a result have in common."""

from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from nbcore.evaluation.result import Evaluation
from nbcore.model.trained import Trained

_Shown = TypeVar("_Shown", bound=Trained)


class View(QWidget, Generic[_Shown]):
    """Fills itself only when it is seen, so that a new result costs one view and not all."""

    def __init__(self) -> None:
        super().__init__()
        self.result: _Shown | None = None
        self._filled_from: _Shown | None = None

    def set_result(self, result: _Shown | None) -> None:
        self.result = result
        if result is None:
            self._filled_from = None
            self.let_go()
        elif self.isVisible():
            self.catch_up()

    def catch_up(self) -> None:
        earlier = self._filled_from
        if self.result is not None and self.result is not earlier:
            self._filled_from = self.result
            self.fill(self.result, earlier)

    def fill(self, result: _Shown, earlier: _Shown | None) -> None:
        """Show `result`. The `earlier` one tells which of the user's picks can be kept."""
        raise NotImplementedError

    def let_go(self) -> None:
        """Drop whatever still holds the last result's table, which may be large."""

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()


ResultView = View[Evaluation]
