"""What there is to say of a model that was trained with no test."""

from nbcore.messages import counted, quoted
from nbcore.model.trained import Trained
from nbcore.wording import results as wording
from nbgui.tabs.classify.results.base import View
from nbgui.tabs.classify.results.matters_most import MattersMost
from nbgui.widgets.layout import page
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Verdict

_UNKNOWN = (
    "No rows were held out, so nothing is known of how often the model is right. For a score, "
    "choose a test under “4 Train and test”."
)


class UntestedView(View[Trained]):
    def __init__(self) -> None:
        super().__init__()
        self.verdict, self.matters, self.method = Verdict(), MattersMost(), Text(muted=True)
        self.setLayout(page(self.verdict, (self.matters, 1), self.method))

    def fill(self, result: Trained, earlier: Trained | None) -> None:
        model = result.model
        self.verdict.say(
            f"Learned from all {counted(model.rows_trained, 'labelled row')}.", _UNKNOWN
        )
        self.matters.show_result(result)
        self.method.setText(f"{quoted(model.recipe.target)} from {wording.recipe(model)}.")

    def let_go(self) -> None:
        self.matters.let_go()
