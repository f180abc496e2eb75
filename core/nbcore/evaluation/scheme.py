"""A scheme is a way to test a recipe on rows that it has not learned from."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Self

from nbcore.evaluation.resampling import Trial, cross_validate
from nbcore.evaluation.twins import twins_in_splits
from nbcore.likelihoods.rows import Split
from nbcore.model.dataset import Dataset
from nbcore.model.target import ClassCounts
from nbcore.progress import Progress
from nbcore.reading.reader import Data
from nbcore.schema import validated


@dataclass(frozen=True)
class Scheme(ABC):
    """Its fields are its options. Only `splits` and `describe` must be written."""

    # Its name in stored choices; the flag that picks it; its line in the window's list.
    method: ClassVar[str]
    flag: ClassVar[str]
    title: ClassVar[str]
    # What the window says beside it; the entry of the glossary that explains it; its splits' name.
    note: ClassVar[str] = ""
    glossary_key: ClassVar[str] = "cross-validation"
    split_noun: ClassVar[str] = "folds"
    # What the window says before its choice of a column.
    column_prompt: ClassVar[str] = "The column that steers the test."
    # Whether the splits are dealt by us, with each group whole, and not given by the user.
    is_random: ClassVar[bool] = False

    @abstractmethod
    def splits(self, dataset: Dataset) -> Sequence[Split]:
        """Splits of `dataset.rows.cases`, so that a row's count can be divided."""

    @abstractmethod
    def describe(self) -> str:
        """Such as `20% held out, stratified, seed 0`."""

    def test(self, dataset: Dataset, progress: Progress) -> Trial:
        return self.test_on(self.splits(dataset), dataset, progress)

    def test_on(self, splits: Sequence[Split], dataset: Dataset, progress: Progress) -> Trial:
        held_out, model = cross_validate(dataset, splits, progress, self.reserved)
        return replace(held_out, twins=twins_in_splits(dataset, splits, self.is_random)), model

    def doubt(self, classes: ClassCounts) -> str:
        """Why ten folds would serve these classes better; or nothing."""
        return ""

    def stand_in(self, dataset: Dataset) -> Sequence[Split]:
        """Other splits, for the interval, the AUC and the verdict, if its own would mislead."""
        return ()

    @property
    def reserved(self) -> Mapping[str, str]:
        """For each job, such as `folds`, the column that does it and so is no evidence."""
        return {}

    @property
    def fewest_rows(self) -> int:
        """With fewer rows than this, a class's figures are rough."""
        return 3

    def suited_to(self, dataset: Dataset) -> "Scheme":
        """The plainest scheme that comes to the same on these rows."""
        return self

    @property
    def file(self) -> Path | None:
        """The file that it tests on, if it does."""
        return None

    def on(self, tested: Data) -> Self:
        """With this in place of any table of its own, such as that table as it was first read."""
        return self

    def to_json(self) -> dict[str, Any]:
        return {"method": self.method, **asdict(self)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return validated(cls, stored)
