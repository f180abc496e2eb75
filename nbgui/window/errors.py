"""Shows an error that nobody foresaw, and lets the program live on."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from nbgui import __version__
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, down
from nbgui.widgets.text import Text

_APOLOGY = (
    "Something went wrong inside nbgui, and that step was not finished. Your data and results are "
    "still here. If you report this, please include these details."
)


class ErrorDialog(QDialog):
    """One dialog collects every error, so that a failing repaint cannot open hundreds."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Unexpected error")
        self._last = ""
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("Details of the error")
        self.copy = button("&Copy the details", self._copy)
        buttons = across(None, self.copy, button("Close", self.accept))
        self.setLayout(down(Text(_APOLOGY), (self.details, 1), buttons, margin=12))
        self.resize(680, 400)

    def add(self, details: str) -> None:
        import platform  # Late, so that the window appears sooner.

        if not self.isVisible():
            self.details.setPlainText(
                f"nbgui {__version__}, Python {platform.python_version()}, Qt {qVersion()}, "
                f"{platform.platform()}\n"
            )
        if details != self._last or not self.isVisible():
            self.details.appendPlainText(details)
        self._last = details
        self.show()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())


class ErrorCatcher(QObject):
    """Its `hook` is for `sys.excepthook`, which is where PySide sends what a slot raises."""

    _caught = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.dialog: ErrorDialog | None = None
        # Queued, since the error may have come in the middle of painting.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def hook(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        print(details, file=sys.stderr)
        self._caught.emit(details)

    def _show(self, details: str) -> None:
        self.dialog = self.dialog or ErrorDialog(self._window)
        self.dialog.add(details)
