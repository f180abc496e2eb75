"""Sentences, encoded as bags of words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.domains.bags import Bags
from nbcore.likelihoods.domains.base import ColumnDomain, Entries
from nbcore.likelihoods.domains.tokens import NEWEST, SPLITTINGS, Splitting
from nbcore.likelihoods.domains.word_options import Token, WordOptions
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Notice
from nbcore.tables.column import Column


@dataclass(frozen=True, eq=False)
class TextDomain(ColumnDomain):
    """`texts` is the vocabulary. The code after its last stands for every unknown word."""

    options: WordOptions = WordOptions()  # noqa: RUF009 (it is frozen)
    splitting: Splitting = SPLITTINGS[NEWEST]

    column_types = ("text", "date")
    usual_prompt = "type a text"
    is_text = True

    @classmethod
    def learn(
        cls, column: Column, rows: TrainingRows, title: str, keep_case: bool, words: WordOptions
    ) -> tuple[Self, Bags]:
        codes: dict[str, int] = {}
        bags = cls(options=words)._bags(column, lambda word: codes.setdefault(word, len(codes)))
        # Sorted, as in a model file, so that a reloaded model adds its terms in the same order.
        vocabulary = sorted(codes)
        places = np.argsort([codes[word] for word in vocabulary])
        return cls(vocabulary, options=words), Bags(bags.starts, places[bags.codes], bags.times)

    def encode(self, *columns: Column) -> Bags:
        return self._bags(columns[0], self.code)

    def in_full(self, column: Column, data: Bags) -> Bags:
        if not self.options.changes_texts:
            return data
        codes: dict[str, int] = {}
        return TextDomain()._bags(column, lambda word: codes.setdefault(word, len(codes)))

    def in_own_unit(
        self, column: Column, spreads: tuple[Floats, Floats] | None
    ) -> tuple[Column, list[Notice]]:
        return column, []

    @property
    def why_unseen(self) -> str:
        words = "the words that are not ignored" if self.options.unwanted else "its words"
        if self.options.least_count > 1:
            return f"training saw {words} too seldom, or never"
        return f"training never saw {words}"

    def entries(self, data: Bags) -> Entries:
        return data.entries()

    def words(self, text: str) -> tuple[list[Token], Bags]:
        tokens = self.options.tokens(text, self.splitting)
        codes = np.array([self.code(token.word) for token in tokens], np.intp)
        return tokens, Bags(np.arange(len(codes) + 1), codes, np.ones(len(codes)))

    def code(self, word: str) -> int:
        return self._codes.get(word, len(self.texts))

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {word: code for code, word in enumerate(self.texts)}

    def _bags(self, column: Column, code_of: Callable[[str], int]) -> Bags:
        labels = column.labels()
        # Each different text is split once; the empty one at the end is where code -1 points.
        texts = map(self.options.counted, map(self.splitting.words, [*labels.texts, ""]))
        return Bags.of(map(code_of, words) for words in texts)[labels.codes]
