"""What the views of a result have in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from nbcore.evaluation.result import Evaluation


class ResultView(QWidget):
    """Fills itself only when it is seen, so that a new result costs one view and not all."""

    def __init__(self) -> None:
        super().__init__()
        self.result: Evaluation | None = None
        self._filled_from: Evaluation | None = None

    def set_result(self, result: Evaluation | None) -> None:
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

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        """Show `result`. The `earlier` one tells which of the user's picks can be kept."""
        raise NotImplementedError

    def let_go(self) -> None:
        """Drop whatever still holds the last result's table, which may be large."""

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()
