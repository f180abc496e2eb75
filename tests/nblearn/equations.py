"""Finds equations between plain numbers in what a lesson prints, and checks their arithmetic."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import pairwise

from nbcore.bayes.formula import as_text
from nbcore.formulas.calculation import calculate
from nbcore.messages import Refusal
from nblearn.loader import sources
from nblearn.markup import as_formula, as_plain

_SIGN = re.compile(" ([=≈]) ")
_PIECE = r"(?:exp\(|ln\(?|\d[\d,]*\d|\.(?=\d)|[\d ×÷/+−()%²³√π^⁻⁰¹⁴-⁹])"
_TAIL, _HEAD = re.compile(rf"(?<![\w)₀-₉]){_PIECE}+$"), re.compile(f"{_PIECE}+")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def printed(step, values):
    """Each line of the step, with its answer out."""
    for key, source in sources(step):
        is_formula = key in ("formulas", "working")
        if key not in ("choices", "answer", "slips"):
            yield as_text(as_formula(source, values)) if is_formula else as_plain(source, values)


@cache
def equations(line):
    """Each with whether it is true: exactly for =, and within its figures' rounding for ≈."""
    parts, found = _SIGN.split(line), []
    for sign, (before, after) in zip(parts[1::2], pairwise(parts[::2]), strict=True):
        left, right = _TAIL.search(before[-300:]), _HEAD.match(after)
        if not (left and right) or re.search(r"[^\s.,;:] *$", after[: right.end()]) is None:
            continue
        # A side that goes on in letters is not one of plain numbers.
        if re.match(r"\s*[×÷/+−^]", left[0]) and left.start() and before[left.start() - 1] != ":":
            continue
        if re.match(r"\w|…", after[right.end() :]) and not right[0].endswith(" "):
            continue
        one, other = _range(left[0]), _range(right[0])
        if one and other:
            slack = one[1] + other[1] if sign == "≈" else 0
            is_true = abs(one[0] - other[0]) <= slack + abs(one[0]) / 10**11
            found.append((f"{left[0].strip()} {sign} {right[0].strip()}", is_true))
    return found


@cache
def _range(text):
    """Its value, and how far the rounding of its figures could have moved that."""
    text = re.sub(r"ln ([\d.]+)", r"ln(\1)", text.replace(",", "")).replace("ln", "log")
    text = re.sub("[\\d.]+×10[⁻⁰¹²³⁴-⁹]+", r"(\g<0>)", text)
    text = re.sub(r"(\d)π", r"\1*π", text).strip()
    if (value := _value(text)) is None:
        return None
    slack, numbers = Fraction(0), list(_NUMBER.finditer(text))
    for number in numbers:
        if "." in number[0] or len(numbers) == 1 or len(number[0]) > 2:
            half = Decimal(5).scaleb(Decimal(number[0]).as_tuple().exponent - 1)
            moved = _value(
                f"{text[: number.start()]}({number[0]}+{half:f}){text[number.end() :]}".replace(
                    ")%", ")/100"
                )
            )
            slack += abs(moved - value) * Fraction(11, 10) if moved is not None else 0
    return value, slack


def _value(text):
    try:
        return Fraction(calculate(text).number)
    except Refusal:
        return None
