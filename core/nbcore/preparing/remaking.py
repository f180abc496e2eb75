"""Makes a model's columns in a table that it is to classify."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from nbcore.formatting import exact
from nbcore.formulas.parser import parse
from nbcore.messages import Notice, Refusal, counted, located, names, quoted
from nbcore.preparing.evaluation import column_of, named, truths_of
from nbcore.preparing.inputs import Input
from nbcore.preparing.made import number_column, text_column
from nbcore.preparing.pointed import Call
from nbcore.preparing.prepared import Marks, about
from nbcore.preparing.steps import Derive, Step, Where, in_words
from nbcore.preparing.values import Scope, Value, made_value
from nbcore.progress import Watch
from nbcore.tables.column import Column
from nbcore.tables.labels import label_key
from nbcore.tables.table import Table

# In fewer rows, new labels may be new and not spelled otherwise.
_SEVERAL = 4


def needed(steps: Sequence[Step], wanted: Collection[str]) -> list[Step]:
    """The filters, and the formulas that they or the `wanted` columns rest on."""
    names, kept = set(wanted), list[Step]()
    for step in reversed(steps):
        if isinstance(step, Where) or (isinstance(step, Derive) and step.name in names):
            names.update(step.reads)
            kept.append(step)
    return kept[::-1]


@dataclass(frozen=True)
class Rules:
    """What a model has to make its columns by."""

    steps: Sequence[Step]
    inputs: Sequence[Input]
    marks: Marks
    keep_case: bool


def remake(
    table: Table, found: Mapping[str, Column], unfilled: Collection[str], rules: Rules, watch: Watch
) -> tuple[dict[str, Column], list[Notice]]:
    """The table's columns that were `found`, and those made of them. No row is dropped."""
    values, ready, notices = _read(table, found, unfilled, rules)
    columns, absent = dict(found), {name for name, each in values.items() if each.is_unknown}
    orders = {each.date_order for each in rules.inputs if each.date_order}
    for step in rules.steps:
        scope = Scope(values.get, (*values,), len(table), rules.keep_case, watch, is_new=True)
        scope.date_orders |= {"": min(orders)} if len(orders) == 1 else {}
        read = [name for name in step.reads if name in values]
        if isinstance(step, Where) and absent.isdisjoint(read):
            notices += _outsiders(step, scope, table)
        if not isinstance(step, Derive):
            continue
        with located(f"In {in_words(step)}"):
            value = column_of(parse(step.formula), scope)
        is_absent, in_place = bool(read) and absent.issuperset(read), step.name in values
        if step.name in ready or (value.is_unknown and step.name in found and not in_place):
            # The table has it ready made, as one does that was prepared and exported.
            value, is_absent = Value(found[step.name]), False
        columns[step.name] = named(value.column, step.name, in_place=in_place)
        made = made_value(columns[step.name], rules.marks)
        values[step.name] = replace(made, is_unknown=value.is_unknown)
        absent = absent | {step.name} if is_absent else absent - {step.name}
        notices += [about(step, remark) for remark in scope.remarks]
    if not table.is_typed:
        columns = {name: each for name, each in columns.items() if name not in absent}
        notices += _twice_prepared(table, found.keys() - ready, rules)
    return columns, notices


def _read(
    table: Table, found: Mapping[str, Column], unfilled: Collection[str], rules: Rules
) -> tuple[dict[str, Value], set[str], list[Notice]]:
    """The inputs; and the names of those whose levels are as the steps would leave them."""
    values, ready, notices = {}, set(), list[Notice]()
    for each in rules.inputs:
        if not any(each.name in step.reads for step in rules.steps):
            continue
        values[each.name] = _unknown(each, len(table))
        if each.name not in found or each.name in unfilled:
            continue
        strangers, is_most = _strangers(each, found[each.name])
        if strangers and _spelled_by_steps(each.name, rules.steps).issuperset(
            map(label_key, strangers)
        ):
            ready.add(each.name)
            continue
        own, column, remarks = each.read(found[each.name])
        notices += remarks
        if strangers and each.type == "text":
            notices.append(_strangers_notice(each, strangers, is_most=is_most))
        if not (is_most and each.type == "text"):
            values[each.name] = Value(column, own)
    return values, ready, notices


def _strangers(known: Input, column: Column) -> tuple[list[str], bool]:
    """The labels that training never saw; and whether they fill most of several rows."""
    if not known.levels or (known.type != "text" and column.type != "text"):
        return [], False
    labels = (known.read(column)[1] if known.type == "text" else column).labels()
    keys = set(map(label_key, known.levels))
    is_new = [label_key(text) not in keys for text in labels.texts]
    counts = labels.counts()
    is_most = counts.sum() >= _SEVERAL and 2 * counts[is_new].sum() > counts.sum()
    return list(compress(labels.texts, is_new)), bool(is_most)


def _spelled_by_steps(name: str, steps: Sequence[Step]) -> set[str]:
    formulas = (parse(x.formula) for x in steps if isinstance(x, Derive) and x.name == name)
    return {label_key(x.word) for each in formulas for x in each.parts if x.sort == "text"}


def _strangers_notice(known: Input, strangers: Sequence[str], *, is_most: bool) -> Notice:
    own, usual = names(strangers, 3), names(known.levels, 3)
    fault = f"{quoted(known.name)} has {own}, where training had {usual}."
    if not is_most:
        return Notice(f"{fault} Formulas take such a cell as it is.")
    cure = "So the formulas that read it take it for unknown. Spell it as in training."
    return Notice(f"{fault} {cure}", columns=(known.name,), is_warning=True)


def _unknown(lacking: Input, row_count: int) -> Value:
    column = text_column(np.full(row_count, -1), [], True)
    if lacking.domain:
        column = number_column(np.full(row_count, np.nan), lacking.unit)
    return Value(replace(column, type=lacking.type), is_unknown=True)


def _outsiders(step: Where, scope: Scope, table: Table) -> list[Notice]:
    """Rows of a sort that the model never learned from."""
    try:
        truths = truths_of(parse(step.formula), scope)
    except Refusal:  # It goes by the training table's row numbers.
        return []
    count = int(np.count_nonzero(truths == 0 if table.is_typed else truths != 1))
    who = (
        "This case is"
        if table.is_typed
        else f"{counted(count, 'of these rows is', 'of these rows are')}"
    )
    message = (
        f"The model learned only from rows where {quoted(step.formula)}. {who} not of that sort."
    )
    return [Notice(message)] if count else []


def _twice_prepared(table: Table, found: Collection[str], rules: Rules) -> list[Notice]:
    inputs = {each.name for each in rules.inputs}
    made = [each for each in rules.steps if isinstance(each, Derive)]
    new = [each.name for each in made if each.name not in inputs]
    again = [x.name for x in made if x.name in inputs and x.name in found and not _is_final(x)]
    message = (
        f"{quoted(table.name)} seems to be prepared already, since it has {names(new, 2)}. The "
        f"model has changed {names(again)} once more. Give it the table as it first was."
    )
    is_prepared = new and again and all(name in found for name in new)
    return [Notice(message, is_warning=True)] if is_prepared else []


def _is_final(step: Derive) -> bool:
    """Whether a second go changes nothing more."""
    call = Call.of(step.formula)
    if call and call.function == "relabel":
        texts = [each if isinstance(each, str) else exact(each) for each in call.values]
        return set(texts[::2]).isdisjoint(texts[1::2])
    return call is not None and call.function in ("pool", "blank", "fill", "date")
