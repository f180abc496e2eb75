"""A text as a bag of words (multinomial): P(text | class) = ∏ P(word | class), in any order."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.base import Kind, Labelled, Stored
from nbcore.likelihoods.counts import CountsLearner, SmoothedCounts, sum_by_row
from nbcore.likelihoods.tokens import Bags
from nbcore.messages import Notice, Refusal, quoted
from nbcore.tables.column import Column


class Words:
    kind: Kind = "text"

    def __init__(self, vocabulary: Sequence[str], counts: Floats, smoothing: float) -> None:
        self.vocabulary = vocabulary
        self.table = SmoothedCounts(counts, smoothing)
        self.borrowed: Mask = self.table.borrowed
        self.says_nothing = self.table.says_nothing
        # The code after the vocabulary's last stands for every unknown word.
        self.logs = np.pad(self.table.logs, ((0, 0), (0, 1)))
        self.seen = np.append(self.table.seen, False)

    @classmethod
    def learner(cls, column: Column, labelled: Labelled) -> CountsLearner[Bags]:
        codes: dict[str, int] = {}
        bags = _bags(column, lambda word: codes.setdefault(word, len(codes)))[labelled.rows]
        if len(codes) * labelled.class_count > limits.COUNTS:
            raise Refusal(
                f"{quoted(column.name)} has {len(codes):,} different words, and words × classes "
                f"may be at most {limits.COUNTS:,}. Leave the column out, or use fewer rows."
            )
        vocabulary = list(codes)
        return CountsLearner(
            bags,
            labelled,
            len(vocabulary),
            Bags.entries,
            lambda counts: cls(vocabulary, counts, labelled.smoothing),
        )

    @classmethod
    def from_json(cls, stored: Stored) -> "Words":
        vocabulary = stored.texts("words")
        return cls(vocabulary, stored.counts("counts", len(vocabulary)), stored.smoothing)

    def to_json(self) -> dict[str, Any]:
        return self.table.seen_json("words", self.vocabulary)

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {word: code for code, word in enumerate(self.vocabulary)}

    def code(self, word: str) -> int:
        return self._codes.get(word, len(self.vocabulary))

    def encode(self, column: Column) -> tuple[Bags, list[Notice]]:
        return _bags(column, self.code), []

    def score(self, data: Bags) -> Floats:
        entries = data.entries()
        return sum_by_row(entries.rows, self.logs[:, entries.codes] * entries.times, len(data))

    def unseen(self, data: Bags) -> Mask:
        entries = data.entries()
        known = np.bincount(entries.rows, self.seen[entries.codes], len(data))
        unseen: Mask = (known == 0) & (np.diff(data.starts) > 0)
        return unseen

    def parameters(self) -> Mapping[str, Floats]:
        counts = self.table.counts
        return {
            "words in all": counts.sum(axis=1),
            "different words": np.count_nonzero(counts, axis=1).astype(float),
        }

    def telling(self, owner: int, most: int) -> tuple[Ints, Floats]:
        """The words that speak most for a class, and how many times likelier each is there.

        They are ranked by √p · ln(p / q), so that a word must be common as well as one-sided.
        """
        counts = self.table.counts[:, self.table.seen]
        # Always smoothed, or a word that the other classes lack would have an infinite ratio.
        pair = np.array([counts[owner], counts.sum(axis=0) - counts[owner]])
        own, others = SmoothedCounts(pair, self.table.smoothing or 1.0).logs
        weight = np.sqrt(np.exp(own)) * (own - others) * (counts[owner] > 0)
        best = np.argsort(-weight, kind="stable")[:most]
        best = best[weight[best] > 0]
        return np.flatnonzero(self.table.seen)[best], np.exp(own - others)[best]


def _bags(column: Column, code_of: Callable[[str], int]) -> Bags:
    labels = column.labels()
    # Each different text is split once; the empty one at the end is where code -1 points.
    return Bags.of([*labels.texts, ""], code_of)[labels.codes]
