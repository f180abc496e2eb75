"""A whole job, done by clicks; and all that its tabs then show."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QTableView

from tests.nbgui.driver import cells
from tests.support import sample

PAGES = {
    "Classify": ("Data", "Result", "Rows", "Columns", "Curves", "Decide", "Runs"),
    "Predict": ("Type one case", "Classify a file"),
    "Calculator": (),
    "Networks": (),
}


def observe(app, node, state):
    canvas = app.window.tabs.networks.canvas
    place = canvas.place_of(node, state).toPoint()
    app.qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=place)
    app.settle()


def do_a_job(app, write):
    """Gives the files that it used."""
    lines = sample("penguins").read_text().splitlines(keepends=True)
    parts = {"birds.csv": lines[::6], "test.csv": lines[::11], "new.csv": lines[:9]}
    birds, test, new = files = [write("".join(each), name) for name, each in parts.items()]
    app.drop(birds)
    tabs, panel, pages = app.window.tabs, app.bench.panel, app.bench.pages
    app.pick(panel.target.chooser, "sex")
    app.train()
    app.tab("Runs")
    app.type(pages.runs.name, "plain")
    app.type(pages.runs.note, "All the columns, held out.")
    app.click_cell(panel.columns.list, 1, 0, at_left=True)
    app.pick(panel.testing.way, "On a separate file")
    app.answer_file_dialog(test)
    app.train()
    app.tab("Decide")
    app.tab("Threshold")
    pages.decide.controls.slider.setValue(300)
    app.qtbot.waitUntil(lambda: app.analysis.runs[0].choices.recipe.threshold == 0.3)
    app.tab("Predict")
    app.type(tabs.predict.form.rows["body_mass_g"].input, "5000")
    app.drop(new)
    app.tab("Calculator")
    app.type(tabs.calculator.diagnosis_form.prevalence.field, "40%")
    app.tab("Networks")
    app.click("Add node")
    observe(app, "JohnCalls", "yes")
    return files


def screens(app):
    """The labels, fields and grids of every page."""
    found = {}
    for tab, pages in PAGES.items():
        app.tab(tab)
        for page in pages or [None]:
            if page:
                app.tab(page)
            if page == "Data":  # Which column is looked at is no part of the work.
                app.bench.pages.data.choose(app.analysis.table.names[0])
                app.settle()
            if page == "Type one case":
                app.window.tabs.predict.case.explanation.term.chooser.setCurrentIndex(0)
            fields = [each.text() for each in app.visible(QLineEdit)]
            fields += [each.currentText() for each in app.visible(QComboBox)]
            grids = list(map(cells, app.visible(QTableView)))
            found[tab, page] = (
                sorted(app.text().splitlines()),
                sorted(fields),
                sorted(grids, key=str),
            )
    canvas = app.window.tabs.networks.canvas
    # Which node is chosen is no part of the work.
    found["Networks", None] = {name: canvas.reading(name) for name in canvas.scene.boxes}
    return found
