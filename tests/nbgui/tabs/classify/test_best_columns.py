from nbgui.session.project.file import open_project
from tests.nbcore.model.test_selection import table
from tests.nbgui.driver import standings
from tests.nbgui.tabs.classify.test_runs import listed


def test_the_best_columns_are_found_and_used_with_their_honest_score(app, write, tmp_path):
    app.drop(write(table(200, 30, real=2).round(3).to_csv(index=False)))
    panel = app.bench.panel
    app.click("Use 10 folds")
    app.train()
    app.tab("Runs")
    app.click("Find the best columns")
    assert "Keeping 2 of the 30 columns really beats using them all" in app.text()
    assert "It keeps “x0” and “x1”." in app.text() and "Run 2 does better" in app.text()
    shown = listed(app, "Accuracy", "AUC", "Log-loss")
    app.click("Use 2 columns")
    assert listed(app, "") == [(2, "In use"), (1, "Restore")]
    assert [x for _, x in standings(panel.columns.list)[1:3]] == ["number", "dropped by the search"]
    app.train()
    app.tab("Runs")
    assert listed(app, "Accuracy", "AUC", "Log-loss") == shown

    app.save_as(tmp_path / "p.nbgui")
    opened = open_project(tmp_path / "p.nbgui").session.analysis
    assert (opened.form.best_columns, opened.result.accuracy) == (
        True,
        app.analysis.result.accuracy,
    )

    app.choose("best of 30", "Keep only the best")
    app.choose("30 of 30", "Untick all")
    for row in (0, 1):
        app.click_cell(panel.columns.list, row, 0, at_left=True)
    app.train()
    app.tab("Runs")
    assert listed(app, "Set-up")[-1][0] == 3 and "‡ Not ranked: a search found" in app.text()
