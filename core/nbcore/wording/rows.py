"""A list of tested rows, in words."""

from collections.abc import Sequence

import numpy as np

from nbcore.evaluation.result import Evaluation
from nbcore.insight.judged import Judged
from nbcore.insight.row_filter import RowFilter
from nbcore.messages import capitalized, counted, quoted
from nbcore.wording.results import decision, entry_noun


def listed_rows(result: Evaluation, wanted: RowFilter, count: int) -> str:
    """`count` of the tested rows pass the filter."""
    if said := conditions(wanted, result.classes):
        return f"{said}: {_these(result, count)}."
    if wanted.is_right is not None:
        return f"{'Right' if wanted.is_right else 'Wrong'} on {_these(result, count)}."
    wrong = count - np.count_nonzero(result.is_right)
    rows = _rows(result, count)
    return f"Wrong on {wrong:,} of {rows}." if wrong else f"Right on all {rows}."


def listed_predictions(judged: Judged, wanted: RowFilter, count: int) -> str:
    """Nothing, where all the rows are listed as they are in the file."""
    model, total, sentences = judged.model, len(judged.rows), []
    if (said := conditions(wanted, judged.classes)) or wanted.is_right is not None:
        said = said or ("Right" if wanted.is_right else "Wrong")
        sentences.append(f"{said}: {f'{count:,}' if count else 'none'} of {counted(total, 'row')}.")
    if model.recipe.top:
        positive = quoted(model.classes[model.class_of_interest], 24)
        sentences.append(f"The likeliest {positive} come first.")
    return " ".join(sentences)


def conditions(wanted: RowFilter, classes: Sequence[str]) -> str:
    """Such as `Truly “a”, predicted “b”`. Nothing, if it asks only for right or wrong."""
    pairs = ("truly", wanted.true), ("predicted", wanted.predicted)
    parts = [f"{how} {quoted(classes[at], 24)}" for how, at in pairs if at is not None]
    if wanted.has_range:
        at, span = wanted.judged_class, f"{100 * wanted.low:.4g}% to {100 * wanted.high:.4g}%"
        parts.append(f"{span} sure" if at is None else f"{span} likely {quoted(classes[at], 24)}")
    if parts and wanted.is_right is not None:
        parts.insert(0, "right" if wanted.is_right else "wrong")
    return capitalized(", ".join(parts))


def rule(result: Evaluation) -> str:
    """Nothing, where the most probable class is predicted."""
    return (
        "" if result.model.decision.threshold is None else f"It predicts {decision(result.model)}."
    )


def split_heading(result: Evaluation) -> str | None:
    """`Fold` or `Repeat`. There is none with one split, or with one for each row."""
    splits = result.held_out.splits
    if not result.held_out.has_several_splits or splits[-1] + 1 == len(splits):
        return None
    return result.scheme.split_noun.removesuffix("s").capitalize()


def split_name(result: Evaluation, entry: int) -> str:
    """Its number from 1; or, where a column gives the folds, that column's value."""
    tested = result.held_out
    if column := result.scheme.reserved.get("folds"):
        return tested.table.column(column).shown(int(tested.rows[entry]))
    return f"{tested.splits[entry] + 1:,}"


def _these(result: Evaluation, count: int) -> str:
    return _rows(result, count) if count else "no row"


def _rows(result: Evaluation, count: int) -> str:
    """Lines of the list. With weights, each of them stands for more or less than one test row."""
    if result.held_out.weights is not None:
        return counted(count, "weighted row")
    return counted(count, entry_noun(result))
