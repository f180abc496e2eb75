"""What a part of a formula stands for: a whole column, or one cell that holds for all rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.formulas.tree import Formula, Part
from nbcore.likelihoods.domains.labels import as_labels
from nbcore.messages import Notice, Refusal, quoted
from nbcore.preparing.inputs import Input
from nbcore.preparing.made import blanked, spelled
from nbcore.preparing.prepared import Marks
from nbcore.progress import Watch
from nbcore.tables.column import Column
from nbcore.tables.date_values import Order
from nbcore.tables.days import Days, days_of
from nbcore.tables.labels import WEEKDAYS, Coded
from nbcore.tables.numbers import any_number
from nbcore.tables.yes_no import truth_of

_DAY_NUMBERS = {name.casefold(): float(at) for at, name in enumerate(WEEKDAYS, 1)}


@dataclass(frozen=True, eq=False)
class Value:
    # With any codes for “no answer” still in it.
    literal: Column
    input: Input | None = None
    # It has one row, and rests on no column.
    is_constant: bool = False
    # It is the outcome of a condition.
    is_truth: bool = False
    # It rests on a column that a new table lacks, so a gap in it is not known to be one.
    is_unknown: bool = False

    @cached_property
    def column(self) -> Column:
        """With its cells as they are meant."""
        return self.beside(np.empty(0))

    def beside(self, bounds: Floats) -> Column:
        """With those codes back in that a bound sets apart, as in `pdays = 999` or `age < 0`."""
        if self.input is None:
            return self.literal
        hidden = self.input.codes_hidden_from(bounds)
        limits = self.literal.numbers().limits if self.input.as_is else ()
        if not hidden and not len(limits):
            return self.literal
        rows = np.isin(self.literal.numbers().values, hidden)
        rows[np.array(limits, np.intp)] = True
        return blanked(self.literal, rows)

    @property
    def is_blank(self) -> bool:
        """Whether it is `""`, which stands for a missing cell of any type."""
        return self.is_constant and bool(self.literal.missing()[0])


def made_value(column: Column, marks: Marks) -> Value:
    """Of a column that an earlier formula made."""
    has_no_zeros = column.made == "new" and column.is_numeric and column.name in marks.zeros_missing
    return Value(column, Input(column.name, column.type, codes=(0.0,)) if has_no_zeros else None)


@dataclass(eq=False)
class Scope:
    """The columns that a formula can name, and what working it out has brought to light."""

    find: Callable[[str], Value | None]
    names: tuple[str, ...]
    row_count: int
    keep_case: bool
    watch: Watch
    # None where a formula may not ask for them.
    row_numbers: Callable[[], Ints] | None = None
    # In a table to classify, a cell that makes no sense is missing. In training it is refused.
    is_new: bool = False
    remarks: list[Notice] = field(default_factory=list)
    # By the input that showed it; and under no name, that of dates which a function has handled.
    date_orders: dict[str, Order] = field(default_factory=dict)

    def remark(self, message: str, *, is_warning: bool = True) -> None:
        if (notice := Notice(message, is_warning=is_warning)) not in self.remarks:
            self.remarks.append(notice)


@dataclass(frozen=True, eq=False)
class Argument:
    """A value as a function takes it. Each way to see it refuses with the place of the fault."""

    value: Value
    part: Part
    formula: Formula
    scope: Scope

    @property
    def column(self) -> Column:
        return self.value.column

    @property
    def spelling(self) -> str:
        return quoted(self.formula.text[self.part.start : self.part.end], 40)

    def fault(self, complaint: str) -> Refusal:
        return self.formula.fault(self.part, complaint)

    def beside(self, bounds: Floats) -> "Argument":
        seen = replace(self.value, literal=self.value.beside(bounds), input=None)
        return replace(self, value=seen)

    def numbers(self, *, strict: bool = True) -> Floats:
        """Yes and no are 1 and 0. Unless `strict`, any other text is NaN."""
        if self.column.is_numeric or self.value.is_truth:
            return self.column.numbers().values
        if self.column.type == "date":
            raise self.fault("holds dates. Take a part, as with year(…), or one date from another.")
        cure = "Take a column of numbers, or number(…) of this one."
        return self._by_label(_number_of, f"no number. {cure}" if strict else "")

    def truths(self) -> Floats:
        """1, 0 or NaN."""
        if self.value.is_truth:
            return self.column.numbers().values
        complaint = "neither yes nor no. A condition is needed here, such as Age > 18."
        if not self.column.is_numeric:
            return self._by_label(truth_of, complaint)
        values = self.column.numbers().values
        is_other = (values != 0) & (values != 1) & ~np.isnan(values)
        if is_other.any():
            self._unfit(self.column.shown(int(is_other.argmax())), complaint)
        return np.where(is_other, np.nan, values)

    def texts(self) -> Coded:
        return texts_of(self.column)

    def days(self, forced: Order | None = None) -> Days:
        found, watch = self.value.input, self.scope.watch
        usual = forced or (found.date_order if found else self.scope.date_orders.get(""))
        days = days_of(self.column, usual, watch, forced=forced is not None)
        if days.order and not (forced or self.value.is_constant or self.scope.is_new):
            self.scope.date_orders[found.name if found else ""] = days.order
        if not days.unread:
            return days
        lost = np.isnan(days.local) & (self.column.labels().codes >= 0)
        is_a_slip = 2 * np.count_nonzero(lost) < np.count_nonzero(self.column.labels().codes >= 0)
        complaint, cure = "no date.", ""
        if days.is_unclear and not forced:
            complaint = (
                "a date whose order of day and month is not clear. Write it as 2024-01-31, or say "
                'which comes first: date(…, "dmy") or date(…, "mdy").'
            )
            cure = " Save the table with its dates written as 2024-01-31, or as a workbook."
        self._unfit(days.unread, complaint, cure, is_a_slip=bool(is_a_slip))
        return days

    def text(self) -> str:
        """Of a literal, with its spaces."""
        if not self.part.is_literal:
            raise self.fault('must be a text in quotes, such as "a", or a number.')
        return self.part.word if self.part.sort == "text" else self.column.labels().text(0)

    def number(self) -> float:
        if not (self.value.is_constant and self.column.is_numeric):
            raise self.fault("must be a fixed number, such as 18.")
        return float(self.numbers()[0])

    def _by_label(self, read: Callable[[str], float | None], complaint: str) -> Floats:
        labels, tick = self.column.labels(), self.value.input and self.value.input.tick
        values = np.full(len(labels.texts) + 1, np.nan)
        for at, text in enumerate(labels.texts):
            if at % 10_000 == 0:
                self.scope.watch()
            if (value := 1.0 if text == tick else read(text)) is not None:
                values[at] = value
            elif complaint:
                self._unfit(text, complaint)
                complaint = ""
        return values[labels.codes]

    def _unfit(self, cell: str, complaint: str, cure: str = "", *, is_a_slip: bool = False) -> None:
        """A refusal tells the whole `complaint`; a remark its first sentence, and the `cure`."""
        if self.value.is_constant:
            raise self.fault(f"is {complaint}")
        holds = f"holds {quoted(cell, 24)}, which is"
        if not (self.scope.is_new or is_a_slip):
            raise self.fault(f"{holds} {complaint}")
        cause = complaint.partition(". ")[0].rstrip(".")
        self.scope.remark(f"{self.spelling} {holds} {cause}. Such cells count as missing.{cure}")


def texts_of(column: Column) -> Coded:
    """Numbers go by their values, so that 1.0 in a new file is the 1 of training."""
    if column.type != "number":
        return column.labels()
    numbers = column.numbers()
    if numbers.is_spelled:
        return as_labels(column)[0]
    coded, odd = spelled(numbers.values), np.append(numbers.strays, numbers.limits)
    if not len(odd):
        return coded
    typed, codes = column.take(odd).labels(), coded.codes.copy()
    codes[odd] = np.where(typed.codes < 0, -1, typed.codes + len(coded.texts))
    return Coded(codes, [*coded.texts, *typed.texts])


def _number_of(label: str) -> float | None:
    if (number := any_number(label)) is not None:
        # A comma may be a decimal mark, and a sign a hundredth: number(…) reads a whole column.
        return number if label.lstrip("-+").replace(".", "", 1).isdecimal() else None
    truth = truth_of(label)
    return _DAY_NUMBERS.get(label.casefold()) if truth is None else float(truth)


def where_known(truths: Mask, is_missing: Mask) -> Floats:
    return np.where(is_missing, np.nan, truths)


Operation = Callable[..., Column]
"""From a function's arguments to its outcome."""
Operations = Mapping[str, Operation]
