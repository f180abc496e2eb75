"""`nbgui bayes`: the calculator's working, for typed probabilities."""

import argparse
import re
from collections.abc import Sequence

from nbcore.bayes.styles import Style
from nbcore.bayes.table import BayesTable, Number
from nbcore.bayes.working import Working
from nbcore.bayes.worksheet import Worksheet
from nbcore.messages import Cure, Refusal, counted, quoted
from nbcore.wording import documents
from nbgui.cli.output import Output

_FORMATS = {
    "text": documents.as_text,
    "markdown": documents.as_markdown,
    "latex": documents.as_latex,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Otherwise -5% and -1/2 pass for options, and are refused without naming the real fault.
    parser._negative_number_matcher = re.compile(r"-[\d.,]")
    parser.epilog = "Example: nbgui bayes --hypothesis sick 1% 90% --hypothesis well 99% 10%"
    parser.add_argument(
        "--hypothesis",
        action="append",
        nargs="+",
        required=True,
        metavar=("NAME PRIOR LIKELIHOOD", "LIKELIHOOD"),
        help="once for each hypothesis, with one likelihood for each observation; "
        "a probability may be typed as 0.01, 1%%, 1/100 or '1 in 100'",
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
    worksheet = _worksheet(arguments.hypothesis, arguments.observation)
    if arguments.rescale_priors:
        worksheet = worksheet.with_rescaled_priors()
    try:
        solution = worksheet.solve()
    except Refusal as refusal:
        if refusal.cure is Cure.RESCALE_PRIORS:
            raise Refusal(f"{refusal.message} --rescale-priors does that.") from refusal
        raise
    working = Working(solution.table, Style[arguments.numbers.upper()])
    return Output(_FORMATS[arguments.format](working), _data(solution.table), solution.notices)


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
    return Worksheet(names, priors, tuple(observations), tuple(likelihoods))


def _data(table: BayesTable) -> dict[str, object]:
    def by_name(values: Sequence[Number]) -> dict[str, float]:
        return dict(zip(table.hypotheses, map(float, values), strict=True))

    return {
        "prior": by_name(table.priors),
        "likelihood": by_name(table.likelihoods),
        "joint": by_name(table.joints),
        "normalizer": float(table.normalizer),
        "log_normalizer": table.log_normalizer,
        "posterior": by_name(table.posteriors),
        "map": list(table.map),
        "ml": list(table.ml),
    }
