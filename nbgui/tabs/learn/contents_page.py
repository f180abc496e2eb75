"""The course in its units, with how far the learner has got, and the teacher's own lessons."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QFont, QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from nbcore.messages import counted, quoted
from nbgui.tabs.learn.lesson_tile import LessonTile, button_title
from nbgui.tabs.learn.record import Record
from nbgui.tabs.learn.tile_grid import Section, TileGrid
from nbgui.widgets import dialogs, status
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import across, caption, down, page, panel, scrolling, tab_after
from nbgui.widgets.text import Line, rescale
from nbgui.widgets.verdict import Verdict
from nblearn.progress import Route
from nbresources.lessons import SHORT_PATH, UNITS

_WELCOME = "From “what is a prior?” to a classifier worked by hand."
_NOT_BEGUN = "No step is done yet."
# From a quiet button's edge to its text.
_INDENT = 28


class ContentsPage(QWidget):
    """`chosen` gives a lesson's key. The owner wires the three links."""

    chosen = Signal(str)

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record
        self.next_key = ""
        self.tiles: dict[str, LessonTile] = {}
        self.verdict = Verdict()
        self.start_button = button("Start", self._start, look="primary", icon="play")
        self.worksheet_button = button("Make a &worksheet…", look="quiet", icon="printer")
        self.open_button = button("&Open a lesson file…", look="quiet", icon="folder-open")
        self.results_button = button("Save my &results…", look="quiet", icon="file-check")
        self.forget_button = button(
            "Forget &my progress…", self._ask_to_forget, look="quiet", icon="eraser"
        )
        self._links = {
            self.worksheet_button: "Fresh problems to print, with a worked key",
            self.open_button: "A teacher's own lessons stay here, after these",
            self.results_button: "A page of what you solved, and what was shown",
        }
        links = (_explained(*each) for each in self._links.items())
        self._grid = TileGrid(panel(down(*links, None, spacing=0)))
        self._headings = [
            _heading(f"Unit {number} · {unit.title}", unit.summary)
            for number, unit in enumerate(UNITS, 1)
        ]
        self._own_heading = _heading("Your own lessons", "From the files that you have opened")
        self._own_heading.setParent(self._grid)
        top = across((self.verdict, 1), self.start_button, spacing=24)
        foot = across(self.forget_button, None)
        self.setLayout(down(scrolling(panel(page(top, self._grid, foot, None, spacing=8)))))

    def show_lessons(self) -> None:
        record = self._record
        outlines, route = record.outlines, record.route
        upcoming = route.resumed(record.place[0])
        self.next_key = upcoming or SHORT_PATH[0]
        if list(outlines) != list(self.tiles):
            self._make_tiles(list(outlines), route)
        for key, outline in outlines.items():
            done = record.done(key, outline)
            self.tiles[key].show_lesson(key, outline, done, is_next=key == upcoming)
        title = button_title(outlines[self.next_key].title)
        going_on = f"Continue: {title}" if upcoming else "Start again"
        has_begun = record.place[0] or any(any(record.done(*each)) for each in outlines.items())
        self.start_button.setText(going_on if has_begun else "Start")
        self.start_button.setShortcut(QKeySequence("Alt+N"))
        for each in (self.results_button, self.forget_button):
            allow(each, record.has_begun, _NOT_BEGUN)
        self.verdict.say(_WELCOME, _advice(route))
        self.set_text_size(self._grid.font())

    def set_text_size(self, body: QFont) -> None:
        rescale(self._grid, body)
        self._grid.arrange()
        rescale(self.verdict, body)

    def _make_tiles(self, keys: list[str], route: Route) -> None:
        for key in self.tiles.keys() - keys:
            self.tiles[key].hide()
            self.tiles[key].deleteLater()
        self.tiles = {
            key: self.tiles.get(key) or self._tile(key, is_own=key not in route.course)
            for key in keys
        }
        sections: list[Section] = [
            (heading, [self.tiles[key] for key in unit.lessons])
            for heading, unit in zip(self._headings, UNITS, strict=True)
        ]
        own = [self.tiles[key] for key in keys if key not in route.course]
        sections += [(self._own_heading, own)] if own else []
        self._grid.show_sections(sections, len(UNITS) - 1)
        self._own_heading.setVisible(bool(own))
        bundled = (self.tiles[key] for key in route.course)
        removable = (each for tile in own for each in (tile, *tile.findChildren(QPushButton)))
        tab_after(self.start_button, [*bundled, *self._links, *removable, self.forget_button])

    def _tile(self, key: str, *, is_own: bool) -> LessonTile:
        tile = LessonTile(partial(self._remove, key) if is_own else None)
        tile.clicked.connect(partial(self._choose, key))
        return tile

    def _start(self) -> None:
        self.chosen.emit(self.next_key)

    def _choose(self, key: str, _checked: bool = False) -> None:
        self.chosen.emit(key)

    def _remove(self, key: str) -> None:
        title = quoted(self.tiles[key].title.text())
        self._record.remove_lesson(key)
        self.open_button.setFocus()
        self.show_lessons()
        status.tell(self, f"Removed {title} from Contents. Its file and your progress are kept.")

    def _ask_to_forget(self) -> None:
        question = "Mark every step of every lesson as not done, and forget your results?"
        dialogs.ask(self, "Forget my progress", question, {"Forget": self._forget})

    def _forget(self) -> None:
        self._record.forget()
        self.show_lessons()


def _advice(route: Route) -> str:
    finished = sum(key not in route.unfinished for key in route.course)
    tally = f"{finished} of {counted(len(route.course), 'lesson')}"
    if not any(key in route.unfinished for key in SHORT_PATH):
        return f"You have finished the short path, and {tally} in all."
    follow = f"Follow the {len(SHORT_PATH)} lessons marked Short path, about an hour in all."
    return f"You have finished {tally}. {follow}" if finished else f"Short of time? {follow}"


def _heading(title: str, summary: str) -> QWidget:
    row = across(caption(title, size="heading"), (Line(summary, "caption", muted=True), 1))
    row.setContentsMargins(0, 8, 0, 0)
    return panel(row)


def _explained(link: QPushButton, purpose: str) -> QWidget:
    line = across(_INDENT, (Line(purpose, "caption", muted=True), 1), spacing=0)
    link.setAccessibleDescription(purpose)
    return panel(down(across(link, None), line, spacing=0))
