"""Wires the contents, the lesson, practice and the glossary together."""

import os
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.messages import Refusal
from nbcore.progress import Progress
from nbgui.settings import Settings
from nbgui.tabs.learn.contents_page import ContentsPage
from nbgui.tabs.learn.course import SAMPLE_PATHS, bundled_lessons, glossary
from nbgui.tabs.learn.glossary_page import GlossaryPage
from nbgui.tabs.learn.lesson_page import LessonPage
from nbgui.tabs.learn.practice_page import PracticePage, ask_to_save_pdf
from nbgui.tabs.learn.record import Record
from nbgui.tabs.learn.worksheet_form import WorksheetForm
from nbgui.tasks import Job
from nbgui.widgets import dialogs
from nbgui.widgets.banner import Banner
from nbgui.widgets.layout import across, down, panel
from nbgui.widgets.pages import Pages
from nbgui.widgets.place import Place
from nbgui.widgets.text import Line
from nbgui.widgets.text_size import TextSize
from nblearn.lesson import Lesson
from nblearn.loader import load_lesson
from nblearn.progress import Outline
from nblearn.results import results_page
from nbresources.lessons import SHORT_PATH, UNITS

_LESSON_FILES = "Lessons (*.toml)"


class LearnTab(Place):
    """`table_sent` gives a BayesTable, `rows_sent` RowsToSend, `sample_sent` a file name."""

    table_sent = Signal(object)
    rows_sent = Signal(object)
    sample_sent = Signal(str)

    def __init__(self, settings: Settings) -> None:
        super().__init__(has_notes=False)
        self._record = Record(settings)
        self._job = Job(self)
        # The lessons that were opened from files, which no project holds.
        self.opened_files: set[Path] = set()
        self.contents, self.lesson = ContentsPage(self._record), LessonPage(self._record)
        self.practice, self.glossary = PracticePage(self._record), GlossaryPage(self._record)
        self.worksheet_form = WorksheetForm(self.contents.worksheet_button)
        self._before_glossary: QWidget = self.contents
        self.pages = Pages("The parts of the course")
        self.pages.add(self.contents, "&Contents")
        self.pages.add(self.lesson, "&Lesson")
        self.pages.add(self.practice, "&Practice")
        self.pages.add(self.glossary, "&Glossary")
        self.title, self.error = Line(muted=True), Banner("error", closable=True)
        self.doubts = Banner("warning", closable=True)
        self.text_size = TextSize(self._record.scale)
        self.pages.head.addLayout(across(self.title, self.text_size, spacing=16))
        messages = (across(16, each, 16) for each in (self.error, self.doubts))
        self.arrange(panel(down((self.pages, 1), *messages, spacing=0)))
        self._connect()
        self._resize_text()
        self._show_page()

    def ask_for_lesson(self) -> None:
        dialogs.ask_to_open(self, "Open a lesson", _LESSON_FILES, self.open_lesson)

    def open_lesson(self, path: Path, lost: str = "") -> None:
        """It is read each time, so a teacher can edit and look by turns. `lost` is where it was."""
        key, own = str(path.absolute()), self._record.own_lessons

        def load(progress: Progress) -> tuple[Lesson, str]:
            lesson = load_lesson(path, SAMPLE_PATHS, glossary(), progress)
            namesakes = (old for old, each in own.items() if each.title == lesson.title)
            gone = (old for old in namesakes if not os.path.exists(old))  # noqa: PTH110 (it never raises)
            return lesson, lost or next(gone, "")

        self.error.hide()
        add, refuse = partial(self._add_lesson, key), partial(self._refuse, lost or key)
        self._job.start(load, add, refuse, "Opening the lesson")

    def show_term(self, key: str) -> None:
        self.pages.go_to(self.glossary)
        self.glossary.show_term(key)

    def show_lesson(self, key: str, step: str = "") -> None:
        """`step` is a title. Without one, the lesson goes on where it was left."""
        if key in bundled_lessons():
            self._job.cancel()
            self._start(key, bundled_lessons()[key], step)
        else:
            self.open_lesson(Path(key))

    def _start(self, key: str, lesson: Lesson, step: str = "") -> None:
        (last_key, last_step), outline = self._record.place, Outline.of(lesson)
        # From the lesson's end, the way on is back to a step that was passed over.
        end = outline.needed - self._record.done(key, outline)[outline.needed - 1]
        is_midway = last_step in outline.steps[:end] and not self._record.is_finished(key, outline)
        resumed = last_step if key == last_key and is_midway else ""
        self.error.hide()
        self.doubts.say("\n".join(lesson.doubts))
        self.lesson.start(key, lesson, step or resumed)
        self.pages.go_to(self.lesson)
        self._show_title()
        self.lesson.view.take_focus()

    def _connect(self) -> None:
        self.pages.changed.connect(self._show_page)
        self.text_size.changed.connect(self._record.set_scale)
        self.text_size.changed.connect(self._resize_text)
        self.contents.chosen.connect(self.show_lesson)
        self.contents.open_button.clicked.connect(self.ask_for_lesson)
        self.contents.results_button.clicked.connect(self._ask_to_save_results)
        self.worksheet_form.asked.connect(self.practice.ask_to_save)
        self.lesson.finished.connect(self._finish)
        self.glossary.lesson_chosen.connect(self.show_lesson)
        self.glossary.left.connect(self._leave_glossary)
        for view in (self.lesson.view, self.practice.view):
            view.term_chosen.connect(self.show_term)
            view.table_sent.connect(self.table_sent)
            view.rows_sent.connect(self.rows_sent)
            view.sample_sent.connect(self.sample_sent)

    def _resize_text(self) -> None:
        """Only what is read grows: the buttons around it would take its room."""
        for each in (self.contents, self.lesson.view, self.practice.view, self.glossary):
            each.set_text_size(self.text_size.scaled_font())

    def _show_page(self) -> None:
        page = self.pages.current
        if page is not None and page is not self.glossary:
            self._before_glossary = page
        if page is self.contents:
            self.contents.show_lessons()
        elif page is self.glossary:
            self.glossary.show_progress()
        elif page is self.lesson and not self.lesson.key:
            if self.contents.next_key not in bundled_lessons():  # Its file has yet to be read.
                self.pages.go_to(self.contents)
            self.contents.start_button.click()
        self._show_title()

    def _show_title(self) -> None:
        is_open = self.pages.current is self.lesson and self.lesson.key
        self.title.setText(_title(self.lesson.key, self.lesson.lesson) if is_open else "")

    def _finish(self, following: str) -> None:
        if following:
            self.show_lesson(following)
        else:
            self.pages.go_to(self.contents)
            self.contents.start_button.setFocus()

    def _leave_glossary(self) -> None:
        self.pages.go_to(self._before_glossary)

    def _add_lesson(self, key: str, loaded: tuple[Lesson, str]) -> None:
        lesson, moved_from = loaded
        self.opened_files.add(Path(key))
        self._record.keep_lesson(key, Outline.of(lesson), moved_from)
        self._start(key, lesson)

    def _refuse(self, key: str, refusal: Refusal) -> None:
        if key not in self._record.own_lessons:
            self.error.say(refusal.message)
            return
        found = partial(self.open_lesson, lost=key)
        find = partial(dialogs.ask_to_open, self, "Find the lesson", _LESSON_FILES, found)
        self.error.say(f"{refusal.message} Your progress in it is kept.", ("Find it…", find))

    def _ask_to_save_results(self) -> None:
        record = self._record
        lessons = [(each, record.standings(key, each)) for key, each in record.outlines.items()]
        page = results_page(lessons, record.practice, date.today())
        ask_to_save_pdf(self, "Save my results", Path("my-bayes-results"), lambda: page)


def _title(key: str, lesson: Lesson) -> str:
    if key in SHORT_PATH:
        return f"Short path {SHORT_PATH.index(key) + 1} of {len(SHORT_PATH)} · {lesson.title}"
    units = (f"Unit {at} · " for at, unit in enumerate(UNITS, 1) if key in unit.lessons)
    return next(units, "") + lesson.title
