"""Arithmetic in an answer box, spelled as a learner would copy it from the page."""

import re
from contextlib import suppress
from fractions import Fraction

from nbcore.formulas.calculation import calculate
from nbcore.formulas.tree import FormulaFault
from nbcore.messages import Refusal, quoted

LONGEST = 300
_RESPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"\bln\b", "log"),
        (r"\[", "("),
        (r"\]", ")"),
        (r"[–—]", "-"),
        (r"⋅", "*"),
        # As in 2π, 2(3) and (1)(2); but log10( is a function.
        (r"(?<=[\d)²π])(?<!log10)\s*(?=\(|π|pi\b|√|sqrt\b|exp\b)", "*"),
    )
]
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")


def worked_out(text: str) -> Fraction:
    """Raises a Refusal that names the fault.

    >>> [str(worked_out(each)) for each in ("9 / (9 + 99)", "2(1,000 × 0,5)", "3² =")]
    ['1/12', '1000', '9']
    """
    if len(text) > LONGEST:
        raise Refusal(f"That is longer than {LONGEST} characters.")
    # Of 9/108 = 0.083, the end is the answer.
    text = re.split("[=≈]", text.rstrip("=≈ "))[-1].strip()
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    with suppress(FormulaFault):  # A comma may part a function's values.
        return Fraction(calculate(text).number)
    text = _DECIMAL_COMMA.sub(".", _THOUSANDS.sub(lambda run: run[0].replace(",", ""), text))
    try:
        return Fraction(calculate(text).number)
    except FormulaFault as fault:
        if not re.search(r"\d", text):
            raise Refusal(f"{quoted(text)} is not a number.") from None
        # Its cure is meant for formulas on a table's columns.
        cause = re.split(r"(?<=\.) (?=[A-Z])", fault.message)[0]
        cause = cause.replace(", a column or a text", "")
        raise Refusal(
            re.sub("an operator before it.*", "a sign before it, such as + or *.", cause)
        ) from None
