"""Works a formula out on whole columns. It calls only what the tables of operations list."""

import difflib
import math
from collections.abc import Sequence

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Span
from nbcore.formulas.arithmetic import ARITHMETIC
from nbcore.formulas.functions import FUNCTIONS
from nbcore.formulas.spelling import name_text
from nbcore.formulas.tree import Formula, Part
from nbcore.messages import counted, quoted
from nbcore.preparing.conditions import CHOICES, CONDITIONS
from nbcore.preparing.levels import LEVELS
from nbcore.preparing.made import number_column, text_column, truth_column
from nbcore.preparing.parts import PARTS
from nbcore.preparing.values import Argument, Scope, Value
from nbcore.tables.column import Column
from nbcore.tables.days import SECONDS

_OPERATIONS = {**CONDITIONS, **CHOICES, **LEVELS, **PARTS}
_TRUTHS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}


def column_of(formula: Formula, scope: Scope) -> Value:
    """With a row for each of the table's."""
    value = _evaluate(formula, scope).value
    column = value.column.take(np.zeros(scope.row_count, np.intp)) if value.is_constant else None
    return Value(column or value.column, is_unknown=value.is_unknown)


def truths_of(formula: Formula, scope: Scope) -> Floats:
    """For each row, 1, 0 or NaN."""
    return np.broadcast_to(_evaluate(formula, scope).truths(), scope.row_count)


def _evaluate(formula: Formula, scope: Scope) -> Argument:
    done: list[Argument] = []
    with np.errstate(all="ignore"):
        for part in formula.parts:
            scope.watch()
            first = len(done) - len(part.arguments)
            if part.sort == "call":
                value = _called(formula, part, done[first:], scope)
            else:
                value = _named(formula, part, scope) if part.sort == "name" else _literal(part)
            done[first:] = [Argument(value, part, formula, scope)]
    return done[0]


def _literal(part: Part) -> Value:
    if part.sort == "number":
        return Value(number_column(np.array([part.number])), is_constant=True)
    return Value(text_column(np.zeros(1, np.int32), [part.word], True), is_constant=True)


def _named(formula: Formula, part: Part, scope: Scope) -> Value:
    if found := scope.find(part.word):
        return found
    word = part.word.casefold()
    if word in _TRUTHS:
        return Value(truth_column(np.array([_TRUTHS[word]])), is_constant=True, is_truth=True)
    if word == "pi":
        return Value(number_column(np.array([math.pi])), is_constant=True)
    known = {name.casefold(): name for name in scope.names}
    near = [key for key in known if key.startswith(word)]
    near = [known[key] for key in near[:1] or difflib.get_close_matches(word[:100], known, 1)]
    hint = "Check that the file or an earlier step has it. A text goes in quotes."
    if near:
        hint = f"Did you mean {quoted(name_text(near[0]))}?"
    elif word in FUNCTIONS:
        hint = f"The function is written {FUNCTIONS[word].usage}."
    raise formula.fault(part, f"is no column. {hint}")


def _called(formula: Formula, part: Part, arguments: Sequence[Argument], scope: Scope) -> Value:
    if part.word == "row":
        if scope.row_numbers is None:
            raise formula.fault(part, "cannot make a column, since a new case has no such number.")
        return Value(number_column(scope.row_numbers().astype(float)))
    is_constant = all(each.value.is_constant for each in arguments)
    if part.word in ARITHMETIC:
        values, lost = _arithmetic(part.word, arguments)
        if lost and is_constant:
            raise formula.fault(part, f"has no value, or one past {limits.MAGNITUDE:g}. Mend it.")
        if lost and not _is_a_branch(formula, part):
            text, rows = quoted(formula.text[part.start : part.end], 40), counted(lost, "row")
            scope.remark(f"{text} has no value in {rows}, as when dividing by 0.", is_warning=False)
        column = number_column(values)
    else:
        column = _OPERATIONS[part.word](*arguments)
    is_unknown = any(each.value.is_unknown for each in arguments)
    is_truth = part.word in CONDITIONS or part.word == "contains"
    return Value(column, None, is_constant, is_truth, is_unknown)


def _is_a_branch(formula: Formula, part: Part) -> bool:
    """Both sides of an `if` are worked out for all rows, even those that it is there to guard."""
    choices = (each for each in formula.parts if each.sort == "call" and each.word == "if")
    return any(each.arguments[1].start <= part.start < each.end for each in choices)


def _arithmetic(word: str, arguments: Sequence[Argument]) -> tuple[Floats, int]:
    """The values, and how many rows have none though all their cells are there."""
    if word == "-" and any(each.column.type == "date" for each in arguments):
        later, earlier = (each.days().universal for each in arguments)
        return (later - earlier) / SECONDS, 0
    numbers = [each.numbers() for each in arguments]
    values = ARITHMETIC[word](*numbers)
    if (span := Span.of(values)).is_complete and span.size <= limits.MAGNITUDE:
        return values, 0
    is_lost = ~(np.abs(values) <= limits.MAGNITUDE)
    values = np.where(is_lost, np.nan, values)
    for each in numbers:
        is_lost &= ~np.isnan(each)
    return values, int(np.count_nonzero(is_lost))


def named(column: Column, name: str, *, in_place: bool) -> Column:
    """A formula's outcome as a column of a table, with nothing left of where it came from."""
    return Column(
        name,
        column.type,
        column.cells,
        column.labels,
        column.numbers,
        column.cells_at_hand,
        made="in place" if in_place else "new",
        is_computed=column.is_computed,
    )
