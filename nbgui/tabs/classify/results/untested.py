"""What there is to say of a model that was trained with no test."""

from PySide6.QtWidgets import QWidget

from nbcore.messages import counted, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.wording import results as wording
from nbgui.widgets.layout import down, panel, scrolling
from nbgui.widgets.notices import Cures, Notes
from nbgui.widgets.text import Text

_UNKNOWN = (
    "No rows were held out, so nothing is known of how often the model is right. See Columns for "
    "what it learned, or predict new cases with it. For a score, choose a test under “4 Test”."
)


class UntestedView(QWidget):
    def __init__(self, cures: Cures) -> None:
        super().__init__()
        self.headline, self.method = Text(size="verdict", strong=True), Text(muted=True)
        self.notices, self._cures = Notes(self), cures
        sentences = down(self.headline, Text(_UNKNOWN), self.method, spacing=4)
        body = down(sentences, None, margin=10, spacing=14)
        self.setLayout(down(scrolling(panel(body))))

    def show_model(self, model: NaiveBayes) -> None:
        self.headline.setText(f"Learned from all {counted(model.rows_trained, 'labelled row')}.")
        self.method.setText(f"{quoted(model.recipe.target)} from {wording.recipe(model)}.")
        self.notices.show_notices(model.notices, self._cures)
