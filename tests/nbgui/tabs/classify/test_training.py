import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.nbgui.blemishes import blemishes
from tests.nbgui.driver import cells, headings
from tests.support import TENNIS, sample


def training(app):
    app.tab("Columns")
    app.tab("Training")
    return app.bench.pages.columns.training


def titles(grid):
    model = grid.model()
    return [model.headerData(at, Qt.Orientation.Vertical, 0) for at in range(model.rowCount())]


def palest_first(grid):
    """The rows in view, by number, in sets of one colour as it is painted."""
    image, shades = grid.viewport().grab().toImage(), {}
    for row, title in enumerate(titles(grid)):
        if (top := grid.rowViewportPosition(row) + 2) < image.height():
            shades.setdefault(image.pixelColor(2, top).hsvSaturation(), []).append(int(title))
    return [shades[each] for each in sorted(shades)]


def test_the_tennis_problem_takes_ten_actions(app, write):
    app.drop(write(TENNIS))
    app.type(app.bench.panel.testing.options.smoothing, "0")  # After a click on Options.
    app.train()
    app.tab("Predict")
    tab = app.window.tabs.predict
    for row, cell in zip(tab.form.rows.values(), ("sunny", "cool", "high", "strong"), strict=True):
        app.type(row.input, cell)
    app.choose("Decimals", "Exact fractions")
    no, yes = cells(tab.case.explanation.stepper.view)[:2]
    assert " ".join(no).startswith("no 5/14 3/5 1/5 4/5 3/5") and "18/875" in no
    assert " ".join(yes).startswith("yes 9/14 2/9 3/9 3/9 3/9") and "1/189" in yes
    assert "486/611" in no[-1]

    app.tab("Classify")
    app.tab("Rows")
    app.click_cell(app.bench.pages.rows.grid, 0, 0)
    app.choose("Decimals", "Exact fractions")
    assert cells(app.bench.pages.rows.why.view.stepper.view)[1][1] == "7/11"


def test_a_number_lights_its_rows_by_mouse_or_keys_and_the_page_is_copied(app, write):
    app.drop(write(TENNIS))
    app.pick(app.bench.panel.testing.way, "No test: learn from all rows")
    app.click("Train")
    page = training(app)
    tables, rain = page.tables, titles(page.tables).index("rain")
    assert headings(tables) == ["no", "yes"]
    assert cells(tables)[rain][1] == "(3 + 1)/(9 + 3) = 4/12 ≈ 0.333"
    app.click_cell(tables, rain, 1)
    assert "P(rain | yes)\n" in app.text() and "Of 9 “yes” rows, 3 have “rain”." in app.text()
    assert palest_first(page.rows.grid)[1:] == [[3, 7, 9, 11, 12, 13], [4, 5, 10]]
    app.keys("Left")
    assert palest_first(page.rows.grid)[2] == [6, 14]
    app.keys("Esc")
    assert len(palest_first(page.rows.grid)) == 1
    app.keys("Return")
    assert palest_first(page.rows.grid)[2] == [6, 14]

    app.type(app.bench.panel.testing.options.smoothing, "0")
    app.click("Train")
    app.click("Copy the tables")
    copied = QApplication.clipboard().text()
    assert copied.startswith("\tno\tyes\nPlay\t5 rows\t9 rows\nprior\t5/14 ≈ 0.357\t9/14 ≈ 0.643\n")
    assert "\nrain\t2/5 = 0.4\t3/9 ≈ 0.333\n" in copied
    page.keeping.copy()
    assert QApplication.clipboard().image().height() > 2 * tables.verticalHeader().length()
    assert "The test learned from fewer rows" not in app.text()


def test_tuned_leads_to_textbook_and_a_small_window_keeps_the_number_in_view(app):
    app.window.resize(960, 540)
    app.drop(sample("iris"))
    app.tab("Tuned")
    app.train()
    page = training(app)
    assert "These tables are for Textbook mode" in app.text()
    app.click("Use Textbook")
    assert "The test learned from fewer rows" in app.text()
    assert not app.analysis.form.tuned and not page.rows.isVisible()
    app.click_cell(page.tables, titles(page.tables).index("mean μ"), 2)
    frame = pd.read_csv(sample("iris"))
    own = frame.iloc[100:, 0]
    assert page.tables.currentIndex().data() == f"{own.sum():.1f}/50 = {own.mean():.3f}"
    assert (
        page.tables.viewport().rect().contains(page.tables.visualRect(page.tables.currentIndex()))
    )
    assert titles(page.rows.grid)[:50] == [str(number) for number in range(101, 151)]
    assert not blemishes(app.window)


def test_a_vocabulary_is_unfolded_and_searched(app):
    app.train(sample("messages"))
    page = training(app)
    tables, fold = page.tables, [row[0] for row in cells(page.tables)].index("Show all")
    more, before = int(titles(tables)[fold].split()[0]), len(titles(tables))
    app.click_cell(tables, fold, 0)
    assert len(titles(tables)) == before + more - 1
    app.type(page.find_field, "FREE")
    assert titles(tables)[:2] == ["message", "free"]
    app.click_cell(tables, 1, 1)
    assert "Times" in headings(page.rows.grid) and "free" in cells(page.rows.grid)[0][-1].lower()
    app.type(page.find_field, "zzz")
    assert "No column, label or word has “zzz” in it." in app.text()
