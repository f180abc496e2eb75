"""Working that stands beside the five steps: a likelihood's own arithmetic, and what follows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from nbcore.bayes.curve_parts import parts_of
from nbcore.bayes.digits import checkable
from nbcore.bayes.formula import Formula, Ratio, Words, number, result
from nbcore.bayes.observations import SortName, TypedObservation
from nbcore.bayes.outcomes import Outcomes
from nbcore.bayes.solution import Factors
from nbcore.bayes.styles import DIGITS, Shown, Style, show, show_from_log, show_signed
from nbcore.bayes.table import Number
from nbcore.bayes.working import MOST_WORKED, Working
from nbcore.formatting import raised
from nbcore.formulas.scalar import Scalar, as_number, log_of_size

_MOST_TERMS = 5


@dataclass(frozen=True)
class Aside:
    title: str
    sentence: str
    formula: Formula
    worked: tuple[Formula, ...]


@dataclass(frozen=True)
class _Line:
    """`sums` is `formula` with the parts' names in braces; a pair in it is a stacked fraction.

    `to_` before a count's name raises it, as a power.
    """

    title: str
    sentence: str
    formula: Formula
    sums: tuple[str | tuple[str, str], ...]
    gives: str


_LINES: Mapping[SortName, Sequence[_Line]] = {
    "measurement": (
        _Line(
            "The distance",
            "How many sds (the spread, σ) the value x lies from the mean (μ).",
            ("z = ", Ratio(("x − μ",), ("σ",))),
            (("{x} − {mean}", "{sd}"),),
            "z",
        ),
        _Line(
            "The share of the peak",
            "What is left of the bell that far out. Square z, halve it, and take exp of minus it.",
            ("exp(−z² ÷ 2)",),
            ("exp(−{square} ÷ 2)",),
            "fall",
        ),
        _Line(
            "The width",
            "Every bell has an area of 1, so a wider one is lower. √(2π) is about 2.507.",
            ("√(2π) × σ",),
            ("√(2π) × {sd}",),
            "width",
        ),
        _Line(
            "The height",
            "That share, divided by the width. This is the likelihood.",
            ("P(x | H) = ", Ratio(("exp(−z² ÷ 2)",), ("√(2π) × σ",))),
            (("{fall}", "{width}"),),
            "likelihood",
        ),
    ),
    "count": (
        _Line(
            "The power",
            "The rate (λ), multiplied by itself once for each of the k events.",
            ("λᵏ",),
            ("{rate}{to_x}",),
            "power",
        ),
        _Line(
            "The chance of none",
            "How probable it is, at that rate, that no event comes at all.",
            ("exp(−λ)",),
            ("exp(−{rate})",),
            "fall",
        ),
        _Line(
            "The chance of k",
            "Multiply the two, and divide by k! = 1 × 2 × … × k. This is the likelihood.",
            ("P(k | H) = ", Ratio(("λᵏ × exp(−λ)",), ("k!",))),
            (("{power} × {fall}", "{orders}"),),
            "likelihood",
        ),
    ),
    "successes": (
        _Line(
            "One order",
            "The chance (p) for each of the k successes, and 1 − p for each other of the n tries.",
            ("pᵏ × (1 − p)ⁿ⁻ᵏ",),
            ("{chance}{to_x} × (1 − {chance}){to_rest}",),
            "one",
        ),
        _Line(
            "Every order",
            "Multiply by the number of orders that they can come in. This is the likelihood.",
            ("P(k | H) = ", Ratio(("n!",), ("k! × (n − k)!",)), " × pᵏ × (1 − p)ⁿ⁻ᵏ"),
            ("{orders} × {one}",),
            "likelihood",
        ),
    ),
}


def curve_arithmetic(seen: TypedObservation, working: Working) -> list[Aside]:
    """How each hypothesis' likelihood comes from its mean and sd, its rate or its chance."""
    names = working.table.hypotheses
    parts = {row: parts_of(seen, row) for row in sorted(working.ranking[:MOST_WORKED])}
    return [
        Aside(
            line.title,
            line.sentence,
            line.formula,
            tuple(
                (Words(names[row]), Words(": "), *checkable(partial(_worked, line, x)))
                for row, x in parts.items()
            ),
        )
        for line in _LINES[seen.sort_name]
    ]


def next_outcome(outcomes: Outcomes, working: Working) -> list[Aside]:
    table = working.table
    chances, rows = outcomes.next_chances(table), working.ranking[:_MOST_TERMS]

    def line(seen: Factors, chance: Number, digits: int) -> Formula:
        pairs = [
            (
                working.posterior(row, digits),
                show(as_number(seen.values[row]), working.style, digits),
            )
            for row in sorted(rows)
        ]
        terms = [piece for p, q in pairs for piece in (" + ", number(p), " × ", number(q))][1:]
        more = [" + …"] * (len(rows) < len(table.hypotheses))
        end = result(show(chance, working.style), all(p.exact and q.exact for p, q in pairs))
        return ("P(", Words(seen.name), " | E) = ", *terms, *more, *end)

    listed = list(zip(outcomes.factors(), chances, strict=True))[: 2 * MOST_WORKED]
    worked = (checkable(partial(line, seen, chance)) for seen, chance in listed)
    sentence = "Weigh the outcome's chance under each hypothesis by its posterior, and add."
    formula = ("P(e | E) = Σ P(H | E) × P(e | H)",)
    return [Aside("The next outcome", sentence, formula, tuple(worked))]


def _worked(line: _Line, parts: Mapping[str, Scalar] | None, digits: int) -> Formula:
    if parts is None:
        return (Words("too large to write out"),)
    shown = {name: _shown(value, digits) for name, value in parts.items()}
    texts = {name: bracketed(each) for name, each in shown.items()}
    powers = (name for name in parts if f"{{to_{name}}}" in str(line.sums))
    texts |= {f"to_{name}": raised(int(parts[name])) for name in powers}
    pieces = [
        each.format(**texts)
        if isinstance(each, str)
        else Ratio(*((side.format(**texts),) for side in each))
        for each in line.sums
    ]
    is_exact = all(each.exact for name, each in shown.items() if f"{{{name}}}" in str(line.sums))
    return (*pieces, *result(_shown(parts[line.gives], DIGITS), is_exact))


def _shown(value: Scalar, digits: int) -> Shown:
    if isinstance(value, Decimal) and 0 < value < Decimal("1e-300"):
        return show_from_log(log_of_size(value), Style.DECIMALS, digits)
    return show_signed(as_number(value), digits)


def bracketed(shown: Shown) -> str:
    return f"({shown.text})" if shown.text[0] in "−<>" or "×" in shown.text else shown.text
