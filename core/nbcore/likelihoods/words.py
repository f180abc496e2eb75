"""A text as a bag of words (multinomial): P(text | class) = ∏ P(word | class), in any order."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.counts import Counted, CountsLearner, Share, log_share
from nbcore.likelihoods.domains.bags import Bags
from nbcore.likelihoods.domains.base import Entries
from nbcore.likelihoods.domains.text import TextDomain


class Words(Counted):
    """`counts` has a bag for each class, so memory follows the words that each class has."""

    def __init__(self, vocabulary: TextDomain, counts: Bags, smoothing: float) -> None:
        self.vocabulary, self._counts, self.smoothing = vocabulary, counts, smoothing
        # The code after the vocabulary's last stands for every unknown word.
        size = len(vocabulary.texts) + 1
        self.overall = np.bincount(counts.codes, counts.times, size).astype(float)
        self.seen = self.overall > 0
        self.support = np.bincount(counts.entries().rows, counts.times, len(counts)).astype(float)
        self._distinct = int(self.seen.sum())
        self.says_nothing = self._distinct < 2

    def class_counts(self, owner: int) -> Floats:
        """How often each word of the vocabulary occurs in one class."""
        own = slice(*self._counts.starts[owner : owner + 2])
        counts = np.zeros(len(self.overall))
        counts[self._counts.codes[own]] = self._counts.times[own]
        return counts

    def logs(self, codes: Ints) -> Iterator[Floats]:
        """For each class in turn, ln P(word | class) of these words; 0 for an unknown one."""
        known = self.seen[codes]
        for owner, total in enumerate(self.support):
            counts = self.class_counts(owner) if total else self.overall
            logs = log_share(
                counts[codes], total or self.support.sum(), self._distinct, self.smoothing
            )
            yield np.where(known, logs, 0)

    def share(self, owner: int, code: int) -> Share:
        found, total = self.overall[code], self.support.sum()
        if self.support[owner]:
            (keys, times), key = self._sorted_counts, owner * len(self.overall) + code
            at = keys[:-1].searchsorted(key)
            found, total = times[at] * (keys[at] == key), self.support[owner]
        return Share(float(found), float(total), self._distinct, self.smoothing)

    @cached_property
    def _sorted_counts(self) -> tuple[Ints, Floats]:
        """A key for each pair of a class and a word that occurs, and its count."""
        entries = self._counts.entries()
        keys = entries.rows * len(self.overall) + entries.codes
        order = np.argsort(keys, kind="stable")
        return keys[order], entries.times[order]

    def score(self, data: Bags) -> Floats:
        entries = data.entries()
        weighted = (logs * entries.times for logs in self.logs(entries.codes))
        return np.array([np.bincount(entries.rows, each, len(data)) for each in weighted], float)

    def unseen(self, data: Bags) -> Mask:
        entries = data.entries()
        known = np.bincount(entries.rows, self.seen[entries.codes], len(data))
        unseen: Mask = (known == 0) & (np.diff(data.starts) > 0)
        return unseen

    def tallies(self) -> Mapping[str, Floats]:
        """It counts words, and keeps no count of rows."""
        return {}

    def parameters(self) -> Mapping[str, Floats]:
        entries = self._counts.entries()
        different = np.bincount(entries.rows, entries.times > 0, len(self._counts))
        return {"words in all": self.support, "different words": different.astype(float)}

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
        return [(self.vocabulary.texts[code], ratio) for code, ratio in ratios if ratio > 1]


class WordsLearner(CountsLearner):
    """It counts only the pairs of a class and a word that occur.

    A word that falls short of the least count in the rows of a fit is unknown to that fit. For
    that, each case counts once, whatever it weighs.
    """

    def counts(self, picks: Ints | slice) -> Floats:
        pairs, data = self._pairs
        chosen = data[picks]
        return np.bincount(chosen.codes, chosen.times, len(pairs)).astype(float)

    def from_counts(self, counts: Floats) -> Words:
        owners, codes = np.divmod(self._pairs[0], max(len(self.domain.texts), 1))
        if self._least > 1:
            # Only folds of unweighted rows give other counts than those of all the rows.
            uses = np.bincount(codes, counts) if self.rows.weights is None else self._uses
            counts = np.where(uses[codes] >= self._least, counts, 0)
        starts = np.searchsorted(owners, np.arange(self.rows.class_count + 1))
        return Words(self.domain, Bags(starts, codes, counts), self.smoothing)

    def counts_by_class(self) -> Iterable[Floats]:
        words = self.from_counts(self.counts(slice(None)))
        return map(words.class_counts, range(self.rows.class_count))

    def learned_entries(self) -> Entries:
        entries = super().learned_entries()
        if self._least == 1:
            return entries
        kept = self._uses[entries.codes] >= self._least
        return Entries(entries.rows[kept], entries.codes[kept], entries.times[kept])

    def outlasts_its_row(self, entries: Entries) -> Mask:
        sizes = self.rows.set_sizes
        leaving = entries.times if sizes is None else entries.times * sizes[entries.rows]
        is_enough: Mask = self._uses[entries.codes] - leaving >= self._least
        return is_enough

    @property
    def _least(self) -> int:
        least: int = self.domain.options.least_count
        return least

    @cached_property
    def _uses(self) -> Floats:
        """Each word's count, as it is held against the least count."""
        entries = self.data.entries()
        times = self.rows.by_cases(entries.times, entries.rows)
        return np.bincount(entries.codes, times).astype(float)

    @cached_property
    def _pairs(self) -> tuple[Ints, Bags]:
        """The pairs, as keys; and the data, coded by pair and weighted."""
        entries = self.data.entries()
        keys = self.rows.truth[entries.rows] * len(self.domain.texts) + entries.codes
        pairs, codes = np.unique(keys, return_inverse=True)
        return pairs, Bags(self.data.starts, codes, self.rows.weighted(entries.times, entries.rows))
