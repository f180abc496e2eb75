"""The Result tab: the verdict, the confusion map, what matters most, other models, figures."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLayout

from nbcore.evaluation.result import Evaluation
from nbcore.wording import results as wording
from nbcore.wording import verdict
from nbgui import theme
from nbgui.tabs.classify.results.base import ResultView
from nbgui.tabs.classify.results.confusion import ConfusionView
from nbgui.tabs.classify.results.matters_most import MattersMost
from nbgui.tabs.classify.results.standings import StandingsStrip
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import button
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn, text_columns
from nbgui.widgets.layout import MARGIN, across, caption, down, page, panel, scrolling
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, tooltip
from nbgui.widgets.verdict import Verdict

# In pixels: the bounds of the pictures' height; and that height where the strip cannot be in view.
_LOWEST, _HIGHEST, _USUAL = 200, 440, 280
# The page's top margin, the gaps around the pictures, and a little at the foot.
_GAPS = 16 + 2 * 12 + 4
_LEAST_FOR_THE_BARS = 270


class SummaryView(ResultView):
    def __init__(self) -> None:
        super().__init__()
        self.verdict, self.doubt = Verdict(), Banner("warning")
        self.confusion, self.matters = ConfusionView(), MattersMost()
        self._pictures = across((self.confusion, 5), (self.matters, 6), spacing=24)
        self.standings = StandingsStrip()
        self.standings.offered.connect(self._offer)
        self.better = button("Use Tuned", self.standings.switch_asked.emit, icon="trending-up")
        self.better.hide()
        self.figures: dict[str, Text] = {}
        figures = down(caption("The figures", size="heading"), self._build_figures())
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
        self._top = panel(down(across((self.verdict, 1), down(self.better, None)), self.doubt))
        self._top.installEventFilter(self)
        first = down(self._top, self._pictures, self.standings, spacing=12)
        self._area = scrolling(panel(page(first, figures, 4, classes, 4, in_full, None)))
        self.setLayout(down(self._area))

    def fill(self, result: Evaluation, earlier: Evaluation | None) -> None:
        self.verdict.say(*verdict.in_brief(result))
        self.in_full.setText(f"{wording.headline(result)} {verdict.context(result)}")
        self.method.setText(wording.setting(result))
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

    def reveal_standings(self) -> None:
        QTimer.singleShot(0, self, lambda: self._area.ensureWidgetVisible(self.standings, 0, 12))

    def _offer(self, offer: tuple[str, str] | None) -> None:
        text, reason = offer or ("", "")
        self.better.setText(text)
        self.better.setToolTip(tooltip(reason))
        self.better.setVisible(offer is not None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._share_the_room()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_the_room()

    def _share_the_room(self) -> None:
        """A map that is too wide to have the bars beside it has them under it."""
        least, room = self.confusion.least_size, self.width() - 2 * MARGIN - 44
        is_stacked = least.width() + theme.scaled(_LEAST_FOR_THE_BARS) > room
        direction = QBoxLayout.Direction
        self._pictures.setDirection(direction.TopToBottom if is_stacked else direction.LeftToRight)
        height = self.height() - self._top.height() - self.standings.usual_height - _GAPS
        if height < theme.scaled(_LOWEST):
            height = theme.scaled(_USUAL)
        height = min(height, theme.scaled(_HIGHEST))
        self.confusion.setMinimumWidth(1 if is_stacked else least.width())
        self.confusion.setFixedHeight(max(height, least.height()))
        self.matters.setFixedHeight(theme.scaled(_USUAL) if is_stacked else self.confusion.height())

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
