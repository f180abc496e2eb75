"""The rail of the five places: a tab bar, so that keys and screen readers know it."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import (
    QCursor,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QTabBar

from nbgui import theme
from nbgui.colors import DARK
from nbgui.widgets.icons import paint_icon
from nbgui.widgets.painting import CENTER, TILE_RADIUS, paint_bar, paint_focus, write

_WIDTH, _PITCH = 72, 62
_PILL = QSize(44, 30)
_ICON = 20
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Rail(QTabBar):
    """A tab's data is the name of its icon."""

    def __init__(self) -> None:
        super().__init__(drawBase=False, usesScrollButtons=False)
        self.setAccessibleName("The program's places")

    def tabSizeHint(self, index: int) -> QSize:
        measure = QFontMetrics(theme.font("rail")).horizontalAdvance
        widest = max(measure(self.tabText(at)) for at in range(self.count()))
        return QSize(max(_WIDTH, widest + 12), theme.scaled(_PITCH))

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.setCurrentIndex((self.currentIndex() + step) % self.count())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.window().setFocus()  # Else Qt would give it to the new place's first control.
        super().mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.scheme()
        pointed = self.tabAt(self.mapFromGlobal(QCursor.pos())) if self.underMouse() else -1
        with QPainter(self) as painter:
            painter.setFont(theme.font("rail"))
            for index in range(self.count()):
                tab, is_current = self.tabRect(index), index == self.currentIndex()
                pill = QRect(tab.topLeft(), _PILL).translated((tab.width() - _PILL.width()) // 2, 6)
                if is_current or index == pointed:
                    lit = colors.tint if colors is DARK else colors.page
                    paint_bar(painter, pill, lit if is_current else colors.line, TILE_RADIUS)
                if is_current and self.hasFocus():
                    paint_focus(painter, pill, TILE_RADIUS)
                square = QRect(0, 0, _ICON, _ICON)
                square.moveCenter(pill.center())
                paint_icon(
                    painter, square, self.tabData(index), "accent" if is_current else "muted"
                )
                label = QRect(
                    tab.left(), pill.bottom() + 2, tab.width(), painter.fontMetrics().height() + 4
                )
                ink = colors.accent if is_current else colors.muted
                write(painter, label, self.tabText(index), ink, CENTER)
