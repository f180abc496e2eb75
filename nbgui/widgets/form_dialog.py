"""What the dialogs with a form in them share."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QWidget

_CLEARANCE = QSize(32, 32)


class FormDialog(QDialog):
    """It lasts for one showing, and opens no larger than its window."""

    def __init__(self, parent: QWidget, title: str, size: QSize) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.finished.connect(self.deleteLater)
        self.resize(size.boundedTo(parent.window().size() - _CLEARANCE))

    def button_row(
        self, main: QPushButton, confirm: Callable[[], object], way_out: str = "Cancel"
    ) -> QDialogButtonBox:
        """Return means the `main` button. `confirm` closes the dialog, if all is in order."""
        row = QDialogButtonBox(self)
        row.addButton(main, QDialogButtonBox.ButtonRole.AcceptRole)
        row.addButton(way_out, QDialogButtonBox.ButtonRole.RejectRole)
        main.setDefault(True)
        row.accepted.connect(confirm)
        row.rejected.connect(self.reject)
        return row
