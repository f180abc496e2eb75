"""Copies and subjects are found by themselves, and stay on one side of each split."""

import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import FoldsFrom, Holdout, KFold, LeaveOneOut, Recipe, SeparateTest
from nbcore.model.dataset import prepare
from nbcore.reading.reader import as_table
from tests.nbcore.model.support import close, frame_of
from tests.support import said, sample

RANDOM = np.random.default_rng(0)
NOISE = frame_of(RANDOM.normal(size=(60, 30)), RANDOM.integers(2, size=60))
PASTED = pd.concat([NOISE] * 5, ignore_index=True)
PATIENTS = PASTED + np.append(np.full(30, 0.3), 0) * RANDOM.normal(size=PASTED.shape)
PATIENTS["no"] = np.arange(300) % 60
FLAGS = frame_of(RANDOM.integers(2, size=(100, 6)), RANDOM.integers(2, size=100))
WORDS = np.array([f"w{at}" for at in range(90)])
TEXTS = pd.DataFrame({"text": [" ".join(RANDOM.choice(WORDS, 6)) for _ in NOISE.y], "y": NOISE.y})
LEANING = RANDOM.random(500) < 0.5


def dataset(frame, **choices):
    return prepare(as_table(frame), Recipe("y", **choices))


@pytest.mark.parametrize(
    "frame",
    [
        PASTED,
        pd.concat([NOISE, NOISE[:8]]).assign(id=range(68)),
        pd.concat([NOISE[["x0", "x1", "y"]].round(1)] * 3)[:170],
        pd.concat([FLAGS] * 5),
        pd.concat([FLAGS] * 5)[:-1],
        pd.concat([TEXTS, TEXTS[:9]]),
        pd.concat([frame_of(RANDOM.normal(size=(40_000, 2)), np.arange(40_000) % 2)] * 2)[:-1],
    ],
)
def test_copies_are_found(frame):
    rows, evidence = dataset(frame).rows, frame.drop(columns=["y", "id"], errors="ignore")
    assert rows.are_copies and len(set(rows.groups)) == len(evidence.drop_duplicates())


@pytest.mark.parametrize(
    "frame",
    [
        pd.concat([NOISE, NOISE[:2]]),
        FLAGS,
        frame_of(RANDOM.integers(2, size=(900, 3)), np.arange(900) % 2),
        frame_of(LEANING[:, None] ^ (RANDOM.random((500, 14)) < 0.08), LEANING),
        frame_of(RANDOM.integers(1, 6, (2000, 4)), np.arange(2000) % 2),
        pd.DataFrame({"town": WORDS[:30], "code": WORDS[30:60], "y": NOISE.y[:30]}).sample(
            400, replace=True, random_state=0
        ),
    ],
)
def test_rows_that_repeat_by_nature_or_seldom_are_split_one_by_one(frame):
    assert dataset(frame).rows.groups is None


@pytest.mark.parametrize("scheme", [Holdout(0.3), KFold(5), LeaveOneOut()], ids=repr)
@pytest.mark.parametrize("frame", [PASTED, PATIENTS], ids=["copies", "subjects"])
def test_noise_scores_as_noise(frame, scheme):
    result = nbcore.evaluate(frame, "y", scheme)
    assert pd.Series(result.held_out.splits).groupby(result.rows % 60).nunique().max() == 1
    assert result.verdict.accuracy != "better" and "stay" in said(result)
    assert nbcore.evaluate(frame, Recipe("y", groups=False), scheme).accuracy > result.accuracy


def test_leaving_out_copies_equals_refitting():
    frame = pd.concat([NOISE, NOISE[:20], NOISE[:5]], ignore_index=True).iloc[:, -4:]
    result = nbcore.evaluate(frame, "y", LeaveOneOut())
    for entry in range(0, len(frame), 7):
        row = frame.iloc[[result.rows[entry]]]
        model = nbcore.train(frame[frame.x29 != row.x29.item()], "y")
        close(result.posteriors[entry], nbcore.predict(model, row).posteriors[0])
        assert result.model_for(entry).rows_trained == model.rows_trained


def test_a_surveys_whole_weights_do_not_leak():
    frame = NOISE.assign(w=RANDOM.integers(50, 900, 60))
    result = nbcore.evaluate(frame, Recipe("y", weights="w"), KFold(5))
    assert result.held_out.sample_size <= 60 and result.verdict.accuracy != "better"


def test_copies_do_not_mislead_tuning():
    pasted, plain = (nbcore.train(each, Recipe("y", tuned=True)) for each in (PASTED, NOISE))
    close(*(nbcore.predict(model, PATIENTS).posteriors for model in (pasted, plain)), 1e-6)


def test_tuning_keeps_a_subjects_rows_together():
    fresh = SeparateTest(frame_of(RANDOM.normal(size=(300, 30)), np.arange(300) % 2))
    together, apart = (
        nbcore.evaluate(
            PATIENTS, Recipe("y", tuned=True, groups=groups, kinds={"no": "ignore"}), fresh
        )
        for groups in (None, False)
    )
    assert together.log_loss < 0.8 < apart.log_loss


@pytest.mark.parametrize("spell", [lambda no: no, lambda no: "P" + no.astype(str)])
def test_a_subject_is_named_and_is_no_evidence(spell):
    model = nbcore.train(PATIENTS.assign(no=spell(PATIENTS["no"])), "y")
    assert model.recipe.groups == "no" and "no" not in model.columns
    assert "The rows of one “no” are alike" in said(model)


@pytest.mark.parametrize("name", ["patient_id", "MRN", "userid", "Subject"])
def test_a_persons_rows_need_not_be_close_nor_all_of_one_class(name):
    random, who = np.random.default_rng(2), np.arange(300) % 60
    frame = frame_of(random.normal(size=(300, 3)), (who % 2) ^ (random.random(300) < 0.05))
    assert dataset(frame.assign(**{name: [f"P{at}" for at in who]})).recipe.groups == name
    assert dataset(frame.assign(subject=[chr(97 + at % 20) * 3 for at in who])).rows.groups is None


@pytest.mark.parametrize(("name", "changes"), [("id", 0.25), ("farm_id", 0.25), ("nr", 0.1)])
def test_a_subject_whose_class_changes_now_and_then_is_found(name, changes):
    random, who = np.random.default_rng(6), np.arange(700) % 100
    traits = random.normal(size=(100, 4))[who] + random.normal(0, 0.2, (700, 4))
    frame = frame_of(traits, (who % 2) ^ (random.random(700) < changes)).assign(**{name: who})
    assert dataset(frame).recipe.groups == name
    assert dataset(frame.assign(y=random.integers(2, size=700))).rows.groups is None


def test_copies_that_differ_only_in_their_source_stay_together():
    result = nbcore.evaluate(PASTED.assign(file=WORDS[np.arange(300) // 60]), "y", KFold(5))
    assert "are copies of others, but for “file”" in said(result) and result.accuracy < 0.65


@pytest.mark.parametrize("scheme", [KFold(5), LeaveOneOut()], ids=repr)
def test_copies_in_different_groups_are_counted_as_twins(scheme):
    frame = PASTED.assign(site=np.random.default_rng(3).integers(20, size=300))
    result = nbcore.evaluate(frame, Recipe("y", groups="site"), scheme)
    assert "have a twin in training" in said(result) and result.mean_auc > 0.7
    assert "better" not in (result.verdict.accuracy, result.verdict.ranking)


def test_a_merchant_or_a_place_that_decides_the_class_stays_evidence():
    random, at = np.random.default_rng(4), np.arange(400) % 20
    fixed = random.normal(size=(20, 2))[at] + random.normal(0, 0.05, (400, 2))
    shops = pd.DataFrame(fixed, columns=["amount", "hour"]).assign(a=WORDS[at], y=at % 2)
    places = shops.rename(columns={"amount": "lat", "hour": "lon"}).assign(x=random.random(400))
    for frame in (shops, places):
        assert "keep groups together by it" in said(nbcore.train(frame, "y"))


def test_what_is_no_subject():
    random, area = np.random.default_rng(1), np.arange(400) % 20
    score = random.integers(30, size=400)
    for frame in (
        pd.DataFrame({"a": area * 1371 + 10115, "town": WORDS[area], "x": random.normal(size=400)}),
        frame_of(score[:, None] + random.normal(0, 1, (400, 4)), 0).assign(a=score),
    ):
        assert dataset(frame.assign(y=frame.a > frame.a.median())).rows.groups is None
    assert dataset(PATIENTS.assign(y=random.integers(2, size=300))).rows.groups is None
    assert dataset(PATIENTS, kinds={"no": "categorical"}).rows.groups is None


def test_an_amount_that_is_mostly_one_value_is_no_subject():
    random = np.random.default_rng(5)
    even = np.arange(400) % 20
    mostly_0 = np.where(random.random(400) < 0.8, 0, even)
    for sort, groups in ((even, "a"), (mostly_0, None)):
        near = random.normal(size=(20, 6))[sort] + random.normal(0, 0.05, (400, 6))
        assert dataset(frame_of(near, sort % 2).assign(a=sort * 37)).recipe.groups == groups


def test_the_users_own_folds_stand_and_their_twins_are_counted():
    result = nbcore.evaluate(PASTED.assign(fold=np.arange(300) // 60), "y", FoldsFrom("fold"))
    assert result.held_out.splits.tolist() == (result.rows // 60).tolist()
    assert "300 of the 300 test rows have a twin" in said(result)
    assert result.interval[0] > result.baseline and result.verdict.accuracy == "unclear"


def test_a_test_files_twins_are_counted():
    result = nbcore.evaluate(NOISE[:40], "y", SeparateTest(NOISE[37:]))
    assert result.rows_tested == 23 and "3 of the 23 test rows have a twin" in said(result)
    visits = nbcore.evaluate(PATIENTS[:200], "y", SeparateTest(PATIENTS[200:]))
    assert "100 of the 100 test rows have a row of the same “no”" in said(visits)
    assert "twin" not in said(nbcore.evaluate(FLAGS[:70], "y", SeparateTest(FLAGS[70:])))


def test_iris_is_split_as_scikit_learn_splits_it():
    result = nbcore.evaluate(sample("iris"), "species", Holdout(0.25, seed=6, stratified=False))
    assert (result.matrix.right, result.rows_tested) == (35, 38)


def test_no_test_message_has_a_twin_in_training(shared):
    table = nbcore.read_table(shared / "real" / "SMSSpamCollection")
    rows, texts = nbcore.evaluate(table, "Column 1").rows, table.columns[1].labels().codes
    assert not set(texts[rows]) & set(np.delete(texts, rows))
    assert nbcore.evaluate(table, "Column 1", LeaveOneOut()).accuracy > 0.98
