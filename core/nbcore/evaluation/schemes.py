"""The schemes, and their registry. A new one is a class, and a name in the last line."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np

from nbcore import limits
from nbcore.bayes.probability import parse_probability
from nbcore.evaluation import splits
from nbcore.evaluation.held_out import check_size
from nbcore.evaluation.order import in_order
from nbcore.evaluation.resampling import EVERYTHING, Trial, leave_each_out
from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.separate import score_apart
from nbcore.likelihoods.rows import Split
from nbcore.messages import Refusal, counted, names, quoted
from nbcore.model.dataset import Dataset
from nbcore.model.fitters import fitter_for
from nbcore.model.target import ClassCounts
from nbcore.options import Flag, switch
from nbcore.progress import Progress
from nbcore.reading.reader import Data
from nbcore.schema import validated

MOST_SEED = 2**32 - 1
# Leave-one-out's folds are repeated up to so many times, until they have tested so many rows.
_STAND_IN_REPEATS, _STAND_IN_ROWS = 5, 5_000
# A holdout of fewer rows than this leaves much to luck.
_FEW_TEST_ROWS = 100
_SEED = Flag("--seed", "N", "picks the random split (0)", int, always=True)
_NO_STRATIFY = switch("--no-stratify", "do not keep each class's share in each part", False)
_SHARE = Flag(
    "--test-size",
    "SHARE",
    "hold out this share of the rows (the default: 0.2)",
    lambda typed: float(parse_probability(typed, "The test share")),
    always=True,
)
_FOLDS = Flag("--folds", "K", "cross-validate with K folds", int, always=True)
_IN_ORDER = Flag(
    "--in-order", "COLUMN", "train on earlier rows and test on later, with --test-size or --folds"
)
_TEST_FILE = Flag("--test-file", "FILE", "train on all the rows, and test on FILE", Path)
_MATCH_LABELS = switch("--match-labels", "take a test file's “yes.” for “yes”")


def _check_share(share: float) -> None:
    if not 0 < share < 1:
        raise Refusal(
            f"The test share is {share:g}, but must lie between 0 and 1. A usual value is 0.2."
        )


class RandomScheme(Scheme):
    seed: int
    stratified: bool
    is_random = True

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= MOST_SEED:
            raise Refusal(
                f"The seed is {self.seed}, but must be a whole number from 0 to {MOST_SEED:,}."
            )

    def describe(self) -> str:
        return f"{'stratified' if self.stratified else 'not stratified'}, seed {self.seed}"


@dataclass(frozen=True)
class Holdout(RandomScheme):
    """Tests on a random `share` of the rows; `repeats` times over, with a new draw each time.

    `seed` picks the draw. A `stratified` one gives each class its share of the test rows.

    >>> import nbcore
    >>> nbcore.evaluate("penguins.csv", "species", Holdout(0.25, repeats=2)).rows_tested
    172
    """

    share: Annotated[float, _SHARE] = 0.2
    _: KW_ONLY
    seed: Annotated[int, _SEED] = 0
    stratified: Annotated[bool, _NO_STRATIFY] = True
    repeats: Annotated[int, Flag("--repeats", "N", "repeat the holdout N times", int)] = 1

    method, flag, title = "holdout", _SHARE.name, "Hold out some rows"
    glossary_key, split_noun = "holdout", "repeats"

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_share(self.share)
        if not 1 <= self.repeats <= limits.REPEATS:
            raise Refusal(f"Repeats must be from 1 to {limits.REPEATS:,}, not {self.repeats:,}.")

    def splits(self, dataset: Dataset) -> Sequence[Split]:
        units = splits.Units(dataset.rows.cases)
        size = math.ceil(self.share * len(units))
        check_size(size * self.repeats, len(dataset.classes))
        if size >= len(units):
            raise Refusal(
                f"A test share of {self.share:.0%} leaves none of the {len(units):,} {units.noun} "
                "to train on. Choose a smaller share."
            )
        return units.holdouts(size, self.repeats, self.seed, self.stratified)

    def describe(self) -> str:
        times = f" {self.repeats:,} times" if self.repeats > 1 else ""
        return f"{100 * self.share:g}% held out{times}, {super().describe()}"

    def doubt(self, classes: ClassCounts) -> str:
        size = math.ceil(self.share * sum(classes.counts))
        if self.repeats > 1 or sum(classes.counts) < KFold.folds:
            return ""
        if size < _FEW_TEST_ROWS:
            return f"This test has only {counted(size, 'row')}."
        # A random draw misses a class once in twenty times where it is due three rows.
        least = 1 if self.stratified else 3
        pairs = zip(classes.classes, classes.counts, strict=True)
        rare = names((name for name, count in pairs if count * self.share < least), 2)
        return rare and f"The test may have no row of {rare}."


@dataclass(frozen=True)
class KFold(RandomScheme):
    """Deals the rows into so many `folds`, and tests each on a model of the others.

    `seed` picks the deal. A `stratified` one gives each fold its share of each class.

    >>> import nbcore
    >>> nbcore.evaluate("penguins.csv", "species", KFold(5, seed=1)).rows_tested
    344
    """

    folds: Annotated[int, _FOLDS] = 10
    _: KW_ONLY
    seed: Annotated[int, _SEED] = 0
    stratified: Annotated[bool, _NO_STRATIFY] = True

    method, flag, title = "folds", _FOLDS.name, "Cross-validate (k folds)"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.folds < 2:
            raise Refusal(f"At least 2 folds are needed, not {self.folds}. A usual number is 10.")

    def splits(self, dataset: Dataset) -> Sequence[Split]:
        units = splits.Units(dataset.rows.cases)
        if self.folds > len(units):
            raise Refusal(
                f"There are more folds ({self.folds:,}) than {units.noun} with a class "
                f"({len(units):,}). Choose fewer folds, or leave-one-out."
            )
        if self.folds > limits.FOLDS:
            raise Refusal(f"The limit is {limits.FOLDS:,} folds. Choose fewer, or leave-one-out.")
        return units.folds(self.folds, self.seed, self.stratified)

    def describe(self) -> str:
        return f"{self.folds:,} folds, {super().describe()}"

    @property
    def fewest_rows(self) -> int:
        return self.folds

    def suited_to(self, dataset: Dataset) -> Scheme:
        return LeaveOneOut() if self.folds == len(splits.Units(dataset.rows.cases)) else self


@dataclass(frozen=True)
class LeaveOneOut(Scheme):
    """Tests each row on a model of all the others; with groups, each group. It takes no options.

    >>> import nbcore
    >>> nbcore.evaluate("penguins.csv", "species", LeaveOneOut()).rows_tested
    344
    """

    method, flag, title = "leave-one-out", "--leave-one-out", "Leave one out"
    note = "Each row is tested on a model of all the others."
    is_random = True

    def splits(self, dataset: Dataset) -> Sequence[Split]:
        units = splits.Units(dataset.rows.cases)
        if len(units) > limits.FOLDS:
            work, cure = ("tune", ", or in Textbook mode") if dataset.recipe.tuned else ("fit", "")
            raise Refusal(
                f"Leave-one-out would {work} {len(units):,} models, one for each "
                f"{units.noun[:-1]}, and the limit is {limits.FOLDS:,}. Test with 10 folds{cure}."
            )
        return [units.split(each) for each in np.arange(len(units))[:, None]]

    def describe(self) -> str:
        return "leave-one-out"

    def test(self, dataset: Dataset, progress: Progress) -> Trial:
        rows, is_slow = dataset.rows, fitter_for(dataset).is_slow
        refits = is_slow or (rows.groups is not None and not rows.are_copies)
        return super().test(dataset, progress) if refits else leave_each_out(dataset, progress)

    def stand_in(self, dataset: Dataset) -> Sequence[Split]:
        """A model that lacks one row leans against its class. Stratified folds do not."""
        units = splits.Units(dataset.rows.cases)
        most = limits.POSTERIORS // (len(dataset.rows.cases) * len(dataset.classes))
        repeats = max(min(math.ceil(_STAND_IN_ROWS / len(units)), _STAND_IN_REPEATS, most), 1)
        folds = min(max(len(units) // len(dataset.classes) // 2, 2), KFold.folds)
        return [split for seed in range(repeats) for split in units.folds(folds, seed, True)]


@dataclass(frozen=True)
class FoldsFrom(Scheme):
    """Each value of `column` is one fold, as it stands. The column is no evidence.

    >>> import nbcore
    >>> len(nbcore.evaluate("penguins.csv", "species", FoldsFrom("year")).model.terms)
    6
    """

    column: Annotated[str, Flag("--folds-from", "COLUMN", "each value of this column is one fold")]

    method, flag, title = "column", "--folds-from", "Folds from a column"
    column_prompt = "Each value of this column is one fold."

    def splits(self, dataset: Dataset) -> Sequence[Split]:
        return splits.by_column(dataset.table.column(self.column), dataset.rows.cases.positions)

    def describe(self) -> str:
        return f"folds from {quoted(self.column)}"

    @property
    def reserved(self) -> Mapping[str, str]:
        return {"folds": self.column}


@dataclass(frozen=True)
class InOrder(Scheme):
    """Trains on the earlier rows by `column`, a date or a number, and tests on the last `share`.

    With `folds`, the rows are cut into one block more than that, and each block but the first is
    tested on a model of all before it. The column is no evidence.

    >>> import nbcore
    >>> nbcore.evaluate("penguins.csv", "species", InOrder("year", 0.3)).rows_tested
    120
    """

    column: Annotated[str, _IN_ORDER]
    share: Annotated[float, replace(_SHARE, always=False)] = 0.2
    _: KW_ONLY
    folds: Annotated[int | None, replace(_FOLDS, always=False)] = None

    method, flag, title = "order", _IN_ORDER.name, "Train on earlier, test on later"
    glossary_key, column_prompt = "holdout", "The date or number that says which rows are earlier."

    def __post_init__(self) -> None:
        _check_share(self.share)
        if self.folds is not None and not 1 <= self.folds <= limits.FOLDS:
            raise Refusal(f"Folds must be from 1 to {limits.FOLDS:,}, not {self.folds:,}.")
        if self.folds and self.share != InOrder.share:
            raise Refusal("A test share and folds contradict each other. Give only one.")

    def splits(self, dataset: Dataset) -> Sequence[Split]:
        column = dataset.table.column(self.column)
        return in_order(column, dataset.rows.cases, self.share, self.folds)

    def describe(self) -> str:
        part = f"{self.folds:,} later blocks" if self.folds else f"the last {100 * self.share:g}%"
        return f"{part} by {quoted(self.column)}"

    @property
    def reserved(self) -> Mapping[str, str]:
        return {"order": self.column}


@dataclass(frozen=True)
class SeparateTest(Scheme):
    """Trains on all the rows, and tests on `data`: a DataFrame, a `Table` or a file's path.

    A file is read as the training table was. `match_labels` takes a test label such as `yes.` or
    `1.0` for the class `yes` or `1`.

    >>> import nbcore, pandas
    >>> frame = pandas.read_csv("penguins.csv")
    >>> nbcore.evaluate(frame[::2], "species", SeparateTest(frame[1::2])).rows_tested
    172
    """

    data: Annotated[Data, _TEST_FILE]
    _: KW_ONLY
    match_labels: Annotated[bool, _MATCH_LABELS] = False

    method, flag, title = "file", _TEST_FILE.name, "On a separate file"
    glossary_key = "holdout"

    def splits(self, dataset: Dataset) -> Sequence[Split]:
        return [EVERYTHING]

    def describe(self) -> str:
        return f"test file {quoted(self.file.name)}" if self.file else "a separate table"

    @property
    def file(self) -> Path | None:
        return Path(self.data) if isinstance(self.data, str | os.PathLike) else None

    def test(self, dataset: Dataset, progress: Progress) -> Trial:
        return score_apart(dataset, self.data, self.match_labels, progress)

    def on(self, tested: Data) -> Self:
        return replace(self, data=tested)

    def to_json(self) -> dict[str, Any]:
        """Only a file can be stored, and not a table in memory."""
        return {"method": self.method, "path": str(self.file), "match_labels": self.match_labels}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        match_labels = validated(bool, stored.get("match_labels"))
        return cls(Path(validated(str, stored.get("path"))), match_labels=match_labels)


SCHEMES: list[type[Scheme]] = [Holdout, KFold, LeaveOneOut, FoldsFrom, InOrder, SeparateTest]
