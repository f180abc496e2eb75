"""The sessions that Undo and Redo go through."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from nbgui.session.session import Session

MOST_STEPS = 200
# For tables and results that only earlier steps hold. The last step can be undone at any size.
MOST_BYTES = 1_000_000_000


@dataclass(frozen=True, eq=False)
class Step:
    """A session, with the change that led to it: its name, and the part that it was made in."""

    session: Session
    name: str = ""
    part: str = ""
    # The same for as long as the work is, so it tells whether that has been saved.
    revision: object = field(default_factory=object)


@dataclass(frozen=True, eq=False)
class History:
    steps: tuple[Step, ...]
    at: int = 0

    @classmethod
    def of(cls, session: Session) -> Self:
        return cls((Step(session),))

    @property
    def now(self) -> Step:
        return self.steps[self.at]

    @property
    def to_undo(self) -> Step | None:
        return self.now if self.at else None

    @property
    def to_redo(self) -> Step | None:
        return self.steps[self.at + 1] if self.at + 1 < len(self.steps) else None

    def undone(self) -> Self:
        return replace(self, at=self.at - bool(self.to_undo))

    def redone(self) -> Self:
        return replace(self, at=self.at + bool(self.to_redo))

    def with_step(self, step: Step, merge: bool = False) -> Self:
        """With `merge`, a run of changes of one name is undone as one."""
        joins = merge and self.at and not self.to_redo and self.now.name == step.name
        steps = _affordable((*self.steps[: self.at + (not joins)], step))
        return replace(self, steps=steps, at=len(steps) - 1)

    def with_now(self, step: Step) -> Self:
        return replace(self, steps=(*self.steps[: self.at], step, *self.steps[self.at + 1 :]))

    def amended(self, change: Callable[[Session], Session]) -> Self:
        steps = (replace(step, session=change(step.session)) for step in self.steps)
        return replace(self, steps=tuple(steps))


def _affordable(steps: Sequence[Step]) -> tuple[Step, ...]:
    counted, size = set(steps[-1].session.large_values), 0
    kept = [steps[-1]]
    for step in reversed(steps[-MOST_STEPS - 1 : -1]):
        values = step.session.large_values
        size += sum(values[key] for key in values.keys() - counted)
        if size > MOST_BYTES and len(kept) > 1:
            break
        counted.update(values)
        kept.append(step)
    return tuple(reversed(kept))


def is_keystroke(old: str, new: str) -> bool:
    """Whether typing may merge with the last step. Not if it wipes out text, or pastes some."""
    return abs(len(new) - len(old)) <= 1
