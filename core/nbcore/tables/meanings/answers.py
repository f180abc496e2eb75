"""A cell that lists all the options that were ticked, such as `Bus;Bike`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from nbcore.messages import names, quoted
from nbcore.tables.column import Column
from nbcore.tables.labels import label_key, tidy
from nbcore.tables.meanings.base import Meaning, labelled
from nbcore.tables.yes_no import NO, YES

Separator = Literal[";", "|", "\n", ","]
_SEPARATORS: tuple[Separator, ...] = get_args(Separator)
_SAMPLE, _MOST_OPTIONS = 2_000, 100
# Options mix freely: this share of all the answers are of one that is in several different lists.
# That leaves room for a typed “other”, and none for `Lyon, France` or for sentences.
_LEAST_MIXING = 0.8
# Of the options that follow another, this share also lead a list, as “often” in `Yes, often` never
# does.
_LEAST_LEADING = 0.4
_MOST_REPEATING = 0.05


@dataclass(frozen=True)
class Answers(Meaning):
    options: tuple[str, ...]
    separator: Separator
    rule: Literal["several answers"] = "several answers"

    heading = "Cells that list several answers count as a yes or a no for each"

    @classmethod
    def find(cls, column: Column) -> "Answers | None":
        labels = column.labels()
        step = len(labels.texts) // _SAMPLE + 1
        sample = labels.texts[::step]
        for separator in (mark for mark in _SEPARATORS if any(mark in text for text in sample)):
            counts = labels.counts().tolist()
            lists = [_split(text, separator) for text in sample]
            if _are_lists(lists, counts[::step]) and not _repeat_parts(sample, separator):
                return cls(column.name, _options(labels.texts, counts, separator), separator)
        return None

    @property
    def products(self) -> tuple[str, ...]:
        return tuple(f"{self.name}: {option}" for option in self.options)

    @property
    def note(self) -> str:
        return f"each of {len(self.options)} answers"

    def make(self, columns: Mapping[str, Column]) -> Sequence[Column]:
        labels, known = columns[self.name].labels(), "".join(self.options)
        # Another program may have saved the new table, with another mark between the answers.
        marks = "".join(m for m in _SEPARATORS if m == self.separator or m not in known)
        places = {_key(option): at for at, option in enumerate(self.options)}
        ticked = np.zeros((len(self.options) + 1, len(labels.texts)), np.int8)
        for code, text in enumerate(labels.texts):
            ticked[[places.get(key, -1) for key in _split(text, marks)], code] = 1
        pairs = zip(self.products, ticked, strict=False)
        return [labelled(name, labels.recoded(each), [NO, YES]) for name, each in pairs]

    def described(self, columns: Mapping[str, Column]) -> str:
        return f"{quoted(self.name)} ({names(self.options, 3)})"


def _split(text: str, marks: str) -> dict[str, str]:
    """The answers in their order, by their keys. Python's and JSON's lists lose their brackets."""
    parts = re.split(rf"[{marks}](?![^(]{{0,200}}\))", text)  # Not within brackets.
    if text[:1] + text[-1:] == "[]":
        parts = [part.strip("[]'\" ") for part in parts]
    return {_key(part): tidy(part) for part in parts if part.strip()}


def _key(answer: str) -> str:
    """pandas saves the option 3 as 3.0, in a column where no cell has several."""
    return re.sub(r"^(\d+)\.0$", r"\1", label_key(answer))


def _are_lists(lists: Sequence[Mapping[str, str]], counts: Sequence[int]) -> bool:
    rows: Counter[str] = Counter()
    for answers, count in zip(lists, counts, strict=True):
        rows.update(dict.fromkeys(answers, count))
    in_lists = Counter(key for answers in set(map(frozenset, lists)) for key in answers)
    mixing = {key for key, _ in rows.most_common(_MOST_OPTIONS) if in_lists[key] > 1}
    leading = {key for answers in lists for key in list(answers)[:1]}
    following = {key for answers in lists for key in list(answers)[1:]} & mixing
    # Where all have as many parts, in either order, each place has a meaning: from, and to.
    are_pairs = len(set(map(len, lists))) == 1 and len(set(map(frozenset, lists))) < len(lists)
    return (
        len(mixing) > 1
        and not are_pairs
        and sum(rows[key] for key in mixing) >= _LEAST_MIXING * rows.total()
        and len(following & leading) >= _LEAST_LEADING * len(following) > 0
    )


def _repeat_parts(texts: Sequence[str], separator: str) -> bool:
    """As a score such as 2;2 does, and no list of ticked options."""
    lists = ([part.strip() for part in text.split(separator) if part.strip()] for text in texts)
    return sum(len(set(parts)) < len(parts) for parts in lists) > _MOST_REPEATING * len(texts)


def _options(texts: Sequence[str], counts: Sequence[int], separator: str) -> tuple[str, ...]:
    """The commonest, each under its commonest spelling. Two that never part are halves of one."""
    rows: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    lists: dict[str, list[str]] = {}
    for count, text in sorted(zip(counts, texts, strict=True), reverse=True):
        answers = _split(text, separator)
        rows.update(dict.fromkeys(answers, count))
        for key, answer in answers.items():
            spellings.setdefault(key, " ".join(answer.split()))
            lists.setdefault(key, []).append(text)
    firsts = {tuple(lists[key]): key for key, _ in reversed(rows.most_common(_MOST_OPTIONS))}
    return tuple(sorted(spellings[key] for key in firsts.values()))
