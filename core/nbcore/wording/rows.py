"""A list of tested rows, in words."""

import numpy as np

from nbcore.evaluation.result import Evaluation
from nbcore.messages import counted, quoted
from nbcore.wording.results import decision


def all_rows(result: Evaluation) -> str:
    wrong = len(result.rows) - np.count_nonzero(result.is_right)
    return (
        f"Wrong on {wrong:,} of {_rows(result, len(result.rows))}."
        if wrong
        else f"Right on all {_rows(result, len(result.rows))}."
    )


def some_rows(result: Evaluation, count: int, *, are_right: bool) -> str:
    return f"{'Right' if are_right else 'Wrong'} on {_these(result, count)}."


def rows_in_cell(result: Evaluation, count: int, true: int, predicted: int) -> str:
    truth, answer = (quoted(result.classes[at], 24) for at in (true, predicted))
    return f"Truly {truth}, predicted {answer}: {_rows(result, count)}."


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
    return counted(count, "test prediction" if result.held_out.has_repeats else "test row")
