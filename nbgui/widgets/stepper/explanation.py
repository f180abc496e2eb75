"""The words and formulas of one step, or of all five, in a pane that scrolls."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from nbcore.bayes.working import Stage
from nbcore.wording.steps import WorkedStep
from nbgui.widgets.layout import across, down, panel
from nbgui.widgets.stepper.formula_view import FormulaView
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, restyle


class StepCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = TermLink("", "")
        restyle(self.title, strong=True)
        self.sentence = Text()
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.formulas = FormulaView()
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setHorizontalSpacing(22)
        layout.setVerticalSpacing(2)
        layout.addLayout(across(self.title, None), 0, 0)
        layout.addWidget(self.sentence, 1, 0)
        layout.addWidget(self.formulas, 0, 1, 2, 1)
        layout.setRowStretch(1, 1)
        layout.setColumnStretch(0, 4)
        layout.setColumnStretch(1, 7)

    def show_step(self, step: WorkedStep) -> None:
        self.title.setText(step.title)
        self.title.setAccessibleName(f"{step.title}: explain this term")
        self.title.key = step.stage.name.lower()
        self.sentence.setText(step.sentence)
        self.formulas.set_formulas(step.formula, step.worked)


class Explanation(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.hint = Text("There is nothing to work through yet.", muted=True)
        self.cards = tuple(StepCard() for _ in Stage)
        layout = down(self.hint, *self.cards, None, spacing=10)
        layout.setContentsMargins(10, 7, 10, 7)
        self.setWidget(panel(layout))
        for card in self.cards:
            card.hide()
        self.setWidgetResizable(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("The working, in words and formulas")

    def show_steps(self, shown: tuple[WorkedStep, ...]) -> None:
        self.hint.hide()
        by_part = {step.stage: step for step in shown}
        for part, card in zip(Stage, self.cards, strict=True):
            if part in by_part:
                card.show_step(by_part[part])
            card.setVisible(part in by_part)
