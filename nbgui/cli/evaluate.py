"""`nbgui evaluate`: train and test."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nbcore.evaluation.comparison import Outcome, compare
from nbcore.evaluation.evaluate import evaluate, other_mode
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.schemes import SCHEMES
from nbcore.formatting import count_text
from nbcore.messages import Cure, Refusal
from nbcore.options import flags_of, switch
from nbcore.wording import results as wording
from nbcore.wording.comparison import modes_verdict
from nbgui.cli import options
from nbgui.cli.output import Output, aligned, number


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model(parser)
    group = parser.add_argument_group("testing")
    ways = group.add_mutually_exclusive_group()
    flags = {flag.name: flag for scheme in SCHEMES for _, flag in flags_of(scheme)}
    for scheme in SCHEMES:
        options.add_flag(
            ways, flags.pop(scheme.flag, switch(scheme.flag, scheme.note or scheme.title))
        )
    for flag in flags.values():
        options.add_flag(group, flag)
    add = group.add_argument
    add("--compare", action="store_true", help="also test the other mode, textbook or tuned")
    parser.add_argument("--report", type=Path, metavar="OUT", help="write OUT.html or OUT.pdf")


def run(arguments: Namespace) -> Output:
    recipe, testing = options.recipe(arguments), _scheme(arguments)
    result = evaluate(options.table(arguments), recipe, testing)
    if arguments.report:
        from nbgui.report.save import save_report  # matplotlib takes half a second to import.

        save_report(result, arguments.report)
    text, data = _text(result), _data(result)
    if not arguments.compare:
        return Output(text, data, result.notices)
    other = other_mode(result, recipe.smoothing)
    found = compare(Outcome.of(result), Outcome.of(other))
    verdict = modes_verdict(result, other, found)
    data["other_mode"] = {
        "accuracy": other.accuracy,
        "log_loss": other.log_loss,
        "tuned": other.model.recipe.tuned,
        "noise": found.noise,
        "verdict": verdict,
    }
    notices = [notice for notice in result.notices if notice.cure is not Cure.TRY_TUNED]
    return Output(f"{text}\n\n{verdict}", data, notices)


def _scheme(arguments: Namespace) -> Scheme:
    """The one whose flag was given, or else the first."""
    kind = next((each for each in SCHEMES if each.flag in arguments), SCHEMES[0])
    given = options.given(kind, arguments)
    if "--repeats" in arguments and "repeats" not in given:
        raise Refusal("--repeats repeats a holdout. Use it with --test-size, or leave it out.")
    return kind(**given)


def _text(result: Evaluation) -> str:
    classes = result.classes
    confusion = [list(map(count_text, row)) for row in result.confusion]
    tables = [
        [["True \\ predicted", *classes], *_beside(classes, confusion)],
        [["Class", *wording.CLASS_HEADINGS], *_beside(classes, wording.class_figures(result))],
        [list(pair) for pair in wording.overall_figures(result).items()],
    ]
    sentences = [wording.headline(result), wording.context(result), wording.setting(result)]
    return "\n\n".join(["\n".join(sentences), *map(aligned, tables)])


def _beside(classes: tuple[str, ...], rows: list[list[str]]) -> list[list[str]]:
    return [[name, *row] for name, row in zip(classes, rows, strict=True)]


def _data(result: Evaluation) -> dict[str, object]:
    per_class = {
        name: {
            "rows": result.matrix.support[at].item(),
            "precision": number(result.precision[at]),
            "recall": number(result.recall[at]),
            "f1": number(result.f1[at]),
            "auc": number(result.auc(name)),
        }
        for at, name in enumerate(result.classes)
    }
    return {
        "classes": result.classes,
        "rows_tested": result.rows_tested,
        "accuracy": result.accuracy,
        "interval": result.interval,
        "baseline": result.baseline,
        "balanced_accuracy": result.balanced_accuracy,
        "log_loss": result.log_loss,
        "confusion": result.confusion.tolist(),
        "per_class": per_class,
        "split_accuracies": result.spread and result.spread.accuracies,
    }
