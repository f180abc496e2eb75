"""How far a learner has got, and which lesson that leads to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Self

from nblearn.lesson import Lesson


class Standing(Enum):
    """Of one step. Each value is how a page of results says it."""

    NOT_DONE = "Not done"
    READ = "Read"
    SOLVED = "Solved"
    SHOWN = "Solution shown"
    # Version 1 of the settings began with no record of whether a solution had been shown.
    DONE = "Done, with no record of how"


@dataclass(frozen=True)
class Outline:
    """What Contents needs of a lesson: its steps' titles, and which of them ask a question."""

    title: str
    summary: str
    steps: tuple[str, ...]
    questions: tuple[str, ...]
    optional: tuple[str, ...] = ()

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        titles = tuple(step.title for step in lesson.steps)
        asking = tuple(step.title for step in lesson.steps if step.question)
        optional = tuple(step.title for step in lesson.steps if step.optional)
        return cls(lesson.title, lesson.summary, titles, asking, optional)

    @property
    def needed(self) -> int:
        """How many steps, from the first, finish the lesson."""
        return max(len(self.steps) - len(self.optional), 1)


@dataclass(frozen=True)
class Route:
    """All by the lessons' keys. `unfinished` may hold some that are not of the course."""

    course: Sequence[str]
    short_path: Sequence[str]
    unfinished: Collection[str]

    def after(self, key: str) -> str:
        """The next unfinished lesson, along the short path if this is on it; "" at the end.

        >>> route = Route("abcd", "ac", "abcd")
        >>> [route.after(key) for key in "abcd"]
        ['c', 'c', '', '']
        """
        way = self.short_path if key in self.short_path else self.course
        return self._first(way[way.index(key) + 1 :]) if key in way else ""

    def resumed(self, last: str) -> str:
        """Where Continue leads from the lesson that was open last; "" once all are finished."""
        return self._first([last, self.after(last), *self.short_path, *self.course])

    def _first(self, keys: Sequence[str]) -> str:
        return next((key for key in keys if key in self.unfinished), "")
