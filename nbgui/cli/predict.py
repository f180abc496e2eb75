"""`nbgui predict`: classify a table with a saved model."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import SupportsFloat

from nbcore.evaluation.separate import score_if_labelled
from nbcore.exporting.earlier import is_earlier_export
from nbcore.exporting.listing import Listing
from nbcore.exporting.options import ExportOptions
from nbcore.files import check_replaceable
from nbcore.formatting import figure, from_log
from nbcore.insight.evidence import WordCount
from nbcore.insight.explanation import Explanation, explain_prediction
from nbcore.insight.judged import Classified
from nbcore.messages import Notice, counted
from nbcore.model.matching import expected_table
from nbcore.model.predictions import classify
from nbcore.options import flags_of
from nbcore.reading.reader import load
from nbcore.storage.model_file import load_model
from nbcore.tables.options import ReadOptions
from nbcore.wording.explanation import floors, reasons, verdict
from nbcore.wording.predictions import depth_notices, scored
from nbcore.wording.scorecard import in_full
from nbcore.wording.words import word_rows
from nbgui.cli import options
from nbgui.cli.listing_output import as_entries, as_table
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
    group = parser.add_argument_group("what the output holds")
    for _, flag in flags_of(ExportOptions):
        options.add_flag(group, flag)
    options.add_reading(parser)


def run(arguments: Namespace) -> Output:
    wanted = ExportOptions(**options.given(ExportOptions, arguments))
    path, inputs = arguments.output, (arguments.model, arguments.file)
    if path:
        check_replaceable(path, inputs)
    model = load_model(arguments.model)
    typed, own = options.given(ReadOptions, arguments), model.trained_on.reading
    typed["renames"] = {**own.renames, **typed.get("renames", {})}
    reading = replace(own, **typed)
    predictions = classify(model, load(arguments.file, reading, expected=expected_table(model)))
    listing = Listing.of(Classified(predictions), wanted)
    data: dict[str, object] = {"classes": model.classes}
    data["test_result"] = (card := model.test_result) and asdict(card)
    explanation = None
    if arguments.explain is not None:
        explanation = explain_prediction(predictions, arguments.explain - 1)
    parts = []
    if path:
        is_earlier = partial(is_earlier_export, listing)
        check_output(path, "known to hold nbgui's predictions", is_earlier, arguments, inputs)
        listing.write(path, [arguments.model])
        what = counted(len(listing.entries), "prediction")
        parts.append(f"Wrote {f'{listing.describe()},' if wanted.is_ranked else what} to {path}.")
    if arguments.json:
        data["predictions"] = as_entries(listing, predictions.matched.far)
    elif not path and explanation is None:
        parts.append(as_table(listing, predictions.matched.far))
    score = score_if_labelled(predictions, arguments.match_labels)
    if score.matrix:
        data |= {"rows_tested": score.matrix.total, "accuracy": score.matrix.accuracy}
        parts.append(scored(score))
    if explanation:
        data["explanation"] = _explanation_data(explanation)
        parts.append(_explanation_text(explanation))
    # Headings clash only in a file.
    notices = [*listing.order_notices, *(listing.heading_notices if path else ())]
    notices += depth_notices(card, wanted.top, len(predictions.table))
    notices += [Notice(in_full(model, card))] if card and not arguments.json else []
    return Output("\n\n".join(parts), data, [*predictions.notices, *score.notices, *notices])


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
            | ({"weight": each.exponents[0]} if each.term.adjustment else {})
            | ({} if each.term.is_naive else {"columns": each.term.columns})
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
