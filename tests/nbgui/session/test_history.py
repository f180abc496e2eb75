"""Any run of edits undoes to its start, and survives being saved and opened."""

from dataclasses import replace
from random import Random

import pytest

from nbcore import Refusal
from nbcore.model.kinds import possible_kinds
from nbcore.networks import editing
from nbcore.progress import unwatched
from nbgui.session import history
from nbgui.session.analysis import Analysis
from nbgui.session.candidates import candidates
from nbgui.session.form_edits import edit_between
from nbgui.session.history import History, Step
from nbgui.session.network_file import NetworkFile
from nbgui.session.opening import open_table
from nbgui.session.predicting import Batch, Request, work_of
from nbgui.session.problem import Problem
from nbgui.session.project.file import Project, open_project, save_project
from nbgui.session.scheme_form import ways
from nbgui.session.session import Session
from tests.nbcore.networks.support import sample_network
from tests.nbgui.session.support import differences, seen, trained, trained_session
from tests.support import AWKWARD, sample

TEXTS = [*AWKWARD, "", "0.5", "2", "1/3", " spaced "]


def opening(session, random):
    path = sample(random.choice(["picnics", "penguins", "iris"]))
    loaded = open_table(random.choice([path, path.read_text()]), None, None, unwatched)
    now, parts = session.analysis, (loaded.table, loaded.form)
    return {"analysis": now.opened(*parts) if now else Analysis(*parts)}


def filling_in(session, random):
    now, form = session.analysis, session.analysis.form
    column = random.choice(now.table.columns)
    testing = form.testing.with_options(
        seed=random.randrange(9), column=column.name, data=sample("picnics"), folds=3, repeats=2
    )
    forms = [
        form.with_used([column.name], random.random() < 0.5),
        form.with_kind([column.name], random.choice(possible_kinds(column))),
        form.with_marks("zeros_missing", [column.name], random.random() < 0.5),
        form.with_target(column.name) if column.type == "text" else form.with_suggested(),
        form.with_priors(random.choice(["equal", "counted"])),
        replace(form, smoothing=random.choice(["1", "0", "0.5", "half typed"])),
        replace(form, testing=replace(testing, way=random.choice(ways()[:-1]))),
    ]
    chosen = random.choice(forms)
    assert edit_between(form, chosen).name
    return {"analysis": now.with_form(chosen)}


def training(session, random):
    session.analysis.form.choices(session.analysis.table)  # It refuses what is unsound.
    return {"analysis": trained(session.analysis)}


def deciding(session, random):
    now = session.analysis
    if now.result and len(now.result.classes) == 2:
        now = now.decided(random.choice(now.result.classes), random.randrange(1, 10) / 10)
    texts = {"name": random.choice(TEXTS), "note": random.choice(TEXTS)}
    return {"analysis": now.with_annotated(random.randrange(3), **texts)}


def predicting(session, random):
    work = work_of(session).with_typed(random.choice(["sky", "year"]), random.choice(TEXTS))
    if found := candidates(session):
        model = random.choice(found).make()
        batch = Batch.of(model, Request(session.analysis.table.reading.origin), unwatched)
        work = replace(work, picked=None if model is session.trained_model else model, batch=batch)
    return {"predicting": work}


def calculating(session, random):
    problem, text = session.problem or Problem(), random.choice(TEXTS)
    sheet = problem.worksheet.with_new_observation().with_prior(0, text)
    diagnosis = replace(problem.diagnosis, condition=text)
    return {
        "problem": random.choice([problem.with_worksheet(sheet), problem.with_diagnosis(diagnosis)])
    }


def drawing(session, random):
    file = session.network or NetworkFile(*[sample_network("burglary")] * 2)
    first, second = random.sample(file.network.nodes, 2)
    edits = [
        lambda: editing.add_node(file.network, random.choice(TEXTS), (random.random(), -3.5)),
        lambda: editing.add_arrow(file.network, first.name, second.name),
        lambda: editing.rename_node(file.network, first.name, random.choice(TEXTS)),
    ]
    observed = replace(file, evidence={first.name: first.states[0]})
    return {"network": observed.edited(random.choice(edits)())}


EDITS = [opening, *[filling_in, training] * 3, deciding, predicting, calculating, drawing]


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_edits_undoes_to_its_start_and_survives_saving(tmp_path, seed):
    random, past = Random(seed), History.of(Session())
    screens = [seen(past.now.session)]
    while len(screens) < 25:
        edit = random.choice(EDITS) if past.now.session.analysis else opening
        try:
            session = past.now.session.with_parts(**edit(past.now.session, random))
        except Refusal:
            continue
        past = past.with_step(Step(session, edit.__name__))
        screens.append(seen(session))
        if random.random() < 0.15:
            past = past.undone()
            screens.pop()
        save_project(Project(past.now.session), tmp_path / "p.nbgui")
        assert not differences(past.now.session, open_project(tmp_path / "p.nbgui").session)
    for screen in reversed(screens):
        assert seen(past.now.session) == screen
        past = past.undone()
    assert past.to_undo is None
    for screen in screens:
        assert seen(past.now.session) == screen
        past = past.redone()


def test_a_run_of_one_name_merges_and_a_new_step_ends_redo():
    past = History.of(Session())
    for name in ("type", "type", "slide", "slide"):
        past = past.with_step(Step(Session(), name), merge=True)
    assert [step.name for step in past.steps] == ["", "type", "slide"]
    branched = past.undone().with_step(Step(Session(), "type"), merge=True)
    assert ([step.name for step in branched.steps], branched.to_redo) == (
        ["", "type", "type"],
        None,
    )


def test_the_oldest_steps_go_at_the_limits_but_never_the_last(monkeypatch):
    past, iris = History.of(Session()), trained_session(sample("iris"))
    for _ in range(history.MOST_STEPS + 5):
        past = past.with_step(Step(iris))
    monkeypatch.setattr(history, "MOST_BYTES", 0)
    assert past.with_step(Step(iris)).at == history.MOST_STEPS  # They share their table.
    past = past.with_step(Step(trained_session(sample("wine"))))
    assert [step.session for step in past.steps[:-1]] == [iris]
