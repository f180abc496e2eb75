"""Copying and saving, with a passing remark in the window's status bar."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from nbcore.messages import Refusal
from nbcore.progress import Progress
from nbgui.tasks import Job
from nbgui.widgets import dialogs

_MILLISECONDS = 8000


def tell(widget: QWidget, message: str) -> None:
    window = widget.window()
    if isinstance(window, QMainWindow):
        window.statusBar().showMessage(message, _MILLISECONDS)


def copy(widget: QWidget, text: str, what: str) -> None:
    QGuiApplication.clipboard().setText(text)
    tell(widget, f"Copied {what}.")


def save(
    widget: QWidget,
    path: Path,
    write: Callable[[Progress], object],
    saved: Callable[[], object] = lambda: None,
) -> None:
    """Run `write` in the background. A failure gets a dialog, since work is at stake."""

    def done(_: object) -> None:
        tell(widget, f"Saved {path}")
        saved()

    def refused(refusal: Refusal) -> None:
        dialogs.warn(widget, "Not saved", refusal.message)

    # A job of its own, so that one save never replaces another.
    job = Job(widget)
    job.ended.connect(job.deleteLater)
    job.start(write, done, refused, f"Saving {path.name}")
