"""The confusion matrix: true classes down the side, predicted ones across."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from nbcore.arrays import Floats
from nbcore.evaluation.metrics import Confusion
from nbgui import theme
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, restyle

_ROWS_SHOWN = 12


class ConfusionView(QWidget):
    """`grid.chosen` gives the true and the predicted class of a clicked cell."""

    def __init__(self) -> None:
        super().__init__()
        self.grid = Grid("Confusion matrix", fills=True)
        self.grid.setAlternatingRowColors(False)
        self.grid.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 14)
        title = TermLink("Confusion matrix", "confusion-matrix")
        restyle(title, bold=True)
        hint = Text(
            "The diagonal counts the right answers. Click a cell to list its rows.", muted=True
        )
        self.setLayout(
            down(across(title, None, caption("predicted as ↓")), self.grid, hint, None, spacing=4)
        )

    def show_matrix(self, classes: Sequence[str], matrix: Confusion) -> None:
        def count(predicted: int, true: int) -> str:
            return f"{matrix.counts[true, predicted]:,}"

        shares = matrix.row_shares
        columns = [
            GridColumn(
                name,
                partial(count, index),
                f"Predicted to be {name}",
                is_number=True,
                fill=partial(_shade, shares, index),
            )
            for index, name in enumerate(classes)
        ]
        self.grid.show_columns(columns, len(classes), lambda true: f"truly {classes[true]}")
        self.grid.fit_height(_ROWS_SHOWN)


def _shade(shares: Floats, predicted: int, true: int) -> QColor | None:
    share = shares[true, predicted]
    if not share > 0:
        return None
    colors = theme.scheme()
    color = QColor(colors.accent if true == predicted else colors.wrong)
    color.setAlphaF(0.12 + 0.33 * share)
    return color
