from dataclasses import replace

import pandas as pd
from PySide6.QtCore import Qt

from tests.nbgui.driver import LEFT, cells, headings
from tests.support import sample


def listed(grid):
    return grid.entries.tolist()


def test_a_column_is_looked_into_and_its_rows_are_listed(app, qtbot):
    frame = pd.read_csv(sample("penguins"))
    app.drop(sample("penguins"))
    data = app.bench.pages.data
    grid, bars = data.grid, data.profile.bars
    assert (headings(grid)[0], data.column, data.row) == ("species", "island", None)
    assert "Labels, 3 levels, none missing" in app.text()
    app.pick(data.profile.followed, "Adelie")
    assert "Dream, 124 rows. species = Adelie: 45.2%" in bars.accessibleDescription()
    qtbot.mouseClick(bars, LEFT, pos=bars.band_box(1).center())
    app.expect("124 of 344 rows, where island is “Dream”.")
    assert listed(grid) == frame.index[frame.island == "Dream"].tolist()
    bars.setFocus()
    app.keys("Down")
    app.keys("Return")
    assert {row[1] for row in cells(grid)} == {"Torgersen"}
    app.keys("Esc")
    assert len(listed(grid)) == 344 and "of 344 rows" not in app.text()

    app.click_heading(grid, 2)
    assert listed(grid) == list(range(344)) and "32.1 to 59.6" in app.text()
    app.click("2 cells (0.6%)")
    assert listed(grid) == frame.index[frame[data.column].isna()].tolist()
    app.click_cell(grid, 1, 3)
    with qtbot.waitSignal(data.cell_opened) as opened:
        app.keys("F2")
    assert opened.args == [listed(grid)[1], frame.columns[3]] == [data.row, data.column]
    app.click("Cancel")

    app.keys("Ctrl+F")
    qtbot.keyClicks(data.listing.field, "torg\r")
    app.expect("52 of 344 rows, with “torg” in “island”.")
    app.type(data.listing.field, "MASS")
    app.expect("but there is a column")
    assert "mass" in data.column and len(listed(grid)) == 344

    app.click("Plot against another column")
    app.pick(data.pair.second, frame.columns[4])
    assert app.drawn_plots()[0].reader and "342 rows. Correlation: 0.87" in app.text()
    app.pick(data.pair.second, "island")
    assert app.drawn_plots()[0].reader and "Boxes: the quartiles" in app.text()
    app.pick(data.pair.first, "species")
    table = data.pair.table.grid
    assert (
        cells(table)
        == pd.crosstab(frame.species, frame.island, margins=True).astype(str).to_numpy().tolist()
    )
    app.click_cell(table, 0, 1)
    app.expect("56 of 344 rows, where species is “Adelie” and island is “Dream”.")
    app.click("Show all rows")
    assert grid.isVisible() and len(listed(grid)) == 344


def test_the_place_is_kept_while_the_table_and_the_form_change(app, write, qtbot):
    rows = [f"{at % 17 if at % 50 else -999},{at % 3},{'ab'[at % 2]}" for at in range(200)]
    app.drop(path := write("\n".join(["dose,site,y", *rows])))
    data, store = app.bench.pages.data, app.window.tabs.store
    grid = data.grid
    assert "Numbers, -999 is missing" in app.text() and app.buttons("4 cells (2.0%)")
    assert "counts as missing" in grid.model().index(0, 1).data(Qt.ItemDataRole.ToolTipRole)
    next(each for each in grid.actions() if each.text() == "Sort by this column").trigger()
    app.settle()
    app.click_cell(grid, 90, 2)
    before = listed(grid), grid.scrolled, data.column, data.row
    store.derive(analysis=replace(app.analysis, table=replace(app.analysis.table)))
    app.settle()
    assert (listed(grid), grid.scrolled, data.column, data.row) == before

    data.choose("dose")
    app.settle()
    app.click("4 cells (2.0%)")
    path.write_text("\n".join(["dose,site,y", "5,0,a", *rows[1:]]))
    app.menu("Reload the table")
    assert listed(grid) == [50, 100, 150] and "3 of 200 rows, where dose is missing" in app.text()
    store.fill_in(store.form.with_marks("as_is", ["dose"]))
    app.settle()
    assert len(listed(grid)) == 200 and "-999 to 16" in app.text()
    app.pick(app.bench.panel.target.chooser, "site")
    assert (headings(grid), data.column) == (["site", "dose", "y"], "dose")
    assert "How often site is" in data.profile.bars.accessibleDescription()
