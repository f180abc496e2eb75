import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

import nbcore
from tests.nbgui.driver import cells, headings
from tests.nbgui.tabs.support import STALE
from tests.support import AWKWARD, awkward_frame, sample


def test_a_first_result_takes_three_actions(app, write):
    path = write(sample("penguins").read_text())
    assert "Start with a table" in app.text()
    app.click("Open a file…")
    app.answer_file_dialog(path)
    app.click("Train and test")
    expected = nbcore.evaluate(path, "species")
    assert f"Right on {expected.matrix.right} of 69 test rows" in app.text()
    assert "(95% interval). Always answering “Adelie” would get 43.5%" in app.text()
    assert "11 in “sex”" in app.text()


def test_the_whole_job_on_iris(app, tmp_path):
    app.click("Iris")
    panel, pages = app.bench.panel, app.bench.pages
    assert panel.target.chooser.currentText() == "species"
    assert panel.target.mix.accessibleDescription().count(": 50 (33%)") == 3
    app.type(panel.testing.share, "25")
    app.type(panel.options.seed, "6")
    app.click("Stratified: keep the class mix")
    app.train()
    assert "Right on 35 of 38 test rows: 92.1%." in app.text()
    matrix = [list(map(int, row)) for row in cells(pages.summary.confusion.grid)]
    assert sum(matrix[at][at] for at in range(3)) == 35
    assert cells(pages.summary.per_class)[0][2:] == ["100%"] * 3

    app.click_cell(pages.summary.confusion.grid, 2, 1)
    listed = cells(pages.rows.grid)
    assert (
        [row[1:4] for row in listed]
        == [["✗ wrong", "virginica", "versicolor"]] * matrix[2][1]
        != []
    )
    assert headings(pages.rows.grid)[4:7] == ["P(setosa)", "P(versicolor)", "P(virginica)"]
    app.click("Copy the table")
    copied = QApplication.clipboard().text().splitlines()[1].split("\t")
    assert sum(map(float, copied[4:7])) == pytest.approx(1, abs=1e-12)

    app.tab("Columns")
    app.click_cell(pages.columns.ranking, 3, 0)
    assert cells(pages.columns.ranking)[3][0] == "sepal width (cm)"
    app.tab("Likelihoods")
    assert cells(pages.columns.likelihoods.parameters)[1] == ["3.428", "2.77", "2.974"]
    (plot,) = app.drawn_plots()
    plot.keeping.menu.actions()[1].trigger()
    app.answer_file_dialog(tmp_path / "plot")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")

    app.tab("Regions")
    before = app.drawn_plots()[0].image
    app.pick(pages.columns.regions.up, "sepal width (cm)")
    assert app.drawn_plots()[0].image != before
    assert "against the whole model's 92.1%" in app.text()

    app.tab("Curves")
    app.pick(pages.curves.positive, "virginica")
    assert f"AUC, {app.analysis.result.auc('virginica'):.3f}" in app.text()
    assert len(app.drawn_plots()) == 2


def test_a_changed_setting_marks_the_result_until_it_is_changed_back(app):
    app.train(sample("penguins"))
    panel = app.bench.panel
    changes = [
        lambda back: app.click_cell(panel.columns.list, 1, 0, at_left=True),
        lambda back: app.pick(panel.target.chooser, "species" if back else "island"),
        lambda back: app.type(panel.options.smoothing, "1" if back else "2"),
        lambda back: app.pick(panel.options.priors, "counted from the rows" if back else "equal"),
        lambda back: app.pick(panel.testing.way, "Hold out some rows" if back else "Leave one out"),
    ]
    for change in changes:
        change(back=False)
        assert STALE in app.text()
        change(back=True)
        assert STALE not in app.text()


def test_bad_input_is_named_and_loses_nothing(app, write):
    app.train(sample("iris"))
    panel, headline = app.bench.panel, app.bench.pages.summary.verdict.sentence.text()
    app.drop(write(b"", "empty.csv"))
    assert "“empty.csv”: it is empty" in app.text()
    app.drop(write(bytes(range(256)), "noise.csv"))
    assert "binary data" in app.text()
    app.pick(panel.target.chooser, "sepal length (cm)")
    assert "looks like a measurement" in app.text()
    app.pick(panel.target.chooser, "species")
    app.choose(app.bench.panel.columns.count.text(), "Untick all")
    assert not panel.train.isEnabled() and "Tick at least one column" in panel.train.toolTip()
    app.menu("Train and test")
    assert "no column to learn from" in app.text()
    app.choose(app.bench.panel.columns.count.text(), "Tick suggested")
    app.pick(panel.testing.way, "Cross-validate (k folds)")
    app.type(panel.testing.folds, "200")
    app.train()
    assert "more folds (200) than rows" in app.text()
    assert headline in app.text()
    assert "iris.csv" in app.text()


def test_names_show_as_typed(app, write):
    frame = awkward_frame()
    app.train(write(frame.to_csv(index=False), "R&D.csv"))
    pages = app.bench.pages
    assert headings(pages.data.grid) == [frame.columns[-1], *frame.columns[:-1]]
    assert headings(pages.summary.confusion.grid) == sorted(AWKWARD)
    app.tab("Rows")
    app.click_cell(pages.rows.grid, 0, 0)
    app.drawn_plots()
    labels = [
        label for label in app.visible(QLabel) if any(name in label.text() for name in AWKWARD)
    ]
    assert len(labels) >= 3
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    assert "&lt;b&gt;x" in app.bench.panel.target.mix.toolTip()
    app.window.menus.recent.aboutToShow.emit()
    assert "R&&D" in app.window.menus.recent.actions()[0].text()
