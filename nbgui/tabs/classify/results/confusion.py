"""The confusion matrix: true classes down the side, predicted ones across."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from nbcore.arrays import Floats
from nbcore.evaluation.metrics import Confusion
from nbcore.formatting import need_numbers
from nbgui import theme
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, restyle

_ROWS_SHOWN = 20
_ROOMY_ROWS = 8


class ConfusionView(QWidget):
    """`grid.chosen` gives the true and the predicted class of a clicked cell.

    Where the classes' names would take more than `letters` across, numbers stand for them.
    """

    def __init__(self, letters: int) -> None:
        super().__init__()
        self._letters = letters
        self._across = caption("")
        self.grid = Grid("Confusion matrix", fills=True)
        self.grid.setAlternatingRowColors(False)
        title = TermLink("Confusion matrix", "confusion-matrix")
        restyle(title, strong=True)
        hint = Text(
            "The diagonal counts the right answers. Click a cell to list its rows.", muted=True
        )
        self.setLayout(down(across(title, None, self._across), self.grid, hint, None, spacing=4))

    def show_matrix(self, classes: Sequence[str], matrix: Confusion) -> None:
        def count(predicted: int, true: int) -> str:
            return f"{matrix.counts[true, predicted]:,}"

        def row_title(true: int) -> str:
            return f"{true + 1}: {classes[true]}" if numbered else f"truly {classes[true]}"

        numbered = need_numbers(classes, self._letters)
        self._across.setText("predicted as class number ↓" if numbered else "predicted as ↓")
        padding = 14 if len(classes) <= _ROOMY_ROWS else 6
        self.grid.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + padding)
        shares = matrix.row_shares
        columns = [
            GridColumn(
                str(index + 1) if numbered else name,
                partial(count, index),
                f"Predicted to be {name}",
                is_number=True,
                fill=partial(_shade, shares, index),
            )
            for index, name in enumerate(classes)
        ]
        self.grid.show_columns(columns, len(classes), row_title)
        self.grid.fit_height(_ROWS_SHOWN)


def _shade(shares: Floats, predicted: int, true: int) -> QColor | None:
    share = shares[true, predicted]
    if not share > 0:
        return None
    colors = theme.scheme()
    color = QColor(colors.accent if true == predicted else colors.bar)
    color.setAlphaF(0.12 + 0.33 * share)
    return color
