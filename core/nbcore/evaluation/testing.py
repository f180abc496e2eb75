"""The ways to test a recipe on rows that it has not learned from."""

from dataclasses import KW_ONLY, dataclass

from nbcore import limits
from nbcore.messages import Refusal
from nbcore.tables.reader import Data

MOST_SEED = 2**32 - 1


def _check_seed(seed: int) -> None:
    if not 0 <= seed <= MOST_SEED:
        raise Refusal(f"The seed is {seed}, but must be a whole number from 0 to {MOST_SEED:,}.")


@dataclass(frozen=True)
class Holdout:
    """Test on a random `share` of the rows; `repeats` times over, with a new draw each time.

    A stratified draw gives each class its share of the test rows.
    """

    share: float = 0.2
    _: KW_ONLY
    seed: int = 0
    stratified: bool = True
    repeats: int = 1

    def __post_init__(self) -> None:
        _check_seed(self.seed)
        if not 0 < self.share < 1:
            raise Refusal(
                f"The test share is {self.share:g}, but must lie between 0 and 1. "
                "A usual value is 0.2."
            )
        if not 1 <= self.repeats <= limits.REPEATS:
            raise Refusal(f"Repeats must be from 1 to {limits.REPEATS:,}, not {self.repeats:,}.")


@dataclass(frozen=True)
class KFold:
    """Deal the rows into `folds` groups, and test each on a model of the others."""

    folds: int = 10
    _: KW_ONLY
    seed: int = 0
    stratified: bool = True

    def __post_init__(self) -> None:
        _check_seed(self.seed)
        if self.folds < 2:
            raise Refusal(f"At least 2 folds are needed, not {self.folds}. A usual number is 10.")


@dataclass(frozen=True)
class LeaveOneOut:
    """Test each row on a model of all the others."""


@dataclass(frozen=True)
class FoldsFrom:
    """Each value of `column` is one fold. The column is no feature."""

    column: str


@dataclass(frozen=True)
class SeparateTest:
    """Train on all the rows, and test on `data`. A file is read as the training table was.

    `match_labels` takes a test label such as `yes.` or `1.0` for the class `yes` or `1`.
    """

    data: Data
    _: KW_ONLY
    match_labels: bool = False


Testing = Holdout | KFold | LeaveOneOut | FoldsFrom | SeparateTest
