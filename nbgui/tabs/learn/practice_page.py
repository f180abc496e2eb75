"""Endless problems, and a printed worksheet of them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from nbgui.report.pdf import write_pdf
from nbgui.tabs.learn.record import Record
from nbgui.tabs.learn.step_view import StepView
from nbgui.tabs.learn.worksheet_form import WorksheetForm, seed_box, topic_box
from nbgui.widgets import dialogs, status
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import MARGIN, across, caption, down, rule
from nbgui.widgets.text import Line
from nblearn.practice import problem, topic_of
from nblearn.worksheet import worksheet


class PracticePage(QWidget):
    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record, self.number = record, 1
        self._results: dict[tuple[str, int, int], bool] = {}
        self.topic, self.seed = topic_box(), seed_box()
        self.topic.currentIndexChanged.connect(self._start_over)
        self.seed.valueChanged.connect(self._start_over)
        self.worksheet_button = button(
            "Make a &worksheet…",
            self._offer_these,
            "These problems as a PDF, with their answer key",
            look="quiet",
            icon="printer",
        )
        self.form = WorksheetForm(self.worksheet_button)
        self.form.asked.connect(self.ask_to_save)
        self.view, self.score = StepView(), Line(muted=True)
        self.view.answered.connect(self._count)
        self.back_button = button(
            "&Back", lambda: self._go_to(self.number - 1), icon="chevron-left"
        )
        self.next_button = button("&Next problem", self._go_on, look="primary")
        topic, seed = caption("&Topic", self.topic), caption("See&d", self.seed)
        top = across(topic, self.topic, 8, seed, self.seed, None, self.worksheet_button)
        top.setContentsMargins(MARGIN, 8, MARGIN - 8, 8)
        rest = self.view.above(self.back_button, self.next_button, 8, (self.score, 1))
        self.setLayout(down(top, rule(), (rest, 1), spacing=0))
        self._start_over()

    def ask_to_save(self, topic: str, seed: int, length: int, has_key: bool) -> None:
        """The name that is offered leaves the seed out, as the sheet does."""
        make_page = partial(worksheet, topic, seed, length, has_key=has_key)
        name = Path("bayes-worksheet-with-key" if has_key else "bayes-worksheet")
        ask_to_save_pdf(self, "Save a worksheet", name, make_page)

    def _offer_these(self) -> None:
        self.form.topic.setCurrentText(self.topic.currentText())
        self.form.seed.setValue(self.seed.value())

    def _start_over(self) -> None:
        self._go_to(1)

    def _go_on(self) -> None:
        self._go_to(self.number + 1)
        self.view.take_focus()

    def _go_to(self, number: int) -> None:
        self.number = number
        self.view.show_step(*problem(self.topic.currentText(), self.seed.value(), number))
        allow(self.back_button, number > 1, "This is the first problem.")

    def _count(self, was_found: bool) -> None:
        """A problem counts once: its solution cannot be looked up and then typed in."""
        topic = topic_of(self.topic.currentText(), self.number)
        if (key := (topic, self.seed.value(), self.number)) not in self._results:
            self._results[key] = was_found
            self._record.note_practice(topic, was_found=was_found)
        self.score.setText(f"Solved {sum(self._results.values())} of {len(self._results)}")


def ask_to_save_pdf(parent: QWidget, title: str, name: Path, make_page: Callable[[], str]) -> None:
    """`make_page` runs on a worker."""

    def save(path: Path) -> None:
        status.save(parent, path, lambda progress: write_pdf(make_page(), path, progress))

    dialogs.ask_to_save(parent, title, {"pdf": "PDF"}, name, save)
