"""A lesson, as its file gives it. Every text here is in the notation of `markup`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from nbcore.schema import Checked, Prepared
from nblearn.branches import conditions_in, stretches
from nblearn.conditions import subject_of
from nblearn.document import FILLED, Line, Text, closed
from nblearn.markup import sole_name
from nblearn.panel import Inputs, Panel

Title = Annotated[Text, FILLED, Checked(max_length=80)]
_FEW = Checked(max_length=8)
_Wording = Annotated[Text, Checked(max_length=600)]
_Lines = Annotated[tuple[_Wording, ...], _FEW]
# Parts that stand side by side. One alone needs no brackets.
_Row = Annotated[
    tuple[Line, ...],
    Checked(min_length=1, max_length=3),
    Prepared(lambda row: row if isinstance(row, list) else [row]),
]


@dataclass(frozen=True)
class Question:
    """With `choices` the answer is one of them, and without, a number."""

    ask: Annotated[Text, FILLED]
    answer: Annotated[_Wording, FILLED]
    hint: Annotated[Text, FILLED]
    solution: Annotated[Text, FILLED]
    working: _Lines = ()
    choices: _Lines = ()
    # From a wrong answer to what to say about it.
    slips: Annotated[dict[Line, Annotated[Text, FILLED]], _FEW] = field(default_factory=dict)
    hide: _Lines = ()

    @cached_property
    def hidden(self) -> frozenset[str]:
        """The values, parts and conditions that would give it away."""
        answers = map(sole_name, stretches(self.answer))
        deciding = map(subject_of, conditions_in(self.answer))
        return frozenset(filter(None, (*answers, *deciding, *self.hide)))


@dataclass(frozen=True)
class Example:
    """A panel and its first inputs. Steps that share one share the learner's changes too."""

    panel: type[Panel]
    inputs: Inputs


NO_EXAMPLE = Example(Panel, {})


@dataclass(frozen=True)
class Step:
    """`show` lists rows of the panel's parts, from the top down."""

    title: Title
    text: Annotated[Text, FILLED]
    formulas: _Lines = ()
    example: Text = ""
    show: Annotated[tuple[_Row, ...], _FEW] = ()
    question: Annotated[Question, closed(Question)] | None = None
    # The lesson is finished without it. Such steps come last.
    optional: bool = False


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    summary: str
    examples: Mapping[str, Example]
    steps: tuple[Step, ...]
    version: int
    # Faults that its version of the format lets pass.
    doubts: tuple[str, ...] = ()

    def example_of(self, step: Step) -> Example:
        return self.examples.get(step.example, NO_EXAMPLE)
