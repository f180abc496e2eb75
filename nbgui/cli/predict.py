"""`nbgui predict`: classify a table with a saved model."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import SupportsFloat

from nbcore.evaluation.separate import score_if_labelled
from nbcore.formatting import figure, from_log
from nbcore.insight.evidence import WordCount
from nbcore.insight.explanation import Explanation, explain_prediction
from nbcore.messages import counted, listed
from nbcore.model.far import FAR_HEADING, far_columns
from nbcore.model.matching import expected_table
from nbcore.model.predictions import Predictions, classify
from nbcore.reading.reader import load
from nbcore.storage.export import holds_predictions, write_predictions
from nbcore.storage.model_file import load_model
from nbcore.tables.options import ReadOptions
from nbcore.wording.explanation import floors, reasons, verdict
from nbcore.wording.predictions import scored
from nbcore.wording.words import word_rows
from nbgui.cli import options
from nbgui.cli.output import Output, aligned, number
from nbgui.cli.replacing import add_overwrite, check_output


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL.json", help="a model that nbgui saved")
    add("file", type=Path, metavar="FILE", help="the table to classify")
    add("--output", type=Path, metavar="OUT", help="write the predictions to OUT.csv or OUT.xlsx")
    add("--explain", type=int, metavar="ROW", help="show the working for this row, counted from 1")
    add("--match-labels", action="store_true", help="in scoring, take “yes.” for “yes”")
    add_overwrite(parser)
    options.add_reading(parser)


def run(arguments: Namespace) -> Output:
    if path := arguments.output:
        inputs = arguments.model, arguments.file
        check_output(path, "a table of nbgui's predictions", holds_predictions, arguments, inputs)
    model = load_model(arguments.model)
    typed, own = options.given(ReadOptions, arguments), model.trained_on.reading
    typed["renames"] = {**own.renames, **typed.get("renames", {})}
    reading = replace(own, **typed)
    predictions = classify(model, load(arguments.file, reading, expected=expected_table(model)))
    data: dict[str, object] = {"classes": model.classes}
    explanation = None
    if arguments.explain is not None:
        explanation = explain_prediction(predictions, arguments.explain - 1)
    parts = []
    if arguments.output:
        write_predictions(predictions, arguments.output, [arguments.model])
        parts.append(
            f"Wrote {counted(len(predictions.table), 'prediction')} to {arguments.output}."
        )
    if arguments.json:
        data["predictions"] = _listed(predictions)
    elif not arguments.output and explanation is None:
        parts.append(_table(predictions))
    score = score_if_labelled(predictions, arguments.match_labels)
    if score.matrix:
        data |= {"rows_tested": score.matrix.total, "accuracy": score.matrix.accuracy}
        parts.append(scored(score))
    if explanation:
        data["explanation"] = _explanation_data(explanation)
        parts.append(_explanation_text(explanation))
    return Output("\n\n".join(parts), data, [*predictions.notices, *score.notices])


def _listed(predictions: Predictions) -> list[dict[str, object]]:
    verdicts = zip(predictions.predicted, predictions.posteriors.tolist(), strict=True)
    entries: list[dict[str, object]] = [
        {"class": name, "posterior": dict(zip(predictions.classes, chances, strict=True))}
        for name, chances in verdicts
    ]
    for row in predictions.far.nonzero()[0].tolist():
        entries[row]["far"] = far_columns(predictions.matched.far, row)
    return entries


def _table(predictions: Predictions) -> str:
    header = ["Row", "Predicted", *(f"P({name})" for name in predictions.classes)]
    verdicts = zip(predictions.predicted, predictions.posteriors.tolist(), strict=True)
    rows = [
        [str(row), name, *(f"{chance:.4f}" for chance in chances)]
        for row, (name, chances) in enumerate(verdicts, 1)
    ]
    if far := predictions.matched.far:
        header.append(FAR_HEADING)
        rows = [[*row, listed(far_columns(far, at), 2)] for at, row in enumerate(rows)]
    return aligned([header, *rows], left=2)


def _explanation_data(explanation: Explanation) -> dict[str, object]:
    table = explanation.table

    def by_class(values: Iterable[SupportsFloat]) -> dict[str, float | None]:
        return dict(zip(table.hypotheses, map(number, values), strict=True))

    def of_word(word: WordCount) -> dict[str, object]:
        return {"word": word.word, "times": word.times, "log_likelihood": by_class(word.logs)}

    return {
        "prior": by_class(table.priors),
        "terms": [
            {"name": each.term.name, "log_likelihood": by_class(each.logs)}
            | ({"weight": each.term.adjustment.weight} if each.term.adjustment else {})
            | ({"words": list(map(of_word, each.word_counts))} if each.term.domain.is_text else {})
            for each in explanation.evidence
        ],
        "log_joint": by_class(table.log_joints),
        "log_normalizer": number(table.log_normalizer),
        "posterior": by_class(table.posteriors),
    }


def _explanation_text(explanation: Explanation) -> str:
    table = explanation.table
    rows = [
        ["", *table.hypotheses],
        ["prior", *(figure(float(prior)) for prior in table.priors)],
        *([f"× {each.heading}", *map(from_log, each.logs)] for each in explanation.evidence),
        ["= joint", *map(from_log, table.log_joints)],
        ["÷ normalizer", *[from_log(table.log_normalizer)] * len(table.hypotheses)],
        ["= posterior", *(figure(float(posterior)) for posterior in table.posteriors)],
    ]
    sentences = verdict(explanation), reasons(explanation), floors(explanation)
    words = (word_rows(explanation, each) for each in explanation.evidence if each.word_counts)
    return "\n\n".join(["\n".join(filter(None, sentences)), aligned(rows), *map(aligned, words)])
