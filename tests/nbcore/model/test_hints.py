import numpy as np
import pandas as pd

import nbcore
from nbcore.messages import Cure
from nbcore.model.hints import rank_columns
from tests.support import sample


def hinted(model, cure):
    return [name for notice in model.notices if notice.cure is cure for name in notice.columns]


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
    strengths = rank_columns(nbcore.evaluate(frame, "species").dataset).strengths
    assert [name[:5] for name in strengths] == ["petal", "petal", "sepal", "sepal", "noise"]
    assert strengths["noise"].information < 0.02
