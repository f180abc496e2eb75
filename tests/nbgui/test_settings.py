import json

import pytest

from nbgui import colors, theme
from nbgui.settings import Settings
from nbgui.tabs.learn.course import bundled_outlines
from nbgui.tabs.learn.record import Record
from tests.nbgui.driver import standings
from tests.nbgui.fixtures import *  # noqa: F403
from tests.support import FORMATS, sample

SETTINGS_1 = FORMATS / "settings-v1.json"


def test_choices_survive_a_restart(launch, write):
    path = write(sample("penguins").read_text(), "birds.csv")
    app = launch()
    app.drop(path)
    app.pick(app.bench.panel.target.chooser, "sex")
    app.click_cell(app.bench.panel.columns.list, 1, 0, at_left=True)
    app.pick(app.bench.panel.testing.way, "Leave one out")
    app.window.tabs.classify.splitter.setSizes([500, 760])
    width = app.window.tabs.classify.splitter.sizes()[0]
    app.menu("Dark theme")
    assert app.window.close()
    theme.apply("light")

    app = launch()
    assert theme.scheme() is colors.DARK
    app.click("birds.csv")
    assert app.window.tabs.classify.splitter.sizes()[0] == width
    assert "Your last choices for this file are back" in app.text()
    app.train()
    assert "“sex” from 6 columns; leave-one-out" in app.text()
    app.tab("Data")
    app.click("Start afresh")
    assert app.bench.panel.target.chooser.currentText() == "species"


def test_settings_of_version_1_open_whole(launch, tmp_path, write):
    path = write(sample("clinic").read_text(), "clinic.csv")
    (tmp_path / "config").mkdir()
    stored = SETTINGS_1.read_text().replace('"clinic.csv"', json.dumps(str(path)))
    (tmp_path / "config" / "settings.json").write_text(stored)
    app = launch()
    app.click("clinic.csv")
    app.train()
    assert theme.scheme() is colors.DARK
    assert "“ill” from 7 columns, with typed priors (P(0) = " in app.text()
    assert "; 5 folds, not stratified, seed 3." in app.text()
    assert "“1” once its probability reaches 30.0%" in app.text()
    assert standings(app.bench.panel.columns.list)[2][1] == "number, 0 is missing"
    assert app.analysis.result.model.priors.tolist() == [0.6, 0.4]


@pytest.mark.parametrize(
    "content", ["{", "[1]", '{"version": 1, "recent": [3], "geometry": "?", "theme": 5}']
)
def test_damaged_settings_do_no_harm(launch, tmp_path, content):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "settings.json").write_text(content)
    app = launch()
    app.train(sample("iris"))
    assert "Right on" in app.text()


def test_a_newer_programs_settings_are_left_alone(write):
    path = write('{"version": 2, "theme": "dark"}', "settings.json")
    Settings(path).set("theme", "light")
    assert path.read_text() == '{"version": 2, "theme": "dark"}'


def test_two_windows_keep_each_others_progress_and_files(tmp_path):
    first, second = (Settings(tmp_path / "settings.json") for _ in range(2))
    (key, lesson), *_ = bundled_outlines().items()
    for settings, step in zip((first, second, first), lesson.steps, strict=False):
        Record(settings).visit(key, step, is_done=True)
        settings.add_recent(tmp_path / step)
        settings.remember(tmp_path / step, {"step": step})
    later, titles = Settings(tmp_path / "settings.json"), lesson.steps[:3]
    assert Record(later).done(key, lesson)[:3] == [True] * 3
    assert later.recent == [tmp_path / title for title in titles[::-1]]
    assert all(later.choices_for(tmp_path / title) for title in titles)
