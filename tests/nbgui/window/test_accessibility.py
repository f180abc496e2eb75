from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QTabWidget,
    QWidget,
)

from nbgui.widgets.reading_dialog import ReadingDialog
from tests.nbgui.tabs.support import explain_first_row
from tests.support import sample


def tab_stops(app):
    stops = []
    while app.window.focusNextChild() and app.window.focusWidget() not in stops:
        stops.append(app.window.focusWidget())
    return stops


def test_fields_made_later_are_reached_in_their_place(app):
    app.drop(sample("iris"))
    priors = app.bench.panel.options
    app.pick(priors.priors, "typed by me")
    priors.smoothing.setFocus()
    assert tab_stops(app)[:3] == list(priors.fields.values())
    app.train(sample("penguins"))
    app.tab("Predict")
    editors = [row.editor for row in app.window.tabs.predict.form.rows.values()]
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
    app.pick(app.bench.panel.options.priors, "typed by me")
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
