"""The contract that every scheme meets, and a new one too."""

import json

import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import FoldsFrom, Holdout, InOrder, KFold, LeaveOneOut, Recipe, SeparateTest
from nbcore.evaluation.schemes import SCHEMES
from nbcore.insight.explanation import explain_tested
from nbcore.model.dataset import prepare
from nbcore.wording import results as wording
from nbgui.report import repeat
from nbgui.session.choices import Choices
from nbgui.session.scheme_form import SchemeForm
from tests.nbcore.evaluation.last_rows import LastRows
from tests.nbcore.model.support import close
from tests.nbgui.report.shells import arguments_in
from tests.support import mixed_frame

FRAME = mixed_frame(0)[["bell", "flag", "y"]].assign(part=np.arange(40) % 3)
RECIPE = Recipe("y", kinds={"part": "ignore"})
# No option is at its default, so that one that is lost on the way is noticed.
EXAMPLES = {
    Holdout: lambda _: Holdout(0.35, seed=4, stratified=False, repeats=2),
    KFold: lambda _: KFold(3, seed=9, stratified=False),
    LeaveOneOut: lambda _: LeaveOneOut(),
    FoldsFrom: lambda _: FoldsFrom("part"),
    InOrder: lambda _: InOrder("part", 0.35),
    SeparateTest: lambda path: SeparateTest(path, match_labels=True),
    LastRows: lambda _: LastRows(8, gap=5),
}


@pytest.fixture
def path(write):
    return write(FRAME.to_csv(index=False))


@pytest.fixture(params=[*SCHEMES, LastRows], ids=lambda kind: kind.__name__)
def scheme(request, path):
    SCHEMES.append(LastRows)
    yield EXAMPLES[request.param](path)
    SCHEMES.remove(LastRows)


def test_each_split_is_scored_by_a_model_of_its_training_rows_alone(scheme, path):
    dataset = prepare(nbcore.read_table(path), RECIPE, scheme.reserved)
    result, splits = nbcore.evaluate(path, RECIPE, scheme), scheme.splits(dataset)
    assert splits
    for number, split in enumerate(splits):
        training, entries = dataset.rows.training(split).positions, result.held_out.splits == number
        assert not set(training) & set(split.test)
        # A scheme that tests on another table holds none of this one's rows out.
        assert result.rows[entries].tolist() == (split.test.tolist() or [*range(len(FRAME))])
        model = nbcore.train(FRAME.iloc[training], RECIPE)
        afresh = nbcore.predict(model, FRAME.iloc[result.rows[entries]]).posteriors
        close(result.posteriors[entries], afresh)
        close(explain_tested(result, entries.argmax()).table.posteriors, afresh[0])


def test_it_tests_counts_as_it_would_the_repeated_rows(scheme, write):
    times = np.arange(40) % 4
    repeated = write(FRAME.loc[FRAME.index.repeat(times)].to_csv(index=False))
    expected = nbcore.evaluate(repeated, RECIPE, scheme)
    counted = write(FRAME.assign(n=times).to_csv(index=False))
    found = nbcore.evaluate(counted, Recipe("y", kinds=RECIPE.kinds, weights="n"), scheme)
    assert found.confusion.tolist() == expected.confusion.tolist()
    close(*([r.rows_tested, r.log_loss, r.auc("c1"), *r.interval] for r in (found, expected)))


def test_it_describes_itself_and_reserves_its_columns(scheme, path):
    result = nbcore.evaluate(path, "y", scheme)
    assert len(scheme.describe()) > 5
    assert f"; {scheme.describe()}." in wording.setting(result)
    assert set(result.model.columns) == {"bell", "flag", "part"} - {*scheme.reserved.values()}


def test_it_is_stored_and_shown_in_the_form(scheme):
    choices = Choices(recipe=RECIPE, scheme=scheme)
    assert Choices.from_json(json.loads(json.dumps(choices.to_json()))) == choices
    assert SchemeForm.of(scheme).scheme() == scheme


def test_the_copied_command_repeats_it(scheme, path, cli):
    result = nbcore.evaluate(path, RECIPE, scheme)
    again = cli(*arguments_in(repeat.command(result)), "--json").data
    assert (again["log_loss"], again["rows_tested"]) == (result.log_loss, result.rows_tested)


def test_no_two_schemes_share_a_name():
    names = pd.DataFrame([(kind.method, kind.flag, kind.title) for kind in SCHEMES])
    assert names.nunique().tolist() == [len(SCHEMES)] * 3
