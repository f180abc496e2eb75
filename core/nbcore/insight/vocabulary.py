"""Every word of a column with its count, and what the options make of it. It needs no model."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from nbcore.arrays import Floats, Ints, Mask, divided
from nbcore.likelihoods.domains.bags import Bags
from nbcore.likelihoods.domains.common_words import COMMON_WORDS
from nbcore.likelihoods.domains.tokens import NEWEST, SPLITTINGS
from nbcore.likelihoods.domains.word_options import WordOptions, is_pair
from nbcore.likelihoods.rows import TrainingRows
from nbcore.progress import Progress, stage, watched
from nbcore.tables.column import Column

# No other thread runs during one call of `sorted`, so each is kept short.
_SORTED_AT_ONCE = 10_000


class Standing(IntEnum):
    USED = 0
    RARE = 1
    # A pair, one of whose words has been ignored since it was counted.
    PARTED = 2
    COMMON = 3
    PICKED = 4


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Ignored words are in it too. A word's *code* is its place in `words` and in each array."""

    # Those that it was counted with.
    options: WordOptions
    words: Sequence[str]
    codes: Mapping[str, int]
    # As they are held against the least count.
    counts: Floats
    # The class among whose words it is commonest, and how many times as common as elsewhere.
    leaders: Ints
    leads: Floats
    # The codes of a pair's two words, of shape (words, 2). A single word has its own twice.
    halves: Ints

    @classmethod
    def of(
        cls, column: Column, rows: TrainingRows, options: WordOptions, progress: Progress
    ) -> "Vocabulary":
        codes: dict[str, int] = {}
        labels = column.labels()
        texts = _listed(watched([*labels.texts, ""], stage(progress, 0, 0.9)), options)
        bags = Bags.of([codes.setdefault(word, len(codes)) for word in each] for each in texts)
        for word in options.ignored:  # Listed even if no text has it, so that it can be taken back.
            for each in (word, *word.split()):
                codes.setdefault(each, len(codes))
        entries, words = bags[rows.of(labels.codes)].entries(), list(codes)
        keys = entries.codes * rows.class_count + rows.truth[entries.rows]
        keys, places = np.unique(keys, return_inverse=True)
        amounts = np.bincount(places, rows.by_cases(entries.times, entries.rows), len(keys))
        owned, owners = np.divmod(keys, rows.class_count)
        counts = np.bincount(owned, amounts, len(words)).astype(float)
        leaders, leads = _leaders(owned, owners, amounts.astype(float), counts)
        ends = (codes[word.split(" ")[end]] for word in words for end in (0, -1))
        halves = np.fromiter(ends, np.intp).reshape(-1, 2)
        return cls(options, words, codes, counts, leaders, leads, halves)

    @property
    def are_pairs(self) -> Mask:
        are_pairs: Mask = self.halves[:, 0] != np.arange(len(self.words))
        return are_pairs

    def serves(self, options: WordOptions) -> bool:
        """Whether counting with other options would give the same. Ignoring words changes pairs."""
        own = self.options
        if (own.pairs, own.presence) != (options.pairs, options.presence):
            return False
        is_paired_alike = not own.pairs or all(map(is_pair, own.unwanted ^ options.unwanted))
        return is_paired_alike and all(word in self.codes for word in options.ignored)

    def standings(self, options: WordOptions) -> Ints:
        """A `Standing` for each word."""
        standings = np.where(self.counts < options.least_count, Standing.RARE, Standing.USED)
        common = self._codes_of(COMMON_WORDS if options.ignores_common else ())
        picked = self._codes_of(options.ignored)
        is_ignored = np.zeros(len(self.words), bool)
        is_ignored[common + picked] = True
        standings[is_ignored[self.halves[:, 0]] | is_ignored[self.halves[:, 1]]] = Standing.PARTED
        standings[common], standings[picked] = Standing.COMMON, Standing.PICKED
        return standings

    def found(self, typed: str, options: WordOptions, is_used: bool | None = None) -> Ints:
        """The words that hold what was typed: that very word, and then the commonest first."""
        sought = " ".join(map(SPLITTINGS[NEWEST].normal, typed.split()))
        standings = self.standings(options)
        wanted = (self.counts > 0) | (standings == Standing.PICKED)
        if is_used is not None:
            wanted &= (standings == Standing.USED) == is_used
        if sought:
            wanted &= np.fromiter((sought in word for word in self.words), bool, len(self.words))
        codes = np.flatnonzero(wanted)
        ranks = np.where(codes == self.codes.get(sought), np.inf, self.counts[codes])
        return codes[np.argsort(-ranks, kind="stable")]

    def alphabetical_ranks(self) -> Ints:
        codes, key = range(len(self.words)), self.words.__getitem__
        starts = codes[::_SORTED_AT_ONCE]
        runs = [sorted(codes[start : start + _SORTED_AT_ONCE], key=key) for start in starts]
        return np.argsort(np.fromiter(heapq.merge(*runs, key=key), np.intp))

    def _codes_of(self, words: Iterable[str]) -> list[int]:
        return [self.codes[word] for word in words if word in self.codes]


def _leaders(words: Ints, owners: Ints, amounts: Floats, counts: Floats) -> tuple[Ints, Floats]:
    """From the amount of each word that each class has. A lead is infinite if no other has it."""
    totals = np.bincount(owners, amounts)[owners]
    rates, others = amounts / totals, divided(counts[words] - amounts, amounts.sum() - totals)
    order = np.lexsort((-rates, words))
    best = order[np.diff(words[order], prepend=-1) > 0]
    leaders, leads = np.zeros(len(counts), np.intp), np.zeros(len(counts))
    leaders[words[best]] = owners[best]
    leads[words[best]] = np.where(others > 0, divided(rates, others), np.inf)[best]
    return leaders, leads


def _listed(texts: Iterable[str], options: WordOptions) -> Iterator[list[str]]:
    """What is counted of each text, and what would be if it were not ignored."""
    singles = WordOptions(presence=options.presence)
    pairing = replace(options, ignored=tuple(x for x in options.ignored if not is_pair(x)))
    for words in map(SPLITTINGS[NEWEST].words, texts):
        pairs = filter(is_pair, pairing.counted(words)) if options.pairs else ()
        yield [*singles.counted(words), *pairs]
