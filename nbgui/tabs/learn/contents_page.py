"""The lessons as a grid of tiles, each with how far the learner has got."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from nbcore.bayes.formula import one_line
from nbcore.messages import counted, shortened
from nbgui.tabs.learn.course import Record
from nbgui.tabs.learn.lesson_tile import LessonTile
from nbgui.widgets import dialogs
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import across, down, page, panel, scrolling, tab_after
from nbgui.widgets.text import menu_text, rescale
from nbgui.widgets.verdict import Verdict
from nblearn.lesson import Lesson

_GAP = 16
_TITLE_LETTERS = 34
_WELCOME = "From “what is a prior?” to a classifier worked by hand."


class _Tiles(QWidget):
    """In as many columns as fit. Up and Down move between its rows."""

    def __init__(self) -> None:
        super().__init__()
        self._tiles: list[LessonTile] = []
        self._columns = 1
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def add(self) -> LessonTile:
        self._tiles.append(tile := LessonTile())
        self._grid.addWidget(tile, *divmod(len(self._tiles) - 1, self._columns))
        return tile

    def arrange(self) -> None:
        pitch = self._tiles[0].least_width + _GAP if self._tiles else self.width()
        columns = max(1, (self.width() + _GAP) // pitch)
        if columns != self._columns:
            for column in range(max(columns, self._columns)):
                self._grid.setColumnStretch(column, int(column < columns))
            self._columns = columns
            for at, tile in enumerate(self._tiles):
                self._grid.removeWidget(tile)
                self._grid.addWidget(tile, *divmod(at, columns))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if not (rows and isinstance(tile := self.focusWidget(), LessonTile)):
            super().keyPressEvent(event)
        elif 0 <= (at := self._tiles.index(tile) + rows * self._columns) < len(self._tiles):
            # One tile at a time, which is how the scroll area learns to follow.
            for _ in range(abs(at - self._tiles.index(tile))):
                self.focusNextPrevChild(rows > 0)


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
        self.tiles: dict[str, LessonTile] = {}
        self.verdict, self._grid = Verdict(), _Tiles()
        self.start_button = button("Start", self._start, look="primary", icon="play")
        self.open_button = button(
            "&Open a lesson file…",
            self.file_wanted.emit,
            "Such as a teacher's own. It is listed after these.",
            look="quiet",
            icon="folder-open",
        )
        self.forget_button = button(
            "Forget &my progress…", self._ask_to_forget, look="quiet", icon="eraser"
        )
        top = across((self.verdict, 1), self.start_button, spacing=24)
        foot = across(self.open_button, self.forget_button, None)
        self.setLayout(down(scrolling(panel(page(top, self._grid, foot, None, spacing=24)))))

    def show_lessons(self, lessons: Mapping[str, Lesson], titles: Mapping[str, str]) -> None:
        self._lessons, self._titles = lessons, titles
        done = {key: self._record.done(key, lesson) for key, lesson in lessons.items()}
        keys, last = list(lessons), self._record.place[0]
        start = keys.index(last) if last in keys else 0
        unfinished = [key for key in keys[start:] + keys[:start] if not all(done[key])]
        self._next, has_begun = (unfinished or keys)[0], any(map(any, done.values()))
        for key, lesson in lessons.items():
            tile = self.tiles.get(key) or self._add_tile(key)
            is_next = key == self._next and bool(unfinished)
            tile.show_lesson(key, titles[key], lesson.summary, done[key], is_next=is_next)
        title = menu_text(shortened(one_line(lessons[self._next].title), _TITLE_LETTERS))
        going_on = f"Continue: {title}" if unfinished else "Start again"
        self.start_button.setText(going_on if has_begun else "Start")
        self.start_button.setShortcut(QKeySequence("Alt+N"))
        allow(self.forget_button, has_begun, "No step is done yet.")
        finished = len(keys) - len(unfinished)
        self.verdict.say(
            _WELCOME,
            f"You have finished {finished} of {counted(len(keys), 'lesson')}."
            if finished
            else "Every number in these lessons is live: move it, and see what follows.",
        )
        self.set_text_size(self._grid.font())

    def set_text_size(self, body: QFont) -> None:
        rescale(self._grid, body)
        self._grid.arrange()
        rescale(self.verdict, body)

    def _add_tile(self, key: str) -> LessonTile:
        self.tiles[key] = tile = self._grid.add()
        tile.clicked.connect(partial(self._choose, key))
        tab_after(self.start_button, self.tiles.values())
        return tile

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
