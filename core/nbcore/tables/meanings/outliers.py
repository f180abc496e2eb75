"""Numbers that lie far from all others: codes for “no answer”, such as −999, and wild cells."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.formatting import exact
from nbcore.messages import counted, listed, quoted
from nbcore.tables.column import Column, Numbers
from nbcore.tables.labels import name_words
from nbcore.tables.meanings.base import Meaning

_WHOLE_NINES = ["9" * digits for digits in range(2, 21)]
_NINES = [float(f"{whole}.{'9' * places}") for whole in _WHOLE_NINES for places in range(5)]
_SURE_CODES = np.array(
    [*_NINES, *(-each for each in (*_NINES, 9, 9.9, 9.99, 9.999, 999.25, 32767, 32768))]
)
# These are codes only if they repeat: a survey's “refused” and “don't know”, and a logger's −200.
_SURVEY_CODES = [
    float(code)
    for digits in range(1, 7)
    for code in ("7" * (digits + 1), "8" * (digits + 1), "9" * digits + "7", "9" * digits + "8")
]
_ROUND_CODES = [-1, *(-digit * 10**zeros for digit in range(1, 10) for zeros in (2, 3, 4))]
_CODES = np.array([*_SURE_CODES, 9, *_SURVEY_CODES, *(-x for x in _SURVEY_CODES), *_ROUND_CODES])
_REPEATS = 3

_FEWEST_ROWS = 10
# The core of a column is its different values, less this share at each end.
_TRIMMED, _FEWEST_TO_TRIM = 0.05, 5
# A code, and a wild cell, lie so many widths of the core from the nearest other value.
CODE_GAP, _WILD_GAP = 3, 5
# Less will do for a sure code that is negative. A price must be far dearer to be a code.
_NEGATIVE_GAP, _PRICE_GAP = 1, 100
_PRICE_WORDS = {"price", "cost", "fee", "fare", "charge", "charges", "amount", "preis", "prix"}
_MOST_POINTS = 8
# A wild cell of a positive column also lies so many widths away on a scale of logs.
_WILD_RATIO = 0.5
# Where nothing else is negative, a code need lie only so many usual steps below. One that is not
# sure must also lie this share of the core below.
_STEPS_BELOW, _LOWEST_VALUES, _CORE_BELOW = 5, 10, 0.1
# More cells than this, and than this share, are a group of their own and no slips.
_FEW_CELLS, _FEW_SHARE = 3, 0.01
# A glance at so many rows clears nearly every column. The core is found on at most so many.
_GLANCE_ROWS, _CORE_ROWS = 100, 20_000


@dataclass(frozen=True)
class NoAnswer(Meaning):
    values: tuple[float, ...]
    rule: Literal["no answer"] = "no answer"

    heading = "Codes for “no answer” lie far from all real values, and count as missing"

    @classmethod
    def find(cls, column: Column) -> "NoAnswer | None":
        codes = _codes(column) if column.type == "number" else ()
        return cls(column.name, tuple(codes)) if codes else None

    @property
    def note(self) -> str:
        return f"{self._spelled} {'is' if len(self.values) == 1 else 'are'} missing"

    def make(self, columns: Mapping[str, Column]) -> Sequence[Column]:
        return [columns[self.name].without(self._rows(columns))]

    def described(self, columns: Mapping[str, Column]) -> str:
        cells = counted(self._rows(columns).sum(), "cell")
        return f"{self._spelled} in {quoted(self.name)} ({cells})"

    def suits(self, kind: str) -> bool:
        return kind != "categorical"

    @property
    def _spelled(self) -> str:
        return listed(map(exact, self.values))

    def _rows(self, columns: Mapping[str, Column]) -> Mask:
        return np.isin(columns[self.name].numbers().values, self.values)


def codes_beyond(numbers: Numbers, low: float, high: float) -> tuple[float, ...]:
    """The codes in a new column whose values in training ran from `low` to `high`."""
    low, high = low - CODE_GAP * (high - low), high + CODE_GAP * (high - low)
    if low <= numbers.span.low and numbers.span.high <= high:
        return ()
    beyond = np.unique(numbers.values[(numbers.values < low) | (numbers.values > high)])
    # Beside other values out there, the whole column may be on another scale.
    return tuple(beyond.tolist()) if np.isin(beyond, _SURE_CODES).all() else ()


def wild_rows(numbers: Numbers) -> Ints:
    """The few rows, if any, that a wide gap parts from all the rest."""
    values, none = numbers.values, np.empty(0, np.intp)
    if _is_compact(numbers, _WILD_GAP):
        return none
    distinct, rows = _distinct(values), np.count_nonzero(~np.isnan(values))
    if len(distinct) < _FEWEST_TO_TRIM or rows < _FEWEST_ROWS:
        return none
    low, high = _core(distinct)
    gaps = np.flatnonzero(np.diff(distinct) > _WILD_GAP * (high - low))
    above, below = distinct[gaps + 1], distinct[gaps]
    if low >= 0:  # Sizes that span powers of ten, as towns' do, are judged by their ratios.
        least = low or distinct[distinct > 0][0]
        above = above[above > below * (high / least) ** _WILD_RATIO]
    top, bottom = above[above > high].min(initial=np.inf), below[below < low].max(initial=-np.inf)
    wild = np.flatnonzero((values >= top) | (values <= bottom))
    # One value, however often it comes, is no group of measurements.
    is_one = (
        len(distinct) > _LOWEST_VALUES and np.sum((distinct >= top) | (distinct <= bottom)) == 1
    )
    return wild if is_one or len(wild) <= max(_FEW_CELLS, _FEW_SHARE * rows) else none


def _codes(column: Column) -> list[float]:
    numbers = column.numbers()
    values, (lowest, highest, _) = numbers.values, numbers.span
    if lowest not in _CODES and highest not in _CODES and _is_compact(numbers, CODE_GAP):
        return []
    distinct = _distinct(values)
    is_suspect = np.isin(distinct, _CODES)
    real, suspects = distinct[~is_suspect], distinct[is_suspect].tolist()
    if len(real) < 2 or not suspects or np.count_nonzero(~np.isnan(values)) < _FEWEST_ROWS:
        return []
    are_prices = bool(_PRICE_WORDS & set(name_words(column.name))) or _end_in_nines(real)
    return [
        value
        for value in suspects
        if (
            _is_negative_code(value, real, values)
            if value < 0
            else _is_positive_code(value, real, values, _PRICE_GAP if are_prices else CODE_GAP)
        )
    ]


def _is_negative_code(value: float, real: Floats, values: Floats) -> bool:
    gap, is_sure = _gap(value, real), value in _SURE_CODES
    is_alone = real[0] >= 0 and len(real) >= _LOWEST_VALUES
    is_below = is_alone and real[0] - value > _STEPS_BELOW * np.median(
        np.diff(real[:_LOWEST_VALUES])
    )
    if is_sure:
        return bool(is_below or gap > _NEGATIVE_GAP)
    return gap > (_CORE_BELOW if is_below else CODE_GAP) and _repeats(value, values)


def _is_positive_code(value: float, real: Floats, values: Floats, least_gap: float) -> bool:
    is_scale = len(real) <= _MOST_POINTS and real[0] in (0, 1) and np.all(np.diff(real) == 1)
    if value == 9 and is_scale and least_gap == CODE_GAP:  # A count would thin out towards it.
        return real[-1] < 8 and _repeats(value, values) and _repeats(real[-1], values)
    # Beside a few sizes such as 5, 10 and 15, 99 is one more.
    if _gap(value, real) <= least_gap or (
        value < 100 and len(real) < _FEWEST_TO_TRIM and not is_scale
    ):
        return False
    return value in _SURE_CODES or (not np.any(real % 1) and _repeats(value, values))


def _gap(value: float, real: Floats) -> float:
    """To the nearest real value, in widths of the core."""
    low, high = _core(real)
    return float(np.abs(real - value).min() / (high - low))


def _repeats(value: float, values: Floats) -> bool:
    return bool(np.count_nonzero(values == value) >= _REPEATS)


def _end_in_nines(distinct: Floats) -> bool:
    """As prices do, among which 999 is one more."""
    return bool(np.mean([exact(value).endswith("9") for value in distinct[:100].tolist()]) >= 0.5)


def _is_compact(numbers: Numbers, gap: float) -> bool:
    """Whether a glance shows that no value of a long column can be so far out."""
    sample = np.sort(numbers.values[:: len(numbers.values) // _GLANCE_ROWS + 1])
    sample = sample[~np.isnan(sample)]
    if len(sample) < _GLANCE_ROWS / 2:
        return False
    low, high = sample[len(sample) // 6], sample[-len(sample) // 6]
    reach = gap * (high - low)
    is_clear = low - reach <= numbers.span.low and numbers.span.high <= high + reach
    return bool(is_clear and low not in _CODES and high not in _CODES)


def _distinct(values: Floats) -> Floats:
    """In order. Of a long column: a sample's, and all those that lie well outside its core."""
    sample = np.unique(values[:: len(values) // _CORE_ROWS + 1])
    sample = sample[~np.isnan(sample)]
    if len(values) < _CORE_ROWS:
        return sample
    real = sample[~np.isin(sample, _CODES)]
    low, high = _core(real) if len(real) else (0, 0)
    return np.union1d(sample, values[(values < 2 * low - high) | (values > 2 * high - low)])


def _core(distinct: Floats) -> tuple[float, float]:
    trimmed = math.ceil(_TRIMMED * len(distinct)) if len(distinct) >= _FEWEST_TO_TRIM else 0
    return float(distinct[trimmed]), float(distinct[-1 - trimmed])
