"""The foot of the place on screen: its notices, or the work in hand. Above it, passing remarks."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QWidget

from nbgui import theme
from nbgui.widgets.layout import MARGIN, across
from nbgui.widgets.notices import NoticeLine
from nbgui.widgets.place import Place
from nbgui.widgets.text import Text, set_property
from nbgui.window.activity import Activity

_HEIGHT = 38
_REMARK_WIDTH = 640
_LEAST_MILLISECONDS, _MILLISECONDS_A_LETTER = 3000, 50


class Foot(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._has_room = False
        self.notices, self.activity = NoticeLine(), Activity()
        layout = across((self.notices, 1), (self.activity, 1))
        layout.setContentsMargins(MARGIN, 0, MARGIN - 8, 0)
        self.setLayout(layout)
        self.setFixedHeight(theme.scaled(_HEIGHT))
        self.notices.changed.connect(self._refresh)
        self.activity.changed.connect(self._refresh)

    def move_to(self, place: Place) -> None:
        if (before := self.parentWidget()) and (layout := before.layout()):
            layout.removeWidget(self)
        self._has_room = place.has_notes
        place.take_foot(self)
        self._refresh()

    def _refresh(self) -> None:
        is_busy, notes = not self.activity.isHidden(), self.notices.notes
        is_stale = not is_busy and any(note.tone == "stale" for note in notes)
        set_property(self, "surface", "stale" if is_stale else "foot")
        self.notices.setHidden(is_busy)
        self.setVisible(self._has_room or is_busy or bool(notes))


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
        corner = QPoint(width + MARGIN, self.height() + theme.scaled(_HEIGHT) + 12)
        self.move(room.bottomRight() - corner)
        self.show()
        self.raise_()
        self._timer.start(_LEAST_MILLISECONDS + _MILLISECONDS_A_LETTER * len(message))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, message))
