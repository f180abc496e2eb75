"""Marks the chosen tab, which Fusion tells from the others by a faint shade alone."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar, QWidget

_THICKNESS = 3
_WIDER_THAN_ANY_BAR = 10_000


def mark_chosen_tabs(widget: QWidget) -> None:
    """For every tab bar in `widget` that has no mark yet."""
    for bar in widget.findChildren(QTabBar):
        if bar.findChild(_Mark) is None:
            _Mark(bar).show()


class _Mark(QWidget):
    """A clear strip over the top of the bar, so Qt repaints it whenever the bar changes."""

    def __init__(self, bar: QTabBar) -> None:
        super().__init__(bar)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(0, 0, _WIDER_THAN_ANY_BAR, _THICKNESS)
        self.lower()  # Under the buttons that scroll the bar.

    def paintEvent(self, event: QPaintEvent) -> None:
        bar = self.parentWidget()
        if isinstance(bar, QTabBar):
            with QPainter(self) as painter:
                tab = bar.tabRect(bar.currentIndex()).adjusted(1, 0, -1, 0)
                painter.fillRect(tab, self.palette().accent())
