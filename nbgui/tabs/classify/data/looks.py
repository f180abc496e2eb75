"""The table's columns as the form would have training take them."""

from functools import lru_cache

from nbcore.insight.looking import Counting, Look, Treatment
from nbgui.session.analysis import Analysis

# So many looks keep what they have worked out: the chosen column's, and a pair's.
_KEPT = 3


def what_looks_rest_on(now: Analysis) -> object:
    form = now.form
    return now.table, form.target, form.forced, form.weights_column, form.kinds, form.marks


def counting_of(now: Analysis) -> Counting:
    form, table = now.form, now.table
    target, weights = (table.column(x) if x else None for x in (form.target, form.weights_column))
    return Counting(len(table), target, form.forced, weights)


class Looks:
    """It never changes, so a worker may use it."""

    def __init__(self, now: Analysis, earlier: "Looks | None" = None) -> None:
        self.table, self.form = now.table, now.form
        self.columns = {column.name: column for column in now.table.columns}
        counting = counting_of(now)
        self.counting: Counting = (
            earlier.counting if earlier and earlier.counting == counting else counting
        )
        self._kept = lru_cache(_KEPT)(self.glance)

    @property
    def names(self) -> list[str]:
        """The target comes first."""
        return sorted(self.columns, key=lambda name: name != self.form.target)

    def has_columns_of(self, other: "Looks | None") -> bool:
        """The same ones, in the same order."""
        return other is not None and (other.table, other.form.target) == (
            self.table,
            self.form.target,
        )

    def of(self, name: str) -> Look:
        return self._kept(name)

    def glance(self, name: str) -> Look:
        """A look that is not kept, for going through many columns."""
        column, form = self.columns[name], self.form
        treatment = Treatment("target")
        if name != form.target:
            marks = frozenset(option for option, names in form.marks.items() if name in names)
            treatment = Treatment.of(column, form.kind(name), form.suggested[name], marks)
        return Look(column, treatment, self.counting)
