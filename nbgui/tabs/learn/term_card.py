"""A term's meaning, on a card beside the word that was clicked."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from nbgui.tabs.learn.course import glossary
from nbgui.tabs.learn.prose import Formulas, Prose
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import SnugArea, across, down, panel
from nbgui.widgets.popover import Popover
from nbgui.widgets.text import Text, rescale
from nblearn.values import Values

_WIDTH = 380


class TermCard(Popover):
    """It lasts for one showing. A term inside it takes the place of the first."""

    def __init__(self, anchor: QWidget, word: QRect, read_on: Callable[[str], object]) -> None:
        """`word` is a part of the anchor, and `read_on` opens the glossary at a key."""
        self.name, self.meaning, self.formula = Text(size="heading"), Prose(), Formulas()
        self.glossary_button = button("Open in the glossary", self._leave, look="link")
        words = panel(down(self.name, self.meaning, self.formula))
        content = panel(down(SnugArea(words), across(self.glossary_button, None)))
        super().__init__(anchor, "What this term means", content, _WIDTH)
        self.key, self._word, self._read_on, self._words = "", word, read_on, words
        self.meaning.linkActivated.connect(self.explain)

    def explain(self, key: str) -> None:
        self.key, term = key, glossary()[key]
        self.name.setText(term.name)
        self.meaning.show_text(term.meaning, Values())
        self.formula.show_formulas([term.formula] if term.formula else [], Values())
        self.glossary_button.setAccessibleDescription(self.meaning.accessibleName())
        self.open()
        if isinstance(self.anchor, Prose):
            rescale(self._words, self.anchor.font())
        self.glossary_button.setFocus()

    def anchor_box(self) -> QRect:
        return self._word.translated(self.anchor.mapTo(self.anchor.window(), QPoint()))

    def hideEvent(self, event: QHideEvent) -> None:
        self.deleteLater()

    def _leave(self) -> None:
        self.hide()
        self._read_on(self.key)
