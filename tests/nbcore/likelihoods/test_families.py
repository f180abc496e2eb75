"""The contract that every family meets, and a new one too."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import KFold, LeaveOneOut, Recipe, Refusal
from nbcore.formatting import from_log
from nbcore.insight.explanation import explain_prediction
from nbcore.insight.training_tables import Spot, TrainingTables
from nbcore.likelihoods.families import FAMILIES
from nbcore.model.cases import fields, typed_case
from nbcore.model.kinds import possible_kinds
from nbcore.model.trained import train_untested
from nbcore.progress import unwatched
from nbcore.reading.reader import as_table
from nbcore.wording.columns import parameter_rows
from nbcore.wording.explanation import formula
from nbcore.wording.training import about
from nbgui.plots import canvas
from nbgui.plots.columns import draw_profile
from tests.nbcore.likelihoods.laplace import LAPLACE
from tests.nbcore.model.support import close

MODES = pytest.mark.parametrize("tuned", [False, True], ids=["textbook", "tuned"])


@pytest.fixture(params=[*FAMILIES, "laplace"])
def family(request, monkeypatch):
    monkeypatch.setitem(FAMILIES, LAPLACE.kind, LAPLACE)
    return FAMILIES[request.param]


@pytest.fixture
def frame(family):
    """Two columns that the family takes, which tell the class well. Rows 0 and 1 have gaps."""
    random, y = np.random.default_rng(0), np.arange(60) % 2
    coins = random.random((2, 60)) < 0.15 + 0.7 * y
    cells = 1 + 5 * coins + (0 if family.kind == "bernoulli" else random.integers(3, size=(2, 60)))
    frame = pd.DataFrame(cells.T, columns=["a", "b"], dtype=float)
    if family.domain.is_text:
        frame = frame.map(lambda cell: f"word{cell:.0f} and word{cell // 4:.0f}")
    frame.loc[0, ["a", "b"]] = frame.loc[1, "a"] = np.nan
    return frame.assign(y=y)


def recipe_for(family, **choices):
    return Recipe("y", kinds=dict.fromkeys("ab", family.kind), **choices)


@MODES
def test_it_is_offered_and_learns(family, frame, tuned):
    result = nbcore.evaluate(frame, recipe_for(family, tuned=tuned), KFold(3))
    assert family.kind in possible_kinds(as_table(frame).column("a"))
    assert [term.family.kind for term in result.model.terms] == [family.kind] * 2
    assert [term.adjustment is not None for term in result.model.terms] == [tuned] * 2
    assert result.accuracy > 0.7
    close(nbcore.predict(result.model, frame).posteriors[0], result.model.priors)


@pytest.mark.parametrize("scheme", [KFold(4), LeaveOneOut()], ids=repr)
def test_its_short_cuts_equal_refitting(family, frame, scheme):
    result = nbcore.evaluate(frame, recipe_for(family), scheme)
    for split in range(4):
        entries = result.held_out.splits == split
        model = nbcore.train(frame.drop(index=result.rows[entries]), recipe_for(family))
        afresh = nbcore.predict(model, frame.iloc[result.rows[entries]])
        close(result.posteriors[entries], afresh.posteriors)


@MODES
def test_a_whole_weight_repeats_a_row(family, frame, tuned):
    times, recipe = np.arange(60) % 4, recipe_for(family, tuned=tuned)
    weighted = nbcore.train(frame.assign(w=times), replace(recipe, weights="w"))
    repeated = nbcore.train(frame.loc[frame.index.repeat(times)], recipe)
    close(*(nbcore.predict(model, frame).posteriors for model in (weighted, repeated)))


@MODES
def test_it_explains_a_row(family, frame, tuned):
    predictions = nbcore.predict(nbcore.train(frame, recipe_for(family, tuned=tuned)), frame)
    explanation = explain_prediction(predictions, 1)
    missing, seen = explanation.evidence
    close(explanation.table.posteriors, predictions.posteriors[1])
    assert missing.silence == "it is missing" and not missing.logs.any()
    assert "| class)" in formula(seen).general
    assert [line.rpartition(" ")[2] for line in formula(seen).worked] == [*map(from_log, seen.logs)]


@MODES
def test_it_plots_and_lists_its_parameters(family, frame, tuned):
    result = nbcore.evaluate(frame, recipe_for(family, tuned=tuned))
    cell = explain_prediction(nbcore.predict(result.model, frame), 2).evidence[0]
    for profile in (result.plot("a"), cell.term.plot(mark=formula(cell).mark)):
        assert profile is not None
        draw = partial(draw_profile, "a", profile, result.classes)
        assert canvas.encoded(draw, (400, 250)).startswith(b"\x89PNG")
    assert {len(row) for row in parameter_rows(result.model, "a")} == {3}


def test_it_has_a_training_table_whose_numbers_light_their_classes_rows(family, frame):
    tables = TrainingTables(train_untested(as_table(frame), recipe_for(family), unwatched))
    assert tables.tables[1].body.titles
    for line in range(len(tables.tables[1].body.titles)):
        spot = Spot(1, line, 1)
        assert np.isfinite(float(tables.entry(spot).result)) and all(about(tables, spot))
        assert np.flatnonzero(tables.behind(spot).lights).tolist() == [*range(3, 60, 2)]


@MODES
@pytest.mark.parametrize("weights", [None, "w"])
def test_it_is_saved_and_loaded(family, frame, tuned, weights, tmp_path):
    frame = frame.assign(w=np.linspace(0.1, 3, 60)) if weights else frame
    model = nbcore.train(frame, recipe_for(family, tuned=tuned, weights=weights))
    nbcore.save_model(model, tmp_path / "first.json")
    nbcore.save_model(loaded := nbcore.load_model(tmp_path / "first.json"), tmp_path / "next.json")
    assert (tmp_path / "next.json").read_bytes() == (tmp_path / "first.json").read_bytes()
    np.testing.assert_array_equal(*(nbcore.predict(m, frame).posteriors for m in (model, loaded)))


def test_a_typed_case_is_read_as_a_file_is(family, frame):
    model = nbcore.train(frame, recipe_for(family))
    case = typed_case(model, {name: str(frame.loc[2, name]) for name in "ab"})
    assert [(field.name, bool(field.hint)) for field in fields(model)] == [("a", True), ("b", True)]
    close(nbcore.predict(model, case).posteriors[0], nbcore.predict(model, frame).posteriors[2])


@MODES
@pytest.mark.parametrize(("own", "other"), [("{} kg", "{} lb"), ("${}", "€{}")])
def test_another_unit_is_never_taken_for_its_own(family, tuned, own, other, write, tmp_path):
    rows = "".join(f"{own.format(3 + 4 * (at % 5 < 2))},{at % 5 < 3}\n" for at in range(40))
    recipe = Recipe("y", kinds={"a": family.kind}, tuned=tuned)
    nbcore.save_model(nbcore.train(write("a,y\n" + rows), recipe), tmp_path / "model.json")
    model = nbcore.load_model(tmp_path / "model.json")
    assert nbcore.predict(model, write(f"a\n{own.format(7)}\n")).predicted == ["True"]
    new = write(f"a\n{other.format(7)}\n")
    if model.columns["a"].domain.unit:
        with pytest.raises(Refusal, match=f"given in “{other.strip('{} ')}”"):
            nbcore.predict(model, new)
    else:  # It took the cell for a label or for words, and never for a number.
        assert not family.domain.is_numeric
        is_unknown = explain_prediction(nbcore.predict(model, new), 0).evidence[0].silence
        assert is_unknown or family.domain.is_text
