"""A lesson, as its file gives it. Every text here is in the notation of `markup`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nbcore.lessons.markup import sole_name
from nbcore.lessons.panel import Inputs, Panel


@dataclass(frozen=True)
class Question:
    """With `choices` the answer is one of them, and without, a number."""

    ask: str
    answer: str
    hint: str
    solution: str
    working: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    # From a wrong answer to what to say about it.
    slips: Mapping[str, str] = field(default_factory=dict)
    hide: tuple[str, ...] = ()

    @property
    def hidden(self) -> frozenset[str]:
        """The values and parts that would give it away."""
        return frozenset(filter(None, (sole_name(self.answer), *self.hide)))


@dataclass(frozen=True)
class Example:
    """A panel and its first inputs. Steps that share one share the learner's changes too."""

    panel: type[Panel]
    inputs: Inputs


NO_EXAMPLE = Example(Panel, {})


@dataclass(frozen=True)
class Step:
    """`show` lists rows of the panel's parts, from the top down."""

    title: str
    text: str
    formulas: tuple[str, ...] = ()
    example: str = ""
    show: tuple[tuple[str, ...], ...] = ()
    question: Question | None = None


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    summary: str
    examples: Mapping[str, Example]
    steps: tuple[Step, ...]

    def example_of(self, step: Step) -> Example:
        return self.examples.get(step.example, NO_EXAMPLE)
