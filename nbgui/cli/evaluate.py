"""`nbgui evaluate`: train and test."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from nbcore.evaluation.evaluate import evaluate, other_mode
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.schemes import SCHEMES
from nbcore.formatting import count_text
from nbcore.messages import Cure, Refusal, listed
from nbcore.options import flags_of, switch
from nbcore.wording import results as wording
from nbcore.wording.comparison import modes_verdict
from nbcore.wording.verdict import context
from nbgui.cli import options
from nbgui.cli.output import Output, aligned, number


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model(parser)
    group = parser.add_argument_group("testing")
    flags = {flag.name: flag for scheme in SCHEMES for _, flag in flags_of(scheme)}
    for scheme in SCHEMES:
        own = flags.pop(scheme.flag, switch(scheme.flag, scheme.note or scheme.title))
        options.add_flag(group, own)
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
    advice = modes_verdict(result, other)
    gap, tuned = advice.found.accuracy, other.model.recipe.tuned
    shown = (other.accuracy - result.accuracy) * (1 if tuned else -1)
    data["other_mode"] = {
        "accuracy": other.accuracy,
        "auc": number(other.mean_auc),
        "log_loss": other.log_loss,
        "tuned": tuned,
        # Leave-one-out's own gap may differ from that of the folds that judge it.
        "noise": gap.noise + abs(round(shown - gap.lead, 9)),
        "verdict": advice.text,
        "advice": {True: "tuned", False: "textbook", None: None}[advice.is_second_better],
    }
    notices = [notice for notice in result.notices if notice.cure is not Cure.TRY_TUNED]
    return Output(f"{text}\n\n{advice.text}", data, notices)


def _scheme(arguments: Namespace) -> Scheme:
    """The one whose flag was given, or else the first."""
    named = [each for each in SCHEMES if each.flag in arguments]
    kind = named[-1] if named else SCHEMES[0]
    own = {kind.flag, *(flag.name for _, flag in flags_of(kind))}
    # A scheme may take the flag of one other as an option.
    if len(named) > 2 or not own >= {each.flag for each in named}:
        flags = listed(each.flag for each in named)
        raise Refusal(f"{flags} are different ways to test. Give only one.")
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
    sentences = [wording.headline(result), context(result), wording.setting(result)]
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
        "auc": number(result.mean_auc),
        "verdict": asdict(result.verdict),
        "confusion": result.confusion.tolist(),
        "per_class": per_class,
        "split_accuracies": result.spread and result.spread.accuracies,
    }
