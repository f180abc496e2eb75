import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.nbcore.tuning.support import leaning, switches
from tests.nbgui.driver import cells
from tests.nbgui.tabs.support import explain_first_row
from tests.support import sample


def is_chosen(app, mode):
    bar = app.bench.panel.testing.mode
    return bar.tabText(bar.currentIndex()) == mode


def test_a_tuned_model_shows_its_shapes_and_weights_and_explains_a_row(app):
    app.train(sample("penguins"))
    app.tab("Tuned")
    app.expect("out of date")
    assert not app.bench.panel.options.smoothing.isEnabled()
    app.train()
    app.expect("with Tuned mode")
    app.tab("Columns")
    app.bench.pages.columns.show_column("island")
    app.expect(f"{app.analysis.result.model.columns['island'].adjustment.weight:.2f}")
    app.tab("Likelihoods")
    assert app.drawn_plots()
    app.tab("Rows")
    app.click_cell(app.bench.pages.rows.grid, 0, 0)
    title, below = app.bench.pages.rows.why.view.stepper.view.cells.heading(2)
    assert title.startswith("island = ") and re.fullmatch(r"weight \d\.\d\d", below)
    app.expect("factor = likelihood^weight × correction")
    assert ", weight " in app.bench.pages.rows.why.view.term.arithmetic.title.text()


def tuned(app, path):
    app.drop(path)
    app.tab("Tuned")
    app.train()
    app.tab("Columns")
    return app.bench.pages.columns


def test_a_pair_has_its_rates_its_table_and_its_place_in_the_working(app, write):
    page = tuned(app, write(switches(400).to_csv(index=False)))
    assert cells(page.ranking)[0][0] == "side with level"
    app.expect("Where side is “")
    app.tab("Likelihoods")
    (plot,) = app.drawn_plots()
    QTest.keyClick(plot, Qt.Key.Key_Right)
    assert re.search(r"side: left; level: up to -0\.\d+\. 0: factor", plot.accessibleDescription())
    app.expect("This term is not naive")
    why = explain_first_row(app)
    app.expect("One factor is not naive")
    app.expect("The pair's table, where side is “")
    assert why.term.chooser.currentText() == "side with level" and app.drawn_plots()


def test_the_measurements_together_have_a_plot_and_no_rates(app, write):
    page = tuned(app, write(leaning(300).to_csv(index=False)))
    *own, together = cells(page.ranking)
    assert together[0] == "measurements together" and "shared out" in together
    app.click_cell(page.ranking, len(own), 0)
    app.expect("A ring holds 80% of a bell")
    assert app.drawn_plots() and cells(page.likelihoods.parameters)[0][0].startswith("-0.")
    app.tab("Rates")
    assert page.rates.isVisible() and page.rates.bars.accessibleDescription()
    why = explain_first_row(app)
    app.pick(why.term.chooser, "measurements together")
    app.expect("it reads this row's 3 measurements at once")


def test_the_mode_is_remembered_with_the_file(launch, write):
    path = write(sample("iris").read_bytes())
    first = launch()
    first.drop(path)
    first.tab("Tuned")
    assert first.window.close()
    second = launch()
    second.drop(path)
    assert is_chosen(second, "Tuned")


def test_one_click_makes_a_tuned_model_fit_for_a_network(app):
    app.drop(sample("penguins"))
    app.tab("Tuned")
    app.train()
    app.bench.keep.network_asked.emit()
    app.expect("choose Textbook mode, leave such columns out")
    app.click("Use Textbook, leave them out and train")
    app.bench.keep.network_asked.emit()
    app.settle()
    assert app.window.tabs.current == "networks"
