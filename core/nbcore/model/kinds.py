"""The kind that suits a column, or the reason to leave it out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.domains.tokens import SPLITTINGS
from nbcore.likelihoods.families import FAMILIES
from nbcore.model.recipe import IGNORE
from nbcore.model.weights import why_no_factor
from nbcore.tables.codes import repeat_as_codes
from nbcore.tables.column import Column
from nbcore.tables.declared import Declared
from nbcore.tables.distinct import FIRST_ROWS, few_distinct
from nbcore.tables.labels import Labels, name_words
from nbcore.tables.meanings.answers import Answers
from nbcore.tables.meanings.base import Meaning
from nbcore.tables.meanings.midnight import PastMidnight
from nbcore.tables.meanings.one_hot import find_one_hot
from nbcore.tables.meanings.outliers import NoAnswer
from nbcore.tables.meanings.tick_box import TickBox
from nbcore.tables.table import Table
from nbcore.tables.typed import are_marked_as_codes

_IDENTIFIER_WORDS = {"id", "uuid", "guid", "rowid", "userid", "customerid", "passengerid"}
_COUNTER_WORDS = {"index", "idx", "row", "rownames", "no", "nr", "num", "number", "key"}
_CONSTANT = "never varies"
_IDENTIFIER, _COUNTER = "looks like an identifier", "only numbers the rows"
_SAMPLE = 300
# A short run such as 20, 21, 22 may well be a measurement. So many rows make it a counter: with a
# counter's name; as the first column, from 0 or 1; in order; in any order.
_RUN_IF_NAMED, _RUN_IF_FIRST, _RUN_IN_ORDER, _RUN_SHUFFLED = 3, 10, 20, 30
# Unique whole numbers are codes from this size: under a counter's name; first, and with no name.
_LEAST_NAMED_CODE, _LEAST_UNNAMED_CODE = 1e3, 1e5
# With up to so many values, a column such as “region id” is a category.
_MANY_IDS = 10
# Past so many different texts, it is no list of labels: if they seldom repeat; even if they do.
_MANY_LABELS, _MANY_SENTENCES = 20, 50
# Labels would repeat within so many rows. Past this share of unique texts, they name the rows.
_ALL_UNIQUE, _NEARLY_ALL = 8, 0.95
# The mean number of words in a sentence. A handful of texts such as “high school” are labels, and
# so are names and addresses, in which more than this share of the later words has a capital.
_WORDS_IF_MANY, _WORDS_IF_FEW, _WORDS_IF_NAMES, _CAPITALISED = 2, 2.8, 6, 0.6


@dataclass(frozen=True)
class Suggestion:
    kind: str
    # Why the column is left out, as a few words that complete “it …”; else empty.
    reason: str = ""
    # The kind to use if the user wants the column in all the same.
    fallback: str = "categorical"
    # Whether its numbers are codes; and whether they are times.
    is_code: bool = False
    is_time: bool = False
    # What its cells mean, if not what they say; and then the suggestion for them as they are.
    meaning: Meaning | None = None
    literal: "Suggestion | None" = None

    @property
    def note(self) -> str:
        if self.meaning:
            return self.meaning.note
        return "codes" if self.is_code else "times" if self.is_time else ""

    @property
    def names_rows(self) -> bool:
        return self.reason in (_IDENTIFIER, _COUNTER)

    def described(self) -> str:
        remark = f"it {self.reason}" if self.reason else self.note
        return f"{self.kind} ({remark})" if remark else self.kind


def suggest_kinds(table: Table, rows: Ints | None = None) -> dict[str, Suggestion]:
    """Judged on these `rows`, which may repeat; by default, on each row once."""
    columns = [column if rows is None else column.take(rows) for column in table.columns]
    literal = {each.name: _suggest(each, at == 0) for at, each in enumerate(columns)}
    for at, each in enumerate(table.columns):
        # A filter may leave too little of a counter to know it by.
        if each.whole and (of_all := _suggest(each.whole, at == 0)).names_rows:
            literal[each.name] = of_all
    if rows is not None:
        times = np.bincount(rows, minlength=len(table))
        reasons = {each.name: why_no_factor(table, each, times) for each in table.columns}
        literal |= {name: Suggestion(IGNORE, reason) for name, reason in reasons.items() if reason}
    found = {each.name: _with_meaning(columns, at, literal) for at, each in enumerate(columns)}
    flags = [
        each
        for each in columns
        if found[each.name] is literal[each.name]
        and (found[each.name].kind == "bernoulli" or found[each.name].reason == _CONSTANT)
    ]
    for group in find_one_hot(flags, literal):
        found |= {
            name: Suggestion("categorical", meaning=group, literal=literal[name])
            for name in group.sources
        }
    return found


def in_force(
    suggestions: Mapping[str, Suggestion],
    kinds: Mapping[str, str],
    as_is: Collection[str],
    skipped: Collection[str | None] = (),
) -> dict[str, Suggestion]:
    """Less the meanings that the user has undone, by a kind or by taking a column `as_is`."""
    used = {name for name in suggestions if name not in skipped and kinds.get(name) != IGNORE}
    left: dict[Meaning, Meaning | None] = {}
    result = dict(suggestions)
    for name, suggestion in suggestions.items():
        if (meaning := suggestion.meaning) is None or suggestion.literal is None:
            continue
        if meaning not in left:
            chosen = [kinds[each] for each in meaning.sources if each in kinds and each in used]
            is_undone = any(each in as_is for each in meaning.sources)
            holds = not is_undone and all(map(meaning.suits, chosen))
            left[meaning] = meaning.among(used) if holds else None
        now = left[meaning]
        result[name] = replace(suggestion, meaning=now) if now else suggestion.literal
    return result


def possible_kinds(column: Column) -> list[str]:
    """The kinds worth offering for a column, the usual one first."""
    kinds = (kind for kind, each in FAMILIES.items() if column.type in each.domain.column_types)
    usual = "gaussian" if column.is_numeric else "categorical"
    return sorted(kinds, key=lambda kind: kind != usual)


def _suggest(column: Column, is_first: bool) -> Suggestion:
    if column.declared.role in ("aside", "weights"):
        fallback = "gaussian" if column.is_numeric else "categorical"
        return Suggestion("ignore", "is set aside by the file", fallback)
    if column.type == "date":
        return Suggestion("ignore", "holds dates")
    if column.is_numeric:
        return _for_numbers(column, is_first)
    return _for_text(column, column.labels())


def _with_meaning(
    columns: Sequence[Column], place: int, literals: Mapping[str, Suggestion]
) -> Suggestion:
    column = columns[place]
    literal = literals[column.name]
    # A formula's gaps and numbers are what they are; and a filter changes no cell's meaning.
    as_typed = None if column.made else column.whole or column
    if literal.reason == _CONSTANT and as_typed:
        beside = (*columns[max(place - 1, 0) : place], *columns[place + 1 : place + 2])
        is_alone = all(literals[each.name].reason != _CONSTANT for each in beside)
        # A lone number is likelier a dose that was given to some than an option's number.
        if box := TickBox.find(as_typed, surely=is_alone and column.type == "number"):
            return Suggestion("bernoulli", meaning=box, literal=literal)
    if literal.is_time and (night := PastMidnight.find(column)):
        return replace(literal, meaning=night, literal=literal)
    if literal.kind == "gaussian" and as_typed and (codes := NoAnswer.find(as_typed)):
        (rest,) = codes.make({column.name: column})
        return replace(_for_numbers(rest, place == 0), meaning=codes, literal=literal)
    may_list = column.type == "text" and column.declared == Declared()
    answers = Answers.find(column) if may_list and literal.kind != "bernoulli" else None
    if answers and not any(name in literals for name in answers.products):
        return Suggestion("bernoulli", meaning=answers, literal=literal)
    return literal


def _for_numbers(column: Column, is_first: bool) -> Suggestion:
    numbers = column.numbers()
    if numbers.are_too_long:
        return _for_codes(column)
    distinct = few_distinct(numbers.values, 2)
    if distinct is not None and len(distinct) < 2:
        return Suggestion("ignore", _CONSTANT if len(distinct) else "is empty", "gaussian")
    if distinct is not None and not len(numbers.limits) and not _has_twins(column):
        return Suggestion("bernoulli")
    if column.type == "time":
        return Suggestion("gaussian", is_time=True)
    first = numbers.values[:FIRST_ROWS]
    first = first[~np.isnan(first)]
    if not column.is_computed and (reason := _why_it_only_names_rows(column, first, is_first)):
        return Suggestion("ignore", reason, "gaussian")
    if column.declared.type != "number" and not numbers.unit and _are_codes(column, first):
        return _for_codes(column)
    return Suggestion("gaussian")


def _has_twins(column: Column) -> bool:
    """Whether two values have more than two spellings that count, as 1, 01 and 2 do."""
    is_spelled = column.type == "time" or column.numbers().padded_width > 0
    return is_spelled and len(column.labels().texts) > 2


def _are_codes(column: Column, first: Floats) -> bool:
    numbers, names = column.numbers(), {column.name, column.heading}
    if any(are_marked_as_codes(name, numbers) for name in names):
        return True
    is_plain = len(first) > 0 and not len(numbers.strays)
    return is_plain and any(repeat_as_codes(name, first) for name in names)


def _for_codes(column: Column) -> Suggestion:
    numbers = column.numbers()
    values = numbers.values[~column.missing()]
    is_spelled = numbers.is_spelled
    different, filled = len(column.labels().texts if is_spelled else pd.unique(values)), len(values)
    if different < 2:
        return Suggestion("ignore", _CONSTANT)
    if different > 2 and (reason := _why_labels_name_rows(column, different, filled)):
        return Suggestion("ignore", reason)
    return Suggestion("categorical" if different > 2 else "bernoulli", is_code=different > 2)


def _why_it_only_names_rows(column: Column, values: Floats, is_first: bool) -> str:
    if len(values) < _RUN_IF_NAMED or np.any(values != np.floor(values)):
        return ""
    name, different = name_words(column.name), len(np.unique(values))
    is_varied = different > len(values) / 2 or (different > _MANY_IDS and name[-1:] == ["id"])
    if name and _IDENTIFIER_WORDS & {name[0], name[-1]} and is_varied:
        return _IDENTIFIER
    if different < len(values):
        return ""
    named = column.is_named and bool(_COUNTER_WORDS & set(name[-1:]))
    named = named or name[:1] == ["unnamed"]  # What pandas calls a saved index.
    if _counts_the_rows(values, named, is_first):
        return _COUNTER
    unnamed_first = is_first and not column.is_named and len(values) >= _RUN_IN_ORDER
    is_code = named and values.min() >= _LEAST_NAMED_CODE
    is_code = is_code or (unnamed_first and np.median(values) >= _LEAST_UNNAMED_CODE)
    return _IDENTIFIER if is_code else ""


def _counts_the_rows(values: Floats, named: bool, is_first: bool) -> bool:
    """`values` are whole, and all different."""
    steps, least = np.diff(values), _RUN_SHUFFLED
    if named:
        least = _RUN_IF_NAMED
    elif np.abs(steps).max() == 1:
        least = _RUN_IF_FIRST if is_first and values[0] in (0, 1) else _RUN_IN_ORDER
    # A counter is left with gaps where rows were taken out.
    rises = len(values) >= _RUN_IN_ORDER and steps.min() > 0 and np.median(steps) == 1
    return bool(np.ptp(values) + 1 == len(values) >= least or (rises and (named or is_first)))


def _for_text(column: Column, labels: Labels) -> Suggestion:
    different, filled = len(labels.texts), int(np.count_nonzero(labels.codes >= 0))
    if different < 2:
        return Suggestion("ignore", _CONSTANT if different else "is empty")
    if different == 2:
        return Suggestion("bernoulli")
    varied = different > filled / 2
    sample = labels.texts[:: different // _SAMPLE + 1]
    if (varied or different > _MANY_SENTENCES) and _are_sentences(sample):
        return Suggestion("text")
    if reason := _why_labels_name_rows(column, different, filled):
        has_words = np.mean([len(text.split()) for text in sample]) >= 2
        return Suggestion("ignore", reason, "text" if has_words else "categorical")
    return Suggestion("categorical")


def _why_labels_name_rows(column: Column, different: int, filled: int) -> str:
    named_so = bool(_IDENTIFIER_WORDS & set(name_words(column.name)[-1:]))
    is_varied = different > filled / 2 and (different > _MANY_LABELS or named_so)
    if not is_varied and not different == filled >= _ALL_UNIQUE:
        return ""
    is_unique = named_so or different > _NEARLY_ALL * filled
    return _IDENTIFIER if is_unique else "is mostly unique"


def _are_sentences(texts: Sequence[str]) -> bool:
    """Several words each, and not the capitalised words of names and addresses."""
    words = SPLITTINGS[1].words  # A stored project's kinds were suggested by this one.
    length = np.mean([sum(not word.isdigit() for word in words(text)) for text in texts])
    later = [word for text in texts for word in text.split()[1:] if word[0].isalpha()]
    # A code such as AB-12-CD splits into words too, but has no spaces and is ASCII.
    is_prose = np.mean([" " in text or not text.isascii() for text in texts]) > 1 / 2
    least = _WORDS_IF_MANY if len(texts) > _MANY_LABELS else _WORDS_IF_FEW
    are_names = sum(word[0].isupper() for word in later) > _CAPITALISED * len(later)
    return bool(is_prose and length >= (_WORDS_IF_NAMES if are_names else least))
