"""How many digits the numbers in a sum need, so that it checks on a pocket calculator.

A sum checks if its operands as shown give its result as shown, to within one in the last digit.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from functools import lru_cache, partial
from itertools import pairwise
from math import prod

from nbcore.bayes.formula import Formula, as_text
from nbcore.bayes.styles import DIGITS, Shown, Style, show, show_log
from nbcore.bayes.table import BayesTable, Number
from nbcore.formulas.calculation import calculate
from nbcore.messages import Refusal

# A longer sum or product is written with … in it.
MOST_TERMS = 6

_TRIED = range(DIGITS, 12)
_POCKET = Context(prec=20, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
# Each further nine of a posterior would lengthen every number in the table.
_MOST_NINES = Decimal("0.99999")
_ZERO = Decimal(0)
_PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", "<>,")
_POWER = "×10[⁻⁰¹²³⁴-⁹]+"
_FIGURE = re.compile(rf"−?[\d,.]+(?:{_POWER})?%?")
_ARITHMETIC = re.compile(r"(?:exp|[\d., ×÷/+−()%√π⁻⁰¹²³⁴-⁹])+")


@dataclass(frozen=True)
class Digits:
    """The least significant digits for each part of a table; of a log, its decimals."""

    prior: int = DIGITS
    factor: int = DIGITS
    likelihood: int = DIGITS
    joint: int = DIGITS
    normalizer: int = DIGITS


def digits_for(table: BayesTable, posteriors: dict[int, Shown], *, in_logs: bool) -> Digits:
    """The fewest with which these rows check, found from their posteriors backwards."""
    sums = _Sums(table, posteriors, in_logs)
    with localcontext(_POCKET):
        pairs = ((digits + more, digits) for digits in _TRIED for more in (0, 1))
        joint, normalizer = next((x for x in pairs if sums.posteriors_check(*x)), (DIGITS, DIGITS))
        factor = given = fewest(partial(sums.joints_check, joint))
        if 1 < len(table.observations) <= MOST_TERMS:
            factor = fewest(partial(sums.likelihoods_check, given))
    return Digits(given, factor, given, joint, normalizer)


def fewest(is_enough: Callable[[int], bool]) -> int:
    """The usual number, where none is enough."""
    return next(filter(is_enough, _TRIED), DIGITS)


def checkable(line: Callable[[int], Formula]) -> Formula:
    """`line` writes a sum with so many digits in its operands. Gives the shortest that checks."""
    lines = map(line, _TRIED)
    return next((each for each in lines if _checks(as_text(each))), None) or line(DIGITS)


def read(shown: Shown) -> Decimal:
    """The number that a decimal or a percentage spells, with its digits.

    >>> read(Shown("1.20×10⁻⁷%"))
    Decimal('1.20E-9')
    """
    text = shown.text.translate(_PLAIN).replace("×10", "e").replace("∞", "inf")
    return Decimal(text.removesuffix("%"), _POCKET).scaleb(-2 * text.endswith("%"), _POCKET)


def agrees(value: Decimal, shown: Shown) -> bool:
    """Whether `value` is within one in the last digit. A bound such as `>0.99` claims no digit."""
    claimed = read(shown)
    last = claimed.as_tuple().exponent
    if shown.text[0] in "<>" or not isinstance(last, int):
        return True
    gap = _POCKET.abs(_POCKET.subtract(value, claimed))
    return gap.is_finite() and gap <= Decimal(1).scaleb(last, _POCKET)


@lru_cache(maxsize=256)
def _checks(line: str) -> bool:
    """Only plain arithmetic before a ≈ can fail."""
    for before, after in pairwise(line.split(" ≈ ")):
        sum_, result = re.split("[=:] ", before)[-1], after.partition(" = ")[0]
        if _ARITHMETIC.fullmatch(sum_) and _FIGURE.fullmatch(result):
            sum_ = re.sub(rf"[\d.]+{_POWER}", r"(\g<0>)", sum_.replace(",", ""))
            try:
                value = calculate(sum_.replace("2π", "2*π")).value
            except Refusal:
                continue
            if not isinstance(value, Decimal):
                value = _POCKET.divide(value.numerator, value.denominator)
            if not agrees(value, Shown(result)):
                return False
    return True


@dataclass(frozen=True)
class _Sums:
    """A table's sums, for the rows of `posteriors`. Each check takes numbers of digits."""

    table: BayesTable
    posteriors: dict[int, Shown]
    in_logs: bool

    def posteriors_check(self, joint: int, normalizer: int) -> bool:
        """And the normalizer, where all its terms are written out."""
        shown = self._shown(self.table.normalizer, self.table.log_normalizer, normalizer)
        total, joints = read(shown), [read(self._joint(row, joint)) for row in self.posteriors]
        shares = [(each - total).exp() if self.in_logs else each / total for each in joints]
        summed = total + sum(shares, _ZERO).ln() if self.in_logs else sum(joints, _ZERO)
        return (len(self.table.hypotheses) > MOST_TERMS or agrees(summed, shown)) and all(
            agrees(share, posterior)
            or (share.is_finite() and min(share, read(posterior)) > _MOST_NINES)
            for share, posterior in zip(shares, self.posteriors.values(), strict=True)
        )

    def joints_check(self, joint: int, operands: int) -> bool:
        for row in self.posteriors:
            prior = read(show(self.table.priors[row], Style.DECIMALS, operands))
            terms = (prior.ln() if self.in_logs else prior, read(self._likelihood(row, operands)))
            if not agrees(self._product(terms), self._joint(row, joint)):
                return False
        return True

    def likelihoods_check(self, likelihood: int, factor: int) -> bool:
        for row in self.posteriors:
            seen = ((x.likelihoods[row], x.log_likelihoods[row]) for x in self.table.observations)
            terms = [read(self._shown(*each, factor)) for each in seen]
            if not agrees(self._product(terms), self._likelihood(row, likelihood)):
                return False
        return True

    def _joint(self, row: int, digits: int) -> Shown:
        return self._shown(self.table.joints[row], self.table.log_joints[row], digits)

    def _likelihood(self, row: int, digits: int) -> Shown:
        return self._shown(self.table.likelihoods[row], self.table.log_likelihoods[row], digits)

    def _shown(self, value: Number, log: float, digits: int) -> Shown:
        return show_log(log, digits) if self.in_logs else show(value, Style.DECIMALS, digits)

    def _product(self, terms: Sequence[Decimal]) -> Decimal:
        return sum(terms, _ZERO) if self.in_logs else prod(terms, start=Decimal(1))
