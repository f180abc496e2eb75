import csv
import math
import zipfile
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import nbcore
from nbcore import ExportOptions, Holdout, KFold, LeaveOneOut, Recipe, Refusal, Where
from nbcore.exporting.listing import identifier
from nbcore.insight.explanation import explain_prediction, explain_tested
from nbcore.insight.judged import Classified, Tested
from nbcore.insight.reasons import LEAST_SHIFT, strongest_reasons
from nbcore.insight.row_filter import RowFilter
from tests.support import MIXED_KINDS, mixed_frame

# P(short | gone) = 4/6 and P(short | kept) = 2/8; P(low | gone) = 3/6 and P(low | kept) = 3/8.
CUSTOMERS = (
    "=plan,use,y\n"
    + "short,low,gone\nshort,low,gone\nshort,high,gone\nlong,high,gone\n"
    + "short,low,kept\nlong,low,kept\n"
    + "long,high,kept\n" * 4
)
NEW = "ID,=plan,use\n007,long,high\n008,short,low\n009,long,low\n010,short,low\n011,,\n"


@pytest.fixture
def customers(write):
    model = nbcore.train(write(CUSTOMERS), Recipe("y", weights=False, groups=False))
    return nbcore.predict(model, write(NEW, "new.csv"))


def lines(rows, path, **options):
    nbcore.export(rows, path, ExportOptions(**options))
    with path.open(newline="", encoding="utf-8-sig") as stream:
        return list(csv.reader(stream))


def test_a_top_list_has_ranks_and_the_reasons_for_its_class(customers, tmp_path):
    short, low = Fraction(4, 6) / Fraction(2, 8), Fraction(3, 6) / Fraction(3, 8)
    both = [f"'=plan = short (×{float(short):.1f})", f"use = low (×{float(low):.1f})"]
    options = {"keep": "id", "predicted_as": "y", "probabilities": False, "reasons": 2}
    assert lines(customers, tmp_path / "out.csv", **options, top=4, rank=True) == [
        ["ID", "y", "rank", "reason 1", "reason 2"],
        ["008", "gone", "1", *both],
        ["010", "gone", "2", *both],
        ["011", "kept", "3", "", ""],
        ["009", "kept", "4", both[1], ""],
    ]
    name, answer, first, second = lines(customers, tmp_path / "out.csv", **options)[3]
    assert (name, answer, first[:-2], second) == ("009", "kept", "'=plan = long (×2.", "")


def test_a_workbook_and_a_frame_hold_the_same_list(customers, tmp_path):
    options = ExportOptions(keep=["use", "ID"], top=3, rank=True, reasons=1, row_numbers=True)
    nbcore.export(customers, tmp_path / "out.xlsx", options)
    with zipfile.ZipFile(tmp_path / "out.xlsx") as parts:
        assert b'formatCode="0.0000"' in parts.read("xl/styles.xml")
    with CalamineWorkbook.from_path(tmp_path / "out.xlsx") as book:
        header, *rows = book.get_sheet_by_index(0).to_python()
    frame = nbcore.export_frame(customers, options)
    assert header == list(frame) and list(frame.index) == [1, 3, 4]
    assert rows[0][:4] == [2, "low", "008", "gone"]
    for row, values in zip(rows, frame.fillna("").to_numpy().tolist(), strict=True):
        assert row == pytest.approx(values)


def test_rows_whose_posteriors_round_to_one_are_still_ranked():
    model = nbcore.train(pd.DataFrame({"x": [-1.1, 0.9, 9.1, 11.1], "y": [0, 0, 1, 1]}), "y")
    new = pd.DataFrame({"x": [200.5, 400.5, 0.5, 300.5, 400.5]}, index=list("abcde"))
    predictions = nbcore.predict(model, new)
    assert list(predictions.posteriors[[0, 1, 3], 0]) == [0, 0, 0]
    frame = nbcore.export_frame(predictions, ExportOptions(positive=1, reasons=1))
    assert "".join(frame.index) == "bedac" and list(frame.predicted) == [1, 1, 1, 1, 0]
    assert frame["reason 1"]["a"] == "x = 200.5 (over ×1,000,000)"


def moves(explanation, own):
    """One row at a time, from its table of Bayes' rule."""
    joints = explanation.table.log_joints
    if max(joints) == -math.inf:
        return []
    rival = max((at for at in range(len(joints)) if at != own), key=joints.__getitem__)
    found = [
        (each.term.name, getattr(part, "word", None), part.logs[own] - part.logs[rival])
        for each in explanation.evidence
        for part in each.word_counts or [each]
        if part.logs[own] != part.logs[rival]
    ]
    return [each for each in found if each[2] > LEAST_SHIFT]


def check_reasons(judged, explain, positive):
    entries = judged.in_file_order[::-1][:14]
    found = strongest_reasons(judged, entries, positive, 3)
    for at, entry in enumerate(entries):
        wanted = moves(explain(entry), judged.chosen[entry] if positive is None else positive)
        turns = np.flatnonzero(found.terms[:, at] >= 0)
        strongest = sorted((shift for *_, shift in wanted), reverse=True)[:3]
        assert list(found.shifts[turns, at]) == pytest.approx(strongest)
        for turn in turns:
            reason = found.owners[found.terms[turn, at]].name, found.words[turn, at]
            assert (*reason, pytest.approx(found.shifts[turn, at])) in wanted
    assert np.any(found.terms >= 0)


@pytest.mark.parametrize(
    ("seed", "choices", "testing", "positive"),
    [
        (0, {}, KFold(3), None),
        (1, {"smoothing": 0}, Holdout(repeats=2), 1),
        (2, {"tuned": True}, Holdout(0.4), 2),
        (3, {}, LeaveOneOut(), 0),
        (4, {"kinds": MIXED_KINDS | {"text": "ignore"}}, LeaveOneOut(), None),
        (5, {"best_columns": True}, KFold(2), None),
    ],
)
def test_reasons_are_those_of_the_model_that_predicted_the_row(seed, choices, testing, positive):
    recipe = Recipe("y", **{"kinds": MIXED_KINDS, **choices})
    frame = mixed_frame(seed)
    result = nbcore.evaluate(pd.concat([frame, frame[-3:]]), recipe, testing)
    check_reasons(Tested(result), lambda entry: explain_tested(result, entry), positive)
    new = nbcore.predict(result.model, mixed_frame(9).drop(columns="far"))
    check_reasons(Classified(new), lambda row: explain_prediction(new, row), positive)


def test_words_and_ruling_out_are_put_into_words():
    frame = pd.DataFrame({"note": ["win win now", "see you now"], "y": ["spam", "ham"]})
    new, options = pd.DataFrame({"note": ["now win, win"]}), ExportOptions(reasons=2)
    for smoothing, effect in ((1, "×9"), (0, "rules out “ham”")):
        model = nbcore.train(frame, Recipe("y", kinds={"note": "text"}, smoothing=smoothing))
        found = nbcore.export_frame(nbcore.predict(model, new), options)
        assert list(found.iloc[0, -2:]) == [f"note has “win” ({effect})", ""]


def test_repeats_name_no_row_twice_and_a_filter_keeps_the_rows_numbers(write, tmp_path):
    frame = mixed_frame(0, classes=2)[["bell", "label", "y"]].assign(id=range(1, 41))
    recipe = Recipe("y", steps=[Where("id > 5")], kinds={"id": "ignore"})
    result = nbcore.evaluate(write(frame.to_csv(index=False)), recipe, Holdout(0.5, repeats=4))
    header, *rows = lines(result, tmp_path / "out.csv", top=20, positive="c1", row_numbers=True)
    wanted = list(dict.fromkeys(result.rows[result.gains(1).order] + 1))[:20]
    assert header[:2] == ["row", "repeat"]
    assert [int(row[0]) for row in rows] == [int(row[5]) for row in rows] == wanted
    everything = lines(result, tmp_path / "out.csv", keep=["id"])[1:]
    assert [int(row[0]) for row in everything] == sorted(result.rows + 1)


def test_a_top_list_of_weighted_rows_goes_by_their_weights():
    frame = pd.DataFrame({"x": list("aabbcc"), "y": [0, 1] * 3, "n": [10, 90, 50, 50, 80, 20]})
    result = nbcore.evaluate(frame, Recipe("y", weights="n"), Holdout(0.5))
    found = nbcore.export_frame(result, ExportOptions(top=70, positive=1, row_numbers=True))
    assert found["counts as"][:-1].sum() < 70 <= found["counts as"].sum() < 150


def test_a_clash_of_names_is_refused_or_told(customers, write, tmp_path):
    with pytest.raises(Refusal, match="Two columns would be named “use”"):
        nbcore.export(customers, tmp_path / "out.csv", ExportOptions(predicted_as=" use"))
    options = ExportOptions(predicted_as="rank", rank=True, probabilities=False, row_numbers=True)
    new = nbcore.predict(customers.model, write("row,use\n5,low\n", "new.csv"))
    (notice,) = nbcore.export(new, tmp_path / "out.csv", options)
    assert (tmp_path / "out.csv").read_text() == "row (2),row,use,rank,rank (2)\n1,5,low,kept,1\n"
    assert "“row (2)” and “rank (2)”" in notice.message


@pytest.mark.parametrize(
    "options",
    [
        {"top": 0},
        {"top": 2.5},
        {"reasons": -1},
        {"predicted_as": " "},
        {"keep": ["x"]},
        {"positive": "x"},
    ],
)
def test_bad_options_write_nothing(customers, tmp_path, options):
    with pytest.raises(Refusal):
        nbcore.export(customers, tmp_path / "out.csv", ExportOptions(**options))
    assert not (tmp_path / "out.csv").exists()


def test_only_what_is_kept_decides_on_a_byte_order_mark(customers, write, tmp_path):
    new = nbcore.predict(
        customers.model, write("n,name,use\n1,Zoë\x1f,high\n2,Al,low\n", "new.csv")
    )
    path = tmp_path / "out.csv"
    assert lines(new, path, keep=["name"], rank=True)[2][0] == "Zoë\x1f"
    assert path.read_bytes().startswith(b"\xef\xbb\xbfname")
    lines(new, path, keep=["n"], probabilities=False)
    assert path.read_bytes() == b"n,predicted\r\n1,kept\r\n2,kept\r\n"
    assert identifier(Classified(new)) == "n" and identifier(Classified(customers)) == "ID"


def test_filters_agree_with_pandas():
    result = nbcore.evaluate(mixed_frame(1, 90), Recipe("y", kinds=MIXED_KINDS), KFold(3))
    frame, judged = nbcore.export_frame(result), Tested(result)
    sure = frame.filter(like="P(").max(axis=1)
    for wanted, passes in (
        (RowFilter(False, true=1), (frame.y == "c1") & (frame.predicted != "c1")),
        (RowFilter(True, low=0.9), (frame.y == frame.predicted) & (sure >= 0.9)),
        (
            RowFilter(None, None, 0, 1, 0.05, 0.4),
            (frame.predicted == "c0") & frame["P(c1)"].between(0.05, 0.4),
        ),
    ):
        rows = result.rows[wanted.pick(judged, judged.in_file_order)]
        assert list(rows) == list(frame.index[passes]) != []


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("0.5179999923706055", "0.518"),
        ("-12.767441860465116", "-12.767442"),
        ("0.00012345678901234", "0.000123457"),
        ("51.50735089", "51.50735089"),
        ("0.50", "0.50"),
    ],
)
def test_a_reason_rounds_only_the_long_tail_of_a_quotient(write, cell, said):
    ratios = float(cell) + np.array([-0.1, 0, 0.1, 5, 6, 7])
    frame = pd.DataFrame({"ratio": ratios, "y": list("aaabbb")})
    model = nbcore.train(frame, nbcore.Recipe("y", kinds={"ratio": "gaussian"}))
    found = nbcore.predict(model, write(f"ratio,note\n{cell},x\n"))
    listed = nbcore.export_frame(found, ExportOptions(reasons=1))
    assert listed["reason 1"][0].startswith(f"ratio = {said} (")
    assert listed["ratio"][0] == float(cell)
    assert explain_prediction(found, 0).evidence[0].label == f"ratio = {said}"
