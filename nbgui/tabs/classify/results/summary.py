"""The Result tab: the verdict, the confusion map, what matters most, and then the figures."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLayout

from nbcore.evaluation.result import Evaluation
from nbcore.wording import results as wording
from nbcore.wording import verdict
from nbgui import theme
from nbgui.tabs.classify.results.base import ResultView
from nbgui.tabs.classify.results.confusion import ConfusionView
from nbgui.tabs.classify.results.matters_most import MattersMost
from nbgui.widgets.banner import Banner, Offer
from nbgui.widgets.buttons import button
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn, text_columns
from nbgui.widgets.layout import MARGIN, across, caption, down, page, panel, scrolling
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, tooltip
from nbgui.widgets.verdict import Verdict

# In pixels: what the verdict and the figures take from the height; and the bounds of the pictures.
_AROUND_THE_PICTURES, _LOWEST, _HIGHEST = 210, 280, 440
_LEAST_FOR_THE_BARS = 270


class SummaryView(ResultView):
    comparison_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.verdict, self.doubt = Verdict(), Banner("warning")
        self.confusion, self.matters = ConfusionView(), MattersMost()
        self._pictures = across((self.confusion, 5), (self.matters, 6), spacing=24)
        tip = "Test the other mode on the same rows, and say whether the gap is real."
        self.compare = button("", self.comparison_asked.emit, tip, look="link")
        self.comparison = Banner("note")
        self.figures: dict[str, Text] = {}
        figures = down(
            across(caption("The figures", size="heading"), None, self.compare),
            self._build_figures(),
            self.comparison,
        )
        self.per_class = Grid("Figures for each class", fills=True)
        links = (TermLink(t, t.lower(), "caption", muted=True) for t in wording.CLASS_HEADINGS[1:])
        classes = down(
            across(caption("Each class", size="heading"), None, *links, spacing=12),
            self.per_class,
            Text(
                "Precision: right when predicted. Recall: found when true. F1: both in one.",
                "caption",
                muted=True,
            ),
            spacing=4,
        )
        self.in_full, self.method = Text(), Text(muted=True)
        in_full = down(caption("In full", size="heading"), self.in_full, self.method, spacing=4)
        top = down(self.verdict, self.doubt)
        self._area = scrolling(
            panel(page(top, self._pictures, figures, 4, classes, 4, in_full, None))
        )
        self.setLayout(down(self._area))

    def set_result(self, result: Evaluation | None) -> None:
        self.comparison.dismiss()
        super().set_result(result)

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        self.verdict.say(*verdict.in_brief(result))
        self.in_full.setText(f"{wording.headline(result)} {verdict.context(result)}")
        self.method.setText(wording.setting(result))
        self.compare.setText(f"Compare with {wording.MODES[not result.model.recipe.tuned]}")
        for name, text in wording.overall_figures(result).items():
            self.figures[name].setText(text)
        tips = [wording.TERMS[name] for name in wording.CLASS_HEADINGS]
        columns = text_columns(wording.CLASS_HEADINGS, wording.class_figures(result), 0, tips)
        name_column = GridColumn("Class", result.classes.__getitem__, swatch=lambda index: index)
        self.per_class.show_columns([name_column, *columns], len(result.classes))
        self.per_class.fit_height(20)
        self.confusion.show_result(result)
        self.matters.show_result(result)
        self._share_the_room()
        self._area.verticalScrollBar().setValue(0)

    def let_go(self) -> None:
        self.confusion.show_result(None)
        self.matters.let_go()

    def show_comparison(self, verdict: str, offer: Offer | None) -> None:
        self.comparison.say(verdict, offer)
        QTimer.singleShot(0, self, lambda: self._area.ensureWidgetVisible(self.comparison, 0, 12))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_the_room()

    def _share_the_room(self) -> None:
        """A map that is too wide to have the bars beside it has them under it."""
        least, room = self.confusion.least_size, self.width() - 2 * MARGIN - 44
        is_stacked = least.width() + theme.scaled(_LEAST_FOR_THE_BARS) > room
        direction = QBoxLayout.Direction
        self._pictures.setDirection(direction.TopToBottom if is_stacked else direction.LeftToRight)
        height = min(
            max(self.height() - theme.scaled(_AROUND_THE_PICTURES), theme.scaled(_LOWEST)),
            theme.scaled(_HIGHEST),
        )
        self.confusion.setMinimumWidth(1 if is_stacked else least.width())
        self.confusion.setFixedHeight(max(height, least.height()))
        self.matters.setFixedHeight(
            theme.scaled(_LOWEST) if is_stacked else self.confusion.height()
        )

    def _build_figures(self) -> QLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for place, name in enumerate(wording.OVERALL_HEADINGS):
            key = "roc" if name == "AUC" else name.lower().replace(" ", "-")
            link = TermLink("Ranking (AUC)" if name == "AUC" else name, key, "caption", muted=True)
            value = self.figures[name] = Text(size="figure")
            for widget in (link, value):
                widget.setToolTip(tooltip(wording.TERMS[name]))
            grid.addWidget(value, 0, place)
            grid.addWidget(link, 1, place, Qt.AlignmentFlag.AlignLeft)
            grid.setColumnStretch(place, 1)
        return grid
