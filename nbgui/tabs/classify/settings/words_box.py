"""The options for columns of words, over the vocabulary that they act on."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QWidget

from nbcore.likelihoods.domains.word_options import MOST_LEAST_COUNT
from nbcore.messages import quoted
from nbcore.options import changed
from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.tabs.classify.settings.options_box import describe, show_value
from nbgui.tabs.classify.settings.vocabulary_view import VocabularyView
from nbgui.widgets import status
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, caption, down, panel, rule
from nbgui.widgets.popover import Popover
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import tooltip

_WIDTH = 600
_SWITCHES = {
    "pairs": (
        "Count pairs of words too",
        "Each two neighbouring words are evidence as well, so “not good” differs from “good”.",
    ),
    "presence": (
        "Count a word once in a text",
        "Only its presence counts, so “free free free” says no more than “free”.",
    ),
    "ignores_common": (
        "Ignore common English words",
        "Such as “the”, “of”, “is” and “you”. Denials such as “not” are kept.",
    ),
}


class WordsLink(QWidget):
    """It shows while a column is modelled as words. Its card is built when it is first opened."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.box: WordsBox | None = None
        tip = "Pairs of words, a least count, and words to ignore"
        self.button = button("", self._build, tip, look="link")
        self._holder = down()
        self._card = Popover(self.button, "Word options", panel(self._holder), _WIDTH, beside=True)
        self.button.clicked.connect(self._start_at_search)
        self.setLayout(across(self.button, None))
        store.watch_analysis(lambda now: (bool(now.form.word_columns), now.form.words), self._show)

    def open(self, column: str) -> None:
        if column not in self._store.form.word_columns:  # A result may be of earlier choices.
            status.tell(self, f"{quoted(column)} is no longer modelled as words.")
            return
        box = self._build()
        self._card.open()
        box.vocabulary.look_at(column)
        self._start_at_search()

    def _start_at_search(self) -> None:
        if self.box and self.box.isVisible():
            self.box.vocabulary.search.setFocus()

    def _build(self) -> "WordsBox":
        if self.box is None:
            self.box = WordsBox(self._store)
            self._holder.addWidget(self.box)
            self.box.show()
        return self.box

    def _show(self, now: Analysis) -> None:
        count = len(changed(now.form.words))
        self.button.setText(f"Word options ({count})" if count else "Word options")
        self.setHidden(not now.form.word_columns)


class WordsBox(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.switches = {option: QCheckBox(text) for option, (text, _) in _SWITCHES.items()}
        for option, box in self.switches.items():
            box.setToolTip(tooltip(_SWITCHES[option][1]))
            box.clicked.connect(partial(self._switch, option))
        self.least = QSpinBox(minimum=1, maximum=MOST_LEAST_COUNT)
        tip = "A word that the training rows count fewer times is left out. 1 keeps them all."
        describe(self.least, "Least count of a word", tip)
        self.least.valueChanged.connect(lambda count: self._change(least_count=count))
        self.vocabulary = VocabularyView(store)
        options = QGridLayout()
        options.setVerticalSpacing(4)
        for column in (0, 1):
            options.setColumnStretch(column, 1)
        for place, box in enumerate(self.switches.values()):
            options.addWidget(box, *divmod(place, 2))
        options.addLayout(
            across(caption("Least count of a word", self.least), self.least, None), 1, 1
        )
        about = TermLink("About words", "words", "caption", muted=True)
        head = across(caption("Word options", size="heading"), None, about)
        self.setLayout(down(head, options, rule(), (self.vocabulary, 1)))
        store.watch_analysis(lambda now: now.form.words, self._show)

    def _switch(self, option: str, *_: object) -> None:
        self._change(**{option: self.switches[option].isChecked()})

    def _change(self, **options: Any) -> None:
        self._store.fill_in(words=replace(self._store.form.words, **options))

    def _show(self, now: Analysis) -> None:
        for option, box in self.switches.items():
            box.setChecked(getattr(now.form.words, option))
        show_value(self.least, now.form.words.least_count)
