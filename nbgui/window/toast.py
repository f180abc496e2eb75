"""A passing remark, above the foot."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from nbgui import theme
from nbgui.widgets.layout import MARGIN
from nbgui.widgets.text import Text
from nbgui.window.foot import HEIGHT

_REMARK_WIDTH = 640
_LEAST_MILLISECONDS, _MILLISECONDS_A_LETTER = 3000, 50


class Toast(Text):
    """Says what has just been done, for as long as it takes to read. Clicks pass through it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self.setParent(window)
        self.setProperty("tone", "toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, message: str) -> None:
        self.setText(message)
        self.ensurePolished()
        room = self.window().rect()
        padding = self.width() - self.contentsRect().width() + 12
        wanted = self.fontMetrics().horizontalAdvance(message) + padding
        width = min(wanted, theme.scaled(_REMARK_WIDTH), room.width() - 2 * MARGIN)
        self.resize(width, self.heightForWidth(width))
        corner = QPoint(width + MARGIN, self.height() + theme.scaled(HEIGHT) + 12)
        self.move(room.bottomRight() - corner)
        self.show()
        self.raise_()
        self._timer.start(_LEAST_MILLISECONDS + _MILLISECONDS_A_LETTER * len(message))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, message))
