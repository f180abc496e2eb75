"""The foot's account of the work in hand, with its Cancel button."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QProgressBar, QWidget

from nbcore.messages import listed
from nbgui import tasks
from nbgui.widgets import status
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across
from nbgui.widgets.text import Line

# Work that ends sooner than this would only make the bar flicker.
_PATIENCE_MILLISECONDS = 150
_STEPS = 1000


class Activity(QWidget):
    # It has come or gone.
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.label, self.others = Line(), Line(muted=True)
        self.bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedSize(140, 6)
        self.cancel = button("Cancel (Esc)", self._cancel, look="link")
        # It belongs to this widget, so it is live only while there is something to cancel.
        escape = QShortcut(Qt.Key.Key_Escape, self)
        escape.activated.connect(self._cancel)
        escape.activatedAmbiguously.connect(self._cancel)
        self.setLayout(across(self.label, self.others, None, self.bar, self.cancel, spacing=12))
        self._timer = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._timer.timeout.connect(self.show)
        self.hide()

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.changed.emit()

    def refresh(self) -> None:
        if not (waiting := tasks.named()):
            self._timer.stop()
            self.hide()
            return
        task, *others = waiting
        self.label.setText(f"{task.label}…")
        self.others.setText(f"Also: {listed(status.in_a_sentence(each) for each in others)}.")
        self.others.setVisible(bool(others))
        self.bar.setValue(round(task.share_done * _STEPS))
        if self.isHidden() and not self._timer.isActive():
            self._timer.start()

    def _cancel(self) -> None:
        status.cancel_named(self)
