"""Which of a text's words are evidence, and how they are counted."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from nbcore.likelihoods.domains.common_words import COMMON_WORDS
from nbcore.likelihoods.domains.tokens import NEWEST, SPLITTINGS, Splitting
from nbcore.messages import Refusal, quoted

MOST_LEAST_COUNT = 1_000_000
Role = Literal["counted", "repeat", "ignored"]


class Token(NamedTuple):
    """A word or a pair at `text[start:end]`. With presence only, a `repeat` is not counted."""

    start: int
    end: int
    word: str
    role: Role


@dataclass(frozen=True)
class WordOptions:
    """A pair is two words with a space between them. From then on it is treated as any word is."""

    pairs: bool = False
    presence: bool = False
    least_count: int = 1
    ignores_common: bool = False
    # In order, and each in the form that is counted.
    ignored: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not 1 <= self.least_count <= MOST_LEAST_COUNT or self.least_count % 1:
            raise Refusal(
                f"The least count of a word is {self.least_count}, but must be a whole number "
                f"from 1 to {MOST_LEAST_COUNT:,}. With 1, every word is kept."
            )
        object.__setattr__(self, "least_count", int(self.least_count))
        object.__setattr__(self, "ignored", tuple(sorted(set(map(_as_counted, self.ignored)))))

    @cached_property
    def unwanted(self) -> frozenset[str]:
        return frozenset(self.ignored) | (COMMON_WORDS if self.ignores_common else frozenset())

    @property
    def changes_texts(self) -> bool:
        """Whether a text may count otherwise than as each of its words."""
        return self.pairs or self.presence or bool(self.unwanted)

    def with_ignored(self, words: Iterable[str], is_ignored: bool = True) -> "WordOptions":
        own, words = set(self.ignored), set(words)
        return replace(self, ignored=tuple(own | words if is_ignored else own - words))

    def counted(self, words: list[str]) -> list[str]:
        """What is counted of a text's words. Pairs are made after the ignored words have gone.

        >>> WordOptions(pairs=True, ignores_common=True).counted(["not", "a", "success"])
        ['not', 'success', 'not success']
        """
        if unwanted := self.unwanted:
            words = [word for word in words if word not in unwanted]
        if self.pairs:
            words = words + [x for x in map(" ".join, pairwise(words)) if x not in unwanted]
        return list(dict.fromkeys(words)) if self.presence else words

    def tokens(self, text: str, splitting: Splitting) -> list[Token]:
        """The same, with each one's place, and with those that are not counted."""
        spans = splitting.spans(text)
        if self.pairs:
            kept = pairwise(span for span in spans if span[2] not in self.unwanted)
            spans += [(one[0], two[1], f"{one[2]} {two[2]}") for one, two in kept]
        tokens, met = [], set()
        for start, end, word in spans:
            if word in self.unwanted:
                tokens.append(Token(start, end, word, "ignored"))
            else:
                is_repeat = self.presence and word in met
                tokens.append(Token(start, end, word, "repeat" if is_repeat else "counted"))
                met.add(word)
        return tokens


def is_pair(word: str) -> bool:
    return " " in word


def _as_counted(typed: str) -> str:
    parts = typed.split()
    if not 1 <= len(parts) <= 2:
        raise Refusal(
            f"{quoted(typed)} cannot be ignored: it is neither a word nor a pair of words. "
            "Give each word by itself."
        )
    return " ".join(map(SPLITTINGS[NEWEST].normal, parts))
