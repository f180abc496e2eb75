"""One cell's likelihoods: the cell on the fitted curves, and the formula with its numbers."""

from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtWidgets import QLabel, QWidget

from nbcore.insight.explanation import Explanation
from nbcore.likelihoods.base import Formula
from nbcore.likelihoods.profiles import FactorTable
from nbcore.likelihoods.term import Term
from nbcore.messages import shortened
from nbcore.wording.explanation import discount, formula, share_remark
from nbgui import theme
from nbgui.plots.columns import draw_profile
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, caption, down, panel, scrolling, stack
from nbgui.widgets.plot import Plot
from nbgui.widgets.text import Text
from nbgui.widgets.why.words import coloured

_WORKED_CLASSES = 20
# With more classes than this, only the winner and the runner-up are drawn.
_DRAWN_CLASSES = 5
_PICTURE_HEIGHT = 208


class TermView(QWidget):
    """The choice of column, and its picture. Its `arithmetic` is for the owner to place."""

    def __init__(self) -> None:
        super().__init__()
        self._explanation: Explanation | None = None
        self._drawn: Term | None = None
        self.chooser = chooser("Column to look at")
        self.chooser.currentIndexChanged.connect(self._show_term)
        self.plot = Plot("fitted curves", floats=False)
        self.words = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.words.setAccessibleName("The text, each word coloured by its evidence")
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.words.setMinimumWidth(1)
        self._pictures = stack(self.plot, scrolling(self.words))
        self.discount = Text(size="caption")
        room = panel(down(self.discount, (self._pictures, 1), spacing=4))
        room.setFixedHeight(theme.scaled(_PICTURE_HEIGHT))
        self.arithmetic = Arithmetic()
        title = caption("Likelihoods of", self.chooser, "heading")
        head = across(title, (self.chooser, 100), None, self.plot.keeping.button)
        self.setLayout(down(head, room, None))

    def show_explanation(self, explanation: Explanation) -> None:
        """Keeps to the same column; at first, the one with the strongest evidence."""
        earlier, index = self._explanation, self.chooser.currentIndex()
        self._explanation, names = explanation, list(explanation.model.by_name)
        # The models of a test's splits may have different terms.
        looked_at = earlier.evidence[index].term.name if earlier else None
        if earlier and looked_at in names and earlier.model.inputs == explanation.model.inputs:
            index = names.index(looked_at)
        else:
            index = explanation.moves[0].term if explanation.moves else 0
        with QSignalBlocker(self.chooser):
            set_items(self.chooser, names, index)
        widest = max(map(self.fontMetrics().horizontalAdvance, names))
        self.chooser.setMaximumWidth(max(widest + 48, self.chooser.sizeHint().width()))
        self._show_term()

    def look_at(self, column: str) -> None:
        cells = self._explanation.evidence if self._explanation else []
        if places := [at for at, each in enumerate(cells) if column in each.term.columns]:
            self.chooser.setCurrentIndex(places[0])

    def blank(self) -> None:
        """Takes the plot away, so that it is never seen beside another row's figures."""
        self.plot.say("")
        self._drawn = None

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self._show_term()
        super().changeEvent(event)

    def _show_term(self) -> None:
        if (explanation := self._explanation) is None:
            return
        classes, cell = explanation.model.classes, explanation.evidence[self.chooser.currentIndex()]
        rivals, found = [explanation.winner, explanation.runner_up], formula(cell)
        only = rivals if len(classes) > _DRAWN_CLASSES else []
        leading = f" The plot has the two leading classes of {len(classes)}."
        shape = None if cell.words else cell.term.plot(mark=found.mark)
        aside = leading if only and not (cell.words or isinstance(shape, FactorTable)) else ""
        aside = f"{aside} {share_remark(explanation, cell)}".rstrip()
        self.discount.setText(discount(explanation, cell))
        self.discount.setVisible(bool(self.discount.text()))
        self.arithmetic.show_formula(cell.heading, found, classes, only, aside)
        self._pictures.setCurrentIndex(int(bool(cell.words)))
        self.plot.keeping.button.setHidden(bool(cell.words))
        self.words.setText(coloured(explanation, cell) if cell.words else "")
        if not cell.words:
            drawing = partial(
                draw_profile, cell.term.name, shape, classes, only=only, focus=explanation.winner
            )
            self.plot.draw(drawing, follows=self._drawn is cell.term)
        self._drawn = None if cell.words else cell.term


class Arithmetic(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.general = Text(size="heading"), Text(strong=True)
        self.title.setMinimumHeight(theme.scaled(30))
        self.worked, self.remark = Text(), Text(muted=True)
        self.setLayout(down(self.title, self.general, self.worked, self.remark, None))

    def show_formula(
        self, cell: str, found: Formula, classes: tuple[str, ...], first: list[int], aside: str
    ) -> None:
        """The classes in `first` lead the list."""
        order = sorted(range(len(found.worked)), key=lambda at: at not in first)
        lines = [f"{shortened(classes[at], 30)}:  {found.worked[at]}" for at in order]
        more = ["…"] if len(lines) > _WORKED_CLASSES else []
        self.title.setText(f"The arithmetic for {cell}")
        self.general.setText(found.general)
        self.worked.setText("\n".join(lines[:_WORKED_CLASSES] + more))
        self.worked.setVisible(bool(lines))
        self.remark.setText(found.remark + aside)
