"""Marks a typed number: any usual spelling, sensible rounding, and the known slips."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from functools import partial

from nbcore.bayes.probability import readings_of
from nbcore.bayes.table import Number
from nbcore.messages import Refusal, counted
from nblearn.arithmetic import worked_out
from nblearn.rereading import bracketed, unrounded, without_units
from nblearn.values import Quantity, Sort, Value, amount

# Room for the rounding of figures on the way to the answer.
_TOLERANCE = Fraction(1, 200)
_WORST_ROUNDING = Fraction(1, 8)
_NEAR = Fraction(3, 100)
_LEAD_IN = re.compile(r"^\s*(?:[=≈~]|about\b|roughly\b)\s*", re.IGNORECASE)
_FULL_STOP = re.compile(r"(?<=[\d)%])\.\s*$")
_HOW = "Type a number like 0.25, 25%, 1/4 or 1 in 4, or arithmetic like 3 / (3 + 5)."
_RANGE = "A probability lies between 0 and 1."
_BARE_NUMBER = re.compile(r"[-−+]?[\d.,\s]+")


class Mark(Enum):
    RIGHT = auto()
    CLOSE = auto()
    PARTWAY = auto()
    SLIP = auto()
    WRONG = auto()
    UNREADABLE = auto()


@dataclass(frozen=True)
class Verdict:
    mark: Mark
    message: str


NO_ANSWER = Verdict(Mark.UNREADABLE, "With these inputs there is no answer. Reset them.")


def check_number(text: str, truth: Quantity, known: Sequence[Value] = ()) -> Verdict:
    """Right within 0.5%, or where the truth rounds to it in two digits or two decimal places.

    Arithmetic is right too if it would be so with the `known` values in place of their roundings.

    >>> twelfth = Quantity(Fraction(1, 12), Sort.PROBABILITY)
    >>> [check_number(text, twelfth).mark.name for text in ("8%", "1 in 12", "0.1", "0.5")]
    ['RIGHT', 'RIGHT', 'CLOSE', 'WRONG']
    """
    if not math.isfinite(truth.number if isinstance(truth.number, float) else 0):
        return NO_ANSWER
    if not text.strip():
        return Verdict(Mark.UNREADABLE, _HOW)
    try:
        verdict = _marked(text, truth)
    except Refusal as refusal:
        return Verdict(Mark.UNREADABLE, f"{refusal.message} {_HOW}")
    text = without_units(_LEAD_IN.sub("", text))
    if verdict.mark in (Mark.RIGHT, Mark.PARTWAY, Mark.SLIP) or _BARE_NUMBER.fullmatch(
        text.rstrip("% ")
    ):
        return verdict
    return _reread(text, truth, known, verdict)


def _reread(text: str, truth: Quantity, known: Sequence[Value], verdict: Verdict) -> Verdict:
    """Arithmetic that missed may only have been rounded, or lack brackets."""

    def is_right(arithmetic: str) -> bool:
        for each in unrounded(arithmetic, partial(_rounding_to, known)):
            with suppress(Refusal):
                if _marked(each, truth).mark is Mark.RIGHT:
                    return True
        return False

    if is_right(text):
        return Verdict(
            Mark.RIGHT, f"Right. With nothing rounded on the way, it is {in_words(truth)}."
        )
    if mended := next(filter(is_right, bracketed(text)), ""):
        return Verdict(Mark.SLIP, f"That needs brackets, to say what is divided by what: {mended}")
    if verdict.mark is Mark.UNREADABLE:
        return Verdict(Mark.WRONG, f"Not yet. {_RANGE} Check the arithmetic.")
    return verdict


def passes_for(given: Number | str, truth: Quantity) -> bool:
    """Whether it would pass for the truth, as it stands or rounded to two digits."""
    if isinstance(given, str):
        return False
    forms = (Fraction(given), Fraction(f"{float(given):.2g}"))
    return any(_matches(each, truth.number, truth.sort) for each in forms)


def comes_to(text: str) -> str:
    """What an answer comes to, as it is typed. Nothing, for a bare number or half a formula.

    >>> comes_to("9 / (9 + 99)"), comes_to("0.5"), comes_to("9 / (")
    ('≈ 0.0833', '', '')
    """
    try:
        number, *others = _readings(text)
    except Refusal:
        return ""
    if others or _BARE_NUMBER.fullmatch(text):
        return ""
    return amount(number).shown().equals


def _readings(text: str) -> frozenset[Fraction]:
    text = _FULL_STOP.sub("", _LEAD_IN.sub("", text))
    try:
        return readings_of(text) or frozenset([worked_out(text)])
    except Refusal:
        if (bare := without_units(text)) == text:
            raise
        return readings_of(bare) or frozenset([worked_out(bare)])


def _marked(text: str, truth: Quantity) -> Verdict:
    verdicts = (_judged(reading, truth) for reading in sorted(_readings(text)))
    return min(verdicts, key=lambda verdict: verdict.mark.value)


def _rounding_to(known: Sequence[Value], typed: Fraction) -> list[Fraction]:
    """The nearest values for which `typed` would pass; none, if it is one of them as it stands."""
    found = {
        abs(Fraction(each.number))
        for each in known
        if isinstance(each, Quantity) and _matches(typed, max(each.number, -each.number), each.sort)
    }
    nearest = sorted(found, key=lambda each: abs(each - typed))[:3]
    return [] if nearest and math.isclose(nearest[0], typed) else nearest


def in_words(truth: Quantity) -> str:
    shown = truth.shown()
    return shown.text if shown.exact else f"about {shown.text}"


def _places(exact: Fraction) -> str:
    """Those of three digits, or fewer if it ends sooner."""
    enough = 2 - (Decimal(exact.numerator) / exact.denominator).adjusted()
    ends = (at for at in range(1, 60) if at >= enough or round(exact, at) == exact)
    return counted(next(ends, enough), "decimal place")


def _judged(given: Fraction, truth: Quantity) -> Verdict:
    exact = Fraction(truth.number)
    slips = [
        (abs(given - Fraction(slip.gives)), slip)
        for slip in truth.slips
        if not isinstance(slip.gives, str) and _matches(given, slip.gives, truth.sort)
    ]
    gap, slip = min(slips, key=lambda each: each[0], default=(None, None))
    # A slip's own figure may lie within the rounding of the truth; the nearer of them wins.
    is_slip = gap is not None and gap * 10 < abs(given - exact)
    if _matches(given, exact, truth.sort):
        if slip and is_slip:
            cure = f"If you rounded it, give {_places(exact)}. If you did not, try the hint."
            return Verdict(Mark.SLIP, f"That is near, but a common mistake gives it too. {cure}")
        return Verdict(
            Mark.RIGHT, "Right." if given == exact else f"Right. It is {in_words(truth)}."
        )
    if slip:
        return Verdict(Mark.PARTWAY if slip.is_partway else Mark.SLIP, slip.says)
    return _missed(given, exact, truth.sort)


def _missed(given: Fraction, exact: Fraction, sort: Sort) -> Verdict:
    if sort is Sort.PROBABILITY and not 0 <= given <= 1:
        return Verdict(Mark.UNREADABLE, f"{_RANGE} For a percentage, add the % sign.")
    gap = abs(given - exact)
    if sort is not Sort.COUNT and given and (gap <= _NEAR * abs(exact) or 2 * gap <= _unit(given)):
        cure = f"Give it to {_places(exact)}, and round nothing on the way."
        return Verdict(Mark.CLOSE, f"Close. {cure} Or type the arithmetic itself.")
    if exact and _matches(-given, exact, sort):
        return Verdict(Mark.SLIP, "The size is right, but check the sign.")
    return Verdict(Mark.WRONG, f"Not yet: that is too {'high' if given > exact else 'low'}.")


def _matches(given: Fraction, truth: Number, sort: Sort) -> bool:
    if isinstance(truth, float) and not math.isfinite(truth):
        return False
    gap, size = abs(given - Fraction(truth)), abs(Fraction(truth))
    if sort is Sort.COUNT or not given:
        return not gap
    unit = _unit(given)
    # One digit is too rough, and is read as two (0.5 as 0.50), short of two decimal places.
    if abs(given) < 10 * unit and unit > Fraction(1, 100):
        unit /= 10
    return gap <= _TOLERANCE * size or (2 * gap <= unit and gap <= _WORST_ROUNDING * size)


def _unit(given: Fraction) -> Fraction:
    """The worth of the last decimal place, or 0 for a fraction such as 1/3 that has none."""
    for places in range(60):
        if 10**places % given.denominator == 0:
            return Fraction(1, 10**places)
    return Fraction(0)
