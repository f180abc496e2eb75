"""The posterior of the typed case and its explanation, which follow the form live."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from nbcore.formatting import UNDEFINED, percent
from nbcore.insight.explanation import Explanation, explain_prediction
from nbcore.messages import Notice, Refusal
from nbcore.model.cases import doubts, typed_case
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import classify
from nbcore.progress import Progress
from nbcore.wording.explanation import gist, headline, while_stepping
from nbgui import theme
from nbgui.tabs.predict.case_form import CaseForm
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner
from nbgui.widgets.class_bars import ClassBars
from nbgui.widgets.layout import MARGIN, across, down, keep_room, panel, scrolling
from nbgui.widgets.notices import Notes
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.terms import TermLink
from nbgui.widgets.verdict import Verdict
from nbgui.widgets.why.view import ExplanationView

# The verdict's room holds the reasons or a doubt alike, so that typing moves nothing under it.
_VERDICT_HEIGHT, _NARROW_VERDICT_HEIGHT = 84, 96
_ROOMY_WIDTH = 760
# The explanation, the doubts about fields, and the remarks on how they were read.
_Judged = tuple[Explanation, list[Notice], tuple[Notice, ...]]


class CaseView(QWidget):
    def __init__(self, form: CaseForm) -> None:
        super().__init__()
        self._form = form
        self._model: NaiveBayes | None = None
        self._typed_in, self._answer = "", ("", "")
        self._working = Job(self, "views")
        self.verdict, self.notes = Verdict(), Notes(self)
        self.error, self.doubt = Banner("error"), Banner("warning")
        self._head = panel(down(self.verdict, self.error, self.doubt, None, spacing=4))
        self.bars = ClassBars("Posterior of each class", most_lines=5)
        self.explanation = ExplanationView("This case", holds_plot=False)
        keep_room(self.explanation)
        keep_room(self.explanation.term)
        pictures = across((self._build_posterior(), 2), (self.explanation.term, 3), spacing=32)
        self._pictures = panel(pictures)
        top = down(self._head, self._pictures, spacing=4)
        top.setContentsMargins(MARGIN, 16, MARGIN, 0)
        content = panel(down(top, (self.explanation, 1), 4, spacing=12))
        self.setLayout(down(scrolling(content)))
        self.explanation.stepping_changed.connect(self._show_answer)
        form.changed.connect(self._update)
        form.entered.connect(self._follow)

    def set_model(self, model: NaiveBayes | None) -> None:
        """Until it has answered, nothing of the last model is shown."""
        self._model = model
        self._working.cancel()
        if model is not None:
            self._blank(model, "Working it out…")
            self.explanation.term.hide()
            self._update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_roomy = self.width() >= theme.scaled(_ROOMY_WIDTH)
        height = theme.scaled(_VERDICT_HEIGHT if is_roomy else _NARROW_VERDICT_HEIGHT)
        self._head.setMinimumHeight(height)

    def _build_posterior(self) -> QLayout:
        title = TermLink("Posterior", "posterior", "heading")
        menu = PictureMenu(self.bars, "posteriors", floats=False)
        return down(across(title, None, menu.button), (self.bars, 1))

    def _follow(self, column: str) -> None:
        self._typed_in = column
        made = self._model.roots.items() if self._model else ()
        for name in (*(name for name, roots in made if column in roots), column):
            self.explanation.term.look_at(name)

    def _update(self) -> None:
        if (model := self._model) is not None:
            judge = partial(_judge, model, self._form.values())
            self._working.start(judge, self._show, partial(self._refused, model))

    def _show(self, found: _Judged) -> None:
        explanation, every, remarks = found
        doubted = [each for each in every if each.is_warning]
        harmless = [Notice(each.message) for each in every if not each.is_warning]
        self._form.mark("warning", {x: doubt.message for doubt in doubted for x in doubt.columns})
        # The doubt about the field in hand stands by the verdict, and the others wait in the foot.
        doubted.sort(key=lambda doubt: self._typed_in not in doubt.columns)
        waiting = [Notice(each.message, is_warning=True) for each in doubted[1:]]
        self.notes.show_notices([*waiting, *harmless, *remarks])
        self._answer = headline(explanation, "This case"), "" if doubted else gist(explanation)
        self._show_answer()
        self.error.hide()
        self.doubt.say(doubted[0].message if doubted else "")
        model, shares = explanation.model, explanation.shares
        priors = [(each, f"prior {percent(each)}") for each in model.priors.tolist()]
        self.bars.show_bars(model.classes, shares, list(map(percent, shares)), priors)
        self.explanation.show_explanation(explanation)
        self.explanation.show()
        self.explanation.term.show()

    def _show_answer(self) -> None:
        is_stepping = self.explanation.is_stepping
        self.verdict.say(*(while_stepping("This case") if is_stepping else self._answer))
        self._pictures.setHidden(is_stepping)

    def _refused(self, model: NaiveBayes, refusal: Refusal) -> None:
        self._blank(model, "One field cannot be read.")
        self.error.refuse(refusal)
        self._form.mark("error", {refusal.column: refusal.message})
        # The plot needs no case, and shows what the field expects.
        self._working.start(partial(_judge, model, {}), self._show_plot_alone)

    def _show_plot_alone(self, found: _Judged) -> None:
        self.explanation.term.show_explanation(found[0])
        self.explanation.term.show()

    def _blank(self, model: NaiveBayes, sentence: str) -> None:
        self.verdict.say(sentence)
        self._pictures.show()
        self.notes.dismiss()
        count = len(model.classes)
        self.bars.show_bars(model.classes, [0] * count, [UNDEFINED] * count)
        for each in (self.error, self.doubt, self.explanation):
            each.hide()


def _judge(model: NaiveBayes, values: Mapping[str, str], progress: Progress) -> _Judged:
    case = classify(model, typed_case(model, values), progress)
    explanation = explain_prediction(case, 0).prepare()
    return explanation, doubts(case), (*case.table.notices, *case.matched.notices)
