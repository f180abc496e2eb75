"""Default kinds, the suggested target, and the hints about suspect columns."""

import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore.messages import Cure
from nbcore.model.kinds import suggest_kinds
from nbcore.model.target import suggest_target
from nbcore.tables.reader import as_table
from nbresources import SAMPLES
from tests.support import sample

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


def test_each_sample_suggests_its_target_and_beats_guessing():
    targets = []
    for each in SAMPLES:
        table = nbcore.read_table(each.path)
        targets.append(suggest_target(table, suggest_kinds(table)))
        result = nbcore.evaluate(table, targets[-1], nbcore.KFold(5))
        assert result.interval[0] > result.baseline
    assert targets == ["species", "species", "class", "picnic", "outcome", "Column 9", "label"]


def test_the_clinic_sample_is_768_by_9_with_no_header():
    table = nbcore.read_table(sample("clinic"))
    assert (len(table), len(table.columns), table.reading.has_header) == (768, 9, False)


def hinted(model, cure):
    return [notice.column for notice in model.notices if notice.cure is cure]


def test_zeros_that_stand_apart_are_pointed_out_but_true_zeros_are_not():
    random = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "pressure": random.normal(75, 10, 400).round() * (random.random(400) > 0.05),
            "children": random.poisson(3, 400),
            "rain": random.exponential(5, 400).round(1) * (random.random(400) > 0.4),
            "y": random.choice(["a", "b"], 400),
        }
    )
    assert hinted(nbcore.train(frame, "y"), Cure.ZEROS_MISSING) == ["pressure"]


def test_a_column_that_gives_the_target_away():
    frame = pd.read_csv(sample("iris"))
    frame["code"] = frame.species.factorize()[0]
    frame["name"] = frame.species.str[:3]
    assert sorted(hinted(nbcore.train(frame, "species"), Cure.IGNORE_COLUMN)) == ["code", "name"]


def test_columns_are_ranked_by_what_they_tell():
    frame = pd.read_csv(sample("iris")).assign(noise=np.random.default_rng(0).normal(size=150))
    strengths = nbcore.evaluate(frame, "species").strengths
    assert [name[:5] for name in strengths] == ["petal", "petal", "sepal", "sepal", "noise"]
    assert strengths["noise"].information < 0.02
