"""Copying and saving, with a passing remark in the window."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from nbcore.files import Stamp, stamp_of
from nbcore.messages import Refusal
from nbcore.progress import Progress
from nbgui import tasks
from nbgui.widgets import dialogs

_Value = TypeVar("_Value")


def tell(widget: QWidget, message: str) -> None:
    if toast := getattr(widget.window(), "toast", None):
        toast.say(message)


def copy(widget: QWidget, text: str, what: str) -> None:
    QGuiApplication.clipboard().setText(text)
    tell(widget, f"Copied {what}.")


def in_a_sentence(task: tasks.Task) -> str:
    return task.label[0].lower() + task.label[1:]


def cancel_named(widget: QWidget) -> None:
    """Only the work that the foot names."""
    for task in tasks.named()[:1]:
        task.job.cancel()
        tell(widget, f"Cancelled: {in_a_sentence(task)}.")


def save(
    widget: QWidget,
    path: Path,
    write: Callable[[Progress], _Value],
    saved: Callable[[_Value], object] = lambda _: None,
) -> None:
    """Run `write` in the background. A failure gets a dialog, since work is at stake."""
    window = widget.window()  # The widget itself may be gone before the save is.

    def done(outcome: _Value) -> None:
        tell(window, f"Saved {path}")
        saved(outcome)

    def refused(refusal: Refusal) -> None:
        dialogs.warn(window, "Not saved", refusal.message)

    # A job of its own, so that one save never replaces another.
    job = tasks.Job(window, "saves")
    job.ended.connect(job.deleteLater)
    job.start(write, done, refused, f"Saving {path.name}", path)


def is_being_saved(path: Path) -> bool:
    return any(task.file == path for task in tasks.lane("saves").named)


def has_changed(path: Path, stamp: Stamp | None) -> bool:
    """Whether a save would replace something else than the file as it was at `stamp`."""
    return not is_being_saved(path) and stamp_of(path) not in (None, stamp)
