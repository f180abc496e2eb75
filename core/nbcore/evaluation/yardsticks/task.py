"""What a rival is asked, as plain arrays that can pass to another process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

from nbcore.arrays import Floats, Ints
from nbcore.progress import Progress

Rival = Literal["logistic regression", "random forest"]
RIVALS: tuple[Rival, ...] = get_args(Rival)
TREES = 100
# Of the labels and words, only so many of the commonest are kept.
MOST_MARKS = 20_000


@dataclass(frozen=True, eq=False)
class Cells:
    """The model's columns, with nothing yet learned from them.

    Row `i` has the marks `codes[starts[i]:starts[i + 1]]`, each of some size. A mark is a label,
    a word, or that a cell is missing.
    """

    # Of shape (rows, columns), with NaN for a missing cell.
    numbers: Floats
    starts: Ints
    codes: Ints
    sizes: Floats


@dataclass(frozen=True, eq=False)
class Task:
    """One split, by rows of the cells. `truth` and `weights` are those of the training rows."""

    rival: Rival
    train: Ints
    truth: Ints
    weights: Floats | None
    # Whether a weight is a number of cases.
    has_counts: bool
    class_count: int
    test: Ints


Solver = Callable[[Task, Progress], Floats]
"""Gives each test row's probability of each class."""
