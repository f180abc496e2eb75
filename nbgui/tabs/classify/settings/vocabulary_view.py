"""A column's words with their counts: to search, and to pick those to ignore."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from nbcore.arrays import Ints
from nbcore.formatting import count_text
from nbcore.insight.looking import Counting
from nbcore.insight.vocabulary import Standing, Vocabulary
from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.messages import counted
from nbcore.progress import Progress
from nbcore.tables.column import Column
from nbcore.wording import vocabulary as wording
from nbgui import theme
from nbgui.session.session import Session
from nbgui.store import Store
from nbgui.tabs.classify.data.looks import counting_of
from nbgui.tasks import Job
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.find_field import find_field
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.icons import Ink
from nbgui.widgets.layout import across, down, keep_room, stack
from nbgui.widgets.pages import Segments
from nbgui.widgets.text import Line, Text

_FILTERS = {"All": None, "In use": True, "Left out": False}
_LINKS = {Standing.USED: "Ignore", Standing.RARE: "Ignore", Standing.PICKED: "Use again"}
_HEIGHT = 460


class VocabularyView(QWidget):
    """It counts only while it is in sight. A click on a word leaves every line where it is."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._counting, self._finding = Job(self, "views"), Job(self, "views")
        # What is counted; the last count of that; and the one that the grid shows.
        self._source: tuple[Column, Counting] | None = None
        self._counted: Vocabulary | None = None
        self._listed: Vocabulary | None = None
        self._standings: Ints = np.empty(0, np.intp)
        self.column = chooser("Column", "The options hold for every column of words.", letters=12)
        self.column.activated.connect(self._follow_form)
        self.search = find_field("Find a word")
        self.search.textChanged.connect(self._list)
        self.filter = Segments("Which words to list", *_FILTERS)
        self.filter.currentChanged.connect(self._list)
        self.grid = Grid("Vocabulary", by_rows=True, fills=True)
        self.grid.link_followed.connect(self._toggle)
        self._hint = Text(muted=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._faces = stack(self._hint, self.grid)
        self.summary = Line("", "caption", muted=True)
        self.restore = button("", self._restore, "Stop ignoring the words you picked", look="link")
        keep_room(self.restore)
        head = across(self.column, (self.search, 1), self.filter)
        self.setLayout(down(head, (self._faces, 1), across((self.summary, 1), self.restore)))
        store.watch_session(_basis, self._follow_form)
        store.watch_analysis(lambda now: now.form.words.ignored, self._show_standings)

    def look_at(self, column: str) -> None:
        self.column.setCurrentText(column)
        self._follow_form()

    def sizeHint(self) -> QSize:
        return QSize(1, theme.scaled(_HEIGHT))

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_form()

    def hideEvent(self, event: QHideEvent) -> None:
        self._counting.cancel()
        self._finding.cancel()

    @property
    def _is_used(self) -> bool | None:
        return list(_FILTERS.values())[self.filter.currentIndex()]

    def _follow_form(self, *_: object) -> None:
        now, source = self._store.session.analysis, None
        if now and (names := now.form.word_columns):
            name = self.column.currentText()
            set_items(self.column, names, names.index(name) if name in names else 0)
            self.column.setVisible(len(names) > 1)
            source = now.table.column(self.column.currentText()), counting_of(now)
        self._counting.cancel()
        if source != self._source:
            self._source, self._counted = source, None
            self._say("")
        self._list()

    def _list(self, *_: object) -> None:
        if not (self._source and self.isVisible()) or self._counting.running:
            return
        options, vocabulary = self._store.form.words, self._counted
        if vocabulary and vocabulary.serves(options):
            find = partial(vocabulary.found, self.search.text(), options, self._is_used)
            self._finding.start(lambda _: find(), partial(self._show, vocabulary))
            return
        self._say("Counting the words…")
        work = partial(_count, *self._source, options)
        self._counting.start(work, self._take, lambda refusal: self._say(refusal.message))

    def _take(self, vocabulary: Vocabulary) -> None:
        self._counted = vocabulary
        self._list()

    def _say(self, hint: str) -> None:
        """In place of the list."""
        self._finding.cancel()
        self._listed = None
        self.grid.show_columns([], 0)
        self.summary.setText("")
        self._hint.setText(hint)
        self._faces.setCurrentWidget(self._hint)

    def _show(self, vocabulary: Vocabulary, codes: Ints) -> None:
        self._listed = vocabulary
        self._show_standings()
        self.grid.show_columns(self._columns(vocabulary), codes)
        self._hint.setText(wording.none_found(self.search.text().strip(), self._is_used))
        self._faces.setCurrentWidget(self.grid if len(codes) else self._hint)

    def _show_standings(self, *_: object) -> None:
        options = self._store.form.words
        self.restore.setText(f"Use {counted(len(options.ignored), 'word')} again")
        self.restore.setVisible(bool(options.ignored))
        if vocabulary := self._listed:
            self._standings = vocabulary.standings(options)
            self.summary.setText(wording.summary(vocabulary, options, self._standings))
            self.grid.viewport().update()

    def _standing(self, code: int) -> Standing:
        return Standing(self._standings[code])

    def _columns(self, vocabulary: Vocabulary) -> list[GridColumn]:
        def ink(code: int) -> Ink:
            return "muted" if self._standing(code) else "text"

        assert self._source
        counts, classes = vocabulary.counts, self._source[1].classes
        leading = _leading(vocabulary, classes, ink) if classes else []
        return [
            GridColumn(
                "Word", vocabulary.words.__getitem__, keys=vocabulary.alphabetical_ranks, ink=ink
            ),
            GridColumn(
                "Count",
                lambda code: count_text(counts[code]),
                wording.count_meaning(vocabulary.options),
                is_number=True,
                keys=lambda: counts,
                ink=ink,
                longest=count_text(counts.max(initial=0)),
                largest_first=True,
            ),
            *leading,
            GridColumn(
                "Left out",
                lambda code: wording.REASONS[self._standing(code)],
                "Why the model does without a word.",
                ink=ink,
                longest=max(wording.REASONS.values(), key=len),
                cell_tip=lambda code: wording.EXPLAINED[self._standing(code)],
            ),
            GridColumn(
                "",
                lambda code: _LINKS.get(self._standing(code), ""),
                longest=_LINKS[Standing.PICKED],
                is_link=True,
            ),
        ]

    def _toggle(self, code: int) -> None:
        if self._listed and (standing := self._standing(code)) in _LINKS:
            words, word = self._store.form.words, self._listed.words[code]
            self._store.fill_in(words=words.with_ignored([word], standing != Standing.PICKED))

    def _restore(self) -> None:
        self.search.setFocus()  # The link is about to go, and would pass the focus out of the card.
        self._store.fill_in(words=replace(self._store.form.words, ignored=()))
        self._list()


def _basis(session: Session) -> object:
    """All that makes the list anew when it changes."""
    if (now := session.analysis) is None:
        return None
    form, words = now.form, replace(now.form.words, ignored=())
    return now.table, form.word_columns, form.target, form.forced, form.weights_column, words


def _count(
    column: Column, counting: Counting, options: WordOptions, progress: Progress
) -> Vocabulary:
    return Vocabulary.of(column, counting.rows, options, progress)


def _leading(
    vocabulary: Vocabulary, classes: tuple[str, ...], ink: Callable[[int], Ink]
) -> list[GridColumn]:
    leaders, leads = vocabulary.leaders, vocabulary.leads
    return [
        GridColumn(
            "Speaks for",
            lambda code: classes[leaders[code]] if leads[code] else "",
            "The class in whose texts the word is most frequent.",
            keys=lambda: leaders,
            swatch=lambda code: int(leaders[code]) if leads[code] else None,
            ink=ink,
        ),
        GridColumn(
            "As often",
            lambda code: wording.lead_text(leads[code]),
            "How many times as often it comes there as in the other classes' texts.",
            is_number=True,
            keys=lambda: leads,
            ink=ink,
            largest_first=True,
        ),
    ]
