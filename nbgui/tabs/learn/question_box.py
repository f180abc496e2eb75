"""A question, the learner's answer to it, a hint and the worked solution."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from nbgui.tabs.learn.prose import Formulas, Prose
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.icons import Sign
from nbgui.widgets.items import ENTER_KEYS
from nbgui.widgets.layout import across, caption, down, panel, reveal
from nbgui.widgets.text import Text, tooltip
from nblearn.answers import Posed, pose
from nblearn.lesson import Question
from nblearn.marking import Mark, comes_to
from nblearn.values import Values

_INDICATOR = 16
_INVITATION = "A number, or arithmetic: 3/(3+5)"
_SIGNS = "It may use + − * / ^, brackets, sqrt( ), exp( ), ln( ) and pi."
_IS_OUT = "The solution is shown below."


class Choice(QRadioButton):
    """A radio button whose words wrap."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.words = Text()
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        row = across(self.words)
        row.setContentsMargins(_INDICATOR + 8, 2, 0, 2)
        self.setLayout(row)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)


class QuestionBox(QFrame):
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
        self.field.setPlaceholderText(_INVITATION)
        self.field.setToolTip(tooltip(_SIGNS))
        self.field.textChanged.connect(self._work_out)
        self.field.textEdited.connect(lambda: reveal(self.field))
        self.working_out = caption("", muted=True)
        self.choices: list[Choice] = []
        self._group = QButtonGroup(self)
        self._choice_rows = down(spacing=2)
        self.check_button = button("Chec&k", self._check, "Enter does the same")
        self.hint_button = button("H&int", self._show_hint, look="link")
        self.solution_button = button(
            "&Solution", self._give_up, "Show the answer, worked out", look="link"
        )
        self.hint, self.wrong, self.right = Prose(), Banner("warning", bare=True), Text(strong=True)
        self._hint_row = panel(across(Sign("lightbulb", "muted"), (self.hint, 1)))
        self._praise = panel(across(Sign("circle-check-big", "accent"), (self.right, 1)))
        self._remark = Text(muted=True)
        helps = across(self.hint_button, self.solution_button, spacing=4)
        buttons = across(self.check_button, helps, None)
        for each in (self.check_button, self.hint_button, self.solution_button):
            each.setFont(_unscaled())
        answering = down(across((self.field, 1), self.working_out), buttons)
        self.partway, self.stated = Banner("note", bare=True), Text(strong=True)
        said = (self.wrong, self.partway, self._hint_row, self._praise, self.stated)
        self._feedback = (*said, self.solution, self.working, self._remark)
        self.setProperty("surface", "tile")
        self.setLayout(down(self.ask, self._choice_rows, answering, *self._feedback, margin=12))

    @property
    def controls(self) -> list[QWidget]:
        """In the order in which they are read."""
        buttons = (self.check_button, self.hint_button, self.solution_button)
        return [self.ask, *self.choices, self.field, *buttons, self.hint, self.solution]

    def start(self, question: Question) -> None:
        self._question, self.posed, self.is_open = question, None, False
        self.field.clear()
        self._work_out("")
        self._group.setExclusive(False)
        for choice in self.choices:
            choice.setChecked(False)
            choice.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # Qt took it from the unchecked.
        self._group.setExclusive(True)
        for each in self._feedback:
            each.hide()
        allow(self.solution_button, True, _IS_OUT)

    def remark(self, text: str) -> None:
        """The owner's own line, under the solution."""
        self._remark.setText(text)
        self._remark.setVisible(bool(text))

    def show_values(self, values: Values, masked: Values) -> None:
        """`masked` hides the answer, until it is out."""
        question, before = self._question, self.posed
        self._values, self.posed = masked, pose(question, values)
        if before and before.answer != self.posed.answer:  # What was said is no longer so.
            for each in (self.wrong, self.partway, self._praise):
                each.hide()
            if self.is_open:
                self.field.clear()
        self.stated.setText(self.posed.stated if self.is_open else "")
        self.ask.show_text(f"**Your turn.** {question.ask}", masked)
        self._show_choices(self.posed.choices)
        if not self._hint_row.isHidden():
            self.hint.show_text(question.hint, masked)
        if self.is_open:
            self.solution.show_text(question.solution, values)
            self.solution.show()
            self.working.show_formulas(question.working, values)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            focused = self.focusWidget()
            (focused if isinstance(focused, QPushButton) else self.check_button).click()
        else:
            super().keyPressEvent(event)

    def _show_choices(self, texts: tuple[str, ...]) -> None:
        self.field.setVisible(not texts)
        while len(self.choices) < len(texts):
            self.choices.append(Choice(self))
            self._group.addButton(self.choices[-1])
            self._choice_rows.addWidget(self.choices[-1])
        for at, choice in enumerate(self.choices):
            choice.setVisible(at < len(texts))
            choice.words.setFont(self.font())  # Under a sheet, a late widget gets none.
            choice.words.setText(texts[at] if at < len(texts) else "")
            choice.setAccessibleName(choice.words.text())

    def _work_out(self, typed: str) -> None:
        self.working_out.setText(comes_to(typed))
        self.working_out.setVisible(bool(self.working_out.text()))
        self.field.setAccessibleDescription(self.working_out.text())

    def _check(self) -> None:
        if self.posed is None:
            return
        picked = next((each.words.text() for each in self.choices if each.isChecked()), "")
        verdict = self.posed.check(picked if self.posed.choices else self.field.text())
        self._praise.setVisible(verdict.mark is Mark.RIGHT)
        for each in (self.wrong, self.partway):
            each.hide()
        if verdict.mark is Mark.RIGHT:
            self.right.setText(verdict.message)
            self._open(was_found=True)
        else:
            (self.partway if verdict.mark is Mark.PARTWAY else self.wrong).say(verdict.message)
            if self.working_out.isHidden():  # Arithmetic is mended, and not typed anew.
                self.field.selectAll()
            self.changed.emit()

    def _show_hint(self) -> None:
        self.hint.show_text(self._question.hint, self._values)
        self._hint_row.show()
        if self.field.isVisible():
            self.field.setFocus()
        self.changed.emit()

    def _give_up(self) -> None:
        for choice in self.choices:
            choice.setChecked(self.posed is not None and choice.words.text() == self.posed.answer)
        self._open(was_found=False)

    def _open(self, *, was_found: bool) -> None:
        self.is_open = True
        for each in (self.wrong, self.partway, self._hint_row):
            each.hide()
        if not was_found:
            self.field.clear()  # A wrong try must not seem to be what the solution speaks of.
        self.stated.setVisible(not was_found and bool(self.posed and self.posed.stated))
        allow(self.solution_button, False, _IS_OUT)
        self.opened.emit(was_found)
        self.changed.emit()


def _unscaled() -> QFont:
    """For buttons, which would crowd the answer out if they grew with the text."""
    font = QFont()
    font.setPointSizeF(font.pointSizeF())
    return font
