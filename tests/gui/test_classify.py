"""The Classify tab, by clicks."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

import nbcore
from tests.gui.driver import cells, headings
from tests.support import AWKWARD, awkward_frame, sample

STALE = "This result is out of date"


def test_a_first_result_takes_three_actions(app, write):
    path = write(sample("penguins").read_text())
    assert "Open a table to begin" in app.text()
    app.click("Open a file…")
    app.answer_file_dialog(path)
    app.click("Train and test")
    expected = nbcore.evaluate(path, "species")
    assert f"Right on {expected.matrix.right} of 69 test rows" in app.text()
    assert "(95% interval). Always guessing “Adelie” would get 43.5%" in app.text()
    assert "11 in “sex”" in app.text()


def test_the_whole_job_on_iris(app, tmp_path):
    app.click("Iris")
    panel, pages = app.bench.panel, app.bench.pages
    assert panel.target.chooser.currentText() == "species"
    assert [line[3] for line in panel.target.bars.lines] == ["50 (33%)"] * 3
    app.type(panel.testing.share, "25")
    app.type(panel.testing.seed, "6")
    app.click("Stratified: keep the class mix")
    app.train()
    assert "Right on 35 of 38 test rows: 92.1%." in app.text()
    matrix = [list(map(int, row)) for row in cells(pages.summary.confusion.grid)]
    assert sum(matrix[at][at] for at in range(3)) == 35
    assert cells(pages.summary.per_class)[0][1:] == ["100%"] * 3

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
    assert cells(pages.columns.parameters)[1] == ["3.428", "2.77", "2.974"]
    (plot,) = app.drawn_plots()
    plot.menu.actions()[0].trigger()
    app.answer_file_dialog(tmp_path / "plot")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")

    app.tab("Regions")
    before = app.drawn_plots()[0].image
    app.pick(pages.regions.up, "sepal width (cm)")
    assert app.drawn_plots()[0].image != before
    assert "against the whole model's 92.1%" in app.text()

    app.tab("Curves")
    app.pick(pages.curves.positive, "virginica")
    assert f"AUC {app.bench.result.auc('virginica'):.3f}" in app.text()
    assert len(app.drawn_plots()) == 2


def test_views_with_nothing_to_show_say_why(app):
    app.click("Picnics (synthetic)")
    app.tab("Rows")
    assert "Click Train and test to see each test row" in app.text()
    app.train()
    app.tab("Regions")
    assert app.bench.pages.regions.plot.drawing is None
    app.train(sample("wine"))
    app.tab("Decide")
    assert "needs exactly two classes" in app.text()


def test_a_changed_setting_marks_the_result_until_it_is_changed_back(app):
    app.train(sample("penguins"))
    panel = app.bench.panel
    changes = [
        lambda back: app.click_cell(panel.columns.list, 1, 0, at_left=True),
        lambda back: app.pick(panel.target.chooser, "species" if back else "island"),
        lambda back: app.type(panel.priors.smoothing, "1" if back else "2"),
        lambda back: app.pick(panel.priors.way, "counted from the rows" if back else "equal"),
        lambda back: app.pick(panel.testing.way, "Hold out some rows" if back else "Leave one out"),
    ]
    for change in changes:
        change(back=False)
        assert STALE in app.text()
        change(back=True)
        assert STALE not in app.text()


def test_kinds_reasons_and_renaming(app, write, qtbot):
    lines = [f"{n + 1},{n % 4 + 3 * (n % 2)},{'ab'[n % 2]}\n" for n in range(30)]
    app.drop(write("".join(lines)))
    columns = app.bench.panel.columns.list
    assert [row[1] for row in cells(columns)] == [
        "left out: only numbers the rows",
        "Gaussian  ▾",
        "the target",
    ]
    app.click_cell(columns, 1, 1)
    poisson = next(each for each in columns.menu.actions() if each.text().startswith("Poisson"))
    qtbot.mouseClick(
        columns.menu, Qt.MouseButton.LeftButton, pos=columns.menu.actionGeometry(poisson).center()
    )
    app.click_cell(columns, 1, 0)
    qtbot.keyClick(columns, Qt.Key.Key_F2)
    editor = columns.findChild(QLineEdit)
    app.type(editor, "calls")
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: "calls" in headings(app.bench.pages.data.grid))
    app.train()
    app.tab("Columns")
    assert cells(app.bench.pages.columns.ranking)[0][:2] == ["calls", "Poisson"]


def test_typed_priors_and_the_offer_to_rescale(app):
    app.click("Picnics (synthetic)")
    priors = app.bench.panel.priors
    app.pick(priors.way, "typed by me")
    app.type(priors.fields["no"], "1 in 10")
    app.type(priors.fields["yes"], "30%")
    app.train()
    assert "Right on" not in app.text()
    app.click("Rescale them")
    assert [field.text() for field in priors.fields.values()] == ["0.25", "0.75"]
    assert app.bench.result.model.priors.tolist() == [0.25, 0.75]


@pytest.mark.parametrize(
    ("way", "words"),
    [
        ("Hold out, many times", "The 20 repeats ranged"),
        ("Cross-validate (k folds)", "The 10 folds ranged"),
        ("Leave one out", "of 60 test rows"),
        ("Folds from a column", "from 3 columns; folds from “day”"),
        ("On a separate file", "test file “picnics-synthetic.csv”"),
    ],
)
def test_each_way_to_test(app, way, words):
    app.click("Picnics (synthetic)")
    app.pick(app.bench.panel.testing.way, way)
    if "column" in way:
        app.pick(app.bench.panel.testing.column, "day")
    if "file" in way:
        app.answer_file_dialog(sample("picnics"))
    app.train()
    assert words in app.text()


def test_bad_input_is_named_and_loses_nothing(app, write):
    app.train(sample("iris"))
    panel, headline = app.bench.panel, app.bench.pages.summary.headline.text()
    app.drop(write(b"", "empty.csv"))
    assert "“empty.csv”: it is empty" in app.text()
    app.drop(write(bytes(range(256)), "noise.csv"))
    assert "binary data" in app.text()
    app.pick(panel.target.chooser, "sepal length (cm)")
    assert "looks like a measurement" in app.text()
    app.pick(panel.target.chooser, "species")
    app.click("Untick all")
    app.train()
    assert "no column to learn from" in app.text()
    app.click("Tick suggested")
    app.pick(panel.testing.way, "Cross-validate (k folds)")
    app.type(panel.testing.folds, "200")
    app.train()
    assert "more folds (200) than rows" in app.text()
    assert headline in app.text()
    assert "iris.csv" in app.text()


def test_the_preview_sorts_and_copies(app, write, qtbot):
    app.drop(write("n,name,kind\n10,=1+1,a\n9,b,b\n,c,a\n11,d,b\n"))
    grid = app.bench.pages.data.grid
    for expected in (["9", "10", "11", ""], ["11", "10", "9", ""], ["10", "9", "", "11"]):
        app.click_heading(grid, 0)
        assert [row[0] for row in cells(grid)] == expected
    app.click_cell(grid, 0, 1)
    qtbot.keyClick(grid, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    app.settle()
    assert QApplication.clipboard().text() == "'=1+1\n"


def test_the_threshold_moves_the_figures_and_goes_to_the_calculator(app, qtbot):
    app.train(sample("clinic"))
    app.tab("Decide")
    decide = app.bench.pages.decide
    before = cells(decide.confusion.grid)
    for _ in range(6):
        qtbot.keyClick(decide.slider, Qt.Key.Key_PageDown)
    expected = nbcore.evaluate(sample("clinic"), nbcore.Recipe("Column 9", threshold=0.2))
    assert before != cells(decide.confusion.grid) == expected.confusion.astype(str).tolist()
    assert decide.figures["Sensitivity"][0].text() == f"{expected.recall[1]:.1%}"
    assert STALE not in app.text()
    app.train()
    assert app.bench.result.model.recipe.threshold == 0.2
    app.click("Open in Calculator")
    table = app.window.tabs.calculator.results.stepper.working.table
    assert float(table.posteriors[0]) == pytest.approx(expected.precision[1], abs=1e-4)


def test_history_compares_and_restores(app):
    app.train(sample("iris"))
    panel, history = app.bench.panel, app.bench.pages.history
    app.pick(panel.testing.way, "Leave one out")
    app.train()
    for row in (2, 3):
        app.click_cell(panel.columns.list, row, 0, at_left=True)
    app.train()
    app.tab("History")
    assert [row[1] for row in cells(history.grid)][:2] == ["78.0%", "95.3%"]
    assert "Run 2 really is right more often" in app.text()
    app.train(sample("wine"))
    app.tab("History")
    app.click_cell(history.grid, 1, 0)
    assert "Right on 117 of 150" in app.text()
    assert cells(panel.columns.list)[2][1] == "left out by you"
    assert len(history.runs) == 4


def test_names_show_as_typed(app, write):
    frame = awkward_frame()
    app.train(write(frame.to_csv(index=False), "R&D.csv"))
    pages = app.bench.pages
    assert headings(pages.data.grid) == list(frame.columns)
    assert headings(pages.summary.confusion.grid) == sorted(AWKWARD)
    app.tab("Rows")
    app.click_cell(pages.rows.grid, 0, 0)
    app.drawn_plots()
    labels = [
        label for label in app.visible(QLabel) if any(name in label.text() for name in AWKWARD)
    ]
    assert len(labels) >= 3
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    assert "&lt;b&gt;x" in app.bench.panel.target.bars.toolTip()
    app.window.menus.recent.aboutToShow.emit()
    assert "R&&D" in app.window.menus.recent.actions()[0].text()


def test_a_half_typed_name_is_dropped_with_its_table(app, qtbot, qtlog):
    app.drop(sample("iris"))
    columns = app.bench.panel.columns.list
    app.click_cell(columns, 1, 0)
    qtbot.keyClick(columns, Qt.Key.Key_F2)
    qtbot.keyClicks(columns.findChild(QLineEdit), "half")
    app.drop(sample("wine"))
    assert "half" not in headings(app.bench.pages.data.grid)
    assert not [each for each in qtlog.records if "commitData" in each.message]
