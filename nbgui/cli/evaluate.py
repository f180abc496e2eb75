"""`nbgui evaluate`: train and test."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nbcore.bayes.probability import parse_probability
from nbcore.evaluation import wording
from nbcore.evaluation.comparison import Outcome, compare
from nbcore.evaluation.evaluate import evaluate
from nbcore.evaluation.modes import modes_verdict, other_mode
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.testing import FoldsFrom, Holdout, KFold, LeaveOneOut, SeparateTest, Testing
from nbcore.messages import Cure, Refusal
from nbgui.cli import options
from nbgui.cli.output import Output, aligned, number


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model(parser)
    group = parser.add_argument_group("testing")
    way = group.add_mutually_exclusive_group().add_argument
    way("--test-size", metavar="SHARE", help="hold out this share of the rows (the default: 0.2)")
    way("--folds", type=int, metavar="K", help="cross-validate with K folds")
    way("--leave-one-out", action="store_true", help="test each row on a model of the others")
    way("--folds-from", metavar="COLUMN", help="each value of this column is one fold")
    way("--test-file", type=Path, metavar="FILE", help="train on all the rows, and test on FILE")
    add = group.add_argument
    add("--repeats", type=int, metavar="N", help="repeat the holdout N times")
    add("--seed", type=int, default=0, metavar="N", help="picks the random split (0)")
    add("--no-stratify", action="store_true", help="do not keep each class's share in each part")
    add("--match-labels", action="store_true", help="take a test file's “yes.” for “yes”")
    add("--compare", action="store_true", help="also test the other mode, textbook or tuned")
    parser.add_argument("--report", type=Path, metavar="OUT", help="write OUT.html or OUT.pdf")


def run(arguments: Namespace) -> Output:
    recipe, testing = options.recipe(arguments), _testing(arguments)
    result = evaluate(options.table(arguments), recipe, testing)
    if arguments.report:
        from nbgui.report.save import save_report  # matplotlib takes half a second to import.

        save_report(result, arguments.report)
    text, data = _text(result), _data(result)
    if not arguments.compare:
        return Output(text, data, result.notices)
    other = other_mode(result, recipe.smoothing)
    verdict = modes_verdict(result, other)
    data["other_mode"] = {
        "accuracy": other.accuracy,
        "log_loss": other.log_loss,
        "tuned": other.model.recipe.tuned,
        "noise": compare(Outcome.of(result), Outcome.of(other)).noise,
        "verdict": verdict,
    }
    notices = [notice for notice in result.notices if notice.cure is not Cure.TRY_TUNED]
    return Output(f"{text}\n\n{verdict}", data, notices)


def _testing(arguments: Namespace) -> Testing:
    seed, stratified = arguments.seed, not arguments.no_stratify
    other: Testing | None = None
    if arguments.folds is not None:
        other = KFold(arguments.folds, seed=seed, stratified=stratified)
    elif arguments.leave_one_out:
        other = LeaveOneOut()
    elif arguments.folds_from is not None:
        other = FoldsFrom(arguments.folds_from)
    elif arguments.test_file is not None:
        other = SeparateTest(arguments.test_file, match_labels=arguments.match_labels)
    if other and arguments.repeats is not None:
        raise Refusal("--repeats repeats a holdout. Use it with --test-size, or leave it out.")
    typed = "0.2" if arguments.test_size is None else arguments.test_size
    share = float(parse_probability(typed, "The test share"))
    repeats = 1 if arguments.repeats is None else arguments.repeats
    return other or Holdout(share, seed=seed, stratified=stratified, repeats=repeats)


def _text(result: Evaluation) -> str:
    classes = result.classes
    confusion = [[f"{count:,}" for count in row] for row in result.confusion]
    tables = [
        [["True \\ predicted", *classes], *_beside(classes, confusion)],
        [["Class", *wording.CLASS_HEADINGS], *_beside(classes, wording.class_figures(result))],
        [list(pair) for pair in wording.overall_figures(result).items()],
    ]
    sentences = [
        wording.headline(result),
        wording.context(result),
        wording.setting(result),
    ]
    return "\n\n".join(["\n".join(sentences), *map(aligned, tables)])


def _beside(classes: tuple[str, ...], rows: list[list[str]]) -> list[list[str]]:
    return [[name, *row] for name, row in zip(classes, rows, strict=True)]


def _data(result: Evaluation) -> dict[str, object]:
    per_class = {
        name: {
            "rows": int(result.matrix.support[at]),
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
