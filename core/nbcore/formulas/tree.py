"""A formula as it is understood: a tree of parts, each of which knows its place in the text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from nbcore.formulas.spelling import name_text
from nbcore.messages import Refusal, quoted


class FormulaFault(Refusal):
    """The characters from `start` up to `end` are at fault."""

    def __init__(self, message: str, start: int, end: int) -> None:
        super().__init__(message)
        self.start, self.end = start, end


@dataclass(frozen=True, eq=False, repr=False)
class Part:
    """`word` is a text, a name, or the function or operator that is called; or else a `number`."""

    sort: Literal["number", "text", "name", "call"]
    start: int
    end: int
    word: str = ""
    number: float = 0.0
    arguments: tuple["Part", ...] = ()
    depth: int = 0
    operations: int = 0

    @property
    def is_literal(self) -> bool:
        return self.sort in ("number", "text")


@dataclass(frozen=True, eq=False)
class Formula:
    text: str
    root: Part

    @cached_property
    def parts(self) -> list[Part]:
        """Each after its arguments. With no recursion: a long sum is as deep as it is long."""
        parts, waiting = [], [self.root]
        while waiting:
            parts.append(part := waiting.pop())
            waiting += part.arguments
        return parts[::-1]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Those that may be columns, each once."""
        return tuple(dict.fromkeys(part.word for part in self.parts if part.sort == "name"))

    def with_names(self, name_of: Callable[[str], str]) -> str:
        """Its text, as typed but for the names that change."""
        pieces, done = [], 0
        for part in self.parts:
            if part.sort == "name" and (new := name_of(part.word)) != part.word:
                pieces += [self.text[done : part.start], name_text(new)]
                done = part.end
        return "".join([*pieces, self.text[done:]])

    def fault(self, part: Part, complaint: str) -> FormulaFault:
        return fault_at(self.text, part.start, part.end, complaint)


def fault_at(text: str, start: int, end: int, complaint: str) -> FormulaFault:
    """`complaint` is the rest of a sentence whose subject is those characters."""
    subject = f"{quoted(text[start:end], 40)} (at character {start + 1:,})"
    return FormulaFault(f"{subject} {complaint}", start, end)
