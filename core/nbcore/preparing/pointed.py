"""The formulas that are made by pointing and choosing, and the choices that one was made from.

A formula is taken for one of these only if those choices spell it to the letter.
"""

from dataclasses import dataclass
from typing import Self

from nbcore.formulas.parser import parse
from nbcore.formulas.spelling import literal_text, name_text
from nbcore.formulas.tree import Part
from nbcore.preparing.prepared import applied_steps
from nbcore.preparing.steps import Derive
from nbcore.tables.table import Table

Constant = str | float
KNOWN = "known"
_TESTS = ("=", "!=", "<", "<=", ">", ">=", "contains")


def _literal(part: Part) -> Constant:
    return part.number if part.sort == "number" else part.word


def _pieces(formula: str) -> tuple[str, tuple[Constant, ...], list[str]]:
    """Its first name, its literals, and what it calls."""
    tree = parse(formula)
    calls = [each.word for each in tree.parts if each.sort == "call"]
    return (*tree.names, "")[0], (*(_literal(x) for x in tree.parts if x.is_literal),), calls


@dataclass(frozen=True)
class Call:
    """One function of one column, such as `bands(Age, 18, 65)`."""

    function: str
    column: str
    values: tuple[Constant, ...] = ()

    @property
    def formula(self) -> str:
        arguments = [name_text(self.column), *map(literal_text, self.values)]
        return f"{self.function}({', '.join(arguments)})"

    @classmethod
    def of(cls, formula: str) -> Self | None:
        """This one may be spaced in any way."""
        root = parse(formula).root
        if root.operations != 1 or not root.arguments or not formula.rstrip().endswith(")"):
            return None
        first, *others = root.arguments
        is_plain = first.sort == "name" and all(each.is_literal for each in others)
        is_function = is_plain and formula.lstrip("= ").casefold().startswith(f"{root.word}(")
        return cls(root.word, first.word, (*map(_literal, others),)) if is_function else None


@dataclass(frozen=True)
class Cutoff:
    """Two classes from a number, as in “7 or more is good”."""

    column: str
    cut: float
    high: str
    low: str

    @property
    def formula(self) -> str:
        cut, high, low = literal_text(self.cut), *map(literal_text, (self.high, self.low))
        return f"if({name_text(self.column)} >= {cut}, {high}, {low})"

    @classmethod
    def of(cls, formula: str) -> Self | None:
        match _pieces(formula):
            case column, (float(cut), str(high), str(low)), _:
                guess = cls(column, cut, high, low)
                return guess if guess.formula == formula else None
        return None


@dataclass(frozen=True)
class Condition:
    """On one column. With `=` any of the `values` will do, and with `!=` none may be there."""

    column: str
    test: str
    values: tuple[Constant, ...] = ()
    keeps_missing: bool = False

    @property
    def formula(self) -> str:
        name, values = name_text(self.column), list(map(literal_text, self.values))
        if self.test == KNOWN:
            return f"not missing({name})"
        each = "contains({0}, {1})" if self.test == "contains" else f"{{0}} {self.test} {{1}}"
        tests = (" or " if self.test == "=" else " and ").join(each.format(name, x) for x in values)
        return " or ".join(filter(None, [tests, f"missing({name})" * self.keeps_missing]))

    def keeps(self, value: Constant) -> bool:
        """For a test of levels."""
        return (value in self.values) == (self.test == "=")

    @classmethod
    def of(cls, formula: str) -> Self | None:
        column, values, calls = _pieces(formula)
        test = next((each for each in calls if each in _TESTS), KNOWN if "not" in calls else "=")
        guess = cls(column, test, values, "missing" in calls and test != KNOWN)
        is_one = len(values) == 1 or test in ("=", "!=", KNOWN)
        return guess if is_one and guess.formula == formula else None


def banded(table: Table) -> dict[str, str]:
    """The columns whose bands stand beside them, each with the name of those."""
    made = ((x.name, Call.of(x.formula)) for x in applied_steps(table) if isinstance(x, Derive))
    return {x.column: name for name, x in made if x and x.function == "bands" and x.column != name}
