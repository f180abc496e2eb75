"""A question, the learner's answer to it, a hint and the worked solution."""

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QButtonGroup,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from nbgui import theme
from nbgui.tabs.learn.prose import Formulas, Prose
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, down
from nbgui.widgets.text import Text
from nblearn.answers import Mark, Posed, pose
from nblearn.lesson import Question
from nblearn.markup import as_plain
from nblearn.values import Values

_INDICATOR = 16


class Choice(QRadioButton):
    """A radio button whose words wrap."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.words = Text()
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        row = across(self.words)
        row.setContentsMargins(_INDICATOR + 10, 1, 0, 1)
        self.setLayout(row)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The style's own ring cannot be seen on a dark card."""
        colors = theme.scheme()
        ring = QRectF(2, (self.height() - _INDICATOR) / 2, _INDICATOR, _INDICATOR)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ink = QColor(colors.accent if self.hasFocus() else colors.muted)
            painter.setPen(QPen(ink, 2.5 if self.hasFocus() else 1.2))
            painter.drawEllipse(ring)
            if self.isChecked():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colors.accent))
                painter.drawEllipse(ring.adjusted(3.5, 3.5, -3.5, -3.5))


class QuestionBox(QWidget):
    """`opened` says that the answer is out, and whether the learner found it."""

    opened = Signal(bool)
    changed = Signal()

    _question: Question
    _values: Values

    def __init__(self) -> None:
        super().__init__()
        self.posed: Posed | None = None
        self.is_open = False
        self.ask, self.solution, self.working = Prose(), Prose(), Formulas()
        self.field = QLineEdit()
        self.field.setAccessibleName("Your answer")
        self.field.setPlaceholderText("Answer")
        self.choices: list[Choice] = []
        self._group = QButtonGroup(self)
        self._choice_rows = down(spacing=2)
        self.check_button = button("Chec&k", self._check, "Enter does the same")
        self.hint_button = button("H&int", self._show_hint)
        self.solution_button = button("&Solution", self._give_up, "Show the answer, worked out")
        self.hint, self.wrong, self.right = Banner("note"), Banner("warning"), Text(strong=True)
        buttons = across(
            (self.field, 9), self.check_button, None, self.hint_button, self.solution_button
        )
        feedback = (self.wrong, self.hint, self.right, self.solution, self.working)
        self.setLayout(down(self.ask, self._choice_rows, buttons, *feedback, margin=10))

    @property
    def controls(self) -> list[QWidget]:
        """In the order in which they are read."""
        buttons = (self.check_button, self.hint_button, self.solution_button)
        return [self.ask, *self.choices, self.field, *buttons, self.solution]

    def start(self, question: Question) -> None:
        self._question, self.posed, self.is_open = question, None, False
        self.field.clear()
        self._group.setExclusive(False)
        for choice in self.choices:
            choice.setChecked(False)
            choice.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # Qt took it from the unchecked.
        self._group.setExclusive(True)
        for each in (self.hint, self.wrong, self.right, self.solution, self.working):
            each.hide()
        self.solution_button.setEnabled(True)

    def show_values(self, values: Values, masked: Values) -> None:
        """`masked` hides the answer, until it is out."""
        question, before = self._question, self.posed
        self._values, self.posed = masked, pose(question, values)
        if before and before.answer != self.posed.answer:  # What was said is no longer so.
            self.wrong.hide()
            self.right.hide()
        self.ask.show_text(f"**Your turn.** {question.ask}", masked)
        self._show_choices(self.posed.choices)
        if not self.hint.isHidden():
            self.hint.say(as_plain(question.hint, masked))
        if self.is_open:
            self.solution.show_text(question.solution, values)
            self.solution.show()
            self.working.show_formulas(question.working, values)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            focused = self.focusWidget()
            (focused if isinstance(focused, QPushButton) else self.check_button).click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.scheme().accent))
            painter.setBrush(QColor(theme.scheme().page))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            if self.field.isVisible():  # Its own frame cannot be seen on a dark card.
                painter.setPen(QColor(theme.scheme().muted))
                frame = QRectF(self.field.geometry()).adjusted(-0.5, -0.5, 0.5, 0.5)
                painter.drawRoundedRect(frame, 3, 3)

    def _show_choices(self, texts: tuple[str, ...]) -> None:
        self.field.setVisible(not texts)
        while len(self.choices) < len(texts):
            self.choices.append(Choice(self))
            self._group.addButton(self.choices[-1])
            self._choice_rows.addWidget(self.choices[-1])
        for at, choice in enumerate(self.choices):
            choice.setVisible(at < len(texts))
            choice.words.setText(texts[at] if at < len(texts) else "")
            choice.setAccessibleName(choice.words.text())

    def _check(self) -> None:
        if self.posed is None:
            return
        picked = next((each.words.text() for each in self.choices if each.isChecked()), "")
        verdict = self.posed.check(picked if self.posed.choices else self.field.text())
        self.right.setVisible(verdict.mark is Mark.RIGHT)
        if verdict.mark is Mark.RIGHT:
            self.right.setText(f"✓ {verdict.message}")
            self._open(was_found=True)
        else:
            self.wrong.say(verdict.message)
            self.field.selectAll()
            self.changed.emit()

    def _show_hint(self) -> None:
        self.hint.say(as_plain(self._question.hint, self._values))
        if self.field.isVisible():
            self.field.setFocus()
        self.changed.emit()

    def _give_up(self) -> None:
        for choice in self.choices:
            choice.setChecked(self.posed is not None and choice.words.text() == self.posed.answer)
        self._open(was_found=False)

    def _open(self, *, was_found: bool) -> None:
        self.is_open = True
        self.wrong.hide()
        self.hint.hide()
        self.solution_button.setEnabled(False)
        self.opened.emit(was_found)
        self.changed.emit()
