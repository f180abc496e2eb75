"""`nbgui bayes`: the calculator's working, for typed probabilities."""

import argparse
import re
from collections.abc import Sequence

from nbcore.bayes.cells import read_count, read_fraction
from nbcore.bayes.grid import MOST_POINTS, Grid
from nbcore.bayes.observations import TypedObservation
from nbcore.bayes.solution import Solution
from nbcore.bayes.styles import Style
from nbcore.bayes.table import BayesTable, Number
from nbcore.bayes.working import Working
from nbcore.bayes.worksheet import Worksheet
from nbcore.messages import Cure, Refusal, counted, quoted
from nbcore.wording import documents
from nbcore.wording.estimates import estimate_arithmetic, estimate_verdict
from nbgui.cli.output import Output, number

_FORMATS = {
    "text": documents.as_text,
    "markdown": documents.as_markdown,
    "latex": documents.as_latex,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Otherwise -5% and -1/2 pass for options, and are refused without naming the real fault.
    parser._negative_number_matcher = re.compile(r"-[\d.,]")
    parser.epilog = "Example: nbgui bayes --hypothesis sick 1% 90% --hypothesis well 99% 10%"
    problem = parser.add_mutually_exclusive_group(required=True)
    problem.add_argument(
        "--hypothesis",
        action="append",
        nargs="+",
        metavar=("NAME PRIOR LIKELIHOOD", "LIKELIHOOD"),
        help="once for each hypothesis, with one likelihood for each observation; "
        "a probability may be typed as 0.01, 1%%, 1/100 or '1 in 100', or be a formula such as "
        "'0.7^7' or 'normal(6, 5.9, 0.2)'",
    )
    problem.add_argument(
        "--grid",
        nargs=4,
        metavar=("NAME", "FROM", "TO", "POINTS"),
        help="evenly spaced values of an unknown number as the hypotheses, ends included",
    )
    parser.add_argument(
        "--likelihood", metavar="FORMULA", help="for --grid, such as 'binomial(7, 10, p)'"
    )
    parser.add_argument(
        "--grid-prior",
        metavar="FORMULA",
        help="for --grid, such as 'beta(p, 2, 2)'; it is rescaled (even)",
    )
    parser.add_argument(
        "--observation",
        action="append",
        metavar="NAME",
        help="names the observations, once for each, in order",
    )
    parser.add_argument(
        "--rescale-priors", action="store_true", help="scale the priors so that they add up to 1"
    )
    parser.add_argument(
        "--numbers",
        choices=[style.name.lower() for style in Style],
        default="decimals",
        help="how numbers are shown (decimals)",
    )
    parser.add_argument(
        "--format", choices=list(_FORMATS), default="text", help="how the working is set (text)"
    )


def run(arguments: argparse.Namespace) -> Output:
    solution = _solved_grid(arguments) if arguments.grid else _solved_worksheet(arguments)
    working = Working(solution.table, Style[arguments.numbers.upper()])
    data, extras = _data(solution.table), documents.Extras()
    if estimate := solution.estimate:
        interval = [float(estimate.points[at]) for at in estimate.interval]
        data |= {"mean": float(estimate.mean), "interval": interval}
        extras = documents.Extras(
            estimate_verdict(estimate), estimate_arithmetic(estimate, working)
        )
    text = "" if arguments.json else _FORMATS[arguments.format](working, extras)
    return Output(text, data, solution.notices)


def _solved_grid(arguments: argparse.Namespace) -> Solution:
    name, low, high, points = arguments.grid
    if arguments.likelihood is None:
        raise Refusal("--grid needs --likelihood FORMULA, such as 'binomial(7, 10, p)'.")
    grid = Grid(
        name,
        read_fraction(low, "the grid's start"),
        read_fraction(high, "the grid's end"),
        read_count(points, "the number of points", 2, MOST_POINTS),
        arguments.likelihood,
        "1" if arguments.grid_prior is None else arguments.grid_prior,
        ", ".join(arguments.observation or ["the data"]),
    )
    return grid.solve()


def _solved_worksheet(arguments: argparse.Namespace) -> Solution:
    if arguments.likelihood is not None or arguments.grid_prior is not None:
        raise Refusal("--likelihood and --grid-prior go with --grid. Leave them out, or use that.")
    worksheet = _worksheet(arguments.hypothesis, arguments.observation)
    if arguments.rescale_priors:
        worksheet = worksheet.with_rescaled_priors()
    try:
        return worksheet.solve()
    except Refusal as refusal:
        if refusal.cure is Cure.RESCALE_PRIORS:
            raise Refusal(f"{refusal.message} --rescale-priors does that.") from refusal
        raise


def _worksheet(rows: Sequence[Sequence[str]], observations: Sequence[str] | None) -> Worksheet:
    for row in rows:
        if len(row) < 3:
            raise Refusal(
                f"The hypothesis {quoted(row[0])} needs a prior and at least one likelihood: "
                "--hypothesis NAME PRIOR LIKELIHOOD."
            )
        if len(row) != len(rows[0]):
            raise Refusal(
                f"{quoted(rows[0][0])} has {counted(len(rows[0]) - 2, 'likelihood')}, but "
                f"{quoted(row[0])} has {len(row) - 2}. Give each hypothesis one for each "
                "observation."
            )
    names, priors, *likelihoods = zip(*rows, strict=True)
    count = len(likelihoods)
    if observations is None:
        observations = [f"clue {n + 1}" for n in range(count)]
    if len(observations) != count:
        raise Refusal(
            f"--observation gives {counted(len(observations), 'name')}, but each hypothesis has "
            f"{counted(count, 'likelihood')}. Name every observation, or none."
        )
    columns = zip(observations, likelihoods, strict=True)
    return Worksheet(names, priors, tuple(TypedObservation.of(x, *cells) for x, cells in columns))


def _data(table: BayesTable) -> dict[str, object]:
    def by_name(values: Sequence[Number]) -> dict[str, float | None]:
        return dict(zip(table.hypotheses, map(number, values), strict=True))

    return {
        "prior": by_name(table.priors),
        "likelihood": by_name(table.likelihoods),
        "joint": by_name(table.joints),
        "normalizer": number(table.normalizer),
        "log_normalizer": table.log_normalizer,
        "posterior": by_name(table.posteriors),
        "map": list(table.map),
        "ml": list(table.ml),
    }
