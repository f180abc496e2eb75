"""One line of the list of steps: a badge on a thread, a title, and a few words."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from nbgui import theme
from nbgui.widgets.icons import Ink, paint_icon
from nbgui.widgets.layout import across, down
from nbgui.widgets.painting import paint_bar
from nbgui.widgets.text import Text, set_property

_BADGE, _ICON, _GAP = 24, 14, 10


class StepRow(QWidget):
    clicked = Signal()

    def __init__(self, beside: QWidget | None = None, *below: QWidget | QLayout) -> None:
        super().__init__()
        self._icon, self._is_at_fault, self.is_last = "file-text", False, True
        self.title, self.detail = Text(strong=True), Text("", "caption", muted=True)
        self.standing = Text("", "caption")
        for each in (self.title, self.detail, self.standing):
            each.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        if beside:
            beside.setFixedHeight(theme.scaled(_BADGE))
        head = across((self.title, 1), *([beside] if beside else []), spacing=4)
        head.addStrut(theme.scaled(_BADGE))
        layout = down(head, self.detail, self.standing, *below, spacing=0)
        layout.setContentsMargins(theme.scaled(_BADGE) + _GAP, 0, 0, 8)
        self.setLayout(layout)

    def show_step(
        self, icon: str, title: str, detail: str, standing: str = "", *, is_at_fault: bool = False
    ) -> None:
        self._icon, self._is_at_fault = "triangle-alert" if is_at_fault else icon, is_at_fault
        self.title.setText(title)
        self.detail.setText(detail)
        self.standing.setText(standing)
        self.standing.setVisible(bool(standing))
        set_property(self.standing, "tone", "warning" if is_at_fault else "")
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(
            event.position().toPoint()
        ):
            self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, side = theme.scheme(), theme.scaled(_BADGE)
        badge, inset = QRect(0, 0, side, side), (side - _ICON) // 2
        with QPainter(self) as painter:
            if not self.is_last:
                painter.fillRect(side // 2, side, 1, self.height() - side, QColor(colors.soft))
            fill = colors.warning_tint if self._is_at_fault else colors.chrome
            paint_bar(painter, badge, fill, side // 2)
            ink: Ink = "warning" if self._is_at_fault else "muted"
            paint_icon(painter, badge.adjusted(inset, inset, -inset, -inset), self._icon, ink)
