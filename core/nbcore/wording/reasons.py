"""Rows' reasons as plain text, such as `Contract = Month-to-month (×2.1)`."""

import math

import numpy as np
from numpy.typing import NDArray

from nbcore.arrays import Floats, Ints
from nbcore.formatting import from_log
from nbcore.insight.judged import Judged
from nbcore.insight.reasons import Reasons
from nbcore.messages import quoted, shortened
from nbcore.tables.column import Column

_Texts = NDArray[np.object_]
_VALUE_LETTERS = 60
# Below the first, two digits would show a factor of 1. Past the second, its size says no more.
_SLIGHT, _OVERWHELMING = 1.1, 1e6


def reason_texts(judged: Judged, rows: Ints, found: Reasons, turn: int, at: slice) -> list[str]:
    """One of the reasons of the entries `at`, which are these `rows`. Empty where there is none."""
    terms, words, shifts = found.terms[turn, at], found.words[turn, at], found.shifts[turn, at]
    texts = np.full(len(terms), "", object)
    for place in np.unique(terms[terms >= 0]).tolist():
        term, own = found.owners[place], np.flatnonzero(terms == place)
        if term.domain.is_text:
            texts[own] = [f"{term.name} has {quoted(word)}" for word in words[own]]
        else:
            first, *others = (
                f"{name} = " + _values(judged.columns[name], rows[own]) for name in term.columns
            )
            texts[own] = sum((" with " + each for each in others), first)
    finite = np.flatnonzero((terms >= 0) & (shifts < np.inf))
    texts[finite] = np.add(texts[finite], _factors(shifts[finite]))
    for entry in np.flatnonzero(shifts == np.inf).tolist():
        texts[entry] += f" (rules out {quoted(judged.classes[found.rivals[at][entry]])})"
    spelled: list[str] = texts.tolist()
    return spelled


def _values(column: Column, rows: Ints) -> _Texts:
    """Each different cell is spelled once."""
    keys: Floats | Ints
    if not column.is_numeric:
        keys = column.labels().codes
    else:
        keys = column.cells().codes if column.cells_at_hand else column.numbers().values
    _, firsts, places = np.unique(keys[rows], return_index=True, return_inverse=True)
    shown = list(map(column.brief, rows[firsts].tolist()))
    if not column.is_numeric:
        shown = [shortened(" ".join(each.split()), _VALUE_LETTERS) for each in shown]
    return np.array(shown, object)[places]


def _factors(shifts: Floats) -> _Texts:
    factors = np.exp(np.minimum(shifts, math.log(_OVERWHELMING) + 1))
    steps = np.where(factors < _SLIGHT, 0.01, 10 ** (np.floor(np.log10(factors)) - 1))
    rounded, places = np.unique(np.round(factors / steps) * steps, return_inverse=True)
    texts = [
        " (over ×1,000,000)" if each >= _OVERWHELMING else f" (×{from_log(math.log(each) + 1e-9)})"
        for each in rounded.tolist()
    ]
    return np.array(texts, object)[places]
