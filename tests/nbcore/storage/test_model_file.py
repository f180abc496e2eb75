import json
import random
import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nbcore
from nbcore import Recipe, Refusal, limits
from tests.nbcore.tuning.support import TUNED
from tests.support import (
    FORMATS,
    MIXED_KINDS,
    awkward_frame,
    mixed_frame,
)

VERSION_1 = FORMATS / "model-v1.json"

VERSION_2 = FORMATS / "model-v2.json"
TUNED_VERSION_2 = FORMATS / "model-v2-tuned.json"
TUNED_VERSION_1 = VERSION_1.with_name("model-v1-tuned.json")


@pytest.mark.parametrize("seed", range(6))
def test_a_model_reloads_to_identical_posteriors(tmp_path, seed):
    choices = [
        {"priors": {"c0": 0.3, "c1": 0.7}, "threshold": 0.2},
        {"smoothing": 0},
        {"zeros_missing": ["count"]},
    ]
    model = nbcore.train(
        mixed_frame(seed, classes=2), Recipe("y", kinds=MIXED_KINDS, **choices[seed % 3])
    )
    nbcore.save_model(model, tmp_path / "model.json")
    loaded, new = nbcore.load_model(tmp_path / "model.json"), mixed_frame(99)
    assert loaded.recipe == model.recipe
    pd.testing.assert_frame_equal(
        nbcore.predict(loaded, new).to_frame(),
        nbcore.predict(model, new).to_frame(),
        check_exact=True,
    )


def test_names_are_readable_in_the_file(tmp_path):
    frame = awkward_frame()
    nbcore.save_model(nbcore.train(frame, frame.columns[-1]), tmp_path / "model.json")
    assert '"name": "日本語"' in (tmp_path / "model.json").read_text("utf-8")


def test_version_1_opens_whole(write):
    model = nbcore.load_model(VERSION_1)
    found = nbcore.predict(
        model, write("Column 1;calls;member;size;note\n2,5;3;1,0;Big;red zebra\n0;;;big;\n")
    )
    a = (
        0.25
        * stats.norm.pdf(2.5, 2, 1)
        * stats.poisson.pmf(3, 1.5)
        * (2.5 / 3)
        * (1.5 / 3.5)
        * (2.5 / 4.5)
    )
    b = (
        0.75
        * stats.norm.pdf(2.5, 5, 1)
        * stats.poisson.pmf(3, 4)
        * (1.5 / 3)
        * (0.5 / 3.5)
        * (0.5 / 4.5)
    )
    np.testing.assert_allclose(found.posteriors[:, 0], [a / (a + b), 0.25], rtol=1e-12)
    assert found.predicted == ["a", "a"]


def test_a_tuned_version_1_opens_whole(write):
    row = write("bell,logs,ranges,size,note\n2.5,20,3,small,red red zebra\n")
    found = nbcore.predict(nbcore.load_model(TUNED_VERSION_1), row)
    joints = (
        np.array([2, 6])
        * stats.norm.pdf(2.5, [2, 5], [1, 2]) ** 0.5
        * np.exp([0.3, 0.05])
        * stats.lognorm.pdf(8 + 1, 1, scale=np.exp([1, 2])) ** 2
        * [0.9, 0.3]
        * np.array([3 / 8, 7 / 12]) ** 0.25
        * np.exp([-0.3, 0.3])
        * (np.array([2.1 / 2.2, 1.1 / 4.2]) ** 0.75 * np.exp([0.05, 0])) ** 2
    )
    np.testing.assert_allclose(found.posteriors[0], joints / joints.sum(), rtol=1e-12)


def test_a_tuned_version_1_keeps_its_weights_in_a_partial_case(write):
    found = nbcore.predict(nbcore.load_model(TUNED_VERSION_1), write("bell,logs\n2.5,\n"))
    joints = np.array([2, 6]) * stats.norm.pdf(2.5, [2, 5], [1, 2]) ** 0.5 * np.exp([0.3, 0.05])
    np.testing.assert_allclose(found.posteriors[0], joints / joints.sum(), rtol=1e-12)


def test_a_tuned_version_2_opens_whole(write):
    rows = write("bell,ranges,size\n2.5,3,big\n2.5,,big\n")
    found = nbcore.predict(nbcore.load_model(TUNED_VERSION_2), rows).posteriors
    bell, correction = stats.norm.pdf(2.5, [2, 5], [1, 2]), np.exp([0.3, 0.05])
    z, shapes = [-0.75, 2 * (np.log(4) - 1)], ([[1, 0.5], [0.5, 1]], [[2, -0.5], [-0.5, 1]])
    means = [-1, 0], [0.5, 0.5]
    joint = [stats.multivariate_t(*each, 8).pdf(z) for each in zip(means, shapes, strict=True)]
    full = bell**0.5 * correction * [0.9, 0.3] * np.power(joint, 0.25) * np.exp([0.6, -0.6])
    # A strength of 3 is a quarter of the way from 2 to 6, and half of that from 0.
    part = bell**0.875 * correction**0.25 * np.exp([0.3, -0.3])
    joints = np.array([full, part]) * [2, 6]
    np.testing.assert_allclose(found, joints / joints.sum(axis=1, keepdims=True), rtol=1e-12)


def test_version_2_opens_whole(write):
    model = nbcore.load_model(VERSION_2)
    found = nbcore.predict(model, write("length,size,note\n3 cm,big,red\n"))
    joints = stats.norm.pdf(3, [2, 5], [1, 2]) * [0.5, 1.5] * [0.5, 2.25 / 3.5] * [0.6, 1.25 / 3.5]
    np.testing.assert_allclose(found.posteriors[0], joints / joints.sum(), rtol=1e-12)
    assert (model.recipe.weights, model.recipe.groups, model.rows_trained) == ("share", "home", 2)
    found = nbcore.predict(
        model, write("length,start,app,travel,is_red,is_blue\n-999,9:30,,bus,1,0")
    )
    joints = stats.norm.pdf(9.5, [9, 10], [12**-0.5, 1]) * [0.5, 1.5]
    joints *= np.array([1.5 * 1 * 1 * 1, 1.5 * 2.5 * 2.5 * 1.5]) / np.array([2.5, 3.5]) ** 4
    np.testing.assert_allclose(found.posteriors[0], joints / joints.sum(), rtol=1e-12)


def test_a_lost_choice_is_not_filled_in(write):
    with pytest.raises(Refusal, match="damaged: “smoothing” is missing"):
        nbcore.load_model(write(VERSION_1.read_text().replace('"smoothing"', '"x"'), "model.json"))


def test_a_name_that_is_no_text_can_be_stored(tmp_path):
    """A file's name may hold bytes that the system could not decode."""
    model = nbcore.load_model(VERSION_2)
    schema = replace(model.trained_on, name="caf\udce9.csv")
    nbcore.save_model(replace(model, trained_on=schema), tmp_path / "model.json")
    assert nbcore.load_model(tmp_path / "model.json").trained_on == schema


def changed(*keys, to, file=VERSION_1):
    document = place = json.loads(file.read_bytes())
    for key in keys[:-1]:
        place = place[key]
    place[keys[-1]] = to
    return json.dumps(document)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: "", "not an nbgui model"),
        (lambda: '{"weights": [1, 2]}', "not an nbgui model"),
        (lambda: b"\x80\x04\x95", "not an nbgui model"),
        (lambda: "[" * 100_000, "not an nbgui model"),
        (lambda: VERSION_1.read_text()[:400], "cut off at line"),
        (lambda: changed("version", to=99), "newer nbgui.*version 99"),
        (lambda: changed("classes", to=["a", "a"]), "damaged.*classes"),
        (lambda: changed("columns", 0, "mean", to=[1]), "“length”: “mean” must hold 2 numbers"),
        (lambda: changed("columns", 0, "mean", to=[1, float("nan")]), "out of range"),
        (lambda: changed("columns", 2, "counts", to=[[1, -1], [1, 1]]), "out of range"),
        (lambda: changed("columns", 0, "kind", to="magic"), "no known kind"),
        (lambda: changed("columns", 1, "mean", to=[-1, 4]), "“calls”: “mean” .* out of range"),
        (lambda: changed("class_counts", to=[1, 1]), "“length”: it counts more values of “a”"),
        (lambda: changed("columns", 2, "counts", to=[[9, 9], [1, 1]]), "more values of “a”"),
        (lambda: changed("class_counts", to=[0, 6], file=TUNED_VERSION_1), "more values"),
    ],
)
def test_damaged_foreign_and_newer_files(write, content, words):
    with pytest.raises(Refusal, match=words):
        nbcore.load_model(write(content(), "model.json"))


def test_a_small_file_claims_little_memory():
    nbcore.load_model(VERSION_2)  # For its imports.
    tracemalloc.start()
    nbcore.load_model(VERSION_2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < limits.MODEL_BYTES / 20


def test_too_large_a_file(monkeypatch):
    monkeypatch.setattr(limits, "MODEL_BYTES", 100)
    with pytest.raises(Refusal, match="larger than the limit"):
        nbcore.load_model(VERSION_1)


def places(value, path=()):
    items = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, item in items:
        yield (*path, key)
        yield from places(item, (*path, key))


@pytest.mark.parametrize(
    "file", [VERSION_1, TUNED_VERSION_1, VERSION_2, TUNED_VERSION_2], ids=lambda path: path.stem
)
def test_any_one_wrong_value_gives_a_refusal_or_a_working_model(write, file):
    draw = random.Random(0)
    wrong = [None, True, -1, 0, 0.5, 1e308, 10**400, "", "x", [], [[]], {}, {"a": None}]
    new = pd.DataFrame(
        {"length": [2.5], "calls": [1], "member": [0], "size": ["Big"], "note": ["red"]}
    ).assign(bell=1.5, logs=0, ranges=9)
    for keys in places(json.loads(file.read_bytes())):
        for value in draw.sample(wrong, 4):
            try:
                model = nbcore.load_model(write(changed(*keys, to=value, file=file), "model.json"))
                found = nbcore.predict(model, new)
            except Refusal:
                continue
            assert found.posteriors.sum() == pytest.approx(1), (keys, value)


def test_the_largest_numbers_and_numpy_choices_can_be_saved(tmp_path):
    frame = pd.DataFrame({"x": np.linspace(-1e140, 1e140, 8), "y": [0, 0, 0, 0, 1, 1, 1, 1]})
    recipe = replace(TUNED, smoothing=np.int64(2), threshold=np.float32(0.25))
    nbcore.save_model(nbcore.train(frame, recipe), tmp_path / "model.json")
    assert nbcore.load_model(tmp_path / "model.json").recipe.threshold == 0.25
