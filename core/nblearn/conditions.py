"""The condition of an `{if …}`: a formula over a panel's values that is true or false."""

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from typing import Any

from nbcore.bayes.probability import readings_of
from nbcore.formulas.calculation import calculate
from nbcore.formulas.parser import parse
from nbcore.formulas.scalar import Scalar
from nbcore.formulas.tree import Formula, FormulaFault, Part
from nblearn.values import Values

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# Floats that agree in this many digits are a tie, whatever rounding did to the rest.
_DIGITS = 12


def names_in(condition: str) -> tuple[str, ...]:
    return parse(condition).names


def subject_of(condition: str) -> str:
    """What to hide, so that no condition on just these values is decided."""
    return " ".join(["if", *sorted(names_in(condition))])


def holds(condition: str, values: Values) -> bool | None:
    """None where it turns on a value that is held back, or that the inputs leave undefined.

    >>> from nblearn.values import count
    >>> holds('[a] > 2 * [b] or [who] = "Sara"', Values({"a": count(3), "b": count(1)}))
    True
    """
    if subject_of(condition) in values.hidden:
        return None
    formula = parse(condition)
    return _truth(formula, formula.root, values)


def check_condition(condition: str, values: Values) -> None:
    """Refuses one that is no comparison, or whose sides cannot be compared."""
    formula = parse(condition)
    waiting = [formula.root]
    while waiting:
        part = waiting.pop()
        if part.sort == "call" and part.word in ("and", "or", "not"):
            waiting += part.arguments
        elif part.sort == "call" and part.word in _COMPARISONS:
            _compared(formula, part, values)
        else:
            raise formula.fault(part, "is neither true nor false. Compare it, as in [a] > [b].")


def _truth(formula: Formula, part: Part, values: Values) -> bool | None:
    if part.word in _COMPARISONS:
        try:
            return _compared(formula, part, values)
        except FormulaFault:
            return None
    truths = [_truth(formula, each, values) for each in part.arguments]
    if part.word == "not":
        return None if truths[0] is None else not truths[0]
    deciding = part.word == "or"
    return deciding if deciding in truths else None if None in truths else not deciding


def _compared(formula: Formula, part: Part, values: Values) -> bool | None:
    sides = [_side(formula, each, values) for each in part.arguments]
    if None in sides:
        return None
    if part.word not in ("=", "!=") or not all(isinstance(each, str) for each in sides):
        pairs = zip(part.arguments, sides, strict=True)
        sides = [_number(formula, each, side) for each, side in pairs]
    return _COMPARISONS[part.word](*sides)


def _side(formula: Formula, part: Part, values: Values) -> Scalar | str | None:
    if part.sort == "text":
        return part.word
    if part.sort == "name":
        return _named(part.word, values)
    names = {}
    for each in formula.parts:
        if each.sort == "name" and part.start <= each.start < part.end:
            if (value := _named(each.word, values)) is None:
                return None
            names[each.word] = _number(formula, each, value)
    return calculate(_balanced(formula.text[part.start : part.end]), names).value


def _named(name: str, values: Values) -> Scalar | str | None:
    value = None if values.is_hidden(name) else values.by_name.get(name)
    if value is None or isinstance(value, str):
        return value
    if not isinstance(number := value.number, float):
        return Fraction(number)
    if math.isfinite(number):
        return Fraction(f"{number:.{_DIGITS}g}")
    return None if math.isnan(number) else Decimal(number)


def _number(formula: Formula, part: Part, value: Scalar | str | None) -> Scalar:
    """A text may be a number as it was typed."""
    if isinstance(value, Fraction | Decimal):
        return value
    if readings := readings_of(value or ""):
        return min(readings, key=abs)
    raise formula.fault(part, "is a text. Compare it with another text, by = or !=.")


def _balanced(text: str) -> str:
    """A part's place leaves out the brackets of a name at either end of it."""
    depths = [0, *accumulate((each == "(") - (each == ")") for each in text)]
    return "(" * -min(depths) + text + ")" * (depths[-1] - min(depths))
