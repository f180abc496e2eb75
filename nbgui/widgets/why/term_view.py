"""One cell's likelihoods: the formula with its numbers, and the cell on the fitted curves."""

from functools import partial
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel, QWidget

from nbcore.insight.evidence import Evidence
from nbcore.insight.explanation import Explanation
from nbcore.messages import shortened
from nbcore.wording.explanation import formula
from nbgui import theme
from nbgui.plots.columns import draw_profile
from nbgui.widgets.chooser import chooser
from nbgui.widgets.layout import across, caption, down, panel, scrolling
from nbgui.widgets.plot import Plot
from nbgui.widgets.text import Text

_WORKED_CLASSES = 20
# With more classes than this, only the winner and the runner-up are drawn.
_DRAWN_CLASSES = 5
_WORDS_SHOWN = 600
# A word that moves the log-odds this far gets the full colour.
_STRONG_SHIFT = 3.0


class TermView(QWidget):
    """A `wide` one has the words beside the plot, and not under it."""

    def __init__(self, *, wide: bool) -> None:
        super().__init__()
        self._explanation: Explanation | None = None
        self.chooser = chooser("Column to look at")
        self.chooser.currentIndexChanged.connect(self._show_term)
        self.plot = Plot("fitted curves")
        self.words = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.words.setAccessibleName("The text, each word coloured by its evidence")
        self.words.setMinimumWidth(1)
        self.formula = Text(strong=True)
        self.working = Text()
        self.remark = Text(muted=True)
        texts = panel(down(self.words, self.formula, self.working, self.remark, None, spacing=4))
        head = across(caption("Likelihood of", self.chooser), (self.chooser, 1))
        body = (across if wide else down)((self.plot, 3), (scrolling(texts), 3 if wide else 2))
        self.setLayout(down(head, (body, 1)))

    def show_explanation(self, explanation: Explanation) -> None:
        """Keeps to the same column; at first, the one with the strongest evidence."""
        earlier, index = self._explanation, self.chooser.currentIndex()
        cells = explanation.evidence
        if earlier is None or list(earlier.model.columns) != list(explanation.model.columns):
            index = max(range(len(cells)), key=lambda at: abs(explanation.shift(cells[at])))
        self._explanation = explanation
        self.chooser.blockSignals(True)
        self.chooser.clear()
        self.chooser.addItems([each.heading for each in cells])
        self.chooser.setCurrentIndex(index)
        self.chooser.blockSignals(False)
        self._show_term()

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self._show_term()
        super().changeEvent(event)

    def _show_term(self) -> None:
        if self._explanation is None:
            return
        model, cell = (
            self._explanation.model,
            self._explanation.evidence[self.chooser.currentIndex()],
        )
        rivals, found = [self._explanation.winner, self._explanation.runner_up], formula(cell)
        only = rivals if len(model.classes) > _DRAWN_CLASSES else []
        order = sorted(range(len(found.worked)), key=lambda at: at not in only)
        lines = [f"{shortened(model.classes[at], 30)}:  {found.worked[at]}" for at in order]
        more = ["…"] if len(lines) > _WORKED_CLASSES else []
        self.working.setText("\n".join(lines[:_WORKED_CLASSES] + more))
        self.working.setVisible(bool(lines))
        self.formula.setText(found.general)
        leading = f" The plot has the two leading classes of {len(model.classes)}."
        self.remark.setText(found.remark + leading if only and not cell.words else found.remark)
        self.words.setText(_coloured(self._explanation, cell))
        self.words.setVisible(bool(cell.words))
        self.plot.setVisible(not cell.words)
        shape = None if cell.words else cell.term.plot(mark=found.mark)
        self.plot.draw(partial(draw_profile, cell.term.name, shape, model.classes, only=only))


def _coloured(explanation: Explanation, cell: Evidence) -> str:
    """Each word on the colour of the class that it speaks for; the runner-up's are underlined."""
    if not cell.words:
        return ""
    colors, pieces, at = theme.scheme(), [], 0

    def marked(text: str, shift: float) -> str:
        color = QColor(
            colors.class_color(explanation.winner if shift > 0 else explanation.runner_up)
        )
        color.setAlphaF(0.12 + 0.5 * min(abs(shift) / _STRONG_SHIFT, 1))
        style = f"background-color: {color.name(QColor.NameFormat.HexArgb)};"
        style += "text-decoration: underline" if shift < 0 else ""
        return f'<span style="{style}">{escape(text)}</span>'

    for word in cell.words[:_WORDS_SHOWN]:
        shift, text = explanation.shift(word), cell.value[word.start : word.end]
        unknown = f'<i style="color: {colors.muted}">{escape(text)}</i>'
        pieces += [escape(cell.value[at : word.start]), marked(text, shift) if shift else unknown]
        at = word.end
    pieces.append(" …" if len(cell.words) > _WORDS_SHOWN else escape(cell.value[at:][:200]))
    classes = explanation.model.classes
    key = (
        f"{marked(f'for {classes[explanation.winner]}', 1.5)} · "
        f"{marked(f'for {classes[explanation.runner_up]}', -1.5)} · "
        f'<i style="color: {colors.muted}">says nothing</i> · deeper is stronger'
    )
    return f'<p style="font-size: large">{"".join(pieces)}</p><p>{key}</p>'
