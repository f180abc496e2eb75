import io
import json
import re
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

import nbcore
from nbcore import Recipe, Refusal, limits
from nbcore.insight.explanation import explain_tested
from nbcore.model.fitters import Tuned
from nbcore.model.trained import train_untested
from nbcore.networks.sampled import SampledRows
from nbcore.networks.sampling import sample_rows
from nbcore.progress import unwatched
from nbcore.storage.project.places import Places
from nbgui.session.analysis import Analysis
from nbgui.session.choices import Choices
from nbgui.session.project.file import Project, open_project, save_project
from nbgui.session.scheme_form import NoTest, ways
from nbgui.session.session import Session
from tests.nbcore.evaluation.support import IRIS
from tests.nbcore.networks.support import sample_network
from tests.nbgui.session.support import differences, seen, trained, trained_session
from tests.support import FORMATS, MIXED_KINDS, mixed_frame, sample, set_home

VERSION_1 = FORMATS / "project-v1.nbgui"
SCHEMES = [
    nbcore.Holdout(0.3, repeats=2),
    nbcore.KFold(3),
    nbcore.LeaveOneOut(),
    nbcore.FoldsFrom("when"),
    nbcore.InOrder("when", folds=2),
]


@pytest.fixture
def reopen(tmp_path):
    def save_and_open(session):
        save_project(Project(session), tmp_path / "p.nbgui")
        return open_project(tmp_path / "p.nbgui").session

    return save_and_open


def mixed(write, seed=0, name="mixed.csv"):
    frame = mixed_frame(seed, 60, 2).assign(when=np.arange(60) % 4, home=np.arange(60) // 3)
    frame = frame.assign(times=1 + np.arange(60) % 3, share=0.1 + np.arange(60) % 3 / 7)
    return write(frame.to_csv(index=False), name)


@pytest.mark.parametrize("scheme", SCHEMES, ids=lambda scheme: scheme.method)
@pytest.mark.parametrize(
    "rows", [{}, {"weights": "times"}, {"weights": "share"}, {"groups": "home"}], ids=str
)
def test_every_way_to_test_opens_to_the_same_numbers(write, reopen, monkeypatch, scheme, rows):
    monkeypatch.setattr("nbcore.evaluation.stability._MOST_DEALS", 2)  # They take most of the time.
    choices = Choices(recipe=Recipe("y", kinds=MIXED_KINDS, **rows), scheme=scheme)
    session = trained_session(mixed(write), choices)
    assert not differences(session, reopen(session))


def test_a_model_that_leaves_words_out_opens_to_the_same_numbers(reopen):
    recipe = Recipe("label", tuned=True, word_pairs=True, least_word_count=5, ignored_words=["a"])
    session = trained_session(sample("messages"), Choices(recipe=recipe))
    assert not differences(session, reopen(session))


@pytest.mark.parametrize("rows", [{}, {"weights": "share"}], ids=str)
def test_a_tuned_result_opens_with_no_tuning(write, reopen, monkeypatch, rows):
    recipe = Recipe("y", kinds=MIXED_KINDS, tuned=True, **rows)
    session = trained_session(mixed(write), Choices(recipe=recipe, scheme=nbcore.KFold(3)))
    monkeypatch.setattr(Tuned, "terms", lambda *_: pytest.fail("It was tuned again."))
    assert not differences(session, reopen(session))


@pytest.mark.parametrize("tuned", [False, True])
def test_rows_whose_posteriors_round_to_0_keep_their_order(write, reopen, tuned):
    words = [("red rose ", "blue sea ")[row % 2] * (3 + 5000 * (row % 7 == 0)) for row in range(40)]
    lines = [f"{text}w{row},{'ab'[row % 2]}" for row, text in enumerate(words)]
    recipe = Recipe("y", kinds={"text": "text"}, tuned=tuned)
    choices = Choices(recipe=recipe, scheme=nbcore.KFold(3))
    session = trained_session(write("\n".join(["text,y", *lines])), choices)
    assert session.analysis.result.posteriors.min() == 0
    assert not differences(session, reopen(session))


def test_a_test_file_goes_in_and_is_trained_on_after_it_is_deleted(write, reopen):
    path, test = mixed(write), mixed(write, 1, "test.csv")
    choices = Choices(recipe=Recipe("y"), scheme=nbcore.SeparateTest(test))
    session = trained_session(path, choices)
    unused = Session(
        replace(session.analysis, result=None, made_from=None, model=None, runs=(), test_copies={})
    )
    opened, opened_unused = reopen(session), reopen(unused)
    path.unlink()
    test.unlink()
    assert not differences(session, opened)
    for each in (opened, reopen(opened_unused)):
        assert not differences(session, Session(trained(each.analysis)))


def test_sampled_rows_and_a_model_with_no_test(reopen):
    network = sample_network("sprinkler")
    table = SampledRows(network, sample_rows(network, 200, 0)).as_table()
    table = table.renamed({network.names[0]: "first"})
    session = trained_session(table, Choices(recipe=Recipe("first")))
    learned = train_untested(table, Recipe("first"), unwatched)
    choices = replace(session.analysis.made_from, scheme=NoTest())
    for each in (session, Session(session.analysis.with_untested(learned, choices))):
        assert not differences(each, reopen(each))


def test_a_file_reads_alike_where_another_language_is_spoken(write, speak, tmp_path):
    speak(LANG="ru_RU")
    path = write("город,y\n" + "Москва,да\nТверь,нет\n" * 9, encoding="cp1251")
    save_project(Project(session := trained_session(path)), tmp_path / "p.nbgui")
    speak(LANG="en_GB")
    opened = open_project(tmp_path / "p.nbgui").session
    assert opened.analysis.table.names == ("город", "y")
    assert not differences(session, opened)


def test_it_holds_only_the_data_in_use_and_no_absolute_path(write, tmp_path):
    earlier = trained_session(write(sample("iris").read_text(), "private.csv")).analysis
    test = nbcore.SeparateTest(mixed(write, 1, "test.csv"))
    now = trained_session(mixed(write), Choices(recipe=Recipe("y"), scheme=test)).analysis
    (tmp_path / "out").mkdir()
    path = tmp_path / "out" / "p.nbgui"
    said = save_project(Project(Session(trained(earlier.opened(now.table, now.form)))), path)
    assert "The data is inside: a whole copy of “mixed.csv” and “test.csv”." in said.message
    parts = parts_of(path)
    assert {name for name in parts if "data/" in name} == {"data/mixed.csv", "data/test.csv"}
    assert parts["data/mixed.csv"] == (tmp_path / "mixed.csv").read_bytes()
    assert b'"../private.csv"' in parts["project.json"]
    assert not any(tmp_path.name.encode() in content for content in parts.values())


@pytest.mark.parametrize(
    ("folder", "file", "place"),
    [
        ("/home/kim/work", "/home/kim/work/a.csv", "./a.csv"),
        ("/home/kim/work", "/home/kim/data/a.csv", "../data/a.csv"),
        ("/home/kim", "/home/kim/~/a.csv", "./~/a.csv"),
        ("/media/stick", "/home/kim/data/a.csv", "~/data/a.csv"),
        ("/home/shared", "/home/kim/a.csv", "~/a.csv"),
    ],
)
def test_a_place_names_no_folder_above_the_users_own(monkeypatch, folder, file, place):
    set_home(monkeypatch, "/home/kim")
    places = Places(Path(folder), {})
    assert (places.place_of(Path(file)), places.path_at(place)) == (place, Path(file).absolute())


def test_any_other_folder_is_a_tag_that_only_its_own_computer_knows(monkeypatch):
    set_home(monkeypatch, "/home/kim")
    files = [
        Path(each, "a.csv").absolute()
        for each in ("/mnt/clinic/train", "/mnt/clinic/test", "/home/other")
    ]
    here, there = (Places(Path("/home/kim/work"), {}) for _ in range(2))
    places = list(map(here.place_of, files))
    assert all(re.fullmatch(r"elsewhere-\w{8}/a\.csv", each) for each in places)
    assert list(map(Places(Path("/home/kim"), {}, here.tagged.values()).path_at, places)) == files
    unknown = list(map(there.path_at, places))
    assert (len(set(unknown)), list(map(there.place_of, unknown))) == (3, places)


def test_a_test_file_is_kept_while_a_run_uses_it_and_not_otherwise(write, reopen, tmp_path):
    test = mixed(write, 1, "test.csv")
    on_file = Choices(recipe=Recipe("y"), scheme=nbcore.SeparateTest(test))
    now = trained_session(mixed(write), on_file).analysis
    held_out = replace(now.form, testing=replace(now.form.testing, way=ways()[0]))
    reopen(Session(Analysis(now.table, held_out)))
    assert "data/test.csv" not in parts_of(tmp_path / "p.nbgui")
    test.unlink()
    opened = reopen(reopen(Session(trained(now.with_form(held_out))))).analysis
    assert opened.tested(opened.runs[-1].choices, unwatched).accuracy == now.result.accuracy


def test_version_1_opens_whole():
    project = open_project(VERSION_1)
    session, now = project.session, project.session.analysis
    assert (project.view["tab"], project.remark, now.staleness) == ("calculator", "", "")
    assert (now.table.names[:2], len(now.table)) == (("size", "colour"), 24)
    assert [(run.title, run.note) for run in now.runs][-1] == ("Run 1 (plain)", "A first look.")
    assert (
        (now.form.rule.positive, now.form.rule.threshold),
        now.form.tuned,
        *(x.name for x in now.test_copies),
    ) == (
        ("b", 0.3),
        True,
        "test.csv",
    )
    explained = explain_tested(now.result, 1).table.posteriors
    np.testing.assert_allclose(explained, now.result.posteriors[1])
    assert now.tested(now.made_from, unwatched).rows.tolist() == now.result.rows.tolist()
    assert session.predicting.case == {"size": "4"}
    assert len(session.predicting.batch.predictions.predicted) == 6
    assert session.problem.solve().table.posteriors[0] == pytest.approx(2 / 3)
    assert session.network.evidence == {"Rain": "yes"}
    assert session.network.network["Wet"].table.tolist() == [[0.9, 0.1], [0.2, 0.8]]


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def edited(old, new, part="project.json"):
    parts = parts_of(VERSION_1)
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new)})


def with_array(values):
    stream = io.BytesIO()
    np.save(stream, values)
    return zipped(parts_of(VERSION_1) | {"arrays/rows.npy": stream.getvalue()})


REFUSED = {
    "empty": (lambda: b"", "is not an nbgui project"),
    "text": (lambda: b"a,b\n1,2\n", "is not an nbgui project"),
    "another zip": (lambda: zipped({"a.txt": "a"}), "is not an nbgui project"),
    "another index": (lambda: zipped({"project.json": "[]"}), "is not an nbgui project"),
    "newer": (lambda: edited(b'"version": 1', b'"version": 2'), "newer nbgui.*Update"),
    "cut off": (lambda: VERSION_1.read_bytes()[:-300], "damaged: it is cut off"),
    "no part": (lambda: edited(b"arrays/rows.npy", b"x.npy"), "“x.npy” is missing"),
    "other data": (lambda: edited(b",a,", b",b,", "data/train.csv"), "data has been changed"),
    "absolute": (lambda: edited(b"./train.csv", b"/etc/passwd"), "no place"),
    "another machine": (lambda: edited(b"./train.csv", b".///host/a"), "no place"),
    "deep": (lambda: zipped({"project.json": "[" * 100_000}), "is not JSON"),
    "pickled": (lambda: with_array(np.array([print])), "not an array of the right type"),
    "far row": (lambda: with_array(np.arange(100, 124)), "out of range"),
    "unbounded": (lambda: zipped(parts_of(VERSION_1), zipfile.ZIP_BZIP2), "packed in a way"),
    "many parts": (lambda: zipped(dict.fromkeys(map(str, range(10_001)), "")), "past the limit"),
    "long list": (lambda: zipped({f"{n}{'x' * 60_000}": "" for n in range(70)}), "past the limit"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_what_is_no_sound_project_is_refused(write, tmp_path, fault):
    content, words = REFUSED[fault]
    with pytest.raises(Refusal, match=words):
        open_project(path := write(content(), "p.nbgui"))
    assert list(tmp_path.iterdir()) == [path]


def test_the_limit_of_size_holds_for_opening_and_for_saving(write, tmp_path, monkeypatch):
    session = open_project(VERSION_1).session
    monkeypatch.setattr(limits, "PROJECT_BYTES", VERSION_1.stat().st_size + 1)
    with pytest.raises(Refusal, match="past the limit"):
        open_project(VERSION_1)
    with pytest.raises(Refusal, match="past the limit"):
        save_project(Project(session), tmp_path / "p.nbgui")
    assert not list(tmp_path.iterdir())


def test_a_project_never_replaces_its_own_data(tmp_path):
    session = trained_session(shutil.copy(sample("iris"), path := tmp_path / "iris.nbgui"))
    with pytest.raises(Refusal, match="an input of this work"):
        save_project(Project(session), path)


def test_data_that_is_now_understood_otherwise_keeps_all_but_the_result(write):
    more = edited(b'"rows": 24', b'"rows": 25')
    project = open_project(write(more, "p.nbgui"))
    now = project.session.analysis
    assert (now.result, now.model.rows_trained, len(now.runs), now.form.tuned) == (
        None,
        24,
        3,
        True,
    )
    assert "Train again" in project.remark


def _slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from _slots(value[key])


@pytest.mark.parametrize("seed", range(3))
def test_a_spoiled_project_is_refused_or_can_be_shown(write, seed):
    random, parts, refused = Random(seed), parts_of(VERSION_1), 0
    odd = [None, -1, 0, 1, 7, 10**30, 0.5, 1e308, "", "x", "arrays/truth.npy", [], {}, [[]], True]
    for turn in range(60):
        if turn % 4:
            name = random.choice(["project.json"] * 5 + ["network.json"])
            document = json.loads(parts[name])
            holder, key = random.choice(list(_slots(document)))
            holder[key] = random.choice(odd)
            content = zipped(parts | {name: json.dumps(document)})
        else:
            content = bytearray(VERSION_1.read_bytes())
            content[random.randrange(len(content))] ^= 1 << random.randrange(8)
        try:
            project = open_project(write(bytes(content), "p.nbgui"))
        except Refusal:
            refused += 1
        else:
            assert seen(project.session)
    assert 20 < refused < 60


@pytest.mark.parametrize("rule", [{"mistake_costs": {(1, 2): 7}}, {"positive": 1, "miss_costs": 4}])
def test_a_stored_run_keeps_its_prices_and_its_mistakes(write, reopen, rule):
    iris = write(IRIS.to_csv(index=False))
    now = trained_session(
        iris, Choices(recipe=Recipe("y", **rule), scheme=nbcore.KFold(3))
    ).analysis
    outcome = reopen(Session(now)).analysis.runs[0].outcome
    assert outcome.decision == now.model.decision
    assert outcome.cost(outcome.decision).value == pytest.approx(now.result.cost / 150)
