"""The column to predict: which to suggest, and whether its values can be classes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nbcore import limits
from nbcore.arrays import Ints
from nbcore.formatting import count_text, percent
from nbcore.messages import Cure, Notice, Refusal, counted, quoted
from nbcore.model.kinds import Suggestion
from nbcore.model.recipe import Recipe
from nbcore.model.weights import counted_rows, find_weights, read_weights
from nbcore.tables.codes import is_too_long
from nbcore.tables.column import Column, PythonType
from nbcore.tables.distinct import few_distinct
from nbcore.tables.labels import Coded, in_order, name_words
from nbcore.tables.meanings.tick_box import TickBox
from nbcore.tables.numbers import PLAIN
from nbcore.tables.table import Table
from nbcore.tables.typed import are_marked_as_codes

_ROLE_NAMES = {"class", "classes", "target", "label", "outcome", "y"}
_USUAL_NAMES = {
    *("species", "diagnosis", "survived", "churn", "result", "category", "type", "response"),
    *("spam", "variety", "decision", "sentiment", "exited", "attrition", "fraud"),
}
_WHOLE, _PADDED = re.compile(r"0|-?[1-9][0-9]{0,17}"), re.compile(r"[-+]?0[0-9]")
_MOST_SUGGESTED_CLASSES = 30
# So many different numbers can be classes: always; if they repeat; if they are whole too.
_FEW_NUMBERS, _MOST_FRACTIONS, _MOST_WHOLE_NUMBERS = 5, 10, 30
# Past so many labels, they must repeat. Numbered classes have this share of the largest's rows.
_FEW_LABELS, _RAREST_SHARE = 10, 1 / 20


def suggest_target(table: Table, kinds: Mapping[str, Suggestion]) -> str | None:
    """The column with a telling name; else the last or the first, where targets usually are."""
    if declared := [each.name for each in table.columns if each.declared.role == "target"]:
        return declared[0]
    weights, kinds = find_weights(table), {name: s.literal or s for name, s in kinds.items()}
    usable = [
        column
        for column in table.columns
        if kinds[column.name].kind not in ("ignore", "text") and column.name != weights
        if column.type != "time" and _has_few_classes(column)
    ]
    if not usable:
        return None
    first = next(column for column in table.columns if kinds[column.name].kind != "ignore")
    # A survey often ends with a box for comments, which few fill.
    ends = (x for x in reversed(table.columns) if x.name != weights and not _is_mostly_empty(x))
    last = next(ends, None)

    def claim(column: Column) -> tuple[bool, ...]:
        name = name_words(column.name)
        return (
            len(name) < 3 and bool(_ROLE_NAMES & set(name)) and (name == ["y"] or "y" not in name),
            len(name) == 1 and name[0] in _USUAL_NAMES,
            not _is_mostly_empty(column),
            # Among columns of the same sort, a target has no gaps and few classes.
            column is last and not _first_is_plainer(first, column, usable),
            column is first,
            column.type == "text",
        )

    return max(reversed(usable), key=claim).name


def is_forced(recipe: Recipe) -> bool:
    """Whether it asks for the target's values as classes, whatever they look like."""
    return recipe.kinds.get(recipe.target) == "categorical"


def tick_box_of(target: Column) -> TickBox | None:
    """A target of ticks and blanks has the classes yes and no. A DataFrame's gaps stay gaps."""
    if target.python_type is not None or target.made:
        return None
    target = target.whole or target
    if target.type == "number" and target.numbers().span.low != target.numbers().span.high:
        return None
    return TickBox.find(target, surely=True) if len(target.labels().texts) == 1 else None


def class_type(target: Column, classes: Sequence[str]) -> PythonType:
    """What the classes are in a DataFrame: the one that was given, or one read from the file."""
    found = type_of_labels(classes)
    if target.python_type == "float" and found == "int":
        return "float"
    return "str" if target.python_type == "str" else found


def type_of_labels(labels: Sequence[str]) -> PythonType:
    """Text, unless the values are as different as the labels: 01 is not 1."""
    if {label.lower() for label in labels} == {"true", "false"} and len(labels) == 2:
        return "bool"
    if all(map(_WHOLE.fullmatch, labels)):
        return "int"
    are_plain = all(PLAIN["."].fullmatch(label) and not _PADDED.match(label) for label in labels)
    are_plain = are_plain and not any(map(is_too_long, labels))
    return "float" if are_plain and len(set(map(float, labels))) == len(labels) else "str"


def classes_of(column: Column, forced: bool = False) -> Coded:
    """Each row's class, or a refusal. `forced` takes even a measurement's values as classes."""
    name = quoted(column.name)
    if box := tick_box_of(column):
        (column,) = box.make({column.name: column})
    if not forced:
        _refuse_measurement(column)
    labels = column.labels()
    count, filled = len(labels.texts), int(np.count_nonzero(labels.codes >= 0))
    if count < 2:
        held = f"only one class, {quoted(labels.texts[0])}" if count else "no values"
        raise Refusal(
            f"The target {name} has {held}, so there is nothing to tell apart. "
            "Choose a column with at least two classes."
        )
    if not forced and (count == filled > 3 or count > max(filled / 2, _FEW_LABELS)):
        raise Refusal(
            f"The target {name} looks like an identifier or free text: it has "
            f"{counted(count, 'different value')} in {counted(filled, 'row')}. "
            "Choose a column whose few classes repeat.",
            Cure.TARGET_AS_CLASSES if count <= limits.CLASSES else None,
        )
    if count > limits.CLASSES:
        raise Refusal(
            f"The target {name} has {count:,} classes, and the limit is {limits.CLASSES}. "
            "Choose another column, or group its values."
        )
    return in_order(labels)


@dataclass(frozen=True)
class ClassCounts:
    classes: tuple[str, ...]
    counts: tuple[float, ...]

    @property
    def shares(self) -> list[float]:
        return [count / sum(self.counts) for count in self.counts]

    @property
    def texts(self) -> list[str]:
        pairs = zip(self.counts, self.shares, strict=True)
        return [f"{count_text(count)} ({percent(share, 0)})" for count, share in pairs]


def classes_among(column: Column, cases: Ints | None, row_count: int, forced: bool) -> Coded:
    """Each row's class, as judged on these `cases`, if any. A row that is no case has none."""
    classes = classes_of(column if cases is None else column.take(cases), forced)
    truth = np.full(row_count, -1)
    truth[slice(None) if cases is None else cases] = classes.codes
    return Coded(truth, classes.texts)


def class_counts(column: Column, forced: bool, weights: Column | None = None) -> ClassCounts:
    if weights is None:
        classes = classes_of(column, forced)
        return ClassCounts(tuple(classes.texts), tuple(classes.counts().tolist()))
    times = read_weights(weights)
    classes = classes_among(column, counted_rows(times), len(times), forced)
    counts = np.bincount(classes.codes + 1, times)[1:]
    return ClassCounts(tuple(classes.texts), tuple(counts.tolist()))


def measurement_notices(target: Column, class_count: int) -> list[Notice]:
    """For a target that was taken as classes whatever it looks like."""
    try:
        _refuse_measurement(target)
    except Refusal:
        message = (
            f"The target {quoted(target.name)} looks like a measurement, yet each of its "
            f"{class_count:,} numbers is a class of its own. So a near miss counts as wrong, and "
            "these figures say little. A few bands would make better classes."
        )
        return [Notice(message, Cure.MAKE_BANDS, is_warning=True)]
    return []


def _refuse_measurement(column: Column) -> None:
    if column.type != "number" or are_marked_as_codes(column.name, column.numbers()):
        return
    values = column.numbers().values
    # The usual case is settled by the labels, which are needed anyway.
    starts_so = few_distinct(values[:1000], _FEW_NUMBERS) is not None
    if starts_so and len(column.labels().texts) <= _FEW_NUMBERS:
        return
    distinct = few_distinct(values, limits.CLASSES)
    if distinct is not None:
        whole = not np.any(distinct % 1)
        # Many classes may be numbered 0, 1, 2, …; ages and the like thin out towards the ends.
        numbered = whole and distinct.max(initial=0) <= len(distinct)
        filled = np.count_nonzero(~np.isnan(values))
        most = _MOST_WHOLE_NUMBERS if whole else _MOST_FRACTIONS
        if len(distinct) <= min(most, max(filled / 2, _FEW_NUMBERS)):
            return
        counts = np.unique(values[~np.isnan(values)], return_counts=True)[1]
        if numbered and counts.min() >= max(counts.max() * _RAREST_SHARE, 2):
            return
    amount = f"more than {limits.CLASSES}" if distinct is None else len(distinct)
    raise Refusal(
        f"The target {quoted(column.name)} looks like a measurement or an identifier: it holds "
        f"{amount} different numbers. Naive Bayes predicts classes, so choose a column of "
        "categories, or make bands of these numbers.",
        Cure.MAKE_BANDS if distinct is None else Cure.BANDS_OR_CLASSES,
    )


def _class_count(column: Column) -> int:
    if not column.is_numeric:
        return len(column.labels().texts)
    distinct = few_distinct(column.numbers().values, _MOST_SUGGESTED_CLASSES)
    return limits.CLASSES if distinct is None or np.any(distinct % 1) else len(distinct)


def _has_few_classes(column: Column) -> bool:
    count = _class_count(column)
    return 2 <= count <= min(_MOST_SUGGESTED_CLASSES, max(len(column.missing()) / 2, 3))


def _is_mostly_empty(column: Column) -> bool:
    return bool(column.missing().mean() > 1 / 2)


def _has_gaps(column: Column) -> bool:
    """Not counting the last rows, which may be left open to be predicted."""
    missing = column.missing()
    return bool(np.any(missing[:-1] & ~missing[1:]))


def _first_is_plainer(first: Column, last: Column, usable: list[Column]) -> bool:
    if first not in usable or first.type != "text":
        return False
    gaps = _has_gaps(last) and not _has_gaps(first)
    return bool(gaps or (not first.is_named and _class_count(first) == 2 < _class_count(last)))
