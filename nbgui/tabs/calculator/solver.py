"""The row over a test's curve: which input it follows, and what value of that gives a posterior."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.examples import DISEASE
from nbcore.bayes.styles import Style
from nbcore.messages import Refusal
from nbcore.wording.diagnosis import solved
from nbgui import theme
from nbgui.tabs.calculator.form import number_field
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.text import Text, set_property, show_text

_FIELD_WIDTH = 84


class Solver(QWidget):
    edited = Signal(object, str, bool)

    def __init__(self) -> None:
        super().__init__()
        self._posed = DISEASE
        self.sought = chooser("The input to solve for", letters=16)
        self.sought.activated.connect(self._choose)
        self.wanted = number_field("The posterior that is wanted")
        self.wanted.setPlaceholderText("e.g. 50%")
        self.wanted.setFixedWidth(theme.scaled(_FIELD_WIDTH))
        self.wanted.textEdited.connect(self._type)
        self.answer = Text(strong=True)
        self.use_button = button("Use it", self._use, "Put that value in the form", look="link")
        words = caption("What"), self.sought, caption("gives a posterior of"), self.wanted
        row = across(*words, caption("?"), None, self.use_button)
        self.setLayout(down(row, self.answer, spacing=4))

    def show_posed(self, posed: Diagnosis, style: Style) -> None:
        self._posed = posed
        set_items(self.sought, list(map(posed.input_name, range(len(posed.inputs)))), posed.sought)
        show_text(self.wanted, posed.wanted)
        try:
            words, tone = solved(posed, Style.PERCENTAGES if style is Style.DECIMALS else style), ""
        except Refusal as refusal:
            words, tone = refusal.message, "warning"
        self.answer.setText(words)
        set_property(self.answer, "tone", tone)
        self.answer.setVisible(bool(posed.wanted.strip()))
        self.use_button.setHidden(bool(tone))

    def _choose(self, at: int) -> None:
        self.edited.emit(replace(self._posed, sought=at), "change what to solve for", False)

    def _type(self, text: str) -> None:
        self.edited.emit(replace(self._posed, wanted=text), "change the wanted posterior", True)

    def _use(self) -> None:
        posed = self._posed
        self.edited.emit(posed.solved(), f"use that {posed.input_name(posed.sought)}", False)
