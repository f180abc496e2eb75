"""The lessons as cards, each with how far the learner has got."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from nbcore.bayes.formula import one_line
from nbgui import theme
from nbgui.tabs.learn.course import Record
from nbgui.widgets import dialogs
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, down, panel, scrolling
from nbgui.widgets.stepper.cells import bold
from nbgui.widgets.text import Text, tooltip
from nblearn.lesson import Lesson

_MARGIN = 9
_CARD_WIDTH_LINES = 21


class LessonCard(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._title = self._summary = self.standing = ""
        self._share = 0.0
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_lesson(self, title: str, summary: str, done: list[bool]) -> None:
        self._title, self._summary, self._share = one_line(title), summary, sum(done) / len(done)
        begun = f"{sum(done)} of {len(done)}" if any(done) else f"{len(done)} steps"
        self.standing = "✓ Done" if all(done) else begun
        self.setAccessibleName(f"{title}, {self.standing}")
        self.setAccessibleDescription(summary)
        self.setToolTip(tooltip(f"{title}\n{summary}"))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 3 * self.fontMetrics().height() + 2 * _MARGIN + 12)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, line = theme.scheme(), self.fontMetrics().height()
        inside = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        edge = colors.accent if self.hasFocus() or self.underMouse() else colors.line
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(edge), 1 + self.hasFocus()))
            painter.setBrush(QColor(colors.page))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
            track = QRectF(inside.left(), inside.bottom() - 2, inside.width(), 3)
            painter.fillRect(track, QColor(colors.panel))
            track.setWidth(track.width() * self._share)
            painter.fillRect(track, QColor(colors.accent))
            painter.setPen(QColor(colors.muted))
            painter.drawText(inside, Qt.AlignmentFlag.AlignRight, self.standing)
            below = QRectF(inside.left(), inside.top() + line + 3, inside.width(), 2 * line)
            painter.drawText(below, Qt.TextFlag.TextWordWrap, self._summary)
            room = int(inside.width()) - self.fontMetrics().horizontalAdvance(self.standing) - 8
            painter.setFont(bold(self.font()))
            painter.setPen(QColor(colors.text))
            title = painter.fontMetrics().elidedText(self._title, Qt.TextElideMode.ElideRight, room)
            painter.drawText(inside, Qt.AlignmentFlag.AlignLeft, title)


class ContentsPage(QWidget):
    """`chosen` gives a lesson's key."""

    chosen = Signal(str)
    file_wanted = Signal()

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record
        self._lessons: Mapping[str, Lesson] = {}
        self._titles: Mapping[str, str] = {}
        self._next = ""
        self.cards: dict[str, LessonCard] = {}
        self.welcome = Text()
        self.start_button = button("", look="primary")
        self.start_button.clicked.connect(self._start)
        self.open_button = button("&Open a lesson file…", self.file_wanted.emit)
        self.forget_button = button("Forget &my progress…", self._ask_to_forget)
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        top = across(self.start_button, (self.welcome, 1), spacing=12)
        cards = scrolling(panel(down(self._grid, None)))
        self.setLayout(down(top, (cards, 1), across(None, self.open_button, self.forget_button)))

    def show_lessons(self, lessons: Mapping[str, Lesson], titles: Mapping[str, str]) -> None:
        self._lessons, self._titles = lessons, titles
        done = {key: self._record.done(key, lesson) for key, lesson in lessons.items()}
        for key, lesson in lessons.items():
            if key not in self.cards:
                self.cards[key] = LessonCard(self)
                self.cards[key].clicked.connect(partial(self._choose, key))
            self.cards[key].show_lesson(titles[key], lesson.summary, done[key])
        keys, last = list(lessons), self._record.place[0]
        start = keys.index(last) if last in keys else 0
        unfinished = [key for key in keys[start:] + keys[:start] if not all(done[key])]
        self._next, has_begun = (unfinished or keys)[0], any(map(any, done.values()))
        self.start_button.setText("Co&ntinue ›" if has_begun else "Begi&n ›")
        self.forget_button.setEnabled(has_begun)
        self.welcome.setText(
            f"{len(keys) - len(unfinished)} of {len(keys)} lessons done. Next: {titles[self._next]}"
            if has_begun
            else "Short lessons, from “what is a prior?” to a classifier worked by hand. "
            "Every number in them is live: move it, and see what follows."
        )
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()
        super().changeEvent(event)

    def _arrange(self) -> None:
        columns = max(1, self.width() // (_CARD_WIDTH_LINES * self.fontMetrics().height()))
        for at, card in enumerate(self.cards.values()):
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(at, columns))

    def _start(self) -> None:
        self.chosen.emit(self._next)

    def _choose(self, key: str, _checked: bool = False) -> None:
        self.chosen.emit(key)

    def _ask_to_forget(self) -> None:
        question = "Mark every step of every lesson as not done?"
        dialogs.ask(self, "Forget my progress", question, {"Forget": self._forget})

    def _forget(self) -> None:
        self._record.forget()
        self.show_lessons(self._lessons, self._titles)
