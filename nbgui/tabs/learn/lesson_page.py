"""A lesson, one step at a time, with Back and Next under it."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QPen, QShortcut
from PySide6.QtWidgets import QWidget

from nbcore.messages import counted
from nbgui import theme
from nbgui.tabs.learn.course import bundled_outlines
from nbgui.tabs.learn.lesson_tile import button_title
from nbgui.tabs.learn.record import Record
from nbgui.tabs.learn.step_view import StepView
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.icons import paint_icon
from nbgui.widgets.painting import paint_bar
from nblearn.lesson import Lesson
from nblearn.panel import Panel
from nblearn.progress import Outline

_TO_TICK = "This step gets its tick once you give the answer and press Check."


class StepDots(QWidget):
    """A dot a step: ticked once it is done, and filled where the learner is. Optional: a ring."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.done: list[bool] = []
        self._current = self._needed = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_steps(self, done: list[bool], current: int, needed: int) -> None:
        self.done, self._current, self._needed = done, current, needed
        self.setAccessibleName(f"Step {current + 1} of {len(done)}; {sum(done)} done")
        rings = " A ring marks one that is optional." * (needed < len(done))
        self.setToolTip(f"Click a step to go to it. A tick marks one that is done.{rings}")
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.fontMetrics().height() + 10)

    def dot(self, at: int) -> QRectF:
        pitch = min(self.fontMetrics().height() + 10, self.width() / max(len(self.done), 1))
        return QRectF(at * pitch, (self.height() - pitch) / 2, pitch, pitch)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for at in range(len(self.done)):
            if self.dot(at).contains(event.position()):
                self.chosen.emit(at)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.scheme()
        with QPainter(self) as painter:
            painter.setFont(theme.font("caption", strong=True))
            needed = max(
                self.fontMetrics().height(),
                2 + painter.fontMetrics().horizontalAdvance(str(len(self.done))),
            )
            for at, is_done in enumerate(self.done):
                is_current, dot = at == self._current, self.dot(at).adjusted(2, 2, -2, -2)
                fill = colors.accent if is_current else colors.tint if is_done else colors.line
                if at < self._needed or is_current or is_done:
                    paint_bar(painter, dot, fill, round(dot.width()))
                else:
                    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                    painter.setPen(QPen(QColor(colors.edge), 1, Qt.PenStyle.DotLine))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawEllipse(dot)
                if dot.height() < needed:
                    continue
                if is_done and not is_current:
                    paint_icon(painter, dot.adjusted(4, 4, -4, -4), "check", "accent")
                else:
                    painter.setPen(QColor(colors.on_accent if is_current else colors.text))
                    painter.drawText(dot, Qt.AlignmentFlag.AlignCenter, str(at + 1))


class LessonPage(QWidget):
    """`finished` is Next on the last step, or the last before the optional ones.

    It gives the key of the lesson that follows, if any.
    """

    finished = Signal(str)

    lesson: Lesson
    _outline: Outline

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record
        self.key, self.at = "", 0
        self._panels: dict[str, Panel] = {}
        self.view = view = StepView()
        view.worked.connect(self._keep)
        view.answered.connect(self._note_answer)
        self.back_button = button(
            "&Back", self._go_back, "The step before (Page Up)", icon="chevron-left"
        )
        self.next_button = button("&Next", self._go_on, "The next step (Page Down)", look="primary")
        self.next_button.setMinimumWidth(theme.scaled(84))
        self.more_button = button(
            "", lambda: self.go_to(self.at + 1), "The lesson counts as done without them"
        )
        self.dots = StepDots()
        self.dots.chosen.connect(self.go_to)
        # These are what a presenter's clicker sends.
        QShortcut(QKeySequence("PgDown"), self, self._go_on)
        QShortcut(QKeySequence("PgUp"), self, self._go_back)
        ways = self.back_button, self.next_button, self.more_button
        self.setLayout(view.above(*ways, 8, (self.dots, 1)))

    def start(self, key: str, lesson: Lesson, title: str = "") -> None:
        """At the step of that title; or else at the first that is not done."""
        if not self.key or lesson is not self.lesson:
            self._panels = {}
        self.key, self.lesson, self._outline = key, lesson, Outline.of(lesson)
        titles, done = self._outline.steps, self._record.done(key, self._outline)
        self.go_to(titles.index(title) if title in titles else done.index(min(done)))

    def go_to(self, at: int) -> None:
        self.at, step = at, self.lesson.steps[at]
        self.view.show_step(step, self.lesson.example_of(step), self._panels.get(step.example))
        self.view.take_focus()
        allow(self.back_button, at > 0, "This is the first step.")
        self.next_button.setText(self._way_on() if self._is_at_an_end else "&Next")
        extras = len(self._outline.optional)
        self.more_button.setText(counted(extras, "&optional step"))
        self.more_button.setVisible(bool(extras) and at + 1 == self._outline.needed)
        self._record.visit(self.key, step.title, is_done=step.question is None)
        self._show_dots()

    @property
    def _is_at_an_end(self) -> bool:
        return self.at + 1 in (self._outline.needed, len(self.lesson.steps))

    def _way_on(self) -> str:
        key = self._record.route.after(self.key)
        return f"&Next lesson: {button_title(bundled_outlines()[key].title)}" if key else "Fi&nish"

    def _keep(self, panel: Panel) -> None:
        self._panels[self.view.step.example] = panel

    def _note_answer(self, was_found: bool) -> None:
        self._record.note_answer(self.key, self.view.step.title, was_found=was_found)
        self._show_dots()
        self.view.question.remark("" if self.dots.done[self.at] else _TO_TICK)

    def _show_dots(self) -> None:
        done = self._record.done(self.key, self._outline)
        self.dots.show_steps(done, self.at, self._outline.needed)

    def _go_back(self) -> None:
        if self.at:
            self.go_to(self.at - 1)

    def _go_on(self) -> None:
        if self._is_at_an_end:
            self.finished.emit(self._record.route.after(self.key))
        else:
            self.go_to(self.at + 1)
