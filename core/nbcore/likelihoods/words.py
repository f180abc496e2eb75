"""A text as a bag of words (multinomial): P(text | class) = ∏ P(word | class), in any order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.base import Kind, Labelled, Stored
from nbcore.likelihoods.counts import count_lone_rows, left_out_scores, log_share
from nbcore.likelihoods.held_out import HeldOut
from nbcore.likelihoods.tokens import Bags
from nbcore.messages import Notice
from nbcore.tables.column import Column


class Words:
    """`counts` has a bag for each class, so memory follows the words that each class has."""

    kind: Kind = "text"

    def __init__(self, vocabulary: Sequence[str], counts: Bags, smoothing: float) -> None:
        self.vocabulary, self._counts, self.smoothing = vocabulary, counts, smoothing
        # The code after the vocabulary's last stands for every unknown word.
        self.overall = np.bincount(counts.codes, counts.times, len(vocabulary) + 1).astype(float)
        self.seen = self.overall > 0
        self._totals = np.bincount(counts.entries().rows, counts.times, len(counts))
        self.borrowed: Mask = self._totals == 0
        self._distinct = int(self.seen.sum())
        self.says_nothing = self._distinct < 2

    @classmethod
    def learner(cls, column: Column, labelled: Labelled) -> "_Learner":
        codes: dict[str, int] = {}
        bags = _bags(column, lambda word: codes.setdefault(word, len(codes)))
        # Sorted, as in a model file, so that a reloaded model adds its terms in the same order.
        vocabulary = sorted(codes)
        places = np.argsort([codes[word] for word in vocabulary])
        return _Learner(
            replace(bags, codes=places[bags.codes])[labelled.rows], labelled, vocabulary
        )

    @classmethod
    def from_json(cls, stored: Stored) -> "Words":
        by_class = stored.tallies("counts")
        codes = {word: code for code, word in enumerate(sorted(set().union(*by_class)))}
        coded = [codes[word] for each in by_class for word in each]
        times = [count for each in by_class for count in each.values()]
        starts = np.cumsum([0, *map(len, by_class)])
        counts = Bags(starts, np.array(coded, np.intp), np.array(times, float))
        return cls(list(codes), counts, stored.smoothing)

    def to_json(self) -> dict[str, Any]:
        def tally(bag: Bags) -> dict[str, int]:
            pairs = zip(bag.codes.tolist(), bag.times.tolist(), strict=True)
            return dict(sorted((self.vocabulary[code], int(n)) for code, n in pairs if n))

        owners = range(len(self._counts))
        return {"counts": [tally(self._counts[owner : owner + 1]) for owner in owners]}

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {word: code for code, word in enumerate(self.vocabulary)}

    def code(self, word: str) -> int:
        return self._codes.get(word, len(self.vocabulary))

    def encode(self, column: Column) -> tuple[Bags, list[Notice]]:
        return _bags(column, self.code), []

    def class_counts(self, owner: int) -> Floats:
        """How often each word of the vocabulary occurs in one class."""
        own = slice(*self._counts.starts[owner : owner + 2])
        counts = np.zeros(len(self.overall))
        counts[self._counts.codes[own]] = self._counts.times[own]
        return counts

    def logs(self, codes: Ints) -> Iterator[Floats]:
        """For each class in turn, ln P(word | class) of these words; 0 for an unknown one."""
        known = self.seen[codes]
        for owner, total in enumerate(self._totals):
            counts = self.class_counts(owner) if total else self.overall
            logs = log_share(
                counts[codes], total or self._totals.sum(), self._distinct, self.smoothing
            )
            yield np.where(known, logs, 0)

    def score(self, data: Bags) -> Floats:
        entries = data.entries()
        weighted = (logs * entries.times for logs in self.logs(entries.codes))
        return np.array([np.bincount(entries.rows, each, len(data)) for each in weighted], float)

    def unseen(self, data: Bags) -> Mask:
        entries = data.entries()
        known = np.bincount(entries.rows, self.seen[entries.codes], len(data))
        unseen: Mask = (known == 0) & (np.diff(data.starts) > 0)
        return unseen

    def parameters(self) -> Mapping[str, Floats]:
        entries = self._counts.entries()
        different = np.bincount(entries.rows, entries.times > 0, len(self._counts))
        return {
            "words in all": self._totals.astype(float),
            "different words": different.astype(float),
        }

    def telling(self, owner: int, most: int) -> list[tuple[str, float]]:
        """The words that speak most for a class, and how many times likelier each is there.

        They are ranked by √p · ln(p / q), so that a word must be common as well as one-sided.
        """
        counts = self.class_counts(owner)
        codes = np.flatnonzero(counts)
        # Always smoothed, or a word that the other classes lack would have an infinite ratio.
        own, others = (
            log_share(each[codes], each.sum(), self._distinct, self.smoothing or 1.0)
            for each in (counts, self.overall - counts)
        )
        best = np.argsort(np.exp(own / 2) * (others - own), kind="stable")[:most]
        ratios = zip(codes[best].tolist(), np.exp(own - others)[best].tolist(), strict=True)
        return [(self.vocabulary[code], ratio) for code, ratio in ratios if ratio > 1]


@dataclass(frozen=True, eq=False)
class _Learner:
    data: Bags
    labelled: Labelled
    vocabulary: Sequence[str]

    def within(self, rows: Ints) -> "_Learner":
        return _Learner(self.data[rows], self.labelled.within(rows), self.vocabulary)

    def smoothed(self, smoothing: float) -> "_Learner":
        return replace(self, labelled=replace(self.labelled, smoothing=smoothing))

    def fit(self, rows: Ints | slice) -> Words:
        return self._model(self._counts(rows))

    def fit_without_each(self, held_out: HeldOut) -> Iterator[Words]:
        everything = self._counts(slice(None))
        return (self._model(everything - self._counts(test)) for test in held_out.tests)

    def score_left_out(self) -> Floats:
        model = self.fit(slice(None))
        counts = map(model.class_counts, range(self.labelled.class_count))
        return left_out_scores(self.data.entries(), self.labelled, counts, model.overall)

    def count_unseen_left_out(self) -> int:
        return count_lone_rows(self.data.entries())

    @cached_property
    def _pairs(self) -> tuple[Ints, Bags]:
        """The (class, word) pairs that occur, as keys; and the data, coded by pair."""
        entries = self.data.entries()
        keys = self.labelled.truth[entries.rows] * len(self.vocabulary) + entries.codes
        pairs, codes = np.unique(keys, return_inverse=True)
        return pairs, Bags(self.data.starts, codes, self.data.times)

    def _counts(self, rows: Ints | slice) -> Floats:
        pairs, data = self._pairs
        chosen = data[rows]
        return np.bincount(chosen.codes, chosen.times, len(pairs)).astype(float)

    def _model(self, counts: Floats) -> Words:
        owners, codes = np.divmod(self._pairs[0], max(len(self.vocabulary), 1))
        starts = np.searchsorted(owners, np.arange(self.labelled.class_count + 1))
        return Words(self.vocabulary, Bags(starts, codes, counts), self.labelled.smoothing)


def _bags(column: Column, code_of: Callable[[str], int]) -> Bags:
    labels = column.labels()
    # Each different text is split once; the empty one at the end is where code -1 points.
    return Bags.of([*labels.texts, ""], code_of)[labels.codes]
