"""Steps in a recipe: a model with them is one of the table that pandas would have prepared."""

import json

import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import (
    Correct,
    Derive,
    DropCopies,
    KFold,
    ReadOptions,
    Recipe,
    Refusal,
    SeparateTest,
    Where,
)
from nbcore.evaluation.comparison import Outcome
from nbcore.evaluation.separate import score_if_labelled
from nbcore.model.cases import doubts, fields, typed_case
from nbcore.model.predictions import classify
from nbcore.reading.reader import load
from tests.nbcore.preparing.support import pasted, people, prepared
from tests.support import said

STEPS = [
    Correct("port", "S", 'name = "Nobody, Mr. X"'),
    Derive("size", "KIN + 1"),
    Derive("title", 'between(name, ", ", ".")'),
    Derive("title", 'pool(title, "other", "Mr", "Mrs")'),
    Derive("port", 'fill(port, "none")'),
    Where("not missing(age)"),
    Derive("y", 'relabel(y, "no", "died", "yes", "lived")'),
]
KINDS = {"kin": "ignore", "name": "ignore"}


def by_pandas(frame):
    title = frame["name"].str.extract(r", (.*?)\.")[0]
    title = title.where(title.isin(["Mr", "Mrs"]) | title.isna(), "other")
    frame = frame.assign(size=frame.kin + 1, title=title, port=frame.port.fillna("none"))
    return frame.assign(y=frame.y.map({"no": "died", "yes": "lived"}))


@pytest.fixture
def training():
    frame = people(3, 80)
    frame.loc[0, ["name", "port", "age"]] = "Nobody, Mr. X", "Z", 30
    return frame


@pytest.mark.parametrize("tuned", [False, True])
def test_training_testing_and_predicting(training, tmp_path, tuned):
    recipe, new = Recipe("y", steps=STEPS, kinds=KINDS, tuned=tuned), people(4)
    ready = by_pandas(training.replace({"Z": "S"})).dropna(subset="age")
    plain = Recipe("y", kinds=KINDS, tuned=tuned)
    result, expected = (
        nbcore.evaluate(*each, KFold(2)) for each in ((training, recipe), (ready, plain))
    )
    np.testing.assert_allclose(result.posteriors, expected.posteriors)
    assert list(result.rows) == list(ready.index[expected.rows])
    nbcore.save_model(result.model, path := tmp_path / "model.json")
    assert "Nobody" not in path.read_text()
    truth = nbcore.predict(expected.model, by_pandas(new)).posteriors
    for table in (new, new.drop(columns="y"), by_pandas(new).drop(columns=["name", "kin"])):
        predictions = nbcore.predict(nbcore.load_model(path), table)
        np.testing.assert_allclose(predictions.posteriors, truth)
        assert "lacks" not in said(predictions)
    assert f"{new.age.isna().sum()} of these rows are not of that sort" in said(predictions)
    apart = nbcore.evaluate(training, recipe, SeparateTest(new))
    assert (apart.rows_tested, apart.classes) == (len(new), ("died", "lived"))


def test_a_form_asks_for_the_sources(training):
    model = nbcore.train(training, Recipe("y", steps=STEPS, kinds=KINDS))
    asked = {each.name: each for each in fields(model)}
    assert set(asked) == {"age", "fare paid", "port", "kin", "name"}
    assert (asked["kin"].choices, asked["name"].choices) == (["0", "1", "2", "3"], [])
    typed = {"kin": "2", "name": "New, Lady. Z"}
    case = classify(model, typed_case(model, typed))
    # A blank field is unknown, and so is not the level of missing cells.
    same = nbcore.predict(model, pd.DataFrame({"size": [3], "title": ["other"]}))
    np.testing.assert_allclose(case.posteriors, same.posteriors)
    assert "lacks “age”, “fare paid” and “port”" in said(same)
    (doubt,) = doubts(classify(model, typed_case(model, {"kin": "900"})))
    assert doubt.columns == ("kin",)
    (doubt,) = doubts(classify(model, typed_case(model, {"name": "Mrs. Jane Smith"})))
    assert "“title” comes out missing" in doubt.message and doubt.columns == ("name",)
    assert asked["name"].hint == "a text, for title"
    with pytest.raises(Refusal, match="“kin” takes a number"):
        typed_case(model, {"kin": "few"})


def test_what_is_tied_to_the_target_is_no_evidence():
    frame = people(0)[["age", "kin", "fare paid", "port"]]
    steps = [Derive("b", "bands(age, 30)"), Derive("old", "age >= 40"), Derive("c", "old + kin")]
    for target, used in {
        "old": {"kin", "fare paid", "port"},
        "kin": {"age", "b", "old", "fare paid", "port"},
    }.items():
        model = nbcore.train(frame, Recipe(target, steps=steps, kinds={"age": "gaussian"}))
        assert set(model.columns) == used
        assert "would give the answer away" in said(model)
    outcomes = (
        Outcome.of(nbcore.evaluate(frame, Recipe("old", steps=[Derive("old", f"age >= {cut}")])))
        for cut in (30, 40)
    )
    assert len({each.subject for each in outcomes}) == 2


def test_a_new_table_is_read_as_the_training_one():
    lines = [
        f"{13 + at}/0{1 + at % 2}/2024,{at + 1} kg,{at}%,{'yn'[at % 3 > 0]},{'ab'[at % 2]}"
        for at in range(14)
    ]
    steps = [
        Derive("m", "month(day)"),
        Derive("w", "weight * rate"),
        Derive("f", 'if(flag = "y", "on", "off")'),
    ]
    model = nbcore.train(
        pasted("\n".join(["day,weight,rate,flag,y", *lines])), Recipe("y", steps=steps)
    )

    def made(line):
        found = nbcore.predict(model, pasted(f"day,weight,rate,flag\n{line}\n")).made_columns
        return [each.shown(0) for each in found]

    assert made("01/02/2024,10,12,TRUE") == made("2024-02-01,10 kg,12%,Y") == ["2", "1.2", "on"]
    assert made("soon,-9999,x,") == ["", "", ""]
    with pytest.raises(Refusal, match="is given in “lb”"):
        made("01/02/2024,10 lb,12%,y")


def test_a_new_table_that_has_lost_a_spelling():
    frame = pd.DataFrame({"flag": [0, 1] * 4, "zip": ["01234", "20500"] * 4, "y": [*"aabbabab"]})
    frame["day"] = [f"{13 + at}/0{1 + at % 3}/2024" for at in range(8)]
    steps = [
        Derive("f", "flag * 2"),
        Derive("z", "left(zip, 2)"),
        Derive("m", "month(fill(day, day))"),
    ]
    model = nbcore.train(pasted(frame.to_csv(index=False)), Recipe("y", steps=steps))
    found = nbcore.predict(model, pasted("flag,zip,day\nTRUE,1234,01/02/2024\n")).made_columns
    assert [each.shown(0) for each in found] == ["2", "01", "2"]


def test_labels_that_are_spelled_otherwise():
    frame = people(0).assign(
        sex=["male", "female"] * 20, pay=[">50K", "<=50K", "<=50K", "<=50K"] * 10
    )
    steps = [Derive("rich", 'pay = ">50K"'), Derive("man", 'sex = "male"')]
    recipe = Recipe("rich", steps=steps, kinds={"sex": "ignore"})
    plain, dotted = (
        nbcore.evaluate(frame, recipe, SeparateTest(frame.assign(pay=frame.pay + mark)))
        for mark in ("", ".")
    )
    assert dotted.confusion.tolist() == plain.confusion.tolist()
    short = nbcore.predict(plain.model, frame.assign(sex=["M", "F"] * 20))
    assert "“sex” has “M” and “F”, where training had" in said(short)
    np.testing.assert_allclose(
        short.posteriors, nbcore.predict(plain.model, frame.drop(columns="sex")).posteriors
    )
    with pytest.raises(Refusal):
        nbcore.evaluate(frame, recipe, SeparateTest(frame.assign(pay=["high", "low"] * 20)))


def test_a_file_with_no_target_has_no_true_classes():
    frame = people(0)[["age", "kin", "y"]].replace({"no": None})
    model = nbcore.train(frame, Recipe("z", steps=[Derive("z", 'fill(y, "no")')]))
    assert score_if_labelled(nbcore.predict(model, frame.assign(y=None)), False).matrix is None
    bare = load("30,1\n40,2\n", ReadOptions(header=False))
    assert len(nbcore.predict(model, bare).predicted) == 2


def test_made_columns_are_not_guessed_at():
    frame = people(0, 60)[["age", "kin", "y"]].assign(n=range(60), box=["yes", "no", None] * 20)
    steps = [
        Derive("ok", "age < 100"),
        Derive("days", "n + 0"),
        Where('missing(box) or box = "yes"'),
    ]
    model = nbcore.train(pasted(frame.to_csv(index=False)), Recipe("y", steps=steps))
    assert (set(model.columns), model.trained_on.meanings) == ({"age", "kin", "days"}, ())


def test_zeros_are_missing_once():
    frame = pd.DataFrame({"fare": [0, 5, 15, 25] * 3, "y": [*"ab"] * 6})
    steps = [Derive("fare", "floor(fare / 10)"), Derive("b", "fare + 0"), Derive("c", "b + 1")]
    model = nbcore.train(frame, Recipe("y", steps=steps, zeros_missing=["fare", "b"]))
    for holder in (model, nbcore.predict(model, frame)):
        assert "3 in “fare”, 6 in “b” and 6 in “c”" in said(holder)


def test_rescaling_twice_is_told():
    steps = [Derive("age", "age / 10"), Derive("size", "kin + 1")]
    model = nbcore.train(people(0), Recipe("y", steps=steps))
    assert "prepared already" not in said(nbcore.predict(model, people(1)))
    named = nbcore.train(
        people(0), Recipe("y", steps=[Derive("port", 'if(port = "S", "near", "far")')])
    )
    ready = people(1).assign(port=lambda x: x.port.map({"S": "near", "C": "far", "Q": "far"}))
    np.testing.assert_allclose(*(nbcore.predict(named, x).posteriors for x in (people(1), ready)))
    assert "has changed “age” once more" in said(nbcore.predict(model, people(1).assign(size=1)))


def test_steps_leave_the_defaults_as_they_were():
    counts = "sex,class,lived,Freq\n" + "".join(
        f"{a},{b},{c},{3 + 5 * at}\n" for at, (a, b, c) in enumerate(np.ndindex(2, 3, 2))
    )
    steps = [Derive("upper", "class < 1"), Derive("both", "sex + class"), DropCopies()]
    assert nbcore.train(pasted(counts), Recipe("lived", steps=steps)).rows_trained == 366
    mended = [Correct("Freq", "3", "row() = 1")]
    assert (
        nbcore.train(
            pasted(counts.replace(",3\n", ",-3\n")), Recipe("lived", steps=mended)
        ).rows_trained
        == 366
    )
    frame = people(0, 200)[["kin", "port", "y"]].reset_index(names="entry")
    model = nbcore.train(frame, Recipe("y", steps=[Where("kin = 1")]))
    assert set(model.columns) == {"port"}


def test_messages_give_the_files_row_numbers():
    frame = pd.DataFrame({"keep": [0, 0, 1, 1, 1, 1], "n": [1, 2, 3, -4, 5, 6], "y": [*"ababab"]})
    with pytest.raises(Refusal, match="row 4 holds -4"):
        nbcore.train(frame, Recipe("y", steps=[Where("keep")], kinds={"n": "poisson"}))


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("__import__('os')", "is no function"),
        ("(" * 500 + "kin" + ")" * 500, "nests more than 40"),
        ("age + 1", "“inputs” must list"),
        ("1" * 200_000, "limit of 100,000 characters"),
    ],
    ids=lambda text: text[:8],
)
def test_a_formula_in_a_model_file_is_only_a_formula(tmp_path, formula, words):
    model = nbcore.train(people(0), Recipe("y", steps=[Derive("size", "kin + 1")]))
    nbcore.save_model(model, path := tmp_path / "model.json")
    document = json.loads(path.read_text())
    document["recipe"]["steps"][0]["formula"] = formula
    path.write_text(json.dumps(document))
    with pytest.raises(Refusal, match=f"damaged.*{words}"):
        nbcore.load_model(path)


def test_mending_slips_among_numbers_leaves_numbers_and_tells_only_of_the_rest():
    hours = [*np.arange(3, 12, 0.5).tolist() * 2, "7 hours", "6-7", "about 8"]
    text = "sleep,y\n" + "".join(f"{x},{'ab'[at % 2]}\n" for at, x in enumerate(hours))
    step = Derive("sleep", 'relabel(sleep, "7 hours", "7", "6-7", "6.5")')
    table = prepared(text, step)
    np.testing.assert_equal(table.column("sleep").numbers().values, [*hours[:-3], 7, 6.5, np.nan])
    assert [each.message for each in table.notices] == [
        "In “sleep”, 1 cell is not a number, and counts as missing: “about 8” in row 39."
    ]
    model = nbcore.train(table, Recipe("y", steps=[step]))
    mended, plain = nbcore.predict(model, pasted("sleep\n7 hours\n7\n")).posteriors
    assert model.columns["sleep"].domain.is_numeric and mended[0] == plain[0] != model.priors[0]


@pytest.mark.parametrize("name", ["1e999", "-1e200"])
def test_a_level_that_is_named_as_too_large_a_number_is_a_label(name):
    table = pasted("x,y\n" + "1,a\n2,b\n3,b\n" * 5)
    model = nbcore.train(table, Recipe("y", steps=[Derive("x", f'relabel(x, "1", "{name}")')]))
    assert sorted(model.columns["x"].levels[1]) == sorted([name, "2", "3"])


def test_a_new_tables_unclear_dates_name_their_cure():
    text = "day,y\n" + "".join(f"2024-{at % 12 + 1:02}-01,{'ab'[at % 2]}\n" for at in range(24))
    model = nbcore.train(pasted(text), Recipe("y", steps=[Derive("m", "month(day)")]))
    assert "dates written as 2024-01-31" in said(nbcore.predict(model, pasted("day\n01/02/2024\n")))
