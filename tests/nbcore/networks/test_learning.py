import numpy as np
import pandas as pd
import pytest

from nbcore.messages import Refusal
from nbcore.networks import layout
from nbcore.networks.learning import learn_tables, with_columns
from nbcore.networks.network import Network
from nbcore.networks.sampled import SampledRows
from nbcore.networks.sampling import sample_rows
from nbcore.reading.frames import from_frame
from tests.nbcore.networks.support import (
    SPRINKLER,
    assert_same,
)


def test_learning_is_counting_with_smoothing():
    frame = pd.DataFrame(
        {"cloudy": [*"yyynn", None], "Rain": ["YES", "YES", "no", "no", None, "no"]}
    )
    learned, notices = learn_tables(SPRINKLER, from_frame(frame), 1)
    assert learned["Cloudy"].states == ("n", "y")
    np.testing.assert_allclose(learned["Cloudy"].table, [3 / 7, 4 / 7])
    np.testing.assert_allclose(learned["Rain"].table, [[1 / 3, 2 / 3], [3 / 5, 2 / 5]])
    told = " ".join(notice.message for notice in notices)
    assert "“Cloudy” now has the states “n” and “y”" in told
    assert "a parent: “Sprinkler” and “WetGrass”" in told
    assert "2 rows with a missing cell" in told


def test_learning_from_its_own_samples_gives_the_network_back():
    table = SampledRows(SPRINKLER, sample_rows(SPRINKLER, 50_000, 0)).as_table()
    learned, notices = learn_tables(SPRINKLER, table, 0)
    assert_same(learned, SPRINKLER, 0.015)
    assert not notices


@pytest.mark.parametrize(
    ("frame", "word"),
    [
        ({"other": ["a"]}, "Rename the nodes"),
        ({"Cloudy": np.arange(60) / 7}, "60 different values"),
    ],
)
def test_data_that_cannot_be_learned_from(frame, word):
    with pytest.raises(Refusal, match=word):
        learn_tables(SPRINKLER, from_frame(pd.DataFrame(frame)), 1)


def test_a_node_that_is_not_learned_keeps_its_table():
    frame = pd.DataFrame({"Cloudy": ["yes", "no"], "WetGrass": ["damp", "dry"]})
    learned, _ = learn_tables(SPRINKLER, from_frame(frame), 1)
    assert learned["WetGrass"] is SPRINKLER["WetGrass"]


def test_a_column_of_long_texts_does_not_keep_the_others_out():
    frame = pd.DataFrame({"note": ["word " * 50, "short"], "legs": ["two", "four"]})
    network, (notice,) = with_columns(Network(), from_frame(frame))
    assert network.names == ("legs",) and "“note”" in notice.message


def test_discrete_columns_become_nodes():
    frame = pd.DataFrame({"rain": ["no"] * 60, "size": np.arange(60) / 7, "legs": [10, 9] * 30})
    network, (notice,) = with_columns(SPRINKLER, from_frame(frame))
    assert network.names == (*SPRINKLER.names, "legs")
    assert network["legs"].states == ("9", "10")
    assert "“size”" in notice.message
    assert not layout.is_crowded(layout.placed(network))
