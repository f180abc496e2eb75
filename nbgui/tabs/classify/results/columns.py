"""The columns by importance; one's rates or likelihoods; or the training tables of all."""

from functools import partial
from itertools import pairwise

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy

from nbcore.insight.importance import Importances, importances, rated
from nbcore.insight.rates import Rates, class_to_follow, model_rates
from nbcore.model.trained import Trained
from nbcore.progress import Progress
from nbcore.wording import columns, training
from nbcore.wording.rates import RateWording
from nbgui import theme
from nbgui.tabs.classify.results.base import View
from nbgui.tabs.classify.results.column_likelihoods import ColumnLikelihoods
from nbgui.tabs.classify.results.column_rates import ColumnRates
from nbgui.tabs.classify.results.importance_list import ImportanceList
from nbgui.tabs.classify.results.regions import RegionsView
from nbgui.tabs.classify.results.training.view import TrainingView
from nbgui.tasks import Job
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, caption, down, page, panel
from nbgui.widgets.pages import Pages
from nbgui.widgets.text import Name, Text
from nbgui.widgets.verdict import Verdict

# In less, a plot has no room beside the list, which then gives way to a drop-down.
_ROOMY_WIDTH = 800
# The page's height that is not the list's. The key shows where it fits under the rows.
_ABOVE = 180


class ColumnsView(View[Trained]):
    def __init__(self) -> None:
        super().__init__()
        self._name = ""
        # The classes and the positive one. While they stay, so does the user's choice of class.
        self._asked: object = None
        # What the page shows, which lags behind `result` while the page is out of sight.
        self._shown: Trained | None = None
        self._ranked: Importances = {}
        # Those of the most important column, and of the chosen one.
        self._leading: Rates | None = None
        self._rates: Rates | None = None
        self._weighing, self._counting = Job(self, "views"), Job(self, "views")
        self.verdict, self._context = Verdict(), Text(muted=True)
        self.positive = chooser("Class", "The class whose rates are shown.")
        self.positive.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.positive.activated.connect(self._follow)
        self.ranking = ImportanceList()
        self.ranking.picked.connect(self.show_column)
        self._key = Text(size="caption", muted=True)
        self._key.setContentsMargins(8, 8, 0, 0)
        self.column = chooser("Column", letters=6)
        self.column.textActivated.connect(self.show_column)
        self._title = Name(size="heading")
        self.rates, self.likelihoods = ColumnRates(), ColumnLikelihoods()
        self.regions, self.training = RegionsView(), TrainingView()
        self.segments = Pages("What to show of the columns", "segments")
        self.segments.add(self.rates, "Rates", "How common the class is at each value.")
        self.segments.add(self.likelihoods, "Likelihoods", "How common each value is in a class.")
        self.segments.add(
            self.regions, "Regions", "Which class wins where, for two number columns."
        )
        self.segments.add(
            self.training,
            "Training",
            "The counts, fractions, means and variances, as in a textbook.",
        )
        self.segments.changed.connect(self._turn)
        self._lay_out()
        self._arrange()

    def _lay_out(self) -> None:
        # The segments are at the right edge, where they stay whether the list shows or not. Their
        # row is apart from the halves under it, so that they never squeeze the list.
        naming = across((self._title, 1), (self.column, 1), (self.regions.pair, 1))
        naming.addStretch(0)
        naming.setContentsMargins(4, 0, 8, 0)
        self._head = panel(
            across((self.training.tools, 1000), (naming, 1), self.segments.bar, spacing=0)
        )
        heading = caption("What matters most", self.ranking, "heading")
        heading.setFixedHeight(theme.scaled(30))
        self._list_head = panel(across(heading, None, self.ranking.keeping.button))
        self._list = panel(down((self.ranking, 1000), self._key, None))
        for each in (self._list_head, self._list):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        heads = across((self._list_head, 1), (self._head, 1), spacing=12)
        self._class = panel(across(caption("Class", self.positive, muted=True), self.positive))
        asked = across((self._context, 1), self._class)
        self._context.setMinimumHeight(theme.scaled(30))
        halves = across((self._list, 1), (self.segments, 1), spacing=12)
        self.setLayout(page(down(self.verdict, asked, spacing=0), heads, (halves, 1), spacing=8))
        order = self.positive, self.ranking, self.column, self.regions.across, self.regions.up
        tools = self.training.find_field, self.training.copy, self.training.keeping.button
        for first, second in pairwise((*order, *tools, self.segments.bar)):
            self.setTabOrder(first, second)

    def fill(self, result: Trained, earlier: Trained | None) -> None:
        self.let_go()
        self.verdict.say("Weighing the columns…")
        self._weighing.start(partial(_weighed, result), partial(self._show_ranking, result))

    def let_go(self) -> None:
        self._weighing.cancel()
        self._counting.cancel()
        self._shown, self._ranked, self._leading, self._rates = None, {}, None, None
        self._context.clear()
        self.ranking.empty()
        self.segments.hide()
        self._head.hide()
        self.likelihoods.let_go()
        self.regions.set_result(None)
        self.training.set_result(None)

    def show_column(self, name: str) -> None:
        """With no name, the most important."""
        self._name = name
        if self.segments.current in (self.regions, self.training):
            self.segments.go_to(self.rates)
        self._show_chosen()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show_ranking(self, result: Trained, weighed: tuple[Importances, Rates]) -> None:
        self._shown, (self._ranked, self._leading) = result, weighed
        model = result.model
        if (asked := (model.classes, model.recipe.positive)) != self._asked:
            self._asked = asked
            set_items(self.positive, model.classes, class_to_follow(result, weighed[1]))
        self.ranking.show_ranking(result.model, self._ranked)
        self._key.setText(columns.ranking_key(model))
        set_items(self.column, list(self._ranked), 0)
        self.regions.set_result(result)
        self.training.set_result(result)
        self._show_chosen()
        self._arrange()
        self._head.show()
        self.segments.show()

    def _show_chosen(self) -> None:
        result = self._shown
        if result is None or self._leading is None:
            return
        if self.segments.current is self.training:
            self._counting.cancel()
            self.verdict.say(training.headline(result.model))
            self._context.setText(training.context(result))
            return
        name = self._name = self._name if self._name in self._ranked else self._leading.column
        self.ranking.mark(name)
        self.column.setCurrentIndex(list(self._ranked).index(name))
        has_rates = self._ranked[name].gain is not None
        self._title.setText(name if has_rates else result.model.by_name[name].family.title)
        self._counting.cancel()
        if not has_rates and self.segments.current is self.rates:
            self.segments.go_to(self.likelihoods)
            return
        if self.segments.current is self.likelihoods:
            self.likelihoods.show_column(result, name, self.positive.currentIndex())
        if not has_rates or name == self._leading.column:
            self._show_rates(result, self._leading)
        else:
            self._counting.start(
                lambda _: model_rates(result, name), partial(self._show_rates, result)
            )

    def _show_rates(self, result: Trained, rates: Rates) -> None:
        self._rates = rates
        self.rates.show_importance(result.model, rates.column, self._ranked[rates.column])
        self._tell()

    def _tell(self) -> None:
        if self._shown is None or self._leading is None or self._rates is None:
            return
        model, index = self._shown.model, self.positive.currentIndex()
        leading, chosen = (
            RateWording(each, model.recipe.target, model.classes, index)
            for each in (self._leading, self._rates)
        )
        self.verdict.say(leading.finding)
        self._context.setText(f"{leading.comparison} {columns.leader_note(self._ranked)}")
        self.rates.bars.show_rates(chosen)

    def _follow(self) -> None:
        self._tell()
        if self._shown and not self._shown.model.by_name[self._name].is_naive:
            self._show_chosen()

    def _turn(self) -> None:
        if self.segments.current is self.rates and self._name not in rated(self._ranked):
            self._name = ""
        self._arrange()
        self._show_chosen()

    def _arrange(self) -> None:
        current, is_roomy = self.segments.current, self.width() >= theme.scaled(_ROOMY_WIDTH)
        has_list = current is self.rates or (current is self.likelihoods and is_roomy)
        self._list.setVisible(has_list)
        self._list_head.setVisible(has_list)
        self._class.setVisible(current is not self.training)
        self.training.tools.setVisible(current is self.training)
        self.positive.setMaximumWidth(max(self.width() // 5, theme.scaled(120)))
        needed = self.ranking.maximumHeight() + self._key.heightForWidth(self.width() // 2 - 48)
        self._key.setVisible(bool(self._ranked) and needed < self.height() - theme.scaled(_ABOVE))
        self._title.setVisible(has_list and is_roomy)
        self.column.setVisible(current is self.likelihoods and not is_roomy)
        self.regions.pair.setVisible(current is self.regions and self.regions.across.count() > 1)


def _weighed(result: Trained, progress: Progress) -> tuple[Importances, Rates]:
    ranked = importances(result, progress)
    return ranked, model_rates(result, next(iter(rated(ranked))))
