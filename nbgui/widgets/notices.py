"""The notice line: the gravest note of what is on screen, its cure, and a count of the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QTextLayout,
)
from PySide6.QtWidgets import QSizePolicy, QWidget
from shiboken6 import isValid

from nbcore.messages import Cure, Notice, counted
from nbgui import theme
from nbgui.widgets.banner import SIGNS, Banner, Offer, Tone
from nbgui.widgets.buttons import button
from nbgui.widgets.icons import Sign
from nbgui.widgets.layout import SnugArea, across, clear, down, panel
from nbgui.widgets.painting import LEFT
from nbgui.widgets.popover import Popover
from nbgui.widgets.text import Line, menu_text

Cures = Callable[[Cure | None, Sequence[str]], Offer | None]
"""Gives the button for a cure, and the columns that it applies to."""

_RANKS = count()
_MOST_LISTED = 30
_LIST_WIDTH = 620
# Two, less what breaking at a word may waste.
_LINES_OF_ROOM = 1.7


@dataclass(frozen=True)
class Note:
    message: str
    tone: Tone = "note"
    offer: Offer | None = None


class Notes(QWidget):
    """What its `owner` has to say in the notice line, which holds while the owner is on screen.

    It is a widget of no size, because Qt then tells it when that is.
    """

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.setFixedSize(0, 0)
        self.notes: list[Note] = []
        # Among notes of one tone, those of the earlier made come first.
        self.rank = next(_RANKS)
        self.hide()

    def say(self, message: str, offer: Offer | None = None, tone: Tone = "note") -> None:
        """An empty message takes the note away."""
        self._set([Note(message, tone, offer)] if message else [])

    def show_notices(self, notices: Sequence[Notice], cures: Cures = lambda *_: None) -> None:
        """Those that have a cure come first."""
        notes = (note_of(each, cures) for each in notices)
        self._set(sorted(notes, key=lambda note: note.offer is None))

    def dismiss(self) -> None:
        self._set([])

    def showEvent(self, event: QShowEvent) -> None:
        self._report()

    def hideEvent(self, event: QHideEvent) -> None:
        self._report()

    def _set(self, notes: list[Note]) -> None:
        self.notes = notes
        self.setVisible(bool(notes))
        self._report()

    def _report(self) -> None:
        if isinstance(line := getattr(self.window(), "notice_line", None), NoticeLine):
            line.follow(self)


def note_of(notice: Notice, cures: Cures) -> Note:
    tone: Tone = "warning" if notice.is_warning else "note"
    return Note(notice.message, tone, cures(notice.cure, notice.columns))


class _Message(Line):
    """One that is too long takes two lines of smaller type, lest its cure lack its reason."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.sizeHint().width() <= self.width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.setFont(theme.font("caption"))
            painter.setPen(QColor(theme.scheme().text))
            lines = QTextLayout(self.text(), painter.font())
            lines.beginLayout()
            (first := lines.createLine()).setLineWidth(self.width())
            lines.endLayout()
            end = first.textLength()
            rest = painter.fontMetrics().elidedText(self.text()[end:], self.elision, self.width())
            painter.drawText(self.rect(), LEFT, f"{self.text()[:end]}\n{rest}".strip())


class NoticeLine(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.notes: list[Note] = []
        self._sources: list[Notes] = []
        self._sign, self.message = Sign(*SIGNS["note"]), _Message()
        self.cure = button("", lambda: self._take_offer(0), look="link")
        self.more = button("", self._list, look="quiet", icon="chevron-up")
        self._listed = down(spacing=12)
        self._popover = Popover(self.more, "Notes", SnugArea(panel(self._listed)), _LIST_WIDTH)
        self.setLayout(across(self._sign, self.message, self.cure, None, self.more))
        self._show()

    def follow(self, source: Notes) -> None:
        if not isValid(self):  # A window's children are hidden one by one as it is destroyed.
            return
        shown = (each for each in {*self._sources, source} if isValid(each) and each.isVisible())
        self._sources = sorted(shown, key=lambda each: each.rank)
        found = {note.message: note for each in self._sources for note in each.notes}
        notes = sorted(found.values(), key=lambda note: get_args(Tone).index(note.tone))
        is_new = [each.message for each in notes] != [each.message for each in self.notes]
        self.notes = notes
        if is_new:  # Else a button could be replaced under the pointer, and lose its click.
            self._popover.hide()
            self._show()
            self.changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_more()

    def _show(self) -> None:
        first = self.notes[0] if self.notes else Note("")
        self._sign.show_icon(*SIGNS[first.tone])
        self._sign.setVisible(bool(self.notes))
        self.message.setText(first.message)
        self.cure.setText(menu_text(first.offer[0]) if first.offer else "")
        self.cure.setVisible(first.offer is not None)
        self._offer_more()

    def _offer_more(self) -> None:
        others = len(self.notes) - 1
        self.more.setText(counted(others, "more note") if others > 0 else "Read it all")
        beside = (each for each in (self._sign, self.cure) if not each.isHidden())
        room = self.width() - sum(each.sizeHint().width() + 12 for each in beside)
        is_cut = self.message.sizeHint().width() > max(_LINES_OF_ROOM * room, 2)
        self.more.setVisible(others > 0 or is_cut)

    def _list(self) -> None:
        if self._popover.isVisible():
            return
        clear(self._listed)
        notes = self.notes[:_MOST_LISTED]
        if rest := len(self.notes) - len(notes):
            notes.append(Note(f"And {counted(rest, 'more note')}."))
        for at, note in enumerate(notes):
            row = Banner(note.tone, bare=True)
            self._listed.addWidget(row)
            row.say(note.message, note.offer and (note.offer[0], partial(self._take_offer, at)))

    def _take_offer(self, at: int) -> None:
        self._popover.hide()
        if offer := self.notes[at].offer:
            offer[1]()
