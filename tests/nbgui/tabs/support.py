TIED = "x,y\n" + "a,no\na,yes\nb,no\nb,yes\n" * 5


def predicting(app, path):
    app.train(path)
    app.tab("Predict")
    return app.window.tabs.predict


def explain_first_row(app):
    app.tab("Rows")
    app.click_cell(app.bench.pages.rows.grid, 0, 0)
    return app.bench.pages.rows.why.view


STALE = "This result is out of date"
