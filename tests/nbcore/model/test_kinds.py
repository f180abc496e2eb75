import numpy as np
import pandas as pd
import pytest

from nbcore.model.kinds import suggest_kinds
from nbcore.reading.reader import as_table

RANDOM = np.random.default_rng(0)

SIZE = 60


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("flag", RANDOM.choice([3, 7], SIZE), "bernoulli"),
        ("flag", RANDOM.choice(["y", "n"], SIZE), "bernoulli"),
        ("visits", RANDOM.poisson(3, SIZE), "gaussian"),
        ("salary", RANDOM.choice(900_000, SIZE, replace=False), "gaussian"),
        ("valid", RANDOM.choice(900, SIZE, replace=False), "gaussian"),
        ("month", RANDOM.choice(["May", "June", "July"], SIZE), "categorical"),
        (
            "job",
            RANDOM.choice(["head of sales team", "works from home a lot", "none"], SIZE),
            "categorical",
        ),
        ("note", [f"this is remark number {n}" for n in range(SIZE)], "text"),
        ("n", np.arange(SIZE) + 1001, "ignore"),
        ("n", RANDOM.permutation(SIZE), "ignore"),
        ("patientID", RANDOM.choice(900, SIZE, replace=False), "ignore"),
        ("Patient number", 10_000 + RANDOM.choice(9000, SIZE, replace=False), "ignore"),
        ("id", np.arange(SIZE) // 2, "ignore"),
        ("code", [f"AB-{n}-X" for n in range(SIZE)], "ignore"),
        ("who", [f"Smith{n}, Mr. John Henry" for n in range(SIZE)], "ignore"),
        ("when", pd.date_range("2024-01-01", periods=2).repeat(SIZE // 2), "ignore"),
        ("flat", np.ones(SIZE), "ignore"),
    ],
)
def test_default_kinds(name, cells, kind):
    suggestion = suggest_kinds(as_table(pd.DataFrame({"first": 0.5, name: cells})))[name]
    assert suggestion.kind == kind
    assert bool(suggestion.reason) == (kind == "ignore")
