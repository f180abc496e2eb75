"""The result in a sentence, then in figures."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QGridLayout

from nbcore.evaluation.result import Evaluation
from nbcore.messages import Cure
from nbcore.wording import results as wording
from nbcore.wording.verdict import context
from nbgui.tabs.classify.results.base import ResultView
from nbgui.tabs.classify.results.confusion import ConfusionView
from nbgui.widgets.banner import Banner, Offer
from nbgui.widgets.buttons import button
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import text_columns
from nbgui.widgets.layout import across, caption, down, panel, scrolling
from nbgui.widgets.notices import Cures, Notes
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, tooltip

_SIDE_BY_SIDE_LETTERS = 52


class SummaryView(ResultView):
    cell_chosen = Signal(int, int)
    comparison_asked = Signal()

    def __init__(self, cures: Cures) -> None:
        super().__init__()
        self.headline = Text(size="verdict", strong=True)
        self.context = Text()
        self.method = Text(muted=True)
        tip = "Test the other mode on the same splits, and say whether the gap is real."
        self.compare = button("", self.comparison_asked.emit, tip)
        self.comparison = Banner("note")
        self.confusion = ConfusionView(letters=90)
        self.confusion.grid.chosen.connect(self.cell_chosen)
        self.per_class = Grid("Figures for each class", fills=True)
        self.figures: dict[str, Text] = {}
        self.notices, self._cures = Notes(self), cures
        links = (TermLink(term, term.lower()) for term in wording.CLASS_HEADINGS[1:])
        classes = down(
            across(caption("Each class", strong=True), None, *links, spacing=10),
            self.per_class,
            Text("Precision: right when predicted. Recall: found when true. F1: both.", muted=True),
            None,
            spacing=4,
        )
        self._tables = across((self.confusion, 1), (classes, 1), spacing=16)
        top = across((self.headline, 1), self.compare)
        sentences = down(top, self.context, self.method, self.comparison, spacing=4)
        body = down(
            sentences,
            self._build_figures(),
            self._tables,
            None,
            margin=10,
            spacing=14,
        )
        self._area = scrolling(panel(body))
        self.setLayout(down(self._area))

    def set_result(self, result: Evaluation | None) -> None:
        self.comparison.dismiss()
        super().set_result(result)

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        self.headline.setText(wording.headline(result))
        self.compare.setText(f"Compare with {wording.MODES[not result.model.recipe.tuned]}")
        self.context.setText(context(result))
        self.method.setText(wording.setting(result))
        for name, text in wording.overall_figures(result).items():
            self.figures[name].setText(text)
        tips = [wording.TERMS[name] for name in wording.CLASS_HEADINGS]
        columns = text_columns(wording.CLASS_HEADINGS, wording.class_figures(result), 0, tips)
        self.per_class.show_columns(columns, len(result.classes), result.classes.__getitem__)
        self.per_class.fit_height(20)
        self.confusion.show_matrix(result.classes, result.matrix)
        widths = [max(len(name), 4) + 4 for name in result.classes]
        narrow = sum(widths) + max(widths) <= _SIDE_BY_SIDE_LETTERS
        directions = QBoxLayout.Direction
        self._tables.setDirection(directions.LeftToRight if narrow else directions.TopToBottom)
        self.notices.show_notices(result.notices, self._cures)

    def show_comparison(self, verdict: str, offer: Offer | None) -> None:
        self.comparison.say(verdict, offer)
        notices = self.result.notices if self.result else ()
        self.notices.show_notices(
            [each for each in notices if each.cure is not Cure.TRY_TUNED], self._cures
        )
        self._area.verticalScrollBar().setValue(0)

    def _build_figures(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for place, name in enumerate(wording.OVERALL_HEADINGS):
            link = TermLink(name, "roc" if name == "AUC" else name.lower().replace(" ", "-"))
            value = self.figures[name] = Text(strong=True, size="figure")
            for widget in (link, value):
                widget.setToolTip(tooltip(wording.TERMS[name]))
            grid.addWidget(value, 0, place)
            grid.addWidget(link, 1, place, Qt.AlignmentFlag.AlignLeft)
            grid.setColumnStretch(place, 1)
        return grid
