"""Reads probabilities as people type them, exactly, and checks that priors add up."""

import math
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from nbcore.messages import Cure, Refusal, capitalized, quoted

LONGEST_TEXT = 100
LARGEST_EXPONENT = 9999

_RARE = [Fraction(n, 10_000) for n in (0, 1, 2, 5, 10, 20, 30, 50, 70)]
ROUND_PROBABILITIES = (
    *_RARE,
    *(Fraction(n, 100) for n in range(1, 100)),
    *(1 - each for each in reversed(_RARE)),
)
"""A slider's stops: finer at both ends, where Bayes' rule is at its most surprising."""

_HOW = "Type it like 0.01, 1%, 1/100 or 1 in 100."
_LOOKALIKES = str.maketrans("⁄∕÷／−％．，٫٪⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "////-%.,.%-0123456789")
_POWER_OF_TEN = re.compile(r" ?[×x*·] ?10(?:\^(-?\d+)|(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))")
_DECIMAL = re.compile(r"([+-]?(?:\d+[.,]?\d*|[.,]\d+))(?:e([+-]?\d+))?")
_SHARE = re.compile(r"(.+?) ?(%|percent|per cent|pct|‰|per mille)")
_RATIO = re.compile(r"(.+?)(?: ?/ ?| (?:chances? )?(?:in|out of|of|per) )(.+)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’_])\d{3}(?:\1\d{3})*")
_SCALED = re.compile(r"(?:(.+) )?(hundred|thousand|million|billion)")
_SCALES = {"hundred": 10**2, "thousand": 10**3, "million": 10**6, "billion": 10**9}


@lru_cache(maxsize=512)  # A slider changes one input, and all are read again.
def parse_probability(text: str, what: str) -> Fraction:
    """The exact value of `text`. `what` names it in a refusal, as in "the prevalence".

    >>> {parse_probability(text, "it") for text in ("0.01", "1%", "1/100", "1 in 100", "0,01")}
    {Fraction(1, 100)}
    """
    subject = capitalized(what)
    if not text.strip():
        raise Refusal(f"{subject} is empty. {_HOW}")
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"{subject} is longer than {LONGEST_TEXT} characters. Type fewer digits.")
    stated = f"{subject} is {quoted(text.strip())}"
    try:
        readings = _readings(_tidied(text))
    except ZeroDivisionError:
        raise Refusal(f"{stated}, which divides by zero. {_HOW}") from None
    except OverflowError:
        raise Refusal(
            f"{stated}, whose exponent is beyond ±{LARGEST_EXPONENT}. Type a less extreme number."
        ) from None
    probabilities = {value for value in readings if 0 <= value <= 1}
    if len(probabilities) == 1:
        return probabilities.pop()
    raise Refusal(f"{stated}, {_fault(text.strip(), readings, len(probabilities))}")


@lru_cache(maxsize=512)
def readings_of(text: str) -> frozenset[Fraction]:
    """Every number, of any size or sign, that `text` could mean: `1,200` has two."""
    if len(text) > LONGEST_TEXT:
        return frozenset()
    tidy = _tidied(text)
    try:
        return frozenset(_readings(tidy) | _count(tidy))
    except (ZeroDivisionError, OverflowError):
        return frozenset()


def as_probability(value: Fraction | float | str, what: str) -> Fraction:
    """Like `parse_probability`, for numbers too. A float is read as it prints: 0.1 is 1/10."""
    if not isinstance(value, Fraction):
        return parse_probability(value if isinstance(value, str) else repr(float(value)), what)
    if not 0 <= value <= 1:
        raise Refusal(f"{capitalized(what)} is outside 0 to 1. {_HOW}")
    return value


def check_priors(priors: Sequence[Fraction | float]) -> tuple[Fraction, ...]:
    """The priors, scaled to sum to exactly 1. They must already do so within rounding.

    >>> check_priors([0.33, 0.33, 0.33])
    (Fraction(1, 3), Fraction(1, 3), Fraction(1, 3))
    """
    exact = [as_probability(prior, f"prior {place}") for place, prior in enumerate(priors, 1)]
    total = sum(exact)
    if total == 1:
        return tuple(exact)
    # However many priors there are, a gap of 0.05 is a mistake.
    slack = min(sum(map(_rounding_error, exact), Fraction(0)), Fraction(1, 20))
    if total and abs(total - 1) >= max(slack, Fraction(1, 10**9)):
        raise Refusal(
            f"The priors add up to {float(total):.10g}, but must add up to 1, since exactly one "
            "of the possibilities is true. Change them, or rescale them in proportion.",
            Cure.RESCALE_PRIORS,
        )
    return rescaled(exact)


def rescaled(priors: Sequence[Fraction]) -> tuple[Fraction, ...]:
    """The priors in the same proportions, summing to 1."""
    total = sum(priors)
    if not total:
        raise Refusal("The priors add up to 0, but must add up to 1. Raise at least one of them.")
    return tuple(prior / total for prior in priors)


def log_of(value: Fraction | float) -> float:
    """The natural log, even of a fraction too small for a float; -inf for 0."""
    if not value:
        return -math.inf
    if isinstance(value, Fraction) and float(value) < 1e-300:
        return math.log(value.numerator) - math.log(value.denominator)
    return math.log(value)


def _rounding_error(prior: Fraction) -> Fraction:
    """Half a unit in the last decimal place, taking 0.3 for 0.30. Nothing for 0, 1 or 1/3."""
    for places in range(2, 16):
        if 0 < prior < 1 and 10**places % prior.denominator == 0:
            return Fraction(1, 2 * 10**places)
    return Fraction(0)


def _tidied(text: str) -> str:
    """Lower case, single spaces and ASCII signs, with ½ as 1/2 and 3×10⁻⁴ as 3e-4."""
    text = " ".join(text.lower().replace("−", "-").split())
    if len(text) == 1 and unicodedata.decomposition(text).startswith("<fraction>"):
        text = unicodedata.normalize("NFKC", text)
    text = _POWER_OF_TEN.sub(lambda power: f"e{power[1] or power[2]}".translate(_LOOKALIKES), text)
    # A raised digit that is left is a power, and must not pass for one more decimal.
    return text if re.search("[⁰¹²³⁴⁵⁶⁷⁸⁹]", text) else text.translate(_LOOKALIKES)


def _readings(text: str) -> set[Fraction]:
    """Every number that the text could mean."""
    if share := _SHARE.fullmatch(text):
        whole = 1000 if share[2] in ("‰", "per mille") else 100
        return {value / whole for value in _decimal(share[1])}
    if ratio := _RATIO.fullmatch(text):
        return {part / whole for part in _count(ratio[1]) for whole in _count(ratio[2])}
    return _decimal(text)


def _decimal(text: str) -> set[Fraction]:
    match = _DECIMAL.fullmatch(text)
    if not match:
        return set()
    exponent = int(match[2] or 0)
    if abs(exponent) > LARGEST_EXPONENT:
        raise OverflowError
    return {Fraction(match[1].replace(",", ".")) * Fraction(10) ** exponent}


def _count(text: str) -> set[Fraction]:
    """One side of a ratio, where 1,000 is a thousand and 2.500 may be either of two numbers."""
    if text in ("a", "one"):
        return {Fraction(1)}
    if scaled := _SCALED.fullmatch(text):
        return {value * _SCALES[scaled[2]] for value in _count(scaled[1] or "1")}
    if grouped := _GROUPED.fullmatch(text):
        whole = {Fraction(text.replace(grouped[1], ""))}
        return whole | _decimal(text) if grouped[1] == "." else whole
    return _decimal(text)


def _fault(text: str, readings: set[Fraction], probabilities: int) -> str:
    """The cause and the cure, for a text that is not exactly one probability."""
    if probabilities:
        return "where the point could mark decimals or thousands. Type it without the point."
    if re.fullmatch(r"\d+ ?(:|to) ?\d+", text):
        return "which could be odds or a share. Type a share: odds of 1:99 are 1 in 100."
    if not readings:
        return f"which is not a probability. {_HOW}"
    if _DECIMAL.fullmatch(text) and 1 < min(readings) <= 100:
        return f"but a probability lies between 0 and 1. For a percentage, type {text}%."
    return "but a probability lies between 0 and 1 (0% and 100%). Type one in that range."
