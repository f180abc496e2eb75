from xml.etree import ElementTree

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.nbgui.driver import LEFT, cells, headings
from tests.support import sample


def test_views_with_nothing_to_show_say_why(app):
    app.click("Picnics (synthetic)")
    app.tab("Rows")
    assert "Click Train and test to see each test row" in app.text()
    app.train()
    app.tab("Columns")
    app.tab("Regions")
    assert app.bench.pages.columns.regions.plot.drawing is None


def test_the_preview_sorts_and_copies(app, write, qtbot):
    app.drop(write("n,name,kind\n10,=1+1,a\n9,b,b\n,c,a\n11,d,b\n"))
    grid = app.bench.pages.data.grid
    for expected in (["9", "10", "11", ""], ["11", "10", "9", ""], ["10", "9", "", "11"]):
        qtbot.mouseClick(grid.headings.viewport(), LEFT, pos=grid.headings.arrows_box(1).center())
        app.settle()
        assert [row[1] for row in cells(grid)] == expected
    app.click_cell(grid, 0, 2)
    qtbot.keyClick(grid, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    app.settle()
    assert QApplication.clipboard().text() == "'=1+1\n"


def test_rows_come_in_the_files_order_with_their_fold(app):
    app.drop(sample("iris"))
    app.click("Use 10 folds")
    app.train()
    app.tab("Rows")
    grid, tested = app.bench.pages.rows.grid, app.analysis.result.held_out
    numbers = [grid.model().headerData(at, Qt.Orientation.Vertical) for at in range(150)]
    assert numbers == [str(row) for row in range(1, 151)]
    fold_of = dict(zip(tested.rows, tested.splits, strict=True))
    folds = [row[headings(grid).index("Fold")] for row in cells(grid)]
    assert folds == [str(fold_of[row] + 1) for row in range(150)]
    app.tab("Wrong")
    assert f"Wrong on {150 - app.analysis.result.matrix.right} test rows." in app.text()
    assert (np.diff(tested.rows[grid.entries]) > 0).all()


def test_a_fold_from_a_column_has_that_columns_name(app):
    app.drop(sample("penguins"))
    app.pick(app.bench.panel.testing.way, "Folds from a column")
    app.pick(app.bench.panel.testing.column, "year")
    app.train()
    app.tab("Rows")
    grid = app.bench.pages.rows.grid
    assert {row[headings(grid).index("Fold")] for row in cells(grid)} == {"2007", "2008", "2009"}


def test_the_confusion_map_is_square_gives_shares_and_can_be_kept(app, tmp_path):
    app.train(sample("clinic"))
    app.menu("Dark theme")
    grid, ((_, alarms), (missed, found)) = (
        app.bench.pages.summary.confusion.grid,
        app.analysis.result.confusion,
    )
    box = grid.visualRect(grid.model().index(1, 1))
    assert box.width() == box.height() > 100
    tip = grid.model().index(1, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert f"{missed} ({missed / (missed + found):.1%}) got the prediction “0”" in tip
    app.choose("Copy or save the confusion matrix", "Copy the picture")
    image = QApplication.clipboard().image()
    assert image.width() > 4 * box.width() and image.pixelColor(1, 1).name() == "#ffffff"
    for name in ("map.svg", "map.png"):
        app.choose("Copy or save the confusion matrix", "Save the picture…")
        app.answer_file_dialog(tmp_path / name)
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "map.svg").getroot().itertext()}
    assert {str(alarms), f"{found / (missed + found):.0%} found", "Truly"} <= texts
    assert QImage(tmp_path / "map.png").size() == image.size()
