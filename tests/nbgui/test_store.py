"""Any run of edits undoes to its start, and survives being saved and opened."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from nbcore import Derive, Refusal, Where
from nbcore.bayes.examples import EXAMPLES
from nbcore.formulas.spelling import name_text
from nbcore.model.kinds import possible_kinds
from nbcore.model.overview import Overview
from nbcore.model.rule import Rule
from nbcore.networks import editing
from nbcore.preparing.applying import apply_steps
from nbcore.progress import unwatched
from nbgui.session.analysis import Analysis
from nbgui.session.candidates import candidates
from nbgui.session.deciding import decided
from nbgui.session.network_file import NetworkFile
from nbgui.session.opening import open_table
from nbgui.session.predicting import Batch, Request, work_of
from nbgui.session.problem import Problem
from nbgui.session.project.file import Project, open_project, save_project
from nbgui.session.runs import annotated
from nbgui.session.scheme_form import ways
from nbgui.store import Store
from tests.nbcore.networks.support import sample_network
from tests.nbgui.session.support import differences, seen, trained
from tests.support import AWKWARD, PATIENCE_SECONDS, sample

TEXTS = [*AWKWARD, "", "0.5", "2", "1/3", " spaced "]
STRIDES = {"picnics": 2, "penguins": 11, "iris": 5}


@pytest.fixture(autouse=True)
def short_samples(write, tmp_path, monkeypatch):
    """Some thirty rows of each, in the current folder, since the steps read them often."""
    monkeypatch.chdir(tmp_path)
    for word, stride in STRIDES.items():
        write("".join(sample(word).read_text().splitlines(keepends=True)[::stride]), f"{word}.csv")


def short(word):
    return Path.cwd() / f"{word}.csv"


def opening(session, random):
    path = short(random.choice([*STRIDES]))
    loaded = open_table(random.choice([path, path.read_text()]), None, None, unwatched)
    now, parts = session.analysis, (loaded.table, loaded.form)
    return {"analysis": now.opened(*parts) if now else Analysis(*parts)}


def filling_in(session, random):
    now, form = session.analysis, session.analysis.form
    column = random.choice(now.table.columns)
    testing = form.testing.with_options(
        seed=random.randrange(9), column=column.name, data=short("picnics"), folds=3, repeats=2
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
    return {"analysis": now.with_form(random.choice(forms))}


def training(session, random):
    session.analysis.form.choices(session.analysis.table)  # It refuses what is unsound.
    return {"analysis": trained(session.analysis)}


def preparing(session, random):
    now = session.analysis
    name = name_text(random.choice(now.table.names))
    new = random.choice(
        [Derive(f"new {len(now.form.steps)}", f"length({name})"), Where("row() > 2")]
    )
    steps = random.choice([(*now.form.steps, new), now.form.steps[1:]])
    return {"analysis": now.prepared(Overview.of(apply_steps(now.table, steps)))}


def deciding(session, random):
    now = session.analysis
    if now.result and len(now.result.classes) == 2:
        now = decided(
            now, Rule("threshold", random.choice(now.result.classes), random.randrange(1, 10) / 10)
        )
    texts = {"name": random.choice(TEXTS), "note": random.choice(TEXTS)}
    return {"analysis": replace(now, runs=annotated(now.runs, random.randrange(3), **texts))}


def predicting(session, random):
    work = work_of(session).with_typed(random.choice(["sky", "year"]), random.choice(TEXTS))
    if found := candidates(session):
        model = random.choice(found).make()
        batch = Batch.of(model, Request(session.analysis.table.reading.origin), unwatched)
        work = replace(work, picked=None if model is session.trained_model else model, batch=batch)
    return {"predicting": work}


def calculating(session, random):
    problem, text = session.problem or Problem(), random.choice(TEXTS)
    sheet = problem.worksheet.with_new_observation().with_cell(0, 1, text)
    diagnosis = replace(problem.diagnosis, condition=text)
    return {"problem": problem.with_posed(random.choice([sheet, diagnosis, *EXAMPLES]))}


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


EDITS = [
    opening,
    *[filling_in, training] * 3,
    preparing,
    deciding,
    predicting,
    calculating,
    drawing,
]


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_edits_undoes_to_its_start_and_survives_saving(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("nbgui.store._PAUSE_SECONDS", PATIENCE_SECONDS)
    random, store, path = Random(seed), Store(), tmp_path / "p.nbgui"
    screens, last_edit, saved = [seen(store.session)], None, None
    while len(screens) < 25:
        edit = random.choice(EDITS) if store.session.analysis else opening
        merges = random.random() < 0.5
        try:
            store.change(edit.__name__, merges, **edit(store.session, random))
        except Refusal:
            continue
        screens[len(screens) - (merges and edit is last_edit) :] = [seen(store.session)]
        last_edit = edit
        if random.random() < 0.15:
            store.undo()
            screens, last_edit = screens[:-1], None
        if len(screens) % 3 == seed % 3:
            save_project(Project(store.session), path)
            assert not differences(store.session, open_project(path).session)
        if random.random() < 0.2:
            store.mark_saved(store.revision)
            saved, last_edit = screens[-1], None
    seen_anew = cache(seen)  # Redo comes to the very sessions that Undo did.
    for way, move in ((screens[::-1], store.undo), (screens, store.redo)):
        for screen in way:
            assert seen_anew(store.session) == screen
            assert store.is_modified == (screen is not (saved or screens[0]))
            move()
