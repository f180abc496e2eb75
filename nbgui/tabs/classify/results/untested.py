"""What there is to say of a model that was trained with no test."""

from PySide6.QtWidgets import QWidget

from nbcore.messages import counted, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.wording import results as wording
from nbgui.widgets.layout import down, panel, scrolling
from nbgui.widgets.notices import Cures, Notices
from nbgui.widgets.text import Text

_UNKNOWN = (
    "No rows were held out, so nothing is known of how often the model is right. See Columns for "
    "what it learned, or predict new cases with it. For a score, choose a test under “4 Test”."
)


class UntestedView(QWidget):
    def __init__(self, cures: Cures) -> None:
        super().__init__()
        self.headline, self.method = Text(scale=1.6, bold=True), Text(muted=True)
        self.notices = Notices(cures)
        sentences = down(self.headline, Text(_UNKNOWN, scale=1.1), self.method, spacing=4)
        body = down(sentences, self.notices, None, margin=10, spacing=14)
        self.setLayout(down(scrolling(panel(body))))

    def show_model(self, model: NaiveBayes) -> None:
        self.headline.setText(f"Learned from all {counted(model.rows_trained, 'labelled row')}.")
        self.method.setText(f"{quoted(model.recipe.target)} from {wording.recipe(model)}.")
        self.notices.show_notices(model.notices)
