"""Splits text into lower-case words, in any script, and counts them sparsely."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.domains.base import Entries

_ASCII_WORD = re.compile(r"\w+")
_HAN_AND_KANA = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
_LONGEST_UNSPACED_WORD = 4


@cache
def _any_word() -> re.Pattern[str]:
    # Python's \w leaves out combining marks, without which Hindi or Thai words fall apart.
    marks = "".join(
        letter
        for letter in map(chr, range(0x300, 0xFE00))
        if unicodedata.category(letter)[0] == "M"
    )
    # Chinese and Japanese have no spaces: a short run is a word, a long one goes by character.
    unspaced = f"[{_HAN_AND_KANA}]"
    short_run = f"(?<!{unspaced}){unspaced}{{1,{_LONGEST_UNSPACED_WORD}}}+(?!{unspaced})"
    letter = rf"[^\W{_HAN_AND_KANA}]"
    return re.compile(f"{letter}(?:{letter}|[{marks}])*+|{short_run}|{unspaced}")


def word_spans(text: str) -> list[tuple[int, int, str]]:
    """Where each word stands in `text`, and the word in the form that is counted."""
    return [(*found.span(), _normal(found[0])) for found in _any_word().finditer(text)]


def words(text: str) -> list[str]:
    """The words of a text, each in the form that is counted.

    >>> words("Free ENTRY, été!")
    ['free', 'entry', 'été']
    """
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return [_normal(word) for word in _any_word().findall(text)]


def _normal(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower()


@dataclass(frozen=True, eq=False)
class Bags:
    """Row `i` holds the words `codes[starts[i]:starts[i + 1]]`, each so many `times`."""

    starts: Ints
    codes: Ints
    times: Floats

    @classmethod
    def of(cls, texts: Sequence[str], code_of: Callable[[str], int]) -> "Bags":
        coded = [np.fromiter(map(code_of, words(text)), np.int64) for text in texts]
        codes = np.concatenate([np.empty(0, np.int64), *coded])
        rows = np.repeat(np.arange(len(texts)), [len(each) for each in coded])
        span = int(codes.max(initial=0)) + 1
        pairs, times = np.unique(rows * span + codes, return_counts=True)
        starts = np.searchsorted(pairs // span, np.arange(len(texts) + 1))
        return cls(starts, pairs % span, times.astype(float))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, rows: Ints | slice) -> "Bags":
        firsts = self.starts[:-1][rows]
        lengths = self.starts[1:][rows] - firsts
        starts = np.append(0, np.cumsum(lengths))
        picks = np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], lengths)
        return Bags(starts, self.codes[picks], self.times[picks])

    def entries(self) -> Entries:
        return Entries(
            np.repeat(np.arange(len(self)), np.diff(self.starts)), self.codes, self.times
        )
