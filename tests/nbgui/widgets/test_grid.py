import numpy as np

from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn


def test_a_grid_with_no_columns_can_be_asked_to_sort(qtbot):
    grid = Grid("Nothing yet")
    qtbot.addWidget(grid)
    with qtbot.captureExceptions() as raised:
        next(each for each in grid.actions() if each.text().startswith("Sort")).triggered.emit()
    assert not raised and not grid.horizontalHeader().isSortIndicatorShown()


def test_a_long_grid_has_room_for_its_row_numbers(qtbot):
    grid = Grid("Rows")
    qtbot.addWidget(grid)
    grid.show()
    for size in (2_000, 2_000_000):
        rows = np.arange(size, 0, -size // 2_000)
        grid.show_columns([GridColumn("x", str)], rows, "{:,}".format)
        needed = grid.fontMetrics().horizontalAdvance(f"{size * 9 // 10:,}")
        qtbot.waitUntil(lambda needed=needed: grid.verticalHeader().width() > needed)


def test_row_numbers_are_measured_again_in_a_new_style(qtbot):
    grid = Grid("Rows")
    qtbot.addWidget(grid)
    grid.show_columns([GridColumn("x", str)], 2_000, "{:,}".format)
    before = grid.verticalHeader().sizeHint().width()
    grid.setStyleSheet("QHeaderView::section { padding: 0 40px }")
    grid.show()
    qtbot.waitUntil(lambda: grid.verticalHeader().width() > before + 40)
