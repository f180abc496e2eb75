"""The words and formulas of one step, or of all five."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from nbcore.bayes.working import Stage
from nbcore.wording.asides import Aside
from nbcore.wording.steps import WorkedStep, step_title
from nbgui.widgets.layout import across, down
from nbgui.widgets.stepper.formula_view import FormulaView
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text

# In lines' heights: from this width on, the formulas stand beside the words.
_SIDE_BY_SIDE = 44


class StepCard(QWidget):
    def __init__(self, title: QWidget) -> None:
        super().__init__()
        self.title = title
        self.sentence = Text()
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.formulas = FormulaView()
        words = down(title, (self.sentence, 1), spacing=4)
        self._parts = across(words, self.formulas)
        self.setLayout(self._parts)

    def show_step(self, step: WorkedStep | Aside) -> None:
        self.sentence.setText(step.sentence)
        self.formulas.set_formulas(step.formula, step.worked)

    def arrange(self, width: int) -> None:
        is_wide = width >= _SIDE_BY_SIDE * self.fontMetrics().height()
        way = QBoxLayout.Direction
        self._parts.setDirection(way.LeftToRight if is_wide else way.TopToBottom)
        self._parts.setSpacing(24 if is_wide else 8)
        for at, share in enumerate((4, 7)):
            self._parts.setStretch(at, share * is_wide)


class Explanation(QFrame):
    """Hidden while it has no step to show."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("surface", "tile")
        self.setAccessibleName("The working, in words and formulas")
        self.cards = tuple(
            StepCard(TermLink(step_title(each), each.name.lower(), strong=True)) for each in Stage
        )
        self.setLayout(down(*self.cards, margin=12, spacing=16))
        self.hide()

    def show_steps(self, shown: tuple[WorkedStep, ...]) -> None:
        by_stage = {step.stage: step for step in shown}
        for stage, card in zip(Stage, self.cards, strict=True):
            if stage in by_stage:
                card.show_step(by_stage[stage])
            card.setVisible(stage in by_stage)
        self.setVisible(bool(shown))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            for card in self.cards:
                card.arrange(self.width())
