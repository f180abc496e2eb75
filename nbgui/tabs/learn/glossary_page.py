"""The terms on the left, and on the right one term's meaning and the way to its lesson."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QListWidget, QWidget

from nbgui import theme
from nbgui.tabs.learn.course import bundled_outlines, glossary
from nbgui.tabs.learn.lesson_tile import LessonTile
from nbgui.tabs.learn.prose import Formulas, Prose, reading_font
from nbgui.tabs.learn.record import Record
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.find_field import find_field
from nbgui.widgets.layout import across, caption, down, page, panel, rule, scrolling, surface
from nbgui.widgets.place import SIDE_WIDTH
from nbgui.widgets.text import rescale
from nblearn.markup import as_plain
from nblearn.values import Values


class GlossaryPage(QWidget):
    """`lesson_chosen` gives a lesson's key and a step's title; `left` asks for the page before."""

    lesson_chosen = Signal(str, str)
    left = Signal()

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record
        self._keys: list[str] = []
        self.key = ""
        self.search = find_field("Search the glossary")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._list_terms)
        self.terms = QListWidget()
        self.terms.setAccessibleName("Terms")
        self.terms.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.terms.currentRowChanged.connect(self._show_row)
        self.meaning, self.formula, self.related = Prose(), Formulas(), Prose()
        for prose in (self.meaning, self.related):
            prose.linkActivated.connect(self.show_term)
        self.tile = LessonTile()
        self.tile.setFixedWidth(self.tile.least_width)
        self.tile.clicked.connect(self._go_to_lesson)
        self.back_button = button(
            "&Back", self.left.emit, "Go back to the page before", icon="chevron-left"
        )
        self.lesson_button = button("Go &to the lesson", self._go_to_lesson, look="primary")
        taught = down(caption("See it at work", strong=True), self.tile, None)
        related = down(caption("Also in that lesson", strong=True), self.related, None)
        self._more = panel(down(rule(), across(taught, (related, 1), spacing=32), spacing=16))
        self._words = panel(down(self.meaning, self.formula, spacing=12))
        buttons = across(self.back_button, self.lesson_button, None)
        entry = page(self._words, buttons, self._more, None)
        side = surface("side", down(self.search, self.terms, margin=16))
        side.setFixedWidth(theme.scaled(SIDE_WIDTH))
        self.setLayout(across(side, rule(upright=True), (scrolling(panel(entry)), 1), spacing=0))
        self._list_terms("")

    def set_text_size(self, body: QFont) -> None:
        rescale(self._words, reading_font(body))
        for each in (self.terms, self.related):
            rescale(each, body)

    def show_progress(self) -> None:
        if self.key:
            key = glossary()[self.key].lesson
            outline = bundled_outlines()[key]
            self.tile.show_lesson(key, outline, self._record.done(key, outline))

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
        allow(self.lesson_button, self.key, "No term is chosen.")
        self._more.setVisible(bool(self.key))
        if not self.key:
            self.meaning.show_text("Try a shorter word.", Values(), "No term matches")
            self.formula.hide()
            return
        term = glossary()[self.key]
        self.meaning.show_text(term.meaning, Values(), term.name)
        self.formula.show_formulas([term.formula] if term.formula else [], Values())
        fellows = (each for each in glossary().items() if each[1].lesson == term.lesson)
        links = [f"[[{key}|{each.name}]]" for key, each in fellows if key != self.key]
        self.related.show_text(", ".join(links) or "No other term.", Values())
        self.show_progress()

    def _go_to_lesson(self) -> None:
        term = glossary()[self.key]
        self.lesson_chosen.emit(term.lesson, term.step or bundled_outlines()[term.lesson].steps[0])
