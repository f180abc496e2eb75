"""The groups of options that several subcommands share, and the values that they make."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from pathlib import Path
from typing import cast

from nbcore.bayes.probability import parse_probability
from nbcore.likelihoods.base import Kind
from nbcore.messages import Refusal, quoted
from nbcore.model.recipe import KINDS, Priors, Recipe
from nbcore.tables.options import SEPARATOR_WORDS, ReadOptions
from nbcore.tables.reader import read_table
from nbcore.tables.table import Table


def add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading", "Each is worked out when left out.").add_argument
    add("--separator", metavar="MARK", help=f"a character, or {', '.join(SEPARATOR_WORDS)}")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", metavar="NAME", help="such as utf-8 or cp1251")
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--skip-lines", type=int, metavar="N", help="the number of lines above the table")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add(
        "--missing",
        action="append",
        metavar="WORD",
        help="replaces the usual words for a missing cell (repeatable)",
    )
    add("--keep-case", action="store_true", help="keep labels such as Aa and aa apart")
    add("--skip-damaged", action="store_true", help="go on without damaged rows")
    add(
        "--rename",
        nargs=2,
        action="append",
        default=[],
        metavar=("OLD", "NEW"),
        help="give a column another name (repeatable)",
    )


def reading(arguments: Namespace, base: ReadOptions | None = None) -> ReadOptions:
    """The options as typed, over those that a model brings along."""
    base = base or ReadOptions()
    separator = "tab" if arguments.separator == "\\t" else arguments.separator
    return replace(
        base,
        separator=SEPARATOR_WORDS.get(separator, separator),
        decimal=arguments.decimal,
        encoding=arguments.encoding,
        header=arguments.header,
        skip_lines=arguments.skip_lines,
        sheet=arguments.sheet,
        missing=base.missing if arguments.missing is None else tuple(arguments.missing),
        keep_case=arguments.keep_case or base.keep_case,
        skip_damaged=arguments.skip_damaged,
        renames={**base.renames, **dict(arguments.rename)},
    )


def table(arguments: Namespace) -> Table:
    return read_table(arguments.file, reading(arguments))


def add_model(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the table to learn from")
    parser.add_argument("--target", required=True, metavar="COLUMN", help="the column to predict")
    add_reading(parser)
    add = parser.add_argument_group("model").add_argument
    repeatable = {
        "--kind": ("COLUMN=KIND", ", ".join(KINDS)),
        "--prior": ("CLASS=P", "one for each class; otherwise priors are counted"),
        "--zeros-missing": ("COLUMN", "a 0 in this column is a missing cell"),
    }
    for flag, (form, purpose) in repeatable.items():
        add(flag, action="append", default=[], metavar=form, help=f"{purpose} (repeatable)")
    add("--equal-priors", action="store_true", help="give every class the same prior")
    add("--smoothing", type=float, default=1.0, metavar="ALPHA", help="added to each count (1)")
    add("--tuned", action="store_true", help="choose each column's shape and weight from the data")
    add("--positive", metavar="CLASS", help="of two classes, the one to look for (the rarer)")
    add("--threshold", default="0.5", metavar="P", help="the least P(positive) to choose it (0.5)")


def recipe(arguments: Namespace) -> Recipe:
    kinds = _pairs(arguments.kind, "--kind", "COLUMN=KIND")
    return Recipe(
        arguments.target,
        kinds={name: cast(Kind, kind.strip().lower()) for name, kind in kinds.items()},
        priors=_priors(arguments),
        smoothing=arguments.smoothing,
        zeros_missing=arguments.zeros_missing,
        positive=arguments.positive,
        threshold=float(parse_probability(arguments.threshold, "The threshold")),
        tuned=arguments.tuned,
    )


def _priors(arguments: Namespace) -> Priors:
    typed = _pairs(arguments.prior, "--prior", "CLASS=P")
    if typed and arguments.equal_priors:
        raise Refusal("--prior and --equal-priors contradict each other. Give only one.")
    if not typed:
        return "equal" if arguments.equal_priors else "counted"
    return {
        name: float(parse_probability(text, f"The prior of {quoted(name)}"))
        for name, text in typed.items()
    }


def _pairs(typed: list[str], flag: str, form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in typed:
        # From the right, since a name such as <=50K may hold the sign too.
        name, sign, value = text.rpartition("=")
        if not sign:
            raise Refusal(f"{flag} takes {form}, but got {quoted(text)}.")
        if pairs.setdefault(name, value) != value:
            raise Refusal(f"{flag} is given twice for {quoted(name)}. Keep one.")
    return pairs
