from nbgui.widgets.reading_dialog import ReadingDialog
from tests.nbgui.blemishes import blemishes, tab_stops
from tests.support import sample


def test_fields_made_later_are_reached_in_their_place(app):
    app.drop(sample("iris"))
    options = app.bench.panel.options
    app.pick(options.priors, "typed by me")
    options.priors.setFocus()
    for field in options.fields.values():
        app.keys("Tab")
        assert field.hasFocus()
    app.train(sample("penguins"))
    app.tab("Predict")
    editors = [row.editor for row in app.window.tabs.predict.form.rows.values()]
    editors[0].setFocus()
    assert tab_stops(app.window)[: len(editors) - 1] == editors[1:]


def test_a_first_result_and_its_rows_by_keys_alone(app):
    def tab_to(is_it):
        assert any(app.keys("Tab") or is_it(app.window.focusWidget()) for _ in range(60))

    tab_to(lambda stop: getattr(stop, "title", "") == "Penguins")
    app.keys("Space")
    app.keys("Space")
    assert "Right on 98.6% of test rows" in app.text()
    tab_to(lambda stop: stop is app.bench.pages.summary.confusion.grid)
    for key in ("Down", "Return"):
        app.keys(key)
    assert "Truly “Chinstrap”, predicted “Adelie”: 1 test row." in app.text()
    for key in ("Down", "Return"):
        app.keys(key)
    assert app.bench.pages.rows.why.isVisible()
    app.keys("Esc")
    app.keys("Ctrl+Tab")
    assert app.bench.pages.title == "Columns"
    tab_to(lambda stop: stop is app.window.tabs.tabBar())
    app.keys("Down")
    assert app.window.tabs.current == "predict"


def test_the_reading_dialog_fits_a_small_screen(app, qtlog):
    app.window.resize(960, 540)
    app.drop(sample("subscribers"))
    app.click("Change…")
    (dialog,) = app.visible(ReadingDialog)
    app.qtbot.waitUntil(lambda: dialog.grid.model().rowCount() > 0)
    assert dialog.width() <= 960 and dialog.height() <= 510
    assert blemishes(dialog) == []
    assert [each.message for each in qtlog.records if "completer" in each.message.lower()] == []
