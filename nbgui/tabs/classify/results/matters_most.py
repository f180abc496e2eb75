"""The Result page's short list of the columns that matter most."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.model.trained import Trained
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, caption, down


class MattersMost(QWidget):
    # A column's name; or nothing, for all of them.
    column_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.link = button("", lambda: self.column_chosen.emit(""), look="link")
        head = across(caption("What matters most", size="heading"), None, self.link)
        self.setLayout(down(head, None))

    def show_result(self, result: Trained) -> None:
        self.link.setText(f"All {len(result.model.terms):,} columns")

    def let_go(self) -> None:
        """Drop whatever still holds the last result's table."""
