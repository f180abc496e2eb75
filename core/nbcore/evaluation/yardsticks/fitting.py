"""Logistic regression and a random forest on one split. Import it late: scikit-learn is slow to."""

import warnings
from typing import Any

import numpy as np
from scipy import sparse, special
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from threadpoolctl import ThreadpoolController

from nbcore.arrays import Floats
from nbcore.evaluation.yardsticks.task import MOST_MARKS, TREES, Cells, Task
from nbcore.parallel import THREADS
from nbcore.progress import Progress

# Labels and words × classes.
_MOST_COEFFICIENTS = 1_000_000
# A table up to this size is dense if one cell in fifty is filled; a larger one, if one in three.
_SMALL_CELLS = 10_000_000
# In standard deviations. A wilder test cell would overflow a tree's 32 bits.
_FARTHEST = 1e6
_MOST_STEPS = 1_000
# For one tree: the rows that it draws, and its leaves × classes.
_TREE_ROWS, _TREE_CELLS = 200_000, 4_000_000
_POOLS = ThreadpoolController()


def solve(cells: Cells, task: Task, progress: Progress) -> Floats:
    seen, truth = np.unique(task.truth, return_inverse=True)
    chances = np.zeros((len(task.test), task.class_count))
    train, test = _features(cells, task)
    if len(seen) == 1 or not train.shape[1]:
        chances[:, seen] = _shares(truth, task.weights)
    elif task.rival == "random forest":
        chances[:, seen] = _forest(train, truth, test, task, progress)
    else:
        chances[:, seen] = _logistic(train, truth, test, task.weights)
    return chances


def _shares(truth: Any, weights: Floats | None) -> Any:
    counts = np.bincount(truth, weights)
    return counts / counts.sum()


def _features(cells: Cells, task: Task) -> list[Any]:
    """Of the training and the test rows. All that is learned here, the training rows teach."""
    weights = np.ones(len(task.train)) if task.weights is None else task.weights
    shape = len(cells.numbers), int(cells.codes.max(initial=0)) + 1
    marks = sparse.csr_array((cells.sizes, cells.codes, cells.starts), shape=shape)
    known = marks[task.train]
    uses = np.bincount(known.indices, np.repeat(weights, np.diff(known.indptr)), shape[1])
    most = min(MOST_MARKS, _MOST_COEFFICIENTS // task.class_count, int(np.count_nonzero(uses)))
    kept = np.sort(np.argsort(-uses, kind="stable")[:most])
    sides = [each[:, kept] for each in (known, marks[task.test])]
    numbers = _standardized(cells.numbers[task.train], cells.numbers[task.test], weights)
    size, filled = numbers[0].size + len(task.train) * most, numbers[0].size + sides[0].nnz
    pairs = zip(numbers, sides, strict=True)
    if size <= filled * (50 if size <= _SMALL_CELLS else 3):
        return [np.hstack([own, side.toarray()]) for own, side in pairs]
    return [sparse.hstack([sparse.csr_array(own), side], "csr") for own, side in pairs]


def _standardized(train: Floats, test: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """In place. A missing cell takes the mean, and a column that does not vary is all 0."""
    for own, other in zip(train.T, test.T, strict=True):
        is_filled = ~np.isnan(own)
        values, times = own[is_filled], weights[is_filled]
        mean, spread = 0.0, 0.0
        if len(values) and values.min() < values.max():
            mean = float(np.average(values, weights=times))
            spread = float(np.sqrt(np.average((values - mean) ** 2, weights=times)))
        for column in (own, other):
            with np.errstate(over="ignore"):
                scaled = np.clip((column - mean) / (spread or np.inf), -_FARTHEST, _FARTHEST)
            column[:] = np.where(np.isnan(scaled), 0, scaled)
    return train, test


def _logistic(train: Any, truth: Any, test: Any, weights: Floats | None) -> Any:
    # Its steps are small, and numpy's and scipy's threads would spend them waiting for each other.
    with warnings.catch_warnings(), _POOLS.limit(limits=1):
        # Its last step is then close enough for a yardstick.
        warnings.simplefilter("ignore", ConvergenceWarning)
        _allow_many_classes()
        model = LogisticRegression(max_iter=_MOST_STEPS).fit(train, truth, weights)
    scores = model.decision_function(test)
    # Of two classes, predict_proba takes one from 1, which rounds a small chance to 0.
    scores = np.column_stack([np.zeros(len(scores)), scores]) if scores.ndim == 1 else scores
    return special.softmax(scores, axis=1)


def _forest(train: Any, truth: Any, test: Any, task: Task, progress: Progress) -> Any:
    """The trees are grown a few at a time, and dropped once they have voted."""
    shares, weights = _shares(truth, task.weights), task.weights
    if task.has_counts and weights is not None:
        # A tree must draw among the cases, and not among the rows that count them.
        times = np.ceil(weights * min(_TREE_ROWS / weights.sum(), 1)).astype(np.intp)
        cases = np.repeat(np.arange(len(truth)), times)
        each = (weights / times)[cases]
        train, truth, weights = train[cases], truth[cases], None if np.all(each == 1) else each
    train, test = train.astype(np.float32), test.astype(np.float32)
    train = train.tocsc() if sparse.issparse(train) else train
    drawn = min(len(truth), _TREE_ROWS)
    cells = drawn * len(shares)
    batch = 50 if cells < _TREE_CELLS / 100 else 4
    forest = RandomForestClassifier(
        batch,
        max_leaf_nodes=_TREE_CELLS // len(shares) if cells > _TREE_CELLS else None,
        max_samples=drawn if drawn < len(truth) else None,
        # It goes on from batch to batch, so the trees are those of one forest with seed 0.
        random_state=np.random.RandomState(0),
    )
    # One more vote goes by the classes' shares, or a log-loss could be infinite.
    votes = np.tile(shares, (test.shape[0], 1))
    for grown in range(0, TREES, batch):
        progress(grown / TREES)
        with warnings.catch_warnings():
            _allow_many_classes()
            forest.set_params(n_jobs=THREADS if drawn > 1_000 else 1).fit(train, truth, weights)
        # Threads would add up the votes in any order, and so round them differently each time.
        votes += batch * forest.set_params(n_jobs=1).predict_proba(test)
    return votes / (TREES + 1)


def _allow_many_classes() -> None:
    warnings.filterwarnings("ignore", "The number of unique classes", UserWarning)
