"""Endless problems, and a printed worksheet of them."""

from pathlib import Path

from PySide6.QtWidgets import QSpinBox, QWidget

from nbcore.files import atomic_writer
from nbgui.report.pdf import as_pdf
from nbgui.tabs.learn.step_view import StepView
from nbgui.widgets import dialogs, status
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.chooser import chooser
from nbgui.widgets.layout import MARGIN, across, caption, down, rule
from nbgui.widgets.text import Line
from nblearn.practice import MIXED, MOST_SEED, TOPICS, problem
from nblearn.worksheet import MOST_PROBLEMS, worksheet


class PracticePage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.number = 1
        self._results: dict[tuple[str, int, int], bool] = {}
        self.topic = chooser("Topic", letters=18)
        self.topic.addItems([MIXED, *TOPICS])
        self.seed = _number_box("Seed: the same seed gives the same problems", 0, MOST_SEED, 1)
        self.length = _number_box("How many problems the worksheet has", 1, MOST_PROBLEMS, 10)
        self.length.setSuffix(" problems")
        self.topic.currentIndexChanged.connect(self._start_over)
        self.seed.valueChanged.connect(self._start_over)
        self.save_button = button(
            "Save &worksheet…",
            self._ask_to_save,
            "Save a PDF, with its answer key",
            look="quiet",
            icon="printer",
        )
        self.view, self.score = StepView(), Line(muted=True)
        self.view.answered.connect(self._count)
        self.back_button = button(
            "&Back", lambda: self._go_to(self.number - 1), icon="chevron-left"
        )
        self.next_button = button("&Next problem", self._go_on, look="primary")
        topic, seed = caption("&Topic", self.topic), caption("See&d", self.seed)
        top = across(topic, self.topic, 8, seed, self.seed, None, self.length, self.save_button)
        top.setContentsMargins(MARGIN, 8, MARGIN - 8, 8)
        rest = self.view.above(self.back_button, self.next_button, 8, (self.score, 1))
        self.setLayout(down(top, rule(), (rest, 1), spacing=0))
        self._start_over()

    def save_worksheet(self, path: Path) -> None:
        topic, seed, length = self.topic.currentText(), self.seed.value(), self.length.value()
        status.save(self, path, lambda _: write_worksheet(topic, seed, length, path))

    def _ask_to_save(self) -> None:
        name = Path(f"bayes-worksheet-{self.seed.value()}")
        dialogs.ask_to_save(self, "Save a worksheet", {"pdf": "PDF"}, name, self.save_worksheet)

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
        self._results.setdefault(
            (self.topic.currentText(), self.seed.value(), self.number), was_found
        )
        self.score.setText(f"Solved {sum(self._results.values())} of {len(self._results)}")


def write_worksheet(topic: str, seed: int, length: int, path: Path) -> None:
    content = as_pdf(worksheet(topic, seed, length))
    with atomic_writer(path) as stream:
        stream.write(content)


def _number_box(name: str, low: int, high: int, value: int) -> QSpinBox:
    box = QSpinBox()
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setRange(low, high)
    box.setValue(value)
    return box
