"""How often a verdict, an interval or a comparison is wrong, on seeded tables of pure noise."""

import itertools
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache

import numpy as np
import pandas as pd

import nbcore
from nbcore import FoldsFrom, Holdout, InOrder, KFold, LeaveOneOut, Recipe, SeparateTest
from nbcore.evaluation.comparison import Outcome, compare
from nbcore.reading.reader import as_table

TABLES, COPIES = 200, 5
# One split of a small table tests a handful of rows, so its mean AUC needs more tables to settle.
MORE_TABLES = {"holdout": 1000, "in order": 1000, "test file": 1000}
SIZES, WIDTHS = (30, 100, 1000), (1, 2, 5, 12)
# Each takes the seed, and a second table of the same sort.
SCHEMES = {
    "holdout": lambda seed, _: Holdout(seed=seed),
    "10 holdouts": lambda seed, _: Holdout(seed=seed, repeats=10),
    "10 folds": lambda seed, _: KFold(seed=seed),
    "10 folds, not stratified": lambda seed, _: KFold(seed=seed, stratified=False),
    "leave-one-out": lambda *_: LeaveOneOut(),
    "folds from a column": lambda *_: FoldsFrom("fold"),
    "in order": lambda *_: InOrder("day"),
    "in order, 4 steps": lambda *_: InOrder("day", folds=4),
    "test file": lambda _, other: SeparateTest(other),
}
# The least and the most that each share of the tables may be.
GOALS = {
    "called better": (0, 0.05),
    "ranking called better or worse": (0, 0.07),
    "a real gap between equal models": (0, 0.07),
    "truth inside the interval": (0.92, 1),
    "mean AUC": (0.47, 0.53),
}


def noise(random, rows, width, copies):
    """Classes by a fair coin, and two sets of columns, `a…` and `b…`, that know nothing of them.

    With `copies`, fewer rows are each pasted so many times; on 30 rows, twice.
    """
    times = 1 if not copies else min(COPIES, rows // 15)
    size, columns = rows // times, {}
    for side, at in itertools.product("ab", range(width)):
        # Copies of a few labels could not be told from rows that are alike by nature.
        is_label = at % 3 == 2 or (width == 1 and not copies)
        columns[f"{side}{at}"] = (
            random.choice([*"uvw"], size) if is_label else random.normal(size=size)
        )
    frame = pd.DataFrame(columns).assign(day=np.arange(size), fold=np.arange(size) % 5)
    frame["y"] = np.append([0, 1], random.integers(2, size=size - 2))[random.permutation(size)]
    return frame.iloc[random.permutation(np.arange(size * times) % size)]


@lru_cache(32)  # In a short run, the schemes share their tables.
def two_tables(rows, width, copies, seed):
    random = np.random.default_rng([seed, rows, copies])
    return [as_table(noise(random, rows, width, copies)) for _ in range(2)]


def trial(scheme, rows, copies, seed, widths=WIDTHS):
    """The figures of `GOALS` on one table. Its width goes by the seed."""
    table, other = two_tables(rows, widths[seed % len(widths)] + copies, copies, seed)
    testing = SCHEMES[scheme](seed, other)
    results = []
    for side in "ab":
        unused = {name: "ignore" for name in table.names if name[0] not in (side, "y")}
        results.append(nbcore.evaluate(table, Recipe("y", kinds=unused), testing))
    first, (low, high) = results[0], results[0].interval
    found = compare(*map(Outcome.of, results))
    return (
        first.verdict.accuracy == "better",
        first.verdict.ranking != "unclear",
        any(gap and gap.is_real for gap in (found.accuracy, found.ranking, found.log_loss)),
        low <= 0.5 <= high,
        first.mean_auc,
    )


def shares(scheme, rows, copies, tables=None, widths=WIDTHS):
    tables = tables or MORE_TABLES.get(scheme, TABLES)
    trials = [trial(scheme, rows, copies, seed, widths) for seed in range(tables)]
    return dict(zip(GOALS, np.nanmean(np.array(trials, float), axis=0), strict=True))


def power(tables=TABLES):
    """How often ten folds call a model better whose true accuracy is 70%, on 300 balanced rows."""
    found, truth = 0, np.arange(300) % 2
    for seed in range(tables):
        # Bells that lie 2 × 0.5244 apart overlap by 30%. Two more columns are noise.
        values = np.random.default_rng(seed).normal(size=(300, 3)) + np.outer(truth, [1.0488, 0, 0])
        result = nbcore.evaluate(pd.DataFrame(values).assign(y=truth), "y", KFold(seed=seed))
        found += result.verdict.accuracy == "better"
    return found / tables


def run():
    """Gives the worst of all settings for each goal, and prints every setting's figures."""
    settings = list(itertools.product(SCHEMES, SIZES, (False, True)))
    with ProcessPoolExecutor() as pool:
        found = []
        for setting, each in zip(
            settings, pool.map(shares, *zip(*settings, strict=True)), strict=True
        ):
            print(*setting, *(f"{x:.3f}" for x in each.values()), sep="\t", file=sys.stderr)
            found.append(each)
    for name, (least, most) in GOALS.items():
        low, high = (pick(each[name] for each in found) for pick in (min, max))
        goal = f"≤ {most}" if not least else f"≥ {least}" if most == 1 else f"{least} to {most}"
        what = f"On noise, {len(settings)} settings: {name}"
        yield what, f"{low:.3f} to {high:.3f}", goal, least <= low and high <= most
    share = power()
    yield (
        "A true 70% on 300 rows is called better by ten folds",
        f"{share:.3f}",
        "≥ 0.9",
        share >= 0.9,
    )
