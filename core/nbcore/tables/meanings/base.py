"""A meaning makes the columns that a model sees out of those that a table holds."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from nbcore.arrays import Ints
from nbcore.messages import Cure, Notice, listed
from nbcore.tables.column import Column
from nbcore.tables.labels import Coded
from nbcore.tables.typed import from_labels


@dataclass(frozen=True)
class Meaning(ABC):
    """Found in the training table, stored with the model, and applied to every later table."""

    # The column that it is about, or the one that it makes of several.
    name: str

    # What its notice says before it lists the columns.
    heading: ClassVar[str]

    @property
    def sources(self) -> tuple[str, ...]:
        """The table's columns that it reads."""
        return (self.name,)

    @property
    def products(self) -> tuple[str, ...]:
        """The columns that it makes."""
        return (self.name,)

    @property
    @abstractmethod
    def note(self) -> str:
        """A few words to show beside a source's kind."""

    @abstractmethod
    def make(self, columns: Mapping[str, Column]) -> Sequence[Column]:
        """Its products, from `columns`, which hold at least one of its sources."""

    @abstractmethod
    def described(self, columns: Mapping[str, Column]) -> str:
        """Its item in the notice."""

    def suits(self, kind: str) -> bool:
        """Whether it still holds once the user has chosen this kind for a source."""
        return False

    def among(self, used: Collection[str]) -> Self | None:
        """What is left of it if only these columns are used."""
        return self


def meaning_notices(meanings: Iterable[Meaning], columns: Mapping[str, Column]) -> list[Notice]:
    """One for each sort of meaning."""
    by_heading: dict[str, list[Meaning]] = {}
    for meaning in meanings:
        by_heading.setdefault(meaning.heading, []).append(meaning)
    return [
        Notice(
            f"{heading}: {listed((each.described(columns) for each in group[:8]), 8, len(group))}.",
            Cure.AS_IS,
            tuple(name for each in group for name in each.sources),
        )
        for heading, group in by_heading.items()
    ]


def labelled(name: str, codes: Ints, texts: Sequence[str]) -> Column:
    """A column of those `texts` that occur. The code -1 is a missing cell."""
    return from_labels(name, Coded(codes, texts).without_unused())
