"""The terms on the left, and on the right one term's meaning and the way to its lesson."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from nbcore.messages import quoted
from nbgui.tabs.learn.course import bundled_lessons, glossary
from nbgui.tabs.learn.prose import Formulas, Prose
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, down, panel, scrolling
from nbgui.widgets.text import Text
from nblearn.markup import as_plain
from nblearn.values import Values


class GlossaryPage(QWidget):
    """`lesson_chosen` gives a lesson's key and a step's title; `left` asks for the page before."""

    lesson_chosen = Signal(str, str)
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[str] = []
        self.key = ""
        self.search = QLineEdit()
        self.search.setPlaceholderText("Search the glossary")
        self.search.setAccessibleName("Search the glossary")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._list_terms)
        self.terms = QListWidget()
        self.terms.setAccessibleName("Terms")
        self.terms.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.terms.currentRowChanged.connect(self._show_row)
        self.meaning, self.formula, self.where = Prose(), Formulas(), Text(muted=True)
        self.meaning.linkActivated.connect(self.show_term)
        self.back_button = button("‹ &Back", self.left.emit, "Go back to the page before")
        self.lesson_button = button("Go &to the lesson ›", look="primary")
        self.lesson_button.clicked.connect(self._go_to_lesson)
        buttons = across(self.back_button, self.lesson_button, None)
        entry = down(self.meaning, self.formula, self.where, buttons, None, margin=8, spacing=14)
        self.setLayout(across((down(self.search, self.terms), 3), (scrolling(panel(entry)), 7)))
        self._list_terms("")

    def show_term(self, key: str) -> None:
        """A key that is no term's is searched for."""
        self.search.setText("" if key in glossary() else key)
        if key in self._keys:
            self.terms.setCurrentRow(self._keys.index(key))
        self.terms.setFocus()

    def _list_terms(self, wanted: str) -> None:
        """Those that have it in their name come before those that only mention it."""
        wanted, terms = wanted.strip().casefold(), glossary()
        named = [key for key, term in terms.items() if wanted in term.name.casefold()]
        mentioned = [
            key
            for key, term in terms.items()
            if wanted in as_plain(term.meaning, Values()).casefold()
        ]
        self.terms.clear()
        self._keys = list(dict.fromkeys(named + mentioned))
        self.terms.addItems([terms[key].name for key in self._keys])
        self.terms.setCurrentRow(0)
        self._show_row(self.terms.currentRow())

    def _show_row(self, row: int) -> None:
        self.key = self._keys[row] if row >= 0 else ""
        self.lesson_button.setVisible(bool(self.key))
        if not self.key:
            self.meaning.show_text("Try a shorter word.", Values(), "No term matches")
            self.formula.hide()
            self.where.clear()
            return
        term = glossary()[self.key]
        self.meaning.show_text(term.meaning, Values(), term.name)
        self.formula.show_formulas([term.formula] if term.formula else [], Values())
        self.where.setText(f"See it at work in {quoted(bundled_lessons()[term.lesson].title)}.")

    def _go_to_lesson(self) -> None:
        term = glossary()[self.key]
        self.lesson_chosen.emit(
            term.lesson, term.step or bundled_lessons()[term.lesson].steps[0].title
        )
