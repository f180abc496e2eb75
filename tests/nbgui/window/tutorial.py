"""docs/tutorial.md, click by click. Its test and its pictures both come from this."""

from tests.nbgui.driver import cells, headings


def follow(app, folder):
    """Pauses wherever the reader looks, with the step's number and the name of any picture."""
    yield 1, None
    app.click("Subscribers (synthetic)")
    pages = app.bench.pages
    table = pages.data.grid
    app.click_heading(table, headings(table).index("support calls"))
    yield 1, "table"

    yield 2, None
    app.click("Use 10 folds")
    app.click("Train and test")
    yield 2, "result"

    matrix = pages.summary.confusion.grid
    assert cells(matrix) == [["113", "26"], ["14", "247"]]
    app.click_cell(matrix, 0, 0)
    yield 3, None
    app.click_cell(pages.rows.grid, 0, 0)
    yield 3, "why"

    app.tab("Decide")
    yield 4, None
    app.tab("Least cost")
    app.type(pages.decide.controls.miss, "5")
    app.keys("Return")
    yield 4, "decide"

    yield 5, None
    app.click("Predict new cases")
    fields = app.window.tabs.predict.form.rows
    for name, value in (("visits", "6"), ("support calls", "2"), ("late payments", "0")):
        app.type(fields[name].input, value)
    yield 5, "predict"

    app.tab("Classify")
    for opener, confirmer, name in (
        ("Export past rows…", "Export…", "calls.csv"),
        ("Report…", "Save…", "plan.html"),
    ):
        app.click(opener)
        yield 6, None
        app.click(confirmer)
        app.answer_file_dialog(folder / name)
    app.menu("Save")
    app.answer_file_dialog(folder / "subscribers.nbgui")
