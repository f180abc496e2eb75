"""A card that opens over the window beside its button, and moves nothing."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QWidget

from nbgui import theme
from nbgui.widgets.layout import down, in_layout_order

_GAP = 6
# The height of the menu bar, which a tall card leaves in sight.
_MENUS = 32
_MUCH_MORE = 1.5


class Popover(QFrame):
    """A button as `anchor` opens and closes it. Esc, a click elsewhere or Tab close it.

    It is a child of the window and no popup, so that the window's shortcuts work in it.
    """

    def __init__(
        self,
        anchor: QWidget,
        name: str,
        content: QWidget,
        width: int,
        *,
        beside: bool = False,
    ) -> None:
        """One that is tall opens `beside` the widget that holds the button, on its right."""
        super().__init__(anchor)
        self.setProperty("surface", "popover")
        self.setAccessibleName(name)
        self.anchor, self._width, self._is_beside = anchor, width, beside
        self.setLayout(down(content, margin=12))
        self.hide()
        if isinstance(anchor, QAbstractButton):
            anchor.clicked.connect(self._toggle)
        anchor.destroyed.connect(self.deleteLater)
        anchor.installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def open(self) -> None:
        window = self.anchor.window()
        if self.parentWidget() is not window:
            self.setParent(window)
            window.windowHandle().installEventFilter(self)
        self.show()
        self.raise_()
        self._place()
        [*self._stops(), self][0].setFocus()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if event.type() == QEvent.Type.KeyPress:
                self.hide()
            event.accept()
            return True
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._place()
        return handled

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and watched is self.anchor:
            self.hide()
        elif event.type() == QEvent.Type.Move and self.isVisible():
            self._place()
        elif event.type() == QEvent.Type.Resize and watched.isWindowType():
            self.hide()
        elif isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            spot = event.scenePosition().toPoint()
            is_near = self._holds(self.window().childAt(spot)) or self.anchor_box().contains(spot)
            if watched.isWindowType() and not (is_near or QApplication.activePopupWidget()):
                self.hide()
        return False

    def setVisible(self, visible: bool) -> None:
        had_focus = self._holds(QApplication.focusWidget())
        if not visible and had_focus and self.anchor.isVisible():
            self.anchor.setFocus()
        super().setVisible(visible)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        stops, now = self._stops(), QApplication.focusWidget()
        at = stops.index(now) + (1 if forwards else -1) if now in stops else -1
        if 0 <= at < len(stops):
            stops[at].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.hide()
        return True

    def _stops(self) -> list[QWidget]:
        """Its controls, in the order of its layouts."""
        return [each for each in in_layout_order(self) if _takes_tab(each)]

    def _toggle(self) -> None:
        if self.isVisible():
            self.hide()
        else:
            self.open()

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if self.isVisible() and new and new is not self.anchor and not self._holds(new):
            self.hide()

    def _holds(self, widget: QWidget | None) -> bool:
        """Unlike `isAncestorOf`, this takes in a combo box's list, a menu and a further card."""
        while widget is not None and widget is not self:
            widget = widget.anchor if isinstance(widget, Popover) else widget.parentWidget()
        return widget is self

    def anchor_box(self) -> QRect:
        return QRect(self.anchor.mapTo(self.anchor.window(), QPoint()), self.anchor.size())

    def _place(self) -> None:
        """Below the button, unless it does not fit there and has much more room above."""
        room, anchor = self.anchor.window().rect(), self.anchor_box()
        width = min(theme.scaled(self._width), room.width() - 2 * _GAP)
        above, below = anchor.top() - 2 * _GAP, room.bottom() - anchor.bottom() - 2 * _GAP
        wanted = (
            self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height()
        )
        if self._is_beside and (holder := self.anchor.parentWidget()):
            room.setTop(theme.scaled(_MENUS))
            height = min(wanted, room.height() - 2 * _GAP)
            left = holder.mapTo(holder.window(), QPoint(holder.width() + _GAP, 0)).x()
            top = max(anchor.center().y() - height // 2, room.top() + _GAP)
            top = min(top, room.bottom() - _GAP - height)
            self.setGeometry(min(left, room.right() - _GAP - width), top, width, height)
            return
        is_above = wanted > below and above > _MUCH_MORE * below
        height = min(wanted, above if is_above else below)
        top = anchor.top() - _GAP - height if is_above else anchor.bottom() + _GAP
        left = min(anchor.left(), room.right() - _GAP - width)
        self.setGeometry(QRect(QPoint(left, top), QSize(width, height)))


def _takes_tab(widget: QWidget) -> bool:
    return bool(
        widget.isVisible() and widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    )
