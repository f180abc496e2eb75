import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import Recipe
from nbcore.model.overview import Overview
from tests.nbcore.tables.support import suggestion, table_of
from tests.support import said

ZIPS = [10115, 39104, 60311, 94032]
LONG = [90071992547409921 + at for at in range(4)]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("zip_code", ZIPS),
        ("PLZ", [1067, 10115, 80331]),
        ("regionCode", [1, 2, 3]),
        ("diagnosis code", [250.01, 401.9, 428]),
        ("store", [101, 102, 103]),
        ("Product No", [1001, 1002, 1003]),
        ("x", ZIPS),
        ("zip code of residence", [10115, 1067, 80335]),
        ("ZIP (5-digit)", [10115, 1067, 80335]),
        ("productcode", [10, 20, 30]),
        ("cost_center", [4700, 4800, 5100]),
        ("area", ["00210", "08900", "00530"]),
        ("x", ["00210", "08900", "10115"]),
        ("x", ["030", "0221", "089"]),
        ("x", ["01", "02", "03"]),
        ("x", LONG),
    ],
)
def test_codes_are_labels_but_still_numbers(name, cells):
    table = table_of(**{name: cells * 5, "y": "ab"})
    assert table.column(name).type == "number"
    model = nbcore.train(table, "y")
    assert (model.terms[0].family.kind, len(model.terms[0].levels[1])) == (
        "categorical",
        len(cells),
    )
    assert f"look like codes count as labels, and not as amounts: “{name}”" in said(model)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", [2017, 2018, 2019, 2021]),
        ("x", [1, 2, 3, 4, 5]),
        ("x", [4999, 1299, 2499, 7999]),
        ("x", [35000, 42000, 51500]),
        ("x", list(range(1001, 1031))),
        ("month", ["01", "02", "11"]),
        ("age", ["07", "12", "45"]),
        ("x", ["007", *map(str, range(10, 30))]),
        ("population", ZIPS),
        ("depth (m)", [4711, 2836, 9152]),
        ("engine", [1198, 1398, 2494]),
        ("zip_density", [2225, 1211, 2991]),
        ("sales per store", [120, 450, 870]),
        ("x", [f"{at:02}" for at in range(1, 45)]),
        ("poor_zip", [0.1234, 0.0571, 0.3307]),
        ("homes per zip", [120, 4500, 87]),
        ("lines of code", [120, 4500, 87]),
        ("x", [5972 * 10**21, 6417 * 10**20, 4867 * 10**21]),
        ("x", ["$10115", "$39104", "$60311"]),
    ],
)
def test_measurements_stay_so(name, cells):
    assert suggestion(name, cells * 5).kind == "gaussian"


def test_codes_that_never_repeat_are_left_out():
    assert suggestion("zip", list(range(10115, 90000, 1371))).reason == "looks like an identifier"
    assert suggestion("x", list(range(10115, 90000, 1371))).kind == "gaussian"


def test_padded_measurements_that_hardly_repeat_are_kept():
    assert suggestion("x", [f"{at:04}" for at in range(500, 2300, 37)]).kind == "gaussian"


def test_a_new_name_changes_no_reading():
    flags = {"hue_red": [1, 0, 0], "hue_blue": [0, 1, 0], "hue_tan": [0, 0, 1]}
    table = table_of(zip=[10, 20, 35, 40] * 6, **flags, y="ab")
    model = nbcore.train(table.renamed({"zip": "size", "hue_red": "Red"}), "y")
    assert {name: term.levels[1][0] for name, term in model.columns.items()} == {
        "size": "10",
        "hue": "blue",
    }


def test_a_word_among_codes_is_one_more_label():
    model = nbcore.train(table_of(zip=[*ZIPS * 9, "SW1A"], y="ab"), "y")
    assert "SW1A" in model.terms[0].levels[1] and "missing" not in said(model)


@pytest.mark.parametrize("rows", [8, 40_000])
@pytest.mark.parametrize("as_frame", [False, True])
def test_long_codes_stay_apart(rows, as_frame, write, tmp_path):
    frame = pd.DataFrame({"account": np.resize(LONG, rows), "y": np.resize([*"abba"], rows)})
    data = frame if as_frame else write(frame.to_csv(index=False))
    nbcore.save_model(nbcore.train(data, "y"), tmp_path / "model.json")
    model = nbcore.load_model(tmp_path / "model.json")
    assert nbcore.predict(model, data).predicted[:4] == [*"abba"]
    stranger = nbcore.predict(model, table_of(account=[LONG[0] - 1]))
    assert "never saw" in said(stranger)


def test_zeros_that_first_show_deep_in_a_large_file(write):
    codes = np.append(np.resize(["12500", "20000", "35000"], 40_000), ["00500"] * 9)
    frame = pd.DataFrame({"x": codes, "y": np.resize([*"ab"], len(codes))})
    table = nbcore.read_table(write(frame.to_csv(index=False)))
    assert Overview.of(table).suggestions["x"].kind == "categorical"


def test_a_code_that_lost_its_zeros_is_still_known():
    model = nbcore.train(table_of(x=["00210", "08900", "00530"] * 4, y="abc"), "y")
    assert model.terms[0].levels[1] == ["00210", "00530", "08900"]
    assert nbcore.predict(model, table_of(x=[8900, "00530", 210.0])).predicted == [*"bca"]


def test_codes_that_differ_only_by_zeros_stay_apart():
    table = table_of(x=["030", "30", "003"] * 4, y="abc")
    assert nbcore.predict(nbcore.train(table, "y"), table).predicted[:3] == [*"abc"]


def test_a_kind_overrules_it():
    model = nbcore.train(table_of(zip=ZIPS * 5, y="ab"), Recipe("y", kinds={"zip": "gaussian"}))
    assert model.terms[0].family.kind == "gaussian" and "codes" not in said(model)
