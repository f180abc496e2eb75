"""The status bar's account of the work in hand, with its Cancel button."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QProgressBar, QWidget

from nbgui.tasks import lane
from nbgui.widgets import status
from nbgui.widgets.layout import across, small_button
from nbgui.widgets.text import Line

# Work that ends sooner than this would only make the bar flicker.
_PATIENCE_MILLISECONDS = 150
_STEPS = 1000


class Activity(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lane = lane("work")
        self.label = Line()
        self.bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedSize(200, self.fontMetrics().height())
        self.cancel = small_button("Cancel (Esc)", self._cancel, flat=False)
        self.cancel.setFixedHeight(self.fontMetrics().height() + 4)
        # It belongs to this widget, so it is live only while there is something to cancel.
        escape = QShortcut(Qt.Key.Key_Escape, self)
        escape.activated.connect(self._cancel)
        escape.activatedAmbiguously.connect(self._cancel)
        self.setLayout(across(self.label, self.bar, self.cancel))
        self._timer = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._timer.timeout.connect(self.show)
        self._lane.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        label = self._lane.label
        if not label:
            self._timer.stop()
            self.hide()
            return
        self.label.setText(f"{label}…")
        self.bar.setValue(round(self._lane.done * _STEPS))
        if self.isHidden() and not self._timer.isActive():
            self._timer.start()

    def _cancel(self) -> None:
        self._lane.cancel_all()
        status.tell(self, "Cancelled.")
