"""Wires the contents, the lesson, practice and the glossary together."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.messages import Refusal
from nbgui.settings import Settings
from nbgui.tabs.learn.contents_page import ContentsPage
from nbgui.tabs.learn.course import SAMPLE_PATHS, Record, bundled_lessons, glossary
from nbgui.tabs.learn.glossary_page import GlossaryPage
from nbgui.tabs.learn.lesson_page import LessonPage
from nbgui.tabs.learn.practice_page import PracticePage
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


class LearnTab(Place):
    """`table_sent` gives a BayesTable, and `sample_sent` a bundled sample's file name."""

    table_sent = Signal(object)
    sample_sent = Signal(str)

    def __init__(self, settings: Settings) -> None:
        super().__init__(has_notes=False)
        self._record = Record(settings)
        self._job = Job(self)
        self._lessons = dict(bundled_lessons())
        self._titles = {
            key: f"{number}. {lesson.title}"
            for number, (key, lesson) in enumerate(self._lessons.items(), 1)
        }
        self.contents, self.lesson = ContentsPage(self._record), LessonPage(self._record)
        self.practice, self.glossary = PracticePage(), GlossaryPage(self._record)
        self._before_glossary: QWidget = self.contents
        self.pages = Pages("The parts of the course")
        self.pages.add(self.contents, "&Contents")
        self.pages.add(self.lesson, "&Lesson")
        self.pages.add(self.practice, "&Practice")
        self.pages.add(self.glossary, "&Glossary")
        self.title, self.error = Line(muted=True), Banner("error", closable=True)
        self.text_size = TextSize(self._record.scale)
        self.pages.head.addLayout(across(self.title, self.text_size, spacing=16))
        self.arrange(panel(down((self.pages, 1), across(16, self.error, 16), spacing=0)))
        self._connect()
        self._resize_text()
        self._show_page()

    def ask_for_lesson(self) -> None:
        dialogs.ask_to_open(self, "Open a lesson", "Lessons (*.toml)", self.open_lesson)

    def open_lesson(self, path: Path) -> None:
        """Opening the same file again reloads it, so a teacher can edit and look by turns."""
        self.error.hide()
        load = partial(load_lesson, path, SAMPLE_PATHS, glossary())
        add = partial(self._add_lesson, str(path.absolute()))
        self._job.start(load, add, self._refuse, "Opening the lesson")

    def show_term(self, key: str) -> None:
        self.pages.go_to(self.glossary)
        self.glossary.show_term(key)

    def show_lesson(self, key: str, step: str = "") -> None:
        """`step` is a title. Without one, the lesson goes on where it was left."""
        last_key, last_step = self._record.place
        is_finished = all(self._record.done(key, self._lessons[key]))
        resumed = last_step if key == last_key and not is_finished else ""
        self.lesson.start(key, self._lessons[key], step or resumed)
        self.pages.go_to(self.lesson)
        self.title.setText(self._titles[key])
        self.lesson.view.take_focus()

    def _connect(self) -> None:
        self.pages.changed.connect(self._show_page)
        self.text_size.changed.connect(self._record.set_scale)
        self.text_size.changed.connect(self._resize_text)
        self.contents.chosen.connect(self.show_lesson)
        self.contents.file_wanted.connect(self.ask_for_lesson)
        self.lesson.finished.connect(self._finish)
        self.glossary.lesson_chosen.connect(self.show_lesson)
        self.glossary.left.connect(self._leave_glossary)
        for view in (self.lesson.view, self.practice.view):
            view.term_chosen.connect(self.show_term)
            view.table_sent.connect(self.table_sent)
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
            self.contents.show_lessons(self._lessons, self._titles)
        elif page is self.glossary:
            self.glossary.show_progress()
        elif page is self.lesson and not self.lesson.key:
            self.contents.start_button.click()
        self.title.setText(self._titles[self.lesson.key] if page is self.lesson else "")

    def _finish(self) -> None:
        self.pages.go_to(self.contents)
        self.contents.start_button.setFocus()

    def _leave_glossary(self) -> None:
        self.pages.go_to(self._before_glossary)

    def _add_lesson(self, key: str, lesson: Lesson) -> None:
        self._lessons[key], self._titles[key] = lesson, lesson.title
        self.show_lesson(key)

    def _refuse(self, refusal: Refusal) -> None:
        self.error.say(refusal.message)
