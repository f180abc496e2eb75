"""The steps that prepare a table. They are part of a recipe, and apply in their order."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Annotated, Literal, Self

from nbcore import limits
from nbcore.formatting import exact
from nbcore.formulas.parser import parse
from nbcore.messages import Refusal, quoted
from nbcore.schema import Prepared, Tagged
from nbcore.tables.labels import tidy

NameOf = Callable[[str], str]
Roots = Mapping[str, tuple[str, ...]]
_LONGEST_NAME = 1_000


@dataclass(frozen=True)
class Derive:
    """A column by `formula`: a new one, or in the place of one that has this very `name`.

    The model makes it again in each table that it classifies.

    >>> import nbcore
    >>> steps = [Derive("bill shape", "bill_length_mm / bill_depth_mm")]
    >>> "bill shape" in nbcore.train("penguins.csv", nbcore.Recipe("species", steps=steps)).columns
    True
    """

    name: str
    formula: str
    _: KW_ONLY
    is_on: bool = True
    step: Literal["derive"] = field(default="derive", repr=False)

    def __post_init__(self) -> None:
        # A name from a command line may hold bytes that are no text.
        name = " ".join(tidy(str(self.name)).split()).encode(errors="replace").decode()
        if not 0 < len(name) <= _LONGEST_NAME:
            raise Refusal(f"The new column needs a name, of at most {_LONGEST_NAME:,} characters.")
        object.__setattr__(self, "name", name)
        parse(self.formula)

    @property
    def reads(self) -> tuple[str, ...]:
        return parse(self.formula).names

    def with_names(self, name_of: NameOf) -> Self:
        formula = parse(self.formula).with_names(name_of)
        return replace(self, name=name_of(self.name), formula=formula)


@dataclass(frozen=True)
class Where:
    """Keeps the rows for which `formula` gives yes. It drops no row that is to be predicted.

    >>> import nbcore
    >>> recipe = nbcore.Recipe("species", steps=[Where('island = "Dream"')])
    >>> nbcore.train("penguins.csv", recipe).rows_trained
    124
    """

    formula: str
    _: KW_ONLY
    is_on: bool = True
    step: Literal["where"] = field(default="where", repr=False)

    def __post_init__(self) -> None:
        parse(self.formula)

    @property
    def reads(self) -> tuple[str, ...]:
        return parse(self.formula).names

    def with_names(self, name_of: NameOf) -> Self:
        return replace(self, formula=parse(self.formula).with_names(name_of))


@dataclass(frozen=True)
class DropCopies:
    """Keeps the first of the rows that are alike in all columns but those it is `ignoring`.

    >>> import nbcore
    >>> recipe = nbcore.Recipe("species", steps=[DropCopies(ignoring=["year"])])
    >>> nbcore.train("penguins.csv", recipe).rows_trained
    344
    """

    _: KW_ONLY
    ignoring: tuple[str, ...] = ()
    is_on: bool = True
    step: Literal["drop copies"] = field(default="drop copies", repr=False)

    def __post_init__(self) -> None:
        names = (self.ignoring,) if isinstance(self.ignoring, str) else self.ignoring
        object.__setattr__(self, "ignoring", tuple(map(str, names)))

    @property
    def reads(self) -> tuple[str, ...]:
        return self.ignoring

    def with_names(self, name_of: NameOf) -> Self:
        return replace(self, ignoring=tuple(map(name_of, self.ignoring)))


@dataclass(frozen=True)
class Correct:
    """Puts `value` in one cell of `column`: in the one row for which `formula` gives yes.

    So it follows its row if the file is sorted, and is refused if the row has gone.

    >>> import nbcore
    >>> steps = [Correct("species", "", "row() = 1")]
    >>> nbcore.train("penguins.csv", nbcore.Recipe("species", steps=steps)).rows_trained
    343
    """

    column: str
    value: str
    formula: str
    _: KW_ONLY
    is_on: bool = True
    step: Literal["correct"] = field(default="correct", repr=False)

    def __post_init__(self) -> None:
        value: object = self.value
        object.__setattr__(self, "value", exact(value) if isinstance(value, float) else str(value))
        parse(self.formula)

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.column, *parse(self.formula).names)

    def with_names(self, name_of: NameOf) -> Self:
        formula = parse(self.formula).with_names(name_of)
        return replace(self, column=name_of(self.column), formula=formula)


Step = Derive | Where | DropCopies | Correct


def checked_steps(given: Iterable[Step]) -> tuple[Step, ...]:
    steps = tuple(given)
    if not all(isinstance(each, Step) for each in steps):
        raise TypeError("steps must be a list of such as Derive(name, formula) or Where(formula)")
    formulas = [each.formula for each in steps if not isinstance(each, DropCopies)]
    _check_size(len(steps), formulas)
    if sum(parse(each).root.operations for each in formulas) > limits.STEP_OPERATIONS:
        raise _too_many(f"{limits.STEP_OPERATIONS:,} operations in all")
    return steps


def _check_size(count: int, formulas: Sequence[str]) -> None:
    """What can be judged before anything is parsed."""
    if count > limits.STEPS:
        raise _too_many(f"{limits.STEPS:,} steps")
    if sum(map(len, formulas)) > limits.STEP_LETTERS:
        raise _too_many(f"{limits.STEP_LETTERS:,} characters of formulas in all")


def _sized(stored: object) -> object:
    """Stored steps, unless they are past a limit. Each is parsed as it is made."""
    if isinstance(stored, list | tuple):
        formulas = (each.get("formula") for each in stored if isinstance(each, dict))
        _check_size(len(stored), [each for each in formulas if isinstance(each, str)])
    return stored


Steps = Annotated[Sequence[Annotated[Step, Tagged("step")]], Prepared(_sized)]
"""As they are stored."""


def _too_many(limit: str) -> Refusal:
    return Refusal(f"The preparing steps are past their limit of {limit}. Remove some.")


def roots_of(steps: Sequence[Step], columns: Collection[str]) -> Roots:
    """For each column that the steps make, those of a table's `columns` that it rests on."""
    roots: dict[str, tuple[str, ...]] = {}
    for step in steps:
        if isinstance(step, Derive):
            read = (name for name in step.reads if name in roots or name in columns)
            roots[step.name] = (*dict.fromkeys(x for n in read for x in roots.get(n, (n,))),)
    return roots


def in_words(step: Step) -> str:
    """For a message that points at it."""
    if isinstance(step, Derive):
        return f"the formula of {quoted(step.name, 40)}"
    if isinstance(step, Where):
        return f"the filter {quoted(step.formula, 40)}"
    if isinstance(step, Correct):
        return f"the correction of {quoted(step.column, 40)}"
    return "dropping copies"
