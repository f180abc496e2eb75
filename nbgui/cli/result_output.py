"""A result as `evaluate` and `run` print it, and its report."""

from argparse import Namespace
from dataclasses import asdict

from nbcore.evaluation.evaluate import other_mode
from nbcore.evaluation.gains import Cut
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.rivals import Standings, completed
from nbcore.formatting import count_text
from nbcore.messages import Cure
from nbcore.model.rule import Rule
from nbcore.wording import decisions, rivals
from nbcore.wording import results as wording
from nbcore.wording.comparison import Advice, modes_verdict
from nbcore.wording.verdict import context
from nbgui.cli.output import Output, aligned, number
from nbgui.cli.progress import progress_line
from nbgui.cli.reporting import write_report
from nbgui.session.brief import Brief


def reported(
    result: Evaluation,
    smoothing: float,
    compares: bool,
    has_rivals: bool,
    arguments: Namespace,
    kept: Brief | None = None,
    rule: Rule | None = None,
) -> tuple[Output, Standings | None]:
    """Writes any report. It also gives the other models that were tested, if any were.

    `kept` and `rule` are a project's, for its report.
    """
    texts, data, notices = [_text(result)], _data(result), result.notices
    with progress_line("Testing the other mode") as progress:
        standings = Standings(result, other_mode(result, smoothing, progress)) if compares else None
    if standings and standings.other:
        advice = modes_verdict(result, standings.other)
        texts.append(advice.text)
        data["other_mode"] = _other_mode_data(result, standings.other, advice)
    if has_rivals:
        with progress_line("Testing the rivals") as progress:
            standings = completed(standings or Standings(result), smoothing, progress)
        said = "\n".join([rivals.verdict(standings), *rivals.notes(standings)])
        texts += [f"{rivals.heading(standings)}:\n{aligned(rivals.table(standings))}", said]
        data |= _rivals_data(standings)
    if standings and standings.other:
        notices = tuple(notice for notice in notices if notice.cure is not Cure.TRY_TUNED)
    write_report(result, arguments, smoothing, standings, kept, rule)
    return Output("\n\n".join(texts), data, notices), standings


def _other_mode_data(result: Evaluation, other: Evaluation, advice: Advice) -> dict[str, object]:
    gap, tuned = advice.found.accuracy, other.model.recipe.tuned
    shown = (other.accuracy - result.accuracy) * (1 if tuned else -1)
    return {
        "accuracy": other.accuracy,
        "auc": number(other.mean_auc),
        "log_loss": other.log_loss,
        "tuned": tuned,
        # Leave-one-out's own gap may differ from that of the folds that judge it.
        "noise": gap.noise + abs(round(shown - gap.lead, 9)),
        "verdict": advice.text,
        "advice": {True: "tuned", False: "textbook", None: None}[advice.is_second_better],
    }


def _rivals_data(standings: Standings) -> dict[str, object]:
    others = [
        {
            "name": row.name,
            "accuracy": row.accuracy,
            "auc": number(row.auc),
            "log_loss": row.log_loss,
            "gap": {1: "better", 0: "unclear", -1: "worse"}[row.lead],
            **_payoff(row.cost, row.top),
        }
        for row in standings.rows
        if row is not standings.own
    ]
    return {"rivals": others, "rivals_verdict": rivals.verdict(standings)}


def _payoff(cost: float | None, top: Cut | None) -> dict[str, object]:
    found: dict[str, object] = {} if cost is None else {"cost": _plain(cost)}
    return found | ({"top": {"rows": _plain(top.rows), "found": _plain(top.found)}} if top else {})


def _plain(count: float) -> float:
    """A whole number has no `.0`."""
    return int(count) if float(count).is_integer() else count


def _text(result: Evaluation) -> str:
    classes = result.classes
    confusion = [list(map(count_text, row)) for row in result.confusion]
    tables = [
        [["True \\ predicted", *classes], *_beside(classes, confusion)],
        [["Class", *wording.CLASS_HEADINGS], *_beside(classes, wording.class_figures(result))],
        [list(pair) for pair in wording.overall_figures(result).items()],
    ]
    sentences = [wording.headline(result), context(result), wording.setting(result)]
    has_payoff = result.cost is not None or result.top is not None
    payoff = ["\n".join(filter(None, decisions.outcome(result)))] if has_payoff else []
    return "\n\n".join(["\n".join(sentences), *map(aligned, tables), *payoff])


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
        **_payoff(result.cost, result.top),
    }
