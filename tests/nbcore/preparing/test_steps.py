"""Each step against pandas, on seeded tables with missing cells."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from nbcore import Correct, Derive, DropCopies, Refusal, Where, read_table
from nbcore.preparing.applying import apply_steps
from nbcore.preparing.correcting import correction_at
from nbcore.preparing.level_counts import Levels
from nbcore.preparing.pointed import KNOWN, Call, Condition, Cutoff
from nbcore.preparing.prepared import Marks, check_steps
from nbcore.preparing.rows import pointing_at
from nbcore.progress import unwatched
from nbcore.reading.reader import as_table
from nbcore.storage.export import write_table
from tests.nbcore.preparing.support import pasted, people, plain, prepared
from tests.support import said, values

SEEDS = range(4)


def worded(truths):
    return truths.map({True: "yes", False: "no"})


def by_pandas(frame):
    age, kin, fare = frame["age"], frame["kin"], frame["fare paid"]
    start, end = (pd.to_datetime(frame[name]) for name in ("start", "end"))
    old, alone = age.astype("Float64") >= 40, kin.astype("Float64") == 0
    southern = frame["port"].astype("string") == "S"
    bands = ["under 18", "18 to under 65", "65 or more"]
    title = frame["name"].str.extract(r", (.*?)\.")[0]
    return {
        "kin + Age * 2 - 1": kin + age * 2 - 1,
        "-kin^2 / 4": -(kin**2) / 4,
        "age / kin": (age / kin).replace(np.inf, np.nan),
        "kin^0": kin * 0 + 1,
        "log([fare paid])": np.log(fare.where(fare > 0)),
        "sqrt(abs([fare paid])) + exp(kin)": fare.abs() ** 0.5 + np.exp(kin),
        "max(age, 30) + floor([fare paid])": age.clip(lower=30) + np.floor(fare),
        "age >= 40 and kin = 0": worded(old & alone),
        'age >= 40 or not port = "s"': worded(old | ~southern),
        "missing(age)": worded(age.isna()),
        'if(kin = 0, "alone", port)': frame["port"].mask(kin == 0, "alone").where(kin.notna()),
        'if(age > 60, "", age)': age.mask(age > 60),
        "(age >= 40) + (kin = 0)": old.astype("Float64") + alone.astype("Float64"),
        "bands(age, 18, 65)": pd.cut(age, [-np.inf, 18, 65, np.inf], right=False, labels=bands),
        'relabel(port, "C", "CQ", "q", "CQ")': frame["port"].replace({"C": "CQ", "Q": "CQ"}),
        'relabel(kin, 0, "none")': kin.map({0: "none", 1: "1", 2: "2", 3: "3"}),
        'pool(port, "other", "S")': frame["port"].replace({"C": "other", "Q": "other"}),
        "blank(kin, 0, 3)": kin.replace({0: np.nan, 3: np.nan}),
        'blank(port, "Q")': frame["port"].replace({"Q": np.nan}),
        'fill(port, "none")': frame["port"].fillna("none"),
        "fill(age, 30)": age.fillna(30),
        'between(name, ", ", ".")': title,
        'before(name, ",")': frame["name"].str.split(",").str[0],
        'after(name, "Mr.")': frame["name"].str.extract(r"Mr\. (.*)")[0],
        'contains(name, "mrs")': worded(title.astype("string") == "Mrs"),
        "length(name)": frame["name"].str.len(),
        "left(name, 7)": frame["name"].str[:7],
        'number(between(name, "y", ","))': frame["name"].str.extract(r"(\d+)")[0].astype(float),
        "year(start) * 100 + month(start)": start.dt.year * 100 + start.dt.month,
        "day(start) * 100 + hour(start)": start.dt.day * 100 + start.dt.hour,
        "weekday(start)": start.dt.day_name(),
        "weekday(start) + 0": start.dt.day_of_week + 1,
        "end - start": (end - start) / pd.Timedelta(days=1),
        'start < "1990-06-01"': worded(start < "1990-06-01").where(start.notna()),
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_columns(seed):
    expected = by_pandas(frame := people(seed))
    found = values(prepared(frame, *(Derive(f"={each}", each) for each in expected)))
    for formula, series in expected.items():
        wanted = [pytest.approx(x, rel=1e-12) if isinstance(x, float) else x for x in plain(series)]
        assert found[f"={formula}"] == wanted, formula


@pytest.mark.parametrize("seed", SEEDS)
def test_rows(seed):
    frame = people(seed).sample(90, replace=True, random_state=seed, ignore_index=True)
    frame.insert(0, "id", range(90))
    steps = (
        DropCopies(ignoring=["ID"]),
        Where('missing(age) or age < 60 and port != "Q"'),
        Derive("twice", "kin * 2"),
        Where("twice > 0"),
    )
    kept = frame.drop_duplicates(frame.columns[1:])
    kept = kept[kept.age.isna() | ((kept.age < 60) & kept.port.isin(["C", "S"]))]
    kept = kept.assign(twice=kept.kin * 2).query("twice > 0")
    table = prepared(frame, *steps)
    assert values(table) == {name: plain(kept[name]) for name in kept}
    assert [table.row_number(row) for row in range(len(table))] == list(kept.index + 1)
    assert list(table.index) == list(kept.index)
    few = frame[["kin", "port"]]
    assert list(prepared(few, DropCopies()).index) == list(few.drop_duplicates().index)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_correction_follows_its_row(seed):
    frame = people(seed, 12)
    for row, (name, value) in enumerate([("age", 7.5), ("port", "X"), ("name", ""), ("y", "no")]):
        step = Correct(name, value, pointing_at(as_table(frame), row, name))
        mended = frame.copy()
        mended.loc[row, name] = value or None
        order = np.random.default_rng(seed).permutation(len(frame))
        found = values(prepared(frame.iloc[order], step))
        assert found == {each: plain(mended.iloc[order][each]) for each in frame}
        with pytest.raises(Refusal, match="the table has none"):
            prepared(frame.drop(row), step)


def test_a_correction_reads_cells_as_the_file_does():
    text = "size;kind\n1,5;a\n1,5;a\n2,5O;b\n3,5;b\n4,5;a\n"
    step = Correct("size", "9,25", pointing_at(prepared(text, Where("yes")), 1, "size"))
    assert step.formula.startswith("row() = 2 and")  # Nothing else tells it from its copy.
    table = prepared(text, step, Correct("size", "2,50", "row() = 3"))
    assert values(table)["size"] == [1.5, 9.25, 2.5, 3.5, 4.5]
    assert "not a number" not in said(table)
    with pytest.raises(Refusal, match="takes a number, not “big”"):
        prepared(text, Correct("size", "big", "row() = 1"))
    with pytest.raises(Refusal, match="has 3 such rows"):
        prepared(text, Correct("size", "1", 'kind = "a"'))


def test_a_correction_goes_where_formulas_see_it_and_no_copy_returns():
    text = "age,kind\n400,b\n400,b\n20,a\n0,a\n"
    bands, blank = Derive("band", "bands(age, 65)"), Derive("age", "blank(age, 0)")
    steps = [DropCopies(), bands, blank]
    _, place, step, is_new = correction_at(prepared(text, *steps), 0, "age", Marks(), unwatched)
    steps.insert(place, replace(step, value="40"))
    table = prepared(text, *steps)
    assert (is_new, values(table)["age"], values(table)["band"][0]) == (
        True,
        [40, 20, None],
        "under 65",
    )
    assert correction_at(table, 0, "age", Marks(), unwatched)[1:] == (place, steps[place], False)


def test_cuts_are_typed_with_either_decimal_mark():
    points, commas = (Levels.of(pasted(x).columns[0]) for x in ("a;b\n1.5;1\n", "a;b\n1,5;1\n"))
    assert points.numbers("1.5, 18 65,") == points.numbers("1,5; 18; 65") == (1.5, 18, 65)
    assert commas.numbers(", ".join(map(commas.typed, (1.5, 18.0)))) == (1.5, 18)
    for text in ("2,5", "1,500", "10,20,30"):
        with pytest.raises(Refusal, match="could be one number or several"):
            points.numbers(text)


def test_a_name_must_be_new_or_the_very_same():
    with pytest.raises(Refusal, match="The table has “age” already"):
        prepared(people(0), Derive("AGE", "1"))


def test_steps_that_are_off_or_at_fault_are_passed_over():
    steps = (
        Derive("a", "kin + 1", is_on=False),
        Where("a > 2"),
        Derive("b", "nope"),
        Where("kin > 0"),
    )
    table = apply_steps(as_table(people(0)), steps)
    assert [each.waits_for for each in table.outcomes] == ["", "a", "", ""]
    assert len(table) == (people(0).kin > 0).sum()
    with pytest.raises(Refusal, match="In the formula of “b”: “nope” .* is no column"):
        check_steps(table)


def test_the_choices_of_a_pointed_step_read_back():
    for shape in (
        Call("between", "a b", (", ", '"')),
        Call("bands", "x", (-1.5, 18.0)),
        Cutoff("a]", 7.0, "good", "not good"),
        Condition("x", "=", ("a", 1.0), keeps_missing=True),
        Condition("x", "=", (), keeps_missing=True),
        Condition("x", "!=", ("{a}", "b")),
        Condition("x", "<=", (-3.0,)),
        Condition("x", "contains", ("a",), keeps_missing=True),
        Condition("x", KNOWN),
    ):
        assert type(shape).of(shape.formula) == shape
    for formula in ("x + 1", "x < 1 and x < 2", "x = 1 and x = 2", "log(x + 1)", "if(x > 1, 1, 0)"):
        assert [kind.of(formula) for kind in (Call, Cutoff, Condition)] == [None] * 3


def test_levels_are_counted():
    frame = people(1, 1500).assign(fine=lambda x: np.arange(1500) // 1.2 / 7)
    table = as_table(frame)
    for name in ("port", "kin"):
        levels, counts = Levels.of(table.column(name)), frame[name].value_counts()
        assert dict(zip(map(levels.literal, levels.texts), levels.counts, strict=True)) == dict(
            counts
        )
        assert levels.missing == frame[name].isna().sum()
    fine = Levels.of(table.column("fine"))
    assert (len(fine.texts), fine.different, fine.missing) == (1000, frame.fine.nunique(), 0)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_the_export_reads_back(tmp_path, ending):
    text = "code;size;kind\n007;1,5;a\n008;2,25;b\n009;;a\n010;4;c\n"
    steps = (
        Where('kind != "b"'),
        Derive("half", "size / 8"),
        Derive("kind", 'pool(kind, "=é", "a")'),
    )
    write_table(prepared(text, *steps), path := tmp_path / f"out.{ending}", [])
    table = read_table(path)
    assert values(table)["half"] == [0.1875, None, 0.5]
    assert values(table)["kind"] == ["a", "a", "=é"]
    assert table.column("code").labels().texts == ["007", "009", "010"]
    if ending == "csv":
        assert path.read_text("utf-8-sig").splitlines()[1::2] == [
            "007;1,5;a;0,1875",
            "010;4;'=é;0,5",
        ]


def test_an_empty_outcome_is_refused():
    with pytest.raises(Refusal, match="No row would be left. No row has “X” in “port”"):
        prepared(people(0), Where('port = "X"'))
