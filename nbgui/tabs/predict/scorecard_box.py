"""How the model in use did in its test: a sentence, and the figures on request."""

from PySide6.QtWidgets import QFormLayout, QWidget

from nbcore.model.naive_bayes import NaiveBayes
from nbcore.wording import scorecard as wording
from nbcore.wording.results import TERMS
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import caption, clear, down, panel
from nbgui.widgets.popover import Popover
from nbgui.widgets.text import Text, tooltip


class ScorecardBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.sentence = Text(size="caption")
        self.more = button("The test's figures", look="link")
        self._figures, self._caveats = QFormLayout(), Text(size="caption", muted=True)
        Popover(self.more, "The test's figures", panel(down(self._figures, self._caveats)), 420)
        self.setLayout(down(self.sentence, self.more, spacing=4))
        self.hide()

    def show_model(self, model: NaiveBayes | None) -> None:
        card = model.test_result if model else None
        self.setVisible(model is not None)
        self.sentence.setText(wording.in_brief(card))
        self.more.setVisible(card is not None)
        clear(self._figures)
        if model and card:
            for name, text in wording.details(model, card):
                label = caption(name, muted=True)
                label.setToolTip(tooltip(TERMS.get(name, "")))
                self._figures.addRow(label, Text(text))
            self._caveats.setText(wording.caveats(card))
            self._caveats.setVisible(bool(self._caveats.text()))
