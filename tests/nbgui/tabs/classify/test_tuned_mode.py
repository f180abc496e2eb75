import re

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
