"""A list of tested rows, in words."""

from collections.abc import Sequence

from nbcore.arrays import Ints
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import count_text
from nbcore.insight.judged import Judged
from nbcore.insight.row_filter import RowFilter
from nbcore.messages import capitalized, counted, quoted
from nbcore.wording.results import decision, entry_noun


def listed_rows(result: Evaluation, wanted: RowFilter, entries: Ints) -> str:
    """Of the `entries` that pass the filter. They count by their weights, as in the matrix."""
    count = _weight(result, entries)
    rows = counted(count, entry_noun(result)) if len(entries) else "no row"
    if said := conditions(wanted, result.classes):
        return f"{said}: {rows}."
    if wanted.is_right is not None:
        return f"{'Right' if wanted.is_right else 'Wrong'} on {rows}."
    wrong = _weight(result, entries[result.is_right[entries] == 0])
    return f"Wrong on {count_text(wrong)} of {rows}." if wrong else f"Right on all {rows}."


def weighted_lines(result: Evaluation, entries: Ints) -> str:
    """Why the list is not as long as its headline says."""
    if result.held_out.weights is None or not len(entries):
        return ""
    return f"They are in {counted(len(entries), 'line')}: “Counts as” says how many are in each."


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


def _weight(result: Evaluation, entries: Ints) -> float:
    weights = result.held_out.weights
    return len(entries) if weights is None else float(weights[entries].sum())
