"""One cell's likelihoods: the formula with its numbers, and the cell on the fitted curves."""

from functools import partial
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel, QWidget

from nbcore.insight.explanation import Explanation
from nbcore.insight.profile import profile
from nbcore.insight.terms import Term
from nbcore.messages import quoted, shortened
from nbgui import theme
from nbgui.plots.columns import draw_profile
from nbgui.widgets.layout import across, caption, chooser, down, panel, scrolling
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
        self.formula = Text(bold=True)
        self.working = Text()
        self.remark = Text(muted=True)
        texts = panel(down(self.words, self.formula, self.working, self.remark, None, spacing=4))
        head = across(caption("Likelihood of", self.chooser), (self.chooser, 1))
        body = (across if wide else down)((self.plot, 3), (scrolling(texts), 3 if wide else 2))
        self.setLayout(down(head, (body, 1)))

    def show_explanation(self, explanation: Explanation) -> None:
        """Keeps to the same column; at first, the one with the strongest evidence."""
        earlier, index = self._explanation, self.chooser.currentIndex()
        terms = explanation.terms
        if earlier is None or [each.name for each in earlier.terms] != [
            each.name for each in terms
        ]:
            index = max(range(len(terms)), key=lambda at: abs(explanation.shift(terms[at])))
        self._explanation = explanation
        self.chooser.blockSignals(True)
        self.chooser.clear()
        self.chooser.addItems([each.heading for each in terms])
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
        model, term = self._explanation.model, self._explanation.terms[self.chooser.currentIndex()]
        rivals = [self._explanation.winner, self._explanation.runner_up]
        only = rivals if len(model.classes) > _DRAWN_CLASSES else []
        order = sorted(range(len(term.working)), key=lambda at: at not in only)
        lines = [f"{shortened(model.classes[at], 30)}:  {term.working[at]}" for at in order]
        more = ["…"] if len(lines) > _WORKED_CLASSES else []
        self.working.setText("\n".join(lines[:_WORKED_CLASSES] + more))
        self.working.setVisible(bool(lines))
        silence = f"{quoted(term.name)} says nothing here, because {term.silence}."
        self.formula.setText(silence if term.silence else term.formula)
        remark = "It is a factor of 1 for every class." if term.silence else term.remark
        if only and not term.words:
            remark += f" The plot has the two leading classes of {len(model.classes)}."
        self.remark.setText(remark)
        self.words.setText(_coloured(self._explanation, term))
        self.words.setVisible(bool(term.words))
        self.plot.setVisible(not term.words)
        shape = None if term.words else profile(model.likelihoods[term.name], mark=term.mark)
        self.plot.draw(partial(draw_profile, term.name, shape, model.classes, only=only))


def _coloured(explanation: Explanation, term: Term) -> str:
    """Each word on the colour of the class that it speaks for; the runner-up's are underlined."""
    if not term.words:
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

    for word in term.words[:_WORDS_SHOWN]:
        shift, text = explanation.shift(word), term.value[word.start : word.end]
        unknown = f'<i style="color: {colors.muted}">{escape(text)}</i>'
        pieces += [escape(term.value[at : word.start]), marked(text, shift) if shift else unknown]
        at = word.end
    pieces.append(" …" if len(term.words) > _WORDS_SHOWN else escape(term.value[at:][:200]))
    classes = explanation.model.classes
    key = (
        f"{marked(f'for {classes[explanation.winner]}', 1.5)} · "
        f"{marked(f'for {classes[explanation.runner_up]}', -1.5)} · "
        f'<i style="color: {colors.muted}">says nothing</i> · deeper is stronger'
    )
    return f'<p style="font-size: large">{"".join(pieces)}</p><p>{key}</p>'
