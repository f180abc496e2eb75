"""Cells as they were typed, and as labels: spellings of the same thing made one."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from nbcore.arrays import Ints
from nbcore.messages import Cure, Notice, listed, quoted
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import PLAIN

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
_NAME_WORD = re.compile(r"[A-Z]+(?![a-zß-ÿ])|[A-Z]?[a-zß-öø-ÿ]+|[^\W_A-Za-z]+")
_BAND = re.compile(r"under -?\d\S*|(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)(?: to under \S+| or more)")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# The usual answers of surveys, from least to most. A column need not have them all.
_SCALES = [
    scale.split("|")
    for scale in (
        "strongly disagree|disagree|somewhat disagree|neutral|undecided|neither agree nor disagree"
        "|somewhat agree|agree|strongly agree",
        "very dissatisfied|dissatisfied|somewhat dissatisfied|neutral"
        "|neither satisfied nor dissatisfied|somewhat satisfied|satisfied|very satisfied",
        "never|rarely|seldom|occasionally|sometimes|often|frequently|usually|very often|always",
        "very poor|poor|fair|average|good|very good|excellent",
        "very low|low|medium|moderate|high|very high",
    )
]
# In a column with more labels than this, merged spellings are not worth a notice.
_LABELS_WORTH_A_NOTICE = 500


@dataclass(frozen=True, eq=False)
class Coded:
    """Texts stored once each: row `i` holds `texts[codes[i]]`, or nothing where its code is -1."""

    codes: Ints
    texts: Sequence[str]

    def counts(self) -> Ints:
        return np.bincount(self.codes + 1, minlength=len(self.texts) + 1)[1:]

    def recoded(self, new_codes: Sequence[int] | Ints) -> Ints:
        """Each row's entry in `new_codes`, which has one for each text; -1 stays -1."""
        return np.append(new_codes, -1).astype(np.int32).take(self.codes)

    def without_unused(self) -> "Labels":
        used = np.flatnonzero(self.counts())
        if len(used) == len(self.texts):
            return Labels(self.codes, self.texts)
        places = np.zeros(len(self.texts), np.int32)
        places[used] = np.arange(len(used))
        return Labels(self.recoded(places), [self.texts[at] for at in used.tolist()])

    def text(self, row: int) -> str:
        code = self.codes[row]
        return self.texts[code] if code >= 0 else ""


@dataclass(frozen=True, eq=False)
class Labels(Coded):
    """`remarks` lack their subject: the column that holds them adds its name."""

    remarks: tuple[Notice, ...] = ()


def label_key(text: str, keep_case: bool = False) -> str:
    """Equal for spellings that differ only by spaces, Unicode form or letter case."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    text = " ".join(text.split())
    return text if keep_case else text.casefold()


def name_key(name: str) -> str:
    """Equal for column names such as `Body Mass`, `body_mass` and `bodyMass`."""
    return re.sub(r"[ _]", "", label_key(name))


def name_words(name: str) -> list[str]:
    """`customerID` has the words customer and id."""
    return [word.lower() for word in _NAME_WORD.findall(name)]


def tidy(text: str) -> str:
    text = text.strip()
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def to_labels(cells: Coded, missing: MissingWords, keep_case: bool) -> Labels:
    """Each label goes by its commonest spelling."""
    code_of_key: dict[str, int] = {}
    texts: list[str] = []
    merged: list[tuple[str, int]] = []
    new_codes = np.full(len(cells.texts), -1, np.int32)
    keys = {
        old: label_key(spelling, keep_case)
        for old, spelling in enumerate(cells.texts)
        if not missing.among_text(spelling)
    }
    order = list(keys)
    if len(set(keys.values())) < len(keys):
        counts = cells.counts().tolist()
        # Of equally common spellings the same one wins, whatever the order of the rows.
        order.sort(key=lambda old: (counts[old], cells.texts[old]), reverse=True)
    for old in order:
        spelling = cells.texts[old]
        new = new_codes[old] = code_of_key.setdefault(keys[old], len(texts))
        if new == len(texts):
            texts.append(tidy(spelling))
        else:
            merged.append((spelling, new))
    remarks: list[Notice] = []
    if len(texts) <= min(_LABELS_WORTH_A_NOTICE, max(len(cells.codes) / 2, 10)):
        remarks += _merges([(spelling, texts[code]) for spelling, code in merged])
        remarks += _near_twins(code_of_key, texts)
    unchanged = np.array_equal(new_codes, np.arange(len(new_codes)))
    return Labels(cells.codes if unchanged else cells.recoded(new_codes), texts, tuple(remarks))


def unmerged_labels(cells: Coded, missing: MissingWords) -> Labels:
    """For many dates: they seldom differ by case or spaces, and the search for that is slow."""
    texts = list(map(str.strip, cells.texts))
    if missing.words.isdisjoint(texts):
        return Labels(cells.codes, texts)
    is_kept = ~np.fromiter(map(missing.words.__contains__, texts), bool, len(texts))
    codes = cells.recoded(np.where(is_kept, np.cumsum(is_kept) - 1, -1))
    return Labels(codes, list(compress(texts, is_kept.tolist())))


def _merges(pairs: list[tuple[str, str]]) -> list[Notice]:
    by_case = {
        f"{quoted(tidy(spelling))} as {quoted(label)}": None
        for spelling, label in pairs
        if label_key(spelling, True) != label_key(label, True)
    }
    by_form = {
        quoted(label): None
        for spelling, label in pairs
        if label_key(spelling, True) == label_key(label, True)
    }
    remarks = []
    if by_case:
        message = f"labels that differ only by letter case are one label: {listed(by_case)}."
        remarks.append(Notice(message, Cure.KEEP_CASE))
    if by_form:
        message = f"spellings of {listed(by_form)} that differ only by spaces or Unicode form"
        remarks.append(Notice(f"{message} are one label."))
    return remarks


def _near_twins(code_of_key: dict[str, int], texts: list[str]) -> list[Notice]:
    twins = [
        f"{quoted(texts[code])} and {quoted(texts[code_of_key[bare]])}"
        for key, code in code_of_key.items()
        if (bare := key.rstrip(".,;")) != key and bare in code_of_key
    ]
    message = "differ only by a final mark, and count as two labels. Mend the file if they are one."
    return [Notice(f"{twins[0]} {message}")] if twins else []


def reading_order(texts: Sequence[str]) -> list[int]:
    """The places of sorted labels as people would list them: bands, weekdays and scales in turn.

    >>> reading_order(["18 to under 65", "65 or more", "under 18"])
    [2, 0, 1]
    >>> reading_order(["Agree", "Disagree", "Neutral"]), reading_order(["Negative", "Neutral"])
    ([1, 2, 0], [0, 1])
    """
    for scale in _SCALES:
        if len(texts) > 2 and all(text.casefold() in scale for text in texts):
            return sorted(range(len(texts)), key=lambda at: scale.index(texts[at].casefold()))
    return sorted(range(len(texts)), key=lambda at: _turn(texts[at]) or (2, 0))


def _turn(text: str) -> tuple[int, float] | None:
    if text.title() in WEEKDAYS:
        return 1, WEEKDAYS.index(text.title())
    band = _BAND.fullmatch(text)
    return band and ((1, float(band[1])) if band[1] else (0, 0))


def in_order(coded: Coded) -> Coded:
    """The same column with its texts sorted: by value if all are numbers, so 9 comes before 10."""
    texts = coded.texts
    order = sorted(range(len(texts)), key=texts.__getitem__)
    if all(map(PLAIN["."].fullmatch, texts)):
        # Whole numbers of one length are now in order, even those that a float takes for equal.
        order.sort(key=lambda code: float(texts[code]))
    return Coded(coded.recoded(np.argsort(order)), [texts[code] for code in order])


def listing_order(texts: Sequence[str]) -> Ints:
    """The places of labels in any order, as people would list them.

    >>> listing_order(["10", "9"]).tolist(), listing_order(["Friday", "Monday"]).tolist()
    ([1, 0], [1, 0])
    """
    ordered = in_order(Coded(np.arange(len(texts)), texts))
    return np.argsort(ordered.codes)[reading_order(ordered.texts)]
