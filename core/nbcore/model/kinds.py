"""The kind that suits a column, or the reason to leave it out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nbcore.arrays import Floats
from nbcore.likelihoods.base import Kind
from nbcore.likelihoods.tokens import words
from nbcore.tables.column import Column
from nbcore.tables.labels import Labels, name_words
from nbcore.tables.table import Table

_IDENTIFIER_WORDS = {"id", "uuid", "guid", "rowid", "userid", "customerid", "passengerid"}
_COUNTER_WORDS = {"index", "idx", "row", "rownames", "no", "nr", "num", "number", "key"}
_SAMPLE = 300
# Most questions about a long column are settled by its first rows.
_FIRST_ROWS = 20_000


@dataclass(frozen=True)
class Suggestion:
    kind: Kind
    # Why the column is left out, as a few words that complete “it …”; else empty.
    reason: str = ""
    # The kind to use if the user wants the column in all the same.
    fallback: Kind = "categorical"

    def described(self) -> str:
        return f"{self.kind} (it {self.reason})" if self.reason else self.kind


def suggest_kinds(table: Table) -> dict[str, Suggestion]:
    return {column.name: _suggest(column, at == 0) for at, column in enumerate(table.columns)}


def possible_kinds(column: Column) -> tuple[Kind, ...]:
    """The kinds worth offering for a column."""
    if column.type == "number":
        return ("gaussian", "poisson", "bernoulli", "categorical")
    return ("categorical", "bernoulli", "text")


def few_distinct(values: Floats, most: int) -> Floats | None:
    """The different values, if there are at most `most`."""
    for part in (values[: 10 * most], values[:_FIRST_ROWS], values):
        distinct = pd.unique(part)
        distinct = distinct[~np.isnan(distinct)]
        if len(distinct) > most:
            return None
    return distinct


def _suggest(column: Column, is_first: bool) -> Suggestion:
    if column.type == "date":
        return Suggestion("ignore", "holds dates")
    if column.type == "number":
        return _for_numbers(column, is_first)
    return _for_text(column, column.labels())


def _for_numbers(column: Column, is_first: bool) -> Suggestion:
    values = column.numbers().values
    distinct = few_distinct(values, 2)
    if distinct is not None and len(distinct) < 2:
        return Suggestion("ignore", "never varies" if len(distinct) else "is empty", "gaussian")
    if distinct is not None and not len(column.numbers().strays):
        return Suggestion("bernoulli")
    first = values[:_FIRST_ROWS]
    reason = _why_it_only_names_rows(column, first[~np.isnan(first)], is_first)
    return Suggestion("ignore", reason, "gaussian") if reason else Suggestion("gaussian")


def _why_it_only_names_rows(column: Column, values: Floats, is_first: bool) -> str:
    if len(values) < 3 or np.any(values != np.floor(values)):
        return ""
    name = name_words(column.name)
    different = len(np.unique(values))
    repeats_little = different > len(values) / 2 or (different > 10 and name[-1:] == ["id"])
    if name and _IDENTIFIER_WORDS & {name[0], name[-1]} and repeats_little:
        return "looks like an identifier"
    if different < len(values):
        return ""
    steps, named = np.diff(values), column.is_named and bool(_COUNTER_WORDS & set(name[-1:]))
    named = named or name[:1] == ["unnamed"]  # What pandas calls a saved index.
    # A short run such as 20, 21, 22 may well be a measurement, unless its name or place says not.
    least = 3 if named else 10 if is_first and values[0] in (0, 1) else 20
    if np.ptp(values) + 1 == len(values) >= (least if named or np.abs(steps).max() == 1 else 30):
        return "only numbers the rows"
    if len(values) >= 20 and (named or is_first) and steps.min() > 0 and np.median(steps) == 1:
        return "only numbers the rows"
    unnamed_first = is_first and not column.is_named and len(values) >= 20
    is_code = (named and values.min() >= 1e3) or (unnamed_first and np.median(values) >= 1e5)
    return "looks like an identifier" if is_code else ""


def _for_text(column: Column, labels: Labels) -> Suggestion:
    different, filled = len(labels.texts), int(np.count_nonzero(labels.codes >= 0))
    if different < 2:
        return Suggestion("ignore", "never varies" if different else "is empty")
    if different == 2:
        return Suggestion("bernoulli")
    varied = different > filled / 2
    sample = labels.texts[:: different // _SAMPLE + 1]
    if (varied or different > 50) and _are_sentences(sample):
        return Suggestion("text")
    named_so = bool(_IDENTIFIER_WORDS & set(name_words(column.name)[-1:]))
    if (varied and (different > 20 or named_so)) or (different == filled and filled >= 8):
        has_words = np.mean([len(text.split()) for text in sample]) >= 2
        is_unique = named_so or different > 0.95 * filled
        reason = "looks like an identifier" if is_unique else "is mostly unique"
        return Suggestion("ignore", reason, "text" if has_words else "categorical")
    return Suggestion("categorical")


def _are_sentences(texts: Sequence[str]) -> bool:
    """Several words each, and not the capitalised words of names and addresses."""
    lengths = [sum(not word.isdigit() for word in words(text)) for text in texts]
    later = [word for text in texts for word in text.split()[1:] if word[0].isalpha()]
    capitalised = sum(word[0].isupper() for word in later) / max(len(later), 1)
    # A code such as AB-12-CD splits into words too, but has no spaces and is ASCII.
    prose = np.mean([" " in text or not text.isascii() for text in texts]) > 0.5
    # A handful of two-word texts, such as “high school”, are labels.
    least = 6 if capitalised > 0.6 else 2 if len(texts) > 20 else 2.8
    return bool(prose and np.mean(lengths) >= least)
