import json

import pytest

import nbcore
from nbcore import KFold, Recipe, Refusal
from nbcore.model.costs import Stakes
from nbcore.model.rule import Rule
from nbcore.wording.scorecard import in_full
from tests.support import sample


@pytest.fixture(scope="module")
def result():
    return nbcore.evaluate(sample("picnics"), "picnic", KFold(3))


def reloaded(kept, path):
    nbcore.save_model(kept, path)
    return nbcore.load_model(path)


def test_it_is_the_result_under_the_saved_rule_and_outlives_saving_again(result, tmp_path):
    costly = result.decided(Rule("cost", "yes", stakes=Stakes(20, 1)))
    model = reloaded(costly, tmp_path / "a.json")
    card, ((_, alarms), (missed, _)) = model.test_result, costly.confusion
    assert card.accuracy == (60 - alarms - missed) / 60 != result.accuracy
    assert (card.cost, card.top, card.rows_tested) == (20 * missed + alarms, None, 60)
    assert (card.interval, card.log_loss) == (costly.interval, result.log_loss)
    assert (card.auc, card.verdict.ranking) == (result.auc("yes"), result.verdict.ranking)
    assert "3 folds" in in_full(model, model.test_result) and "optimistic" not in in_full(
        model, model.test_result
    )
    assert reloaded(model, tmp_path / "b.json").test_result == card
    assert reloaded(result.model, tmp_path / "c.json").test_result is None
    picked = reloaded(result.decided(Rule("threshold", "yes", 0.3)), tmp_path / "d.json")
    assert "optimistic" in in_full(picked, picked.test_result)


def test_an_infinite_loss_and_an_undefined_auc_are_kept_as_null(write, tmp_path):
    testing = nbcore.SeparateTest(write("x,y\nu,b\nv,b\n", "test.csv"))
    result = nbcore.evaluate(write("x,y\nu,a\nv,b\n"), Recipe("y", smoothing=0, top=5), testing)
    model = reloaded(result, tmp_path / "a.json")
    assert "AUC: undefined" in in_full(model, model.test_result) and "Top 2: 2 “b”" in in_full(
        model, model.test_result
    )
    assert str(tmp_path) not in (tmp_path / "a.json").read_text("utf-8")


@pytest.mark.parametrize(
    "change",
    [
        {"accuracy": 1.2},
        {"accuracy": "0.9"},
        {"log_loss": float("nan")},
        {"interval": [0.9, 0.1]},
        {"rows_tested": 0},
        {"verdict": {"accuracy": "superb", "ranking": "better"}},
        {"cost": 3},
        {"top": {"rows": 5, "found": 3, "at_random": 2}},
    ],
    ids=str,
)
def test_an_unsound_one_is_refused(result, tmp_path, change):
    nbcore.save_model(result, path := tmp_path / "a.json")
    document = json.loads(path.read_text("utf-8"))
    document["test_result"] |= change
    path.write_text(json.dumps(document))
    with pytest.raises(Refusal, match="damaged"):
        nbcore.load_model(path)
