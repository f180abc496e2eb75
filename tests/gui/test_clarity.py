"""What keeps a newcomer from being misled or lost, asserted on what the window shows."""

import re

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)

from nbcore.messages import Cure, Notice
from nbgui import theme
from nbgui.colors import DARK, LIGHT
from nbgui.plots import canvas
from nbgui.report.pdf import as_pdf
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.reading_dialog import ReadingDialog
from tests.gui.driver import cells, headings
from tests.support import sample

TIED = "x,y\n" + "a,no\na,yes\nb,no\nb,yes\n" * 5


@pytest.fixture
def long_names(write):
    """20 classes and 3 columns, whose names differ only at their ends."""
    truth = np.arange(200) % 20
    values = np.random.default_rng(0).normal(truth[:, None], 3, (200, 3)).round(1)
    frame = pd.DataFrame(values).add_prefix("the reading of the sensor at the station number ")
    labels = [f"a very long category of product, number {each:02}" for each in truth]
    return write(frame.assign(label=labels).to_csv(index=False))


def predicting(app, path):
    app.train(path)
    app.tab("Predict")
    return app.window.tabs.predict


def explain_first_row(app):
    app.tab("Rows")
    app.click_cell(app.bench.pages.rows.grid, 0, 0)
    return app.bench.why.view


def figure_of(plot):
    """The matplotlib figure of a plot on screen, laid out at its size."""
    figures = []

    def draw(figure, scheme):
        plot.drawing(figure, scheme)
        figures.append(figure)

    canvas.pixels(draw, LIGHT, plot.size().toTuple(), 1)
    return figures[0]


def tab_stops(app):
    stops = []
    while app.window.focusNextChild() and app.window.focusWidget() not in stops:
        stops.append(app.window.focusWidget())
    return stops


def test_a_pdf_is_saved_in_silence_and_the_next_save_starts_in_its_folder(app, tmp_path, qtlog):
    app.train(sample("picnics"))
    app.click("Save report…")
    app.answer_file_dialog(tmp_path / "report.pdf")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    assert app.window.statusBar().currentMessage() == f"Saved {tmp_path / 'report.pdf'}"
    assert [each.message for each in qtlog.records if "imer" in each.message] == []
    app.click("Save model…")
    (dialog,) = app.visible(QFileDialog)
    assert dialog.directory().absolutePath() == tmp_path.as_posix()


def test_a_pdf_starts_a_page_only_where_a_section_needs_or_asks_for_one(qapp):
    def pages(html):
        return len(re.findall(rb"/Type /Page\b", as_pdf(html)))

    section = "<h2>Title</h2>" + "<p>line</p>" * 24
    assert pages("<h1>One</h1><h2>Two</h2>") == 1
    assert pages('<h1>One</h1><h2 style="page-break-before: always">Two</h2>') == 2
    assert pages(section) == 1
    assert pages(section * 6) == 6


def test_an_unrelated_file_is_not_matched_by_position(app, write):
    tab = predicting(app, sample("clinic"))
    app.drop(sample("penguins"))
    assert "“penguins.csv” does not fit this model" in app.text()
    assert "holds text where “Column 1” takes numbers" in app.text()
    assert cells(tab.file.grid) == []
    app.drop(write("50,127,97,3700,97,6.5,13,79\n" * 3))
    assert "The numbers taken for “Column 4” are far from those in training" in app.text()


def test_one_click_lists_the_likeliest_rows_first(app):
    grid = predicting(app, sample("iris")).file.grid
    app.drop(sample("iris"))
    app.click_heading(grid, headings(grid).index("P(virginica)"))
    assert cells(grid)[0][headings(grid).index("Predicted")] == "virginica"


def test_a_new_notice_has_its_size_at_once(app):
    app.drop(sample("iris"))
    data = app.bench.pages.data
    for count in (1, 0, 2):
        data.show_hints([Notice(f"Hint {at}", Cure.ZEROS_MISSING, "x") for at in range(count)])
        buttons = [banner.button for banner in data.notices.notices.banners]
        assert [each.height() >= each.sizeHint().height() for each in buttons] == [True] * count


def test_hints_come_back_with_remembered_choices_that_cannot_be_trained(app, write):
    clinic = write(sample("clinic").read_text())
    app.drop(clinic)
    assert "double-click a name under “3 Columns” to rename it" in app.text()
    app.pick(app.bench.panel.priors.way, "typed by me")
    app.type(app.bench.panel.priors.fields["0"], "0.2")
    app.drop(sample("iris"))
    app.drop(clinic)
    assert "Your last choices for this file are back" in app.text()
    app.expect("They may stand for missing values")


def test_predict_says_when_its_model_is_out_of_date(app):
    tab = predicting(app, sample("iris"))
    app.tab("Classify")
    app.pick(app.bench.panel.testing.way, "Leave one out")
    app.tab("Predict")
    assert "out of date" not in app.text()
    app.tab("Classify")
    app.pick(app.bench.panel.priors.way, "equal")
    app.tab("Predict")
    assert "This model is out of date: the settings in Classify have changed" in app.text()
    app.click("Train and test")
    assert "out of date" not in app.text()
    assert "Its settings: 4 columns and equal priors." in tab.description.text()


def test_predict_keeps_the_last_model_when_another_table_is_opened(app):
    app.train(sample("iris"))
    app.drop(sample("picnics"))
    app.tab("Predict")
    assert "Predicts “species”" in app.text()
    assert "out of date: “picnics-synthetic.csv” has been opened in Classify" in app.text()


def test_why_shows_every_column_with_its_value_and_esc_goes_back(app, qtbot):
    app.train(sample("penguins"))
    table = explain_first_row(app).stepper.view
    titles = headings(table)[2:-3]
    assert len(table.in_view) == len(titles) == 7
    assert titles[0] == "island = Torgersen"
    app.click("Open in Calculator")
    assert headings(app.window.tabs.calculator.results.stepper.view)[2:-3] == titles
    app.tab("Classify")
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    assert app.bench.pages.rows.grid.isVisible()


def test_many_long_names_can_be_told_apart(app, long_names):
    app.train(long_names)
    matrix = app.bench.pages.summary.confusion.grid
    assert headings(matrix) == [str(place) for place in range(1, 21)]
    app.qtbot.waitUntil(lambda: matrix.columnAt(matrix.viewport().width() - 1) in (-1, 18, 19))
    app.tab("Columns")
    (plot,) = app.drawn_plots()
    figure = figure_of(plot)
    entries = [text.get_text() for text in figure.legends[0].get_texts()]
    assert len(set(entries)) == len(entries) > 8
    assert figure.axes[0].get_position().width > 0.45
    view = explain_first_row(app)
    assert view.stepper.view.viewport().height() >= 6 * view.stepper.view.rowHeight(0)
    bars = [label.get_text() for label in figure_of(view.waterfall).axes[0].get_yticklabels()]
    assert len({label.partition(" = ")[0] for label in bars}) == 4
    app.tab("One column's likelihood")
    assert len(figure_of(view.term.plot).legends[0].get_texts()) == 2
    assert "The plot has the two leading classes of 20." in app.text()


def test_a_model_with_numbers_is_refused_as_a_network_where_it_was_asked_for(app):
    app.train(sample("penguins"))
    app.click("Show as a network")
    assert app.window.tabs.current == "classify"
    assert "leave such columns out or make them categorical" in app.text()
    app.click("Leave them out and train")
    app.click("Show as a network")
    assert app.window.tabs.current == "networks"


def test_open_and_paste_classify_where_a_file_is_awaited(app):
    predicting(app, sample("iris"))
    app.tab("Classify a file")
    app.menu("Open…")
    app.answer_file_dialog(sample("iris"))
    assert "Classified 150 rows" in app.text()
    QApplication.clipboard().setText("\n".join(sample("iris").read_text().splitlines()[:3]))
    app.menu("Paste a table")
    assert "Classified 2 rows" in app.text()


def test_a_typed_case_marks_the_fields_in_doubt(app):
    rows = predicting(app, sample("penguins")).case.rows

    def marked():
        return [name for name, row in rows.items() if row.sign.text()]

    assert "With no evidence, these are the priors: “Adelie” at 44.2%" in app.text()
    assert rows["body_mass_g"].input.placeholderText() == "a number (average 4202)"
    app.type(rows["body_mass_g"].input, "4.2")
    app.type(rows["island"].input, "Crete")
    assert "“4.2” is far from the usual “body_mass_g”" in app.text()
    assert "Training never saw “Crete” in “island”" in app.text()
    assert marked() == ["island", "body_mass_g"]
    app.type(rows["bill_depth_mm"].input, "deep")
    assert "“bill_depth_mm” takes a number, not “deep”." in app.text()
    assert marked() == ["bill_depth_mm"]
    app.click("Clear")
    assert marked() == []


def test_a_tie_is_called_a_tie(app, write):
    tab = predicting(app, write(TIED))
    app.type(tab.case.rows["x"].input, "a")
    assert "No winner: “no” and “yes” tie at 50.0% each." in app.text()
    app.drop(write("x\na\nb\n", "new.csv"))
    assert "The most probable classes tie in 2 rows (1 and 2)" in app.text()


def test_each_choice_is_told_once(app, write):
    app.drop(write(TIED))
    app.pick(app.bench.panel.priors.way, "typed by me")
    app.train()
    assert "with typed priors (P(no) = 0.5 and P(yes) = 0.5)" in app.text()
    app.tab("Columns")
    assert "Baseline for “Alone”: always guessing “no” gets 50%." in app.text()
    app.tab("Decide")
    app.bench.pages.decide.slider.setValue(300)
    app.tab("Predict")
    assert app.window.tabs.predict.description.text().count("30.0%") == 1


def test_texts_get_room(app):
    tab = predicting(app, sample("messages"))
    assert isinstance(tab.case.rows["message"].input, QPlainTextEdit)
    app.tab("Classify")
    app.tab("Data")
    grid = app.bench.pages.data.grid
    assert grid.horizontalHeader().length() == grid.viewport().width()


def test_a_reason_for_leaving_out_is_shown_whole(app, write):
    app.drop(write("id,x,y\n" + "".join(f"u{at},{at % 3},{at % 2}\n" for at in range(40))))
    view = app.bench.panel.columns.list
    assert cells(view)[0][1] == "left out: looks like an identifier"
    assert view.columnWidth(1) >= view.sizeHintForColumn(1)


def test_an_unticked_box_shows_in_the_dark(app):
    app.drop(sample("iris"))
    app.menu("Dark theme")
    box = app.bench.panel.testing.stratified
    box.setChecked(False)
    image, corner = app.window.grab().toImage(), box.mapTo(app.window, QPoint(0, box.height() // 2))
    edge = max(image.pixelColor(corner + QPoint(x, 0)).lightness() for x in range(4))
    assert theme.scheme() is DARK
    assert edge > 120


def test_fields_made_later_are_reached_in_their_place(app):
    app.drop(sample("iris"))
    priors = app.bench.panel.priors
    app.pick(priors.way, "typed by me")
    priors.smoothing.setFocus()
    assert tab_stops(app)[:3] == list(priors.fields.values())
    app.train(sample("penguins"))
    app.tab("Predict")
    editors = [row.editor for row in app.window.tabs.predict.case.rows.values()]
    editors[0].setFocus()
    assert tab_stops(app)[: len(editors) - 1] == editors[1:]


def unnamed(root):
    """The controls that a screen reader would have no name for."""
    return [
        f"{type(each).__name__} in {type(each.parent()).__name__}"
        for each in root.findChildren(QWidget)
        if each.isVisible()
        and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not (each.focusProxy() or isinstance(each.parent(), QComboBox | QAbstractSpinBox))
        and not each.accessibleName()
        and not (isinstance(each, QAbstractButton) and any(map(str.isalpha, each.text())))
    ]


def test_every_control_has_a_name(app, qtlog):
    def walk(page):
        assert unnamed(page) == []
        for tabs in [each for each in page.findChildren(QTabWidget) if each.isVisible()]:
            for index in range(tabs.count()):
                tabs.setCurrentIndex(index)
                app.settle()
                walk(tabs.currentWidget())

    walk(app.window.tabs.classify)
    app.drop(sample("subscribers"))
    app.pick(app.bench.panel.priors.way, "typed by me")
    app.train()
    app.click("Change…")
    (dialog,) = app.visible(ReadingDialog)
    walk(dialog)
    dialog.reject()
    walk(app.window.tabs.classify)
    explain_first_row(app)
    for title in ("Classify", "Predict", "Calculator"):
        app.tab(title)
        walk(app.window.tabs.currentWidget())
    assert [each.message for each in qtlog.records if "completer" in each.message.lower()] == []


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
