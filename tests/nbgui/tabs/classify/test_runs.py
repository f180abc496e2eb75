from dataclasses import replace

from PySide6.QtCore import Qt

from nbcore.evaluation.rivals import Standings
from nbcore.model.costs import Stakes
from nbcore.model.rule import Rule
from nbgui.session.project.file import Project, open_project, save_project
from nbgui.session.scheme_form import NoTest, SchemeForm
from nbgui.tabs.classify.rivalry import Rivalry
from tests.nbgui.blemishes import blemishes, out_of_tab_order
from tests.nbgui.driver import cells, headings, standings
from tests.support import sample


def listed(app, *titles):
    """Each run's number, and its cells under these headings."""
    grid = app.bench.pages.runs.grid
    places = [headings(grid).index(each) for each in titles]
    return [
        (int(grid.model().headerData(at, Qt.Orientation.Vertical)[4:]), *(row[x] for x in places))
        for at, row in enumerate(cells(grid))
    ]


def test_runs_are_ranked_compared_drawn_and_deleted(app):
    app.drop(sample("iris"))
    panel, page = app.bench.panel, app.bench.pages.runs
    app.click("Use 10 folds")
    app.train()
    app.tab("Runs")
    assert "Run 1 is the one to beat" in app.text()
    assert ["Mode", "Textbook"] in cells(page.pair.choices)
    for row in (2, 3):
        app.click_cell(panel.columns.list, row, 0, at_left=True)
    app.train()
    app.tab("Runs")
    assert listed(app, "", "Accuracy") == [(1, "Restore", "★ 95.3%"), (2, "In use", "78.7%")]
    assert "Run 1 has the best accuracy: 95.3%." in app.text()
    assert "Run 1 does better." in app.text()
    assert cells(page.pair.gaps)[0] == ["Accuracy", "78.7%", "95.3%", "real"]
    assert [row[1:] for row in cells(page.pair.choices)] == [
        ["2", "4"],
        *[["left out", "Gaussian"]] * 2,
    ]
    app.choose("Measures", "F1")
    app.click_heading(page.grid, headings(page.grid).index("Log-loss"))
    assert "F1" in headings(page.grid) and "Run 1 has the best log-loss" in app.text()

    page.overlay.picker.menu().aboutToShow.emit()
    app.choose("Curves", "Run 1")
    app.tab("Gain")
    (plot,) = app.drawn_plots()
    assert [line.title for line in plot.drawing.args[0]] == ["Run 2"]

    app.type(page.name, "sepals")
    app.click("Delete")
    assert listed(app) == [(1,)]
    app.keys("Ctrl+Z")
    assert listed(app, "Name") == [(1, ""), (2, "sepals")]
    app.click_cell(page.grid, 1, 2)
    app.click("Delete")
    app.train()
    app.tab("Runs")
    assert listed(app) == [(1,), (3,)]


def test_runs_of_other_tables_are_kept_apart(app):
    app.drop(sample("iris"))
    columns = app.bench.panel.columns.list
    app.click_cell(columns, 2, 0, at_left=True)
    app.train()
    app.train(sample("wine"))
    app.tab("Runs")
    assert listed(app) == [(2,)]
    app.window.resize(960, 540)
    app.settle()
    assert not blemishes(app.window, lambda _: False) + out_of_tab_order(app.window)
    app.tab("Others")
    assert listed(app, "Table") == [(1, "iris.csv")] and "not ranked" in app.text()
    app.click_cell(app.bench.pages.runs.grid, 0, 0)
    app.tab("Runs")
    assert listed(app, "") == [(1, "In use")] and standings(columns)[2][1] == "left out by you"


def test_a_new_rule_changes_its_run_unless_that_has_a_name(app):
    app.train(sample("clinic"))
    app.tab("Runs")
    app.type(app.bench.pages.runs.name, "first")
    (first,) = listed(app, "Name", "Accuracy")
    rule, decide = app.analysis.model.rule, app.bench.pages.decide.decided.emit
    decide(replace(rule, threshold=0.2))
    app.expect("* Its threshold was chosen on the test rows")
    accuracy = f"{app.analysis.result.accuracy:.1%}*"
    assert [
        (x, name, score.lstrip("★ ")) for x, name, score in sorted(listed(app, "Name", "Accuracy"))
    ] == [first, (2, "", accuracy)]
    assert sorted(listed(app, "")) == [(1, "Restore"), (2, "In use")]
    decide(Rule("cost", rule.positive, stakes=Stakes(9, 1)))
    app.expect("Run 2 has the best cost for each row")
    result = app.analysis.result
    assert listed(app, "Cost") == [(2, f"★ {result.cost / result.rows_tested:.3f}"), (1, "–")]
    assert "* Its threshold" not in app.text()


def test_a_run_with_no_test_is_listed_saved_and_restored(app, tmp_path):
    app.drop(sample("iris"))
    store = app.window.tabs.store
    store.fill_in(testing=SchemeForm.of(NoTest()))
    app.click("Train")
    app.train(sample("wine"))
    save_project(Project(store.session), tmp_path / "p.nbgui")
    app.window.projects.take(open_project(tmp_path / "p.nbgui"), None)
    app.tab("Runs")
    app.tab("Others")
    assert listed(app, "Table", "Accuracy") == [(1, "iris.csv", "no test")]
    app.click_cell(app.bench.pages.runs.grid, 0, 0)
    app.expect("Learned from all 150 labelled rows")
    app.tab("Runs")
    assert listed(app, "") == [(2, "Restore"), (1, "In use")]


def test_a_restored_run_is_compared_with_its_rivals_again(app, monkeypatch):
    app.train(sample("iris"))
    store, pages, asked = app.window.tabs.store, app.bench.pages, []
    result = app.analysis.result
    standings = Standings(result).with_rival("random forest", result.assessment.tested.posteriors)
    store.derive(analysis=app.analysis.with_standings(standings))
    app.train(sample("wine"))
    monkeypatch.setattr(Rivalry, "start", lambda _: asked.append(app.analysis.table.name))
    for each in app.analysis.runs:
        pages.runs.restore_asked.emit(each)
        app.settle()
    assert asked == ["iris.csv"]
    app.drop(sample("penguins"))
    app.tab("Decide")
    app.bench.train()
    assert "Training…" in app.text() and "No result yet" not in app.text()
    app.settle()
