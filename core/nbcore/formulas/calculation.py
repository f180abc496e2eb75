"""Works a formula out on single numbers, as in a calculator's cell."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction

from nbcore import limits
from nbcore.formatting import WIDE
from nbcore.formulas.parser import parse
from nbcore.formulas.scalar import (
    CONTEXT,
    MOST_BITS,
    OPERATIONS,
    PI,
    Scalar,
    Undefined,
    as_decimal,
    as_number,
    bits_of,
)
from nbcore.formulas.tree import Formula, Part
from nbcore.messages import listed, quoted

_LARGEST = int(limits.MAGNITUDE)
_RAISED = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LEVELLED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_ROOT_OF_NUMBER = re.compile(r"√\s*([\d.]+)")
_X_AS_TIMES = re.compile(r"(?<=[\d)%])(\s*)[xX](?=\s*[\d(.])")
_NUMERAL = re.compile(r"[\d.]+(?:[eE][-+]?\d+)?")


@dataclass(frozen=True)
class Calculated:
    """`words` are the functions and constants that the formula used."""

    value: Scalar
    words: frozenset[str] = frozenset()

    @property
    def number(self) -> Fraction | float:
        """A Fraction if it is exact. A float may have underflowed to 0, unlike `value`."""
        return as_number(self.value)


class Calculation:
    """A formula to work out for many values of its `names`. What needs none is done once."""

    def __init__(self, text: str, names: Collection[str] = ()) -> None:
        self._formula = formula = parse(_as_parsed(text, has_names=bool(names)))
        self._fixed: dict[Part, Scalar] = {}
        self._named: dict[Part, str] = {}
        self.varying: list[Part] = []
        with localcontext(CONTEXT):
            for part in formula.parts:
                if name := part.sort == "name" and _among(part.word, names):
                    self._named[part] = name
                elif all(each in self._fixed for each in part.arguments):
                    self._fixed[part] = _value(formula, part, self._fixed, names)
                else:
                    self.varying.append(part)
        own = (part for part in formula.parts if part not in self._named)
        self._words = frozenset(part.word.casefold().replace("π", "pi") for part in own)

    def at(self, given: Mapping[str, Scalar]) -> Calculated:
        formula = self._formula
        values = self._fixed | {part: given[name] for part, name in self._named.items()}
        with localcontext(CONTEXT):
            for part in self.varying:
                values[part] = _value(formula, part, values, ())
        value = values[formula.root]
        if not -_LARGEST <= value <= _LARGEST:
            raise formula.fault(formula.root, f"is too large. The limit is {limits.MAGNITUDE:g}.")
        return Calculated(value, self._words)


def calculate(text: str, names: Mapping[str, Scalar] | None = None) -> Calculated:
    """Raises a `FormulaFault`. `names` are what the formula may use besides `pi` and `e`.

    >>> calculate("0.7^7 * 0.3^3").value
    Fraction(22235661, 10000000000)
    >>> round(calculate("exp(−0.5) ÷ √(2 × π)").number, 4)
    0.242
    """
    return Calculation(text, names or ()).at(names or {})


def _as_parsed(text: str, *, has_names: bool) -> str:
    """The signs of handwriting, respelled. Where `x` may be a name, it is never “times”."""
    text = _RAISED.sub(lambda run: f"^{run[0].translate(_LEVELLED)}", text)
    text = _ROOT_OF_NUMBER.sub(r"sqrt(\1)", text).replace("√", "sqrt")
    return text if has_names else _X_AS_TIMES.sub(r"\1*", text)


def _value(
    formula: Formula, part: Part, values: Mapping[Part, Scalar], names: Collection[str]
) -> Scalar:
    if part.sort == "number":
        return _literal(formula.text[part.start : part.end])
    if part.sort == "name":
        return _constant(formula, part, names)
    if part.sort == "text" or part.word not in OPERATIONS:
        raise formula.fault(part, "is not arithmetic. Use numbers, + − * / ^, exp, log and sqrt.")
    try:
        value = OPERATIONS[part.word](*(values[each] for each in part.arguments))
    except Undefined as undefined:
        raise formula.fault(part, undefined.args[0]) from None
    if isinstance(value, Fraction):
        return value if bits_of(value) <= MOST_BITS else as_decimal(value)
    if not value.is_finite():
        raise formula.fault(part, "is too large, or has no value. Check its numbers.")
    return value


def _literal(text: str) -> Scalar:
    """From the text, since the parser's float would not be exact. It may hold brackets."""
    numeral = _NUMERAL.findall(text)[0]
    size = WIDE.create_decimal(numeral).scaleb(-2 * ("%" in text), WIDE)
    is_negative = "-" in text.replace(numeral, "") or "−" in text
    value = size.copy_negate() if is_negative else size
    return Fraction(value) if 3 * abs(value.adjusted()) <= MOST_BITS else value


def _among(word: str, names: Collection[str]) -> str:
    """In any letter case, but its own first."""
    alike = (name for name in names if name.casefold() == word.casefold())
    return word if word in names else next(alike, "")


def _constant(formula: Formula, part: Part, names: Collection[str]) -> Scalar:
    if (word := part.word.casefold()) in ("pi", "π", "e"):
        return Decimal(1).exp() if word == "e" else PI
    cure = f"Use {listed(map(quoted, names), 6)}, or a number." if names else "Type a number there."
    raise formula.fault(part, f"stands for no number. {cure}")
