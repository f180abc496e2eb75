"""The foot of the place on screen: its notices, or the work in hand."""

from PySide6.QtWidgets import QFrame

from nbgui import theme
from nbgui.widgets.layout import MARGIN, across
from nbgui.widgets.notices import NoticeLine
from nbgui.widgets.place import Place
from nbgui.widgets.text import set_property
from nbgui.window.activity import Activity

HEIGHT = 38


class Foot(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._has_room = False
        self.notices, self.activity = NoticeLine(), Activity()
        layout = across((self.notices, 1), (self.activity, 1))
        layout.setContentsMargins(MARGIN, 0, MARGIN - 8, 0)
        self.setLayout(layout)
        self.setFixedHeight(theme.scaled(HEIGHT))
        self.notices.changed.connect(self._refresh)
        self.activity.changed.connect(self._refresh)

    def move_to(self, place: Place) -> None:
        self.setParent(None)  # By way of no window, so that Tab reaches it after the place.
        self._has_room = place.has_notes
        place.take_foot(self)
        self._refresh()

    def _refresh(self) -> None:
        is_busy, notes = not self.activity.isHidden(), self.notices.notes
        is_stale = not is_busy and any(note.tone == "stale" for note in notes)
        set_property(self, "surface", "stale" if is_stale else "foot")
        self.notices.setHidden(is_busy)
        self.setVisible(self._has_room or is_busy or bool(notes))
