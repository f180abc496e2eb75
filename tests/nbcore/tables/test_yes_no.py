import itertools

import pytest

import nbcore
from tests.nbcore.model.support import close
from tests.nbcore.tables.support import table_of
from tests.support import said

SPELLINGS = [
    ("TRUE", "FALSE"),
    ("Yes", "no"),
    ("1", "0"),
    ("1.0", "0.0"),
    ("Y", "N"),
    ("ja", "nein"),
]


@pytest.mark.parametrize(("trained", "new"), list(itertools.permutations(SPELLINGS, 2)))
def test_spellings_match_between_training_and_prediction(trained, new):
    model = nbcore.train(table_of(x=trained * 4, y="ab"), "y")
    found = nbcore.predict(model, table_of(x=new))
    close(found.posteriors[:, 0], [5 / 6, 1 / 6])


@pytest.mark.parametrize(
    ("trained", "new"), [(["yes", "no"], [1, 2]), (["F", "M"], [0, 1]), (["N", "S"], ["no", "yes"])]
)
def test_what_is_no_yes_or_no(trained, new):
    found = nbcore.predict(nbcore.train(table_of(x=trained * 4, y="ab"), "y"), table_of(x=new))
    close(found.posteriors, [[0.5, 0.5]] * 2)


def test_a_test_files_classes_match_too():
    testing = nbcore.SeparateTest(table_of(x="uv", y=[1, 0]))
    assert nbcore.evaluate(table_of(x="uv" * 4, y=["TRUE", "FALSE"]), "y", testing).accuracy == 1


def test_a_stray_word_in_a_flag_is_missing():
    model = nbcore.train(table_of(x=[*[1, 0] * 10, "unknown"], y="ab"), "y")
    assert (model.terms[0].family.kind, model.terms[0].levels[1]) == ("bernoulli", ["0", "1"])
    assert "“unknown” in row 21" in said(model)
