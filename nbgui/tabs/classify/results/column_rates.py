"""One column's rates, over the figures that say how much it matters."""

from PySide6.QtWidgets import QWidget

from nbcore.insight.importance import Importance
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.wording import columns
from nbgui.widgets.layout import across, caption, clear, down, panel, rule, scrolling
from nbgui.widgets.rate_bars import RateBars
from nbgui.widgets.text import Text, tooltip


class ColumnRates(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars, self.note = RateBars(), Text(muted=True)
        self._figures = across(spacing=16)
        facts = down(rule(), 4, self._figures, self.note)
        facts.setContentsMargins(4, 0, 4, 0)
        self._area = scrolling(panel(down(self.bars, facts, None, spacing=4)))
        self.setLayout(down(self._area))

    def show_importance(self, model: NaiveBayes, name: str, importance: Importance) -> None:
        self.note.setText(columns.importance_note(model, name, importance))
        self._area.verticalScrollBar().setValue(0)
        clear(self._figures)
        (row,) = columns.ranking(model, {name: importance})
        meanings = columns.ranking_headings(model).items()
        for (title, meaning), text in list(zip(meanings, row, strict=True))[2:]:
            words = caption(title, size="caption", muted=True)
            figure = panel(down(words, caption(text, size="figure"), spacing=0))
            figure.setToolTip(tooltip(meaning))
            self._figures.addWidget(figure)
        self._figures.addStretch(1)
