"""Times of day and durations, as numbers: 9:30 is 9.5.

That holds whether it stands for hours and minutes or for minutes and seconds, so the two need
telling apart only beside a time that is spelled in full, such as 1:02:10 or 5m 30s.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.tables.sample import holds_for
from nbcore.tables.shapes import MOST_DIGITS, Shapes, count_digits

SHORT, MINUTES, HOURS = TIME_UNITS = "h:mm", "m:ss", "h:mm:ss"
"""A column's unit: no time in it has three parts; its numbers are minutes; they are hours."""

_AMOUNT = r"[0-9]+(?:[.,][0-9]+)?"
_SIXTIETHS = r"[0-9]{2}(?:[.,][0-9]+)?"
_HALF = r" ?(?P<half>[ap])\.? ?m\.?"
_WORDS = {
    "days": "days?|d",
    "hours": "hours?|hrs?|h|std",
    "minutes": "minutes?|mins?|m",
    "seconds": "seconds?|secs?|sek|s",
}
_SHORT_FORM, *_FULL_FORMS = (
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"[-+]?(?P<hours>[0-9]+):(?P<minutes>{_SIXTIETHS})(?: ?(?:mins?|min/km|/km))?",
        r"[-+]?(?:(?P<days>[0-9]+) days?,? )?(?P<hours>[0-9]+):(?P<minutes>[0-9]{2})"
        rf"(?::(?P<seconds>{_SIXTIETHS}))?(?:{_HALF}| ?(?:h|hrs|uhr))?"
        r"(?: ?(?:z|utc|gmt)|(?(seconds) ?[-+][0-9]{2}:?[0-9]{2}))?",
        rf"(?P<hours>[0-9]{{1,2}})(?:[.](?P<minutes>[0-9]{{2}}))?{_HALF}",
        r"(?P<hours>[0-9]{2})[.](?P<minutes>[0-9]{2})[.](?P<seconds>[0-9]{2})",
        r"(?P<hours>[0-9]{1,2}) ?h ?(?P<minutes>[0-9]{2})",
    )
)
# It also takes ISO 8601's PT1H30M.
_WORDED_FORM = re.compile(
    "(?:PT?)?"
    + "".join(rf"(?:(?P<{part}>{_AMOUNT}) ?(?:{word})[., T]*)?" for part, word in _WORDS.items()),
    re.IGNORECASE,
)
_SEAT_OR_SIZE = re.compile(r"[0-9]+ ?[A-Z]")
_IN_HOURS = {"days": 24, "hours": 1, "minutes": 1 / 60, "seconds": 1 / 3600}
_LEAST_SHARE = 0.85
# Up to so many spellings such as “30 min” and “2 hours” are the choices of a list.
_FEW_WORDED = 10
# A stopwatch shows hours only from the first one on, and seldom reaches so many.
_STOPWATCH_HOURS = 6


@dataclass(frozen=True, eq=False)
class Times:
    """`values` are in hours, or NaN. Where `is_short`, they may be minutes instead."""

    values: Floats
    is_short: Mask
    # Those that name their units, as 5m 30s does; and times of day, with AM or PM.
    is_worded: Mask
    is_clock: Mask
    has_seconds: bool

    def scaled(self, short: float, full: float) -> Floats:
        return self.values * np.where(self.is_short, short, full)

    @property
    def unit(self) -> str:
        short, full = self.values[self.is_short], self.values[~self.is_short]
        full = np.abs(full[~np.isnan(full)])
        if len(short) and len(full) and short.max() < 60 and not self.is_clock.any():
            is_stopwatch = full.min() >= 1 and full.max() < _STOPWATCH_HOURS
            if short.max() > 24 or (self.has_seconds and is_stopwatch):
                return MINUTES
        return HOURS if self.has_seconds or self.is_worded.any() else SHORT


def read_times(texts: Sequence[str]) -> Times:
    shapes, has_seconds = Shapes(texts), False
    values, forms = np.full(len(texts), np.nan), np.zeros((3, len(texts)), bool)
    for example, members in zip(shapes.examples, shapes.members(), strict=True):
        if found := _match(example):
            values[members] = _hours(found, shapes.digits[members])
            is_clock = bool(found.groupdict().get("half"))
            forms[:, members] = [found.re is _SHORT_FORM], [found.re is _WORDED_FORM], [is_clock]
            has_seconds |= bool(found.groupdict().get("seconds"))
    is_short, is_worded, is_clock = forms & ~np.isnan(values)
    return Times(values, is_short, is_worded, is_clock, has_seconds)


def are_times(cells: Sequence[str]) -> bool:
    """Whether a sample of filled cells is of times. `5 min` throughout is a number and its unit."""
    if not cells or not holds_for(_LEAST_SHARE, lambda cell: bool(_match(cell)), cells):
        return False
    matches = [found for found in map(_match, cells) if found]
    if all(found.re is _WORDED_FORM for found in matches):
        parts = {part for found in matches for part, text in found.groupdict().items() if text}
        is_compound = any(sum(map(bool, found.groups())) > 1 for found in matches)
        return len(parts) > 1 and (is_compound or len(set(cells)) > _FEW_WORDED)
    # Dilutions such as 1:20 and 1:40 are no times.
    if len(set(cells)) <= _FEW_WORDED and all(re.fullmatch(r"1:\d0", cell) for cell in cells):
        return False
    return bool(np.mean(~np.isnan(read_times(cells).values)) >= _LEAST_SHARE)


def time_text(value: float, unit: str) -> str:
    """A number of a column with that unit, spelled as a time.

    >>> time_text(9.5, SHORT), time_text(-0.01, HOURS)
    ('9:30', '-0:00:36')
    """
    whole, parts = round(abs(value) * (3600 if unit == HOURS else 60)), ""
    for _ in range(unit.count(":")):
        whole, part = divmod(whole, 60)
        parts = f":{part:02}{parts}"
    return f"{'-' if value < 0 else ''}{whole}{parts}"


def _match(cell: str) -> re.Match[str] | None:
    if len(cell) > 64 or not 0 < count_digits(cell) <= MOST_DIGITS:
        return None
    cell = " ".join(cell.split())
    if _SEAT_OR_SIZE.fullmatch(cell):
        return None
    forms = (_SHORT_FORM, *_FULL_FORMS, _WORDED_FORM)
    return next(filter(None, (form.fullmatch(cell) for form in forms)), None)


def _hours(found: re.Match[str], digits: Ints) -> Floats:
    """For all the texts of one shape. A part that follows a greater one must be under 60."""
    total, is_sound, texts = np.zeros(len(digits)), np.ones(len(digits), bool), found.groupdict()
    for part in filter(texts.get, _IN_HOURS):
        text, after = found[part], count_digits(found.string[found.end(part) :])
        decimals = len(re.sub(r"^[0-9]+[.,]?", "", text))
        amount = digits // 10**after % 10 ** count_digits(text) / 10**decimals
        if part == "hours" and texts.get("half"):
            is_sound &= amount <= 12
            amount = amount % 12 + 12 * (found["half"].lower() == "p")
        elif part in ("minutes", "seconds") and found.re is not _WORDED_FORM:
            is_sound &= amount < 60
        total += amount * _IN_HOURS[part]
    return np.where(is_sound, -total if found.string[0] == "-" else total, np.nan)
