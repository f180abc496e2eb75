import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from nbgui.widgets.terms import TermLink
from nbgui.window.errors import ErrorCatcher
from nbgui.window.tabs import NAMES
from nblearn.glossary import read_glossary
from nbresources.lessons import glossary_paths
from tests.support import sample

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_every_place_has_a_shortcut(app, qtbot):
    app.drop(sample("penguins"))
    qtbot.keyClick(app.window, Qt.Key.Key_Return, CONTROL)
    app.expect("Right on")
    for number, name in enumerate(NAMES, 1):
        qtbot.keyClick(app.window, str(number), CONTROL)
        app.settle()
        assert app.window.tabs.current == name


def test_every_term_has_an_entry_in_the_glossary(app):
    app.train(sample("clinic"))
    app.click("Baseline")
    assert app.window.tabs.current == "classify" and app.buttons("Open in the glossary")
    app.click("Baseline")
    assert not app.buttons("Open in the glossary")
    app.click("Baseline")
    app.click("Open in the glossary")
    assert app.window.tabs.current == "learn" and app.window.tabs.learn.glossary.key == "baseline"
    app.tab("Predict")
    keys = {link.key for link in app.window.findChildren(TermLink) if link.text()}
    assert len(keys) > 15
    assert keys <= set(read_glossary(glossary_paths()))


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_shows_its_details_and_the_app_lives_on(app, monkeypatch):
    app.drop(sample("iris"))
    monkeypatch.setattr(sys, "excepthook", ErrorCatcher(app.window).hook)
    with monkeypatch.context() as patch:
        patch.setattr("nbgui.session.analysis.run_test", lambda *_: 1 / 0)
        app.train()
    app.expect("Something went wrong")
    app.click("Copy the details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    app.click("Close")
    app.train()
    assert "Right on" in app.text()
