"""A row of buttons that goes on in further rows."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

_GAP = 4


class Wrapping(QWidget):
    """Its buttons stand side by side, on as many lines as they need."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.place()

    def place(self) -> None:
        box = QRect(-_GAP, 0, 0, 0)
        for each in self.findChildren(QPushButton):
            if not each.isHidden():
                size = each.sizeHint().boundedTo(QSize(self.width(), each.maximumHeight()))
                box = QRect(QPoint(box.x() + box.width() + _GAP, box.y()), size)
                if box.right() >= self.width():
                    box.moveTo(0, box.y() + box.height() + _GAP)
                each.setGeometry(box)
        self.setFixedHeight(box.y() + box.height())
