"""The strip of other models on the Result page."""

import threading
from contextlib import contextmanager

import numpy as np
import pytest

from nbcore.evaluation import rivals
from nbcore.evaluation.yardsticks import process
from nbcore.model.costs import Stakes
from nbcore.model.rule import Rule
from nbgui import tasks, theme
from nbgui.tabs.classify import rivalry, training
from tests.nbgui.blemishes import blemishes
from tests.nbgui.driver import LEFT, cells, headings
from tests.support import sample

STRIPES = "size,kind\n" + "".join(
    f"{1.3 ** (n % 41)},{'ab'[n % 41 // 10 % 2]}\n" for n in range(400)
)


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(rivalry.Rivalry, "is_eager", True)
    monkeypatch.setattr(rivalry, "_HEAD_START_SECONDS", 0)


@pytest.fixture
def gate(monkeypatch):
    """The rivals toss a coin, and the forest waits for as long as this is cleared."""
    is_open = threading.Event()

    def solve(task, progress):
        while task.rival == "random forest" and not is_open.wait(0.005):
            progress(0)
        return np.full((len(task.test), task.class_count), 1 / task.class_count)

    monkeypatch.setattr(process, "apart", contextmanager(lambda: iter([lambda _: solve])))
    is_open.set()
    return is_open


def strip(app):
    grid = app.bench.pages.summary.standings.grid
    return {row[0]: dict(zip(headings(grid), row, strict=True)) for row in cells(grid)}


def states(app):
    return [row[1] for row in cells(app.bench.pages.summary.standings.grid)]


def press(app, text):
    """With no wait for the work that follows."""
    app.qtbot.mouseClick(app.buttons(text)[0], LEFT)


def test_bank_how_much_duration_matters_and_whether_a_forest_does_better(app, shared, eager):
    app.drop(shared / "real" / "bank.csv")
    app.click("Train and test")
    app.expect("“duration” carries most of the model by itself")
    app.expect("the random forest do not clearly beat Tuned")
    with_it = strip(app)
    # Its accuracy does not clearly beat always answering "no", so the ranking decides.
    assert with_it["Random forest"]["Against Textbook"] == "Ranks better"
    assert float(with_it["Random forest"]["Ranking (AUC)"]) > 0.9
    summary = app.bench.pages.summary
    assert summary.matters.chart.lines[0].accessibleName().startswith("duration, ")
    assert summary.standings.sentence.visibleRegion().boundingRect().height() > 0
    app.click("Leave it out")
    press(app, "Train and test")
    app.qtbot.waitUntil(lambda: not app.analysis.is_result_stale)
    app.qtbot.waitUntil(lambda: bool(strip(app)["Textbook"]["Ranking (AUC)"]))
    areas = [float(each["Textbook"]["Ranking (AUC)"]) for each in (with_it, strip(app))]
    assert areas[0] - areas[1] > 0.1


def test_tuned_is_one_click_with_no_training_and_keeps_the_rule(
    app, write, eager, gate, monkeypatch, tmp_path
):
    app.train(write(STRIPES))
    app.expect("Tuned really beats Textbook")
    assert "far from bell-shaped" not in app.text()
    assert len(app.analysis.runs) == 1
    assert app.window.tabs.store.history.to_undo.name == "train and test"
    app.bench.pages.decide.decided.emit(Rule("top", "b", top=30))
    app.settle()
    tuned = strip(app)["Tuned"]
    assert tuned["Found at the top"].endswith(" of 30")
    for module in (training, rivals):
        monkeypatch.setattr(module, "other_mode", pytest.fail)
    app.click(f"Use Tuned: {tuned['Accuracy']} right")
    app.expect(f"Right on {tuned['Accuracy']}")
    assert states(app)[:2] == ["Really worse", "In use"] and "out of date" not in app.text()
    assert strip(app)["Tuned"]["Found at the top"] == tuned["Found at the top"]
    assert len(app.analysis.runs) == 2 and not app.bench.pages.summary.better.isVisible()
    shown = strip(app)
    app.save_as(tmp_path / "work.nbgui")
    app.window.resize(960, 540)
    app.menu("Undo")
    assert states(app)[:2] == ["In use", "Really better"]
    theme.apply("dark")
    app.settle()
    assert not blemishes(app.window)
    app.window.resize(1280, 720)
    app.menu("Redo")
    app.drop(tmp_path / "work.nbgui")
    assert strip(app) == shown


def test_with_costs_the_dots_are_costs(app, eager, gate):
    app.train(sample("iris"))
    app.bench.pages.decide.decided.emit(Rule("cost", "versicolor", stakes=Stakes(miss=9)))
    app.settle()
    shown, result = app.bench.pages.summary.standings._shown, app.analysis.result
    # Of 30 test rows, 20 would be false alarms.
    assert shown.baseline == -20 and shown.rows["textbook"].merit == -result.cost


def test_it_fills_in_row_by_row_gives_way_and_can_be_stopped(app, eager, gate):
    store, waiting = app.window.tabs.store, ["In use", "Could be luck", "Really worse", "Testing…"]
    gate.clear()
    app.drop(sample("iris"))
    press(app, "Train and test")
    app.qtbot.waitUntil(lambda: states(app) == waiting)
    first = app.analysis.result
    press(app, "Train and test")
    assert not tasks.lane("rivals").busy
    app.qtbot.waitUntil(lambda: app.analysis.result is not first and states(app) == waiting)
    store.mark_saved(store.revision)
    app.click("Stop")
    assert states(app)[-1] == "Not tested"
    gate.set()
    app.click("Test the others")
    assert states(app)[-1] == "Really worse" and not store.is_modified
    assert not app.buttons("Stop") and not app.buttons("Test the others")
    app.menu("Undo")
    assert app.analysis.result is first and states(app)[-1] == "Really worse"


def test_a_slow_test_waits_for_a_click_and_the_hint_leads_to_it(
    app, write, eager, gate, monkeypatch
):
    monkeypatch.setattr(rivalry, "is_quick", lambda result: False)
    app.train(write(STRIPES))
    assert states(app) == ["In use", *["Not tested"] * 3] and app.buttons("Test the others")
    app.tab("Rows")
    app.click("Compare")
    app.expect("Tuned really beats Textbook")


def test_tuned_and_ten_folds_are_each_one_step_from_elsewhere(app):
    app.drop(sample("iris"))
    app.type(app.bench.panel.options.smoothing, "2")
    app.train()
    app.bench.pages.decide.decided.emit(Rule("top", app.analysis.result.classes[1], top=10))
    app.bench._trainer.use_tuned()
    app.expect("Tuned mode")
    app.settle()
    app.click_cell(app.bench.pages.summary.standings.grid, 0, len(strip(app)["Tuned"]) - 1)
    app.expect("smoothing 2")
    app.bench._trainer.test_every_row()
    app.expect("On the same folds")
    assert app.analysis.result.top.rows == 10 and "out of date" not in app.text()
    app.menu("Undo")
    assert "On the same test rows" in app.text() and "out of date" not in app.text()
