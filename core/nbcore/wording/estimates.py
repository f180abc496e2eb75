"""An unknown share or mean in words: its answer, and the arithmetic behind that."""

from nbcore.bayes.conjugate import BetaPosterior, ClosedForm
from nbcore.bayes.digits import checkable
from nbcore.bayes.formula import Formula, Piece, Ratio, Words, number, result
from nbcore.bayes.grid import Estimate
from nbcore.bayes.styles import DIGITS, Shown, Style, show, show_signed
from nbcore.bayes.table import Number
from nbcore.bayes.working import Working
from nbcore.messages import quoted
from nbcore.wording.asides import Aside, bracketed


def estimate_arithmetic(estimate: Estimate, working: Working) -> list[Aside]:
    rows, terms = working.ranking[:2], list[Piece]()
    for row in sorted(rows):
        point = bracketed(show_signed(estimate.points[row]))
        terms += [point, " × ", number(working.posterior(row)), " + "]
    more = len(estimate.points) > len(rows)
    terms = ["… + ", *terms, "…"] if more else terms[:-1]
    mean = (*terms, *result(Shown(estimate.text_of(estimate.mean), exact=False)))
    ends = tuple(
        (Words(f"up to {estimate.text_of(estimate.points[at])}: "), "Σ P(H | E)", *result(total))
        for at, total in zip(estimate.interval, _totals(estimate), strict=True)
    )
    on_grid = ", on the grid" * bool(estimate.closed)
    return [
        *([_closed_form(estimate.closed, working)] if estimate.closed else []),
        Aside(
            f"The mean{on_grid}",
            "Multiply each value by its posterior, and add.",
            (Words("mean"), " = Σ H × P(H | E)"),
            (mean,),
        ),
        Aside(
            f"The 95% interval{on_grid}",
            "Add up the posteriors from the lowest value on. The interval starts where that "
            "total passes 2.5%, and ends where it passes 97.5%.",
            ("2.5% ≤ Σ P(H | E) ≤ 97.5%",),
            ends,
        ),
    ]


def estimate_verdict(estimate: Estimate) -> str:
    mean, low, high = map(estimate.text_of, estimate.answer)
    subject = (
        f"The {estimate.name}" if estimate.name in ("share", "mean") else quoted(estimate.name)
    )
    return f"{subject} is about {mean}, and lies between {low} and {high} with 95% probability."


def estimate_detail(estimate: Estimate, working: Working) -> str:
    """Where the verdict's mean comes from."""
    values = f"{len(estimate.points):,} values"
    if estimate.closed:
        return (
            f"The posterior is {_closed_form_name(estimate.closed)}, and that is its mean. The "
            f"table takes {values} of it, whose mean is {estimate.text_of(estimate.mean)}."
        )
    detail = f"That is the posterior's mean, on {values}."
    if len(working.table.map) > 1:
        return detail
    best = estimate.text_of(estimate.points[working.ranking[0]])
    return f"{detail} The most probable of them is {best}."


def _closed_form_name(closed: ClosedForm) -> str:
    if isinstance(closed, BetaPosterior):
        return f"Beta({', '.join(show_signed(each).text for each in closed.shape)})"
    return f"a bell with an sd of {show_signed(closed.sd).text}"


def _closed_form(closed: ClosedForm, working: Working) -> Aside:
    def text(*values: Number, digits: int = DIGITS) -> list[str]:
        return [bracketed(show_signed(each, digits)) for each in values]

    if isinstance(closed, BetaPosterior):
        a, b, hits, misses, first, second = text(*closed.prior, *closed.seen, *closed.shape)
        sentence = (
            "Add the successes to the beta prior's a, and the failures to its b. An even prior "
            "is Beta(1, 1)."
        )
        shape = (
            Words("Beta"),
            f"({a} + {hits}, {b} + {misses}) = ",
            Words(_closed_form_name(closed)),
        )
        share = Ratio((first,), (f"{first} + {second}",))
        mean = (Words("mean"), " = ", share, *result(show(closed.mean, working.style)))
        return Aside("The posterior, with no grid", sentence, shape, (mean,))
    size, sd = text(closed.size, closed.each_sd)
    sentence = "The average weighs n ÷ sd², and an even prior nothing."
    weights = [(Words("weight"), " = ", Ratio((size,), (f"{sd}²",)))]
    if closed.prior:
        _, spread = text(*closed.prior)
        sentence = "The average weighs n ÷ sd², and the prior 1 ÷ its own sd². Weigh their means."
        weights.append((Words("the prior's"), " = ", Ratio(("1",), (f"{spread}²",))))
    first_line, *lines = (
        (*line, *result(show_signed(weight)))
        for line, weight in zip(weights, closed.weights, strict=False)
    )
    is_exact = all(show_signed(each).exact for each in closed.weights)
    means = (closed.average, closed.prior[0]) if closed.prior else (closed.average,)

    def total(digits: int) -> str:
        return " + ".join(text(*closed.weights[: len(means)], digits=digits))

    def mean_line(digits: int) -> Formula:
        pairs = zip(closed.weights, means, strict=False)
        sum_ = " + ".join(" × ".join(text(*pair, digits=digits)) for pair in pairs)
        end = result(show_signed(closed.mean), is_exact)
        return (Words("mean"), " = ", Ratio((sum_,), (total(digits),)), *end)

    def sd_line(digits: int) -> Formula:
        end = result(show_signed(closed.sd), is_exact)
        return (Words("sd"), f" = 1 ÷ √({total(digits)})", *end)

    lines += [checkable(mean_line), checkable(sd_line)]
    return Aside("The posterior, with no grid", sentence, first_line, tuple(lines))


def _totals(estimate: Estimate) -> list[Shown]:
    return [show(float(each), Style.PERCENTAGES) for each in estimate.totals]
